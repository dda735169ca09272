// Package iterators is Iterator with its helpers, and the prototype of asynchronous iterators. It imports
// core and promises.
package iterators

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/promises"
)

// The types that every signature uses.
type (
	Value = layout.Value
	Key   = layout.Key
)

const (
	undefined = layout.Undefined
	hole      = layout.Hole
)

//quince:object %IteratorPrototype%
//quince:alias Iterator.prototype %IteratorPrototype%
//quince:object %AsyncIteratorPrototype%
//quince:object %WrapForValidIteratorPrototype% proto=%IteratorPrototype%

//quince:constructor Iterator 0
func Construct(newTarget Value) Value {
	core.RequireNew(newTarget, "Iterator")
	if newTarget == intrinsic.Builtin("Iterator") {
		core.ThrowTypeError("Abstract class Iterator not directly constructable")
	}
	return core.Create(core.PrototypeFrom(newTarget, intrinsic.Builtin("%IteratorPrototype%")))
}

//quince:method %IteratorPrototype%.@iterator 0
//quince:method %AsyncIteratorPrototype%.@asyncIterator 0
func Itself(this Value) Value { return this }

//quince:getter %IteratorPrototype%.constructor
func Constructor() Value { return intrinsic.Builtin("Iterator") }

//quince:setter %IteratorPrototype%.constructor
func SetConstructor(this, v Value) { shadow(this, Key(intrinsic.Text("constructor")), v) }

//quince:getter %IteratorPrototype%.@toStringTag
func Tag() Value { return intrinsic.Text("Iterator") }

//quince:setter %IteratorPrototype%.@toStringTag
func SetTag(this, v Value) { shadow(this, Key(intrinsic.Builtin("Symbol.toStringTag")), v) }

// shadow is SetterThatIgnoresPrototypeProperties.
func shadow(this Value, key Key, v Value) {
	switch {
	case !this.IsObject():
		core.ThrowTypeError("set Iterator.prototype.%s called on non-object", core.KeyValue(key))
	case this == intrinsic.Builtin("%IteratorPrototype%"):
		core.ThrowTypeError("Cannot assign to read only property '%s' of object '%s'", core.KeyValue(key), this)
	case core.HasOwn(this, key):
		core.Set(this, key, v, true)
	default:
		core.Define(this, key, v)
	}
}

func returnMethod(iterator Value) Value { return core.Method(iterator, Key(intrinsic.Text("return"))) }

//quince:method %IteratorPrototype%.@dispose 0
func Dispose(this Value) {
	if method := returnMethod(this); method != undefined {
		core.Call0(method, this)
	}
}

//quince:method %AsyncIteratorPrototype%.@asyncDispose 0
func DisposeAsync(this Value) Value {
	p := promises.New()
	if intrinsic.Try(func() {
		if method := returnMethod(this); method == undefined {
			promises.Resolve(p, undefined)
		} else {
			promises.Wait(core.Call0(method, this), &promises.Job{Code: intrinsic.Code(endDisposal), Target: p})
		}
	}) {
		promises.Reject(p, core.TakeException())
	}
	return p
}

func endDisposal(job *promises.Job) {
	if job.Rejected {
		promises.Reject(job.Target, job.Value)
	} else {
		promises.Resolve(job.Target, undefined)
	}
}

// direct is GetIteratorDirect.
func direct(object Value) core.Iterator {
	return core.Iterator{Object: object, Next: core.Get(object, Key(intrinsic.Text("next")))}
}

// flattenable is GetIteratorFlattenable, once the caller has refused the primitives that it must.
func flattenable(v Value) core.Iterator {
	if method := core.Method(v, Key(intrinsic.Builtin("Symbol.iterator"))); method != undefined {
		return core.IteratorFrom(v, method)
	}
	if !v.IsObject() {
		core.ThrowNotIterable(v)
	}
	return direct(v)
}

func wrapperPrototype() Value { return intrinsic.Builtin("%WrapForValidIteratorPrototype%") }

//quince:method Iterator.from 1
func From(v Value) Value {
	if !v.IsString() {
		core.RequireReceiver(v, "Iterator.from")
	}
	it := flattenable(v)
	for p := core.GetPrototypeOf(it.Object); p != layout.Null; p = core.GetPrototypeOf(p) {
		if p == intrinsic.Builtin("%IteratorPrototype%") {
			return it.Object
		}
	}
	wrapper := core.NewBranded(wrapperPrototype(), wrapperPrototype(), 2)
	*core.Slot(wrapper, 0), *core.Slot(wrapper, 1) = it.Object, it.Next
	return wrapper
}

//quince:method %WrapForValidIteratorPrototype%.next 0
func WrappedNext(this Value) Value {
	if !core.HasBrand(this, wrapperPrototype()) {
		core.ThrowIncompatible("%WrapForValidIteratorPrototype%.next", this)
	}
	return core.Call0(*core.Slot(this, 1), *core.Slot(this, 0))
}

//quince:method %WrapForValidIteratorPrototype%.return 0
func WrappedReturn(this Value) Value {
	if !core.HasBrand(this, wrapperPrototype()) {
		core.ThrowIncompatible("%WrapForValidIteratorPrototype%.return", this)
	}
	if method := returnMethod(*core.Slot(this, 0)); method != undefined {
		return core.Call0(method, *core.Slot(this, 0))
	}
	return core.NewResult(undefined, true)
}
