package gc

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Formats says where the references in structs are. The compiler fills it.
var Formats [0]layout.Format

// The header as one word.
const (
	watched = layout.Watched << 32
	// forwardShift places an address above the kind of a KindForwarded header.
	forwardShift = 8
)

const (
	payload   = layout.PayloadMask
	leastCell = layout.TagString << layout.TagShift // the lowest value that holds a pointer
)

func kindOf(header uintptr) layout.Kind { return layout.Kind(header) }

func typeIndex(header uintptr) uintptr { return uintptr(uint32(header) >> layout.ShapeShift) }

func sizedBytes(header uintptr) uintptr { return 8 * uintptr(uint8(header>>32)) }

func countOf(cell uintptr) uintptr { return uintptr(*intrinsic.Pointer[uint32](cell + 8)) }

func itemShift(kind layout.Kind) uintptr {
	switch {
	case kind <= layout.KindU32s:
		return 2
	case kind >= layout.KindLatin1:
		return uintptr(kind - layout.KindLatin1)
	}
	return 3
}

//quince:inline
func sizeOf(cell, header uintptr) uintptr {
	if size := sizedBytes(header); size != 0 {
		return size
	}
	return sizeOfCounted(cell, header)
}

func sizeOfCounted(cell, header uintptr) uintptr {
	bytes := countOf(cell) << (itemShift(kindOf(header)) & 63)
	if kindOf(header) == layout.KindRecords {
		bytes *= uintptr(Formats[typeIndex(header)].Words)
	}
	return countedSize(bytes)
}

// A pass is what visiting a reference means.
type pass uint8

const (
	copying pass = iota
	marking
	updating
	// A root may be listed twice, and updating it twice would be wrong. So one pass updates it and
	// sets its lowest bit, and the next clears the bit.
	updatingRoots
	settlingRoots
	verifying
)

var current pass

// visit applies the current pass to the word at an address, which is a pointer or a boxed one.
func visit(at uintptr) {
	word := load(at)
	switch current {
	case copying:
		noteIfYoung(at, word)
	case marking:
		markTarget(word)
	case updating:
		updateTarget(at, word)
	case updatingRoots:
		if word&1 == 0 && hasMoved(word) {
			store(at, moved(word)|1)
		}
	case settlingRoots:
		if word&1 != 0 {
			store(at, word&^1)
		}
	default:
		verifyTarget(at, word)
	}
}

func visitValues(from, to uintptr) {
	for at := from; at < to; at += 8 {
		if load(at) >= leastCell {
			visit(at)
		}
	}
}

func visitPointers(from, to uintptr) {
	for at := from; at < to; at += 8 {
		if load(at) != 0 {
			visit(at)
		}
	}
}

//quince:inline
func visitStruct(start uintptr, f *layout.Format) {
	pointers := uint64(f.Pointers)
	for words := pointers | uint64(f.Values); words != 0; words &= words - 1 {
		i := uintptr(intrinsic.TrailingZeros64(words))
		if word := load(start + 8*i); word >= leastCell || word != 0 && pointers>>(i&63)&1 != 0 {
			visit(start + 8*i)
		}
	}
}

// visitRecords visits the structs of a KindRecords that overlap a range of addresses.
func visitRecords(cell, from, to uintptr) {
	f := &Formats[typeIndex(load(cell))]
	size := 8 * uintptr(f.Words)
	for at := from - (from-cell-layout.ItemsOffset)%size; at < to; at += size {
		visitStruct(at, f)
	}
}

// open visits all the references of a cell except a run of values, which it leaves to the caller's
// own loop. It returns that run and the cell's end.
//
//quince:inline always
func open(cell uintptr) (from, to, end uintptr) {
	header := load(cell)
	if kindOf(header) == layout.KindObject && load(cell+8) == 0 {
		end = cell + sizedBytes(header)
		return cell + 8*layout.ObjectWords, end, end
	}
	return openAny(cell, header)
}

func openAny(cell, header uintptr) (from, to, end uintptr) {
	index := uintptr(kindOf(header))
	switch {
	case kindOf(header) < layout.FirstSizedKind:
		return openCounted(cell, header)
	case kindOf(header) == layout.KindRecord:
		index = typeIndex(header)
	case Formats[index].Words == 0:
		index = uintptr(layout.KindObject)
	}
	f := &Formats[index]
	visitStruct(cell, f)
	end = cell + sizedBytes(header)
	return cell + 8*uintptr(f.Words), end, end
}

func openCounted(cell, header uintptr) (from, to, end uintptr) {
	from, end = cell+layout.ItemsOffset, cell+sizeOfCounted(cell, header)
	switch kind := kindOf(header); {
	case kind >= layout.KindStrings && kind <= layout.KindHoleyValues:
		return from, end, end
	case kind == layout.KindWeakValues || kind == layout.KindEphemerons:
		if current != marking {
			return from, end, end
		}
		markWeakly(cell, from, end)
	case kind == layout.KindRecords:
		visitRecords(cell, from, end)
	case kind == layout.KindWideScope:
		visitPointers(from, from+8)
		return from + 8, end, end
	case kind == layout.KindFrame:
		state := load(cell+8) >> 32
		to = from + 8*(state&0xFFFF)
		visitPointers(to, to+8*(state>>16))
		return from, to, end
	}
	return end, end, end
}

// visitCell visits every reference in a cell.
func visitCell(cell uintptr) {
	from, to, _ := openAny(cell, load(cell))
	visitValues(from, to)
}
