package process

import (
	"quince/gc"
	"quince/runtime/frames"
	"quince/runtime/intrinsic"
	"quince/runtime/sys"
)

// saveCounts writes what an instrumented program has counted to the file that quince has made for that.
// The linker has put the counters side by side. A program without any writes its use of memory.
//
//quince:when option:counts
func saveCounts() {
	table := intrinsic.Linked("link:counts")
	start, end := frames.Relative(table), frames.Relative(table+4)
	path := intrinsic.Memory[byte](table+8, 1) // Open needs only its start
	if start == end {
		allocations, bytes := gc.Allocated()
		usage = [...]uint64{allocations, bytes, gc.Minors, gc.Majors, uint64(sys.PeakMemory())}
		start, end = intrinsic.Address(&usage), intrinsic.Address(&usage)+8*uintptr(len(usage))
	}
	sys.Write(sys.Open(path, sys.OpenWrite, 0), intrinsic.Memory[byte](start, int(end-start)))
}

var usage [5]uint64
