package lang

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// WithHas reports whether the object of a "with" binds a name (ECMA-262 9.1.1.2.1).
func WithHas(object Value, name Key) bool {
	if !core.HasProperty(object, name) {
		return false
	}
	blocked := core.Get(object, Key(intrinsic.Builtin("Symbol.unscopables")))
	return !blocked.IsObject() || !core.Truthy(core.Get(blocked, name))
}

// WithGet reads a name that the object of a "with" bound a moment ago.
func WithGet(object Value, name Key, strict bool) Value {
	if !stillBound(object, name, strict) {
		return undefined
	}
	return core.Get(object, name)
}

// WithSet assigns to a name that the object of a "with" bound a moment ago.
func WithSet(object Value, name Key, value Value, strict bool) {
	stillBound(object, name, strict)
	core.Set(object, name, value, strict)
}

func stillBound(object Value, name Key, strict bool) bool {
	found := core.HasProperty(object, name)
	if !found && strict {
		core.ThrowReferenceError("%s is not defined", Value(name))
	}
	return found
}

// DeclareVar is CreateGlobalVarBinding.
func DeclareVar(name Key) {
	if global := intrinsic.Builtin("global"); !core.HasOwn(global, name) {
		core.DefineOwnProperty(global, name, core.DataDescriptor(undefined, layout.Writable|layout.Enumerable), true)
	}
}

// DeclareFunction is CreateGlobalFunctionBinding.
func DeclareFunction(name Key, function Value) {
	core.DefineOwnProperty(intrinsic.Builtin("global"), name, core.DataDescriptor(function, layout.Writable|layout.Enumerable), true)
}
