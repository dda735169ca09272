package codegen

import (
	"slices"

	"quince/mach"
	"quince/ssa"
)

// An ending is how a mach.Block ends, once its edges exist.
type ending struct {
	kind     ssa.BlockKind
	controls []*ssa.Value
	madeUp   []*ssa.Value // values that the controls need, to be computed in this block
	table    int32        // of a Switch
}

// maxReturnCopies bounds how many copies are made of a block that only returns.
const maxReturnCopies = 16

// onlyReturns reports whether b is a join that does nothing but return. Each predecessor then
// returns by itself, which saves a jump and lets an early exit do without the frame.
func onlyReturns(b *ssa.Block) bool {
	return b.Kind == ssa.Return && len(b.Preds) > 1 && len(b.Preds) <= maxReturnCopies && !isLanding(b) &&
		!slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return !isConstant(v) })
}

func isLanding(b *ssa.Block) bool {
	return len(b.Preds) > 0 && b.Preds[0].Kind == ssa.Try && b.Preds[0].Succs[1] == b
}

func (l *Lowering) newBlock(cold bool) int32 {
	index := l.out.NewBlock()
	l.out.Blocks[index].Cold = cold
	return index
}

func (l *Lowering) createBlocks() {
	for _, b := range l.source.Blocks {
		if onlyReturns(b) {
			l.blocks[b.ID].block = -1
			continue
		}
		index := l.newBlock(b.Cold || isLanding(b))
		l.blocks[b.ID].block = index
		block := &l.out.Blocks[index]
		args := make([]mach.VReg, len(b.Phis)*len(b.Preds))
		for i, phi := range b.Phis {
			if l.values[phi.ID].uses > 0 {
				block.Phis = append(block.Phis, mach.Phi{V: l.Reg(phi), Args: args[i*len(b.Preds):][:0:len(b.Preds)]})
			}
		}
		block.Landing = isLanding(b) && len(block.Phis) == 0
	}
}

// lowerEdges gives a mach block the edges of b, with the blocks that those need.
func (l *Lowering) lowerEdges(b *ssa.Block, index int32) ending {
	switch b.Kind {
	case ssa.Jump:
		return l.jump(index, b, b.Succs[0])
	case ssa.Switch:
		return l.lowerSwitch(b, index)
	}
	for _, s := range b.Succs {
		l.branch(index, b, s)
	}
	return ending{kind: b.Kind, controls: b.Controls}
}

// branch adds an edge that stands for the one from pred to succ, to a block that has others too.
func (l *Lowering) branch(from int32, pred, succ *ssa.Block) {
	to := l.blocks[succ.ID].block
	if to >= 0 && (l.out.Blocks[to].Landing || len(succ.Preds) == 1 && len(succ.Phis) == 0 && pred.Kind != ssa.Switch) {
		l.out.AddEdge(from, to)
		return
	}
	edge := l.newBlock(succ.Cold || isLanding(succ))
	l.out.Blocks[edge].Landing = isLanding(succ)
	l.out.AddEdge(from, edge)
	l.finishBlock(edge, l.jump(edge, pred, succ))
}

// jump adds the only edge of a block, which stands for the one from pred to succ.
func (l *Lowering) jump(from int32, pred, succ *ssa.Block) ending {
	to := l.blocks[succ.ID].block
	if to < 0 {
		results := slices.Clone(succ.Controls)
		for i, v := range results {
			if v = sameBits(v); v.Op == ssa.OpPhi && v.Block == succ {
				results[i] = v.Args[succ.PredIndex(pred)]
			}
		}
		return ending{kind: ssa.Return, controls: results}
	}
	l.out.AddEdge(from, to)
	if phis := l.out.Blocks[to].Phis; len(phis) > 0 {
		l.at = position{}
		index := l.indexOfPred(pred, succ)
		for _, phi := range succ.Phis {
			if l.values[phi.ID].uses > 0 {
				phis[0].Args = append(phis[0].Args, l.Reg(phi.Args[index]))
				phis = phis[1:]
			}
		}
	}
	return ending{kind: ssa.Jump}
}

// indexOfPred is Block.PredIndex, in constant time.
func (l *Lowering) indexOfPred(pred, succ *ssa.Block) int {
	if len(succ.Preds) <= 16 {
		return succ.PredIndex(pred)
	}
	key := [2]int32{pred.ID, succ.ID}
	if _, known := l.predIndex[key]; !known {
		for i, p := range succ.Preds {
			l.predIndex[[2]int32{p.ID, succ.ID}] = i
		}
	}
	return l.predIndex[key]
}

// finishBlock fills a block that has no counterpart in the source.
func (l *Lowering) finishBlock(index int32, e ending) {
	l.at = position{}
	start := int32(len(l.out.Instrs))
	l.lowerEnding(e)
	l.out.Blocks[index].Start, l.out.Blocks[index].End = start, int32(len(l.out.Instrs))
}

func (l *Lowering) lowerEnding(e ending) {
	for _, v := range e.madeUp {
		l.machine.Select(l, v)
	}
	switch e.kind {
	case ssa.Unreachable:
		l.Emit(mach.Instr{Op: mach.OpTrap})
	case ssa.Jump:
		l.Emit(mach.Instr{Op: mach.OpJump})
	case ssa.If:
		l.machine.SelectBranch(l, e.controls[0])
	case ssa.Switch:
		l.machine.SelectTableJump(l, e.controls[0], e.table)
		l.out.Instrs[len(l.out.Instrs)-1].Flags |= mach.IsTableJump
	case ssa.Return:
		l.operands = l.appendArguments(l.operands[:0], e.controls)
		l.Emit(mach.Instr{Op: mach.OpReturn}, l.operands...)
	}
}
