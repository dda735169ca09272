package opt

import (
	"slices"

	"quince/ssa"
)

// SimplifyBranches folds branches on constants, cuts code after calls that never return, threads
// jumps, merges blocks, and leaves them sorted. It reports whether the graph changed.
func SimplifyBranches(f *ssa.Func) bool {
	changed := false
	for _, b := range f.Blocks {
		changed = foldEnding(b) || changed
	}
	f.Sort()
	f.RemoveTrivialPhis()
	var uses []int32
	threaded := false
	for _, b := range f.Blocks[1:] {
		if len(b.Values) > 0 || len(b.Preds) == 0 {
			continue
		}
		if uses == nil && len(b.Phis) > 0 {
			uses = f.UseCounts()
		}
		if threadThrough(b, uses) {
			threaded, changed = true, changed || b.Kind != ssa.Jump
		}
	}
	if threaded {
		f.Sort()
	}
	absorbed := false
	for _, b := range f.Blocks {
		for ; canAbsorb(b); absorbed = true {
			absorb(b)
		}
	}
	if absorbed {
		f.Sort()
	}
	if threaded || absorbed {
		f.RemoveTrivialPhis()
	}
	return changed
}

func foldEnding(b *ssa.Block) bool {
	if b.Kind == ssa.Try {
		if len(b.Values) == 0 || !throws(b.Values[len(b.Values)-1]) {
			b.KeepOnly(b.Succs[0])
			foldEnding(b)
			return true
		}
		if normal := b.Succs[0]; b.Values[len(b.Values)-1].Effects().Has(ssa.NoReturn) && normal.Kind != ssa.Unreachable {
			normal.Values = nil
			normal.KeepOnly(nil)
			return true
		}
		return false
	}
	for i, v := range b.Values {
		if v.Effects().Has(ssa.NoReturn) && (b.Kind != ssa.Unreachable || i+1 < len(b.Values)) {
			b.Values = b.Values[:i+1]
			b.KeepOnly(nil)
			return true
		}
	}
	if b.Kind != ssa.If && b.Kind != ssa.Switch {
		return false
	}
	if c := b.Controls[0]; c.Op == ssa.OpConst {
		b.KeepOnly(successorFor(b, c.AuxInt))
		return true
	}
	for i, s := range b.Succs {
		if b.Kind == ssa.If && s.Kind == ssa.Unreachable && len(s.Values) == 0 {
			b.KeepOnly(b.Succs[1-i])
			return true
		}
	}
	if b.Kind == ssa.If && sameDestination(b) {
		b.KeepOnly(b.Succs[0])
		return true
	}
	return false
}

func successorFor(b *ssa.Block, control int64) *ssa.Block {
	if b.Kind == ssa.If {
		return b.Succs[1-control]
	}
	for _, c := range b.Cases {
		if c.Value == control {
			return b.Succs[c.Succ]
		}
	}
	return b.Succs[0]
}

func isCostly(v *ssa.Value) bool {
	return v.Rep.IsFloat() || v.Rep.IsRoot() || !changesWidth(v) && v.Op != ssa.OpAdd && v.Op != ssa.OpSub
}

// arm follows the edge to a successor of b through a block that only jumps on, after at most so many cheap values,
// and returns the last edge's two ends.
func arm(b *ssa.Block, i, work int) (from, to *ssa.Block) {
	if s := b.Succs[i]; s.Kind == ssa.Jump && len(s.Preds) == 1 && len(s.Phis) == 0 && len(s.Values) <= work && !slices.ContainsFunc(s.Values, isCostly) {
		return s, s.Succs[0]
	}
	return b, b.Succs[i]
}

// sameDestination reports whether both arms of a branch do nothing and meet with the same values.
func sameDestination(b *ssa.Block) bool {
	left, join := arm(b, 0, 0)
	right, other := arm(b, 1, 0)
	if join != other {
		return false
	}
	i, j := join.PredIndex(left), join.PredIndex(right)
	return !slices.ContainsFunc(join.Phis, func(phi *ssa.Value) bool { return phi.Args[i] != phi.Args[j] })
}

// maxThreaded keeps the edges out of deeply nested branches from being moved once for each level.
const maxThreaded = 64

