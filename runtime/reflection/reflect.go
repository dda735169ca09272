// Package reflection is the Reflect object. It imports core, functions and objects.
package reflection

import (
	"quince/runtime/core"
	"quince/runtime/functions"
	"quince/runtime/layout"
	"quince/runtime/objects"
)

// Value is a JavaScript value.
type Value = layout.Value

//quince:object Reflect
//quince:constant Reflect.@toStringTag "Reflect"

//quince:method Reflect.defineProperty 3
func defineProperty(target, name, descriptor Value) bool {
	objects.RequireObject(target, "Reflect.defineProperty")
	key := core.ToPropertyKey(name)
	return core.DefineOwnProperty(target, key, core.ToDescriptor(descriptor), false)
}

//quince:method Reflect.deleteProperty 2
func deleteProperty(target, key Value) bool {
	objects.RequireObject(target, "Reflect.deleteProperty")
	return core.Delete(target, core.ToPropertyKey(key), false)
}

//quince:method Reflect.apply 3
func apply(target, receiver, list Value) Value {
	functions.RequireTarget(target, "apply")
	return core.Apply(target, receiver, list)
}

//quince:method Reflect.construct 2
func construct(count int32, target, list, as Value) Value {
	if count < 3 {
		as = target
	}
	for _, f := range [...]Value{target, as} {
		if !core.IsConstructor(f) {
			core.ThrowTypeError("%s is not a constructor", f)
		}
	}
	return core.Construct(target, as, append([]Value(nil), core.ListFrom(list)...)...)
}

//quince:method Reflect.get 2
func get(count int32, target, name, receiver Value) Value {
	objects.RequireObject(target, "Reflect.get")
	key := core.ToPropertyKey(name)
	if count < 3 || receiver == target {
		return core.Get(target, key)
	}
	return core.GetFor(target, key, receiver)
}

//quince:method Reflect.getOwnPropertyDescriptor 2
func getOwnPropertyDescriptor(target, key Value) Value {
	objects.RequireObject(target, "Reflect.getOwnPropertyDescriptor")
	return objects.Describe(target, core.ToPropertyKey(key))
}

//quince:method Reflect.getPrototypeOf 1
func getPrototypeOf(target Value) Value {
	objects.RequireObject(target, "Reflect.getPrototypeOf")
	return core.GetPrototypeOf(target)
}

//quince:method Reflect.has 2
func has(target, key Value) bool {
	objects.RequireObject(target, "Reflect.has")
	return core.HasProperty(target, core.ToPropertyKey(key))
}

//quince:method Reflect.isExtensible 1
func isExtensible(target Value) bool {
	objects.RequireObject(target, "Reflect.isExtensible")
	return core.IsExtensible(target)
}

//quince:method Reflect.ownKeys 1
func ownKeys(target Value) Value {
	objects.RequireObject(target, "Reflect.ownKeys")
	return objects.ListKeys(target, objects.Strings|objects.Symbols)
}

//quince:method Reflect.preventExtensions 1
func preventExtensions(target Value) bool {
	objects.RequireObject(target, "Reflect.preventExtensions")
	return core.PreventExtensions(target, false)
}

//quince:method Reflect.set 3
func set(count int32, target, key, value, receiver Value) bool {
	objects.RequireObject(target, "Reflect.set")
	if count < 4 {
		receiver = target
	}
	return core.SetFor(target, core.ToPropertyKey(key), value, receiver, false)
}

//quince:method Reflect.setPrototypeOf 2
func setPrototypeOf(target, prototype Value) bool {
	objects.RequireObject(target, "Reflect.setPrototypeOf")
	objects.RequirePrototype(prototype)
	return core.SetPrototypeOf(target, prototype, false)
}
