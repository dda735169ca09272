package bignum

import "quince/runtime/intrinsic"

// The length of quotient from which recursive division wins.
const recursiveFrom = 48

// reciprocal returns (2^128 - 1)/d - 2^64 for a d whose top bit is set. One small division gives eleven
// bits, and Newton's iteration the rest (Möller and Granlund, algorithm 2).
func reciprocal(d uint64) uint64 {
	top, half := d>>24+1, d>>1+d&1
	v := uint64((1<<19 - 3<<8) / uint32(d>>55))
	v = v<<11 - v*v*top>>40 - 1
	v = v<<13 + v*(1<<60-v*top)>>47
	v = v<<31 + intrinsic.MulHigh64(v, v>>1&-(d&1)-v*half)>>1
	high, _ := mulAdd64(v, d, d)
	return v - high - d
}

// divide64 divides high:low by d, whose top bit is set and which exceeds high, by multiplying with its
// reciprocal (Möller and Granlund).
//
//quince:inline
func divide64(high, low, d, inverse uint64) (quotient, rest uint64) {
	quotient, fraction := mulAdd64(high, inverse, low)
	quotient += high + 1
	rest = low - quotient*d
	over := below(fraction, rest)
	quotient, rest = quotient-over, rest+d&-over
	if intrinsic.Unlikely(rest >= d) {
		return quotient + 1, rest - d
	}
	return quotient, rest
}

// limbDivisor is a one-limb divisor, prepared for many divisions.
type limbDivisor struct {
	shifted, inverse uint64
	shift            uint
}

func prepare(d uint64) limbDivisor {
	shift := uint(intrinsic.LeadingZeros64(d))
	return limbDivisor{d << shift, reciprocal(d << shift), shift}
}

// divideRow sets z, which may be x, to the quotient and returns the remainder.
func (d limbDivisor) divideRow(z, x []uint64) (rest uint64) {
	for i := len(x) - 1; i >= 0; i-- {
		z[i], rest = divide64(rest|x[i]>>1>>(^d.shift&63), x[i]<<(d.shift&63), d.shifted, d.inverse)
	}
	return rest >> (d.shift & 63)
}

// QuotientSize is the room for a quotient of operands with these numbers of limbs.
func QuotientSize(x, y int) int { return max(x-y+1, 0) }

// RemainderSize is the room for a remainder of operands with these numbers of limbs.
func RemainderSize(x, y int) int { return min(x, y) }

// Div returns x / y, rounded down. y is not zero.
func Div(z, x, y []uint64) []uint64 {
	var frame [8]uint64
	quotient, _ := DivMod(z, room(frame[:], RemainderSize(len(x), len(y))), x, y)
	return z[:len(quotient)]
}

// Mod returns x % y. y is not zero.
func Mod(z, x, y []uint64) []uint64 {
	var frame [10]uint64
	_, remainder := DivMod(room(frame[:], QuotientSize(len(x), len(y))), z, x, y)
	return z[:len(remainder)]
}

// DivMod returns x / y in q and x % y in r. y is not zero.
func DivMod(q, r, x, y []uint64) (quotient, remainder []uint64) {
	if Compare(x, y) < 0 {
		return q[:0], r[:copy(r, x)]
	}
	q, r = q[:len(x)-len(y)+1], r[:len(y)]
	switch {
	case len(x) == 1:
		q[0], r[0] = x[0]/y[0], x[0]%y[0]
	case len(y) == 1:
		r[0] = prepare(y[0]).divideRow(q, x)
	default:
		var frame [18]uint64
		u, shift := room(frame[:], len(x)+1), uint(intrinsic.LeadingZeros64(y[len(y)-1]))
		u[len(x)] = shiftRowLeft(u, x, shift)
		shiftRowLeft(r, y, shift)
		if inverse := reciprocal(r[len(r)-1]); min(len(q), len(r)) < recursiveFrom {
			divideLong(q, u, r, inverse)
		} else {
			divideRecursive(q, u, r, make([]uint64, len(r)), inverse)
		}
		shiftRowRight(r, u[:len(r)], shift)
	}
	return trim(q), trim(r)
}

// divideLong is Knuth's algorithm D. v has its top bit set and exceeds the leading len(v) limbs of u,
// which has len(q) more. The remainder is left in u[:len(v)].
func divideLong(q, u, v []uint64, inverse uint64) {
	n := len(v)
	for at := len(q) - 1; at >= 0; at-- {
		window, digit := u[at:at+n], ^uint64(0)
		if u[at+n] < v[n-1] {
			var rest uint64
			digit, rest = divide64(u[at+n], window[n-1], v[n-1], inverse)
			if intrinsic.MulHigh64(digit, v[n-2]) > rest {
				digit--
			}
		}
		for top := u[at+n] - subMulRow(window, v, digit); top != 0; digit-- {
			top += addRows(window, window, v)
		}
		q[at] = digit
	}
}

// divideRecursive is Burnikel and Ziegler's method, with divideLong's contract. It finds a long quotient
// in halves, and a short one from the divisor's leading limbs, which makes it at most two too large.
func divideRecursive(q, u, v, scratch []uint64, inverse uint64) {
	m, n := len(q), len(v)
	if m < recursiveFrom {
		divideLong(q, u, v, inverse)
		return
	}
	if m >= n {
		divideRecursive(q[m/2:], u[m/2:], v, scratch, inverse)
		divideRecursive(q[:m/2], u[:n+m/2], v, scratch, inverse)
		return
	}
	ignored, top := n-m, uint64(0)
	if Compare(u[n:], v[ignored:]) < 0 {
		divideRecursive(q, u[ignored:], v[ignored:], scratch, inverse)
	} else {
		for i := range q {
			q[i] = ^uint64(0)
		}
		top = addRows(u[ignored:], u[ignored:n], v[ignored:])
	}
	multiply(scratch[:n], q, v[:ignored], nil)
	for top -= subRows(u, u[:n], scratch[:n]); top != 0; top += addRows(u, u[:n], v) {
		subLimb(q, q, 1)
	}
}
