package arrays

// Operations on runs of items in the stores of fast arrays.

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// maxRoom is the most items that a fast path puts in a store.
const maxRoom = 1 << 29

// isNarrow reports whether a kind has 4-byte items.
func isNarrow(kind layout.Kind) bool { return kind < layout.KindF64s }

// holdsCells reports whether the items of a kind may point into the heap.
func holdsCells(kind layout.Kind) bool { return kind > layout.KindHoleyF64s }

// items views a store, which may have fewer items than the view.
//
//quince:inline always
func items[T any](store *layout.Counted) []T {
	return intrinsic.Items[T](store, layout.ItemsOffset, int(store.Count))
}

// used counts the leading items of a fast array's store that are elements or holes. Only holes follow.
//
//quince:inline
func used(a *layout.Array) int {
	if core.IsHoley(a.Elements.Kind()) {
		return int(min(a.Length, a.Elements.Count))
	}
	return int(a.Packed)
}

// isStored reports whether o is a fast array that still has a length, with an item for every index.
//
//quince:inline
func isStored(o Value, length int) bool {
	if core.KindOf(o) != layout.KindArray || int(core.ArrayOf(o).Length) != length {
		return false
	}
	a := core.ArrayOf(o)
	return a.Packed == a.Length && length != 0 && !core.IndexedPrototypes || core.IsFastArray(o) && used(a) == length
}

// setUsed sets the length of an array for which isStored will then hold.
func setUsed(a *layout.Array, length int) {
	if a.Length = uint32(length); !core.IsHoley(a.Elements.Kind()) {
		a.Packed = a.Length
	}
}

// wrap makes an array of all the items of a store.
//
//quince:inline
func wrap(store *layout.Counted) Value {
	array := core.NewArray(store, store.Count)
	if core.IsHoley(store.Kind()) {
		core.ArrayOf(array).Packed = 0
	}
	return array
}

// newUnfilled allocates a store whose items the caller fills, with core.CopyItems, before it allocates again.
//
//quince:inline
func newUnfilled(kind layout.Kind, n int) *layout.Counted {
	size := 8 * uintptr(n)
	if isNarrow(kind) {
		size /= 2
	}
	return gc.NewUnfilled(uint32(kind), uint32(n), size)
}

// copyOf makes an array of n items of a fast array's store, of the same kind.
//
//quince:inline
func copyOf(a *layout.Array, start, n int) Value {
	store := newUnfilled(a.Elements.Kind(), n)
	core.CopyItems(store, 0, a.Elements, start, n)
	return wrap(store)
}

// moveItems copies n items within a store.
func moveItems(store *layout.Counted, to, from, n int) {
	switch kind := store.Kind(); {
	case holdsCells(kind):
		copy(items[Value](store)[to:to+n], items[Value](store)[from:from+n])
	case isNarrow(kind):
		copy(items[uint32](store)[to:to+n], items[uint32](store)[from:from+n])
	default:
		copy(items[uint64](store)[to:to+n], items[uint64](store)[from:from+n])
	}
}

// unionKind returns a kind that holds the items of two.
func unionKind(a, b layout.Kind) layout.Kind {
	holey := core.IsHoley(a) || core.IsHoley(b)
	switch {
	case a == b:
		return a
	case holdsCells(a) || holdsCells(b):
		if holey {
			return layout.KindHoleyValues
		}
		return layout.KindValues
	case holey:
		return layout.KindHoleyF64s
	}
	return layout.KindF64s
}

// replaceItems puts values in the place of n items of an array for which isStored holds.
func replaceItems(array Value, start, n int, values []Value) {
	a := core.ArrayOf(array)
	old := int(a.Length)
	length := old - n + len(values)
	if length > int(a.Elements.Count) {
		core.Reshape(a, a.Elements.Kind(), length+length/2+4)
	}
	switch dropped := old - length; {
	case dropped == 0:
	case dropped > 0 && start+shortMove < old-start-n && (dropped%2 == 0 || !isNarrow(a.Elements.Kind())):
		moveItems(a.Elements, dropped, 0, start)
		trimFront(a, dropped)
	default:
		moveItems(a.Elements, start+len(values), start+n, old-start-n)
		if dropped > 0 {
			core.Resize(array, uint32(length))
		}
	}
	setUsed(a, length)
	for i, v := range values {
		core.StoreItem(array, uint32(start+i), v)
	}
}

// shortMove is how many items it is better to move than to give up room at the front of a store.
const shortMove = 16

// trimFront drops the first n items of an array's store, which make a whole number of words.
func trimFront(a *layout.Array, n int) {
	if isNarrow(a.Elements.Kind()) {
		n /= 2
	}
	a.Elements = gc.TrimFront(a.Elements, 8*uintptr(n))
}

// Repeat fills some bytes with their first 1<<shift, which are 8 at most. It takes no barrier.
func Repeat(bytes []byte, shift uint) {
	size := 1 << (shift & 3)
	if len(bytes) < 8 {
		for i := size; i < len(bytes); i++ {
			bytes[i] = bytes[i-size]
		}
		return
	}
	at := intrinsic.Address(&bytes[0])
	word, end := uint64(0), at+uintptr(len(bytes))
	for i := range size {
		word |= uint64(bytes[i]) << (8 * uint(i) & 63)
	}
	for ; size < 8; size *= 2 {
		word |= word << (8 * uint(size) & 63)
	}
	for ; at+64 <= end; at += 64 {
		block := intrinsic.Pointer[[8]uint64](at)
		block[0], block[1], block[2], block[3], block[4], block[5], block[6], block[7] = word, word, word, word, word, word, word, word
	}
	for ; at+8 < end; at += 8 {
		*intrinsic.Pointer[uint64](at) = word
	}
	*intrinsic.Pointer[uint64](end - 8) = word
}

// Reverse reverses a run. It takes no barrier.
func Reverse[T any](run []T) {
	for i, j := 0, len(run)-1; i < j; i, j = i+1, j-1 {
		run[i], run[j] = run[j], run[i]
	}
}

// noteStores tells the collector of stores, made with no barrier, to n items of a store from start.
//
//quince:inline
func noteStores(store *layout.Counted, start, n int) {
	if holdsCells(store.Kind()) {
		gc.BarrierRange(&store.Header, layout.ItemsOffset+8*uintptr(start), 8*uintptr(n))
	}
}

func reverseItems(store *layout.Counted, n int) {
	if isNarrow(store.Kind()) {
		Reverse(items[uint32](store)[:n])
	} else {
		Reverse(items[uint64](store)[:n])
		noteStores(store, 0, n)
	}
}

// fillItems stores v in a run of a fast array's elements, and reports whether it could.
func fillItems(array Value, start, end int, v Value) bool {
	a := core.ArrayOf(array)
	if !core.IsFastArray(array) || end > int(a.Length) || end > maxRoom || start > used(a)+sparseLength {
		return false
	}
	if end > int(a.Elements.Count) {
		core.Reshape(a, a.Elements.Kind(), end)
	}
	core.StoreItem(array, uint32(start), v)
	store, shift := a.Elements, uint(3)
	if isNarrow(store.Kind()) {
		shift = 2
	}
	if Repeat(items[byte](store)[start<<shift:end<<shift], shift); v.IsCell() {
		noteStores(store, start, end-start)
	}
	if !core.IsHoley(store.Kind()) {
		a.Packed = max(a.Packed, uint32(end))
	}
	return true
}
