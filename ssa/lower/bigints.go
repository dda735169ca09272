package lower

// BigInt arithmetic stays in a machine word where the result is known to fit one, or where nothing
// looks at more than its low 64 bits:
//
//	x = BigInt.asUintN(64, (x ^ (x >> 30n)) * 0xbf58476d1ce4e5b9n)
//
// A result that fits is also boxed, by a call that is dropped if only such arithmetic uses it.

import (
	"math/big"
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// A word is a BigInt modulo 2^64.
type word struct {
	low   *ssa.Value
	exact exactness
}

type exactness uint8

const (
	inexact exactness = iota
	unsignedWord
	signedWord
)

type words struct {
	known map[*ssa.Value]word // by the original value
	cut   map[*ssa.Value]bool // the operators of which only the low word is ever used
}

var (
	wordOperators = map[ssa.Op]ssa.Op{
		ssa.OpJSAdd: ssa.OpAdd, ssa.OpJSSub: ssa.OpSub, ssa.OpJSMul: ssa.OpMul,
		ssa.OpJSAnd: ssa.OpAnd, ssa.OpJSOr: ssa.OpOr, ssa.OpJSXor: ssa.OpXor,
	}
	// runtimeOperators is in the order of core.Operator.
	runtimeOperators = []ssa.Op{
		ssa.OpJSAdd, ssa.OpJSSub, ssa.OpJSMul, ssa.OpJSDiv, ssa.OpJSMod, ssa.OpJSPow,
		ssa.OpJSAnd, ssa.OpJSOr, ssa.OpJSXor, ssa.OpJSShl, ssa.OpJSSar,
	}
)

func (l *lowerer) isBig(v *ssa.Value) bool {
	t := l.in.Type(v)
	return !t.IsEmpty() && t.Is(facts.BigInt)
}

func (l *lowerer) isBigOperator(v *ssa.Value) bool {
	return len(v.Args) == 2 && slices.Contains(runtimeOperators[:], v.Op) && l.isBig(v.Args[0]) && l.isBig(v.Args[1])
}

func bigConstant(v *ssa.Value) *big.Int {
	if v.Op != ssa.OpBigInt {
		return nil
	}
	n, _ := new(big.Int).SetString(v.Name(), 10)
	return n
}

// shiftCount returns the count of a shift by a constant below 64.
func shiftCount(v *ssa.Value) (int64, bool) {
	n := bigConstant(v.Args[1])
	if n == nil || n.Sign() < 0 || n.BitLen() > 6 {
		return 0, false
	}
	return n.Int64(), true
}

// cutWidth returns the width of a call of asIntN or asUintN that keeps from 1 to 64 bits of a BigInt, or 0.
func (l *lowerer) cutWidth(v *ssa.Value) int64 {
	if v.Op != ssa.OpCallJS || len(v.Args) != 4 || !l.in.Quiet(v) || !l.isBig(v.Args[3]) {
		return 0
	}
	if targets := l.in.Targets(v); len(targets) == 0 || targets[0].Builtin != "BigInt.asUintN" && targets[0].Builtin != "BigInt.asIntN" {
		return 0
	}
	if width, ok := l.in.Type(v.Args[2]).Number(); ok && width >= 1 && width <= 64 {
		return int64(width)
	}
	return 0
}

// isModular reports whether the low word of a result follows from those of its operands.
func (l *lowerer) isModular(v *ssa.Value) bool {
	if !l.isBigOperator(v) {
		return false
	}
	_, byConstant := shiftCount(v)
	return wordOperators[v.Op] != 0 || v.Op == ssa.OpJSShl && byConstant
}

// isMask reports whether v is `x & constant`, with a constant that fits a word.
func (l *lowerer) isMask(v *ssa.Value) bool {
	if v.Op != ssa.OpJSAnd || !l.isBigOperator(v) {
		return false
	}
	a, b := bigConstant(v.Args[0]), bigConstant(v.Args[1])
	return a != nil && a.IsUint64() || b != nil && b.IsUint64()
}

// findCuts goes backwards, so it sees every use of a value but those by phis before the value itself.
func (l *lowerer) findCuts() {
	l.words = &words{known: map[*ssa.Value]word{}, cut: map[*ssa.Value]bool{}}
	blocks := l.in.Func.Blocks
	whole, partial := make([]bool, len(l.operands)), make([]bool, len(l.operands))
	mark := func(uses []bool, args []*ssa.Value) {
		for _, arg := range args {
			uses[arg.ID] = true
		}
	}
	for _, b := range blocks {
		mark(whole, b.Controls)
		for _, phi := range b.Phis {
			mark(whole, phi.Args)
		}
	}
	for i := len(blocks) - 1; i >= 0; i-- {
		for j := len(blocks[i].Values) - 1; j >= 0; j-- {
			v := blocks[i].Values[j]
			if partial[v.ID] && !whole[v.ID] && l.isModular(v) && !l.VerifyFacts {
				l.words.cut[v] = true
			}
			if l.words.cut[v] || l.cutWidth(v) != 0 || l.isMask(v) {
				mark(partial, v.Args)
			} else {
				mark(whole, v.Args)
			}
		}
	}
}

func (l *lowerer) wordOf(v *ssa.Value) word {
	if l.words == nil {
		l.findCuts()
	}
	if w, ok := l.words.known[v]; ok {
		return w
	}
	n := bigConstant(v)
	if n == nil {
		return word{l.callWith("bigint.Low", ssa.Effects{}, l.box(l.operands[v.ID])), inexact}
	}
	w := word{l.Const(ssa.I64, int64(new(big.Int).And(n, new(big.Int).SetUint64(1<<64-1)).Uint64())), inexact}
	if n.IsUint64() {
		w.exact = unsignedWord
	}
	return w
}

// fromWord makes w the value of v.
func (l *lowerer) fromWord(v *ssa.Value, w word) operand {
	if l.words == nil {
		l.findCuts()
	}
	l.words.known[v] = w
	if w.exact == inexact {
		return operand{v: l.Boxed(layout.Undefined), t: l.in.Type(v)}
	}
	return operand{v: l.callWith("bigint.From64", computes, w.low, l.Bool(w.exact == signedWord)), t: l.in.Type(v)}
}

func (l *lowerer) bigOperator(v *ssa.Value) operand {
	x, y := l.wordOf(v.Args[0]), l.wordOf(v.Args[1])
	_, byConstant := shiftCount(v)
	op, exact := wordOperators[v.Op], inexact
	switch {
	case v.Op == ssa.OpJSAnd && (x.exact == unsignedWord || y.exact == unsignedWord):
		exact = unsignedWord
	case (op == ssa.OpAnd || op == ssa.OpOr || op == ssa.OpXor) && x.exact == y.exact:
		exact = x.exact
	case v.Op == ssa.OpJSShl:
		op = ssa.OpShl
	case v.Op == ssa.OpJSSar && byConstant && x.exact == signedWord:
		op, exact = ssa.OpSar, signedWord
	case v.Op == ssa.OpJSSar && byConstant:
		op, exact = ssa.OpShr, x.exact
	}
	if exact != inexact || l.words.cut[v] {
		return l.fromWord(v, word{l.Emit(op, ssa.I64, x.low, y.low), exact})
	}
	result := l.callWith("bigint.Apply", mayFail, l.int32(slices.Index(runtimeOperators[:], v.Op)), l.box(l.arg(v, 0)), l.box(l.arg(v, 1)))
	return operand{v: result, t: l.in.Type(v)}
}

func (l *lowerer) expandBigInt(v *ssa.Value, path string, args []operand) (operand, bool) {
	if path == "BigInt" && len(args) == 1 && !args[0].t.IsEmpty() && args[0].t.IsInteger() && magnitude(args[0].t) < facts.MaxInteger {
		return l.fromWord(v, word{l.integer(args[0], ssa.I53), signedWord}), true
	}
	width := l.cutWidth(v)
	if width == 0 {
		return operand{}, false
	}
	spare, down, exact := l.Const(ssa.I64, 64-width), ssa.OpShr, unsignedWord
	if path == "BigInt.asIntN" {
		down, exact = ssa.OpSar, signedWord
	}
	return l.fromWord(v, word{l.Emit(down, ssa.I64, l.Emit(ssa.OpShl, ssa.I64, l.wordOf(v.Args[3]).low, spare), spare), exact}), true
}
