package objects

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

//quince:method Object.prototype.__defineGetter__ 2
func defineGetter(this, key, getter Value) {
	defineAccessor(this, key, getter, core.HasGetter, "Object.prototype.__defineGetter__: Expecting function")
}

//quince:method Object.prototype.__defineSetter__ 2
func defineSetter(this, key, setter Value) {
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

//quince:method Object.prototype.hasOwnProperty 1
func hasOwnProperty(this, name Value) bool {
	key := core.ToPropertyKey(name)
	return core.HasOwn(core.ToObject(this), key)
}

//quince:method Object.prototype.__lookupGetter__ 1
func lookupGetter(this, key Value) Value { return lookup(this, key).Getter }

//quince:method Object.prototype.__lookupSetter__ 1
func lookupSetter(this, key Value) Value { return lookup(this, key).Setter }

func lookup(v, name Value) core.Descriptor {
	object := core.ToObject(v)
	for key := core.ToPropertyKey(name); object != layout.Null; object = core.GetPrototypeOf(object) {
		if d, found := core.GetOwnProperty(object, key); found {
			return d
		}
	}
	return core.DataDescriptor(layout.Undefined, 0)
}

//quince:method Object.prototype.isPrototypeOf 1
func isPrototypeOf(this, v Value) bool {
	return v.IsObject() && core.HasInChain(v, core.ToObject(this))
}

//quince:method Object.prototype.propertyIsEnumerable 1
func propertyIsEnumerable(this, name Value) bool {
	key := core.ToPropertyKey(name)
	return core.IsEnumerable(core.ToObject(this), key)
}

//quince:method Object.prototype.toString 0
func toString(this Value) Value {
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

//quince:method Object.prototype.valueOf 0
func valueOf(this Value) Value { return core.ToObject(this) }

//quince:getter Object.prototype.__proto__
func getProto(this Value) Value { return getPrototypeOf(this) }

//quince:setter Object.prototype.__proto__
func setProto(this, prototype Value) {
	requireCoercible(this, "set Object.prototype.__proto__")
	if this.IsObject() && (prototype.IsObject() || prototype == layout.Null) {
		core.SetPrototypeOf(this, prototype, true)
	}
}

//quince:method Object.prototype.toLocaleString 0
func toLocaleString(this Value) Value {
	requireCoercible(this, "Object.prototype.toLocaleString")
	return core.Invoke(this, core.Key(intrinsic.Text("toString")))
}
