package core

// An array is fast while its elements are plain data in its own store, its length is writable and it
// is extensible. Any other array has an Elsewhere store, and keeps its elements as ordinary objects do.
// In a holey store every item without an element is Hole; in the others the items from Packed on mean nothing.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// maxPreallocated is the greatest length for which `new Array(n)` allocates a store.
const maxPreallocated = 1 << 25

// ArrayOf returns the struct of an array.
func ArrayOf(array Value) *layout.Array { return intrinsic.Untag[layout.Array](array) }

func arrayType() uint32 { return intrinsic.Pointer[layout.Shape](intrinsic.Linked("shape.Array")).Type }

// IsOriginalArray reports whether v is an array with Array.prototype and no named properties but length.
//
//quince:inline
func IsOriginalArray(v Value) bool { return v.IsObject() && objectOf(v).Type == arrayType() }

// NewArray makes an array of the first items of a store that is not holey.
//
//quince:inline
func NewArray(elements *layout.Counted, length uint32) Value {
	a := intrinsic.Cast[layout.Array](gc.NewCell(arrayType(), layout.ArrayWords))
	intrinsic.Init(&a.Overflow, nil)
	intrinsic.Init(&a.Elements, elements)
	a.Packed, a.Length = length, length
	return Box(a)
}

// NewStore allocates a store of a kind with room for n elements.
func NewStore(kind layout.Kind, n int) *layout.Counted {
	if kind < layout.KindF64s {
		return gc.NewUnfilled(uint32(kind), uint32(n), 4*uintptr(n))
	}
	if !IsHoley(kind) {
		return gc.NewCounted(uint32(kind), uint32(n), 8*uintptr(n))
	}
	store := newHoles(n)
	store.Type = uint32(kind)
	return store
}

// NewEmptyArray makes an empty array of values, with room to Push so many.
func NewEmptyArray(room int) Value { return NewArray(NewList(room), 0) }

// NewArrayOf is CreateArrayFromList.
func NewArrayOf(values []Value) Value {
	store := gc.NewUnfilled(uint32(layout.KindValues), uint32(len(values)), 8*uintptr(len(values)))
	for i, v := range values {
		intrinsic.Init(&Items(store)[i], v)
	}
	return NewArray(store, uint32(len(values)))
}

// ArrayCreate is ECMA-262 10.4.2.2 with Array.prototype: an array of holes, with an empty store of a kind.
func ArrayCreate(length int, kind layout.Kind) Value {
	if uint(length) > maxIndex+1 {
		ThrowRangeError("Invalid array length")
	}
	room := 0
	if length <= maxPreallocated {
		room = length
	}
	array := NewArray(NewStore(kind, room), 0)
	ArrayOf(array).Length = uint32(length)
	return array
}

// IsArray is ECMA-262 7.2.2, which sees through proxies.
//
//quince:inline
//quince:primitive
func IsArray(v Value) bool {
	return v.IsObject() && (KindOf(v) == layout.KindArray || IsProxy(v) && KindOf(unwrapProxies(v)) == layout.KindArray)
}

func isFast(a *layout.Array) bool { return a.Elements.Aux != layout.Elsewhere }

// IsFastArray reports whether v is a fast array whose holes are simply missing: ArrayItem, Push, Pop,
// StoreItem and Resize then do what the generic operations would, and run no program's code.
//
//quince:inline
func IsFastArray(v Value) bool {
	return Is(v, layout.KindArray) && isFast(ArrayOf(v)) && !IndexedPrototypes
}

// IsHoley reports whether a kind of store may have holes.
func IsHoley(kind layout.Kind) bool {
	return kind == layout.KindHoleyValues || kind == layout.KindHoleyF64s
}

//quince:inline always
func words32(store *layout.Counted) []uint32 {
	return intrinsic.Items[uint32](store, layout.ItemsOffset, int(store.Count))
}

// storeItem returns item i of a store of any kind.
//
//quince:inline
func storeItem(store *layout.Counted, i uint32) Value {
	switch kind := store.Kind(); {
	case kind >= layout.KindF64s:
		return Items(store)[i]
	case kind == layout.KindI32s:
		return layout.Int(int32(words32(store)[i]))
	}
	return Integer(int(words32(store)[i]))
}

// ArrayItem returns an element of a fast array, or Hole.
//
//quince:inline
func ArrayItem(a *layout.Array, index uint32) Value {
	store := a.Elements
	if index < a.Packed {
		return storeItem(store, index)
	}
	if IsHoley(store.Kind()) && index < store.Count {
		return Items(store)[index]
	}
	return hole
}

