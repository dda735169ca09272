package numeric

import (
	"quince/runtime/intrinsic"
	"quince/runtime/numtext"
)

// ToInt32 truncates x modulo 2^32 (ECMA-262 7.1.6).
func ToInt32(x float64) int32 {
	if intrinsic.Abs(x) < 0x1p63 {
		return int32(int64(x))
	}
	m, e := numtext.Split(intrinsic.Float64Bits(x))
	if x < 0 {
		m = -m
	}
	return int32(m << uint(e))
}

// ToUint8Clamp rounds x to the nearest byte, ties to even (ECMA-262 7.1.12).
func ToUint8Clamp(x float64) uint8 {
	if !(x > 0) {
		return 0
	}
	if x >= 255 {
		return 255
	}
	return uint8(int32(intrinsic.RoundEven(x)))
}

// Remainder is x % y (ECMA-262 6.1.6.1.6).
func Remainder(x, y float64) float64 {
	dividend, divisor := intrinsic.Abs(x), intrinsic.Abs(y)
	if dividend < divisor {
		return x
	}
	if !(dividend >= divisor) || divisor == 0 || !isFinite(x) {
		return nan()
	}
	if dividend < 0x1p63 {
		if a, b := int64(dividend), int64(divisor); float64(a) == dividend && float64(b) == divisor {
			return signedLike(float64(int64(uint64(a)%uint64(b))), x)
		}
	}
	rest, e := numtext.Split(intrinsic.Float64Bits(x))
	modulus, unit := numtext.Split(intrinsic.Float64Bits(y))
	spare := min(intrinsic.TrailingZeros64(modulus), e-unit)
	modulus, unit = modulus>>uint(spare), unit+spare
	for e > unit && rest != 0 {
		step := min(e-unit, intrinsic.LeadingZeros64(rest))
		rest, e = rest<<uint(step)%modulus, e-step
	}
	if rest >= modulus {
		rest %= modulus
	}
	if rest != 0 {
		rest = numtext.Compose(rest, unit, false)
	}
	return signedLike(intrinsic.Float64From(rest), x)
}

// Round is Math.round: ties go up, and the sign of zero is kept.
func Round(x float64) float64 {
	up := intrinsic.Ceil(x)
	if up-0.5 > x {
		return up - 1
	}
	return up
}

// Float16Bits returns the encoding of the half-precision number nearest to x, ties to even.
func Float16Bits(x float64) uint16 {
	sign, size := uint16(intrinsic.Float64Bits(x)>>48)&0x8000, intrinsic.Abs(x)
	switch {
	case x != x:
		return 0x7E00
	case size >= 65520:
		return sign | 0x7C00
	}
	e := max(int(top(x)>>20)-1023, -14)
	return sign | uint16((e+14)<<10+int(intrinsic.RoundEven(size*twoTo(10-e))))
}

// Float16From returns the value of a half-precision encoding.
func Float16From(bits uint16) float64 {
	e, m := int(bits>>10&31), int(bits&1023)
	var size float64
	switch {
	case e == 0:
		size = float64(float64(m) * 0x1p-24)
	case e < 31:
		size = float64(float64(m+1024) * twoTo(e-25))
	case m == 0:
		size = infinity()
	default:
		return nan()
	}
	if bits&0x8000 != 0 {
		return -size
	}
	return size
}
