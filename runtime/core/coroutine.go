package core

// The part of coroutines that iteration needs, so that a loop over a generator makes no result objects.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Continue runs a suspended coroutine, and returns what it next yields or returns.
//
//quince:inline always
func Continue(coroutine, sent Value) Value {
	frame := intrinsic.Untag[layout.Frame](intrinsic.Untag[layout.Coroutine](coroutine).Frame)
	return intrinsic.FunctionAt[func(Value, Value) Value](*intrinsic.At[uintptr](frame, layout.ItemsOffset))(coroutine, sent)
}

var (
	abrupt Value
	// AbruptMode says what sort of completion was last given to Abrupt.
	AbruptMode layout.ResumeMode
)

// Abrupt returns what to send a coroutine to make it throw or return a value.
func Abrupt(mode layout.ResumeMode, v Value) Value {
	AbruptMode, abrupt = mode, v
	return hole
}

// TakeAbrupt returns the value that was last given to Abrupt.
func TakeAbrupt() Value {
	v := abrupt
	abrupt = undefined
	return v
}

// GeneratorState says where a generator is.
type GeneratorState uint8

// The states of a generator.
const (
	GeneratorYielded GeneratorState = iota
	GeneratorRelayed                // what it yielded is another iterator's result object, for passing on
	GeneratorNew
	GeneratorRunning
	GeneratorDone
)

// A Generator is what a generator function returns.
//
//quince:kind KindGenerator
type Generator struct {
	layout.Coroutine
	State GeneratorState
}

// GeneratorNext is the original next of generators, once there is one.
var GeneratorNext Value

// IsGenerator reports whether calling next just resumes a generator.
//
//quince:inline always
func (it Iterator) IsGenerator() bool {
	return it.Next == GeneratorNext && Is(it.Object, layout.KindGenerator)
}

// Resume runs a generator. Its state then says what the result is.
//
//quince:inline always
func (g *Generator) Resume(sent Value) Value {
	if intrinsic.Unlikely(g.State >= GeneratorRunning) {
		return g.refuse()
	}
	CheckStack()
	g.State = GeneratorRunning
	v := Continue(Box(g), sent)
	if g.State == GeneratorRunning {
		g.State = GeneratorYielded
	}
	return v
}

//quince:cold
func (g *Generator) refuse() Value {
	if g.State == GeneratorRunning {
		ThrowTypeError("Generator is already running")
	}
	return undefined
}

// step is Iterator.Step.
//
//quince:inline always
func (g *Generator) step() Value {
	switch v := g.Resume(undefined); g.State {
	case GeneratorYielded:
		return v
	case GeneratorRelayed:
		return valueOfResult(v)
	}
	return hole
}
