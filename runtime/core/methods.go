package core

// The internal methods that deal with one property (ECMA-262 10.1 and 10.4), with no caches.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// ownProperty returns what an object other than a proxy has for a key, or Hole, and the attributes.
// Under IsAccessor the value is an Accessor. Without wantValue it may be any other value.
func ownProperty(o *layout.Object, key Key, wantValue bool) (Value, layout.Details) {
	s := shapeOf(o)
	switch kind := o.Kind(); {
	case kind < layout.FirstExoticKind:
	case kind == layout.KindArray:
		if key == lengthKey() {
			return Integer(int(intrinsic.Cast[layout.Array](o).Length)), lengthAttributes(o)
		}
	case kind == layout.KindStringObject:
		if v, attributes := stringProperty(intrinsic.Cast[Wrapper](o).Primitive, key); v != hole {
			return v, attributes
		}
	case isTypedKind(kind):
		if index, numeric := typedIndex(key); numeric {
			if v := TypedGet(intrinsic.Cast[layout.TypedArray](o), index); v != undefined {
				return v, layout.Plain
			}
			return hole, 0
		}
	case s.Flags&layout.ShapeLazyFunction != 0:
		switch about := intrinsic.Cast[layout.Function](o).About; key {
		case lengthKey():
			return layout.Int(int32(about.Length)), layout.Configurable
		case nameKey():
			return about.Name, layout.Configurable
		case prototypeKey():
			materialize(o)
			s = shapeOf(o)
		}
	}
	if IsIndex(key) {
		v, attributes := ownElement(o, uint32(key))
		if isMapped(o, uint32(key)) {
			v = getMapped(o, uint32(key))
		}
		return v, attributes
	}
	p := findNamed(o, s, key)
	switch attributes := p.details() & (layout.Plain | layout.IsAccessor); {
	case p == 0:
		return hole, 0
	case wantValue:
		return readNamed(o, key, p), attributes
	default:
		return *p.in(o), attributes
	}
}

func stringProperty(s Value, key Key) (Value, layout.Details) {
	if key == lengthKey() {
		return layout.Int(int32(text.Length(s))), 0
	}
	if IsIndex(key) && int(uint32(key)) < text.Length(s) {
		return text.FromUnit(text.At(s, int(uint32(key)))), layout.Enumerable
	}
	return hole, 0
}

// endsLookup reports whether a key that o lacks is not looked for in its prototypes.
func endsLookup(o *layout.Object, key Key) bool {
	if !isTypedKind(o.Kind()) {
		return false
	}
	_, numeric := typedIndex(key)
	return numeric
}

// GetOwnProperty is [[GetOwnProperty]].
func GetOwnProperty(object Value, key Key) (d Descriptor, found bool) {
	if IsProxy(object) {
		return Proxies.GetOwnProperty(object, key)
	}
	v, attributes := ownProperty(objectOf(object), key, true)
	switch {
	case attributes&layout.IsAccessor == 0:
		return DataDescriptor(v, attributes), v != hole
	case KindOf(object) == layout.KindNamespace:
		return DataDescriptor(Call0(accessorOf(v).Getter, undefined), layout.Writable|layout.Enumerable), true
	}
	return AccessorDescriptor(accessorOf(v).Getter, accessorOf(v).Setter, attributes&layout.Plain), true
}

// OwnAttributes is GetOwnProperty for callers that need no value.
func OwnAttributes(object Value, key Key) (attributes layout.Details, found bool) {
	if IsProxy(object) || KindOf(object) == layout.KindNamespace {
		d, found := GetOwnProperty(object, key)
		return d.Attributes, found
	}
	v, attributes := ownProperty(objectOf(object), key, false)
	return attributes & layout.Plain, v != hole
}

// IsEnumerable reports whether an object has an own, enumerable property.
func IsEnumerable(object Value, key Key) bool {
	attributes, found := OwnAttributes(object, key)
	return found && attributes&layout.Enumerable != 0
}

