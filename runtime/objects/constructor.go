// Package objects is the Object constructor and Object.prototype. It imports core.
package objects

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

// Construct is the Object constructor.
//
//quince:constructor Object 1
func Construct(callee *layout.Function, newTarget, v Value) Value {
	switch {
	case newTarget != layout.Undefined && newTarget != core.Box(callee):
		return core.Create(core.PrototypeFrom(newTarget, intrinsic.Builtin("Object.prototype")))
	case v.IsNullish():
		return core.NewObject()
	}
	return core.ToObject(v)
}

// Assign is Object.assign.
//
//quince:method Object.assign 2
func Assign(target Value, sources []Value) Value {
	target = core.ToObject(target)
	for _, source := range sources {
		if !source.IsNullish() {
			core.EachEnumerable(core.ToObject(source), nil, func(key core.Key, value Value) { core.Set(target, key, value, true) })
		}
	}
	return target
}

// GetOwnPropertyDescriptor is Object.getOwnPropertyDescriptor.
//
//quince:method Object.getOwnPropertyDescriptor 2
func GetOwnPropertyDescriptor(v, key Value) Value {
	object := core.ToObject(v)
	return Describe(object, core.ToPropertyKey(key))
}

// Describe returns the descriptor object of an own property, or undefined.
func Describe(object Value, key core.Key) Value {
	if d, found := core.GetOwnProperty(object, key); found {
		return core.FromDescriptor(d)
	}
	return layout.Undefined
}

// GetOwnPropertyDescriptors is Object.getOwnPropertyDescriptors.
//
//quince:method Object.getOwnPropertyDescriptors 1
func GetOwnPropertyDescriptors(v Value) Value {
	object, result := core.ToObject(v), core.NewObject()
	for _, key := range core.OwnKeys(object) {
		if d := Describe(object, key); d != layout.Undefined {
			core.Define(result, key, d)
		}
	}
	return result
}

// The sorts of key that ListKeys takes.
const (
	Strings = 1 << iota
	Symbols
)

// ListKeys returns an array of an object's own keys of some sorts.
//
//quince:method Object.getOwnPropertyNames 1 variant=1
//quince:method Object.getOwnPropertySymbols 1 variant=2
func ListKeys(v Value, variant int32) Value {
	keys := core.OwnKeys(core.ToObject(v))
	result := core.NewEmptyArray(len(keys))
	for _, key := range keys {
		if isSymbol := Value(key).IsSymbol(); isSymbol && variant&Symbols != 0 || !isSymbol && variant&Strings != 0 {
			core.Push(result, core.KeyValue(key))
		}
	}
	return result
}

// HasOwn is Object.hasOwn.
//
//quince:method Object.hasOwn 2
func HasOwn(v, key Value) bool {
	object := core.ToObject(v)
	return core.HasOwn(object, core.ToPropertyKey(key))
}

// Is is Object.is.
//
//quince:method Object.is 2
func Is(a, b Value) bool { return core.SameValue(a, b) }

// PreventExtensions is Object.preventExtensions.
//
//quince:method Object.preventExtensions 1
func PreventExtensions(v Value) Value {
	if v.IsObject() {
		core.PreventExtensions(v, true)
	}
	return v
}

// Seal is Object.seal.
//
//quince:method Object.seal 1
func Seal(v Value) Value {
	if v.IsObject() {
		core.SetIntegrityLevel(v, core.Sealed)
	}
	return v
}

// RequirePrototype throws unless v is an object or null.
func RequirePrototype(v Value) {
	if !v.IsObject() && v != layout.Null {
		core.ThrowTypeError("Object prototype may only be an Object or null: %s", v)
	}
}

func requireCoercible(v Value, method string) {
	if v.IsNullish() {
		core.ThrowTypeError("%s called on null or undefined", text.FromASCII(method))
	}
}

// Create is Object.create.
//
//quince:method Object.create 2
func Create(prototype, properties Value) Value {
	RequirePrototype(prototype)
	if properties == layout.Undefined {
		return core.Create(prototype)
	}
	return DefineProperties(core.Create(prototype), properties)
}