// writeItem stores v in a store if it fits the kind.
//
//quince:inline
func writeItem(store *layout.Counted, i uint32, v Value) bool {
	switch store.Kind() {
	case layout.KindI32s:
		n, ok := AsInt32(v)
		if ok {
			words32(store)[i] = uint32(n)
		}
		return ok
	case layout.KindU32s:
		if !v.IsNumber() {
			return false
		}
		n := uint32(int64(Float(v)))
		if Double(float64(n)) != Double(Float(v)) {
			return false
		}
		words32(store)[i] = n
		return true
	case layout.KindF64s, layout.KindHoleyF64s:
		if v.IsNumber() {
			intrinsic.Init(&Items(store)[i], Double(Float(v)))
		}
		return v.IsNumber()
	case layout.KindStrings:
		if !v.IsString() {
			return false
		}
	case layout.KindObjects:
		if !v.IsObject() {
			return false
		}
	}
	Items(store)[i] = v
	return true
}

// Reshape gives a fast array a store of a kind that is at least as wide, with room for so many elements.
func Reshape(a *layout.Array, kind layout.Kind, room int) {
	old, n := a.Elements, a.Packed
	if IsHoley(old.Kind()) {
		n = min(a.Length, old.Count)
	}
	store := old
	switch {
	case kind < layout.KindF64s:
		store = NewStore(kind, room)
		copy(words32(store), words32(old)[:n])
	case old.Kind() < layout.KindF64s:
		store = NewStore(kind, room)
		for i := range n {
			writeItem(store, i, storeItem(old, i))
		}
	case room != int(old.Count) || room == 0: // an empty store may be shared
		store = gc.NewUnfilled(uint32(kind), uint32(room), 8*uintptr(room))
		copy(intrinsic.Items[uint64](store, layout.ItemsOffset, room), intrinsic.Items[uint64](old, layout.ItemsOffset, int(n)))
		fallthrough
	default:
		store.Type = uint32(kind)
		if IsHoley(kind) {
			fill(Items(store)[n:], hole)
		} else {
			clear(intrinsic.Items[uint64](store, layout.ItemsOffset, room)[n:])
		}
	}
	a.Elements = store
	if IsHoley(kind) {
		a.Packed = 0
	}
}

func holeyKind(kind layout.Kind) layout.Kind {
	if kind == layout.KindF64s || kind == layout.KindHoleyF64s {
		return layout.KindHoleyF64s
	}
	return layout.KindHoleyValues
}

// widerKind returns the kind that a store becomes when v does not fit it.
func widerKind(kind layout.Kind, v Value) layout.Kind {
	switch {
	case kind < layout.KindF64s && v.IsNumber():
		return layout.KindF64s
	case IsHoley(kind):
		return layout.KindHoleyValues
	}
	return layout.KindValues
}

// storeInArray makes or replaces an element of a fast array, unless that would leave it too sparse.
func storeInArray(a *layout.Array, index uint32, v Value) bool {
	kind, room := a.Elements.Kind(), int(a.Elements.Count)
	if index > a.Packed {
		kind = holeyKind(kind)
	}
	if int(index) >= room {
		const gap = 1024
		switch {
		case index < a.Length && a.Length <= maxPreallocated:
			room = max(int(a.Length), room+room/2) // the length may be rising in steps
		case index < maxDense && int(index) <= maxSpread*int(a.Packed)+gap,
			IsHoley(a.Elements.Kind()) && staysDense(a.Elements, index, gap):
			room = grownCapacity(index)
		default:
			return false
		}
	}
	if kind != a.Elements.Kind() || room != int(a.Elements.Count) {
		Reshape(a, kind, room)
	}
	if !writeItem(a.Elements, index, v) {
		Reshape(a, widerKind(kind, v), room)
		writeItem(a.Elements, index, v)
	}
	if index == a.Packed && !IsHoley(kind) {
		a.Packed++
	}
	a.Length = max(a.Length, index+1)
	return true
}

// StoreItem makes or replaces a plain element of an array that is extensible and has a writable length.
func StoreItem(array Value, index uint32, v Value) {
	if a := ArrayOf(array); index >= a.Packed || !writeItem(a.Elements, index, v) {
		putElement(objectOf(array), index, v, layout.Plain)
	}
}

