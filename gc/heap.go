package gc

// The heap is one range of addresses, mapped from both ends as it is needed:
//
//	| old space -> ...        ... <- large cells | nursery | mark bits | block offsets |
//	start       oldTop        large.start        nursery   bits
//
// So one comparison tells a minor collection that a reference is of no interest to it. The gap in the
// middle always has room for all of the nursery.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
)

const (
	mega     = 1 << 20
	hugePage = 2 * mega

	heapRange = 32 << 30 // a block offset counts words in 32 bits
	// granule is the unit of mapping. Its part of the block offsets is a whole page.
	granule = sys.MaxPage / 4 * blockSize
)

var heap struct {
	start, oldTop uintptr
	oldTouched    uintptr // the highest oldTop since pages were last given back

	nursery, nurserySize uintptr

	bits    uintptr // one for each word from start to here
	offsets uintptr

	unmapped, unmappedEnd uintptr
}

func startHeap() {
	heap.start = alignUp(sys.VacantRange(), granule)
	fixAddresses(&heap.start)
	heap.bits = heap.start + heapRange
	heap.offsets = heap.bits + heapRange/64
	heap.oldTop, heap.oldTouched = heap.start, heap.start
	heap.nursery, heap.nurserySize = heap.bits-maxNursery, minNursery
	heap.unmapped, heap.unmappedEnd = heap.start, heap.nursery
	large.start, large.cursor = heap.nursery, heap.nursery
	if !mapRange(heap.nursery, heap.bits) {
		OutOfMemory()
	}
	emptyNursery()
}

// fixAddresses makes counts repeat, since some tables hash addresses.
//
//quince:when option:counts
func fixAddresses(start *uintptr) { *start = min(*start, 1<<40) }

// makeRoom maps memory for the survivors of a nursery and for large cells from an address up, and
// reports whether it could.
func makeRoom(nurserySize, largeStart uintptr) bool {
	if heap.oldTop+nurserySize > largeStart {
		return false
	}
	if to := min(alignUp(heap.oldTop+nurserySize, granule), heap.unmappedEnd); to > heap.unmapped {
		if !mapRange(heap.unmapped, to) {
			return false
		}
		heap.unmapped = to
	}
	if from := max(largeStart&^(granule-1), heap.unmapped); from < heap.unmappedEnd {
		if !mapRange(from, heap.unmappedEnd) {
			return false
		}
		heap.unmappedEnd = from
	}
	return true
}

// mapRange maps whole granules, with their mark bits and block offsets. A small heap stays in small
// pages at both ends.
func mapRange(from, to uintptr) bool {
	first, blocks := (from-heap.start)/blockSize, (to-from)/blockSize
	if !sys.MapAt(from, to-from) {
		return false
	}
	if !sys.MapAt(heap.bits+8*first, 8*blocks) || !sys.MapAt(heap.offsets+4*first, 4*blocks) {
		OutOfMemory()
	}
	if from, to = max(from, heap.start+2*hugePage), min(to, heap.nursery-hugePage); from < to {
		sys.PreferHugePages(from, to-from)
	}
	return true
}

func emptyNursery() {
	bump.top, bump.limit = heap.nursery, heap.nursery+heap.nurserySize
	if load(intrinsic.Linked("link:stress"))|load(intrinsic.Linked("link:stats")) != 0 {
		bump.limit = 0
	}
}

// IsStatic reports whether a cell lies in the executable.
func IsStatic(cell *layout.Header) bool { return !inHeap(intrinsic.Address(cell)) }

func inHeap(at uintptr) bool { return at-heap.start < heap.bits-heap.start }

// mayBeYoung reports whether an address is in the nursery or among the large cells.
func mayBeYoung(at uintptr) bool { return at-large.start < heap.bits-large.start }

func alignUp(n, to uintptr) uintptr { return (n + to - 1) &^ (to - 1) }

func load(at uintptr) uintptr { return *intrinsic.Pointer[uintptr](at) }

func store(at, word uintptr) { *intrinsic.Pointer[uintptr](at) = word }

func clearBytes(from, to uintptr) { clear(intrinsic.Memory[byte](from, int(to-from))) }

// move copies size bytes, a multiple of 8, to a lower address or another space.
//
//quince:inline
func move(to, from, size uintptr) {
	if intrinsic.Unlikely(size > 128) {
		copy(intrinsic.Memory[byte](to, int(size)), intrinsic.Memory[byte](from, int(size)))
		return
	}
	for i := uintptr(0); i < size; i += 8 {
		store(to+i, load(from+i))
	}
}

// release gives back the whole pages in a range, and returns the part that now reads as zeros.
func release(from, to uintptr) (start, end uintptr) {
	start, end = alignUp(from, sys.MaxPage), to&^(sys.MaxPage-1)
	if start >= end {
		return to, to
	}
	sys.Release(start, end-start)
	return start, end
}

// A list is a growing array of words outside the heap.
type list struct{ base, size, capacity uintptr }

//quince:inline
func (l *list) push(word uintptr) {
	if intrinsic.Unlikely(l.size == l.capacity) {
		l.resize(max(2*l.capacity, sys.MaxPage))
	}
	store(l.base+l.size, word)
	l.size += 8
}

//quince:inline always
func (l *list) pop() uintptr {
	l.size -= 8
	return load(l.base + l.size)
}

//quince:cold
func (l *list) resize(capacity uintptr) {
	l.base, l.capacity = sys.Remap(l.base, l.capacity, capacity), capacity
}

// reset empties the list, and gives its memory back if it has grown large.
func (l *list) reset() {
	if l.size = 0; l.capacity > mega {
		l.resize(mega)
	}
}

// bitOf returns the word of the bitmap that covers an address, and the address's bit in it.
//
//quince:inline always
func bitOf(at uintptr) (word, bit uintptr) {
	index := (at - heap.start) / 8
	return heap.bits + index/64*8, 1 << (index % 64)
}

// setBit sets the bit of an address, and reports whether it was clear.
//
//quince:inline
func setBit(at uintptr) bool {
	word, bit := bitOf(at)
	before := load(word)
	store(word, before|bit)
	return before&bit == 0
}

// takeBit clears the bit of an address, and reports whether it was set.
func takeBit(at uintptr) bool {
	word, bit := bitOf(at)
	before := load(word)
	store(word, before&^bit)
	return before&bit != 0
}
