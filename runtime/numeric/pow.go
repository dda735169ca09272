package numeric

import "quince/runtime/intrinsic"

// Node takes pow from the C library, and the C libraries of Linux use Szabolcs Nagy's method: a
// table-driven logarithm to about 68 bits, then a table-driven exponential. Its last bit depends on
// which products are fused, and these are the ones that glibc fuses on x86-64.

// Pow is Number::exponentiate (ECMA-262 6.1.6.1.3).
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return float64(x * x)
	case y == 0:
		return 1
	case x != x || y != y:
		return nan()
	}
	size := intrinsic.Abs(x)
	if intrinsic.Abs(y) >= 0x1p63 {
		switch {
		case size == 1 && isFinite(y):
			return 1
		case size == 1:
			return nan()
		case (size > 1) == (y > 0):
			return infinity()
		}
		return 0
	}
	negate := isNegative(x) && intrinsic.Floor(y) == y && int64(y)&1 == 1
	var result float64
	switch {
	case size == 0 || !isFinite(x):
		if (size == 0) == (y < 0) {
			result = infinity()
		}
	case x < 0 && intrinsic.Floor(y) != y:
		return nan()
	case y == 0.5:
		return intrinsic.Sqrt(x)
	default:
		log, tail := preciseLog(size)
		product := float64(y * log)
		result = preciseExp(product, intrinsic.FusedMulAdd(y, tail, intrinsic.FusedMulAdd(y, log, -product)))
	}
	if negate {
		return -result
	}
	return result
}

// preciseLog returns log(x) as the sum of two doubles, for finite positive x.
func preciseLog(x float64) (log, tail float64) {
	bits := intrinsic.Float64Bits(x)
	if bits < hiddenBit {
		bits = intrinsic.Float64Bits(x*0x1p52) - 52<<52
	}
	offset := bits - 0x3FE6955500000000
	k, row := float64(int64(offset)>>52), &logTable[offset>>45&127]
	r := intrinsic.FusedMulAdd(intrinsic.Float64From(bits-offset>>52<<52), row.inverse, -1)

	constant := intrinsic.FusedMulAdd(k, 0x1.62e42fefa38p-1, row.log)
	linear := constant + r
	half := float64(-0.5 * r)
	square := float64(r * half)
	quadratic := linear + square
	lost := intrinsic.FusedMulAdd(k, 0x1.ef35793c7673p-45, row.tail) + (constant - linear + r) +
		intrinsic.FusedMulAdd(half, r, -square) + (linear - quadratic + square)

	series := intrinsic.FusedMulAdd(r, 0x1.0002b8b263fc3p0, -0x1.2495b9b4845e9p0)
	series = intrinsic.FusedMulAdd(square, series, intrinsic.FusedMulAdd(r, -0x1.555555529a47ap-1, 0x1.999999959554ep-1))
	series = intrinsic.FusedMulAdd(square, series, intrinsic.FusedMulAdd(r, 0x1.0000000000006p-1, -0x1.555555555556p-1))
	lost = intrinsic.FusedMulAdd(r*square, series, lost)
	log = quadratic + lost
	return log, quadratic - log + lost
}

// preciseExp returns exp(x + tail).
func preciseExp(x, tail float64) float64 {
	switch {
	case intrinsic.Abs(x) < 0x1p-54:
		return 1
	case x >= 1024:
		return infinity()
	case x <= -1024:
		return 0
	}
	const toInteger = 0x1.8p52
	k := intrinsic.FusedMulAdd(x, 0x1.71547652b82fep7, toInteger)
	steps := intrinsic.Float64Bits(k)
	k -= toInteger
	r := intrinsic.FusedMulAdd(k, -0x1.cf79abc9e3b3ap-47, intrinsic.FusedMulAdd(k, -0x1.62e42fefap-8, x)) + tail
	row, square := &exp2Table[steps&127], float64(r*r)
	series := intrinsic.FusedMulAdd(square, intrinsic.FusedMulAdd(r, 0x1.555555555543cp-3, 0x1.ffffffffffdbdp-2), row.tail+r)
	series = intrinsic.FusedMulAdd(square*square, intrinsic.FusedMulAdd(r, 0x1.1111167a4d017p-7, 0x1.55555cf172b91p-5), series)
	bits := intrinsic.Float64Bits(row.value) + steps>>7<<52
	if intrinsic.Abs(x) < 512 {
		scale := intrinsic.Float64From(bits)
		return intrinsic.FusedMulAdd(scale, series, scale)
	}
	if x > 0 {
		scale := intrinsic.Float64From(bits - 1009<<52)
		return float64(intrinsic.FusedMulAdd(scale, series, scale) * 0x1p1009)
	}
	scale := intrinsic.Float64From(bits + 1022<<52)
	part := float64(scale * series)
	result := scale + part
	if result < 1 { // round once, at the precision of the subnormal result
		sum := 1 + result
		result = sum + (1 - sum + result + (scale - result + part)) - 1
	}
	return float64(result * 0x1p-1022)
}
