package proxy

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// require throws unless an invariant about a property holds.
func require(holds bool, format string, key core.Key) {
	if !holds {
		core.ThrowTypeError(format, core.KeyValue(key))
	}
}

func getOwnProperty(proxy Value, key core.Key) (core.Descriptor, bool) {
	const prefix = "'getOwnPropertyDescriptor' on proxy: trap "
	target, handler, trap := trapOf(proxy, unmentioned(&describeName, "getOwnPropertyDescriptor"))
	if trap == layout.Undefined {
		return core.GetOwnProperty(target, key)
	}
	result := core.Call2(trap, handler, target, core.KeyValue(key))
	require(result.IsObject() || result == layout.Undefined, prefix+"returned neither object nor undefined for property '%s'", key)
	actual, found := core.GetOwnProperty(target, key)
	if result == layout.Undefined {
		if found {
			require(actual.Is(layout.Configurable), prefix+"returned undefined for property '%s' which is non-configurable in the proxy target", key)
			require(core.IsExtensible(target), prefix+"returned undefined for property '%s' which exists in the non-extensible proxy target", key)
		}
		return actual, false
	}
	extensible := core.IsExtensible(target)
	d := core.ToDescriptor(result).Complete()
	require(found && core.IsCompatible(d, actual) || !found && extensible,
		prefix+"returned descriptor for property '%s' that is incompatible with the existing property in the proxy target", key)
	if !d.Is(layout.Configurable) {
		require(found && !actual.Is(layout.Configurable),
			prefix+"reported non-configurability for property '%s' which is either non-existent or configurable in the proxy target", key)
		require(d.Is(layout.Writable) || !actual.Is(layout.Writable),
			prefix+"reported non-configurable and non-writable for property '%s' which is non-configurable, writable in the proxy target", key)
	}
	return d, true
}

func defineOwnProperty(proxy Value, key core.Key, d core.Descriptor, throws bool) bool {
	const prefix = "'defineProperty' on proxy: trap returned truish for "
	target, handler, trap := trapOf(proxy, unmentioned(&defineName, "defineProperty"))
	if trap == layout.Undefined {
		return core.DefineOwnProperty(target, key, d, throws)
	}
	if !core.Truthy(core.Call3(trap, handler, target, core.KeyValue(key), core.FromDescriptor(d))) {
		return core.Refuse(throws, "'defineProperty' on proxy: trap returned falsish for property '%s'", core.KeyValue(key))
	}
	actual, found := core.GetOwnProperty(target, key)
	cleared, fixed := d.Has&^d.Attributes, found && !actual.Is(layout.Configurable)
	require(core.IsExtensible(target) || found, prefix+"adding property '%s'  to the non-extensible proxy target", key)
	require(!found || core.IsCompatible(d, actual), prefix+"adding property '%s'  that is incompatible with the existing property in the proxy target", key)
	require(fixed || cleared&layout.Configurable == 0,
		prefix+"defining non-configurable property '%s' which is either non-existent or configurable in the proxy target", key)
	require(!fixed || !actual.Is(layout.Writable) || cleared&layout.Writable == 0,
		prefix+"defining non-configurable property '%s' which cannot be non-writable, unless there exists a corresponding non-configurable, non-writable own property of the target object.", key)
	return true
}

func has(proxy Value, key core.Key) bool {
	const prefix = "'has' on proxy: trap returned falsish for property '%s' "
	target, handler, trap := trapOf(proxy, intrinsic.Text("has"))
	if trap == layout.Undefined {
		return core.HasProperty(target, key)
	}
	if core.Truthy(core.Call2(trap, handler, target, core.KeyValue(key))) {
		return true
	}
	if attributes, found := core.OwnAttributes(target, key); found {
		require(attributes&layout.Configurable != 0, prefix+"which exists in the proxy target as non-configurable", key)
		require(core.IsExtensible(target), prefix+"but the proxy target is not extensible", key)
	}
	return false
}

// frozenProperty returns a property of the target that can never change, if that is what it has.
func frozenProperty(target Value, key core.Key) (core.Descriptor, bool) {
	d, found := core.GetOwnProperty(target, key)
	return d, found && !d.Is(layout.Configurable|layout.Writable)
}

