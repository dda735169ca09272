// Package booleans is the Boolean constructor and its prototype. It imports core.
package booleans

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Construct is the Boolean constructor.
//
//quince:constructor Boolean 1 kind=boolean
func Construct(newTarget, v layout.Value) layout.Value {
	b := layout.Bool(core.Truthy(v))
	if newTarget == layout.Undefined {
		return b
	}
	return core.NewWrapper(core.PrototypeFrom(newTarget, intrinsic.Builtin("Boolean.prototype")), b)
}

func thisBoolean(this layout.Value, method string) layout.Value {
	b := core.Unwrap(this)
	if !b.IsBool() {
		core.ThrowTypeError("Boolean.prototype.%s requires that 'this' be a Boolean", text.FromASCII(method))
	}
	return b
}

// ToString is Boolean.prototype.toString.
//
//quince:method Boolean.prototype.toString 0
func ToString(this layout.Value) layout.Value { return core.ToString(thisBoolean(this, "toString")) }

// ValueOf is Boolean.prototype.valueOf.
//
//quince:method Boolean.prototype.valueOf 0
func ValueOf(this layout.Value) layout.Value { return thisBoolean(this, "valueOf") }
