package gc

// When to collect, and how large the spaces are.
//
// The nursery starts at a size that suits a core's own cache. It doubles while a collection's work is
// more than a small part of its size, as far as the rest of the heap makes that much memory reasonable,
// and halves again when collections have long been idle. A major collection comes when the heap has
// grown by a fixed part of what the last one left, so the total time is linear in what is allocated.

import "quince/runtime/sys"

const (
	minNursery   = 512 << 10
	smallNursery = 4 * mega // what any program may have
	maxNursery   = 32 * mega

	growAbove   = 64 // the nursery's size over a collection's work
	shrinkBelow = 1024
	patience    = 16 // idle collections before it shrinks

	minGrowth = 3 * mega
)

// AfterMinor and AfterMajor, if set, run at the end of each such collection. They must not allocate.
var AfterMinor, AfterMajor func()

var policy struct {
	live, growth uintptr // the heap's size after the last major collection, and what may be added
	limit        uintptr
	idle         int
}

func heapSize() uintptr { return heap.oldTop - heap.start + large.bytes }

func youngLargeBudget() uintptr { return max(smallNursery, heap.nurserySize, policy.live/8) }

// collect runs a minor collection, and a major one if it is due or forced. The caller is about to
// allocate so many bytes outside the nursery.
func collect(force bool, wanted uintptr) {
	verifyHeap(false)
	cost := minor()
	poison(heap.nursery, bump.top)
	cramped := large.start-heap.oldTop < heap.nurserySize
	if force || cramped || heapSize() > policy.live+max(policy.growth, minGrowth) {
		major()
		resizeHeap(wanted)
	}
	resizeNursery(cost)
	if large.start-heap.oldTop < heap.nurserySize {
		OutOfMemory()
	}
	emptyNursery()
	verifyHeap(true)
}

func resizeHeap(wanted uintptr) {
	live := heapSize()
	policy.live, policy.growth = live, live-live/4
	if live+wanted > 16*mega {
		// Collecting ever more often near the limit would only put off the end.
		limit := min(memoryLimit(), heap.nursery-heap.start-heap.maxNursery)
		if live+live/16 > limit {
			OutOfMemory()
		}
		policy.growth = min(policy.growth, limit-live)
	}
	if spare := heap.oldTop + max(policy.growth, minGrowth) + heap.nurserySize; spare < heap.oldTouched {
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
	size := heap.nurserySize
	most := min(max(smallNursery, heapSize()/2), heap.maxNursery, large.start-heap.oldTop)
	if policy.idle++; cost*shrinkBelow > size {
		policy.idle = 0
	}
	switch {
	case cost*growAbove > size && 2*size <= most && bump.top > heap.nursery+size/2:
		heap.nurserySize = 2 * size
		if heap.nurserySize == hugePage {
			sys.PreferHugePages(heap.nursery, heap.maxNursery)
		}
	case size > minNursery && (policy.idle > patience || size > 2*most):
		heap.nurserySize, policy.idle = size/2, 0
		if size > hugePage {
			release(heap.nursery+size/2, heap.nursery+size)
		}
	}
}
