package core

// Tests of whether an object has a property or a prototype. Their answers are kept in the megamorphic table.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Where the objects of a type have a key.
const (
	absent Value = iota
	own
	inherited
	varies // with the object, or is not stored
)

// knownPresence is what the table says, or else varies.
//
//quince:inline always
func knownPresence(object Value, key Key) Value {
	t := objectOf(object).Type ^ forTest
	if s := sharedFor(t, key); s.holds(t, key) {
		return s.value
	}
	return varies
}

// findPresence follows a knownPresence that did not tell.
func findPresence(object Value, key Key) Value {
	if t := objectOf(object).Type ^ forTest; sharedFor(t, key).holds(t, key) {
		return varies
	}
	if IsIndex(key) || ShapeOf(object).Flags&(layout.ShapeDictionary|layout.ShapePrototype) == layout.ShapeDictionary {
		return varies
	}
	prepareToCache()
	where := absent
	for holder := object; holder != null && where == absent; holder = ShapeOf(holder).Prototype {
		switch o, s := objectOf(holder), ShapeOf(holder); {
		case isExotic(o, s, key) || o.Kind() == layout.KindNamespace:
			where = varies
		case findNamed(o, s, key) == 0:
		case holder == object:
			where = own
		default:
			where = inherited
		}
	}
	e := entry{objectOf(object).Type, doConstant, where}
	if where == own && ShapeOf(object).Flags&layout.ShapePrototype == 0 {
		e.how = doInline // which rests on no prototype
	}
	share(key, key, e, forTest)
	return where
}

// HasOwn is HasOwnProperty.
func HasOwn(object Value, key Key) bool {
	if where := knownPresence(object, key); where != varies {
		return where == own
	}
	return hasOwnSlowly(object, key)
}

func hasOwnSlowly(object Value, key Key) bool {
	if where := findPresence(object, key); where != varies {
		return where == own
	}
	if !IsIndex(key) && isPlainDictionary(objectOf(object)) {
		return findEntry(objectOf(object).Overflow, key) != 0
	}
	_, found := OwnAttributes(object, key)
	return found
}

// HasProperty is [[HasProperty]].
func HasProperty(object Value, key Key) bool {
	if where := knownPresence(object, key); where != varies {
		return where != absent
	}
	return hasPropertySlowly(object, key)
}

func hasPropertySlowly(object Value, key Key) bool {
	if where := findPresence(object, key); where != varies {
		return where != absent
	}
	for ; object != null; object = ShapeOf(object).Prototype {
		if IsProxy(object) {
			return Proxies.Has(object, key)
		}
		if v, _ := ownProperty(objectOf(object), key, false); v != hole {
			return true
		}
		if IsIndex(key) && !IndexedPrototypes || endsLookup(objectOf(object), key) {
			break
		}
	}
	return false
}

// In is the in operator.
//
//quince:inline
func In(key, v Value) bool {
	if !v.IsObject() {
		throwBadIn(key, v)
	}
	if intrinsic.Unlikely(!text.IsName(key)) {
		key = Value(ToOwnKey(key))
	}
	return HasProperty(v, Key(key))
}

// HasByInteger is `n in v`. Unlike In, it does not reflect.
//
//quince:inline
func HasByInteger(v Value, n int) bool {
	return uint(n) <= maxIndex && isPacked(v, uint32(n)) || hasUnpacked(v, n)
}

// HasByNumber is HasByInteger for any number.
//
//quince:inline
func HasByNumber(v Value, key float64) bool {
	if i := int32(key); float64(i) == key {
		return HasByInteger(v, int(i))
	}
	return hasByOtherNumber(v, key)
}

//quince:cold
func hasByOtherNumber(v Value, key float64) bool {
	if !v.IsObject() {
		throwBadIn(Double(key), v)
	}
	return HasProperty(v, numberKey(key))
}

func hasUnpacked(v Value, n int) bool {
	if !v.IsObject() {
		throwBadIn(Integer(n), v)
	}
	if IsFastArray(v) && uint(n) <= maxIndex {
		return ArrayItem(ArrayOf(v), uint32(n)) != hole
	}
	return HasProperty(v, IntegerKey(n))
}

//quince:cold
func throwBadIn(key, v Value) {
	ThrowTypeError("Cannot use 'in' operator to search for '%s' in %s", key, v)
}

// HasInChain reports whether an object inherits from a prototype.
func HasInChain(object, prototype Value) bool {
	for proxies := 0; ; {
		if intrinsic.Unlikely(IsProxy(object)) {
			if proxies++; proxies > 100_000 {
				ThrowStackOverflow()
			}
		}
		if object = GetPrototypeOf(object); object == prototype {
			return true
		}
		if object == null {
			return false
		}
	}
}

// InstanceOf is the instanceof operator (ECMA-262 13.10.2). An entry has the target for its key, and
// holds while the target keeps its type and no prototype property or Symbol.hasInstance changes.
func InstanceOf(v, target Value) bool {
	if target.IsObject() {
		t := cacheType(v) ^ forTest
		if s := sharedFor(t, Key(target)); s.holds(t, Key(target)) && uint32(s.value) == objectOf(target).Type {
			return s.operand() != 0
		}
	}
	return testInstance(v, target)
}

func testInstance(v, target Value) bool {
	if !target.IsObject() {
		ThrowTypeError("Right-hand side of 'instanceof' is not an object")
	}
	key := Key(intrinsic.Builtin("Symbol.hasInstance"))
	switch method := Get(target, key); {
	case method == intrinsic.Builtin("Function.prototype.@hasInstance"):
		cacheInstance(v, target, key)
	case !method.IsNullish():
		return Truthy(Call1(method, target, v))
	case !IsCallable(target):
		ThrowTypeError("Right-hand side of 'instanceof' is not callable")
	}
	return OrdinaryHasInstance(target, v)
}

func cacheInstance(v, target Value, hasInstance Key) {
	if KindOf(target) != layout.KindFunction || FunctionOf(target).About.Flags&layout.FlagBound != 0 {
		return
	}
	prototype, attributes := ownProperty(objectOf(target), prototypeKey(), true)
	prepareToCache()
	if !prototype.IsObject() || attributes&layout.Configurable != 0 || resolveGet(target, hasInstance).handler() != doConstant {
		return
	}
	result := uintptr(0)
	for p := v; p.IsObject() && result == 0; {
		if IsProxy(p) {
			return
		}
		if p = ShapeOf(p).Prototype; p == prototype {
			result = 1
		}
	}
	e := newEntry(doConstant, result, Value(objectOf(target).Type))
	e.Type = cacheType(v)
	share(Key(target), prototypeKey(), e, forTest)
}

// OrdinaryHasInstance is Function.prototype[Symbol.hasInstance].
//
//quince:method Function.prototype.@hasInstance 1 attrs=-
func OrdinaryHasInstance(this, v Value) bool {
	if !IsCallable(this) {
		return false
	}
	if f := FunctionOf(this); f.About.Flags&layout.FlagBound != 0 {
		CheckStack()
		return InstanceOf(v, *Captured(f, boundTarget))
	}
	if !v.IsObject() {
		return false
	}
	prototype := Get(this, prototypeKey())
	if !prototype.IsObject() {
		ThrowTypeError("Function has non-object prototype '%s' in instanceof check", prototype)
	}
	return HasInChain(v, prototype)
}
