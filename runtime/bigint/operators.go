package bigint

import (
	"quince/runtime/bignum"
	"quince/runtime/core"
	"quince/runtime/layout"
)

var one = [1]uint64{1}

func applyToAny(op core.Operator, a, b Value) Value {
	x, y := Of(a), Of(b)
	switch op {
	case core.OpMul:
		cell := allocate(bignum.MulSize(len(x.Limbs), len(y.Limbs)))
		return finish(cell, len(bignum.Mul(limbs(cell), x.Limbs, y.Limbs)), x.Negative != y.Negative)
	case core.OpDiv, core.OpMod:
		return divide(x, y, op == core.OpMod)
	case core.OpPow:
		return power(x, y)
	case core.OpShl, core.OpSar:
		return shift(x, magnitude(y), y.Negative == (op == core.OpSar))
	case core.OpShr:
		core.ThrowTypeError("BigInts have no unsigned right shift, use >> instead")
	case core.OpNeg:
		cell := allocate(len(x.Limbs))
		return finish(cell, copy(limbs(cell), x.Limbs), !x.Negative)
	case core.OpInc, core.OpDec:
		y = bignum.Int{Negative: op == core.OpDec, Limbs: one[:]}
	}
	cell := allocate(bignum.AddSize(len(x.Limbs), len(y.Limbs)))
	switch z := limbs(cell); op {
	case core.OpSub:
		x = bignum.SubInt(z, x, y)
	case core.OpAnd:
		x = bignum.And(z, x, y)
	case core.OpOr:
		x = bignum.Or(z, x, y)
	case core.OpXor:
		x = bignum.Xor(z, x, y)
	case core.OpNot:
		x = bignum.Not(z, x)
	default:
		x = bignum.AddInt(z, x, y)
	}
	return finishInt(cell, x)
}

func divide(x, y bignum.Int, remainder bool) Value {
	if len(y.Limbs) == 0 {
		core.ThrowRangeError("Division by zero")
	}
	if remainder {
		cell := allocate(bignum.RemainderSize(len(x.Limbs), len(y.Limbs)))
		return finish(cell, len(bignum.Mod(limbs(cell), x.Limbs, y.Limbs)), x.Negative)
	}
	cell := allocate(bignum.QuotientSize(len(x.Limbs), len(y.Limbs)))
	return finish(cell, len(bignum.Div(limbs(cell), x.Limbs, y.Limbs)), x.Negative != y.Negative)
}

// magnitude returns the absolute value of x, or something above MaxBits if it is that large.
func magnitude(x bignum.Int) int {
	switch len(x.Limbs) {
	case 0:
		return 0
	case 1:
		return int(min(x.Limbs[0], 2*bignum.MaxBits))
	}
	return 2 * bignum.MaxBits
}

func power(x, y bignum.Int) Value {
	if y.Negative {
		core.ThrowRangeError("Exponent must be positive")
	}
	exponent := magnitude(y)
	if exponent == 0 {
		return From64(1, false)
	}
	negative := x.Negative && y.Limbs[0]&1 != 0
	if magnitude(x) <= 1 {
		exponent = 1
	} else if exponent > bignum.MaxBits {
		throwTooBig()
	}
	cell := allocate(bignum.PowSize(x.Limbs, exponent))
	return finish(cell, len(bignum.Pow(limbs(cell), x.Limbs, exponent)), negative)
}

func shift(x bignum.Int, count int, left bool) Value {
	if !left || len(x.Limbs) == 0 {
		cell := allocate(bignum.ShiftRightSize(len(x.Limbs), count))
		return finishInt(cell, bignum.ShiftRight(limbs(cell), x, count))
	}
	cell := allocate(bignum.ShiftLeftSize(len(x.Limbs), count))
	return finish(cell, len(bignum.ShiftLeft(limbs(cell), x.Limbs, count)), x.Negative)
}

func compare(a, b Value) int32 {
	if b.IsBigInt() && areWords(a, b) {
		return order(word(a), word(b))
	}
	if b.IsString() {
		b = parse(b)
	}
	switch {
	case b.IsBigInt():
		return int32(bignum.CompareInt(Of(a), Of(b)))
	case b == layout.Undefined || core.Float(b) != core.Float(b):
		return core.Unordered
	}
	return int32(bignum.CompareDouble(Of(a), core.Float(b)))
}
