package buffer

// Node's decoders of hexadecimal and base64, which never refuse their input.

import (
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
	}
	return &base64Values
}

// fromBase64 takes both alphabets, skips other characters, and stops at the first "=".
func fromBase64(to, chars []byte) int {
	values := base64Table()
	read, written, bits, count, url := 0, 0, uint32(0), 0, false
	for read < len(chars) && written < len(to) {
		if count == 0 {
			blocks := typedarray.DecodeBlocks(to[written:len(to)-1], chars[read:len(chars)-1], url)
			read, written = read+16*blocks, written+12*blocks
		}
		c := chars[read]
		if read++; c == '=' {
			break
		}
		if values[c] == noDigit {
			continue
		}
		if values[c] >= 62 {
			url = c == '-' || c == '_'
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
	values, chars := base64Table(), typedarray.InputOf(s)
	decoded := text.New(len(chars)*3/4, false)
	blocks := typedarray.DecodeBlocks(decoded.Latin1(), chars, false)
	rest, digits, padding := chars[16*blocks:], 0, 0
	for _, c := range rest {
		switch {
		case values[c] != noDigit && padding == 0 && c != '-' && c != '_':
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
	return decoded.Finish(12*blocks + fromBase64(decoded.Latin1()[12*blocks:], rest))
}