// GetFor is [[Get]], with a receiver that may differ from the object.
func GetFor(object Value, key Key, receiver Value) Value {
	for ; object != null; object = ShapeOf(object).Prototype {
		if IsProxy(object) {
			return Proxies.Get(object, key, receiver)
		}
		v, attributes := ownProperty(objectOf(object), key, true)
		if attributes&layout.IsAccessor != 0 {
			return callGetter(v, receiver)
		}
		if v != hole {
			return v
		}
		if IsIndex(key) && !IndexedPrototypes || endsLookup(objectOf(object), key) {
			break
		}
	}
	return undefined
}

func callGetter(accessor, receiver Value) Value {
	if getter := accessorOf(accessor).Getter; getter != undefined {
		return Call0(getter, receiver)
	}
	return undefined
}

// getUncached is GetV.
func getUncached(v Value, key Key) Value {
	if v.IsObject() {
		return GetFor(v, key, v)
	}
	if v.IsNullish() {
		throwNullishRead(v, KeyValue(key))
	}
	if v.IsString() {
		if result, _ := stringProperty(v, key); result != hole {
			return result
		}
	}
	return GetFor(primitivePrototype(v), key, v)
}

//quince:cold
func throwNullishRead(v, key Value) {
	if key.IsSymbol() && text.Is(SymbolText(key), "Symbol(Symbol.iterator)") {
		ThrowNotIterable(v)
	}
	ThrowTypeError("Cannot read properties of %s (reading '%s')", v, key)
}

// SetFor is [[Set]], with a receiver that may differ from the object.
func SetFor(object Value, key Key, value, receiver Value, throws bool) bool {
	for holder := object; holder != null; holder = ShapeOf(holder).Prototype {
		o := objectOf(holder)
		switch kind := o.Kind(); {
		case isProxyKind(kind):
			return Proxies.Set(holder, key, value, receiver, throws)
		case kind == layout.KindNamespace:
			if !HasProperty(holder, key) {
				return Refuse(throws, "Cannot add property %s, object is not extensible", KeyValue(key))
			}
			return refuseReadOnly(throws, key, receiver)
		case isTypedKind(kind):
			if index, numeric := typedIndex(key); numeric {
				if holder == receiver {
					TypedSet(TypedOf(holder), index, value)
					return true
				}
				if uint(index) >= uint(TypedLength(TypedOf(holder))) {
					return true
				}
			}
		}
		v, attributes := ownProperty(o, key, false)
		switch {
		case v == hole:
			if !IsIndex(key) || IndexedPrototypes {
				continue
			}
		case attributes&layout.IsAccessor != 0:
			if accessorOf(v).Setter == undefined {
				return Refuse(throws, "Cannot set property %s of %s which has only a getter", KeyValue(key), receiver)
			}
			Call1(accessorOf(v).Setter, receiver, value)
			return true
		case attributes&layout.Writable == 0:
			return refuseReadOnly(throws, key, receiver)
		case holder == receiver:
			return overwrite(holder, key, value, attributes, throws)
		}
		break
	}
	if object == receiver {
		return addProperty(object, key, value, layout.Plain, throws, "Cannot add property %s, object is not extensible")
	}
	return setOnReceiver(key, value, receiver, throws)
}

func refuseReadOnly(throws bool, key Key, receiver Value) bool {
	return Refuse(throws, "Cannot assign to read only property '%s' of %s '%s'", KeyValue(key), TypeOf(receiver), receiver)
}

func setOnReceiver(key Key, value, receiver Value, throws bool) bool {
	if !receiver.IsObject() {
		return Refuse(throws, "Cannot create property '%s' on %s '%s'", KeyValue(key), TypeOf(receiver), receiver)
	}
	switch current, found := GetOwnProperty(receiver, key); {
	case !found:
		return DefineOwnProperty(receiver, key, DataDescriptor(value, layout.Plain), throws)
	case current.IsAccessor():
		return Refuse(throws, "Cannot redefine property: %s", KeyValue(key))
	case !current.Is(layout.Writable):
		return refuseReadOnly(throws, key, receiver)
	}
	return DefineOwnProperty(receiver, key, Descriptor{Value: value, Has: HasValue}, throws)
}

