package codegen

import (
	"fmt"
	"slices"

	"quince/ssa"
)

// Folding a value into its user computes it later than the IR says, which is safe as long as no
// object can have moved in between and, for a load, nothing has been written.

// A position numbers the stretch of code that something is in. A stretch has no call in it and one
// entry, but goes on past a branch into the first hot successor. Zero is no stretch.
type position struct {
	stretch int32
	writes  int32 // a finer numbering that also changes after each write to memory
}

// survey counts uses and numbers stretches.
func (l *Lowering) survey(options Options) error {
	next := int32(0)
	for _, b := range l.source.Blocks {
		next++
		at := position{next, next}
		if len(b.Preds) == 1 && continues(b.Preds[0], b) {
			at = l.blocks[b.Preds[0].ID].end
		}
		for _, phi := range b.Phis {
			l.values[phi.ID].value = phi
			l.countUses(phi.Args)
		}
		for _, v := range b.Values {
			if !v.Op.IsMachine() || v.Op == ssa.OpFloatToJS && !options.FloatToJS {
				return fmt.Errorf("the target has no instruction for %v", v.Op)
			}
			l.values[v.ID].value, l.values[v.ID].at = v, at
			if sameBits(v) == v {
				l.countUses(v.Args)
			}
			if isCall(v) {
				next++
				at = position{next, next}
			} else if v.Effects().Writes != 0 {
				next++
				at.writes = next
			}
		}
		l.countUses(b.Controls)
		l.blocks[b.ID].end = at
	}
	return nil
}

func continues(pred, b *ssa.Block) bool {
	if pred.Kind == ssa.Switch {
		return false
	}
	return pred.Succs[max(0, slices.IndexFunc(pred.Succs, func(s *ssa.Block) bool { return !s.Cold }))] == b
}

func (l *Lowering) countUses(values []*ssa.Value) {
	for _, v := range values {
		l.values[sameBits(v).ID].uses++
	}
}

// sameBits looks through the operations whose result can always share its argument's register. The
// bits of a Boxed are such a result: those that matter after a safepoint are those that do not change.
func sameBits(v *ssa.Value) *ssa.Value {
	for {
		switch v.Op {
		case ssa.OpCopy:
		case ssa.OpBitcast, ssa.OpAddress:
			from := v.Args[0].Rep
			if v.Rep.IsRoot() || from == ssa.Ptr || from.IsFloat() != v.Rep.IsFloat() {
				return v
			}
		default:
			return v
		}
		v = v.Args[0]
	}
}

// Source returns the value whose register v shares here, which has the same width and class but
// perhaps another representation. Patterns should be matched on it.
func (l *Lowering) Source(v *ssa.Value) *ssa.Value {
	v = sameBits(v)
	if v.Op == ssa.OpAddress && l.Near(v) {
		return sameBits(v.Args[0])
	}
	return v
}

// Arg returns the Source of an argument of v.
func (l *Lowering) Arg(v *ssa.Value, i int) *ssa.Value { return l.Source(v.Args[i]) }

// Near reports whether the pure operation v may be computed here, from its arguments.
func (l *Lowering) Near(v *ssa.Value) bool {
	return l.at.stretch != 0 && l.values[v.ID].at.stretch == l.at.stretch
}

// Folds reports whether the pure operation v is Near and has no other use, so that to compute it
// here saves its instruction.
func (l *Lowering) Folds(v *ssa.Value) bool { return l.values[v.ID].uses == 1 && l.Near(v) }

// FoldsLoad reports whether v is a load that Folds, with no write to memory between it and here.
func (l *Lowering) FoldsLoad(v *ssa.Value) bool {
	return v.Op == ssa.OpLoad && l.Folds(v) && l.values[v.ID].at.writes == l.at.writes
}

// IsComparison reports whether v is one of the six comparisons.
func IsComparison(v *ssa.Value) bool { return v.Op >= ssa.OpEq && v.Op <= ssa.OpLeU }

// FoldsComparison reports whether v is a comparison that is better done again here, for its flags,
// than kept as a Bool.
func (l *Lowering) FoldsComparison(v *ssa.Value) bool {
	return IsComparison(v) && (l.Near(v) || l.Arg(v, 0).Op == ssa.OpConst || l.Arg(v, 1).Op == ssa.OpConst)
}

// Condition strips the negations from a Bool.
func (l *Lowering) Condition(v *ssa.Value) (condition *ssa.Value, negated bool) {
	for {
		v = l.Source(v)
		if v.Op != ssa.OpXor || !l.Arg(v, 1).IsConst(1) {
			return v, negated
		}
		v, negated = v.Args[0], !negated
	}
}

// Operands returns the two arguments of v, with a constant second if v commutes.
func (l *Lowering) Operands(v *ssa.Value) (x, y *ssa.Value) {
	x, y = l.Arg(v, 0), l.Arg(v, 1)
	if x.Op == ssa.OpConst && v.Op.Info().Commutative {
		return y, x
	}
	return x, y
}

// WithConstant matches v as op applied to x and a constant.
func (l *Lowering) WithConstant(v *ssa.Value, op ssa.Op) (x *ssa.Value, constant int64, ok bool) {
	if v.Op != op {
		return nil, 0, false
	}
	x, y := l.Operands(v)
	return x, y.AuxInt, y.Op == ssa.OpConst
}
