package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// OwnKeys is [[OwnPropertyKeys]]: indices in ascending order, then strings, then symbols.
//
//quince:reflects
func OwnKeys(object Value) []Key { return KeptKeys(object, true) }

// listedKeys is OwnKeys for a caller that looks only at those that are enumerable.
//
//quince:reflects listed
func listedKeys(object Value) []Key { return KeptKeys(object, true) }

// KeptKeys is OwnKeys, perhaps without the indices. It does not reflect, so of a built-in's properties
// it lists only those that the program has some other use for.
func KeptKeys(object Value, indices bool) []Key {
	if IsProxy(object) {
		return Proxies.OwnKeys(object)
	}
	o := objectOf(object)
	materialize(o)
	s := shapeOf(o)
	room := int(s.Count) + 1
	if s.Flags&layout.ShapeDictionary != 0 {
		room += liveEntries(o.Overflow)
	}
	keys := make([]Key, 0, room)
	if indices {
		keys = appendIndices(keys, o)
	}
	if o.Kind() == layout.KindArray || o.Kind() == layout.KindStringObject {
		keys = append(keys, lengthKey())
	}
	return appendNamed(appendNamed(keys, o, s, false, 0), o, s, true, 0)
}

func appendIndices(keys []Key, o *layout.Object) []Key {
	present, store := 0, elementsOf(o)
	switch kind := o.Kind(); {
	case kind == layout.KindStringObject:
		present = text.Length(intrinsic.Cast[Wrapper](o).Primitive)
	case isTypedKind(kind):
		present = TypedLength(intrinsic.Cast[layout.TypedArray](o))
	case kind == layout.KindArray && isFast(intrinsic.Cast[layout.Array](o)):
		a := intrinsic.Cast[layout.Array](o)
		if present = int(a.Packed); IsHoley(a.Elements.Kind()) {
			store = a.Elements
		}
	}
	for i := range present {
		keys = append(keys, indexKey(uint32(i)))
	}
	switch {
	case store == nil:
	case IsHoley(store.Kind()):
		for i, v := range Items(store) {
			if v != hole {
				keys = append(keys, indexKey(uint32(i)))
			}
		}
	default:
		for at := layout.FirstEntry; at < entriesEnd(store); at += layout.EntryItems {
			if key := Items(store)[at]; key != hole {
				keys = append(keys, Key(key))
			}
		}
		sortIndices(keys[present:])
	}
	return keys
}

// sortIndices is a heapsort, skipped for keys that are in order already.
func sortIndices(keys []Key) {
	sorted := 1
	for sorted < len(keys) && uint32(keys[sorted-1]) < uint32(keys[sorted]) {
		sorted++
	}
	if sorted >= len(keys) {
		return
	}
	for start, end := len(keys)/2, len(keys); end > 1; {
		if start > 0 {
			start--
		} else {
			end--
			keys[0], keys[end] = keys[end], keys[0]
		}
		for parent, next := start, 2*start+1; next < end; parent, next = next, 2*next+1 {
			if next+1 < end && uint32(keys[next]) < uint32(keys[next+1]) {
				next++
			}
			if uint32(keys[parent]) >= uint32(keys[next]) {
				break
			}
			keys[parent], keys[next] = keys[next], keys[parent]
		}
	}
}

// appendNamed adds the symbols or the strings among the stored keys that have some attributes.
func appendNamed(keys []Key, o *layout.Object, s *layout.Shape, symbols bool, required layout.Details) []Key {
	list, at, end, step := s.Fields, 0, 2*int(s.Count), 2
	if s.Flags&layout.ShapeDictionary != 0 {
		list, at, end, step = o.Overflow, layout.FirstEntry, entriesEnd(o.Overflow), layout.EntryItems
	}
	for ; at < end; at += step {
		key, details := Items(list)[at], layout.Details(Items(list)[at+step-1])
		if key != hole && key.IsSymbol() == symbols && details&required == required && !IsPrivate(Key(key)) {
			keys = append(keys, Key(key))
		}
	}
	return keys
}

// HasOnlyFields reports whether an object's shared shape lists all its own properties. While its Type
// stays the same, Field and FieldValue then enumerate it.
//
//quince:inline
func HasOnlyFields(object Value) bool {
	o := objectOf(object)
	return o.Kind() < layout.FirstExoticKind && shapeOf(o).Flags&layout.ShapeDictionary == 0 && elementsOf(o) == nil
}

