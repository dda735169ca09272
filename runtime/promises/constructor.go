package promises

import (
	"unsafe"

	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

//quince:constant Promise.prototype.@toStringTag "Promise"

const staticInfo = uint32(unsafe.Sizeof(layout.FunctionInfo{})/8) | layout.Watched

// The descriptions of nameless built-in functions, by length.
var (
	unary  = &layout.FunctionInfo{Header: layout.Header{Type: uint32(layout.KindRecord), Info: staticInfo}, Name: layout.EmptyString, Length: 1, Flags: layout.FlagStrict}
	binary = &layout.FunctionInfo{Header: layout.Header{Type: uint32(layout.KindRecord), Info: staticInfo}, Name: layout.EmptyString, Length: 2, Flags: layout.FlagStrict}
)

//quince:constructor Promise 1
func Construct(newTarget, executor Value) Value {
	if newTarget == undefined {
		core.ThrowTypeError("Promise constructor cannot be invoked without 'new'")
	}
	if !core.IsCallable(executor) {
		core.ThrowTypeError("Promise resolver %s is not a function", executor)
	}
	var p Value
	if newTarget == intrinsic.Builtin("Promise") {
		p = New()
	} else {
		p = core.NewInstance(core.PrototypeFrom(newTarget, intrinsic.Builtin("Promise.prototype")), layout.KindPromise, promiseWords)
	}
	resolve, reject := resolvingFunctions(p)
	if intrinsic.Try(func() { core.Call2(executor, undefined, resolve, reject) }) {
		core.Call1(reject, undefined, core.TakeException())
	}
	return p
}

//quince:getter Promise.@species
func Species(this Value) Value { return this }

// resolvingFunctions is CreateResolvingFunctions. They share the promise, and the first to be called takes it.
func resolvingFunctions(p Value) (resolve, reject Value) {
	resolve = core.NewNative(intrinsic.Code(resolveOnce), unary, p)
	return resolve, core.NewClosure(intrinsic.Code(rejectOnce), unary, core.FunctionOf(resolve).Scope, 0)
}

func take(f *layout.Function) Value {
	v := *core.Captured(f, 0)
	*core.Captured(f, 0) = undefined
	return v
}

func resolveOnce(f *layout.Function, _, _ Value, _ int32, v, _, _, _ Value) Value {
	if p := take(f); p != undefined {
		Resolve(p, v)
	}
	return undefined
}

func rejectOnce(f *layout.Function, _, _ Value, _ int32, reason, _, _, _ Value) Value {
	if p := take(f); p != undefined {
		Reject(p, reason)
	}
	return undefined
}

// A capability is a PromiseCapability Record. One that would be for a plain promise, and whose functions
// no program gets, is just that promise. Either sort is called a target.
type capability struct {
	layout.Header
	promise, resolve, reject Value
}

// newTarget is NewPromiseCapability for a target that will be completed once.
//
//quince:inline
func newTarget(constructor Value) Value {
	if constructor == intrinsic.Builtin("Promise") {
		return New()
	}
	return core.BoxCell(newCapability(constructor))
}

func newCapability(constructor Value) *capability {
	c := &capability{resolve: undefined, reject: undefined}
	if constructor == intrinsic.Builtin("Promise") {
		c.promise = New()
		c.resolve, c.reject = resolvingFunctions(c.promise)
		return c
	}
	if !core.IsConstructor(constructor) {
		core.ThrowTypeError("%s is not a constructor", constructor)
	}
	c.promise = core.Construct(constructor, constructor, core.NewNative(intrinsic.Code(fillCapability), binary, core.BoxCell(c)))
	if !core.IsCallable(c.resolve) || !core.IsCallable(c.reject) {
		core.ThrowTypeError("Promise resolve or reject function is not callable")
	}
	return c
}

func fillCapability(f *layout.Function, _, _ Value, _ int32, resolve, reject, _, _ Value) Value {
	c := intrinsic.Untag[capability](*core.Captured(f, 0))
	if c.resolve != undefined || c.reject != undefined {
		core.ThrowTypeError("Promise executor has already been invoked with non-undefined arguments")
	}
	c.resolve, c.reject = resolve, reject
	return undefined
}

func promiseOf(target Value) Value {
	if target.IsObject() {
		return target
	}
	return intrinsic.Untag[capability](target).promise
}

// Complete resolves or rejects a target.
func Complete(target, v Value, rejects bool) {
	switch {
	case !target.IsObject() && rejects:
		core.Call1(intrinsic.Untag[capability](target).reject, undefined, v)
	case !target.IsObject():
		core.Call1(intrinsic.Untag[capability](target).resolve, undefined, v)
	case rejects:
		Reject(target, v)
	default:
		ResolveAt(target, v, &thenCache)
	}
}

func completed(constructor, v Value, rejects bool) Value {
	target := newTarget(constructor)
	Complete(target, v, rejects)
	return promiseOf(target)
}

// Rejected makes a plain promise that is rejected.
func Rejected(reason Value) Value { return completed(intrinsic.Builtin("Promise"), reason, true) }

//quince:primitive
//quince:method Promise.resolve 1
func PromiseResolve(this, v Value) Value {
	if this == intrinsic.Builtin("Promise") {
		return Cast(v)
	}
	core.RequireReceiver(this, "PromiseResolve")
	if IsPromise(v) && core.Get(v, constructorKey()) == this {
		return v
	}
	return completed(this, v, false)
}

//quince:method Promise.reject 1
func PromiseReject(this, reason Value) Value {
	core.RequireReceiver(this, "PromiseReject")
	return completed(this, reason, true)
}

//quince:method Promise.withResolvers 0
func WithResolvers(this Value) Value {
	core.RequireReceiver(this, "Promise.withResolvers")
	c := newCapability(this)
	result := core.NewWithShape(intrinsic.Pointer[layout.Shape](intrinsic.Linked(`shape:0"promise"0"resolve"0"reject"`)))
	slots := intrinsic.Items[Value](intrinsic.Untag[layout.Object](result), 8*layout.ObjectWords, 3)
	slots[0], slots[1], slots[2] = c.promise, c.resolve, c.reject
	return result
}

//quince:method Promise.try 1
func Try(this, callback Value, args []Value) Value {
	core.RequireReceiver(this, "Promise.try")
	target, result := newTarget(this), undefined
	if intrinsic.Try(func() { result = core.Call(callback, undefined, args...) }) {
		Complete(target, core.TakeException(), true)
	} else {
		Complete(target, result, false)
	}
	return promiseOf(target)
}

// A reaction calls a program's handler, and completes its job's target with the outcome.
type reaction struct {
	Job
	onFulfilled, onRejected Value
}

// Then is Promise.prototype.then.
//
//quince:method Promise.prototype.then 2
func Then(this, onFulfilled, onRejected Value) Value {
	var target Value
	switch {
	case hasPlainSpecies(this):
		target = New()
	case IsPromise(this):
		target = newTarget(core.SpeciesConstructor(this, intrinsic.Builtin("Promise")))
	default:
		core.ThrowIncompatible("Promise.prototype.then", this)
	}
	Subscribe(this, (&reaction{onFulfilled: onFulfilled, onRejected: onRejected}).Start(intrinsic.Code(react), target))
	return promiseOf(target)
}

// react is NewPromiseReactionJob.
func react(job *Job) {
	handler := intrinsic.Cast[reaction](job).onFulfilled
	if job.Rejected {
		handler = intrinsic.Cast[reaction](job).onRejected
	}
	if core.IsCallable(handler) {
		if job.Rejected = intrinsic.Try(func() { job.Value = core.Call1(handler, undefined, job.Value) }); job.Rejected {
			job.Value = core.TakeException()
		}
	}
	if job.Target.IsObject() {
		pass(job)
	} else if intrinsic.Try(func() { pass(job) }) { // as in V8, a subclass's resolving functions fail silently
		core.TakeException()
	}
}
