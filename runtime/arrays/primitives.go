package arrays

// What the methods in TypeScript are written on. Lengths and indices go up to 2^53-1.

import (
	"quince/runtime/core"
	"quince/runtime/layout"
)

// toObject converts the receiver of a method, whose name the error gives unless it is undefined.
//
//quince:inline
func toObject(v, method Value) Value {
	if v.IsObject() {
		return v
	}
	return wrapReceiver(v, method)
}

//quince:cold
func wrapReceiver(v, method Value) Value {
	if v.IsNullish() && method != undefined {
		core.ThrowTypeError("%s called on null or undefined", method)
	}
	return core.ToObject(v)
}

// defineElement is CreateDataPropertyOrThrow for an index.
//
//quince:inline
func defineElement(o Value, index float64, v Value) {
	if a, i := core.ArrayOf(o), int(index); a.Kind() == layout.KindArray && a.Elements.Kind() == layout.KindValues &&
		i == int(a.Packed) && i < int(a.Elements.Count) {
		items[Value](a.Elements)[i] = v
		a.Packed, a.Length = uint32(i+1), max(a.Length, uint32(i+1))
		return
	}
	define(o, int(index), v)
}
