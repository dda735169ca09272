// Package gc is the allocator and collector that compiled programs carry. It is written in the
// runtime's subset of Go, never allocates, and imports only layout, intrinsic and the OS layer.
package gc

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

var top, limit uintptr

// NewCell allocates a sized cell in the nursery. Its words are garbage: the caller fills every one
// that the collector reads before the next safepoint, and needs no barrier to do so.
//
//quince:inline
func NewCell(cellType uint32, words uintptr) *layout.Header {
	at := top
	if intrinsic.Unlikely(at+8*words > limit) {
		at = refill(8 * words)
	}
	top = at + 8*words
	*intrinsic.Pointer[uint64](at) = uint64(cellType) | uint64(words)<<32
	return intrinsic.Pointer[layout.Header](at)
}

// NewCounted allocates a counted cell whose items take so many bytes. Aux is 0, and the items are
// zero, which is a valid value and a valid pointer. A large cell is born Watched, so stores into
// any counted cell take the barrier.
func NewCounted(cellType uint32, count uint32, itemBytes uintptr) *layout.Counted {
	cell := NewUnfilled(cellType, count, itemBytes)
	clear(intrinsic.Items[uint64](cell, layout.ItemsOffset, int(itemBytes+7)/8))
	return cell
}

// NewUnfilled is NewCounted for items that the caller fills before the next safepoint, or that the
// collector never reads.
//
//quince:inline
func NewUnfilled(cellType uint32, count uint32, itemBytes uintptr) *layout.Counted {
	size := layout.ItemsOffset + (itemBytes+7)&^7
	at := top
	if intrinsic.Unlikely(at+size > limit) {
		at = refill(size)
	}
	top = at + size
	*intrinsic.Pointer[uint64](at) = uint64(cellType)
	*intrinsic.Pointer[uint64](at + 8) = uint64(count)
	return intrinsic.Pointer[layout.Counted](at)
}

// refill makes room for size bytes at the address that it returns. It is the safepoint.
//
//quince:cold
//quince:safepoint
func refill(size uintptr) uintptr {
	const chunk = 1 << 26
	at := reserve(max(size, chunk))
	limit = at + max(size, chunk)
	return at
}

// Barrier follows a store of a value or pointer at a byte offset in a cell.
//
//quince:inline always
func Barrier(parent *layout.Header, offset uintptr) {
	if intrinsic.Unlikely(parent.Info&layout.Watched != 0) {
		remember(parent, offset)
	}
}

// BarrierRange follows stores of values or pointers into so many bytes at an offset in a cell.
func BarrierRange(parent *layout.Header, offset, bytes uintptr) {
	Barrier(parent, offset)
}

//quince:cold
func remember(parent *layout.Header, offset uintptr) {
	parent.Info &^= layout.Watched
}

func reserve(size uintptr) uintptr { panic("no memory") }
