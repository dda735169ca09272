package iterators

// The lazy methods. Each returns a stepper, so a chain of them under for-of makes no result objects.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

//quince:object %IteratorHelperPrototype% proto=%IteratorPrototype%
//quince:constant %IteratorHelperPrototype%.@toStringTag "Iterator Helper"

// An adapter is the state of an Iterator Helper object.
type adapter struct {
	layout.Header
	advance       uintptr       // a func(*adapter) Value, which gives the next value or Hole
	source, inner core.Iterator // each has no Object unless it is open
	operand       Value
	count         int
	remaining     float64
	running, done bool
}

func nextOfAdapters() Value { return intrinsic.Builtin("%IteratorHelperPrototype%.next") }

func (a *adapter) object() Value {
	it := core.NewStepper(intrinsic.Builtin("%IteratorHelperPrototype%"), nextOfAdapters(), intrinsic.Code(step), core.FirstStepperSlot+1)
	*core.Slot(it, core.FirstStepperSlot) = core.BoxCell(a)
	return it
}

// enter runs code on the adapter of an object that has not ended. It has ended if that throws or gives Hole.
func enter(it Value, code func(*adapter) Value) Value {
	a, v := intrinsic.Untag[adapter](*core.Slot(it, core.FirstStepperSlot)), hole
	if a.running {
		core.ThrowTypeError("Generator is already running")
	}
	if a.done {
		return hole
	}
	core.CheckStack()
	a.running = true
	threw := intrinsic.Try(func() { v = code(a) })
	if a.running, a.done = false, v == hole; threw {
		core.Throw(core.TakeException())
	}
	return v
}

func step(it Value) Value {
	return enter(it, func(a *adapter) Value { return intrinsic.FunctionAt[func(*adapter) Value](a.advance)(a) })
}

//quince:method %IteratorHelperPrototype%.next 0
func Next(callee *layout.Function, this Value) Value {
	return core.StepperResult(callee, this, "Iterator Helper.prototype.next")
}

//quince:method %IteratorHelperPrototype%.return 0
func Finish(this Value) Value {
	if !core.HasBrand(this, nextOfAdapters()) {
		core.ThrowIncompatible("Iterator Helper.prototype.return", this)
	}
	enter(this, func(a *adapter) Value {
		if a.count == 0 { // one that has not started ends before its source is closed
			a.running, a.done = false, true
		}
		if a.inner.Object != 0 {
			a.guard(func() { a.inner.Close() })
		}
		if a.source.Object != 0 {
			a.source.Close()
		}
		return hole
	})
	return core.NewResult(undefined, true)
}

// guard runs code, and closes the source if that throws.
func (a *adapter) guard(code func()) {
	if !intrinsic.Try(code) {
		return
	}
	if a.source.Object != 0 {
		a.source.CloseAndThrow(core.TakeException())
	}
	core.Throw(core.TakeException())
}

// callBack gives the callback a value and its index.
func (a *adapter) callBack(v Value) (result Value) {
	a.count++
	a.guard(func() { result = core.Call2(a.operand, undefined, v, core.Integer(a.count-1)) })
	return result
}

func adapt(this, callback Value, method string, advance uintptr) Value {
	return (&adapter{advance: advance, source: withCallback(this, callback, method), operand: callback}).object()
}

//quince:method %IteratorPrototype%.map 1
func MapValues(this, mapper Value) Value {
	return adapt(this, mapper, "Iterator.prototype.map", intrinsic.Code(advanceMap))
}

func advanceMap(a *adapter) Value {
	if v := a.source.Step(); v != hole {
		return a.callBack(v)
	}
	return hole
}

//quince:method %IteratorPrototype%.filter 1
func Filter(this, test Value) Value {
	return adapt(this, test, "Iterator.prototype.filter", intrinsic.Code(advanceFilter))
}

func advanceFilter(a *adapter) Value {
	for {
		if v := a.source.Step(); v == hole || core.Truthy(a.callBack(v)) {
			return v
		}
	}
}

func limited(this, limit Value, method string, advance uintptr) Value {
	core.RequireReceiver(this, method)
	a := &adapter{advance: advance, source: core.Iterator{Object: this}}
	a.guard(func() {
		n := core.ToNumber(limit)
		if a.remaining = core.ToIntegerOrInfinity(core.Number(n)); n != n || a.remaining < 0 {
			core.ThrowRangeError("%s must be positive", limit)
		}
	})
	a.source = direct(this)
	return a.object()
}

//quince:method %IteratorPrototype%.take 1
func Take(this, limit Value) Value {
	return limited(this, limit, "Iterator.prototype.take", intrinsic.Code(advanceTake))
}

func advanceTake(a *adapter) Value {
	if a.count++; a.remaining == 0 {
		a.source.Close()
		return hole
	}
	a.remaining--
	return a.source.Step()
}

//quince:method %IteratorPrototype%.drop 1
func Drop(this, limit Value) Value {
	return limited(this, limit, "Iterator.prototype.drop", intrinsic.Code(advanceDrop))
}

func advanceDrop(a *adapter) Value {
	for a.count++; a.remaining > 0; a.remaining-- {
		if !a.source.Skip() {
			return hole
		}
	}
	return a.source.Step()
}

//quince:method %IteratorPrototype%.flatMap 1
func FlatMap(this, mapper Value) Value {
	return adapt(this, mapper, "Iterator.prototype.flatMap", intrinsic.Code(advanceFlatMap))
}

// stepInner gives the next value of the inner iterator, if there is one.
func (a *adapter) stepInner() Value {
	v := hole
	if a.inner.Object != 0 {
		if a.guard(func() { v = a.inner.Step() }); v == hole {
			a.inner = core.Iterator{}
		}
	}
	return v
}

func advanceFlatMap(a *adapter) Value {
	for {
		if v := a.stepInner(); v != hole {
			return v
		}
		mapped := advanceMap(a)
		if mapped == hole {
			return hole
		}
		a.guard(func() {
			core.RequireReceiver(mapped, "Iterator.prototype.flatMap")
			a.inner = flattenable(mapped)
		})
	}
}

//quince:method Iterator.concat 0
func Concat(iterables []Value) Value {
	pairs := core.NewList(2 * len(iterables))
	for i, iterable := range iterables {
		core.RequireReceiver(iterable, "Iterator.concat")
		method := core.Method(iterable, Key(intrinsic.Builtin("Symbol.iterator")))
		if method == undefined {
			core.ThrowNotIterable(iterable)
		}
		core.Items(pairs)[2*i], core.Items(pairs)[2*i+1] = iterable, method
	}
	return (&adapter{advance: intrinsic.Code(advanceConcat), operand: core.BoxCell(pairs)}).object()
}

func advanceConcat(a *adapter) Value {
	for pairs := core.Items(intrinsic.Untag[layout.Counted](a.operand)); ; a.count += 2 {
		if v := a.stepInner(); v != hole || a.count == len(pairs) {
			return v
		}
		a.inner = core.IteratorFrom(pairs[a.count], pairs[a.count+1])
	}
}
