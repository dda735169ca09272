package gc

// Marking sets the bit of a cell's first word as it is reached, and those of its other words as it is
// scanned. A large cell has only the first.

import (
	"quince/runtime/frames"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Shapes is the KindWeakValues of the shapes that are made at run time: item i has the id
// FirstShape+i. An object keeps alive the shape that its header names.
var (
	Shapes     *layout.Counted
	FirstShape uint32
)

func mark() {
	current = marking
	visitRoots()
	table := intrinsic.Linked("link:objects")
	for i := range load(table) {
		markShape(load(frames.Relative(table + 8 + 4*i)))
	}
	for at := statics.base; at < statics.base+statics.size; at += 8 {
		markShape(load(load(at)))
	}
	for lastType := uint32(0); pending.size > 0; {
		cell := pending.pop()
		if intrinsic.Unlikely(kindOf(load(cell)) == layout.KindForwarded) {
			wakeWaiters(cell)
		}
		if header := load(cell); uint32(header) != lastType {
			lastType = uint32(header)
			markShape(header)
		}
		from, at, end := open(cell)
		for at > from { // so that cells are scanned in the order in which they were copied
			if at -= 8; load(at) >= leastCell {
				markTarget(load(at))
			}
		}
		if cell < heap.oldTop {
			markWords(cell, end)
		}
	}
	pending.reset()
}

//quince:inline always
func markTarget(word uintptr) {
	if cell := word & payload; inHeap(cell) && setBit(cell) {
		pending.push(cell)
	}
}

//quince:inline
func markShape(header uintptr) {
	if kindOf(header) >= layout.FirstObjectKind && Shapes != nil && typeIndex(header) >= uintptr(FirstShape) {
		item := intrinsic.Address(Shapes) + layout.ItemsOffset + 8*(typeIndex(header)-uintptr(FirstShape))
		visitValues(item, item+8)
	}
}

// isMarked reports whether a value is safe from this collection so far.
func isMarked(value uintptr) bool {
	if value < leastCell || !inHeap(value&payload) {
		return true
	}
	word, bit := bitOf(value & payload)
	return load(word)&bit != 0
}

//quince:inline
func markWords(from, to uintptr) {
	word, first := bitOf(from)
	lastWord, last := bitOf(to - 8)
	for ; word < lastWord; word, first = word+8, 1 {
		store(word, load(word)|-first)
	}
	store(word, load(word)|(2*last-first))
}
