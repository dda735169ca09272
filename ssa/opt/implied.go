package opt

import "quince/ssa"

// A branch decides more than its own condition. Once it has compared a value with a constant, so may be others:
//
//	m[15] + m[3]    after 15 < length, 3 < length needs no test

// A span is the integers from first to first+more, counted round the ring of their width. So it serves signed and
// unsigned comparisons alike, and its complement is a span too.
type span struct{ first, more, mask uint64 }

func (s span) complement() span {
	return span{(s.first + s.more + 1) & s.mask, s.mask - s.more - 1, s.mask}
}

func (s span) within(t span) bool {
	start := (s.first - t.first) & s.mask
	return start <= t.more && s.more <= t.more-start
}

// spanOf returns the value that a test compares with a constant, and where that lies if the test has an outcome. It
// returns nil for any other test, and for one that has only one outcome.
func spanOf(test *ssa.Value, holds bool) (*ssa.Value, span) {
	if test.Op < ssa.OpEq || test.Op > ssa.OpLeU || test.Args[0].Rep.IsFloat() {
		return nil, span{}
	}
	x, c, strict := test.Args[0], test.Args[1], test.Op == ssa.OpLt || test.Op == ssa.OpLtU
	equality := test.Op == ssa.OpEq || test.Op == ssa.OpNe
	if x.Op == ssa.OpConst && !equality {
		x, c, strict, holds = c, x, !strict, !holds
	}
	if c.Op != ssa.OpConst || x.Rep == ssa.Bool {
		return nil, span{}
	}
	s, last := span{mask: mask(x.Rep)}, uint64(c.AuxInt)
	switch test.Op {
	case ssa.OpEq, ssa.OpNe:
		s.first, holds = last&s.mask, holds == (test.Op == ssa.OpEq)
	case ssa.OpLt, ssa.OpLe:
		s.first = s.mask>>1 + 1
	}
	if strict {
		last--
	}
	if s.more = (last - s.first) & s.mask; s.more == s.mask {
		return nil, span{}
	}
	if !holds {
		s = s.complement()
	}
	if x.Op == ssa.OpAdd && x.Args[1].Op == ssa.OpConst {
		x, s.first = x.Args[0], (s.first-uint64(x.Args[1].AuxInt))&s.mask
	}
	return x, s
}

// A decision is an arm of a branch, with the one before it that concerns the same value.
type decision struct {
	from *ssa.Block
	span
	next int32
}

func (s *simplifier) lastDecision(v *ssa.Value) *int32 {
	s.latest = append(s.latest, make([]int32, s.f.NumValues()-len(s.latest))...)
	return &s.latest[v.ID]
}

// subjectOf is spanOf for any condition, which may be its own subject.
func subjectOf(condition *ssa.Value, holds bool) (*ssa.Value, span) {
	if x, s := spanOf(condition, holds); x != nil {
		return x, s
	}
	if holds {
		return condition, span{1, 0, 1}
	}
	return condition, span{0, 0, 1}
}

// decide notes what holds in the blocks that an arm dominates.
func (s *simplifier) decide(arm *ssa.Block, condition *ssa.Value, holds bool) {
	x, where := subjectOf(condition, holds)
	latest := s.lastDecision(x)
	s.decisions, *latest = append(s.decisions, decision{arm, where, *latest}), int32(len(s.decisions))
}

// liesIn reports whether a dominating branch has shown a value to be in a span.
func (s *simplifier) liesIn(x *ssa.Value, where span) bool {
	for at, tries := *s.lastDecision(x), 0; at != 0 && tries < 12; at, tries = s.decisions[at].next, tries+1 {
		if d := s.decisions[at]; d.within(where) && s.dom.Dominates(d.from, s.block) {
			return true
		}
	}
	return false
}

// known returns a condition, or the constant that a dominating branch has shown it to be.
func (s *simplifier) known(condition *ssa.Value) *ssa.Value {
	for _, holds := range [...]bool{true, false} {
		if s.liesIn(subjectOf(condition, holds)) {
			return s.truth(holds)
		}
	}
	if condition.Op == ssa.OpLtU { // a masked index
		index, limit := condition.Args[0], condition.Args[1]
		if most, all := possibleBits(index, 0), mask(limit.Rep); most < all && s.liesIn(limit, span{0, most, all}.complement()) {
			return s.truth(true)
		}
	}
	return condition
}