// overwrite changes the value of a writable own property.
func overwrite(object Value, key Key, value Value, attributes layout.Details, throws bool) bool {
	o := objectOf(object)
	if key == lengthKey() && o.Kind() == layout.KindArray {
		return defineLength(object, Descriptor{Value: value, Has: HasValue}, throws)
	}
	if IsIndex(key) && isMapped(o, uint32(key)) {
		setMapped(o, uint32(key), value)
	}
	Put(object, key, value, attributes)
	return true
}

// addProperty makes a property that an object lacks, if it may.
func addProperty(object Value, key Key, value Value, attributes layout.Details, throws bool, refusal string) bool {
	flags := ShapeOf(object).Flags
	if flags&layout.ShapeNotExtensible != 0 {
		return Refuse(throws, refusal, KeyValue(key))
	}
	if flags&layout.ShapeFixedLength != 0 && IsIndex(key) && uint32(key) >= ArrayOf(object).Length {
		return refuseReadOnly(throws, lengthKey(), object)
	}
	Put(object, key, value, attributes)
	return true
}

// setUncached is PutValue for a property.
func setUncached(v Value, key Key, value Value, strict bool) {
	holder := v
	if !v.IsObject() {
		if v.IsNullish() {
			ThrowTypeError("Cannot set properties of %s (setting '%s')", v, KeyValue(key))
		}
		holder = wrap(v)
	}
	SetFor(holder, key, value, v, strict)
}

// DefineOwnProperty is [[DefineOwnProperty]].
func DefineOwnProperty(object Value, key Key, d Descriptor, throws bool) bool {
	o := objectOf(object)
	switch kind := o.Kind(); {
	case isProxyKind(kind):
		return Proxies.DefineOwnProperty(object, key, d, throws)
	case kind == layout.KindArray && key == lengthKey():
		return defineLength(object, d, throws)
	case kind == layout.KindNamespace && !Value(key).IsSymbol():
		return defineExport(object, key, d, throws)
	case isTypedKind(kind):
		if index, numeric := typedIndex(key); numeric {
			return defineTyped(TypedOf(object), key, index, d, throws)
		}
	}
	current, found := GetOwnProperty(object, key)
	if !found {
		value, attributes := d.Complete().stored()
		return addProperty(object, key, value, attributes, throws, "Cannot define property %s, object is not extensible")
	}
	if !IsCompatible(d, current) {
		return Refuse(throws, "Cannot redefine property: %s", KeyValue(key))
	}
	if current.Attributes&layout.Hidden == 0 { // compatible, so unchanged
		return true
	}
	d = d.over(current)
	if IsIndex(key) && isMapped(o, uint32(key)) {
		if !d.IsAccessor() {
			setMapped(o, uint32(key), d.Value)
		}
		if !d.Is(layout.Writable) {
			unmap(o, uint32(key))
		}
	}
	value, attributes := d.stored()
	Put(object, key, value, attributes)
	return true
}

// stored returns what a slot holds for a full descriptor, and its attributes.
func (d Descriptor) stored() (Value, layout.Details) {
	if d.IsAccessor() {
		return NewAccessor(d.Getter, d.Setter), d.Attributes | layout.IsAccessor
	}
	return d.Value, d.Attributes
}

// Delete is [[Delete]].
func Delete(object Value, key Key, throws bool) bool {
	if IsProxy(object) {
		return Proxies.Delete(object, key, throws)
	}
	o := objectOf(object)
	v, attributes := ownProperty(o, key, false)
	switch {
	case v == hole:
	case attributes&layout.Configurable == 0 || endsLookup(o, key):
		return Refuse(throws, "Cannot delete property '%s' of %s", KeyValue(key), object)
	case IsIndex(key):
		if isMapped(o, uint32(key)) {
			unmap(o, uint32(key))
		}
		removeElement(o, uint32(key))
	default:
		materialize(o)
		removeNamed(o, key, findNamed(o, shapeOf(o), key))
	}
	return true
}
