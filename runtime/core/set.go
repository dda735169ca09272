package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// SetNamed assigns to a property whose key is no index.
//
//quince:inline
func SetNamed(v, value Value, key Key, cache *layout.Cache, strict bool) {
	if intrinsic.Unlikely(!v.IsObject() || objectOf(v).Type != cache.Type) {
		setAtSite(v, value, key, cache, assignMode(strict))
		return
	}
	objectOf(v).Type = cache.NewType
	*intrinsic.At[Value](objectOf(v), uintptr(cache.Offset)) = value
}

// DefineNamed is CreateDataPropertyOrThrow for a key that is no index.
//
//quince:inline
func DefineNamed(object, value Value, key Key, cache *layout.Cache) {
	if objectOf(object).Type == cache.Type {
		objectOf(object).Type = cache.NewType
		*intrinsic.At[Value](objectOf(object), uintptr(cache.Offset)) = value
		return
	}
	setAtSite(object, value, key, cache, forDefine|strictMode)
}

// A store's mode is forSet or forDefine, plus strictMode if it throws when it fails.
const strictMode = 1

func assignMode(strict bool) uint32 {
	if strict {
		return forSet | strictMode
	}
	return forSet
}

func setAtSite(v, value Value, key Key, cache *layout.Cache, mode uint32) {
	if !v.IsObject() {
		setUncached(v, key, value, mode&strictMode != 0)
		return
	}
	t := objectOf(v).Type
	if cache.Site&megamorphic != 0 {
		t ^= mode &^ strictMode
		if s := sharedFor(t, key); s.holds(t, key) {
			store(v, value, key, s.entry, mode)
			return
		}
	} else {
		entries := &sites[cache.Site].entries
		for i := range entries {
			if entries[i].Type == t {
				storeInline(cache, entries[i])
				store(v, value, key, entries[i], mode)
				return
			}
		}
	}
	setMissed(v, value, key, cache, mode)
}

// Set assigns to a property of any value. With strict it is the specification's Set(O, P, V, true).
func Set(v Value, key Key, value Value, strict bool) {
	switch {
	case IsIndex(key):
		setByIndex(v, uint32(key), value, strict)
	case v.IsObject():
		setShared(v, value, key, assignMode(strict))
	default:
		setUncached(v, key, value, strict)
	}
}

// Define is CreateDataPropertyOrThrow.
func Define(object Value, key Key, value Value) {
	switch {
	case !IsIndex(key):
		setShared(object, value, key, forDefine|strictMode)
	case KindOf(object) == layout.KindArray && isFast(ArrayOf(object)):
		StoreItem(object, uint32(key), value)
	default:
		DefineOwnProperty(object, key, DataDescriptor(value, layout.Plain), true)
	}
}

func setShared(object, value Value, key Key, mode uint32) {
	t := objectOf(object).Type ^ mode&^strictMode
	if s := sharedFor(t, key); s.holds(t, key) {
		store(object, value, key, s.entry, mode)
	} else if isPlainDictionary(objectOf(object)) {
		setInDictionary(object, value, key, 0, 0, mode)
	} else {
		setMissed(object, value, key, nil, mode)
	}
}

func store(object, value Value, key Key, e entry, mode uint32) {
	switch o := objectOf(object); e.handler() {
	case doInline:
		*intrinsic.At[Value](o, e.operand()) = value
	case doAddInline:
		o.Type = uint32(e.value)
		*intrinsic.At[Value](o, e.operand()) = value
	case doOverflow:
		*intrinsic.At[Value](o.Overflow, e.operand()) = value
	case doAccessor:
		callAccessor(e.value, object, 1, value)
	default:
		storeIndirectly(object, value, key, e, mode)
	}
}

func storeIndirectly(object, value Value, key Key, e entry, mode uint32) {
	switch o := objectOf(object); e.handler() {
	case doAddOverflow:
		if !overflowHolds(o, e.operand()) {
			addField(o, shapeByType(uint32(e.value)), value)
			return
		}
		o.Type = uint32(e.value)
		*intrinsic.At[Value](o.Overflow, e.operand()) = value
		return
	case doTypedField:
		if fitted, ok := fitField(place(e.value).rep(), value); ok {
			intrinsic.Init(place(e.value).in(o), fitted)
			return
		}
	case doDictionary:
		setInDictionary(object, value, key, int(e.operand()), layout.Details(e.value), mode)
		return
	case doArrayLength:
		if length, ok := AsInt32(value); ok && length >= 0 && isFast(ArrayOf(object)) {
			Resize(object, uint32(length))
			return
		}
	}
	storeUncached(object, value, key, mode)
}

func storeUncached(object, value Value, key Key, mode uint32) {
	if mode&^strictMode == forDefine {
		DefineOwnProperty(object, key, DataDescriptor(value, layout.Plain), true)
	} else {
		SetFor(object, key, value, object, mode&strictMode != 0)
	}
}

