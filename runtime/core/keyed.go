package core

// Accesses by computed keys. None of these reflects: the compiler says at each use what it may find.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

//quince:inline always
func isPacked(v Value, index uint32) bool {
	return Is(v, layout.KindArray) && index < ArrayOf(v).Packed
}

// GetElement is v[key].
//
//quince:inline
func GetElement(v, key Value) Value {
	if key.IsInt() && isPacked(v, uint32(key)) {
		return storeItem(ArrayOf(v).Elements, uint32(key))
	}
	return GetByValue(v, key)
}

// GetByValue finds an own property or a constant in the megamorphic table, with no frame. That has only
// canonical keys, so any other misses.
func GetByValue(v, key Value) Value {
	if v.IsObject() && !key.IsNumber() {
		o := objectOf(v)
		if s := sharedFor(o.Type, Key(key)); s.key == Key(key) && s.Type == o.Type {
			switch {
			case s.handler() == doInline:
				return *intrinsic.At[Value](o, s.operand())
			case s.handler() == doOverflow:
				return *intrinsic.At[Value](o.Overflow, s.operand())
			case s.handler() == doConstant && buckets[s.bucket].version == s.version:
				return s.value
			}
		}
	}
	return getByOtherValue(v, key)
}

func getByOtherValue(v, key Value) Value {
	switch {
	case key.IsInt() && IsTypedArray(v):
		return TypedGet(TypedOf(v), int(key.Int()))
	case key.IsInt() && key.Int() >= 0:
		return getByIndex(v, uint32(key))
	case text.IsName(key):
		return Get(v, Key(key))
	case key.IsNumber():
		return GetByNumber(v, Float(key))
	case key.Tag() == layout.TagString && spellingOf(key).text == key:
		return Get(v, Key(spellingOf(key).key))
	case key.Tag() == layout.TagString && v.IsObject() && isPlainDictionary(objectOf(v)):
		if d, at := objectOf(v).Overflow, findSpelt(objectOf(v).Overflow, key); at != 0 {
			return getFromDictionary(v, v, Key(Items(d)[at]), at)
		}
	case v.IsNullish():
		throwNullishRead(v, key)
	}
	return Get(v, ToOwnKey(key))
}

// PeekElement returns what reading an index of an array would give, or Hole if that takes more than a look at its store.
//
//quince:inline
func PeekElement(array Value, index int) Value {
	a := ArrayOf(array)
	store := a.Elements
	if uint(index) < uint(a.Packed) {
		return storeItem(store, uint32(index))
	}
	if intrinsic.Unlikely(IndexedPrototypes) {
		return hole
	}
	if uint(index) < uint(store.Count) && IsHoley(store.Kind()) {
		item := Items(store)[index]
		if item == hole {
			item = undefined
		}
		return item
	}
	if intrinsic.Unlikely(uint(index) > maxIndex || !isFast(a)) {
		return hole
	}
	return undefined
}

// GetIndex is v[index].
//
//quince:inline
func GetIndex(v Value, index int32) Value {
	if isPacked(v, uint32(index)) {
		return storeItem(ArrayOf(v).Elements, uint32(index))
	}
	if IsTypedArray(v) {
		return TypedGet(TypedOf(v), int(index))
	}
	return GetAt(v, int(index))
}

// GetAt is v[n], for any integer.
//
//quince:inline
func GetAt(v Value, n int) Value {
	if uint(n) <= maxIndex {
		return getByIndex(v, uint32(n))
	}
	return getByOtherNumber(v, float64(n))
}

// GetByInteger is GetAt for where v is likely to be an array.
//
//quince:inline
func GetByInteger(v Value, n int) Value {
	if uint(n) <= maxIndex && isPacked(v, uint32(n)) {
		return storeItem(ArrayOf(v).Elements, uint32(n))
	}
	return GetAt(v, n)
}

// GetByNumber is v[key].
//
//quince:inline
func GetByNumber(v Value, key float64) Value {
	if i := int32(key); float64(i) == key {
		return GetIndex(v, i)
	}
	return getByOtherNumber(v, key)
}

//quince:cold
func getByOtherNumber(v Value, key float64) Value { return Get(v, numberKey(key)) }

func getByIndex(v Value, index uint32) Value {
	if !v.IsObject() {
		if v.IsString() && int(index) < text.Length(v) {
			return text.FromUnit(text.At(v, int(index)))
		}
		return getUncached(v, indexKey(index))
	}
	o, result := objectOf(v), hole
	switch kind := o.Kind(); {
	case kind == layout.KindArray && isFast(ArrayOf(v)):
		result = ArrayItem(ArrayOf(v), index)
	case isTypedKind(kind):
		return TypedGet(TypedOf(v), int(index))
	case !hasPlainElements(o):
		return GetFor(v, indexKey(index), v)
	case elementsOf(o) == nil:
	case !isDense(elementsOf(o)):
		return GetFor(v, indexKey(index), v)
	case index < elementsOf(o).Count:
		result = Items(elementsOf(o))[index]
	}
	if result != hole {
		return result
	}
	if IndexedPrototypes {
		return GetFor(v, indexKey(index), v)
	}
	return undefined
}

