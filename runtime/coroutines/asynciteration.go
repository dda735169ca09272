package coroutines

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/jobs"
	"quince/runtime/layout"
	"quince/runtime/promises"
)

// An asyncIterator is an Iterator Record for for-await or yield*. No program can see the wrapper of a
// synchronous iterator (ECMA-262 27.1.6), so a flag stands for it.
type asyncIterator struct {
	layout.Header
	core.Iterator
	synchronous bool
}

// OpenAsync is GetIterator for asynchronous iteration. Written describes the iterable in an error.
func OpenAsync(iterable, written Value) Value {
	method := core.Get(iterable, Key(intrinsic.Builtin("Symbol.asyncIterator")))
	synchronous := method.IsNullish()
	if synchronous {
		method = core.Get(iterable, Key(intrinsic.Builtin("Symbol.iterator")))
	}
	if !core.IsCallable(method) {
		core.ThrowTypeError("%s is not async iterable", written)
	}
	object := core.Call0(method, iterable)
	if !object.IsObject() && synchronous {
		core.ThrowTypeError("Result of the Symbol.iterator method is not an object")
	} else if !object.IsObject() {
		core.ThrowTypeError("Result of the Symbol.asyncIterator method is not an object")
	}
	it := core.Iterator{Object: object, Next: core.Get(object, Key(intrinsic.Text("next")))}
	return core.BoxCell(&asyncIterator{Iterator: it, synchronous: synchronous})
}

// Forward calls an iterator's method for a mode, if it has one, with a value unless that is Hole.
func Forward(iterator Value, mode layout.ResumeMode, v Value) (result Value, found bool) {
	it := intrinsic.Untag[asyncIterator](iterator)
	if !it.synchronous {
		return it.call(mode, v)
	}
	p := promises.New()
	if intrinsic.Try(func() { it.wrap(p, mode, v) }) {
		promises.Reject(p, core.TakeException())
	}
	return p, true
}

func (it *asyncIterator) call(mode layout.ResumeMode, v Value) (result Value, found bool) {
	method := it.Next
	if mode != layout.ResumeNext {
		if method = core.Method(it.Object, Key(methodName(mode))); method == undefined {
			return undefined, false
		}
	}
	if v == layout.Hole {
		return core.Call0(method, it.Object), true
	}
	return core.Call1(method, it.Object, v), true
}

// An unwrapping waits for a value of a synchronous iterator. Its job's target is the promise of the result.
type unwrapping struct {
	jobs.Job
	open *asyncIterator // what to close if the value is rejected
	done bool
}

// wrap is a method of %AsyncFromSyncIteratorPrototype%, which settles p.
func (it *asyncIterator) wrap(p Value, mode layout.ResumeMode, v Value) {
	result, found := it.call(mode, v)
	if !found {
		if mode == layout.ResumeThrow {
			it.Close()
			ThrowNoThrowMethod()
		}
		if v == layout.Hole {
			v = undefined
		}
		promises.Resolve(p, core.NewResult(v, true))
		return
	}
	core.RequireResult(result)
	job := &unwrapping{done: core.IsDone(result)}
	if !job.done && mode != layout.ResumeReturn {
		job.open = it
	}
	value := core.ResultValue(result)
	if intrinsic.Try(func() { promises.Wait(value, job.Start(intrinsic.Code(unwrap), p)) }) {
		job.fail(core.TakeException())
	}
}

func unwrap(job *jobs.Job) {
	if u := intrinsic.Cast[unwrapping](job); job.Rejected {
		u.fail(job.Value)
	} else {
		promises.ResolveAt(job.Target, core.NewResult(job.Value, u.done), &resultCache)
	}
}

func (u *unwrapping) fail(reason Value) {
	if u.open != nil && intrinsic.Try(func() { u.open.Close() }) {
		core.TakeException()
	}
	promises.Reject(u.Target, reason)
}
