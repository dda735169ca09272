package lang

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// resources is what the "using" declarations of one scope hold.
type resources struct {
	layout.Header
	last               *resource
	failure            Value // Hole until something throws
	owesAwait, awaited bool
}

type resource struct {
	layout.Header
	previous      *resource
	value, method Value // the method is undefined for "await using" of null or undefined
	argument      Value // Hole for none
	async         bool
	synchronous   bool // an async one whose method is Symbol.dispose
}

// NewResources starts a scope that has "using" declarations.
func NewResources() Value { return core.BoxCell(&resources{failure: layout.Hole}) }

// AddResource is AddDisposableResource.
func AddResource(scope, value Value, async bool) {
	method, synchronous := undefined, false
	switch {
	case value.IsNullish() && !async:
		return
	case value.IsNullish():
	case !value.IsObject():
		core.ThrowTypeError("An object is expected with `using` declarations")
	default:
		symbol := intrinsic.Builtin("Symbol.dispose")
		if async {
			method = core.Get(value, Key(intrinsic.Builtin("Symbol.asyncDispose")))
		}
		if method.IsNullish() {
			method, synchronous = core.Get(value, Key(symbol)), true
		} else {
			symbol = intrinsic.Builtin("Symbol.asyncDispose")
		}
		if !core.IsCallable(method) {
			core.ThrowTypeError("%s is not a function", symbol)
		}
	}
	all := intrinsic.Untag[resources](scope)
	all.last = &resource{previous: all.last, value: value, method: method, argument: layout.Hole, async: async, synchronous: synchronous}
}

// AddCallback adds a function to call, with an argument unless that is Hole.
func AddCallback(scope, callback, argument Value, async bool) {
	core.RequireCallable(callback)
	all := intrinsic.Untag[resources](scope)
	all.last = &resource{previous: all.last, value: undefined, method: callback, argument: argument, async: async}
}

func (r *resource) dispose() Value {
	if r.argument == layout.Hole {
		return core.Call0(r.method, r.value)
	}
	return core.Call1(r.method, r.value, r.argument)
}

// Suppress notes an exception, which wraps any earlier one.
func Suppress(scope, exception Value) {
	all := intrinsic.Untag[resources](scope)
	if all.failure != layout.Hole {
		both := core.NewError(intrinsic.Builtin("SuppressedError.prototype"), text.FromASCII("An error was suppressed during disposal"))
		core.Put(both, Key(intrinsic.Text("error")), exception, layout.Hidden)
		core.Put(both, Key(intrinsic.Text("suppressed")), all.failure, layout.Hidden)
		exception = both
	}
	all.failure = exception
}

// Dispose is DisposeResources, up to its next Await. It either returns what to wait for, and is then
// called again, or ends by throwing what has been noted.
func Dispose(scope Value) (pending Value, waits bool) {
	all := intrinsic.Untag[resources](scope)
	for r := all.last; ; r = all.last {
		if (r == nil || !r.async) && all.owesAwait && !all.awaited {
			all.owesAwait = false
			return undefined, true
		}
		if r == nil {
			break
		}
		all.last = r.previous
		result := undefined
		switch {
		case r.method == undefined:
			all.owesAwait = true
		case intrinsic.Try(func() { result = r.dispose() }):
			Suppress(scope, core.TakeException())
			if r.async && r.synchronous { // its wrapper gives a rejected promise
				all.awaited = true
				return undefined, true
			}
		case r.async:
			if all.awaited = true; r.synchronous {
				result = undefined
			}
			return result, true
		}
	}
	if all.failure != layout.Hole {
		core.Throw(all.failure)
	}
	return undefined, false
}
