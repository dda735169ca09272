package core

import (
	"quince/runtime/layout"
)

// IsExtensible is [[IsExtensible]].
func IsExtensible(object Value) bool {
	if IsProxy(object) {
		return Proxies.IsExtensible(object)
	}
	return ShapeOf(object).Flags&layout.ShapeNotExtensible == 0
}

// PreventExtensions is [[PreventExtensions]].
func PreventExtensions(object Value, throws bool) bool {
	switch kind := KindOf(object); {
	case isProxyKind(kind):
		return Proxies.PreventExtensions(object, throws)
	case kind == layout.KindArray:
		moveElementsOut(ArrayOf(object))
	case isTypedKind(kind) && TypedOf(object).Resizable:
		return Refuse(throws, "Cannot prevent extensions")
	}
	materialize(objectOf(object))
	changeFlags(objectOf(object), layout.ShapeNotExtensible, 0)
	return true
}

// The integrity levels, as the attributes that they take away.
const (
	Sealed = layout.Configurable
	Frozen = layout.Configurable | layout.Writable
)

// SetIntegrityLevel is ECMA-262 7.3.15, and throws if it fails.
func SetIntegrityLevel(object Value, level layout.Details) {
	if level == Frozen && IsTypedArray(object) && (TypedLength(TypedOf(object)) != 0 || TypedOf(object).Resizable) {
		PreventExtensions(object, false)
		ThrowTypeError("Cannot freeze array buffer views with elements")
	}
	PreventExtensions(object, true)
	o := objectOf(object)
	s, kind := shapeOf(o), o.Kind()
	if s.Flags&layout.ShapePrototype != 0 || kind >= layout.FirstExoticKind && kind != layout.KindArray && kind != layout.KindFunction {
		for _, key := range KeptKeys(object, true) {
			lost := level
			if level == Frozen {
				current, found := GetOwnProperty(object, key)
				if !found {
					continue
				}
				lost &= current.Has
			}
			DefineOwnProperty(object, key, Descriptor{Has: lost}, true)
		}
		return
	}
	if s.Flags&layout.ShapeDictionary != 0 {
		restrictEntries(o.Overflow, level)
	} else if s.Count != 0 {
		o.Type = child(s, 0, stepRestrict|uint32(level)).Type
	}
	if store := elementsOf(o); store != nil && isDense(store) {
		store.Aux |= uint32(level)
	} else if store != nil {
		restrictEntries(store, level)
	}
	if kind == layout.KindArray && level == Frozen {
		changeFlags(o, layout.ShapeFixedLength, 0)
	}
}

// TestIntegrityLevel is ECMA-262 7.3.16.
func TestIntegrityLevel(object Value, level layout.Details) bool {
	if IsExtensible(object) {
		return false
	}
	for _, key := range KeptKeys(object, true) {
		if attributes, found := OwnAttributes(object, key); found && attributes&level != 0 {
			return false
		}
	}
	return true
}
