// Package booleans is the Boolean constructor and its prototype. It imports core.
package booleans

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

//quince:constructor Boolean 1 kind=boolean
func construct(newTarget, v layout.Value) layout.Value {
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

//quince:method Boolean.prototype.toString 0
func toString(this layout.Value) layout.Value { return core.ToString(thisBoolean(this, "toString")) }

//quince:method Boolean.prototype.valueOf 0
func valueOf(this layout.Value) layout.Value { return thisBoolean(this, "valueOf") }
