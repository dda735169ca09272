// Package gc is the allocator and collector that compiled programs carry. It is written in the
// runtime's subset of Go, never allocates, and imports only layout, intrinsic, frames and sys.
//
// It is precise, generational and moving. Cells are born in a nursery. A minor collection copies the
// ones that are reachable to the old space; a major one marks the old space and slides it together.
// Large cells never move. The collector works on plain addresses, so its own frames hold no roots.
package gc

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
)

// LargeSize is the size, header included, from which a cell never moves.
const LargeSize = 64 << 10

// bump is the free part of the nursery. A limit of 0 sends every allocation to refill.
var bump struct{ top, limit uintptr }

// NewCell allocates a sized cell in the nursery. Its words are garbage: the caller fills every one
// that the collector reads before the next safepoint, and needs no barrier to do so.
//
//quince:inline
func NewCell(cellType uint32, words uintptr) *layout.Header {
	return NewHeader(cellType, uint32(words), words)
}

// NewHeader is NewCell for a header with any Info, as a small counted cell needs.
//
//quince:inline
func NewHeader(cellType, info uint32, words uintptr) *layout.Header {
	at := bump.top
	end := at + 8*words
	if intrinsic.Unlikely(end > bump.limit) {
		at = refill(8 * words)
		end = at + 8*words
	}
	bump.top = end
	*intrinsic.Pointer[uint64](at) = uint64(cellType) | uint64(info)<<32
	return intrinsic.Pointer[layout.Header](at)
}

// NewCounted allocates a counted cell whose items take so many bytes. Aux is 0, and the items are
// zero, which is a valid value and a valid pointer.
func NewCounted(cellType uint32, count uint32, itemBytes uintptr) *layout.Counted {
	if intrinsic.Unlikely(countedSize(itemBytes) >= LargeSize) {
		return startCounted(allocateLarge(countedSize(itemBytes), true), cellType, count)
	}
	cell := NewUnfilled(cellType, count, itemBytes)
	clear(intrinsic.Items[uint64](cell, layout.ItemsOffset, int((itemBytes+7)/8)))
	return cell
}

// NewUnfilled is NewCounted for items that the caller fills before the next safepoint, with no
// barrier, or that the collector never reads.
//
//quince:inline
func NewUnfilled(cellType uint32, count uint32, itemBytes uintptr) *layout.Counted {
	size, at := countedSize(itemBytes), bump.top
	if intrinsic.Unlikely(size >= LargeSize) {
		at = allocateLarge(size, false)
	} else {
		if intrinsic.Unlikely(at+size > bump.limit) {
			at = refill(size)
		}
		bump.top = at + size
	}
	return startCounted(at, cellType, count)
}

func countedSize(itemBytes uintptr) uintptr { return layout.ItemsOffset + (itemBytes+7)&^7 }

//quince:inline always
func startCounted(at uintptr, cellType uint32, count uint32) *layout.Counted {
	*intrinsic.Pointer[uint64](at) = uint64(cellType)
	*intrinsic.Pointer[uint64](at + 8) = uint64(count)
	return intrinsic.Pointer[layout.Counted](at)
}

// refill makes room in the nursery for size bytes at the address that it returns.
//
//quince:cold
//quince:safepoint
func refill(size uintptr) uintptr {
	observe(size)
	if bump.top+size > heap.nursery+heap.nurserySize {
		collect(false)
	}
	return bump.top
}

// allocateLarge returns the address of a young cell outside the nursery.
//
//quince:cold
//quince:safepoint
func allocateLarge(size uintptr, zeroed bool) uintptr {
	observe(size)
	if large.youngBytes+size > youngLargeBudget() {
		collect(false)
	}
	at := claimSpan(size, zeroed)
	if at == 0 {
		collect(true)
		if at = claimSpan(size, zeroed); at == 0 {
			OutOfMemory()
		}
	}
	return at
}

// observe precedes each allocation that is not inline, which under --stats or --gc-stress is all.
func observe(size uintptr) {
	if heap.start == 0 {
		startHeap()
	}
	stats.allocations++
	stats.bytes += uint64(size)
	stress()
}

// Collect runs a collection now.
//
//quince:safepoint
func Collect(major bool) {
	if heap.start != 0 {
		collect(major)
	}
}

// OutOfMemory ends the program with a message that says so.
//
//quince:cold
func OutOfMemory() { sys.OutOfMemory() }

// TrimFront drops so many bytes of items, a multiple of 8, from the front of an array's store, and
// returns what is left. The caller replaces the only reference to the store.
func TrimFront(items *layout.Counted, bytes uintptr) *layout.Counted {
	from := intrinsic.Address(items)
	header, aux, count := load(from), items.Aux, items.Count-uint32(bytes>>itemShift(items.Kind()))
	store(from, (from+bytes)<<forwardShift)
	store(from+bytes, header)
	store(from+bytes+8, uintptr(count)|uintptr(aux)<<32)
	return intrinsic.Pointer[layout.Counted](from + bytes)
}

// afterTrims returns where the cell that was at an address starts now.
func afterTrims(cell uintptr) uintptr {
	for kindOf(load(cell)) == layout.KindForwarded {
		cell = load(cell) >> forwardShift
	}
	return cell
}
