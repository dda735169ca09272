package codegen

import (
	"slices"

	"quince/mach"
)

// layOutBlocks orders the blocks that have any code: hot ones first, with their loops rotated.
func (e *Emitter) layOutBlocks() {
	f := e.f
	e.skipEmptyBlocks()
	e.layout = e.layout[:0]
	e.loops = mach.Zeroed(e.loops, len(f.Loops))
	for _, cold := range [...]bool{false, true} {
		for _, b := range f.Order {
			if f.Blocks[b].Cold != cold || e.blocks[b].target != b {
				continue
			}
			e.layout = append(e.layout, b)
			for l := f.Blocks[b].Loop; l >= 0 && !cold; l = f.Loops[l].Parent {
				if e.loops[l].end == 0 {
					e.loops[l].start = len(e.layout) - 1
				}
				e.loops[l].end = len(e.layout)
			}
		}
	}
	for l, extent := range e.loops {
		if extent.end == 0 {
			continue
		}
		body := e.layout[extent.start:extent.end]
		e.rotate(int32(l), body)
		e.blocks[body[0]].aligned = e.blocks[body[0]].aligned || !extent.hasInner
		if parent := f.Loops[l].Parent; parent >= 0 {
			e.loops[parent].hasInner = true
		}
	}
}

type loopExtent struct {
	start, end int // in Emitter.layout
	hasInner   bool
}

// skipEmptyBlocks sets the target of each block. Most are edges on which no move was needed.
func (e *Emitter) skipEmptyBlocks() {
	f := e.f
	for b := range e.blocks {
		e.blocks[b].target = int32(b)
	}
	for _, b := range slices.Backward(f.Order[1:]) {
		if !e.isEmpty(b) {
			continue
		}
		to := e.target(f.Blocks[b].Succs[0])
		if !f.Blocks[b].Landing {
			e.blocks[b].target = to
		} else if pad := e.blocks[to].pad; pad != 0 {
			e.blocks[b].target = pad
		} else {
			e.blocks[to].pad = b
		}
	}
}

// target returns the block that a jump to b should go to.
func (e *Emitter) target(b int32) int32 {
	for e.blocks[b].target != b {
		b = e.blocks[b].target
	}
	return b
}

func (e *Emitter) isEmpty(b int32) bool {
	block := &e.f.Blocks[b]
	if e.f.Last(b).Op != mach.OpJump || len(e.movesBefore(block.Start, block.End)) > 0 || e.blocks[b].entersFrame {
		return false
	}
	for i := block.Start; i < block.End-1; i++ {
		if !e.isIdle(i) {
			return false
		}
	}
	_, changesFrame := e.stepOnJump(b)
	return !changesFrame
}

// rotate moves a test that leaves the loop to the bottom, in place of a jump back to the top, so that
// a turn takes one branch:
//
//	top: if (!c) goto out; body; goto top        goto test; top: body; test: if (c) goto top
func (e *Emitter) rotate(loop int32, body []int32) {
	f := e.f
	last := body[len(body)-1]
	if succs := f.Blocks[last].Succs; len(succs) != 1 || e.target(succs[0]) != body[0] {
		return
	}
	leaves := func(s int32) bool { return !f.InLoop(s, loop) && !f.Blocks[s].Cold }
	for i := len(body) - 2; i >= 0; i-- {
		block := &f.Blocks[body[i]]
		if block.Loop == loop && len(block.Succs) == 2 && f.Dominates(body[i], last) && slices.ContainsFunc(block.Succs, leaves) {
			slices.Reverse(body[:i+1])
			slices.Reverse(body[i+1:])
			slices.Reverse(body)
			return
		}
	}
}
