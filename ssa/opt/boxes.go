package opt

import (
	"slices"

	"quince/runtime/layout"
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
	changed = splitIndices(f)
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

// splitIndices does the like for the test that a double is an integer, where it has just been made from one
// on all but cold paths:
//
//	row[(x + dx) % width]
func splitIndices(f *ssa.Func) (changed bool) {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if b.Cold || v.Op != ssa.OpEq || v.Args[0].Op != ssa.OpIntToFloat {
				continue
			}
			index, phi := v.Args[0].Args[0], v.Args[1]
			if index.Op != ssa.OpFloatToInt || index.Args[0] != phi || !mergesIntegers(phi) {
				continue
			}
			indices, tests := phi.Block.NewPhi(index.Rep), phi.Block.NewPhi(ssa.Bool)
			for i, pred := range phi.Block.Preds {
				pred.Prepend(pred.End(), v.Pos, func(b *ssa.Builder) {
					n := b.Emit(ssa.OpFloatToInt, index.Rep, phi.Args[i])
					indices.Args = append(indices.Args, n)
					tests.Args = append(tests.Args, b.Emit(ssa.OpEq, ssa.Bool, b.Emit(ssa.OpIntToFloat, ssa.F64, n), phi.Args[i]))
				})
			}
			index.ReplaceWith(indices)
			v.ReplaceWith(tests)
			changed = true
		}
	}
	return changed
}

func mergesIntegers(phi *ssa.Value) bool {
	if phi.Op != ssa.OpPhi || len(phi.Args) > maxSplitArms {
		return false
	}
	for i, pred := range phi.Block.Preds {
		if pred.ID >= phi.Block.ID || pred.Kind == ssa.Try || !pred.Cold && phi.Args[i].Op != ssa.OpIntToFloat {
			return false
		}
	}
	return true
}

func opensBox(v *ssa.Value) bool {
	return v.Op == ssa.OpUnbox || v.Op == ssa.OpFits || v.Op == ssa.OpShr || v.Op == ssa.OpNarrow || v.Op == ssa.OpEq || v.Op == ssa.OpBitcast && v.Rep.IsFloat() ||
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

// boxedNumber simplifies the test or the unboxing of a value whose form shows.
func (s *simplifier) boxedNumber(v, x *ssa.Value) *ssa.Value {
	rep := v.Rep
	if v.Op == ssa.OpFits {
		rep = ssa.Rep(v.AuxInt)
	}
	var form layout.Value // with the tag of x
	switch {
	case x.Op == ssa.OpConst:
		form = layout.Value(x.AuxInt)
	case x.Op == ssa.OpBitcast && isTaggedScalar(x.Args[0]):
		form = layout.Value(x.Args[0].Args[1].AuxInt)
	case x.Op != ssa.OpBitcast || !x.Args[0].Rep.IsFloat():
		return nil
	}
	switch {
	case form.IsDouble() && rep == ssa.I32:
		return nil
	case v.Op == ssa.OpFits:
		return s.truth(form.IsNumber())
	case form.IsDouble():
		return s.emit(ssa.OpBitcast, rep, x)
	case rep == ssa.I32:
		return s.emit(ssa.OpNarrow, rep, x)
	}
	return s.emit(ssa.OpIntToFloat, rep, s.emit(ssa.OpNarrow, ssa.I32, x))
}