func get(proxy Value, key core.Key, receiver Value) Value {
	const prefix = "'get' on proxy: property '%s' is a "
	target, handler, trap := trapOf(proxy, intrinsic.Text("get"))
	if trap == layout.Undefined {
		return core.GetFor(target, key, receiver)
	}
	result := core.Call3(trap, handler, target, core.KeyValue(key), receiver)
	switch d, frozen := frozenProperty(target, key); {
	case !frozen:
	case d.IsData() && !core.SameValue(result, d.Value):
		core.ThrowTypeError(prefix+"read-only and non-configurable data property on the proxy target but the proxy did not return its actual value (expected '%s' but got '%s')",
			core.KeyValue(key), d.Value, result)
	case d.IsAccessor() && d.Getter == layout.Undefined && result != layout.Undefined:
		core.ThrowTypeError(prefix+"non-configurable accessor property on the proxy target and does not have a getter function, but the trap did not return 'undefined' (got '%s')",
			core.KeyValue(key), result)
	}
	return result
}

func set(proxy Value, key core.Key, value, receiver Value, throws bool) bool {
	const prefix = "'set' on proxy: trap returned truish for property '%s' which exists in the proxy target as a non-configurable and non-writable "
	target, handler, trap := trapOf(proxy, intrinsic.Text("set"))
	if trap == layout.Undefined {
		return core.SetFor(target, key, value, receiver, throws)
	}
	if !core.Truthy(core.Call(trap, handler, target, core.KeyValue(key), value, receiver)) {
		return core.Refuse(throws, "'set' on proxy: trap returned falsish for property '%s'", core.KeyValue(key))
	}
	if d, frozen := frozenProperty(target, key); frozen {
		require(d.IsAccessor() || core.SameValue(value, d.Value), prefix+"data property with a different value", key)
		require(d.IsData() || d.Setter != layout.Undefined, prefix+"accessor property without a setter", key)
	}
	return true
}

func deleteProperty(proxy Value, key core.Key, throws bool) bool {
	const prefix = "'deleteProperty' on proxy: trap returned "
	target, handler, trap := trapOf(proxy, intrinsic.Text("deleteProperty"))
	if trap == layout.Undefined {
		return core.Delete(target, key, throws)
	}
	if !core.Truthy(core.Call2(trap, handler, target, core.KeyValue(key))) {
		return core.Refuse(throws, prefix+"falsish for property '%s'", core.KeyValue(key))
	}
	if attributes, found := core.OwnAttributes(target, key); found {
		require(attributes&layout.Configurable != 0, prefix+"truish for property '%s' which is non-configurable in the proxy target", key)
		require(core.IsExtensible(target), prefix+"truish for property '%s' but the proxy target is non-extensible", key)
	}
	return true
}

// ownKeys does not reflect, since whatever lists the keys of an object does.
func ownKeys(proxy Value) []core.Key {
	const prefix = "'ownKeys' on proxy: trap "
	target, handler, trap := trapOf(proxy, intrinsic.Text("ownKeys"))
	if trap == layout.Undefined {
		return core.KeptKeys(target, true)
	}
	list := core.Call1(trap, handler, target)
	if !list.IsObject() {
		core.ThrowTypeError("CreateListFromArrayLike called on non-object")
	}
	var keys []core.Key
	for i := range core.LengthOf(list) {
		v := core.GetAt(list, i)
		if !v.IsString() && !v.IsSymbol() {
			core.ThrowTypeError("%s is not a valid property name", v)
		}
		keys = append(keys, core.ToOwnKey(v))
	}
	listed := core.NewObject()
	for _, key := range keys {
		require(!core.HasOwn(listed, key), prefix+"returned duplicate entries", key)
		core.Define(listed, key, layout.True)
	}
	extensible := core.IsExtensible(target)
	var required []core.Key
	for _, key := range core.KeptKeys(target, true) {
		if attributes, found := core.OwnAttributes(target, key); !extensible || found && attributes&layout.Configurable == 0 {
			required = append(required, key)
		}
	}
	for _, key := range required {
		require(core.HasOwn(listed, key), prefix+"result did not include '%s'", key)
	}
	if !extensible && len(keys) > len(required) {
		core.ThrowTypeError(prefix + "returned extra keys but proxy target is non-extensible")
	}
	return keys
}

var defineName, describeName Value

// unmentioned returns the name of a trap without keeping the method of Object that shares it, and reflects.
func unmentioned(known *Value, name string) Value {
	if *known == 0 {
		*known = text.Intern(text.FromASCII(name))
	}
	return *known
}