// setInDictionary stores at once into a plain property that also has the required details.
func setInDictionary(object, value Value, key Key, hint int, required layout.Details, mode uint32) {
	o := objectOf(object)
	if mode&^strictMode == forDefine {
		required |= layout.Plain
	}
	required |= layout.Writable
	if at := findHinted(o.Overflow, key, hint); at != 0 {
		if layout.Details(Items(o.Overflow)[at+2])&(required|layout.IsLazy) == required {
			Items(o.Overflow)[at+1] = value
			return
		}
	} else if s := shapeOf(o); s.Flags&layout.ShapeNotExtensible == 0 && resolveInherited(s, key, mode).how == doAddInline {
		addNamed(o, key, value, layout.Plain)
		return
	}
	storeUncached(object, value, key, mode)
}

//quince:cold
func setMissed(object, value Value, key Key, cache *layout.Cache, mode uint32) {
	o, maxFields := objectOf(object), uint8(maxNamedFields)
	if cache == nil {
		maxFields = maxKeyedFields
	}
	materialize(o)
	prepareToCache()
	e := resolveSet(o, key, mode, maxFields)
	if e.Type = o.Type; remember(cache, key, e, mode&^strictMode) {
		storeInline(cache, e)
	}
	store(object, value, key, e, mode)
}

// storeInline lets a site's inline path serve one of its entries from now on, if it can.
//
//quince:inline
func storeInline(cache *layout.Cache, e entry) {
	switch e.handler() {
	case doInline:
		cache.Type, cache.NewType, cache.Offset = e.Type, e.Type, uint32(e.operand())
	case doAddInline:
		cache.Type, cache.NewType, cache.Offset = e.Type, uint32(e.value), uint32(e.operand())
	}
}

// resolveSet says how to store to a named key of o, which it may first turn into a dictionary.
func resolveSet(o *layout.Object, key Key, mode uint32, maxFields uint8) entry {
	s, required := shapeOf(o), layout.Writable
	if mode&^strictMode == forDefine {
		required = layout.Plain
	} else if o.Kind() == layout.KindArray && key == lengthKey() {
		return entry{how: doArrayLength}
	}
	if isExotic(o, s, key) || isConstructorLink(o, key) || o.Kind() == layout.KindNamespace {
		return entry{how: doUncached}
	}
	switch p := findNamed(o, s, key); {
	case s.Flags&layout.ShapePrototype != 0:
		return newEntry(doDictionary, hintOf(p), Value(layout.IsVolatile))
	case s.Flags&layout.ShapeDictionary != 0:
		return newEntry(doDictionary, hintOf(p), 0)
	case p == 0:
	case p.details()&(required|layout.IsLazy) != required:
		return entry{how: doUncached}
	case p.rep() != layout.FieldBoxed:
		return newEntry(doTypedField, 0, Value(p))
	default:
		return fieldEntry(p)
	}
	if e := resolveInherited(s, key, mode); e.how != doAddInline {
		return e
	}
	if s.Flags&layout.ShapeNotExtensible != 0 {
		return entry{how: doUncached}
	}
	next := addedShape(s, key, layout.Plain, maxFields)
	if next == nil {
		makeDictionary(o)
		return entry{how: doDictionary}
	}
	if p := lastField(next); p.has(layout.InOverflow) {
		return newEntry(doAddOverflow, p.offset(), Value(next.Type))
	}
	return newEntry(doAddInline, lastField(next).offset(), Value(next.Type))
}

// resolveInherited says what the prototypes of a shape make of a store: doAddInline if they allow it.
func resolveInherited(s *layout.Shape, key Key, mode uint32) entry {
	for holder := s.Prototype; holder != null && mode&^strictMode == forSet; holder = s.Prototype {
		o := objectOf(holder)
		if s = shapeOf(o); isExotic(o, s, key) || o.Kind() == layout.KindNamespace {
			return entry{how: doUncached}
		}
		switch p := findNamed(o, s, key); {
		case p == 0:
			continue
		case p.has(layout.IsAccessor) && accessorOf(*p.in(o)).Setter != undefined:
			return newEntry(doAccessor, 0, accessorOf(*p.in(o)).Setter)
		case !p.has(layout.Writable):
			return entry{how: doUncached}
		}
		break
	}
	return entry{how: doAddInline}
}

// SetGlobal assigns to a property of the global object as a variable.
func SetGlobal(key Key, value Value, strict bool) {
	global := intrinsic.Builtin("%names%global")
	if strict && !HasProperty(global, key) {
		ThrowReferenceError("%s is not defined", Value(key))
	}
	setShared(global, value, key, assignMode(strict))
}
