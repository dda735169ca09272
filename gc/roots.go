package gc

import (
	"quince/runtime/frames"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Extra views values outside the heap that are roots for as long as it is set.
var Extra []layout.Value

// statics lists the static cells that have been written. They stay roots.
var statics list

// visitRoots visits the stack, the variables and the written static cells, and returns a measure of
// that work in bytes.
func visitRoots() uintptr {
	const frameCost, runCost = 64, 8
	cost := frameCost * visitStack()
	table := intrinsic.Linked("link:roots")
	for entry := table + 8; entry <= table+8*load(table); entry += 8 {
		visitRun(frames.Relative(entry), load(entry)>>32)
	}
	if len(Extra) > 0 {
		visitRun(intrinsic.Address(&Extra[0]), uintptr(2*len(Extra)+1))
	}
	for at := statics.base; at < statics.base+statics.size; at += 8 {
		store(at, afterTrims(load(at)))
		visitCell(load(at))
	}
	return cost + runCost*load(table) + statics.size
}

func visitStack() (depth uintptr) {
	for fp := intrinsic.FramePointer(); load(fp) != 0; fp = load(fp) {
		depth++
		for count, at := frames.Roots(fp); count > 0; count-- {
			offset, run, next := frames.Run(at)
			visitRun(load(fp)+offset, run)
			at = next
		}
	}
	return depth
}

// visitRun takes twice a count of words, plus 1 if they are boxed.
func visitRun(at, run uintptr) {
	if run&1 != 0 {
		visitValues(at, at+8*(run/2))
	} else {
		visitPointers(at, at+8*(run/2))
	}
}
