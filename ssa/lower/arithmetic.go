package lower

import (
	"math"

	"quince/ssa"
	"quince/ssa/facts"
)

// asBinary restates an additive or multiplicative operator, unary ones too, as a machine operation on
// two numbers. Negation multiplies by -1.
func asBinary(op ssa.Op) (machine ssa.Op, second operand) {
	switch op {
	case ssa.OpJSAdd, ssa.OpJSInc:
		return ssa.OpAdd, constant(1)
	case ssa.OpJSSub, ssa.OpJSDec:
		return ssa.OpSub, constant(1)
	}
	return ssa.OpMul, constant(-1)
}

// whole reports whether a type is only integers, if the sign of a zero does not count.
func whole(t facts.Type) bool { return t.Without(facts.NegZero).IsInteger() }

func magnitude(t facts.Type) float64 { return max(-t.Lo, t.Hi) }

// numberTypes returns what the operands of an arithmetic operator convert to.
func (l *lowerer) numberTypes(v *ssa.Value) (x, y facts.Type) {
	if len(v.Args) == 1 {
		_, second := asBinary(v.Op)
		return facts.ToNumber(l.in.Type(v.Args[0])), second.t
	}
	return facts.ToNumber(l.in.Type(v.Args[0])), facts.ToNumber(l.in.Type(v.Args[1]))
}

// integerRep returns the width in which an addition, subtraction or multiplication can run on
// integers, or None. 32 bits do when the result fits them, or when only they are wanted and the exact
// result would not have been rounded.
func (l *lowerer) integerRep(v *ssa.Value) ssa.Rep {
	x, y := l.numberTypes(v)
	result, d := l.in.Type(v), l.demands[v.ID]
	if !whole(x) || !whole(y) || result.Has(facts.NegZero) && d&needsZeroSign != 0 {
		return ssa.None
	}
	result = result.Without(facts.NegZero)
	op, _ := asBinary(v.Op)
	switch exact := magnitude(result) < facts.MaxInteger; {
	case exact && (d == 0 || isInt32(result) || result.Within(0, math.MaxUint32)):
		return ssa.I32
	case exact || op != ssa.OpMul && (d == 0 || result.IsInteger()):
		return ssa.I53
	}
	return ssa.None
}

func (l *lowerer) arithmetic(v *ssa.Value) operand {
	x, t := l.arg(v, 0), l.in.Type(v)
	y := x
	if len(v.Args) > 1 {
		y = l.arg(v, 1)
	}
	known := x.t.Is(numeric) && y.t.Is(numeric)
	switch {
	case l.isBigOperator(v):
		return l.bigOperator(v)
	case known && t.IsConstant():
		return operand{t: t}
	case v.Op == ssa.OpJSAdd && (x.t.Is(facts.String) || y.t.Is(facts.String)) && !x.t.HasObject() && !y.t.HasObject():
		return operand{v: l.concat([]operand{{v: l.toString(x), t: facts.AnyString}, {v: l.toString(y), t: facts.AnyString}}), t: t}
	case known:
	case t.IsEmpty() || !t.Is(facts.Number) || !x.t.Is(numeric) && !y.t.Is(numeric):
		return l.generic(v, mayFail)
	}
	switch v.Op {
	case ssa.OpToNumeric, ssa.OpToNumber:
		return l.toNumber(x, "core.ToNumber")
	case ssa.OpJSNot:
		return operand{v: l.Emit(ssa.OpNot, ssa.I32, l.toInt32(x, "typed.MixedInt32")), t: t}
	case ssa.OpJSAnd, ssa.OpJSOr, ssa.OpJSXor, ssa.OpJSShl, ssa.OpJSSar, ssa.OpJSShr:
		op := map[ssa.Op]ssa.Op{
			ssa.OpJSAnd: ssa.OpAnd, ssa.OpJSOr: ssa.OpOr, ssa.OpJSXor: ssa.OpXor,
			ssa.OpJSShl: ssa.OpShl, ssa.OpJSSar: ssa.OpSar, ssa.OpJSShr: ssa.OpShr,
		}[v.Op]
		return l.retyped(operand{v: l.Emit(op, ssa.I32, l.toInt32(x, "typed.MixedInt32"), l.toInt32(y, "typed.MixedInt32")), t: t})
	}
	if known {
		if result, ok := l.onIntegers(v, x, y); ok {
			return result
		}
	}
	if t.Has(facts.Dynamic) {
		if known {
			return l.generic(v, ssa.Effects{})
		}
		return l.generic(v, mayFail)
	}
	if len(v.Args) == 1 {
		_, y = asBinary(v.Op)
	}
	a := l.as(l.toNumber(x, "typed.MixedNumber"), ssa.F64)
	b := l.as(l.toNumber(y, "typed.MixedNumber"), ssa.F64)
	return operand{v: l.onFloats(v.Op, a, b), t: t}
}

