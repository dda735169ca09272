package gc

// When to collect, and how large the spaces are.
//
// The nursery starts at a size that suits a core's own cache. It doubles while a collection's work is
// more than a small part of its size, and halves again when collections have long been idle. A size
// that is out of proportion to the rest of the heap takes far more work to earn and to keep.
//
// A major collection comes when the heap has grown by a fixed part of what the last one left, so the
// total time is linear in what is allocated.

import "quince/runtime/sys"

const (
	minNursery   = 512 << 10
	smallNursery = 4 * mega // what any program may have
	maxNursery   = 32 * mega

	// Ratios of the nursery's size to a collection's work.
	growUnder, shrinkOver         = 64, 1024
	overgrowUnder, overshrinkOver = 6, 32

	patience = 8 // idle collections before it shrinks

	minGrowth = 3 * mega
	// A small heap in which nearly everything survives is being built up, and may grow by up to this much.
	hastyGrowth = 40 * mega
)

// AfterMinor and AfterMajor, if set, run at the end of each such collection. They must not allocate.
var AfterMinor, AfterMajor func()

var policy struct {
	live, growth uintptr // the heap's size after the last major collection, and what may be added
	limit        uintptr
	idle         int
}

func heapSize() uintptr { return heap.oldTop - heap.start + large.bytes }

func growth() uintptr { return max(policy.growth, minGrowth, heap.nurserySize/2) }

func youngLargeBudget() uintptr { return max(smallNursery, heap.nurserySize, policy.live/8) }

// collect runs a minor collection, and a major one if it is due or forced.
func collect(force bool) {
	verifyHeap(false)
	if !makeRoom(heap.nurserySize, large.start) {
		OutOfMemory()
	}
	cost := minor()
	poison(heap.nursery, bump.top)
	if force || heapSize() > policy.live+growth() || !makeRoom(heap.nurserySize, large.start) {
		before := heapSize()
		major()
		resizeHeap(before)
	}
	resizeNursery(cost)
	emptyNursery()
	verifyHeap(true)
}

func resizeHeap(before uintptr) {
	live := heapSize()
	wasFutile := live >= before-before/8
	if policy.live, policy.growth = live, live-live/4; wasFutile && live < hastyGrowth {
		policy.growth = max(policy.growth, min(3*live, hastyGrowth))
	}
	if live > 16*mega {
		// Collecting ever more often near the limit would only put off the end.
		limit := min(memoryLimit(), heapRange-2*maxNursery)
		if live+live/16 > limit {
			OutOfMemory()
		}
		policy.growth = min(policy.growth, limit-live)
	}
	if spare := heap.oldTop + growth(); spare < heap.oldTouched {
		releaseOld(spare, min(heap.oldTouched, large.start))
		heap.oldTouched = spare
	}
}

// releaseOld gives back a part of the old space, with its mark bits and block offsets.
func releaseOld(from, to uintptr) {
	release(from, to)
	from, to = (from-heap.start)/blockSize, (to-heap.start)/blockSize
	release(heap.bits+8*from, heap.bits+8*to)
	release(heap.offsets+4*from, heap.offsets+4*to)
}

// memoryLimit leaves part of the machine to others, so that a runaway program gets a message rather
// than the kernel's signal.
func memoryLimit() uintptr {
	if policy.limit == 0 {
		total := sys.TotalMemory()
		policy.limit = max(total/2, min(total-total/4, 4<<30))
	}
	return policy.limit
}

func resizeNursery(cost uintptr) {
	size, proportionate := heap.nurserySize, max(smallNursery, heapSize()/3)
	grow, shrink := uintptr(growUnder), uintptr(shrinkOver)
	if 2*size > proportionate {
		grow = overgrowUnder
	}
	if size > proportionate {
		shrink = overshrinkOver
	}
	if policy.idle++; cost*shrink > size {
		policy.idle = 0
	}
	filled := bump.top > heap.nursery+size/2
	switch {
	case filled && cost*grow > size && 2*size <= min(maxNursery, max(proportionate, maxNursery/2)) && makeRoom(2*size, large.start):
		heap.nurserySize = 2 * size
		if heap.nurserySize == hugePage {
			sys.PreferHugePages(heap.nursery, maxNursery)
		}
	case size > minNursery && policy.idle > patience:
		heap.nurserySize, policy.idle = size/2, patience/2
		if size > hugePage {
			release(heap.nursery+size/2, heap.nursery+size)
		}
	}
}
