package lower

import (
	"slices"
	"strings"

	"quince/ssa"
	"quince/ssa/facts"
)

// A demand says how much of a value its uses can tell. With none of the flags they only see its ToInt32:
//
//	n = a + b; r ^= n;    needs no more of a + b than its low 32 bits
type demand uint8

const (
	needsRange    demand = 1 << iota // all of its ToNumber, but for the sign of a zero
	needsZeroSign                    // that too
	needsIdentity                    // whether it is a number at all

	needsNumber = needsRange | needsZeroSign
	needsAll    = needsNumber | needsIdentity
)

const numeric = facts.Number | facts.Oddball

// reduced returns the values that may stand for those of t under a demand.
func reduced(t facts.Type, d demand) facts.Type {
	if d&needsIdentity != 0 || !t.Is(numeric) {
		return t
	}
	if d == 0 {
		return facts.ToInt32(t)
	}
	if t = facts.ToNumber(t); d&needsZeroSign == 0 {
		t = t.Without(facts.NegZero)
	}
	return t
}

// findDemands propagates demands from uses to definitions until they settle.
func (l *lowerer) findDemands() {
	if l.VerifyFacts {
		l.demands = slices.Repeat([]demand{needsAll}, l.in.Func.NumValues())
		return
	}
	l.demands = make([]demand, l.in.Func.NumValues())
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(l.in.Func.Blocks) {
			if !l.in.Reaches(b) {
				continue
			}
			for _, v := range b.Controls {
				l.demands[v.ID] = needsAll
			}
			for _, v := range slices.Backward(b.Values) {
				for i, a := range v.Args {
					l.demands[a.ID] |= l.demandOn(v, i)
				}
			}
			for _, phi := range b.Phis {
				d := l.demands[phi.ID]
				if phi.Rep != ssa.Boxed || !l.in.Type(phi).Is(numeric) {
					d = needsAll
				}
				for i, a := range phi.Args {
					changed = changed || d&^l.demands[a.ID] != 0 && b.Preds[i].ID >= b.ID
					l.demands[a.ID] |= d
				}
			}
		}
	}
}

// demandOn returns what v needs of one of its arguments.
func (l *lowerer) demandOn(v *ssa.Value, i int) demand {
	if v.Op == ssa.OpNewArray { // which may have too many arguments for the loop below
		return needsAll
	}
	d := l.demands[v.ID]
	if v.Op == ssa.OpExpect && i == 1 && l.in.Type(v.Args[1]).Is(facts.Number) {
		return needsRange
	}
	for j, a := range v.Args {
		if l.in.Type(a).Is(numeric) || j != i && v.Op < ssa.OpJSAdd {
			continue
		}
		// Whatever the other operand is, only a result that is a number can show the sign of a zero.
		switch {
		case v.Op >= ssa.OpJSAnd && v.Op <= ssa.OpJSShr:
			return needsAll &^ needsZeroSign
		case v.Op == ssa.OpJSAdd && l.in.Type(v.Args[i]).Is(facts.Number):
			return needsRange | d&needsZeroSign
		}
		return needsAll
	}
	switch v.Op {
	case ssa.OpExpect:
		return needsAll
	case ssa.OpRefine:
		return d
	case ssa.OpToNumeric, ssa.OpToNumber:
		return d &^ needsIdentity
	case ssa.OpJSAnd, ssa.OpJSOr, ssa.OpJSXor, ssa.OpJSShl, ssa.OpJSSar, ssa.OpJSShr, ssa.OpJSNot:
		return 0
	case ssa.OpJSAdd, ssa.OpJSSub, ssa.OpJSMul, ssa.OpJSNeg, ssa.OpJSInc, ssa.OpJSDec:
		if l.integerRep(v) == ssa.I32 {
			return 0
		}
		return needsRange | d&needsZeroSign
	case ssa.OpJSMod:
		return needsRange | d&needsZeroSign
	case ssa.OpJSDiv, ssa.OpJSPow:
		return needsNumber
	case ssa.OpJSLt, ssa.OpJSLe, ssa.OpJSGt, ssa.OpJSGe:
		return needsRange
	case ssa.OpTruthy:
		if l.in.Type(v.Args[0]).Is(facts.Number) {
			return needsRange
		}
	case ssa.OpStrictEq, ssa.OpLooseEq:
		if l.in.Type(v.Args[0]).Is(facts.Number) && l.in.Type(v.Args[1]).Is(facts.Number) {
			return needsRange
		}
	case ssa.OpGetElem, ssa.OpSetElem:
		if i == 1 && l.in.Type(v.Args[1]).Is(facts.Number) {
			return needsRange
		}
		if kind, ok := l.viewKind(v); ok && i == 2 {
			return viewDemand(kind)
		}
	case ssa.OpCallJS:
		switch targets := l.in.Targets(v); {
		case len(targets) != 1 || i < 2:
		case targets[0].Builtin == "Math.imul" || targets[0].Builtin == "Math.clz32":
			return 0
		case strings.HasPrefix(targets[0].Builtin, "Math."):
			return needsNumber
		}
	}
	return needsAll
}
