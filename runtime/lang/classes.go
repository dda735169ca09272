package lang

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// What DefineMethod and DefineAccessor define.
const (
	method = iota
	getter
	setter
)

// MakeClass links a class's constructor to its heritage, which is Hole if it has none, and returns
// its new prototype object (ECMA-262 15.7.14).
func MakeClass(constructor, heritage Value) Value {
	parent := intrinsic.Builtin("Object.prototype")
	switch {
	case heritage == layout.Hole:
	case heritage == layout.Null:
		parent = layout.Null
	case !core.IsConstructor(heritage):
		core.ThrowTypeError("Class extends value %s is not a constructor or null", heritage)
	default:
		if parent = core.Get(heritage, Key(intrinsic.Text("prototype"))); !parent.IsObject() && parent != layout.Null {
			core.ThrowTypeError("Class extends value does not have valid prototype property %s", parent)
		}
		core.SetPrototypeOf(constructor, heritage, true)
	}
	prototype := core.NewInstance(parent, layout.KindObject, layout.ObjectWords)
	core.MakePrototype(prototype)
	core.Put(prototype, Key(intrinsic.Text("constructor")), constructor, layout.Hidden)
	core.Put(constructor, Key(intrinsic.Text("prototype")), prototype, 0)
	return prototype
}

// DefineMethod gives a class or its prototype a method, a getter or a setter.
func DefineMethod(target, function Value, key Key, kind int32) {
	if core.IsCallable(target) {
		CheckStaticKey(key)
	}
	if kind == method {
		core.DefineOwnProperty(target, key, core.DataDescriptor(function, layout.Hidden), true)
	} else {
		defineHalf(target, function, key, kind, layout.Configurable)
	}
}

// DefineAccessor gives an object literal a getter or a setter.
func DefineAccessor(object, function Value, key Key, kind int32) {
	defineHalf(object, function, key, kind, layout.Configurable|layout.Enumerable)
}

func defineHalf(object, function Value, key Key, kind int32, attributes layout.Details) {
	d := core.AccessorDescriptor(function, undefined, attributes)
	if kind == getter {
		d.Has &^= core.HasSetter
	} else {
		d.Getter, d.Setter, d.Has = undefined, function, d.Has&^core.HasGetter
	}
	core.DefineOwnProperty(object, key, d, true)
}

// CheckStaticKey throws if a class cannot have a static member with a key.
func CheckStaticKey(key Key) {
	if key == Key(intrinsic.Text("prototype")) {
		core.ThrowTypeError("Classes may not have a static property named 'prototype'")
	}
}

// NameFunction names an anonymous function after a computed key.
func NameFunction(function Value, key Key, kind int32) {
	switch kind {
	case method:
		core.SetFunctionName(function, key, "")
	case getter:
		core.SetFunctionName(function, key, "get ")
	case setter:
		core.SetFunctionName(function, key, "set ")
	}
}

// CheckDerivedResult throws unless what a derived constructor returns, which is not undefined, is an object.
func CheckDerivedResult(result Value) {
	if !result.IsObject() {
		core.ThrowTypeError("Derived constructors may only return object or undefined")
	}
}

// PrototypeOf returns the prototype of a class or a home object, which is never a proxy.
//
//quince:inline
func PrototypeOf(object Value) Value { return core.ShapeOf(object).Prototype }

// GetSuper reads super.name. The cache serves as long as it finds a data property.
//
//quince:inline
func GetSuper(prototype, this Value, key Key, cache *layout.Cache) Value {
	if prototype.IsObject() && intrinsic.Untag[layout.Header](prototype).Type == cache.NewType {
		return cache.Value
	}
	return getSuperSlowly(prototype, this, key, cache)
}

func getSuperSlowly(prototype, this Value, key Key, cache *layout.Cache) Value {
	if prototype.IsObject() && core.Peek(prototype, key) != undefined {
		return core.GetMethod(prototype, key, cache)
	}
	return GetSuperElement(prototype, this, key)
}

// GetSuperElement reads super[key].
func GetSuperElement(prototype, this Value, key Key) Value {
	if !prototype.IsObject() {
		return core.Get(prototype, key)
	}
	return core.GetFor(prototype, key, this)
}

// SetSuper assigns to super[key].
func SetSuper(prototype, this Value, key Key, value Value, strict bool) {
	if !prototype.IsObject() {
		core.Set(prototype, key, value, strict)
		return
	}
	core.SetFor(prototype, key, value, this, strict)
}

// NewPrivateName makes the key of a private member, which is spelt with its #.
func NewPrivateName(spelling Value) Value { return core.NewSymbol(spelling, layout.SymbolPrivate) }

// DefinePrivate is PrivateFieldAdd.
func DefinePrivate(object, value Value, name Key) {
	core.AddPrivate(object, name, value, layout.Writable)
}

// AddBrand marks an object as having the private methods of a class.
func AddBrand(object Value, brand Key, class Value) {
	if core.HasPrivate(object, brand) {
		core.ThrowTypeError("Cannot initialize private methods of class %s twice on the same object", class)
	}
	core.AddPrivate(object, brand, layout.True, 0)
}

// CheckBrand throws unless a value has the private methods of a class.
//
//quince:inline
func CheckBrand(v Value, brand Key, message Value, cache *layout.Cache) {
	if !v.IsObject() || intrinsic.Untag[layout.Header](v).Type != cache.Type || cache.Value != Value(brand) {
		checkBrandSlowly(v, brand, message, cache)
	}
}

func checkBrandSlowly(v Value, brand Key, message Value, cache *layout.Cache) {
	if !v.IsNullish() && core.GetHidden(v, brand) == layout.Hole {
		ThrowTypeError(message)
	}
	core.GetPrivate(v, brand, cache)
}

// HasPrivate is `#name in v`, where key is the name's own or its class's brand.
func HasPrivate(v Value, key Key, spelling Value) bool {
	if !v.IsObject() {
		core.ThrowTypeError("Cannot use 'in' operator to search for '%s' in %s", spelling, v)
	}
	return core.HasPrivate(v, key)
}
