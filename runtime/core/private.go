package core

// A private name is a symbol with SymbolPrivate. It is stored like any property, on any object, but
// only the functions here and Put may be given one: it is never inherited, listed, frozen or trapped.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// findPrivate returns the place of a private key in any value, or 0.
func findPrivate(v Value, key Key) place {
	if !v.IsObject() {
		return 0
	}
	o := objectOf(v)
	if e := sharedFor(o.Type, key); e.key == key && e.Type == o.Type {
		return place(e.value)
	}
	s := shapeOf(o)
	p := findNamed(o, s, key)
	if p != 0 && s.Flags&layout.ShapeDictionary == 0 {
		prepareToCache()
		share(key, key, entry{o.Type, doTypedField, Value(p)}, forGet)
	}
	return p
}

// GetHidden returns what any value has for a private key, or Hole.
func GetHidden(v Value, key Key) Value {
	if p := findPrivate(v, key); p != 0 {
		return *p.in(objectOf(v))
	}
	return hole
}

// HasPrivate is `#name in v`.
func HasPrivate(v Value, key Key) bool {
	if !v.IsObject() {
		throwBadIn(Value(key), v)
	}
	return findPrivate(v, key) != 0
}

// AddPrivate gives an object a private field (Writable), method (0) or NewAccessor pair (IsAccessor).
func AddPrivate(object Value, key Key, value Value, attributes layout.Details) {
	o := objectOf(object)
	t := o.Type ^ forDefine
	if e := sharedFor(t, key); e.key == key && e.Type == t {
		store(object, value, key, e.entry, forDefine)
		return
	}
	materialize(o)
	if findNamed(o, shapeOf(o), key) != 0 {
		ThrowTypeError("Cannot initialize %s twice on the same object", Value(key))
	}
	prepareToCache()
	before := shapeOf(o)
	addNamed(o, key, value, attributes)
	if s := shapeOf(o); s.Flags&layout.ShapeDictionary == 0 {
		e := newEntry(doAddInline, lastField(s).offset(), Value(s.Type))
		if e.Type = before.Type; lastField(s).has(layout.InOverflow) {
			e.how += doAddOverflow - doAddInline
		}
		share(key, key, e, forDefine)
	}
}

// hasCachedPrivate tests a cache of up to two types, such as a class and one that extends it. Each evaluation of a class
// has its own keys, so the cache holds the key too.
//
//quince:inline always
func hasCachedPrivate(v Value, key Key, cache *layout.Cache) bool {
	return v.IsObject() && (objectOf(v).Type == cache.Type || objectOf(v).Type == cache.NewType) && cache.Value == Value(key)
}

// GetPrivate is PrivateGet.
//
//quince:inline
func GetPrivate(v Value, key Key, cache *layout.Cache) Value {
	if hasCachedPrivate(v, key, cache) {
		return *intrinsic.At[Value](objectOf(v), uintptr(cache.Offset))
	}
	return getPrivateSlowly(v, key, cache)
}

// SetPrivate is PrivateSet.
//
//quince:inline
func SetPrivate(v, value Value, key Key, cache *layout.Cache) {
	if hasCachedPrivate(v, key, cache) {
		*intrinsic.At[Value](objectOf(v), uintptr(cache.Offset)) = value
		return
	}
	setPrivateSlowly(v, value, key, cache)
}

func cachePrivate(object Value, key Key, p place, cache *layout.Cache) {
	switch {
	case cache == nil || p.has(layout.InOverflow):
	case cache.Type != 0:
		if cache.Value == Value(key) && uintptr(cache.Offset) == p.offset() {
			cache.NewType = objectOf(object).Type
		}
	default:
		prepareToCache()
		siteOf(cache)
		cache.Type, cache.Offset = objectOf(object).Type, uint32(p.offset())
		keep(&cache.Value, Value(key))
	}
}

func getPrivateSlowly(v Value, key Key, cache *layout.Cache) Value {
	p := findPrivate(v, key)
	if p == 0 {
		if v.IsNullish() {
			throwNullishRead(v, Value(key))
		}
		ThrowTypeError("Cannot read private member %s from an object whose class did not declare it", Value(key))
	}
	value := *p.in(objectOf(v))
	if !p.has(layout.IsAccessor) {
		cachePrivate(v, key, p, cache)
		return value
	}
	if accessorOf(value).Getter == undefined {
		ThrowTypeError("'%s' was defined without a getter", Value(key))
	}
	return callGetter(value, v)
}

func setPrivateSlowly(v, value Value, key Key, cache *layout.Cache) {
	switch p := findPrivate(v, key); {
	case v.IsNullish():
		setUncached(v, key, value, true)
	case p == 0:
		ThrowTypeError("Cannot write private member %s to an object whose class did not declare it", Value(key))
	case p.has(layout.Writable):
		cachePrivate(v, key, p, cache)
		*p.in(objectOf(v)) = value
	case !p.has(layout.IsAccessor):
		ThrowTypeError("Private method '%s' is not writable", Value(key))
	case accessorOf(*p.in(objectOf(v))).Setter == undefined:
		ThrowTypeError("'%s' was defined without a setter", Value(key))
	default:
		Call1(accessorOf(*p.in(objectOf(v))).Setter, v, value)
	}
}
