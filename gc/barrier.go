package gc

// The write barrier. Old and static cells are Watched. The first store into one clears the bit and
// lists the cell, so later stores cost only the test. A big array stays Watched instead, and lists just
// the card, 512 aligned bytes, that received a young reference, until so many stores have come that
// scanning all of it is cheaper. Between major collections the mark bits say which cards are listed.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

const (
	cardSize = 512
	// cardedSize is the size above which an array has cards.
	cardedSize = 4 * cardSize
	// storeCost is how many bytes can be scanned in the time of one call of remember.
	storeCost = 128
)

var (
	remembered list // cells
	cards      list // of each: its cell if that is a KindRecords or else 0, its start and its end
)

// pressure adds up the cost of the recent stores into a few big arrays, which it knows by their ends.
var pressure [16]struct{ end, cost uintptr }

// Barrier follows a store of a value or pointer at a byte offset in a cell.
//
//quince:inline always
func Barrier(parent *layout.Header, offset uintptr) {
	if intrinsic.Unlikely(parent.Info&layout.Watched != 0) {
		remember(parent, offset)
	}
}

// BarrierRange follows stores of values or pointers into so many bytes at an offset in a cell.
//
//quince:inline
func BarrierRange(parent *layout.Header, offset, bytes uintptr) {
	if intrinsic.Unlikely(parent.Info&layout.Watched != 0) {
		rememberRange(parent, offset, bytes)
	}
}

//quince:cold
func remember(parent *layout.Header, offset uintptr) {
	cell := intrinsic.Address(parent)
	if end := cardedEnd(cell); end != 0 && mayBeYoung(load(cell+offset)&payload) {
		listCard(cell, end, cell+offset)
	}
}

//quince:cold
func rememberRange(parent *layout.Header, offset, bytes uintptr) {
	cell := intrinsic.Address(parent)
	if end := cardedEnd(cell); end != 0 {
		for at := cell + offset; at < cell+offset+bytes; at = at&^(cardSize-1) + cardSize {
			listCard(cell, end, at)
		}
	}
}

// cardedEnd returns the end of a cell that should go on using cards. It lists any other as a whole.
func cardedEnd(cell uintptr) uintptr {
	header := load(cell)
	kind := kindOf(header)
	if !inHeap(cell) {
		store(cell, header&^watched)
		statics.push(cell)
		return 0
	}
	if kind >= layout.KindF64s && kind <= layout.KindEphemerons || kind == layout.KindRecords {
		if size := sizeOfCounted(cell, header); size > cardedSize {
			end := cell + size
			p := &pressure[end*0x9E3779B97F4A7C15>>60]
			if p.end != end {
				p.end, p.cost = end, 0
			}
			if p.cost += storeCost; p.cost < size {
				return end
			}
		}
	}
	store(cell, header&^watched)
	remembered.push(cell)
	return 0
}

func listCard(cell, end, at uintptr) {
	card := at &^ (cardSize - 1)
	from := max(card, cell+layout.ItemsOffset)
	if !setBit(from) {
		return
	}
	if kindOf(load(cell)) != layout.KindRecords {
		cell = 0
	}
	cards.push(cell)
	cards.push(from)
	cards.push(min(card+cardSize, end))
}

// visitRemembered visits what the barrier has listed, watches it again, and returns a measure of that
// work in bytes.
func visitRemembered() (cost uintptr) {
	for cards.size > 0 {
		to, from, records := cards.pop(), cards.pop(), cards.pop()
		takeBit(from)
		if records != 0 {
			visitRecords(records, from, to)
		} else {
			visitValues(from, to)
		}
		cost += cardSize / 8
	}
	for remembered.size > 0 {
		cell := afterTrims(remembered.pop())
		if header := load(cell); header&watched == 0 {
			store(cell, header|watched)
			visitCell(cell)
			cost += sizeOf(cell, header) / 8
		}
	}
	cards.reset()
	remembered.reset()
	clear(pressure[:])
	return cost
}
