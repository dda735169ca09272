package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// NewNamespace makes a module namespace object. exports is an array of names, in order of code units,
// each followed by a function that returns the binding's value.
//
// Each export is stored as an accessor, so that reads take the ordinary caches, and is shown as data.
func NewNamespace(exports Value) Value {
	object := NewInstance(null, layout.KindNamespace, layout.ObjectWords)
	for a, i := ArrayOf(exports), uint32(0); i < a.Length; i += 2 {
		Put(object, StringKey(ArrayItem(a, i)), NewAccessor(ArrayItem(a, i+1), undefined), layout.IsAccessor|layout.Enumerable)
	}
	Put(object, Key(intrinsic.Builtin("Symbol.toStringTag")), intrinsic.Text("Module"), 0)
	changeFlags(objectOf(object), layout.ShapeNotExtensible, 0)
	return object
}

// defineExport is a namespace's [[DefineOwnProperty]] for a string key (ECMA-262 10.4.6.6).
func defineExport(object Value, key Key, d Descriptor, throws bool) bool {
	current, found := GetOwnProperty(object, key)
	if !found {
		return Refuse(throws, "Cannot define property %s, object is not extensible", KeyValue(key))
	}
	return !d.IsAccessor() && (d.Attributes^current.Attributes)&d.Has&layout.Plain == 0 &&
		(d.Has&HasValue == 0 || SameValue(d.Value, current.Value)) ||
		Refuse(throws, "Cannot redefine property: %s", KeyValue(key))
}
