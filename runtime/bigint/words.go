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

// Low returns any BigInt modulo 2^64.
//
//quince:inline
func Low(v Value) uint64 {
	sign := -uint64(cellOf(v).Aux)
	return *intrinsic.At[uint64](cellOf(v), 8+8*uintptr(min(cellOf(v).Count, 1))) ^ sign - sign
}

// small makes a BigInt of two limbs, which are not both zero if it is negative.
//
//quince:inline always
func small(high, low uint64, negative bool) Value {
	cell := gc.NewUnfilled(uint32(layout.KindBigInt), 2, 16)
	limbs(cell)[0], limbs(cell)[1] = low, high
	return withForm(cell, min(high, 1)+min(high|low, 1), negative)
}

// withForm writes one word, since a load that spans two recent stores would wait for both.
//
//quince:inline always
func withForm(cell *layout.Counted, count uint64, negative bool) Value {
	if negative {
		count |= 1 << 32
	}
	*intrinsic.At[uint64](cell, 8) = count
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
		return applyToSigned(op, a, b)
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

// signedWord returns a BigInt if its magnitude is below 2^62, so that sums cannot overflow.
//
//quince:inline
func signedWord(v Value) (n int64, ok bool) {
	return int64(Low(v)), cellOf(v).Count <= 1 && word(v) < 1<<62
}

func applyToSigned(op core.Operator, a, b Value) Value {
	x, xFits := signedWord(a)
	y, yFits := signedWord(b)
	switch {
	case !xFits || !yFits:
	case op == core.OpAdd:
		return From64(uint64(x+y), true)
	case op == core.OpSub:
		return From64(uint64(x-y), true)
	case op == core.OpInc:
		return From64(uint64(x+1), true)
	case op == core.OpAnd:
		return From64(uint64(x&y), true)
	case op == core.OpMul:
		return small(intrinsic.MulHigh64(word(a), word(b)), word(a)*word(b), x^y < 0 && x != 0 && y != 0)
	}
	return applyToAny(op, a, b)
}
