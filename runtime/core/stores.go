package core

// Copying runs of items between the stores of arrays.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

//quince:inline always
func itemsFrom[T any](store *layout.Counted, start, n int) []T {
	return intrinsic.Items[T](store, layout.ItemsOffset, 0)[start : start+n]
}

// CopyItems copies n items into a store of a kind at least as wide. It takes no barrier.
func CopyItems(to *layout.Counted, at int, from *layout.Counted, start, n int) {
	switch kind := from.Kind(); {
	case kind >= layout.KindF64s:
		copy(itemsFrom[uint64](to, at, n), itemsFrom[uint64](from, start, n))
	case to.Kind() < layout.KindF64s:
		copy(itemsFrom[uint32](to, at, n), itemsFrom[uint32](from, start, n))
	case kind == layout.KindU32s:
		Widen(itemsFrom[float64](to, at, n), itemsFrom[uint32](from, start, n))
	case to.Kind() <= layout.KindHoleyF64s:
		Widen(itemsFrom[float64](to, at, n), itemsFrom[int32](from, start, n))
	default:
		tagged := itemsFrom[uint64](to, at, n)
		for i, x := range itemsFrom[int32](from, start, n) {
			tagged[i] = uint64(layout.Int(x))
		}
	}
}

// Widen converts a run of numbers to doubles.
func Widen[T int8 | uint8 | int16 | uint16 | int32 | uint32 | float32](to []float64, from []T) {
	for i, x := range from {
		to[i] = float64(x)
	}
}

// appendPacked appends the packed elements of one array to another if they surely fit its store, and counts them.
func appendPacked(to, from *layout.Array) uint32 {
	store, kind, at, n := to.Elements, from.Elements.Kind(), to.Length, from.Packed
	fits := store.Kind() == kind || store.Kind() == layout.KindValues || store.Kind() == layout.KindF64s && kind < layout.KindF64s
	if n == 0 || !fits || to.Packed != at || at+n > store.Count {
		return 0
	}
	if CopyItems(store, int(at), from.Elements, 0, int(n)); kind > layout.KindHoleyF64s {
		gc.BarrierRange(&store.Header, layout.ItemsOffset+8*uintptr(at), 8*uintptr(n))
	}
	to.Packed, to.Length = at+n, at+n
	return n
}
