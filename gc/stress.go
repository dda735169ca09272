package gc

// Under --gc-stress N, every Nth allocation collects, and what cells leave behind is poisoned. The roots
// and young cells are verified before each collection, and all that is reachable after it. So that a
// program with a large heap still ends, that heap's older cells are verified only after major
// collections, and those get rarer as it grows. Without the option none of this is linked.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
)

// poisonWord is an object at an impossible address, and a header of no kind.
const poisonWord = 0xFFFFDBDBDBDBDBDB

const (
	// A forced collection is a major one after minorsPerMajor others, and one more for each
	// heapPerMinor bytes of heap.
	minorsPerMajor = 3
	heapPerMinor   = 256 << 10
	smallHeap      = mega
)

var stressed struct {
	minors uintptr // forced since the last major collection

	holder   uintptr // the cell that is being verified, or 0 for the roots
	finished bool    // the collection is over
	trusted  uintptr // the end of the old cells that are not looked into
	majors   uint64
	seen     list
}

func stressInterval() uint64 { return uint64(load(intrinsic.Linked("link:stress"))) }

//quince:when option:stress
func stress() {
	if stats.allocations%stressInterval() != 0 {
		return
	}
	top := bump.top
	if stressed.minors++; stressed.minors > minorsPerMajor+heapSize()/heapPerMinor {
		stressed.minors = 0
	}
	collect(stressed.minors == 0)
	// Going on from the same place leaves the poison there for stale pointers to find.
	if top < heap.nursery+minNursery/8 {
		bump.top = top
	}
}

//quince:when option:stress
func poison(from, to uintptr) {
	for at := from; at < to; at += 8 {
		store(at, poisonWord)
	}
}

//quince:when option:stress
func verifyHeap(finished bool) {
	current, stressed.holder, stressed.finished = verifying, 0, finished
	if !finished {
		stressed.trusted, stressed.majors = heap.oldTop, Majors
	} else if Majors != stressed.majors || heapSize() <= smallHeap {
		stressed.trusted = heap.start
	}
	flipCards()
	visitRoots()
	for i := uintptr(0); i < stressed.seen.size; i += 8 {
		stressed.holder = load(stressed.seen.base + i)
		visitCell(stressed.holder)
	}
	for stressed.seen.size > 0 {
		takeBit(stressed.seen.pop())
	}
	flipCards()
}

// flipCards lends the bits of the listed cards to the verifier, or takes them back.
func flipCards() {
	for at := cards.base; at < cards.base+cards.size; at += 24 {
		word, bit := bitOf(load(at + 8))
		store(word, load(word)^bit)
	}
}

//quince:when option:stress
func verifyTarget(at, word uintptr) {
	// Code that boxes a pointer which may be nil tags it first, and its frame may keep that for a path where it is not.
	if word == layout.TagObject<<layout.TagShift && stressed.holder == 0 {
		return
	}
	if fault := faultOf(word); fault != "" {
		printCount("the word at ", uint64(at))
		printCount(" has the tag ", uint64(word>>layout.TagShift))
		printCount(" and the address ", uint64(word&payload))
		if stressed.holder != 0 {
			printCount("; it is at offset ", uint64(at-stressed.holder))
			printCount(" in a cell of kind ", uint64(kindOf(load(stressed.holder))))
		}
		printCount("; allocation ", stats.allocations)
		sys.PrintText(sys.Stderr, "\n")
		sys.Fatal(fault)
	}
	if cell := word & payload; inHeap(cell) && !isTrusted(cell) && setBit(cell) {
		stressed.seen.push(cell)
	}
}

func isTrusted(cell uintptr) bool {
	isOldLarge := cell >= large.start && cell < heap.nursery && load(cell)&watched != 0
	return cell < stressed.trusted || isOldLarge && stressed.trusted != heap.start
}

// faultOf says what is wrong with a reference, if anything.
func faultOf(word uintptr) string {
	cell := word & payload
	switch {
	case word == poisonWord:
		return "heap verification: a word was never initialised, or was read through a stale pointer"
	case cell%8 != 0 || cell < sys.MaxPage:
		return "heap verification: a reference is no address"
	case inHeap(cell) && cell >= heap.nursery && stressed.finished:
		return "heap verification: a store lacked the write barrier"
	case inHeap(cell) && (cell >= bump.top || cell >= heap.oldTop && cell < large.start):
		return "heap verification: a reference is to free memory"
	}
	header := load(cell)
	kind := kindOf(header)
	switch {
	case header == poisonWord:
		return "heap verification: a reference is stale"
	case kind == layout.KindForwarded || kind >= layout.KindCount || (kind >= layout.FirstSizedKind) != (sizedBytes(header) != 0):
		return "heap verification: a reference is not to a cell's header"
	case !fitsTag(kind, word>>layout.TagShift):
		return "heap verification: a tag does not fit its cell"
	}
	return ""
}

func fitsTag(kind layout.Kind, tag uintptr) bool {
	switch tag {
	case layout.TagString:
		return kind >= layout.KindLatin1 && kind <= layout.KindSlice
	case layout.TagBigInt:
		return kind == layout.KindBigInt
	case layout.TagObject:
		return kind >= layout.FirstObjectKind
	}
	return tag == 0 || tag == layout.TagSymbol
}
