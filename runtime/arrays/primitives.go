package arrays

// What the methods in TypeScript are written on. Lengths and indices go up to 2^53-1.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// ToObject converts the receiver of a method, whose name the error gives unless it is undefined.
//
//quince:inline
//quince:primitive
func ToObject(v, method Value) Value {
	if v.IsObject() {
		return v
	}
	return wrapReceiver(v, method)
}

//quince:cold
func wrapReceiver(v, method Value) Value {
	if v.IsNullish() && method != undefined {
		core.ThrowTypeError("%s called on null or undefined", method)
	}
	return core.ToObject(v)
}

// LengthOf is LengthOfArrayLike.
//
//quince:inline
//quince:primitive
func LengthOf(o Value) int { return core.LengthOf(o) }

// DefineElement is CreateDataPropertyOrThrow for an index.
//
//quince:inline
//quince:primitive
func DefineElement(o Value, index int, v Value) {
	if a := core.ArrayOf(o); a.Kind() == layout.KindArray && a.Elements.Kind() == layout.KindValues &&
		index <= int(a.Packed) && index < int(a.Elements.Count) {
		items[Value](a.Elements)[index] = v
		a.Packed, a.Length = max(a.Packed, uint32(index+1)), max(a.Length, uint32(index+1))
		return
	}
	defineOutsideStore(o, index, v)
}

// defineOutsideStore gives an empty array a store of values, so that DefineElement can fill it.
func defineOutsideStore(o Value, index int, v Value) {
	a := core.ArrayOf(o)
	if a.Kind() == layout.KindArray && a.Elements.Kind() == layout.KindI32s && v.IsInt() && index == int(a.Packed) && index < int(a.Elements.Count) {
		items[int32](a.Elements)[index] = v.Int()
		a.Packed, a.Length = a.Packed+1, max(a.Length, a.Packed+1)
		return
	}
	if index == 0 && core.IsFastArray(o) && a.Length == 0 {
		const room = 8
		kind := layout.KindValues
		if v.IsInt() { // loops over arrays of unknown kind have a version for this one
			kind = layout.KindI32s
		}
		a.Elements = core.NewStore(kind, room)
	}
	define(o, index, v)
}

// DeleteElements is a strict delete of each index in a range.
//
//quince:primitive
func DeleteElements(o Value, start, end int) {
	if core.IsFastArray(o) && end >= int(core.ArrayOf(o).Length) {
		length := core.ArrayOf(o).Length
		core.Resize(o, uint32(min(start, int(length))))
		core.Resize(o, length)
		return
	}
	for i := start; i < end; i++ {
		put(o, i, hole)
	}
}

// RequireComparator is the check that sort makes of its argument.
//
//quince:inline
//quince:primitive
func RequireComparator(compare Value) {
	if compare != undefined && !core.IsCallable(compare) {
		core.ThrowTypeError("The comparison function must be either a function or undefined: %s", compare)
	}
}

func iteratorKey() layout.Key { return layout.Key(intrinsic.Builtin("Symbol.iterator")) }

// IteratorMethod returns the Symbol.iterator method of a source, or undefined. The error names a caller.
//
//quince:primitive
func IteratorMethod(source, caller Value) Value {
	if source.IsNullish() {
		core.ThrowNotIterable(source)
	}
	method := core.Get(source, iteratorKey())
	if method.IsNullish() {
		return undefined
	}
	if !core.IsCallable(method) {
		core.ThrowTypeError("%s requires that the property of the first argument, items[Symbol.iterator], when exists, be a function", caller)
	}
	return method
}

// HasPlainIterator reports whether reading Symbol.iterator of an iterable surely runs no program's code.
//
//quince:primitive
func HasPlainIterator(source Value) bool {
	if source.IsObject() {
		return core.IteratesByIndex(source) || core.Peek(source, iteratorKey()) != undefined
	}
	return source.IsString() && !core.IterationPatched
}
