package bignum

import (
	"quince/runtime/intrinsic"
	"quince/runtime/numtext"
)

// Outside the powers of two, a number is handled in chunks: as many digits as fit a limb. A number of
// more chunks than this is split at a power of the radix, and each part converted in the same way.
const directChunks = 32

// notation describes a radix.
type notation struct {
	radix, chunk uint64 // chunk is radix^width
	width        int
	powers       [][]uint64 // powers[i] is chunk^(2^i)
}

func newNotation(radix int) notation {
	if radix == 10 {
		return notation{radix: 10, chunk: 1e19, width: 19}
	}
	n := notation{radix: uint64(radix), chunk: 1}
	for ; intrinsic.MulHigh64(n.chunk, n.radix) == 0; n.width++ {
		n.chunk *= n.radix
	}
	return n
}

// split returns the power at which to cut a number of that many digits, and its count of zeros.
func (n *notation) split(digits int) (power []uint64, zeros int) {
	level := 63 - intrinsic.LeadingZeros64(uint64(digits*2/3/n.width))
	if n.powers == nil {
		n.powers = append(n.powers, append(make([]uint64, 0, 1), n.chunk))
	}
	for len(n.powers) <= level {
		last := n.powers[len(n.powers)-1]
		n.powers = append(n.powers, Mul(make([]uint64, 2*len(last)), last, last))
	}
	return n.powers[level], n.width << uint(level)
}

// TextSize bounds the number of digits of x, and is the room that AppendText needs to avoid growing.
func TextSize(x []uint64, radix int) int {
	if radix&(radix-1) == 0 {
		return BitLength(x)/intrinsic.TrailingZeros64(uint64(radix)) + 1
	}
	n := newNotation(radix)
	return BitLength(x)*n.width/(63-intrinsic.LeadingZeros64(n.chunk)) + 1
}

// AppendText appends the digits of x in a radix from 2 to 36.
func AppendText(dst []byte, x []uint64, radix int) []byte {
	if len(x) <= 1 && radix == 10 {
		return numtext.AppendUint(dst, limbAt(x, 0))
	}
	start, size := len(dst), TextSize(x, radix)
	if cap(dst) < start+size {
		dst = append(make([]byte, 0, 2*start+size), dst...)
	}
	text := dst[start : start+size]
	if radix&(radix-1) == 0 {
		putBits(text, x, intrinsic.TrailingZeros64(uint64(radix)))
	} else {
		n := newNotation(radix)
		n.put(text, x)
	}
	zeros := 0
	for zeros < size-1 && text[zeros] == '0' {
		zeros++
	}
	return dst[:start+copy(text, text[zeros:])]
}

func putBits(text []byte, x []uint64, width int) {
	for i := range text {
		at := i * width
		bits := limbAt(x, at>>6)>>uint(at&63) | limbAt(x, at>>6+1)<<1<<uint(^at&63)
		text[len(text)-1-i] = numtext.Digits[bits&(1<<uint(width)-1)]
	}
}

// put fills text with x's digits, after leading zeros.
func (n *notation) put(text []byte, x []uint64) {
	if len(x) > directChunks {
		power, zeros := n.split(len(text))
		high, low := DivMod(make([]uint64, QuotientSize(len(x), len(power))), make([]uint64, len(power)), x, power)
		n.put(text[:len(text)-zeros], high)
		n.put(text[len(text)-zeros:], low)
		return
	}
	var frame [directChunks]uint64
	rest, divisor := frame[:copy(frame[:], x)], prepare(n.chunk)
	for end := len(text); end > 0; end -= n.width {
		chunk, digits := divisor.divideRow(rest, rest), text[max(end-n.width, 0):end]
		rest = trim(rest)
		if n.radix == 10 {
			numtext.PutDigits(digits, chunk)
			continue
		}
		for i := len(digits) - 1; i >= 0; i-- {
			digits[i], chunk = numtext.Digits[chunk%n.radix], chunk/n.radix
		}
	}
}

// Scan checks text against StringToBigInt's grammar (ECMA-262 7.1.14) and returns its parts, for
// FromText.
func Scan[T numtext.Unit](text []T) (digits []T, radix int, negative, ok bool) {
	digits = numtext.Trim(text)
	prefix := 0
	if radix = numtext.PrefixRadix(digits); radix != 0 {
		prefix = 2
	} else if radix = 10; len(digits) > 0 && (digits[0] == '-' || digits[0] == '+') {
		prefix, negative = 1, digits[0] == '-'
	}
	digits = digits[prefix:]
	ok = prefix == 0 || len(digits) > 0
	for len(digits) > 0 && digits[0] == '0' {
		digits = digits[1:]
	}
	for _, c := range digits {
		ok = ok && numtext.DigitValue(uint32(c)) < uint32(radix)
	}
	return digits, radix, negative && len(digits) > 0, ok
}

// FromTextSize is the room for a number of that many digits.
func FromTextSize(digits, radix int) int {
	if radix&(radix-1) == 0 {
		return digits*intrinsic.TrailingZeros64(uint64(radix))>>6 + 1
	}
	return digits/newNotation(radix).width + 1
}

// FromText returns the value of valid digits in a radix from 2 to 36.
func FromText[T numtext.Unit](z []uint64, digits []T, radix int) []uint64 {
	z = z[:FromTextSize(len(digits), radix)]
	if radix&(radix-1) != 0 {
		n := newNotation(radix)
		return read(z, digits, &n)
	}
	clear(z)
	width := intrinsic.TrailingZeros64(uint64(radix))
	for i, c := range digits {
		digit, at := uint64(numtext.DigitValue(uint32(c))), (len(digits)-1-i)*width
		z[at>>6] |= digit << uint(at&63)
		if at&63+width > 64 {
			z[at>>6+1] |= digit >> uint(-at&63)
		}
	}
	return trim(z)
}

func read[T numtext.Unit](z []uint64, digits []T, n *notation) []uint64 {
	if len(digits) > 4*directChunks*n.width {
		power, zeros := n.split(len(digits))
		cut := len(digits) - zeros
		part := make([]uint64, max(cut, zeros)/n.width+1)
		clear(z[len(Mul(z, read(part, digits[:cut], n), power)):])
		addRows(z, z, read(part, digits[cut:], n))
		return trim(z)
	}
	length := 0
	for count := len(digits) % n.width; len(digits) > 0; digits, count = digits[count:], n.width {
		chunk := uint64(0)
		for _, c := range digits[:count] {
			chunk = chunk*n.radix + uint64(numtext.DigitValue(uint32(c)))
		}
		if carry := mulRow(z, z[:length], n.chunk, chunk); carry != 0 {
			z[length] = carry
			length++
		}
	}
	return z[:length]
}
