package opt

import (
	"slices"

	"quince/ssa"
)

// maxDeferred is how many cold uses may each compute a value for themselves.
const maxDeferred = 12

// A coldUse is an operand that is needed in a cold block, or on the edge to one.
type coldUse struct {
	operand  **ssa.Value
	from, to *ssa.Block // from is nil but for an edge
}

// Defer moves cheap values that only cold code uses to there. A side exit takes its values boxed and widened,
// which the fast path then need not do:
//
//	const x = bytes[i];  if (guard fails) twin(box(x));
func Defer(f *ssa.Func) {
	hot, cold := make([]bool, f.NumValues()), map[*ssa.Value][]coldUse{}
	note := func(operands []*ssa.Value, from, to *ssa.Block) {
		for i, a := range operands {
			switch {
			case !to.Cold:
				hot[a.ID] = true
			case !a.Block.Cold && isDeferrable(a):
				cold[a] = append(cold[a], coldUse{&operands[i], from, to})
			}
		}
	}
	for _, b := range f.Blocks {
		for i, pred := range b.Preds {
			for _, phi := range b.Phis {
				if b.Cold && !pred.Cold && !b.IsLanding() {
					note(phi.Args[i:i+1], pred, b)
				} else {
					note(phi.Args[i:i+1], nil, pred)
				}
			}
		}
		for _, v := range b.Values {
			if b.Cold || !isDeferrable(v) {
				note(v.Args, nil, b)
			}
		}
		note(b.Controls, nil, b)
	}
	edges := map[[2]*ssa.Block]*ssa.Block{}
	for _, b := range slices.Backward(slices.Clone(f.Blocks)) {
		for _, v := range slices.Backward(b.Values) {
			switch {
			case b.Cold || !isDeferrable(v):
				continue
			case hot[v.ID] || len(cold[v]) > maxDeferred:
				note(v.Args, nil, b)
				continue
			}
			copies := map[*ssa.Block]*ssa.Value{}
			for _, u := range cold[v] {
				at := u.to
				if edge := [2]*ssa.Block{u.from, u.to}; u.from != nil {
					if edges[edge] == nil {
						edges[edge] = u.from.SplitEdge(slices.Index(u.from.Succs, u.to))
					}
					at = edges[edge]
				}
				if copies[at] == nil {
					at.Prepend(at.Start(), v.Pos, func(b *ssa.Builder) { copies[at] = b.EmitAux(v.Op, v.Rep, v.Aux, v.AuxInt, v.Args...) })
					note(copies[at].Args, nil, at)
				}
				*u.operand = copies[at]
			}
		}
	}
	f.Sort()
}

// isDeferrable leaves out whatever may read an address, which a collection on the way would make stale.
func isDeferrable(v *ssa.Value) bool {
	switch v.Op {
	case ssa.OpTag, ssa.OpSignExtend, ssa.OpZeroExtend, ssa.OpIntToFloat:
		return v.Args[0].Rep != ssa.I64
	case ssa.OpOr:
		return v.Rep == ssa.I64 && isTaggedScalar(v)
	case ssa.OpBitcast:
		return v.Args[0].Rep.IsFloat() || isTaggedScalar(v.Args[0])
	case ssa.OpCall: // one that boxes
		return v.Rep == ssa.Boxed && len(v.Args) == 1 && !v.Args[0].Rep.IsRoot() && v.Args[0].Rep != ssa.I64 && v.Effects() == ssa.Effects{}
	case ssa.OpAdd, ssa.OpSub:
		return v.Rep != ssa.I64 && !v.Rep.IsFloat()
	}
	return false
}
