package core

// A stepper is a built-in iterator that the runtime can advance without making a result object. It is a
// branded object whose brand is its original next method, and whose first slot has the address of a
// func(it Value) Value that returns the next value, or Hole at the end.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// FirstStepperSlot is the first slot that is a stepper's own.
const FirstStepperSlot = 1

// NewStepper makes a stepper with so many slots in all.
func NewStepper(prototype, next Value, step uintptr, slots int) Value {
	it := NewBranded(prototype, next, slots)
	intrinsic.Init(Slot(it, 0), Value(step))
	return it
}

// isStepper reports whether the iterator's next method is the one that would take a step.
//
//quince:inline
func (it Iterator) isStepper() bool {
	return HasBrand(it.Object, it.Next) && Is(it.Next, layout.KindFunction)
}

//quince:inline
func takeStep(it Value) Value {
	return intrinsic.FunctionAt[func(Value) Value](uintptr(*Slot(it, 0)))(it)
}

// StepperResult is the body of a stepper's next method.
func StepperResult(callee *layout.Function, this Value, method string) Value {
	if !HasBrand(this, Box(callee)) {
		ThrowIncompatible(method, this)
	}
	if v := takeStep(this); v != hole {
		return NewResult(v, false)
	}
	return NewResult(undefined, true)
}
