package numtext

import "quince/runtime/intrinsic"

const (
	hiddenBit    = 1 << 52
	infinityBits = 0x7FF << 52
	nanBits      = 0x7FF8 << 48
	minExponent  = -1074
)

// Split returns m and e such that the finite double with these bits has magnitude m * 2^e.
func Split(bits uint64) (m uint64, e int) {
	m, e = bits&(hiddenBit-1), int(bits>>52&0x7FF)
	if e == 0 {
		return m, minExponent
	}
	return m | hiddenBit, e - 1075
}

func isFinite(x float64) bool { return intrinsic.Float64Bits(x)&infinityBits != infinityBits }

// scaleToOdd returns the integer part of high:low * n / 2^128, made odd if a fraction was lost.
func scaleToOdd(high, low, n uint64) uint64 {
	whole, fraction := multiplyTop(high, low, n)
	if fraction > 1 {
		whole |= 1
	}
	return whole
}

// Shortest returns the decimal digits * 10^exponent with the fewest digits that reads back as |x|, and
// of those the closest. x is finite and not zero.
//
// This is Giulietti's Schubfach method: scale the interval that rounds to x by the power of ten that
// leaves it between 1 and 10 wide. It then holds at most one multiple of ten, which wins, and
// otherwise one of the two integers beside x.
func Shortest(x float64) (digits uint64, exponent int) {
	m, e := Split(intrinsic.Float64Bits(x))
	below := 4*m - 2
	exponent = log10OfPower2(e)
	if m == hiddenBit && e > minExponent { // the gap below a power of two is half as wide
		below++
		exponent = (e*1262611 - 524031) >> 22
	}
	high, low := power10(-exponent)
	if low += powerError; low < powerError {
		high++
	}
	shift := uint(e+log2OfPower10(-exponent)+1) & 63
	lower := scaleToOdd(high, low, below<<shift) + m&1
	value := scaleToOdd(high, low, 4*m<<shift)
	upper := scaleToOdd(high, low, (4*m+2)<<shift) - m&1

	digits = value / 4
	tens := digits / 10
	if down, up := lower <= 40*tens, 40*tens+40 <= upper; down != up {
		if up {
			tens++
		}
		return trimZeros(tens, exponent+1)
	}
	if down, up := lower <= 4*digits, 4*digits+4 <= upper; down != up {
		if up {
			digits++
		}
	} else if value&3+digits&1 > 2 {
		digits++
	}
	return trimZeros(digits, exponent)
}

func trimZeros(digits uint64, exponent int) (uint64, int) {
	if digits%10 != 0 {
		return digits, exponent
	}
	for digits%10000 == 0 {
		digits, exponent = digits/10000, exponent+4
	}
	for digits%10 == 0 {
		digits, exponent = digits/10, exponent+1
	}
	return digits, exponent
}

// AppendNumber appends Number::toString(x) (ECMA-262 6.1.6.1.20).
func AppendNumber(dst []byte, x float64) []byte {
	if x != x {
		return append(dst, "NaN"...)
	}
	dst, x = appendSign(dst, x)
	if x < 1<<53 {
		if n := int64(x); float64(n) == x {
			return AppendUint(dst, uint64(n))
		}
	} else if !isFinite(x) {
		return append(dst, "Infinity"...)
	}
	// No two decimals of fifteen digits have the same double, so one that reads back as x is the answer. Prices and measures do.
	if millionths := int64(min(x, 1e9)*1e6 + 0.5); float64(millionths)/1e6 == x {
		whole, fraction := uint64(millionths)/1e6, uint64(millionths)%1e6
		dst = AppendPadded(append(AppendUint(dst, whole), '.'), fraction, 6)
		return dst[:len(dst)-intrinsic.LeadingZeros64(eightDigits(fraction)^eightZeros)>>3]
	}
	digits, exponent := Shortest(x)
	length := DecimalLength(digits)
	point := length + exponent
	switch {
	case point > 21 || point <= -6:
		return appendExponent(insertPoint(AppendUint(dst, digits), length-1), point-1)
	case exponent >= 0:
		return appendZeros(AppendUint(dst, digits), exponent)
	case point <= 0:
		return AppendPadded(append(dst, '0', '.'), digits, -exponent)
	}
	// No integer lies between x and its shortest form, so they have the same integer part.
	whole := uint64(int64(x))
	dst = append(AppendUint(dst, whole), '.')
	return AppendPadded(dst, digits-whole*powersOf5[-exponent]<<uint(-exponent), -exponent)
}

func appendSign(dst []byte, x float64) ([]byte, float64) {
	if x < 0 {
		dst = append(dst, '-')
	}
	return dst, intrinsic.Abs(x)
}

func appendZeros(dst []byte, count int) []byte {
	for ; count > 0; count-- {
		dst = append(dst, '0')
	}
	return dst
}

// insertPoint puts a point before the last few digits, if there are any.
func insertPoint(dst []byte, fraction int) []byte {
	if fraction == 0 {
		return dst
	}
	i := len(dst)
	dst = append(dst, 0)
	for ; fraction > 0; fraction-- {
		dst[i] = dst[i-1]
		i--
	}
	dst[i] = '.'
	return dst
}

func appendExponent(dst []byte, exponent int) []byte {
	dst = append(dst, 'e')
	if exponent >= 0 {
		dst = append(dst, '+')
	}
	return AppendInt(dst, int64(exponent))
}
