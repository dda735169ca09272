// Package functions is the Function constructor, Function.prototype and eval. It imports core.
package functions

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

// RefuseCode throws the EvalError for code made at run time. It is the body of every Function constructor.
//
//quince:constructor Function 1
func RefuseCode() {
	core.ThrowError(intrinsic.Builtin("EvalError.prototype"), "Code generation from strings disallowed for this context")
}

// Eval is eval.
//
//quince:method eval 1
func Eval(source Value) Value {
	if source.IsString() {
		RefuseCode()
	}
	return source
}

// RequireTarget throws unless what Function.prototype's call or apply was given can be called.
//
//quince:inline
func RequireTarget(target Value, method string) {
	if !core.IsCallable(target) {
		throwBadTarget(target, method)
	}
}

//quince:cold
func throwBadTarget(target Value, method string) {
	what := core.Format("a %s", core.TypeOf(target))
	if target.IsNullish() {
		what = target
	} else if target.IsObject() {
		what = text.FromASCII("an object")
	}
	core.ThrowTypeError("Function.prototype.%s was called on %s, which is %s and not a function", text.FromASCII(method), target, what)
}

// Apply is Function.prototype.apply.
//
//quince:method Function.prototype.apply 2
func Apply(this, receiver, list Value) Value {
	RequireTarget(this, "apply")
	if list.IsNullish() {
		return core.Call0(this, receiver)
	}
	return core.Apply(this, receiver, list)
}

// Bind is Function.prototype.bind.
//
//quince:method Function.prototype.bind 1
func Bind(this, receiver Value, args []Value) Value {
	if !core.IsCallable(this) {
		core.ThrowTypeError("Bind must be called on a function")
	}
	return core.Bind(this, receiver, args)
}

// Call is Function.prototype.call.
//
//quince:method Function.prototype.call 1
func Call(this Value, count int32, receiver, a, b, c Value) Value {
	RequireTarget(this, "call")
	d := layout.Undefined
	if count > layout.RegisterArguments {
		extra := core.ExtraArguments[:count-layout.RegisterArguments]
		d = extra[0]
		for i, v := range extra[1:] {
			intrinsic.Init(&extra[i], v)
		}
	}
	return core.Enter(this, receiver, layout.Undefined, max(count-1, 0), a, b, c, d)
}

// ToString is Function.prototype.toString.
//
//quince:method Function.prototype.toString 0
func ToString(this Value) Value {
	if !core.IsCallable(this) {
		core.ThrowTypeError("Function.prototype.toString requires that 'this' be a Function")
	}
	return core.FunctionText(this)
}

// Restricted gives null for a sloppy function, as Node does while the function is not running.
//
//quince:getter Function.prototype.arguments
//quince:setter Function.prototype.arguments
//quince:getter Function.prototype.caller
//quince:setter Function.prototype.caller
func Restricted(this Value) Value {
	if !core.IsCallable(this) || core.FunctionOf(this).About.Flags&^layout.OrderFlags != layout.FlagConstructor {
		core.Call0(intrinsic.Builtin("%ThrowTypeError%"), this)
	}
	return layout.Null
}