// EnumerableNames returns the own, enumerable string keys of an object, as strings. The list may be
// shared, and must not be written.
//
//quince:reflects listed
func EnumerableNames(object Value) *layout.Counted { return KeptNames(object) }

// KeptNames is to EnumerableNames as KeptKeys is to OwnKeys.
func KeptNames(object Value) *layout.Counted {
	o := objectOf(object)
	s, shared := shapeOf(o), HasOnlyFields(object)
	if shared && s.Names != nil {
		return s.Names
	}
	var keys []Key
	if o.Kind() < layout.FirstExoticKind && elementsOf(o) == nil {
		keys = appendNamed(nil, o, s, false, layout.Enumerable)
	} else {
		all := KeptKeys(object, true)
		keys = all[:0]
		for _, key := range all {
			if !Value(key).IsSymbol() && IsEnumerable(object, key) {
				keys = append(keys, key)
			}
		}
	}
	names := NewList(len(keys))
	for i, key := range keys {
		name := KeyValue(key)
		Items(names)[i] = name
	}
	if shared {
		s.Names = names
	}
	return names
}

// ForInNames returns the strings that a for-in loop over an object visits, in a list that may be
// shared. Each is to be skipped unless the object still has it when its turn comes.
func ForInNames(object Value) *layout.Counted {
	simple := !IsProxy(object)
	for p := ShapeOf(object).Prototype; simple && p != null; p = ShapeOf(p).Prototype {
		simple = hasNothingEnumerable(objectOf(p))
	}
	if simple {
		return EnumerableNames(object)
	}
	names, seen := NewEmptyArray(8), newDictionary(maxUnindexed)
	for depth := 0; object != null; object = GetPrototypeOf(object) {
		if depth++; depth > 100_000 {
			ThrowStackOverflow()
		}
		for _, key := range listedKeys(object) {
			if Value(key).IsSymbol() || findEntry(seen, key) != 0 {
				continue
			}
			attributes, found := OwnAttributes(object, key)
			if !found {
				continue
			}
			if attributes&layout.Enumerable != 0 {
				Push(names, KeyValue(key))
			}
			if appendEntry(seen, key, 0, 0); isFull(seen) {
				seen = rebuild(seen)
			}
		}
	}
	list := ArrayOf(names).Elements
	list.Count = ArrayOf(names).Length
	return list
}

// hasNothingEnumerable tests a prototype. Its shape's Names is set to remember a yes.
//
//quince:inline
func hasNothingEnumerable(o *layout.Object) bool {
	if intrinsic.Unlikely(IndexedPrototypes || shapeOf(o).Names == nil) {
		return findNothingEnumerable(o)
	}
	return true
}

func findNothingEnumerable(o *layout.Object) bool {
	if IndexedPrototypes && (elementsOf(o) != nil || o.Kind() >= layout.FirstExoticKind) {
		return false
	}
	s := shapeOf(o)
	if s.Names == nil && len(appendNamed(nil, o, s, false, layout.Enumerable)) == 0 {
		s.Names = NewList(0)
	}
	return s.Names != nil
}

// EachEnumerable reads the own, enumerable properties of an object, symbols too, in order.
func EachEnumerable(object Value, excluded []Key, visit func(key Key, value Value)) {
	eachProperty(object, visit, func(key Key) bool {
		for _, k := range excluded {
			if k == key {
				return true
			}
		}
		return false
	})
}

// EachNamed is EachEnumerable without the symbols.
func EachNamed(object Value, visit func(key Key, value Value)) {
	eachProperty(object, visit, func(key Key) bool { return Value(key).IsSymbol() })
}

func eachProperty(object Value, visit func(key Key, value Value), isExcluded func(key Key) bool) {
	if s := ShapeOf(object); HasOnlyFields(object) && hasOnlyStrings(s) {
		for i := range int(s.Count) {
			switch key, details := Field(s, i); {
			case isExcluded(key):
			case objectOf(object).Type == s.Type && details&(layout.IsAccessor|layout.IsLazy) == 0:
				if details&layout.Enumerable != 0 {
					visit(key, FieldValue(object, details))
				}
			case IsEnumerable(object, key):
				visit(key, Get(object, key))
			}
		}
		return
	}
	for _, key := range listedKeys(object) {
		if !isExcluded(key) && IsEnumerable(object, key) {
			visit(key, Get(object, key))
		}
	}
}

func hasOnlyStrings(s *layout.Shape) bool {
	for i := range int(s.Count) {
		if key, _ := Field(s, i); Value(key).IsSymbol() {
			return false
		}
	}
	return true
}
