// Package core is the object model and the generic path: keys, shapes, objects, arrays, calls,
// operators, inline caches and errors. Lowering calls it for whatever it cannot prove, and the
// built-ins are written on it. It imports layout, intrinsic, gc, frames, text and the pure algorithms.
//
// Objects are passed boxed. A parameter named object must be one; one named v may be any value. An
// operation that the specification lets fail takes a flag, throws, that turns false into a TypeError.
package core

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// The types that every signature uses.
type (
	Value = layout.Value
	Key   = layout.Key
)

const (
	undefined = layout.Undefined
	null      = layout.Null
	hole      = layout.Hole
)

// Double boxes x as its own bits.
func Double(x float64) Value { return Value(intrinsic.Float64Bits(x)) }

// Number boxes x, as an integer if it is an int32.
//
//quince:inline
func Number(x float64) Value {
	if i := int32(x); intrinsic.Float64Bits(float64(i)) == intrinsic.Float64Bits(x) {
		return layout.Int(i)
	}
	return Double(x)
}

// Integer boxes n, which is at most 2^53 from zero.
//
//quince:inline
func Integer(n int) Value {
	if int(int32(n)) == n {
		return layout.Int(int32(n))
	}
	return Double(float64(n))
}

// Canonical boxes a double that came from a buffer, whose NaNs may look like tags.
//
//quince:inline
func Canonical(x float64) Value {
	if x != x {
		return layout.NaN
	}
	return Double(x)
}

// Float returns the value of a number in either form.
//
//quince:inline
func Float(number Value) float64 {
	if number.IsInt() {
		return float64(number.Int())
	}
	return doubleOf(number)
}

func doubleOf(v Value) float64 { return intrinsic.Float64From(uint64(v)) }

// AsInt32 reports whether v is a number, in either form, that an int32 holds. -0 is not.
//
//quince:inline
func AsInt32(v Value) (int32, bool) {
	if intrinsic.Unlikely(!v.IsInt()) {
		i := int32(doubleOf(v))
		return i, Double(float64(i)) == v
	}
	return v.Int(), true
}

// AsNumber reports whether v is a number, which is likely to be a double, and gives its value.
//
//quince:inline
func AsNumber(v Value) (float64, bool) {
	if intrinsic.Unlikely(!v.IsDouble()) {
		return float64(v.Int()), v.IsInt()
	}
	return doubleOf(v), true
}

func objectOf(object Value) *layout.Object { return intrinsic.Untag[layout.Object](object) }

// Box returns an object, of any struct, as a value.
func Box[C any](object *C) Value { return intrinsic.Tag(object, layout.TagObject) }

// BoxCell returns an internal cell as a value, which must never reach a program.
func BoxCell[C any](cell *C) Value { return intrinsic.Tag(cell, layout.TagSymbol) }

// KindOf returns the kind of an object or other cell.
func KindOf(object Value) layout.Kind { return intrinsic.Untag[layout.Header](object).Kind() }

// Is reports whether v is an object of a kind.
//
//quince:inline
func Is(v Value, kind layout.Kind) bool { return v.IsObject() && intrinsic.KindOf(v) == kind }

// NewList allocates a KindValues cell of n zeros.
func NewList(n int) *layout.Counted {
	return gc.NewCounted(uint32(layout.KindValues), uint32(n), 8*uintptr(n))
}

// Items views all the items of a cell of values.
//
//quince:inline always
func Items(list *layout.Counted) []Value {
	return intrinsic.Items[Value](list, layout.ItemsOffset, int(list.Count))
}

func listOf(v Value) *layout.Counted { return intrinsic.Untag[layout.Counted](v) }

func fill(values []Value, v Value) {
	for i := range values {
		intrinsic.Init(&values[i], v)
	}
}

var lastHash uint32

// IdentityHash returns a 23-bit hash of a cell that does not change when it moves.
//
//quince:inline
func IdentityHash(cell Value) uint32 {
	h := intrinsic.Untag[layout.Header](cell)
	if intrinsic.Unlikely(h.Info>>layout.HashShift == 0) {
		assignHash(h)
	}
	return h.Info >> layout.HashShift
}

func assignHash(h *layout.Header) {
	for lastHash += 0x9E3779B9; lastHash>>layout.HashShift-1 >= layout.FrozenHash-1; {
		lastHash += 0x9E3779B9
	}
	h.Info |= lastHash >> layout.HashShift << layout.HashShift
}
