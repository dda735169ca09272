// Package inspect turns values into the text of util.inspect and util.format. Its Go looks behind the
// language's view of an object and does the work on characters; its TypeScript chooses what to show.
// It may import core, text and the packages of the built-ins that it shows.
//
// Nothing here reflects, so logging a value keeps no built-in that the program has no other use for.
package inspect

import (
	"quince/runtime/arraybuffer"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/proxy"
	"quince/runtime/regexps"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

// SortOf names the internal slots that a value has, whatever its prototype says.
//
//quince:primitive
func SortOf(v Value) Value {
	if !v.IsObject() {
		return intrinsic.Text("primitive")
	}
	switch kind := core.KindOf(v); kind {
	case layout.KindObject:
		return intrinsic.Text("plain")
	case layout.KindArray:
		return intrinsic.Text("array")
	case layout.KindFunction:
		return intrinsic.Text("function")
	case layout.KindError:
		return intrinsic.Text("fault")
	case layout.KindBoxed, layout.KindStringObject:
		return intrinsic.Text("boxed")
	case layout.KindDate:
		return intrinsic.Text("date")
	case layout.KindRegExp:
		return intrinsic.Text("regexp")
	case layout.KindMap:
		return intrinsic.Text("a map")
	case layout.KindSet:
		return intrinsic.Text("a set")
	case layout.KindWeakMap:
		return intrinsic.Text("weak map")
	case layout.KindWeakSet:
		return intrinsic.Text("weak set")
	case layout.KindPromise:
		return intrinsic.Text("promise")
	case layout.KindGenerator, layout.KindAsyncGenerator:
		return intrinsic.Text("generator")
	case layout.KindArrayBuffer:
		return intrinsic.Text("array buffer")
	case layout.KindDataView:
		return intrinsic.Text("view")
	case layout.KindArguments:
		return intrinsic.Text("arguments")
	case layout.KindNamespace:
		return intrinsic.Text("namespace")
	case layout.KindProxy, layout.KindCallableProxy:
		return intrinsic.Text("proxy")
	}
	if core.IsTypedArray(v) {
		return intrinsic.Text("typed")
	}
	return intrinsic.Text("other")
}

var typedNames = [...]string{
	"Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array", "Int32Array", "Uint32Array",
	"Float16Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array",
}

// TypedName returns the class of a typed array, or undefined for any other value.
//
//quince:primitive
func TypedName(v Value) Value {
	if !core.IsTypedArray(v) {
		return layout.Undefined
	}
	return text.FromASCII(typedNames[core.KindOf(v)-layout.FirstTypedKind])
}

// TypedCount returns the length of a typed array.
//
//quince:primitive
func TypedCount(array Value) int { return core.TypedLength(core.TypedOf(array)) }

// BufferPreview returns the first bytes of an ArrayBuffer as spaced hexadecimal, or undefined if it is detached.
//
//quince:primitive
func BufferPreview(buffer Value, most int) Value {
	if arraybuffer.Of(buffer).Detached {
		return layout.Undefined
	}
	bytes := arraybuffer.Bytes(arraybuffer.Of(buffer).Contents)
	return SpacedHex(bytes[:min(most, len(bytes))])
}

// RegExpText returns a regular expression as a literal.
//
//quince:primitive
func RegExpText(regexp Value) (literal Value) {
	spellRegExp(regexp, &literal)
	return literal
}

//quince:when builtin:RegExp.prototype
func spellRegExp(regexp Value, literal *Value) {
	_, flags := regexps.Parts(regexp)
	*literal = core.Format("/%s/%s", core.Call0(intrinsic.Builtin("get:RegExp.prototype.source"), regexp), flags)
}

// Unboxed returns the primitive in a wrapper.
//
//quince:primitive
func Unboxed(object Value) Value { return core.Unwrap(object) }

// ProxyTarget returns null once the proxy is revoked.
//
//quince:primitive
func ProxyTarget(p Value) Value { return proxy.Of(p).Target }

// ProxyHandler returns null once the proxy is revoked.
//
//quince:primitive
func ProxyHandler(p Value) Value { return proxy.Of(p).Handler }

// FunctionSort returns "class", or the name of the constructor of functions such as f.
//
//quince:primitive
func FunctionSort(f Value) Value {
	name := "Function"
	switch flags := core.FunctionOf(f).About.Flags; {
	case flags&layout.FlagBound != 0:
	case flags&layout.FlagClass != 0:
		name = "class"
	case flags&layout.FlagAsync != 0 && flags&layout.FlagGenerator != 0:
		name = "AsyncGeneratorFunction"
	case flags&layout.FlagAsync != 0:
		name = "AsyncFunction"
	case flags&layout.FlagGenerator != 0:
		name = "GeneratorFunction"
	}
	return text.FromASCII(name)
}

// ShownKeys lists an object's own keys, or only the enumerable ones. Those of an array's, typed
// array's or String object's elements are left out.
//
//quince:primitive
func ShownKeys(object Value, hidden bool) Value {
	keys := core.KeptKeys(object, !core.Is(object, layout.KindArray) && !core.IsTypedArray(object))
	if core.Is(object, layout.KindStringObject) {
		keys = keys[text.Length(core.Unwrap(object)):]
	}
	list := core.NewEmptyArray(len(keys))
	for _, key := range keys {
		if hidden || core.KindOf(object) == layout.KindNamespace && !Value(key).IsSymbol() || core.IsEnumerable(object, key) {
			core.Push(list, core.KeyValue(key))
		}
	}
	return list
}

// PresentIndices lists the indices of the elements that a sparse array has.
//
//quince:primitive
func PresentIndices(array Value) Value {
	list := core.NewEmptyArray(0)
	for _, key := range core.KeptKeys(array, true) {
		if core.IsIndex(key) {
			core.Push(list, core.Integer(int(uint32(key))))
		}
	}
	return list
}

// DefineAccessor gives an object a property that is not enumerable.
//
//quince:primitive
func DefineAccessor(object, key, getter, setter Value) {
	core.DefineOwnProperty(object, core.ToOwnKey(key), core.AccessorDescriptor(getter, setter, layout.Configurable), true)
}

// SlotFlags describes an own property with the bits of properties.ts, or returns 0 if there is none.
//
//quince:primitive
func SlotFlags(object, key Value) int32 {
	const present, enumerable, getter, setter, accessor = 1, 2, 4, 8, 16
	d, found := core.GetOwnProperty(object, core.ToOwnKey(key))
	if !found {
		return 0
	}
	flags := int32(present)
	if d.Attributes&layout.Enumerable != 0 {
		flags |= enumerable
	}
	if d.IsAccessor() {
		flags |= accessor
		if d.Getter != layout.Undefined {
			flags |= getter
		}
		if d.Setter != layout.Undefined {
			flags |= setter
		}
	}
	return flags
}

// OwnData returns the value of an own data property, or undefined.
//
//quince:primitive
func OwnData(object, key Value) Value {
	if d, found := core.GetOwnProperty(object, core.ToOwnKey(key)); found && !d.IsAccessor() {
		return d.Value
	}
	return layout.Undefined
}

// ReadFor reads a property of holder with another receiver.
//
//quince:primitive
func ReadFor(holder, key, receiver Value) Value {
	return core.GetFor(holder, core.ToOwnKey(key), receiver)
}

// IsLanguageClass reports whether a constructor's name is one of ECMAScript's globals.
//
//quince:primitive
func IsLanguageClass(name Value) bool {
	const names = "Object Function Array Number Boolean String Symbol Date Promise RegExp Error AggregateError EvalError " +
		"RangeError ReferenceError SyntaxError TypeError URIError SuppressedError ArrayBuffer DataView Map BigInt Set " +
		"WeakMap WeakSet Proxy FinalizationRegistry WeakRef Iterator DisposableStack AsyncDisposableStack"
	if !name.IsString() {
		return false
	}
	for _, typed := range typedNames[:] {
		if text.Is(name, typed) {
			return true
		}
	}
	return text.Position(name, names) >= 0
}
