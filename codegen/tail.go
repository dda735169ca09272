package codegen

import (
	"slices"

	"quince/mach"
	"quince/ssa"
)

// findTailCalls marks the calls that can be jumps: only the return follows them, and nobody would miss the frame. A
// stack trace would, and so would a check of the stack, which relies on a recursion to use it up.
func (e *Emitter) findTailCalls() {
	f, source, checked := e.f, e.lowering.source, false
	if len(source.Slots) > 0 {
		return
	}
	for b, block := range f.Blocks {
		at := block.End - 1
		if f.Instrs[at].Op != mach.OpReturn {
			continue
		}
		for at--; at >= block.Start && e.isIdle(at); {
			at--
		}
		if at < block.Start || f.Instrs[at].Flags&mach.IsCall == 0 || len(e.movesBefore(at+1, block.End)) > 0 {
			continue
		}
		if call := e.lowering.values[f.Instrs[at].Origin].value; call.Op == ssa.OpCall && len(source.Locations(call.Pos)) == 0 {
			if !checked && looksAtStack(source) {
				return
			}
			e.blocks[b].tailCall, checked = &f.Instrs[at], true
		}
	}
}

func looksAtStack(f *ssa.Func) bool {
	return slices.ContainsFunc(f.Blocks, func(b *ssa.Block) bool {
		return slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v.Op == ssa.OpStackPointer || v.Op == ssa.OpFramePointer })
	})
}

// isIdle reports whether an instruction is a copy that the allocator has made needless.
func (e *Emitter) isIdle(i int32) bool {
	in := &e.f.Instrs[i]
	ops := e.f.Operands(in)
	return in.Op == mach.OpCopy && ops[0].Reg == ops[1].Reg
}