// hasPlainElements reports whether the stored elements of o are all there is to reading it by index.
//
//quince:inline
func hasPlainElements(o *layout.Object) bool {
	kind := o.Kind()
	return kind < layout.FirstExoticKind || kind == layout.KindArray ||
		kind == layout.KindArguments && intrinsic.Cast[Arguments](o).Mapped == nil
}

// SetElement is v[key] = value.
//
//quince:inline
func SetElement(v, key, value Value, strict bool) {
	if key.IsInt() && isPacked(v, uint32(key)) && ArrayOf(v).Elements.Kind() == layout.KindValues {
		Items(ArrayOf(v).Elements)[uint32(key)] = value
		return
	}
	SetByValue(v, key, value, strict)
}

// SetByValue is SetElement for a key that is unlikely to be an index.
func SetByValue(v, key, value Value, strict bool) {
	switch {
	case key.IsInt() && key.Int() >= 0:
		setByIndex(v, uint32(key), value, strict)
	case text.IsName(key):
		Set(v, Key(key), value, strict)
	case v.IsNullish():
		ThrowTypeError("Cannot set properties of %s (setting '%s')", v, key)
	case key.Tag() == layout.TagString && spellingOf(key).text == key:
		Set(v, Key(spellingOf(key).key), value, strict)
	default:
		Set(v, ToOwnKey(key), value, strict)
	}
}

// SetIndex is v[index] = value.
//
//quince:inline
func SetIndex(v Value, index int32, value Value, strict bool) {
	if isPacked(v, uint32(index)) && ArrayOf(v).Elements.Kind() == layout.KindValues {
		Items(ArrayOf(v).Elements)[uint32(index)] = value
		return
	}
	SetAt(v, int(index), value, strict)
}

// SetAt is v[n] = value, for any integer.
//
//quince:inline
func SetAt(v Value, n int, value Value, strict bool) {
	if uint(n) <= maxIndex {
		setByIndex(v, uint32(n), value, strict)
	} else {
		setByOtherNumber(v, float64(n), value, strict)
	}
}

// SetByInteger is SetAt for where v is likely to be an array.
//
//quince:inline
func SetByInteger(v Value, n int, value Value, strict bool) {
	if uint(n) <= maxIndex && isPacked(v, uint32(n)) && ArrayOf(v).Elements.Kind() == layout.KindValues {
		Items(ArrayOf(v).Elements)[n] = value
		return
	}
	SetAt(v, n, value, strict)
}

// SetByNumber is v[key] = value.
//
//quince:inline
func SetByNumber(v Value, key float64, value Value, strict bool) {
	if i := int32(key); float64(i) == key {
		SetIndex(v, i, value, strict)
	} else {
		setByOtherNumber(v, key, value, strict)
	}
}

//quince:cold
func setByOtherNumber(v Value, key float64, value Value, strict bool) {
	Set(v, numberKey(key), value, strict)
}

// setByIndex fills a hole with no frame.
func setByIndex(v Value, index uint32, value Value, strict bool) {
	if Is(v, layout.KindArray) && !IndexedPrototypes {
		if a := ArrayOf(v); a.Elements.Kind() == layout.KindHoleyValues && index < min(a.Elements.Count, a.Length) {
			Items(a.Elements)[index] = value
			return
		}
	}
	setByOtherIndex(v, index, value, strict)
}

func setByOtherIndex(v Value, index uint32, value Value, strict bool) {
	if v.IsObject() {
		switch o := objectOf(v); {
		case o.Kind() == layout.KindArray:
			a := ArrayOf(v)
			store := a.Elements
			holey := IsHoley(store.Kind())
			if (index < a.Packed || index < store.Count && (holey || index == a.Packed) && !IndexedPrototypes) && writeItem(store, index, value) {
				if !holey {
					a.Packed = max(a.Packed, index+1)
				}
				a.Length = max(a.Length, index+1)
				return
			}
			if isFast(a) && !IndexedPrototypes {
				putElement(o, index, value, layout.Plain)
				return
			}
		case isTypedKind(o.Kind()):
			TypedSet(TypedOf(v), int(index), value)
			return
		case hasPlainElements(o):
			// A dense store that lacks no attribute may still belong to an object that cannot grow.
			if store := elementsOf(o); store != nil && isDense(store) && store.Aux == 0 && index < store.Count &&
				(Items(store)[index] != hole || !IndexedPrototypes && shapeOf(o).Flags&layout.ShapeNotExtensible == 0) {
				Items(store)[index] = value
				return
			}
		}
	}
	setUncached(v, indexKey(index), value, strict)
}
