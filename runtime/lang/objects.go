package lang

import (
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// DefineList gives an object the properties in an array of alternating names and values.
func DefineList(object, list Value) {
	for i := int32(0); uint32(i) < core.ArrayOf(list).Length; i += 2 {
		core.Define(object, core.StringKey(core.GetIndex(list, i)), core.GetIndex(list, i+1))
	}
}

// SetLiteralPrototype is `__proto__: v` in an object literal.
func SetLiteralPrototype(object, v Value) {
	if v.IsObject() || v == layout.Null {
		core.SetPrototypeOf(object, v, true)
	}
}

// CopyProperties is `...source` in an object literal or pattern. Taken is undefined, or an array of
// the primitive keys to leave out.
func CopyProperties(target, source, taken Value) {
	var excluded []Key
	if taken != undefined {
		excluded = make([]Key, core.ArrayOf(taken).Length)
		for i := range excluded {
			key := core.ToOwnKey(core.GetIndex(taken, int32(i)))
			excluded[i] = key
		}
	}
	core.CopyDataProperties(target, source, excluded)
}

// PrimitiveKey does the part of ToPropertyKey that a program can observe.
//
//quince:inline
func PrimitiveKey(v Value) Value {
	if v.IsObject() {
		return core.ToPrimitive(v, core.HintString)
	}
	return v
}

// RequireObject throws if a pattern cannot take v apart. If what describes the attempt ends in an
// empty pair of quotes, the value goes between them.
//
//quince:inline
func RequireObject(v, what Value) {
	if v.IsNullish() {
		throwNullishSource(v, what)
	}
}

//quince:cold
func throwNullishSource(v, what Value) {
	if n := text.Length(what); text.At(what, n-2) == '\'' {
		what = text.Concat(text.Substring(what, 0, n-1), core.Format("%t'", v))
	}
	core.ThrowTypeError("Cannot destructure %s as it is %s.", what, v)
}

// Delete is `delete v.name`.
func Delete(v Value, key Key, strict bool) bool { return core.Delete(core.ToObject(v), key, strict) }

// DeleteElement is `delete v[key]`.
func DeleteElement(v, key Value, strict bool) bool {
	object := core.ToObject(v)
	return core.Delete(object, core.ToOwnKey(key), strict)
}
