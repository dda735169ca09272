// Package node holds what Node's modules share: coded errors, the system's errors and bytes. Each folder
// below it is a module. It imports core, text, sys and the typed arrays.
//
// Nothing here reflects, so a check of an argument keeps no other built-in in the executable.
package node

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// The properties of this hidden object are the modules.
//
//quince:object %modules%

// Value is a JavaScript value.
type Value = layout.Value

// Key returns the key of a name without mentioning it, so it finds a built-in only if the program
// has some other use for it.
func Key(name string) layout.Key { return core.StringKey(text.FromASCII(name)) }

// Put gives a new object a plain property.
func Put(object Value, name string, v Value) { core.Put(object, Key(name), v, layout.Plain) }

func nameKey() layout.Key { return layout.Key(intrinsic.Text("name")) }

var codedPrototypeKey Value

// CodedError makes an error of a class, given by its prototype, whose stack and text start as
// `TypeError [CODE]: message`.
//
//quince:primitive
func CodedError(base, code, message Value) Value {
	prototype := core.GetHidden(base, core.HiddenKey(&codedPrototypeKey))
	if prototype == layout.Hole {
		prototype = core.Create(base)
		core.Put(prototype, Key("toString"), intrinsic.Builtin("%codedText%"), layout.Hidden)
		core.Put(base, core.HiddenKey(&codedPrototypeKey), prototype, 0)
	}
	failure := core.NewError(prototype, layout.Undefined)
	Put(failure, "code", code)
	core.Put(failure, Key("message"), message, layout.Hidden)
	name, stack := core.Get(failure, nameKey()), core.Get(failure, Key("stack"))
	if name.IsString() && stack.IsString() {
		if n := text.Length(name); n <= text.Length(stack) && text.Equal(text.Substring(stack, 0, n), name) {
			core.Set(failure, Key("stack"), core.Format("%s [%s]%s", name, code, text.Substring(stack, n, text.Length(stack))), false)
		}
	}
	return failure
}

//quince:method %codedText% 0 name="toString"
func CodedText(this Value) Value {
	return core.Format("%s [%s]: %s", core.Get(this, nameKey()), core.Get(this, Key("code")), core.Get(this, Key("message")))
}

// ThrowInvalidType throws ERR_INVALID_ARG_TYPE. The demand is the message up to ". Received".
//
//quince:cold
func ThrowInvalidType(demand string, v Value) {
	message := core.Format("%s. Received %s", text.FromASCII(demand), describe(v, Key("constructor")))
	core.Throw(CodedError(intrinsic.Builtin("TypeError.prototype"), text.FromASCII("ERR_INVALID_ARG_TYPE"), message))
}

// ThrowOutOfRange throws ERR_OUT_OF_RANGE.
//
//quince:cold
func ThrowOutOfRange(name, expected string, number Value) {
	message := core.Format(`The value of "%s" is out of range. It must be %s. Received %s`, text.FromASCII(name), text.FromASCII(expected), number)
	core.Throw(CodedError(intrinsic.Builtin("RangeError.prototype"), text.FromASCII("ERR_OUT_OF_RANGE"), message))
}
