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

// DefineProperty is Reflect.defineProperty.
//
//quince:method Reflect.defineProperty 3
func DefineProperty(target, name, descriptor Value) bool {
	core.RequireReceiver(target, "Reflect.defineProperty")
	key := core.ToPropertyKey(name)
	return core.DefineOwnProperty(target, key, core.ToDescriptor(descriptor), false)
}

// DeleteProperty is Reflect.deleteProperty.
//
//quince:method Reflect.deleteProperty 2
func DeleteProperty(target, key Value) bool {
	core.RequireReceiver(target, "Reflect.deleteProperty")
	return core.Delete(target, core.ToPropertyKey(key), false)
}

// Apply is Reflect.apply.
//
//quince:method Reflect.apply 3
func Apply(target, receiver, list Value) Value {
	functions.RequireTarget(target, "apply")
	return core.Apply(target, receiver, list)
}

// Construct is Reflect.construct.
//
//quince:method Reflect.construct 2
func Construct(count int32, target, list, as Value) Value {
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

// Get is Reflect.get.
//
//quince:method Reflect.get 2
func Get(count int32, target, name, receiver Value) Value {
	core.RequireReceiver(target, "Reflect.get")
	key := core.ToPropertyKey(name)
	if count < 3 || receiver == target {
		return core.Get(target, key)
	}
	return core.GetFor(target, key, receiver)
}

// GetOwnPropertyDescriptor is Reflect.getOwnPropertyDescriptor.
//
//quince:method Reflect.getOwnPropertyDescriptor 2
func GetOwnPropertyDescriptor(target, key Value) Value {
	core.RequireReceiver(target, "Reflect.getOwnPropertyDescriptor")
	return objects.Describe(target, core.ToPropertyKey(key))
}

// GetPrototypeOf is Reflect.getPrototypeOf.
//
//quince:method Reflect.getPrototypeOf 1
func GetPrototypeOf(target Value) Value {
	core.RequireReceiver(target, "Reflect.getPrototypeOf")
	return core.GetPrototypeOf(target)
}

// Has is Reflect.has.
//
//quince:method Reflect.has 2
func Has(target, key Value) bool {
	core.RequireReceiver(target, "Reflect.has")
	return core.HasProperty(target, core.ToPropertyKey(key))
}

// IsExtensible is Reflect.isExtensible.
//
//quince:method Reflect.isExtensible 1
func IsExtensible(target Value) bool {
	core.RequireReceiver(target, "Reflect.isExtensible")
	return core.IsExtensible(target)
}

// OwnKeys is Reflect.ownKeys.
//
//quince:method Reflect.ownKeys 1
func OwnKeys(target Value) Value {
	core.RequireReceiver(target, "Reflect.ownKeys")
	return objects.ListKeys(target, objects.Strings|objects.Symbols)
}

// PreventExtensions is Reflect.preventExtensions.
//
//quince:method Reflect.preventExtensions 1
func PreventExtensions(target Value) bool {
	core.RequireReceiver(target, "Reflect.preventExtensions")
	return core.PreventExtensions(target, false)
}

// Set is Reflect.set.
//
//quince:method Reflect.set 3
func Set(count int32, target, key, value, receiver Value) bool {
	core.RequireReceiver(target, "Reflect.set")
	if count < 4 {
		receiver = target
	}
	return core.SetFor(target, core.ToPropertyKey(key), value, receiver, false)
}

// SetPrototypeOf is Reflect.setPrototypeOf.
//
//quince:method Reflect.setPrototypeOf 2
func SetPrototypeOf(target, prototype Value) bool {
	core.RequireReceiver(target, "Reflect.setPrototypeOf")
	objects.RequirePrototype(prototype)
	return core.SetPrototypeOf(target, prototype, false)
}
