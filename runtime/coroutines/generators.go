// Package coroutines is generators, async generators and asynchronous iteration: their built-ins, and
// what their lowered bodies call. It imports core, jobs and promises.
package coroutines

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// The types that every signature uses.
type (
	Value = layout.Value
	Key   = layout.Key
)

const (
	undefined      = layout.Undefined
	generatorWords = 4
)

func generatorOf(g Value) *core.Generator { return intrinsic.Untag[core.Generator](g) }

// NewGenerator makes the object that a generator function returns.
func NewGenerator(function Value, cache *layout.Cache) Value {
	prototype := core.GetNamed(function, Key(intrinsic.Text("prototype")), cache)
	if !prototype.IsObject() {
		prototype = intrinsic.Builtin("%GeneratorPrototype%")
	}
	core.GeneratorNext = intrinsic.Builtin("%GeneratorPrototype%.next")
	shape := core.RootShape(prototype, layout.KindGenerator, generatorWords, 0)
	g := intrinsic.Cast[core.Generator](gc.NewCell(0, generatorWords))
	g.Type = shape.Type // only now, since an id alone would not keep the shape alive through a collection
	intrinsic.Init(&g.Overflow, nil)
	intrinsic.Init(&g.Frame, undefined)
	g.State = core.GeneratorNew
	return core.Box(g)
}

// Finish notes that a generator has ended.
//
//quince:inline always
func Finish(g Value) {
	generatorOf(g).State = core.GeneratorDone
	intrinsic.Init(&generatorOf(g).Frame, undefined)
}

// TakeReturn gives the value that a generator has been told to return, or throws what it was told to throw.
func TakeReturn() Value {
	v := core.TakeAbrupt()
	if core.AbruptMode == layout.ResumeThrow {
		core.Throw(v)
	}
	return v
}

//quince:method %GeneratorPrototype%.next 1
func Next(this, v Value) Value {
	if !core.Is(this, layout.KindGenerator) {
		core.ThrowIncompatible("[Generator].prototype.next", this)
	}
	return resultOf(generatorOf(this), generatorOf(this).Resume(v))
}

func resultOf(g *core.Generator, v Value) Value {
	if g.State == core.GeneratorRelayed {
		return v
	}
	return core.NewResult(v, g.State == core.GeneratorDone)
}

// The variant is a layout.ResumeMode.
//
//quince:method %GeneratorPrototype%.return 1 variant=1
//quince:method %GeneratorPrototype%.throw 1 variant=2
func Interrupt(this, v Value, variant int32) Value {
	mode := layout.ResumeMode(variant)
	if !core.Is(this, layout.KindGenerator) {
		core.ThrowTypeError("Method [Generator].prototype.%s called on incompatible receiver %s", methodName(mode), this)
	}
	g := generatorOf(this)
	if g.State != core.GeneratorNew && g.State != core.GeneratorDone {
		return resultOf(g, g.Resume(core.Abrupt(mode, v)))
	}
	if Finish(this); mode == layout.ResumeThrow {
		core.Throw(v)
	}
	return core.NewResult(v, true)
}

func methodName(mode layout.ResumeMode) Value {
	switch mode {
	case layout.ResumeReturn:
		return intrinsic.Text("return")
	case layout.ResumeThrow:
		return intrinsic.Text("throw")
	}
	return intrinsic.Text("next")
}

// Delegate is one round of yield*: it passes on what a generator was sent. Unless the iterator is done,
// the generator then yields the value. If it is done the value is that of yield*, or one to return.
func Delegate(outer, iterator, next, sent Value) (value Value, done, returns bool) {
	it := core.Iterator{Object: iterator, Next: next}
	if sent == layout.Hole || !it.IsGenerator() {
		return relay(generatorOf(outer), it, sent)
	}
	inner := generatorOf(iterator)
	if value = inner.Resume(sent); inner.State == core.GeneratorRelayed {
		return relayResult(generatorOf(outer), value, false)
	}
	return value, inner.State == core.GeneratorDone, false
}

func relay(outer *core.Generator, it core.Iterator, sent Value) (value Value, done, returns bool) {
	method := it.Next
	if sent == layout.Hole {
		mode := core.AbruptMode
		sent, returns = core.TakeAbrupt(), mode == layout.ResumeReturn
		if method = core.Method(it.Object, Key(methodName(mode))); method == undefined {
			if returns {
				return sent, true, true
			}
			it.Close()
			ThrowNoThrowMethod()
		}
	}
	result := core.Call1(method, it.Object, sent)
	core.RequireResult(result)
	return relayResult(outer, result, returns)
}

func relayResult(outer *core.Generator, result Value, returning bool) (value Value, done, returns bool) {
	if core.IsDone(result) {
		return core.ResultValue(result), true, returning
	}
	outer.State = core.GeneratorRelayed
	return result, false, false
}

// ThrowNoThrowMethod throws the TypeError for an exception that yield* cannot pass on.
//
//quince:cold
func ThrowNoThrowMethod() { core.ThrowTypeError("The iterator does not provide a 'throw' method") }
