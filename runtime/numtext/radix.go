package numtext

import "quince/runtime/intrinsic"

// Digits holds the digits of every radix, in order.
const Digits = "0123456789abcdefghijklmnopqrstuvwxyz"

// DigitValue returns the value of a digit or letter, or 36 for any other character.
func DigitValue(c uint32) uint32 {
	if c-'0' < 10 {
		return c - '0'
	}
	if (c|0x20)-'a' < 26 {
		return (c | 0x20) - 'a' + 10
	}
	return 36
}

// AppendUintRadix appends n in a radix from 2 to 36.
func AppendUintRadix(dst []byte, n uint64, radix int) []byte {
	start := len(dst)
	if base := uint64(radix); base&(base-1) == 0 {
		shift := uint(intrinsic.TrailingZeros64(base)) & 63
		for ; n >= base; n >>= shift {
			dst = append(dst, Digits[n&(base-1)])
		}
	} else {
		for ; n >= base; n /= base {
			dst = append(dst, Digits[n%base])
		}
	}
	dst = append(dst, Digits[n])
	reverse(dst[start:])
	return dst
}

func reverse(text []byte) {
	for i, j := 0, len(text)-1; i < j; i, j = i+1, j-1 {
		text[i], text[j] = text[j], text[i]
	}
}

// AppendRadix appends x.toString(radix). The language leaves the digits open outside radix 10, so the
// arithmetic is in doubles and rounds where V8's does.
func AppendRadix(dst []byte, x float64, radix int) []byte {
	if radix == 10 || !isFinite(x) {
		return AppendNumber(dst, x)
	}
	dst, x = appendSign(dst, x)
	if x >= 1<<53 {
		return appendLargeRadix(dst, x, radix)
	}
	start, whole := len(dst), int64(x)
	dst = AppendUintRadix(dst, uint64(whole), radix)
	fraction := x - float64(whole)
	if fraction == 0 {
		return dst
	}
	// Digits stop once what is left is within half the gap to the next double.
	slack := float64(0.5 * (intrinsic.Float64From(intrinsic.Float64Bits(x)+1) - x))
	if slack == 0 {
		slack = intrinsic.Float64From(1)
	}
	dst = append(dst, '.')
	for fraction >= slack {
		fraction, slack = float64(fraction*float64(radix)), float64(slack*float64(radix))
		digit := int(fraction)
		dst = append(dst, Digits[digit])
		fraction -= float64(digit)
		if (fraction > 0.5 || fraction == 0.5 && digit&1 == 1) && fraction+slack > 1 {
			last := len(dst) - 1
			for dst[last] == Digits[radix-1] {
				last--
			}
			if dst[last] == '.' {
				return AppendUintRadix(dst[:start], uint64(whole+1), radix)
			}
			return append(dst[:last], Digits[DigitValue(uint32(dst[last]))+1])
		}
	}
	return dst
}

func appendLargeRadix(dst []byte, x float64, radix int) []byte {
	start, base := len(dst), float64(radix)
	for ; x/base >= 1<<53; x /= base {
		dst = append(dst, '0')
	}
	for x > 0 {
		digit := int64(x) % int64(radix)
		dst = append(dst, Digits[digit])
		x = (intrinsic.Floor(x) - float64(digit)) / base
	}
	reverse(dst[start:])
	return dst
}
