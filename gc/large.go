package gc

// Large cells lie in spans, which follow each other without gaps from large.start up to the nursery.
// Allocation takes the next free span that fits, joining free neighbours as it meets them, or else
// extends the space downwards.

import "quince/runtime/intrinsic"

const (
	spanHeader = 32
	spanUnit   = 4096
	// keptFree is how many bytes of free spans a major collection leaves in memory.
	keptFree = 4 * mega
)

// A span is the header of a run of pages.
type span struct {
	size     uintptr
	cell     uintptr // or 0 if it is free
	released bool    // most of its pages have been given back
}

var large struct {
	start, cursor     uintptr
	bytes, youngBytes uintptr
	young             list // spans
}

func spanAt(at uintptr) *span { return intrinsic.Pointer[span](at) }

// claimSpan returns the address of a new cell, or 0 if the heap has no room.
func claimSpan(cellSize uintptr, zeroed bool) uintptr {
	size := alignUp(spanHeader+cellSize, spanUnit)
	at := findSpan(size)
	if at == 0 {
		if size >= heapRange || !makeRoom(heap.nurserySize, large.start-size) {
			return 0
		}
		large.start -= size
		at = large.start
		*spanAt(at) = span{size: size, released: true}
	}
	s := spanAt(at)
	if s.size > size {
		*spanAt(at + size) = span{size: s.size - size, released: s.released}
	}
	if cell := at + spanHeader; zeroed && s.released {
		from, to := release(cell, cell+cellSize)
		clearBytes(cell, from)
		clearBytes(to, cell+cellSize)
	} else if zeroed {
		clearBytes(cell, cell+cellSize)
	}
	*s = span{size: size, cell: at + spanHeader}
	large.bytes += size
	large.youngBytes += size
	large.young.push(at)
	return s.cell
}

func findSpan(size uintptr) uintptr {
	for ; large.cursor < heap.nursery; large.cursor += spanAt(large.cursor).size {
		if at := large.cursor; spanAt(at).cell == 0 && joinFree(at) >= size {
			return at
		}
	}
	return 0
}

// joinFree makes a free span take in the free ones after it, and returns its size.
func joinFree(at uintptr) uintptr {
	s := spanAt(at)
	for at+s.size < heap.nursery && spanAt(at+s.size).cell == 0 {
		next := spanAt(at + s.size)
		if next.size > s.size {
			s.released = next.released
		}
		s.size += next.size
	}
	return s.size
}

func freeSpan(at uintptr) {
	s := spanAt(at)
	poison(at+spanHeader, at+s.size)
	s.cell = 0
	large.bytes -= s.size
	large.cursor = min(large.cursor, at)
}

func sweepYoungSpans() {
	for large.young.size > 0 {
		at := large.young.pop()
		if load(afterTrims(spanAt(at).cell))&watched == 0 {
			freeSpan(at)
		}
	}
	large.youngBytes = 0
}

// sweepSpans visits the marked large cells, frees the others and gives their memory back.
func sweepSpans() {
	for at := large.start; at < heap.nursery; at += spanAt(at).size {
		if s := spanAt(at); s.cell != 0 {
			if s.cell = afterTrims(s.cell); takeBit(s.cell) {
				visitCell(s.cell)
			} else {
				freeSpan(at)
			}
		}
	}
	kept := uintptr(0)
	for at := large.start; at < heap.nursery; at += spanAt(at).size {
		s := spanAt(at)
		if s.cell != 0 {
			continue
		}
		if kept+joinFree(at) <= keptFree {
			kept += s.size
			continue
		}
		release(at+spanHeader, at+s.size)
		if s.released = true; at == large.start {
			large.start += s.size
		}
	}
	large.cursor = large.start
}
