// Package probe is what an instrumented program calls: to verify the compiler's facts, to record a
// profile, and to hand over its counts. It imports core and what core does.
package probe

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Value is a boxed JavaScript value.
type Value = layout.Value

func sortOf(v Value) layout.Sorts {
	switch {
	case v.IsInt():
		return layout.SortInt32
	case v.IsObject():
		return layout.SortOfKind(core.KindOf(v))
	case v.IsDouble():
		return sortOfDouble(core.Float(v))
	case v.Tag() == layout.TagSpecial:
		return layout.SortUndefined << (v - layout.Undefined)
	case text.IsInterned(v):
		return layout.SortInterned
	case v.IsString():
		return layout.SortString
	case v.IsSymbol():
		return layout.SortSymbol
	}
	return layout.SortBigInt
}

func sortOfDouble(x float64) layout.Sorts {
	switch {
	case x != x:
		return layout.SortNaN
	case intrinsic.Trunc(x) != x:
		return layout.SortFraction
	case intrinsic.Float64Bits(x) == 1<<63:
		return layout.SortNegZero
	case x < -(1<<31) || x >= 1<<32:
		return layout.SortWide
	case x >= 1<<31:
		return layout.SortUint32
	}
	return layout.SortUntagged
}

// aboutOf returns the address of a function's description, which does not move, or 0 for any other value.
func aboutOf(v Value) uintptr {
	if !core.Is(v, layout.KindFunction) {
		return 0
	}
	return intrinsic.Address(core.FunctionOf(v).About)
}
