package numtext

import "quince/runtime/intrinsic"

// Reading a decimal takes up to three steps. Short ones are one exact multiplication or division. Most
// others are settled by multiplying the first 19 digits with a 128-bit power of ten, when the lower
// and upper bounds of the product round alike. What remains lies next to the midpoint between two
// doubles, and is compared with that midpoint in exact arithmetic.

var exactPowers = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// ScanDecimal reads the longest prefix of text of the form digits.digits e±digits, with no sign and no
// separators, and returns its correctly rounded value and its length, which is 0 if there is none.
func ScanDecimal[T Unit](text []T) (value float64, length int) {
	var leading uint64 // the text stands for leading * 10^exponent, plus what was dropped
	var dropped uint64
	exponent, i := 0, 0
	for ; i < len(text) && text[i]-'0' < 10; i++ {
		if leading < 1e18 {
			leading = leading*10 + uint64(text[i]-'0')
		} else {
			dropped |= uint64(text[i] - '0')
			exponent++
		}
	}
	if i < len(text) && text[i] == '.' {
		for i++; i < len(text) && text[i]-'0' < 10; i++ {
			if leading < 1e18 {
				leading = leading*10 + uint64(text[i]-'0')
				exponent--
			} else {
				dropped |= uint64(text[i] - '0')
			}
		}
	}
	if i == 0 || i == 1 && text[0] == '.' {
		return 0, 0
	}
	written, used := scanExponent(text[i:])
	exponent += written
	length = i + used
	switch {
	case leading <= 1<<53 && uint(exponent) < uint(len(exactPowers)):
		return float64(float64(int64(leading)) * exactPowers[exponent]), length
	case leading <= 1<<53 && uint(-exponent) < uint(len(exactPowers)):
		return float64(int64(leading)) / exactPowers[-exponent], length
	case leading == 0 || exponent < -343:
		return 0, length
	case exponent > 308:
		return intrinsic.Float64From(infinityBits), length
	}
	lower, upper := roundedBounds(leading, exponent)
	if dropped != 0 {
		_, upper = roundedBounds(leading+1, exponent)
	}
	if lower != upper && !roundsDown(text[:i], exponent+DecimalLength(leading), lower) {
		lower = upper
	}
	return intrinsic.Float64From(lower), length
}

func scanExponent[T Unit](text []T) (exponent, length int) {
	if len(text) < 2 || text[0]|0x20 != 'e' {
		return 0, 0
	}
	negative, signLength := scanSign(text[1:])
	for i := 1 + signLength; i < len(text) && text[i]-'0' < 10; i++ {
		exponent = min(exponent*10+int(text[i]-'0'), 1<<40)
		length = i + 1
	}
	if negative {
		exponent = -exponent
	}
	return exponent, length
}

// roundedBounds returns the bits of two equal or adjacent doubles, one of which is the rounding of
// n * 10^exponent.
func roundedBounds(n uint64, exponent int) (lower, upper uint64) {
	zeros := intrinsic.LeadingZeros64(n)
	high, low := power10(exponent)
	top, middle := multiplyTop(high, low, n<<(uint(zeros)&63))
	e := log2OfPower10(exponent) + 1 - zeros
	lower = Compose(top, e, middle != 0)
	if middle+powerError+1 < middle {
		top++
	}
	return lower, Compose(top, e, true)
}

// Compose returns the bits of the double nearest to m * 2^e, ties to even. If inexact, the value is a
// little more than that, and m has at least 54 bits. m is not zero.
func Compose(m uint64, e int, inexact bool) uint64 {
	zeros := intrinsic.LeadingZeros64(m)
	m, e = m<<(uint(zeros)&63), e-zeros
	drop := max(11, minExponent-e)
	if drop > 64 {
		return 0
	}
	if e > 1023-63 {
		return infinityBits
	}
	kept, rest := m>>uint(drop), m<<uint(64-drop)
	if rest > 1<<63 || rest == 1<<63 && (inexact || kept&1 == 1) {
		kept++
	}
	return uint64(e+drop-minExponent)<<52 + kept
}

// No midpoint between doubles has more significant digits.
const maxSignificant = 769

// roundsDown reports whether 0.digits * 10^point, read from the first digit that is not zero, rounds
// to the double with the given bits rather than the next.
func roundsDown[T Unit](digits []T, point int, bits uint64) bool {
	var value, midpoint wide
	count, more := 0, false
	for _, c := range digits {
		if c == '.' || c == '0' && count == 0 {
			continue
		}
		if count < maxSignificant {
			value.multiplyAdd(10, uint32(c-'0'))
			count++
		} else if c != '0' {
			more = true
		}
	}
	m, e := Split(bits)
	midpoint.set(2*m + 1)
	exponent := point - count
	value.scale(exponent-(e-1), exponent)
	midpoint.scale(e-1-exponent, -exponent)
	order := value.compare(&midpoint)
	return order < 0 || order == 0 && !more && bits&1 == 0
}
