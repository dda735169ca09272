package objects

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// DefineGetter is Object.prototype.__defineGetter__.
//
//quince:method Object.prototype.__defineGetter__ 2
func DefineGetter(this, key, getter Value) {
	defineAccessor(this, key, getter, core.HasGetter, "Object.prototype.__defineGetter__: Expecting function")
}

// DefineSetter is Object.prototype.__defineSetter__.
//
//quince:method Object.prototype.__defineSetter__ 2
func DefineSetter(this, key, setter Value) {
	defineAccessor(this, key, setter, core.HasSetter, "Object.prototype.__defineSetter__: Expecting function")
}

func defineAccessor(v, key, f Value, half layout.Details, complaint string) {
	object := core.ToObject(v)
	if !core.IsCallable(f) {
		core.ThrowTypeError(complaint)
	}
	const attributes = layout.Enumerable | layout.Configurable
	d := core.Descriptor{Getter: f, Setter: f, Attributes: attributes, Has: attributes | half}
	core.DefineOwnProperty(object, core.ToPropertyKey(key), d, true)
}

// HasOwnProperty is Object.prototype.hasOwnProperty.
//
//quince:method Object.prototype.hasOwnProperty 1
func HasOwnProperty(this, name Value) bool {
	if this.IsObject() && text.IsName(name) {
		return core.HasOwn(this, core.Key(name))
	}
	key := core.ToPropertyKey(name)
	return core.HasOwn(core.ToObject(this), key)
}

// LookupGetter is Object.prototype.__lookupGetter__.
//
//quince:method Object.prototype.__lookupGetter__ 1
func LookupGetter(this, key Value) Value { return lookup(this, key).Getter }

// LookupSetter is Object.prototype.__lookupSetter__.
//
//quince:method Object.prototype.__lookupSetter__ 1
func LookupSetter(this, key Value) Value { return lookup(this, key).Setter }

func lookup(v, name Value) core.Descriptor {
	object := core.ToObject(v)
	for key := core.ToPropertyKey(name); object != layout.Null; object = core.GetPrototypeOf(object) {
		if d, found := core.GetOwnProperty(object, key); found {
			return d
		}
	}
	return core.DataDescriptor(layout.Undefined, 0)
}

// IsPrototypeOf is Object.prototype.isPrototypeOf.
//
//quince:method Object.prototype.isPrototypeOf 1
func IsPrototypeOf(this, v Value) bool {
	return v.IsObject() && core.HasInChain(v, core.ToObject(this))
}

// PropertyIsEnumerable is Object.prototype.propertyIsEnumerable.
//
//quince:method Object.prototype.propertyIsEnumerable 1
func PropertyIsEnumerable(this, name Value) bool {
	key := core.ToPropertyKey(name)
	return core.IsEnumerable(core.ToObject(this), key)
}

// ToString is Object.prototype.toString.
//
//quince:method Object.prototype.toString 0
func ToString(this Value) Value {
	switch this {
	case layout.Undefined:
		return intrinsic.Text("[object Undefined]")
	case layout.Null:
		return intrinsic.Text("[object Null]")
	}
	object := core.ToObject(this)
	builtin := core.BuiltinText(object)
	if tag := core.Get(object, core.Key(intrinsic.Builtin("Symbol.toStringTag"))); tag.IsString() {
		return core.Concat3(intrinsic.Text("[object "), tag, text.FromUnit(']'))
	}
	return builtin
}

// ValueOf is Object.prototype.valueOf.
//
//quince:method Object.prototype.valueOf 0
func ValueOf(this Value) Value { return core.ToObject(this) }

// GetProto is the getter of Object.prototype.__proto__.
//
//quince:getter Object.prototype.__proto__
func GetProto(this Value) Value { return GetPrototypeOf(this) }

// SetProto is the setter of Object.prototype.__proto__.
//
//quince:setter Object.prototype.__proto__
func SetProto(this, prototype Value) {
	requireCoercible(this, "set Object.prototype.__proto__")
	if this.IsObject() && (prototype.IsObject() || prototype == layout.Null) {
		core.SetPrototypeOf(this, prototype, true)
	}
}

// ToLocaleString is Object.prototype.toLocaleString.
//
//quince:method Object.prototype.toLocaleString 0
func ToLocaleString(this Value) Value {
	requireCoercible(this, "Object.prototype.toLocaleString")
	return core.Invoke(this, core.Key(intrinsic.Text("toString")))
}
