package core

// These let a built-in that knows all of an object's properties make it in one step.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// NewUnfilledObject allocates an object of a shape's Type. The caller fills the words after its Object
// before the next safepoint.
//
//quince:inline
func NewUnfilledObject(shapeType uint32, words uintptr) *layout.Object {
	o := intrinsic.Cast[layout.Object](gc.NewCell(shapeType, words))
	intrinsic.Init(&o.Overflow, nil)
	return o
}

// SetFields gives an object with no properties and no inline slots a shape that adds some, and their values.
func SetFields(object Value, s *layout.Shape, values []Value) {
	overflow := gc.NewUnfilled(uint32(layout.KindValues), uint32(1+len(values)), 8*uintptr(1+len(values)))
	intrinsic.Init(&Items(overflow)[layout.ElementsItem], 0)
	for i, v := range values {
		intrinsic.Init(&Items(overflow)[1+i], v)
	}
	objectOf(object).Type, objectOf(object).Overflow = s.Type, overflow
}
