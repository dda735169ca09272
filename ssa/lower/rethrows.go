package lower

import (
	"slices"

	"quince/ssa"
)

// RemoveRethrows drops each landing that only throws again what it caught, as that of a for-of over
// an array does. Its exceptions go straight to where they would have gone next.
func RemoveRethrows(f *ssa.Func) {
	calls := func(v *ssa.Value, name string) bool { return v.Op == ssa.OpCall && v.Callee().Name == name }
	changed, uses := false, f.UseCounts()
	for _, b := range f.Blocks {
		if !b.IsLanding() || len(b.Values) == 0 || !calls(b.Values[0], "core.TakeException") {
			continue
		}
		// A throw that has a landing of its own does not share a block with what comes before.
		last := b
		if len(b.Values) == 1 && b.Kind == ssa.Jump && len(b.Succs[0].Preds) == 1 {
			last = b.Succs[0]
		}
		values := b.Values
		if last != b {
			values = slices.Concat(values, last.Values)
		}
		if len(values) != 2 || !calls(values[1], "core.Throw") || values[1].Args[0] != values[0] || last.Kind == ssa.Try && isUsedLater(b, last, uses) {
			continue
		}
		for i, pred := range slices.Backward(b.Preds) {
			if last.Kind == ssa.Try {
				outer := last.Succs[1]
				edge := outer.PredIndex(last)
				for _, phi := range outer.Phis {
					a := phi.Args[edge]
					if a.Op == ssa.OpPhi && a.Block == b {
						a = a.Args[i]
					}
					phi.Args = append(phi.Args, a)
					uses[a.ID]++
				}
				pred.Succs[1], outer.Preds = outer, append(outer.Preds, pred)
				b.RemovePred(pred)
			} else {
				pred.KeepOnly(pred.Succs[0])
			}
		}
		changed = true
	}
	if changed {
		f.Sort()
	}
}

// isUsedLater reports whether the next handler needs what a landing defines, other than through its own phis.
func isUsedLater(landing, thrower *ssa.Block, uses []int32) bool {
	others, outer := uses[landing.Values[0].ID]-1, thrower.Succs[1]
	for _, phi := range landing.Phis {
		others += uses[phi.ID]
	}
	for _, phi := range outer.Phis {
		if a := phi.Args[outer.PredIndex(thrower)]; a.Op == ssa.OpPhi && a.Block == landing {
			others--
		}
	}
	return others > 0
}
