package buffer

// Node's decoders of hexadecimal and base64, which never refuse their input.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
	"quince/runtime/typedarray"
)

const noDigit = 0xFF

// hexValues and base64Values have the value of each character. They are filled when first used.
var hexValues, base64Values [256]byte

func fill(values *[256]byte, digits, others string) {
	for i := range values {
		values[i] = noDigit
	}
	for i := range len(digits) {
		values[digits[i]] = byte(i)
	}
	for i := range len(others) {
		values[others[i]] = byte(len(digits) - len(others) + i)
	}
}

// fromHex stops at the first pair that is not two digits.
func fromHex(to, chars []byte) int {
	if hexValues[0] == 0 {
		fill(&hexValues, "0123456789abcdef", "ABCDEF")
	}
	n := min(len(to), len(chars)/2)
	for i := range n {
		high, low := hexValues[chars[2*i]], hexValues[chars[2*i+1]]
		if high|low == noDigit {
			return i
		}
		to[i] = high<<4 | low
	}
	return n
}

func base64Table() *[256]byte {
	if base64Values[0] == 0 {
		fill(&base64Values, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", "-_")
		for c, value := range base64Values[:] {
			for place := range placed {
				bits := uint64(value) << (58 - 6*uint(place))
				if placed[place][c] = uint32(intrinsic.ReverseBytes64(bits)); value == noDigit {
					placed[place][c] = notPlaced
				}
			}
		}
	}
	return &base64Values
}

// placed has the bits that each character stands for in each place of a group of four, or notPlaced.
var placed [4][256]uint32

const notPlaced = 1 << 24

// decodeGroups decodes groups of eight digits, short of the end of either slice, and counts them.
func decodeGroups(to, chars []byte) int {
	most := min((len(chars)-1)/8, (len(to)-2)/6)
	for i := range most {
		c := chars[8*i:]
		low := placed[0][c[0]] | placed[1][c[1]] | placed[2][c[2]] | placed[3][c[3]]
		high := placed[0][c[4]] | placed[1][c[5]] | placed[2][c[6]] | placed[3][c[7]]
		if low|high >= notPlaced {
			return i
		}
		*intrinsic.Pointer[uint32](intrinsic.Address(&to[6*i])) = low | high<<24
		*intrinsic.Pointer[uint16](intrinsic.Address(&to[6*i+4])) = uint16(high >> 8)
	}
	return max(most, 0)
}

// fromBase64 takes both alphabets, skips other characters, and stops at the first "=".
func fromBase64(to, chars []byte) int {
	values := base64Table()
	read, written, bits, count := 0, 0, uint32(0), 0
	for read < len(chars) && written < len(to) {
		if count == 0 {
			groups := decodeGroups(to[written:], chars[read:])
			read, written = read+8*groups, written+6*groups
		}
		c := chars[read]
		if read++; c == '=' {
			break
		}
		if values[c] == noDigit {
			continue
		}
		if bits, count = bits<<6|uint32(values[c]), count+6; count >= 8 {
			count -= 8
			to[written] = byte(bits >> uint(count))
			written++
		}
	}
	return written
}

// The faults that DecodeForgivingly finds.
const (
	misplacedCharacter = 1
	leftoverDigit      = 2
)

// DecodeForgivingly is the HTML standard's forgiving-base64 decode. It returns a string of bytes, or a fault's number.
//
//quince:primitive
func DecodeForgivingly(s Value) Value {
	if v := text.ViewOf(s); v.IndexUnit('-', 0) >= 0 || v.IndexUnit('_', 0) >= 0 {
		return layout.Int(misplacedCharacter)
	}
	values, chars := base64Table(), typedarray.InputOf(s)
	decoded := text.New(len(chars)*3/4, false)
	groups := decodeGroups(decoded.Latin1(), chars)
	rest, digits, padding := chars[8*groups:], 0, 0
	for _, c := range rest {
		switch {
		case values[c] != noDigit && padding == 0:
			digits++
		case c == '=':
			padding++
		case c != ' ' && c != '\t' && c != '\n' && c != '\f' && c != '\r':
			return layout.Int(misplacedCharacter)
		}
	}
	switch {
	case digits%4 == 1 && padding <= 2:
		return layout.Int(leftoverDigit)
	case padding > 2 || padding > 0 && (digits+padding)%4 != 0:
		return layout.Int(misplacedCharacter)
	}
	return decoded.Finish(6*groups + fromBase64(decoded.Latin1()[6*groups:], rest))
}
