package opt

import (
	"slices"

	"quince/ssa"
)

const minSwitchCases = 6

// FormSwitches turns each long chain of tests that compare one value with constants into a switch.
func FormSwitches(f *ssa.Func) {
	var uses []int32
	taken := map[*ssa.Block]bool{}
	for _, b := range f.Blocks {
		subject, _ := caseOf(b)
		if subject == nil || taken[b] {
			continue
		}
		if uses == nil {
			uses = f.UseCounts()
		}
		chain := []*ssa.Block{b}
		for next := b.Succs[1]; continuesChain(next, subject, uses) && next.Cold == b.Cold; next = next.Succs[1] {
			chain, taken[next] = append(chain, next), true
		}
		if len(chain) >= minSwitchCases {
			formSwitch(chain, subject)
		}
	}
	if uses != nil {
		f.Sort()
	}
}

// caseOf returns what a block's branch tests for being equal to an integer or to some bits, or nil.
func caseOf(b *ssa.Block) (subject *ssa.Value, value int64) {
	if b.Kind != ssa.If || b.Controls[0].Op != ssa.OpEq {
		return nil, 0
	}
	switch x, c := b.Controls[0].Args[0], b.Controls[0].Args[1]; {
	case c.Op != ssa.OpConst || x.Rep == ssa.Bool || x.Rep == ssa.F32 || x.Rep == ssa.Ptr:
	case x.Rep != ssa.F64:
		return x, ssa.Normalize(x.Rep, c.AuxInt)
	case float64(int32(c.Float())) == c.Float():
		return x, int64(c.Float())
	}
	return nil, 0
}

func continuesChain(b *ssa.Block, subject *ssa.Value, uses []int32) bool {
	x, _ := caseOf(b)
	return x == subject && len(b.Preds) == 1 && len(b.Phis) == 0 &&
		(len(b.Values) == 0 || len(b.Values) == 1 && b.Values[0] == b.Controls[0] && uses[b.Values[0].ID] == 1)
}

func formSwitch(chain []*ssa.Block, subject *ssa.Value) {
	head, last := chain[0], chain[len(chain)-1]
	edges := map[*ssa.Block]*ssa.Block{} // to each target, for the cases that pass its phis the same values
	edge := func(from, to *ssa.Block) *ssa.Block {
		if e := edges[to]; e == nil || slices.ContainsFunc(to.Phis, func(phi *ssa.Value) bool {
			return phi.Args[to.PredIndex(e)] != phi.Args[to.PredIndex(from)]
		}) {
			e = head.Func.NewBlock()
			e.Kind, e.Cold, edges[to] = ssa.Jump, head.Cold || to.Cold, e
			e.AddEdgeLike(to, from)
		}
		return edges[to]
	}
	var values []int64
	var targets []*ssa.Block
	seen := map[int64]bool{}
	for _, b := range chain {
		if _, value := caseOf(b); !seen[value] {
			seen[value], values, targets = true, append(values, value), append(targets, edge(b, b.Succs[0]))
		}
	}
	otherwise := edge(last, last.Succs[1])

	b := ssa.NewBuilder(head.Func)
	b.Pos = head.Controls[0].Pos
	head.KeepOnly(nil)
	b.Enter(head)
	switch control := subject; subject.Rep {
	case ssa.F64:
		subject = b.Emit(ssa.OpFloatToInt, ssa.I32, control)
		b.Guard(b.Emit(ssa.OpEq, ssa.Bool, b.Emit(ssa.OpIntToFloat, ssa.F64, subject), control), otherwise)
	case ssa.Boxed:
		subject = b.Emit(ssa.OpBitcast, ssa.I64, control)
	}
	b.Switch(subject, values, targets, otherwise)
}
