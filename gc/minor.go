package gc

// A minor collection is Cheney's: it copies each reachable cell of the nursery to the top of the old
// space, and scans the copies in turn. Every survivor is promoted at once, so afterwards no old cell
// refers to a young one. A young large cell is one that is not Watched; it is promoted where it lies.

import "quince/runtime/layout"

// pending lists the cells that a collection has reached and has yet to scan.
var pending list

// minor empties the nursery and returns a measure of the work in bytes.
func minor() (cost uintptr) {
	current = copying
	first := heap.oldTop
	cost = visitRemembered() + visitRoots()
	for next := scanCopies(first); pending.size > 0; next = scanCopies(next) {
		visitCell(pending.pop())
	}
	sweepYoungSpans()
	Minors++
	if AfterMinor != nil {
		AfterMinor()
	}
	return cost + heap.oldTop - first
}

// scanCopies scans the old space from a cell up to its top, which it returns.
func scanCopies(cell uintptr) uintptr {
	for cell < heap.oldTop {
		at, to, end := open(cell)
		for ; at < to; at += 8 {
			if word := load(at); word >= leastCell {
				copyTarget(at, word)
			}
		}
		cell = end
		stats.moved++
	}
	return cell
}

// copyTarget promotes the cell that the word at an address refers to, if it is young.
//
//quince:inline always
func copyTarget(at, word uintptr) {
	cell := word & payload
	if !mayBeYoung(cell) {
		return
	}
	header := load(cell)
	if cell < heap.nursery {
		promoteLarge(cell)
		return
	}
	to := header >> forwardShift
	if kindOf(header) != layout.KindForwarded {
		size := sizeOf(cell, header)
		to = heap.oldTop
		heap.oldTop = to + size
		store(to, header|watched)
		move(to+8, cell+8, size-8)
		store(cell, to<<forwardShift)
	}
	store(at, word-cell+to)
}

//quince:cold
func promoteLarge(cell uintptr) {
	if header := load(cell); header&watched == 0 {
		store(cell, header|watched)
		pending.push(cell)
	}
}
