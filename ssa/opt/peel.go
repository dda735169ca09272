package opt

import (
	"slices"

	"quince/ssa"
)

const (
	maxPeeledLoop   = 160 // operations on its hot paths
	maxUnrolledLoop = 260 // operations in all its iterations
	maxTrips        = 16
)

// PeelLoops copies the first iteration out of each small innermost loop that repeats a check or a load
// which cannot simply be hoisted. The copy then dominates the loop, so the repeats are redundant.
func PeelLoops(f *ssa.Func) bool {
	return peelEach(f, func(loop *loopBody, loops ssa.Loops, size int) int {
		if size <= maxPeeledLoop && repeatsWork(loop, loops) {
			return 1
		}
		return 0
	})
}

// UnrollLoops copies out every iteration of each small innermost loop that runs a few times for certain.
// Folding then finds that what is left of the loop never runs.
func UnrollLoops(f *ssa.Func) bool {
	return peelEach(f, func(loop *loopBody, loops ssa.Loops, size int) int {
		if trips := countTrips(loop, loops); trips*size <= maxUnrolledLoop {
			return trips
		}
		return 0
	})
}

func peelEach(f *ssa.Func, times func(loop *loopBody, loops ssa.Loops, size int) int) bool {
	bodies, loops := findLoops(f)
	var chosen []*loopBody
	left := map[*loopBody]int{}
	for _, loop := range bodies {
		if size, ok := simpleSize(loop, loops); ok {
			if left[loop] = times(loop, loops, size); left[loop] > 0 {
				chosen = append(chosen, loop)
			}
		}
	}
	if len(chosen) == 0 {
		return false
	}
	f.DemoteRegion(blocksOf(chosen))
	for len(chosen) > 0 {
		c := f.CopyRegion(blocksOf(chosen))
		chosen = slices.DeleteFunc(chosen, func(loop *loopBody) bool {
			peel(c, loop)
			left[loop]--
			return left[loop] == 0
		})
	}
	f.PromoteLocals()
	return true
}

func blocksOf(loops []*loopBody) (blocks []*ssa.Block) {
	for _, loop := range loops {
		blocks = append(blocks, loop.blocks...)
	}
	return blocks
}

// simpleSize measures a hot innermost loop that makes no real call.
func simpleSize(loop *loopBody, loops ssa.Loops) (size int, ok bool) {
	all := 0
	for _, b := range loop.blocks {
		if all += len(b.Values); loops[b.ID] != loop.Loop || b.Kind == ssa.Try {
			return 0, false
		}
		if b.Cold {
			continue
		}
		if size += len(b.Values) + len(b.Succs)/2; slices.ContainsFunc(b.Values, isRealCall) {
			return 0, false
		}
	}
	return size, !loop.Header.Cold && all <= 6*size
}

func isRealCall(v *ssa.Value) bool {
	return (v.Op == ssa.OpCall || v.Op == ssa.OpCallIndirect) && !v.Callee().Inline || v.Op == ssa.OpSuspend
}

func makesHotCall(b *ssa.Block) bool { return !b.Cold && slices.ContainsFunc(b.Values, isRealCall) }

// peel puts the copy of a demoted loop's body between it and its preheader, and gives it a new one.
func peel(c *ssa.Copier, loop *loopBody) {
	first, next := c.Block(loop.Header), c.To.NewBlock()
	next.Kind = ssa.Jump
	next.AddEdge(loop.Header)
	for _, latch := range slices.Clone(first.Preds) {
		latch.Redirect(slices.Index(latch.Succs, first), next)
	}
	loop.preheader.Redirect(0, first)
	loop.preheader = next
}

// repeatsWork reports whether every iteration makes a load or a test that gives the same as the last.
func repeatsWork(loop *loopBody, loops ssa.Loops) bool {
	writers := writersIn(loop.blocks)
	varies := func(v *ssa.Value) bool { return loops.Contains(loop.Loop, v.Block) }
	for _, b := range loop.blocks {
		if b.Cold {
			continue
		}
		if b.Kind == ssa.If && !slices.ContainsFunc(b.Controls[0].Args, varies) && b.Controls[0].Op != ssa.OpPhi &&
			slices.ContainsFunc(b.Succs, func(s *ssa.Block) bool { return !loops.Contains(loop.Loop, s) }) {
			return true
		}
		for _, v := range b.Values {
			if (v.Op == ssa.OpLoad || isQuery(v) || v.Op == ssa.OpUntag || v.Op == ssa.OpCast) && !slices.ContainsFunc(v.Args, varies) &&
				(v.Op != ssa.OpLoad && !isQuery(v) || !isClobbered(placeOf(v), writers)) {
				return true
			}
		}
	}
	return false
}

// countTrips returns how often a loop's header runs, if it tests a counter with constant ends; else 0.
func countTrips(loop *loopBody, loops ssa.Loops) int {
	header := loop.Header
	if header.Kind != ssa.If || len(header.Preds) != 2 {
		return 0
	}
	test, entry := header.Controls[0], header.PredIndex(loop.preheader)
	at := slices.IndexFunc(test.Args, func(v *ssa.Value) bool { return v.Op == ssa.OpPhi && v.Block == header })
	if at < 0 || len(test.Args) != 2 || test.Op == ssa.OpPhi || test.Args[1-at].Op != ssa.OpConst {
		return 0
	}
	counter := test.Args[at]
	start, step := counter.Args[entry], counter.Args[1-entry]
	if start.Op != ssa.OpConst || step.Op != ssa.OpAdd || step.Args[0] != counter || step.Args[1].Op != ssa.OpConst {
		return 0
	}
	operands := [2]int64{test.Args[0].AuxInt, test.Args[1].AuxInt}
	operands[at] = start.AuxInt
	for trips := 1; trips <= maxTrips+1; trips++ {
		holds, ok := ssa.Fold(test, operands[:]...)
		if !ok {
			break
		}
		if !loops.Contains(loop.Loop, successorFor(header, holds)) {
			return trips
		}
		operands[at], _ = ssa.Fold(step, operands[at], step.Args[1].AuxInt)
	}
	return 0
}
