package bignum

import (
	"quince/runtime/intrinsic"
	"quince/runtime/numtext"
)

// leadingBits returns the first 64 bits of x, which is not zero, and whether any later bit is set.
func leadingBits(x []uint64) (leading uint64, more bool) {
	n := len(x)
	shift := uint(intrinsic.LeadingZeros64(x[n-1]))
	if n == 1 {
		return x[0] << shift, false
	}
	return x[n-1]<<shift | x[n-2]>>(64-shift), x[n-2]<<shift != 0 || len(trim(x[:n-2])) > 0
}

// ToDouble returns the nearest double, ties to even.
func ToDouble(x Int) float64 {
	if len(x.Limbs) == 0 {
		return 0
	}
	leading, more := leadingBits(x.Limbs)
	return intrinsic.Float64From(signMask(x)<<63 | numtext.Compose(leading, BitLength(x.Limbs)-64, more))
}

// FromDoubleSize is the room for FromDouble: at most 17 limbs.
func FromDoubleSize(x float64) int {
	_, e := numtext.Split(intrinsic.Float64Bits(x))
	return ShiftLeftSize(1, max(e, 0))
}

// FromDouble returns the integer part of the finite x.
func FromDouble(z []uint64, x float64) Int {
	m, e := numtext.Split(intrinsic.Float64Bits(x))
	limb := [1]uint64{m >> uint(max(-e, 0))}
	return signed(x < 0, ShiftLeft(z, limb[:], max(e, 0)))
}

// CompareDouble orders x and y exactly: -1, 0 or 1. y is not NaN.
func CompareDouble(x Int, y float64) int {
	if y-y != 0 {
		return order(y > 0)
	}
	var frame [17]uint64
	result, whole := CompareInt(x, FromDouble(frame[:], y)), intrinsic.Trunc(y)
	if result == 0 && whole != y {
		return order(whole < y)
	}
	return result
}
