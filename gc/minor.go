package gc

// A minor collection copies each reachable cell of the nursery to the top of the old space. It goes depth
// first and from left to right, which is how programs tend to read what they built. Every survivor is
// promoted at once, so afterwards no old cell refers to a young one. A young large cell is one that is not
// Watched; it is promoted where it lies.

import "quince/runtime/layout"

// pending lists the references that a minor collection has yet to follow, or the cells that a major one has yet to scan.
var pending list

// minor empties the nursery and returns a measure of the work in bytes.
func minor() (cost uintptr) {
	current = copying
	first := heap.oldTop
	cost = visitRemembered() + visitRoots()
	copyPending()
	sweepYoungSpans()
	Minors++
	if AfterMinor != nil {
		AfterMinor()
	}
	return cost + heap.oldTop - first
}

//quince:inline always
func noteIfYoung(at, word uintptr) {
	if mayBeYoung(word & payload) {
		pending.push(at)
	}
}

func copyPending() {
	for pending.size > 0 {
		cell := promote(pending.pop())
		if cell == 0 {
			continue
		}
		for from, at, _ := open(cell); at > from; {
			if at -= 8; load(at) >= leastCell {
				noteIfYoung(at, load(at))
			}
		}
	}
	pending.reset()
}

// promote updates the reference at an address. It returns the cell if that has just become old, and else 0.
//
//quince:inline always
func promote(at uintptr) uintptr {
	word := load(at)
	cell := word & payload
	header := load(cell)
	if cell < heap.nursery { // large, or reached through a root that is listed twice
		if store(cell, header|watched); header&watched != 0 {
			return 0
		}
		return cell
	}
	if kindOf(header) == layout.KindForwarded {
		store(at, word-cell+header>>forwardShift)
		return 0
	}
	to, size := heap.oldTop, sizeOf(cell, header)
	heap.oldTop = to + size
	store(to, header|watched)
	move(to+8, cell+8, size-8)
	store(cell, to<<forwardShift)
	store(at, word-cell+to)
	stats.moved++
	return to
}