// Push appends to a fast array, or to one that no program has seen yet.
//
//quince:inline
func Push(array, v Value) {
	a := ArrayOf(array)
	if store, n := a.Elements, a.Length; store.Kind() == layout.KindValues && n == a.Packed && n < store.Count {
		Items(store)[n] = v
		a.Packed, a.Length = n+1, n+1
		return
	}
	pushSlowly(a, v)
}

func pushSlowly(a *layout.Array, v Value) {
	n := a.Length
	if store := a.Elements; n == a.Packed && n < store.Count && !IsHoley(store.Kind()) && writeItem(store, n, v) {
		a.Packed, a.Length = n+1, n+1
		return
	}
	if store := a.Elements; n == 0 && store.Count == 0 && isFast(a) && !v.IsNumber() && store.Kind() <= layout.KindValues {
		store = NewList(grownCapacity(0))
		Items(store)[0] = v
		a.Elements, a.Packed, a.Length = store, 1, 1
		return
	}
	if n > maxIndex {
		Put(Box(a), IntegerKey(int(n)), v, layout.Plain)
		ThrowRangeError("Invalid array length")
	}
	putElement(intrinsic.Cast[layout.Object](a), n, v, layout.Plain)
}

// Pop removes the last element of a fast array and returns it, or undefined.
func Pop(array Value) Value {
	a := ArrayOf(array)
	if a.Length == 0 {
		return undefined
	}
	a.Length--
	v := ArrayItem(a, a.Length)
	if v == hole {
		return undefined
	}
	makeHole(a, a.Length)
	return v
}

// makeHole deletes an element that a fast array has.
//
//quince:inline
func makeHole(a *layout.Array, index uint32) {
	store := a.Elements
	if index+1 == a.Packed {
		if a.Packed = index; store.Kind() >= layout.KindStrings {
			intrinsic.Init(&Items(store)[index], hole)
		}
		return
	}
	if !IsHoley(store.Kind()) {
		Reshape(a, holeyKind(store.Kind()), int(store.Count))
	}
	intrinsic.Init(&Items(a.Elements)[index], hole)
}

// Resize sets the length of a fast array.
func Resize(array Value, length uint32) {
	a := ArrayOf(array)
	store, used := a.Elements, a.Packed
	if IsHoley(store.Kind()) {
		used = min(a.Length, store.Count)
	}
	if length < used && store.Kind() > layout.KindF64s {
		fill(Items(store)[length:used], hole)
	}
	if length < a.Length && store.Count > 1024 && length < store.Count/8 {
		store.Count = 2*length + 16
	}
	a.Packed, a.Length = min(a.Packed, length), length
}

// moveElementsOut makes an array keep its elements as ordinary objects do.
func moveElementsOut(a *layout.Array) {
	if !isFast(a) {
		return
	}
	if a.Length != 0 {
		Reshape(a, layout.KindHoleyValues, int(a.Elements.Count))
		setElements(intrinsic.Cast[layout.Object](a), a.Elements)
	}
	a.Elements = ArrayOf(intrinsic.Builtin("Array.prototype")).Elements
}

func lengthAttributes(o *layout.Object) layout.Details {
	if shapeOf(o).Flags&layout.ShapeFixedLength != 0 {
		return 0
	}
	return layout.Writable
}

// defineLength is ArraySetLength (ECMA-262 10.4.2.4).
func defineLength(array Value, d Descriptor, throws bool) bool {
	a, o := ArrayOf(array), objectOf(array)
	length := a.Length
	if d.Has&HasValue != 0 {
		if length = uint32(ToInt32(d.Value)); float64(length) != ToNumber(d.Value) {
			ThrowRangeError("Invalid array length")
		}
		d.Value = Integer(int(length))
	}
	if !IsCompatible(d, DataDescriptor(Integer(int(a.Length)), lengthAttributes(o))) {
		return Refuse(throws, "Cannot redefine property: length")
	}
	kept := length
	if isFast(a) {
		Resize(array, length)
	} else {
		if length < a.Length {
			kept = truncateElements(o, length, a.Length)
		}
		a.Length = kept
	}
	if d.Has&^d.Attributes&layout.Writable != 0 {
		moveElementsOut(a)
		changeFlags(o, layout.ShapeFixedLength, 0)
	}
	return kept == length || Refuse(throws, "Cannot delete property '%s' of %s", Integer(int(kept)-1), array)
}

// LengthOf is LengthOfArrayLike.
//
//quince:inline
func LengthOf(object Value) int {
	if KindOf(object) == layout.KindArray {
		return int(ArrayOf(object).Length)
	}
	return ToLength(Get(object, lengthKey()))
}