// threadThrough sends the predecessors of an empty block straight to where it would send them.
// That needs no new phi as long as the block's own are used only by its ending and by its
// successors' phis. The counts of uses may be nil if it has none.
func threadThrough(b *ssa.Block, uses []int32) bool {
	branches := b.Kind == ssa.If || b.Kind == ssa.Switch
	if b.Kind != ssa.Jump && !(branches && b.Controls[0].Block == b) || b.Preds[0].Kind == ssa.Try {
		return false
	}
	if b.Kind == ssa.Jump && (b.Cold && !b.Succs[0].Cold || len(b.Preds) > maxThreaded) {
		return false
	}
	outside := int32(0)
	for _, phi := range b.Phis {
		outside += uses[phi.ID]
	}
	outside -= int32(len(b.Controls))
	for _, s := range b.Succs {
		if s.ID <= b.ID && (s == b || len(b.Preds) > 1) {
			return false // keep one back edge per loop
		}
		if len(s.Phis) > 0 {
			i := s.PredIndex(b)
			for _, phi := range s.Phis {
				if phi.Args[i].Block == b {
					outside--
				}
			}
		}
	}
	if outside != 0 || slices.ContainsFunc(b.Preds, func(p *ssa.Block) bool { return p.ID >= b.ID }) {
		return false
	}
	changed := false
	for i := len(b.Preds) - 1; i >= 0; i-- {
		pred, target := b.Preds[i], b.Succs[0]
		if branches {
			control := b.Controls[0].Args[i]
			if control.Op != ssa.OpConst {
				continue
			}
			target = successorFor(b, control.AuxInt)
		}
		if slices.Contains(pred.Succs, target) {
			if !branches {
				continue
			}
			pred = pred.SplitEdge(slices.Index(pred.Succs, b))
		}
		if len(target.Phis) > 0 {
			edge := target.PredIndex(b)
			for _, phi := range target.Phis {
				a := phi.Args[edge]
				if a.Block == b {
					a = a.Args[i]
				}
				if phi.Args = append(phi.Args, a); uses != nil {
					uses[a.ID]++
				}
			}
		}
		pred.Succs[slices.Index(pred.Succs, b)] = target
		target.Preds = append(target.Preds, pred)
		b.RemovePred(pred)
		changed = true
	}
	return changed
}

func canAbsorb(b *ssa.Block) bool {
	if b.Kind != ssa.Jump {
		return false
	}
	next := b.Succs[0]
	return len(next.Preds) == 1 && !(next.Kind == ssa.Try && slices.ContainsFunc(b.Values, throws))
}

func absorb(b *ssa.Block) {
	next := b.Succs[0]
	for _, phi := range next.Phis {
		phi.ReplaceWith(phi.Args[0])
	}
	for _, v := range next.Values {
		v.Block = b
	}
	b.Values = append(b.Values, next.Values...)
	b.Cold = b.Cold || next.Cold && b.ID != 0
	next.MoveEnd(b)
	next.Preds, next.Phis, next.Values = nil, nil, nil
}

// MarkCold spreads coldness from the blocks that are marked, that call a cold function or that never
// return: forward to blocks that only they reach, and back to blocks that lead only to them.
func MarkCold(f *ssa.Func) {
	isCold := func(b *ssa.Block) bool { return b.Cold }
	for _, b := range slices.Backward(f.Blocks[1:]) {
		b.Cold = b.Cold || b.Kind == ssa.Unreachable ||
			slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v.Op == ssa.OpCall && v.Callee().Cold }) ||
			b.Kind != ssa.Return && b.Kind != ssa.Jump && !slices.ContainsFunc(b.Succs, func(s *ssa.Block) bool { return !isCold(s) })
	}
	f.Entry().Cold = false
	for _, b := range f.Blocks[1:] {
		b.Cold = b.Cold || !slices.ContainsFunc(b.Preds, func(p *ssa.Block) bool {
			return p.ID < b.ID && !p.Cold && !(p.Kind == ssa.Try && p.Succs[1] == b)
		})
	}
}

// UseSelects turns a branch whose arms only choose between integers or references into selects.
func UseSelects(f *ssa.Func) bool {
	changed := false
	for _, b := range f.Blocks {
		if b.Kind != ssa.If || b.Succs[0].Cold != b.Succs[1].Cold {
			continue
		}
		left, join := arm(b, 0, 2)
		right, other := arm(b, 1, 2)
		if join != other || join.ID <= b.ID {
			continue
		}
		i, j := join.PredIndex(left), join.PredIndex(right)
		cost := 0
		for _, phi := range join.Phis {
			if phi.Args[i] != phi.Args[j] {
				if cost++; phi.Rep.IsFloat() {
					cost += 2
				}
			}
		}
		if cost > 2 {
			continue
		}
		for _, side := range [...]*ssa.Block{left, right} {
			if side != b {
				for _, v := range side.Values {
					v.Block = b
				}
				b.Values, side.Values = append(b.Values, side.Values...), nil
			}
		}
		for _, phi := range join.Phis {
			if phi.Args[i] != phi.Args[j] {
				choice := b.NewValue(ssa.OpSelect, phi.Rep, ssa.Pos{}, b.Controls[0], phi.Args[i], phi.Args[j])
				b.Values = append(b.Values, choice)
				phi.Args[i], phi.Args[j] = choice, choice
			}
		}
		changed = true
	}
	return changed
}
