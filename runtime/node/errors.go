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

// DescribeType returns what follows "Received" in a message about a wrong type.
//
//quince:primitive
func DescribeType(v Value) Value { return describe(v, layout.Key(intrinsic.Text("constructor"))) }

// describe leaves it to its callers whether to mention constructor, which keeps every class that a
// built-in object leads to.
func describe(v Value, constructor layout.Key) Value {
	switch {
	case v.IsNullish():
		return core.Display(v)
	case core.IsCallable(v):
		return core.Format("function %s", core.Get(v, nameKey()))
	case v.IsObject():
		if class := core.Get(v, constructor); class.IsObject() {
			return core.Format("an instance of %s", core.Get(class, nameKey()))
		}
		if tag := core.BuiltinText(v); core.GetPrototypeOf(v) != layout.Null {
			return core.Format("an instance of %s", text.Substring(tag, len("[object "), text.Length(tag)-1))
		}
		if text.Is(ShowValue(v, true), "{}") {
			return text.FromASCII("[Object: null prototype] {}")
		}
		return text.FromASCII("[Object: null prototype]")
	case !v.IsString():
		return core.Format("type %s (%s)", core.TypeOf(v), ShowValue(v, true))
	}
	if text.Length(v) > 28 {
		v = core.Format("%s...", text.Substring(v, 0, 25))
	}
	if contains(v, '\'') {
		return core.Format("type string (%s)", quoted(v, '"'))
	}
	return core.Format("type string ('%s')", v)
}

func contains(s Value, c uint16) bool {
	for i := range text.Length(s) {
		if text.At(s, i) == c {
			return true
		}
	}
	return false
}

func quoted(s Value, quote uint16) Value {
	const hex, letters = "0123456789ABCDEF", "btn fr"
	var b text.Builder
	b.AddUnit(quote)
	for i := range text.Length(s) {
		switch c := text.At(s, i); {
		case c >= '\b' && c <= '\r' && c != '\v':
			b.AddUnit('\\')
			b.AddUnit(uint16(letters[c-'\b']))
		case c < ' ' || c >= 0x7F && c < 0xA0:
			b.AddASCII(`\x`)
			b.AddUnit(uint16(hex[c>>4]))
			b.AddUnit(uint16(hex[c&15]))
		case c == '\\' || c == quote:
			b.AddUnit('\\')
			b.AddUnit(c)
		default:
			b.AddUnit(c)
		}
	}
	b.AddUnit(quote)
	return b.String()
}

// ShowValue is util.inspect for primitives, and for arrays and plain objects of them.
//
//quince:primitive
func ShowValue(v Value, nested bool) Value {
	switch {
	case v.IsString() && !contains(v, '\''):
		return quoted(v, '\'')
	case v.IsString() && !contains(v, '"'):
		return quoted(v, '"')
	case v.IsString() && !contains(v, '`'):
		return quoted(v, '`')
	case v.IsString():
		return quoted(v, '\'')
	case v.IsBigInt():
		return core.Format("%sn", v)
	case v == core.Double(intrinsic.Float64From(1<<63)):
		return text.FromASCII("-0")
	case !v.IsObject():
		return core.Display(v)
	case core.IsCallable(v) && core.Get(v, nameKey()) == layout.EmptyString:
		return text.FromASCII("[Function (anonymous)]")
	case core.IsCallable(v):
		return core.Format("[Function: %s]", core.Get(v, nameKey()))
	case core.IsArray(v):
		return showArray(v, nested)
	}
	return showObject(v, nested)
}

func showArray(array Value, nested bool) Value {
	if core.LengthOf(array) == 0 {
		return text.FromASCII("[]")
	}
	if nested {
		return text.FromASCII("[Array]")
	}
	const mostShown = 100
	list := ShowValue(core.GetAt(array, 0), true)
	for i := 1; i < min(core.LengthOf(array), mostShown); i++ {
		list = core.Format("%s, %s", list, ShowValue(core.GetAt(array, i), true))
	}
	return core.Format("[ %s ]", list)
}

func showObject(object Value, nested bool) Value {
	plain := core.Is(object, layout.KindObject) && core.HasOnlyFields(object)
	if plain && core.ShapeOf(object).Count == 0 {
		return text.FromASCII("{}")
	}
	if !plain || nested {
		return text.FromASCII("[Object]")
	}
	list, separator := layout.EmptyString, layout.EmptyString
	for i := range int(core.ShapeOf(object).Count) {
		if key, details := core.Field(core.ShapeOf(object), i); details&layout.Enumerable != 0 && details&layout.IsAccessor == 0 {
			list = core.Format("%s%s%s: %s", list, separator, core.KeyValue(key), ShowValue(core.FieldValue(object, details), true))
			separator = text.FromASCII(", ")
		}
	}
	return core.Format("{ %s }", list)
}
