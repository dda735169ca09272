// Package errors is the error constructors, and V8's interface to stack traces. It imports core.
package errors

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Value is a JavaScript value.
type Value = layout.Value

//quince:constant Error.prototype.name "Error"
//quince:constant Error.prototype.message ""
//quince:constant EvalError.prototype.name "EvalError"
//quince:constant EvalError.prototype.message ""
//quince:constant RangeError.prototype.name "RangeError"
//quince:constant RangeError.prototype.message ""
//quince:constant ReferenceError.prototype.name "ReferenceError"
//quince:constant ReferenceError.prototype.message ""
//quince:constant SyntaxError.prototype.name "SyntaxError"
//quince:constant SyntaxError.prototype.message ""
//quince:constant TypeError.prototype.name "TypeError"
//quince:constant TypeError.prototype.message ""
//quince:constant URIError.prototype.name "URIError"
//quince:constant URIError.prototype.message ""
//quince:constant AggregateError.prototype.name "AggregateError"
//quince:constant AggregateError.prototype.message ""
//quince:constant SuppressedError.prototype.name "SuppressedError"
//quince:constant SuppressedError.prototype.message ""

// Construct is the constructor of Error and of each native error.
//
//quince:constructor Error 1
//quince:constructor EvalError 1 parent=Error proto=Error.prototype
//quince:constructor RangeError 1 parent=Error proto=Error.prototype
//quince:constructor ReferenceError 1 parent=Error proto=Error.prototype
//quince:constructor SyntaxError 1 parent=Error proto=Error.prototype
//quince:constructor TypeError 1 parent=Error proto=Error.prototype
//quince:constructor URIError 1 parent=Error proto=Error.prototype
func Construct(callee *layout.Function, newTarget, message, options Value) Value {
	prototype := core.PrototypeFrom(newTarget, core.Get(core.Box(callee), core.Key(intrinsic.Text("prototype"))))
	if message != layout.Undefined {
		message = core.ToString(message)
	}
	object := core.NewErrorBelow(prototype, message, newTarget)
	if cause := core.Key(intrinsic.Text("cause")); options.IsObject() && core.HasProperty(options, cause) {
		core.Put(object, cause, core.Get(options, cause), layout.Hidden)
	}
	return object
}

// ConstructAggregate is the AggregateError constructor.
//
//quince:constructor AggregateError 2 parent=Error proto=Error.prototype
func ConstructAggregate(callee *layout.Function, newTarget, errors, message, options Value) Value {
	object, list := Construct(callee, newTarget, message, options), core.NewEmptyArray(0)
	core.PushAll(list, errors)
	core.Put(object, core.Key(intrinsic.Text("errors")), list, layout.Hidden)
	return object
}

// ConstructSuppressed is the SuppressedError constructor.
//
//quince:constructor SuppressedError 3 parent=Error proto=Error.prototype
func ConstructSuppressed(callee *layout.Function, newTarget, latest, suppressed, message Value) Value {
	object := Construct(callee, newTarget, message, layout.Undefined)
	core.Put(object, core.Key(intrinsic.Text("error")), latest, layout.Hidden)
	core.Put(object, core.Key(intrinsic.Text("suppressed")), suppressed, layout.Hidden)
	return object
}

// CaptureStackTrace is Error.captureStackTrace.
//
//quince:method Error.captureStackTrace 2
func CaptureStackTrace(object, below Value) {
	if !object.IsObject() || core.IsProxy(object) {
		core.ThrowTypeError("invalid_argument")
	}
	core.DefineOwnProperty(object, core.Key(intrinsic.Text("stack")), core.DataDescriptor(layout.Undefined, layout.Hidden), true)
	core.CaptureStack(object, below)
}

// IsError is Error.isError.
//
//quince:method Error.isError 1
func IsError(v Value) bool { return core.Is(v, layout.KindError) }

//quince:constant Error.stackTraceLimit 10 attrs=wec
