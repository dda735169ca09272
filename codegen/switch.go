package codegen

import (
	"cmp"
	"slices"

	"quince/ssa"
)

// A switch becomes a binary search whose leaves are jump tables, where the cases are dense, or short
// runs of comparisons.
const (
	minTableCases   = 5
	maxTableSpread  = 6 // entries per case
	maxLinearSearch = 3
)

type switchLowering struct {
	*Lowering
	block   *ssa.Block
	control *ssa.Value
}

func (l *Lowering) lowerSwitch(b *ssa.Block, index int32) ending {
	cases := slices.Clone(b.Cases)
	slices.SortStableFunc(cases, func(x, y ssa.Case) int { return cmp.Compare(x.Value, y.Value) })
	cases = slices.CompactFunc(cases, func(x, y ssa.Case) bool { return x.Value == y.Value })
	s := switchLowering{l, b, b.Controls[0]}

	// A successor that no case names still needs an edge, or it would be unreachable.
	named := make([]bool, len(b.Succs))
	for _, c := range cases {
		named[c.Succ] = true
	}
	if slices.Contains(named[1:], false) {
		panic(b.String() + " has a successor that no case leads to")
	}
	if len(cases) == 0 {
		return l.jump(index, b, b.Succs[0])
	}
	return s.search(index, cases)
}

func (s switchLowering) constant(value int64) *ssa.Value {
	return s.makeUp(ssa.OpConst, s.control.Rep, ssa.Normalize(s.control.Rep, value))
}

func (s switchLowering) test(op ssa.Op, x *ssa.Value, constant int64) ending {
	return ending{kind: ssa.If, controls: []*ssa.Value{s.makeUp(op, ssa.Bool, 0, x, s.constant(constant))}}
}

// search makes a block choose among the cases, of which there is at least one, and the default.
func (s switchLowering) search(index int32, cases []ssa.Case) ending {
	spread := uint64(cases[len(cases)-1].Value - cases[0].Value)
	switch {
	case len(cases) >= minTableCases && spread < uint64(len(cases))*maxTableSpread:
		return s.table(index, cases, int64(spread)+1)
	case len(cases) <= maxLinearSearch:
		s.branch(index, s.block, s.block.Succs[cases[0].Succ])
		s.descend(index, cases[1:])
		return s.test(ssa.OpEq, s.control, cases[0].Value)
	}
	middle := split(cases)
	s.descend(index, cases[:middle])
	s.descend(index, cases[middle:])
	return s.test(ssa.OpLt, s.control, cases[middle].Value)
}

// split cuts at the widest gap in the middle half, so as to leave dense runs whole.
func split(cases []ssa.Case) int {
	gap := func(i int) uint64 { return uint64(cases[i].Value - cases[i-1].Value) }
	best := len(cases) / 2
	for i := max(1, len(cases)/4); i <= len(cases)*3/4; i++ {
		if gap(i) > gap(best) {
			best = i
		}
	}
	return best
}

func (s switchLowering) descend(from int32, cases []ssa.Case) {
	if len(cases) == 0 {
		s.branch(from, s.block, s.block.Succs[0])
		return
	}
	next := s.newBlock(false)
	s.out.AddEdge(from, next)
	s.finishBlock(next, s.search(next, cases))
}

func (s switchLowering) table(index int32, cases []ssa.Case, size int64) ending {
	low := cases[0].Value
	if low > 0 && low < minTableCases {
		low, size = 0, size+low
	}
	jump := s.newBlock(false)
	s.out.AddEdge(index, jump)
	s.descend(index, nil)

	succs := make([]int32, size)
	for _, c := range cases {
		succs[c.Value-low] = c.Succ
	}
	edges := map[int32]int32{}
	for i, succ := range succs {
		if _, exists := edges[succ]; !exists {
			s.branch(jump, s.block, s.block.Succs[succ])
			edges[succ] = s.out.Blocks[jump].Succs[len(edges)]
		}
		succs[i] = edges[succ]
	}
	s.tables = append(s.tables, succs)

	entry := s.control
	var madeUp []*ssa.Value
	if low != 0 {
		entry = s.makeUp(ssa.OpSub, entry.Rep, 0, entry, s.constant(low))
		madeUp = append(madeUp, entry)
	}
	s.finishBlock(jump, ending{kind: ssa.Switch, controls: []*ssa.Value{entry}, table: int32(len(s.tables) - 1)})
	inRange := s.test(ssa.OpLtU, entry, size)
	inRange.madeUp = madeUp
	return inRange
}
