package gc

// Compaction slides the marked cells of the old space down, in order. Every live word has its bit, so
// a cell's new address is its block's offset plus the bits set before it in the block, where a block
// is the 64 words of one word of the bitmap (Kermany and Petrank's Compressor). One pass then updates
// and moves each cell, with no forwarding words. A prefix of the space that has hardly any garbage
// keeps it, and stays where it is.

import "quince/runtime/intrinsic"

const blockSize = 64 * 8

// settled is the end of the prefix that does not move.
var settled uintptr

// major collects the whole heap. The nursery is empty.
func major() {
	mark()
	clearDeadEntries()
	top := plan()
	current = updatingRoots
	visitRoots()
	current = settlingRoots
	visitRoots()
	current = updating
	sweepSpans()
	slide()
	clearBits()
	poison(top, heap.oldTop)
	heap.oldTouched, heap.oldTop = max(heap.oldTouched, heap.oldTop), top
	Majors++
	if AfterMajor != nil {
		AfterMajor()
	}
}

func blockCount() uintptr { return (heap.oldTop - heap.start + blockSize - 1) / blockSize }

func liveWords(block uintptr) uintptr {
	return uintptr(intrinsic.OnesCount64(uint64(load(heap.bits + 8*block))))
}

func blockOffset(block uintptr) *uint32 { return intrinsic.Pointer[uint32](heap.offsets + 4*block) }

// plan decides where the cells go, and returns the new top.
func plan() uintptr {
	const tolerated = 2 // dead words for each block of the prefix
	blocks, prefix := blockCount(), uintptr(0)
	for block, dead := uintptr(0), uintptr(0); block+1 < blocks && stressInterval() == 0; block++ {
		if dead += 64 - liveWords(block); dead <= tolerated*block && liveWords(block) == 64 {
			prefix = block + 1
		}
	}
	settled = heap.start + prefix*blockSize
	words := 64 * prefix
	for block := prefix; block < blocks; block++ {
		*blockOffset(block) = uint32(words)
		words += liveWords(block)
	}
	return heap.start + 8*words
}

func hasMoved(word uintptr) bool { return word&payload-settled < heap.oldTop-settled }

// moved returns a pointer, or a boxed one, as it will be.
//
//quince:inline
func moved(word uintptr) uintptr {
	cell := word & payload
	bits, bit := bitOf(cell)
	before := uintptr(*blockOffset((cell - heap.start) / blockSize)) + uintptr(intrinsic.OnesCount64(uint64(load(bits)&(bit-1))))
	return word - cell + heap.start + 8*before
}

//quince:inline always
func updateTarget(at, word uintptr) {
	if hasMoved(word) {
		store(at, moved(word))
	}
}

func slide() {
	for cell, place := nextMarked(heap.start), settled; cell < heap.oldTop; {
		at, to, end := open(cell)
		for ; at < to; at += 8 {
			if word := load(at); word >= leastCell {
				updateTarget(at, word)
			}
		}
		if cell <= place {
			place = max(place, end)
		} else {
			move(place, cell, end-cell)
			place += end - cell
			stats.moved++
		}
		cell = nextMarked(end)
	}
}

// nextMarked returns the first marked word of the old space from an address on, or else its top.
//
//quince:inline
func nextMarked(at uintptr) uintptr {
	for ; at < heap.oldTop; at = at&^(blockSize-1) + blockSize {
		word, bit := bitOf(at)
		if rest := load(word) & -bit; rest != 0 {
			return at&^(blockSize-1) + 8*uintptr(intrinsic.TrailingZeros64(uint64(rest)))
		}
	}
	return heap.oldTop
}

func clearBits() { clearBytes(heap.bits, heap.bits+8*blockCount()) }
