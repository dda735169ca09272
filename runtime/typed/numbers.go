// Package typed is what code with proven types calls: small steps on unboxed values, and the cold
// arms of its operations. Only the compiler's lowering uses it. It imports core and what core does.
package typed

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numeric"
)

// Value is a boxed JavaScript value.
type Value = layout.Value

// Retag boxes a number that is an int32 as one, and leaves any other value alone.
//
//quince:inline
func Retag(v Value) Value {
	if v.IsDouble() {
		return core.Number(intrinsic.Float64From(uint64(v)))
	}
	return v
}

// Truncate is ToInt32 of a double. A conversion out of range gives one of the two extreme integers.
//
//quince:inline
func Truncate(x float64) int32 {
	n := int64(x)
	if intrinsic.Unlikely(uint64(n)-(1<<63-1) <= 1) {
		return numeric.ToInt32(x)
	}
	return int32(n)
}

// Index returns a number as an index, or a word that no length exceeds if it is none.
//
//quince:inline
func Index(number Value) int {
	if number.IsInt() {
		return int(number.Int())
	}
	x := intrinsic.Float64From(uint64(number))
	if n := int(x); float64(n) == x {
		return n
	}
	return -1
}

// MixedNumber converts the operand of an operator whose other operand is a number.
//
//quince:inline
func MixedNumber(v Value) float64 {
	if v.IsNumber() {
		return core.Float(v)
	}
	return mixedSlowly(v)
}

// MixedInt32 is MixedNumber for a bitwise operator.
//
//quince:inline
func MixedInt32(v Value) int32 {
	if intrinsic.Unlikely(!v.IsInt()) {
		return mixedInt32Slowly(v)
	}
	return v.Int()
}

func mixedInt32Slowly(v Value) int32 { return Truncate(MixedNumber(v)) }

//quince:cold
func mixedSlowly(v Value) float64 {
	if v = core.ToNumeric(v); v.IsBigInt() {
		core.ThrowTypeError("Cannot mix BigInt and other types, use explicit conversions")
	}
	return core.Float(v)
}

// Remainder is the % operator on doubles.
//
//quince:inline
func Remainder(x, y float64) float64 {
	const exact = 1 << 62
	if a, b := int64(x), int64(y); float64(a) == x && float64(b) == y && uint64(a-1) < exact && uint64(b-1) < exact {
		return float64(int64(uint64(a) % uint64(b)))
	}
	return numeric.Remainder(x, y)
}

// UnlessNaN completes Math.min or Math.max of two doubles, given what it is if neither is NaN.
//
//quince:inline
func UnlessNaN(extreme, x, y float64) float64 {
	if intrinsic.Unlikely(x != x || y != y) {
		return x + y
	}
	return extreme
}

// IsFunction reports whether typeof gives "function".
//
//quince:inline
func IsFunction(v Value) bool { return core.IsCallable(v) }

// IsObject reports whether typeof gives "object".
//
//quince:inline
func IsObject(v Value) bool {
	if v.IsObject() {
		return core.KindOf(v) < layout.FirstCallableKind
	}
	return v == layout.Null
}

// IntegerKey returns the int32 that is strictly equal to v, or else an integer that is no int32.
//
//quince:inline
func IntegerKey(v Value) int {
	if v.IsInt() {
		return int(v.Int())
	}
	if x := intrinsic.Float64From(uint64(v)); v.IsDouble() && float64(int32(x)) == x {
		return int(int32(x))
	}
	return 1 << 32
}