// retyped names a 32-bit result U32 if its type needs that.
func (l *lowerer) retyped(x operand) operand {
	if !isInt32(x.t) {
		x.v.Rep = ssa.U32
	}
	return x
}

func (l *lowerer) onFloats(op ssa.Op, a, b *ssa.Value) *ssa.Value {
	switch op {
	case ssa.OpJSDiv:
		return l.Emit(ssa.OpDiv, ssa.F64, a, b)
	case ssa.OpJSMod:
		return l.callWith("typed.Remainder", ssa.Effects{}, a, b)
	case ssa.OpJSPow:
		if b.Op == ssa.OpConst && b.Float() == 2 {
			return l.Emit(ssa.OpMul, ssa.F64, a, a)
		}
		return l.callWith("numeric.Pow", ssa.Effects{}, a, b)
	case ssa.OpJSNeg:
		return l.Emit(ssa.OpNeg, ssa.F64, a)
	}
	machine, _ := asBinary(op)
	return l.Emit(machine, ssa.F64, a, b)
}

// integer returns a whole number in an integer representation.
func (l *lowerer) integer(x operand, rep ssa.Rep) *ssa.Value {
	x = l.toNumber(x, "core.ToNumber")
	x.t = x.t.Without(facts.NegZero)
	return l.as(x, rep)
}

func (l *lowerer) onIntegers(v *ssa.Value, x, y operand) (operand, bool) {
	switch v.Op {
	case ssa.OpJSPow:
		return operand{}, false
	case ssa.OpJSDiv, ssa.OpJSMod:
		if v.Op == ssa.OpJSDiv && l.expecting != nil && l.expecting.Sort == facts.IsInt32 && isInt32(x.t) && isInt32(y.t) && l.in.Type(v).Has(facts.Fraction) {
			return l.divideHopefully(v, x, y), true
		}
		return l.divide(v, x, y)
	}
	op, second := asBinary(v.Op)
	if len(v.Args) == 1 {
		y = second
	}
	t := l.in.Type(v).Without(facts.NegZero)
	lost := needsIdentity | needsZeroSign&^l.demands[v.ID]
	switch l.integerRep(v) {
	case ssa.I32:
		if !isInt32(t) && !t.Within(0, math.MaxUint32) {
			t, lost = facts.Int32, needsAll
		}
		return l.retyped(operand{v: l.Emit(op, ssa.I32, l.toInt32(x, "core.ToInt32"), l.toInt32(y, "core.ToInt32")), t: t, lost: lost}), true
	case ssa.I53:
		result := l.Emit(op, ssa.I53, l.integer(x, ssa.I53), l.integer(y, ssa.I53))
		if op != ssa.OpMul {
			result = l.roundSum(result, t)
		}
		if !t.IsInteger() {
			return operand{v: l.Emit(ssa.OpNarrow, ssa.I32, result), t: facts.Int32, lost: needsAll}, true
		}
		return operand{v: result, t: t, lost: lost}, true
	}
	if op == ssa.OpMul && l.expecting != nil && l.expecting.Sort == facts.IsInt32 && isInt32(x.t) && isInt32(y.t) {
		return l.multiplyHopefully(v, x, y), true
	}
	return operand{}, false
}

// roundSum rounds a sum of two I53s as a double would: past 2^53, to the even one of the multiples of
// two beside it. So a counter with no known limit is still an integer, and stops where a double stops.
func (l *lowerer) roundSum(sum *ssa.Value, t facts.Type) *ssa.Value {
	if magnitude(t) < facts.MaxInteger {
		return sum
	}
	word := func(n int64) *ssa.Value { return l.Const(ssa.I53, n) }
	result, beyond, next := l.Func.NewLocal(ssa.I53), l.NewColdBlock(), l.NewBlock()
	l.Set(result, sum)
	if t.Hi >= facts.MaxInteger {
		l.Guard(l.Emit(ssa.OpLe, ssa.Bool, sum, word(facts.MaxInteger)), beyond)
	}
	if t.Lo <= -facts.MaxInteger {
		l.Guard(l.Emit(ssa.OpLe, ssa.Bool, word(-facts.MaxInteger), sum), beyond)
	}
	l.Jump(next)
	l.Enter(beyond)
	odd := l.Emit(ssa.OpAnd, ssa.I53, l.Emit(ssa.OpSar, ssa.I53, sum, word(1)), word(1))
	l.Set(result, l.Emit(ssa.OpAnd, ssa.I53, l.Emit(ssa.OpAdd, ssa.I53, sum, odd), word(-2)))
	l.Jump(next)
	l.Enter(next)
	return l.Get(result)
}

