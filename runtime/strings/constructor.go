// Package strings is the String constructor, its prototype and the string iterator. It imports core,
// text, unicode, locales, and regexps for the methods that take patterns.
package strings

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

const undefined = layout.Undefined

//quince:constructor String 1
func Construct(newTarget Value, count int32, v Value) Value {
	switch {
	case count == 0:
		v = layout.EmptyString
	case v.IsSymbol() && newTarget == undefined:
		return core.SymbolText(v)
	}
	if v = core.ToString(v); newTarget == undefined {
		return v
	}
	return core.NewWrapper(core.PrototypeFrom(newTarget, intrinsic.Builtin("String.prototype")), v)
}

//quince:method String.fromCharCode 1
func FromCharCode(codes []Value) Value {
	if len(codes) == 1 {
		return text.FromUnit(uint16(core.ToInt32(codes[0])))
	}
	var b text.Builder
	b.Reserve(len(codes), false)
	for _, code := range codes {
		b.AddUnit(uint16(core.ToInt32(code)))
	}
	return b.String()
}

//quince:method String.fromCodePoint 1
func FromCodePoint(codes []Value) Value {
	if len(codes) == 1 {
		return text.FromCodePoint(toCodePoint(codes[0]))
	}
	var b text.Builder
	for _, code := range codes {
		b.AddCodePoint(toCodePoint(code))
	}
	return b.String()
}

func toCodePoint(v Value) rune {
	x := core.ToNumber(v)
	if !(x >= 0 && x <= 0x10FFFF) || intrinsic.Trunc(x) != x {
		core.ThrowRangeError("Invalid code point %s", v)
	}
	return rune(x)
}

//quince:method String.raw 1
func Raw(template Value, substitutions []Value) Value {
	parts := core.ToObject(core.Get(core.ToObject(template), layout.Key(intrinsic.Text("raw"))))
	var b text.Builder
	for i := range core.LengthOf(parts) {
		if i > 0 && i <= len(substitutions) {
			b.Add(core.ToString(substitutions[i-1]))
		}
		b.Add(core.ToString(core.GetAt(parts, i)))
	}
	return b.String()
}

// receiver converts the `this` of a method to a string.
//
//quince:inline
func receiver(this Value, method string) Value {
	if this.IsString() {
		return this
	}
	return convertReceiver(this, method)
}

//quince:cold
func convertReceiver(this Value, method string) Value {
	requireReceiver(this, method)
	return core.ToString(this)
}

//quince:inline
func requireReceiver(this Value, method string) {
	if this.IsNullish() {
		throwNullish(method)
	}
}

//quince:cold
func throwNullish(method string) {
	core.ThrowTypeError("String.prototype.%s called on null or undefined", text.FromASCII(method))
}

//quince:method String.prototype.toString 0
func ToString(this Value) Value { return unwrap(this, "toString") }

//quince:method String.prototype.valueOf 0
func ValueOf(this Value) Value { return unwrap(this, "valueOf") }

func unwrap(this Value, method string) Value {
	s := core.Unwrap(this)
	if !s.IsString() {
		core.ThrowTypeError("String.prototype.%s requires that 'this' be a String", text.FromASCII(method))
	}
	return s
}