// DefineProperties is Object.defineProperties.
//
//quince:method Object.defineProperties 2
func DefineProperties(object, properties Value) Value {
	core.RequireReceiver(object, "Object.defineProperties")
	type definition struct {
		key        core.Key
		descriptor core.Descriptor
	}
	var definitions []definition
	core.EachEnumerable(core.ToObject(properties), nil, func(key core.Key, value Value) {
		definitions = append(definitions, definition{key, core.ToDescriptor(value)})
	})
	for _, d := range definitions {
		core.DefineOwnProperty(object, d.key, d.descriptor, true)
	}
	return object
}

// DefineProperty is Object.defineProperty.
//
//quince:method Object.defineProperty 3
func DefineProperty(object, name, descriptor Value) Value {
	core.RequireReceiver(object, "Object.defineProperty")
	key := core.ToPropertyKey(name)
	core.DefineOwnProperty(object, key, core.ToDescriptor(descriptor), true)
	return object
}

// Freeze is Object.freeze.
//
//quince:method Object.freeze 1
func Freeze(v Value) Value {
	if v.IsObject() {
		core.SetIntegrityLevel(v, core.Frozen)
	}
	return v
}

// GetPrototypeOf is Object.getPrototypeOf.
//
//quince:method Object.getPrototypeOf 1
func GetPrototypeOf(v Value) Value { return core.GetPrototypeOf(core.ToObject(v)) }

// SetPrototypeOf is Object.setPrototypeOf.
//
//quince:method Object.setPrototypeOf 2
func SetPrototypeOf(v, prototype Value) Value {
	requireCoercible(v, "Object.setPrototypeOf")
	RequirePrototype(prototype)
	if v.IsObject() {
		core.SetPrototypeOf(v, prototype, true)
	}
	return v
}

// IsExtensible is Object.isExtensible.
//
//quince:method Object.isExtensible 1
func IsExtensible(v Value) bool { return v.IsObject() && core.IsExtensible(v) }

// IsFrozen is Object.isFrozen.
//
//quince:method Object.isFrozen 1
func IsFrozen(v Value) bool { return !v.IsObject() || core.TestIntegrityLevel(v, core.Frozen) }

// IsSealed is Object.isSealed.
//
//quince:method Object.isSealed 1
func IsSealed(v Value) bool { return !v.IsObject() || core.TestIntegrityLevel(v, core.Sealed) }

// Keys is Object.keys.
//
//quince:method Object.keys 1
func Keys(v Value) Value { return core.NewArrayOf(core.Items(core.EnumerableNames(core.ToObject(v)))) }

// collect returns an array of something for each own, enumerable property with a string key.
func collect(v Value, item func(key core.Key, value Value) Value) Value {
	object := core.ToObject(v)
	result := core.NewEmptyArray(int(core.ShapeOf(object).Count))
	core.EachNamed(object, func(key core.Key, value Value) { core.Push(result, item(key, value)) })
	return result
}

// Entries is Object.entries.
//
//quince:method Object.entries 1
func Entries(v Value) Value {
	return collect(v, func(key core.Key, value Value) Value {
		pair := [...]Value{core.KeyValue(key), value}
		return core.NewArrayOf(pair[:])
	})
}

// FromEntries is Object.fromEntries.
//
//quince:method Object.fromEntries 1
func FromEntries(iterable Value) Value {
	if iterable.IsNullish() {
		core.ThrowTypeError("undefined is not iterable")
	}
	object := core.NewObject()
	core.Iterate(iterable, func(entry Value) bool {
		core.RequireEntry(entry)
		key, value := core.GetAt(entry, 0), core.GetAt(entry, 1)
		core.Define(object, core.ToOwnKey(key), value)
		return true
	})
	return object
}

// Values is Object.values.
//
//quince:method Object.values 1
func Values(v Value) Value { return collect(v, func(_ core.Key, value Value) Value { return value }) }

// GroupBy is Object.groupBy.
//
//quince:method Object.groupBy 2
func GroupBy(items, callback Value) Value {
	requireCoercible(items, "Object.groupBy")
	core.RequireCallable(callback)
	groups, index := core.Create(layout.Null), 0
	core.Iterate(items, func(item Value) bool {
		key := core.ToOwnKey(core.Call2(callback, layout.Undefined, item, core.Integer(index)))
		group := core.Get(groups, key)
		if group == layout.Undefined {
			group = core.NewEmptyArray(4)
			core.Define(groups, key, group)
		}
		core.Push(group, item)
		index++
		return true
	})
	return groups
}
