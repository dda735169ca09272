package bigint

// Most BigInts in programs fit a machine word, and these paths keep them out of bignum's loops.

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

func cellOf(v Value) *layout.Counted { return intrinsic.Untag[layout.Counted](v) }

// form returns Count and Aux as one word.
func form(v Value) uint64 { return *intrinsic.At[uint64](cellOf(v), 8) }

// areWords reports whether two BigInts are both from 0 to 2^64-1.
func areWords(a, b Value) bool { return form(a)|form(b) <= 1 }

// word returns the magnitude of a BigInt with at most one limb. That of zero is its form.
func word(v Value) uint64 { return *intrinsic.At[uint64](cellOf(v), 8+8*uintptr(cellOf(v).Count)) }

// low returns any BigInt modulo 2^64.
//
//quince:inline
func low(v Value) uint64 {
	sign := -uint64(cellOf(v).Aux)
	return *intrinsic.At[uint64](cellOf(v), 8+8*uintptr(min(cellOf(v).Count, 1))) ^ sign - sign
}

// small makes a BigInt of two limbs, which are not both zero if it is negative.
//
//quince:inline always
func small(high, low uint64, negative bool) Value {
	cell := gc.NewUnfilled(uint32(layout.KindBigInt), 2, 16)
	limbs(cell)[0], limbs(cell)[1] = low, high
	if cell.Count = uint32(min(high, 1) + min(high|low, 1)); negative {
		cell.Aux = 1
	}
	return intrinsic.Tag(cell, layout.TagBigInt)
}

func order(x, y uint64) int32 {
	switch {
	case x < y:
		return -1
	case x > y:
		return 1
	}
	return 0
}

// Apply is an operator on BigInts. One with a single operand takes it twice.
func Apply(op core.Operator, a, b Value) Value {
	if !areWords(a, b) {
		return applyToAny(op, a, b)
	}
	x, y, high, negative := word(a), word(b), uint64(0), false
	switch op {
	case core.OpInc:
		y = 1
		fallthrough
	case core.OpAdd:
		if x += y; x < y {
			high = 1
		}
	case core.OpSub:
		x, negative = max(x, y)-min(x, y), x < y
	case core.OpMul:
		x, high = x*y, intrinsic.MulHigh64(x, y)
	case core.OpAnd:
		x &= y
	case core.OpOr:
		x |= y
	case core.OpXor:
		x ^= y
	case core.OpSar:
		x >>= y
	case core.OpShl:
		if y > 64 {
			return applyToAny(op, a, b)
		}
		x, high = x<<y, x>>(64-y)
	case core.OpDiv, core.OpMod:
		if y == 0 {
			return applyToAny(op, a, b)
		}
		if op == core.OpDiv {
			x /= y
		} else {
			x %= y
		}
	default:
		return applyToAny(op, a, b)
	}
	return small(high, x, negative)
}
