package numtext

import (
	"quince/runtime/intrinsic"
	"quince/runtime/unicode"
)

func nan() float64 { return intrinsic.Float64From(nanBits) }

func trimStart[T Unit](text []T) []T {
	for len(text) > 0 && unicode.IsSpace(rune(text[0])) {
		text = text[1:]
	}
	return text
}

// Trim removes white space and line terminators from both ends.
func Trim[T Unit](text []T) []T {
	for len(text) > 0 && unicode.IsSpace(rune(text[len(text)-1])) {
		text = text[:len(text)-1]
	}
	return trimStart(text)
}

func scanSign[T Unit](text []T) (negative bool, length int) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', 1
	}
	return false, 0
}

// PrefixRadix returns the radix that a leading 0x, 0o or 0b selects, or 0.
func PrefixRadix[T Unit](text []T) int {
	if len(text) >= 2 && text[0] == '0' {
		switch text[1] | 0x20 {
		case 'x':
			return 16
		case 'o':
			return 8
		case 'b':
			return 2
		}
	}
	return 0
}

// scanSigned reads the longest prefix that is a StrDecimalLiteral. With none it gives NaN.
func scanSigned[T Unit](text []T) (value float64, length int) {
	negative, signLength := scanSign(text)
	text = text[signLength:]
	if value, length = ScanDecimal(text); length == 0 {
		const word = "Infinity"
		for ; length < len(word); length++ {
			if length == len(text) || text[length] != T(word[length]) {
				return nan(), 0
			}
		}
		value = intrinsic.Float64From(infinityBits)
	}
	if negative {
		value = -value
	}
	return value, signLength + length
}

// StringToNumber is Number(text) (ECMA-262 7.1.4.1.1).
func StringToNumber[T Unit](text []T) float64 {
	if text = Trim(text); len(text) == 0 {
		return 0
	}
	var value float64
	var length int
	if radix := PrefixRadix(text); radix != 0 {
		text = text[2:]
		value, length = ScanInteger(text, radix)
	} else {
		value, length = scanSigned(text)
	}
	if length == 0 || length != len(text) {
		return nan()
	}
	return value
}

// ParseFloat is parseFloat(text).
func ParseFloat[T Unit](text []T) float64 {
	value, _ := scanSigned(trimStart(text))
	return value
}

// ParseInt is parseInt(text, radix), where radix has been through ToInt32.
func ParseInt[T Unit](text []T, radix int) float64 {
	text = trimStart(text)
	negative, signLength := scanSign(text)
	text = text[signLength:]
	if (radix == 0 || radix == 16) && PrefixRadix(text) == 16 {
		text, radix = text[2:], 16
	} else if radix == 0 {
		radix = 10
	} else if radix < 2 || radix > 36 {
		return nan()
	}
	value, length := ScanInteger(text, radix)
	if length == 0 {
		return nan()
	}
	if negative {
		return -value
	}
	return value
}

// ScanInteger reads the digits at the start of text and returns their value and count. The value is
// correctly rounded in radix 10 and in powers of two. In the others the language allows an
// approximation above 2^53, and this is V8's.
func ScanInteger[T Unit](text []T, radix int) (value float64, length int) {
	var leading, dropped uint64
	extra := 0
	for ; length < len(text); length++ {
		digit := uint64(DigitValue(uint32(text[length])))
		if digit >= uint64(radix) {
			break
		}
		if leading < 1<<58 {
			leading = leading*uint64(radix) + digit
		} else {
			dropped |= digit
			extra++
		}
	}
	switch {
	case leading <= 1<<53:
		value = float64(int64(leading))
	case radix == 10:
		value, _ = ScanDecimal(text[:length])
	case radix&(radix-1) == 0:
		value = intrinsic.Float64From(Compose(leading, extra*intrinsic.TrailingZeros64(uint64(radix)), dropped != 0))
	default:
		value = sumInChunks(text[:length], int64(radix))
	}
	return value, length
}

func sumInChunks[T Unit](digits []T, radix int64) (value float64) {
	for digits[0] == '0' {
		digits = digits[1:]
	}
	for len(digits) > 0 {
		chunk, scale := int64(0), int64(1)
		for ; len(digits) > 0 && scale*radix <= 0xFFFFFFFF/36; digits = digits[1:] {
			chunk, scale = chunk*radix+int64(DigitValue(uint32(digits[0]))), scale*radix
		}
		value = float64(value*float64(scale)) + float64(chunk)
	}
	return value
}