// divide does a remainder, or a division whose fraction is dropped, on integers. The cases that give
// no integer take a cold path through doubles.
func (l *lowerer) divide(v *ssa.Value, x, y operand) (operand, bool) {
	tx, ty := l.numberTypes(v)
	d := l.demands[v.ID]
	// Below 2^32, rounding a quotient cannot carry it to the next integer. Nor is one by a power of two rounded.
	fraction, _ := math.Frexp(ty.Lo)
	if !whole(tx) || !whole(ty) || v.Op == ssa.OpJSDiv && (d != 0 || magnitude(tx) > 1<<32 && (ty.Lo != ty.Hi || fraction != 0.5)) {
		return operand{}, false
	}
	tx, ty = tx.Without(facts.NegZero), ty.Without(facts.NegZero)
	rep, op := ssa.I53, ssa.OpRem
	switch unsigned := tx.Lo >= 0 && ty.Lo >= 0; {
	case unsigned && tx.Hi <= math.MaxUint32 && ty.Hi <= math.MaxUint32:
		rep, op = ssa.U32, ssa.OpRemU
	case unsigned:
		op = ssa.OpRemU
	case isInt32(tx) && isInt32(ty) && (ty.Lo >= 0 || tx.Lo > math.MinInt32):
		rep = ssa.I32
	}
	t := l.in.Type(v).Without(facts.NaN | facts.NegZero)
	if v.Op == ssa.OpJSDiv {
		op -= ssa.OpRem - ssa.OpDiv
		if t = facts.Integers(-magnitude(tx), magnitude(tx)); op == ssa.OpDivU {
			t = facts.Integers(0, tx.Hi)
		} else if rep == ssa.I32 {
			t = facts.Int32
		}
	}
	j, unusual := l.joinFor(v), l.NewColdBlock()
	a, b := l.integer(x, rep), l.integer(y, rep)
	zero := l.Const(rep, 0)
	if ty.HasZero() {
		l.Guard(l.Emit(ssa.OpNe, ssa.Bool, b, zero), unusual)
	}
	result := l.Emit(op, rep, a, b)
	if l.in.Type(v).Has(facts.NegZero) && d&needsZeroSign != 0 {
		notPositive, next := l.NewBlock(), l.NewBlock()
		l.If(l.Emit(ssa.OpLe, ssa.Bool, l.integer(x, ssa.I53), l.Const(ssa.I53, 0)), notPositive, next)
		l.Enter(notPositive)
		l.If(l.Emit(ssa.OpEq, ssa.Bool, result, zero), unusual, next)
		l.Enter(next)
	}
	j.arrive(l, operand{v: result, t: t})
	l.Enter(unusual)
	j.arrive(l, operand{v: l.onFloats(v.Op, l.toFloat(x), l.toFloat(y)), t: l.in.Type(v)})
	return j.result(l), true
}

func (l *lowerer) toString(x operand) *ssa.Value {
	switch {
	case x.t.Is(facts.String):
		return l.box(x)
	case isInt32(x.t):
		return l.callWith("core.IntToString", computes, l.as(x, ssa.I32))
	case x.t.Is(facts.Number):
		return l.callWith("core.NumberToString", computes, l.as(x, ssa.F64))
	case x.t.HasObject():
		return l.call("core.ToString", l.box(x))
	}
	return l.callWith("core.ToString", mayFail, l.box(x))
}

func (l *lowerer) concat(parts []operand) *ssa.Value {
	switch len(parts) {
	case 0:
		return l.StaticString("")
	case 1:
		return l.box(parts[0])
	case 2:
		return l.callWith("core.Concat", mayFail, l.boxAll(parts)...)
	case 3:
		return l.callWith("core.Concat3", mayFail, l.boxAll(parts)...)
	}
	return l.callWith("core.ConcatList", mayFail, l.newStore(valuesKind, parts))
}
