package codegen

import "quince/mach"

// A Frame is the layout of a function's locals: its spill slots, and above them the slots of the IR.
// They lie next to the frame record, on the side that the Description gives.
type Frame struct {
	Size   int32 // of the locals, a multiple of 16
	FromFP int32 // offset of the lowest local from the frame pointer
	slots  []int32
	// Vectors, unless 0, is the offset of a second set of spill slots, which take floating-point registers whole.
	Vectors int32
}

// VectorSpill is Spill for the second set.
func (f *Frame) VectorSpill(slot int32) int32 { return f.Vectors + 16*slot }

// Spill returns the offset of a spill slot from the lowest local.
func (f *Frame) Spill(slot int32) int32 { return 8 * slot }

// Slot returns the offset of a slot of the IR from the lowest local.
func (f *Frame) Slot(index int32) int32 { return f.slots[index] }

const (
	recordSize = 16
	// maxLateFrame is the size from which a frame is always built on entry, so that a check of the
	// stack pointer sees it.
	maxLateFrame = 4096
	// maxPrologues bounds the places where a frame is built, for the sake of code size.
	maxPrologues = 12
)

func (e *Emitter) layOutFrame() {
	frame := &e.Frame
	size := frame.Spill(e.alloc.Slots)
	frame.slots, frame.Vectors = frame.slots[:0], 0
	if e.lowering.hasVectors {
		frame.Vectors = alignUp(size, 16)
		size = frame.VectorSpill(e.alloc.Slots)
	}
	for _, slot := range e.lowering.source.Slots {
		frame.slots = append(frame.slots, size)
		size += alignUp(slot.Size, 8)
	}
	frame.Size = alignUp(size, 16)
	frame.FromFP = -frame.Size
	if e.lowering.desc.LocalsAboveRecord {
		frame.FromFP = recordSize
	}
}

func alignUp(n, alignment int32) int32 { return (n + alignment - 1) &^ (alignment - 1) }

// shrinkWrap decides which blocks run with the frame built. A block that needs the frame passes that
// on to its successors, except from cold code to hot: the allocator leaves nothing in memory on
// such an edge unless hot code put it there, so a slow path can build a frame just for itself.
func (e *Emitter) shrinkWrap() {
	f := e.f
	work := e.work[:0]
	keepFrame := false
	for b := range f.Blocks {
		flags := e.frameFlags(int32(b))
		if flags&(mach.IsCall|mach.NeedsFrame|mach.UsesSlot) != 0 || b == 0 && e.Frame.Size >= maxLateFrame {
			e.blocks[b].framed = true
			work = append(work, int32(b))
		}
		keepFrame = keepFrame || flags&(mach.NeedsFrame|mach.UsesSlot) != 0
	}
	for len(work) > 0 {
		block := &f.Blocks[work[len(work)-1]]
		work = work[:len(work)-1]
		for _, s := range block.Succs {
			if !e.blocks[s].framed && (keepFrame || !block.Cold || f.Blocks[s].Cold) {
				e.blocks[s].framed = true
				work = append(work, s)
			}
		}
	}
	e.work = work

	if e.placePrologues() > maxPrologues {
		for b := range e.blocks {
			e.blocks[b].framed = true
		}
		e.placePrologues()
	}
}

// placePrologues marks the blocks that start by building the frame. One that only some of its
// predecessors reach without it leaves that to their jumps. It returns the number of both sorts.
func (e *Emitter) placePrologues() (count int) {
	for b := range e.blocks {
		plan, preds := &e.blocks[b], e.f.Blocks[b].Preds
		without := 0
		for _, p := range preds {
			if !e.blocks[p].framed {
				without++
			}
		}
		if plan.entersFrame = plan.framed && without == len(preds); plan.entersFrame {
			count++
		} else if plan.framed {
			count += without
		}
	}
	return count
}

// frameFlags returns the flags of a block's instructions and constants; a spill counts as a call.
func (e *Emitter) frameFlags(b int32) (flags mach.Flags) {
	block := &e.f.Blocks[b]
	for i := block.Start; i < block.End; i++ {
		if in := &e.f.Instrs[i]; in != e.blocks[b].tailCall {
			flags |= in.Flags
		}
	}
	for _, m := range e.movesBefore(block.Start, block.End) {
		if m.From == mach.Remat {
			flags |= e.Constant(m.V).Flags
		} else if m.From.IsSlot() || m.To.IsSlot() {
			flags |= mach.IsCall
		}
	}
	return flags
}

// stepOnJump returns what must happen to the frame before the jump that ends block b, if anything.
func (e *Emitter) stepOnJump(b int32) (step FrameStep, needed bool) {
	to := e.f.Blocks[b].Succs[0]
	if e.blocks[b].framed {
		return Leave, !e.blocks[to].framed
	}
	return Enter, e.blocks[to].framed && !e.blocks[to].entersFrame
}
