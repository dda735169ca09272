package opt

import (
	"slices"

	"quince/ssa"
)

const maxSplitArms = 4

// SplitBoxes unboxes a value on each of the paths that boxed it, rather than after they meet:
//
//	function at(i) { return bytes[i]; }    sum += at(k) * w;
//
// The hit is boxed only to meet the miss's undefined. With the conversion or the test of its tag moved up into both
// paths, each knows what it has, and the box goes. It reports whether it moved any.
func SplitBoxes(f *ssa.Func) (changed bool) {
	split := map[*ssa.Value]bool{}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if b.Cold || len(v.Args) == 0 || len(v.Args) > 2 || v.Args[len(v.Args)-1].Op != ssa.OpConst && len(v.Args) == 2 {
				continue
			}
			phi := v.Args[0].Resolved()
			if phi.Op != ssa.OpPhi || !(opensBox(v) && isScalarMerge(phi) || split[phi] && (v.Op >= ssa.OpEq && v.Op <= ssa.OpLeU || v.Op == ssa.OpSub)) {
				continue
			}
			merged := phi.Block.NewPhi(v.Rep)
			for i, pred := range phi.Block.Preds {
				pred.Prepend(pred.End(), v.Pos, func(b *ssa.Builder) {
					args := []*ssa.Value{phi.Args[i]}
					if len(v.Args) == 2 {
						args = append(args, b.Const(v.Args[1].Rep, v.Args[1].AuxInt))
					}
					merged.Args = append(merged.Args, b.EmitAux(v.Op, v.Rep, v.Aux, v.AuxInt, args...))
				})
			}
			split[merged], changed = v.Op == ssa.OpShr || v.Op == ssa.OpSub, true
			v.ReplaceWith(merged)
		}
	}
	if changed {
		f.ResolveCopies()
	}
	return changed
}

func opensBox(v *ssa.Value) bool {
	return v.Op == ssa.OpShr || v.Op == ssa.OpNarrow || v.Op == ssa.OpEq || v.Op == ssa.OpBitcast && v.Rep.IsFloat() ||
		v.Op == ssa.OpCall && v.Callee().Converts
}

// isScalarMerge recognises a phi, outside a loop's header, of constants and boxed numbers.
func isScalarMerge(phi *ssa.Value) bool {
	return phi.Rep == ssa.Boxed && len(phi.Args) <= maxSplitArms &&
		!slices.ContainsFunc(phi.Block.Preds, func(pred *ssa.Block) bool { return pred.ID >= phi.Block.ID }) &&
		!slices.ContainsFunc(phi.Args, func(a *ssa.Value) bool {
			return a.Op != ssa.OpConst && (a.Op != ssa.OpBitcast || !a.Args[0].Rep.IsFloat() && !isTaggedScalar(a.Args[0]))
		})
}
