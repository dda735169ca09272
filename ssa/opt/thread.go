package opt

import (
	"slices"

	"quince/ssa"
)

// ThreadJumps sends a path that knows the outcome of the branch where it joins others straight past
// that branch, whatever else the join merges. So the hit of a bounds check goes on as if it had never
// met the miss. It reports whether it found any.
func ThreadJumps(f *ssa.Func) bool {
	var joins []*ssa.Block
	controls := map[*ssa.Block][]*ssa.Value{}
	for _, b := range f.Blocks {
		if b.Kind != ssa.If || len(b.Values) > 0 || b.Controls[0].Block != b || b.Preds[0].Kind == ssa.Try ||
			slices.ContainsFunc(b.Preds, func(p *ssa.Block) bool { return p.ID >= b.ID }) {
			continue
		}
		if args := b.Controls[0].Args; slices.ContainsFunc(args, isDecided) {
			joins, controls[b] = append(joins, b), slices.Clone(args)
		}
	}
	if len(joins) == 0 {
		return false
	}
	// A successor gets more predecessors, so it must be a block without phis.
	for _, b := range joins {
		for i, s := range b.Succs {
			if len(s.Phis) > 0 || controls[s] != nil || s.ID <= b.ID {
				b.SplitEdge(i)
			}
		}
	}
	f.Demote(joins, false)
	c := ssa.NewCopier(f, f)
	for _, b := range joins {
		for i, pred := range slices.Backward(b.Preds) {
			known := controls[b][i]
			if !isDecided(known) {
				continue
			}
			c.Copy([]*ssa.Block{b})
			bypass := c.Block(b)
			for _, v := range b.Values {
				c.Values[v.ID] = nil
			}
			c.Blocks[b.ID] = nil
			bypass.Preds, bypass.Succs, bypass.Cold = nil, nil, pred.Cold
			bypass.AddEdge(b.Succs[0])
			bypass.AddEdge(b.Succs[1])
			pred.Redirect(slices.Index(pred.Succs, b), bypass)
		}
	}
	f.PromoteLocals()
	return true
}

// isDecided reports whether a path can branch on its own condition for less than it costs to pass that on.
func isDecided(v *ssa.Value) bool {
	return v.Op == ssa.OpConst || v.Op >= ssa.OpEq && v.Op <= ssa.OpLeU
}
