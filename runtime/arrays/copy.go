package arrays

// The methods that make a new array.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

var spreadableCache layout.Cache

func spreadableKey() layout.Key { return layout.Key(intrinsic.Builtin("Symbol.isConcatSpreadable")) }

// isSpreadable is IsConcatSpreadable.
func isSpreadable(v Value) bool {
	if !v.IsObject() {
		return false
	}
	if flag := core.GetMethod(v, spreadableKey(), &spreadableCache); flag != undefined {
		return core.Truthy(flag)
	}
	return core.IsArray(v)
}

// Concat is Array.prototype.concat.
//
//quince:method Array.prototype.concat 1
func Concat(this Value, args []Value) Value {
	o := ToObject(this, intrinsic.Text("Array.prototype.concat"))
	if kind, length := planConcat(o, args); length >= 0 {
		return concatStores(o, args, kind, length)
	}
	result, n := SpeciesCreate(o, 0), 0
	for i := -1; i < len(args); i++ {
		part := partOf(o, args, i)
		if !isSpreadable(part) {
			checkSafeLength(n + 1)
			define(result, n, part)
			n++
			continue
		}
		length := core.LengthOf(part)
		checkSafeLength(n + length)
		defineRange(result, n, part, 0, length)
		n += length
	}
	setLength(result, n)
	return result
}

// partOf returns argument i of concat, counting its receiver as -1.
func partOf(o Value, args []Value, i int) Value {
	if i < 0 {
		return o
	}
	return args[i]
}

var flagCache layout.Cache

func hasSpreadFlag(o Value) bool {
	if core.IsOriginalArray(o) {
		return !core.IsOriginal(o, spreadableKey(), undefined, &flagCache)
	}
	return core.HasProperty(o, spreadableKey())
}

// planConcat returns the kind and length of concat's result, or -1 unless concatStores can make it.
func planConcat(o Value, args []Value) (kind layout.Kind, length int) {
	if core.KindOf(o) != layout.KindArray || !makesPlainArrays(o) {
		return 0, -1
	}
	kind = core.ArrayOf(o).Elements.Kind()
	for i := -1; i < len(args); i++ {
		part, partKind, n := partOf(o, args, i), layout.KindValues, 1
		if part.IsObject() {
			if core.IsProxy(part) || core.IndexedPrototypes || hasSpreadFlag(part) {
				return 0, -1
			}
			if a := core.ArrayOf(part); a.Kind() == layout.KindArray {
				if partKind, n = a.Elements.Kind(), int(a.Length); !isStored(part, n) {
					return 0, -1
				}
			}
		}
		if length == 0 {
			kind = partKind
		} else if n != 0 {
			kind = unionKind(kind, partKind)
		}
		length += n
	}
	if length > maxRoom {
		return 0, -1
	}
	return kind, length
}

func concatStores(o Value, args []Value, kind layout.Kind, length int) Value {
	store, n := newUnfilled(kind, length), 0
	for i := -1; i < len(args); i++ {
		if part := partOf(o, args, i); core.Is(part, layout.KindArray) {
			a := core.ArrayOf(part)
			core.CopyItems(store, n, a.Elements, 0, int(a.Length))
			n += int(a.Length)
		} else {
			intrinsic.Init(&items[Value](store)[n], part)
			n++
		}
	}
	return wrap(store)
}

// Flat is Array.prototype.flat.
//
//quince:method Array.prototype.flat 0
func Flat(this, depthArgument Value) Value {
	o := core.ToObject(this)
	length, depth := core.LengthOf(o), 1
	if depthArgument != undefined {
		depth = core.ToInteger(depthArgument)
	}
	result := SpeciesCreate(o, 0)
	flatten(result, 0, o, length, depth)
	return result
}

// flatten is FlattenIntoArray with no mapper. It returns the next index of the target.
func flatten(target Value, at int, source Value, length, depth int) int {
	core.CheckStack()
	for i := range length {
		switch v := element(source, i); {
		case v == hole:
		case depth > 0 && core.IsArray(v):
			at = flatten(target, at, v, core.LengthOf(v), depth-1)
		default:
			DefineElement(target, at, v)
			at++
		}
	}
	return at
}

// Slice is Array.prototype.slice.
//
//quince:method Array.prototype.slice 2
func Slice(this, start, end Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	from := core.RelativeIndex(start, length, 0)
	return sliceOf(o, from, max(core.RelativeIndex(end, length, length)-from, 0))
}

// sliceOf returns a new object of o's species with n of its elements.
func sliceOf(o Value, start, n int) Value {
	if core.KindOf(o) == layout.KindArray && makesPlainArrays(o) {
		if a := core.ArrayOf(o); start+n <= int(a.Packed) || core.IsFastArray(o) && start+n <= used(a) {
			return copyOf(a, start, n)
		}
	}
	if values, ok := core.PlainArguments(o); ok && start+n <= len(values) {
		return core.NewArrayOf(values[start : start+n])
	}
	result := SpeciesCreate(o, n)
	defineRange(result, 0, o, start, n)
	setLength(result, n)
	return result
}

// isPacked reports whether o is an array whose first n elements are all in its store.
//
//quince:inline
func isPacked(o Value, n int) bool {
	return core.KindOf(o) == layout.KindArray && n <= int(core.ArrayOf(o).Packed) && n != 0
}

// gather makes an array of n values.
func gather(n int, value func(i int) Value) Value {
	result := core.ArrayCreate(n, layout.KindValues)
	for i := range n {
		DefineElement(result, i, value(i))
	}
	return result
}

// ToReversed is Array.prototype.toReversed.
//
//quince:method Array.prototype.toReversed 0
func ToReversed(this Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	if !isPacked(o, length) {
		return gather(length, func(i int) Value { return core.GetAt(o, length-1-i) })
	}
	result := copyOf(core.ArrayOf(o), 0, length)
	reverseItems(core.ArrayOf(result).Elements, length)
	return result
}

// ToSpliced is Array.prototype.toSpliced.
//
//quince:method Array.prototype.toSpliced 2
func ToSpliced(this Value, args []Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	start, n, values := spliceRange(args, length)
	rest := start + len(values)
	if !isPacked(o, length) {
		return gather(length-n+len(values), func(i int) Value {
			switch {
			case i < start:
				return core.GetAt(o, i)
			case i < rest:
				return values[i-start]
			}
			return core.GetAt(o, i-len(values)+n)
		})
	}
	a := core.ArrayOf(o)
	store := core.NewStore(a.Elements.Kind(), length-n+len(values))
	core.CopyItems(store, 0, a.Elements, 0, start)
	core.CopyItems(store, rest, a.Elements, start+n, length-start-n)
	result := wrap(store)
	for i, v := range values {
		core.StoreItem(result, uint32(start+i), v)
	}
	return result
}

// With is Array.prototype.with.
//
//quince:method Array.prototype.with 2
func With(this, position, v Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	index := FromEnd(core.ToInteger(position), length)
	if uint(index) >= uint(length) {
		core.ThrowRangeError("Invalid index : %s", position)
	}
	if !isPacked(o, length) {
		return gather(length, func(i int) Value {
			if i == index {
				return v
			}
			return core.GetAt(o, i)
		})
	}
	result := copyOf(core.ArrayOf(o), 0, length)
	core.StoreItem(result, uint32(index), v)
	return result
}
