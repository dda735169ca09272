package gc

// The heap is one reservation, of which only the touched pages cost anything:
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

	maxHeap = 32 << 30 // a block offset counts words in 32 bits
	minHeap = 16 * mega
)

var heap struct {
	start, oldTop uintptr
	oldTouched    uintptr // the highest oldTop since pages were last given back

	nursery, nurserySize uintptr
	maxNursery           uintptr

	bits    uintptr // one for each word from start to here
	offsets uintptr
}

func reserveHeap() {
	for size := uintptr(maxHeap); size >= minHeap; size = (size - size/4) &^ (hugePage - 1) {
		if at := sys.Reserve(hugePage + size + size/32); at != 0 {
			heap.start = alignUp(at, hugePage)
			heap.bits = heap.start + size
			heap.offsets = heap.bits + size/64
			heap.maxNursery = min(maxNursery, alignUp(size/16, hugePage))
			break
		}
	}
	if heap.start == 0 {
		OutOfMemory()
	}
	heap.oldTop, heap.oldTouched = heap.start, heap.start
	heap.nursery, heap.nurserySize = heap.bits-heap.maxNursery, minNursery
	large.start, large.cursor = heap.nursery, heap.nursery
	// A small heap stays in small pages at both ends.
	sys.PreferHugePages(heap.start+2*hugePage, heap.nursery-heap.start-3*hugePage)
	emptyNursery()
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
