package buffer

// Node's decoders of hexadecimal and base64, which never refuse their input.

import "quince/runtime/typedarray"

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
	read, written, bits, count := 0, 0, uint32(0), 0
	for read < len(chars) && written < len(to) {
		if count == 0 {
			for ; read+4 < len(chars) && written+3 < len(to); read, written = read+4, written+3 {
				a, b, c, d := values[chars[read]], values[chars[read+1]], values[chars[read+2]], values[chars[read+3]]
				if a|b|c|d == noDigit {
					break
				}
				to[written], to[written+1], to[written+2] = a<<2|b>>4, b<<4|c>>2, c<<6|d
			}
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

// base64Fault applies the HTML standard's forgiving-base64 rules. It returns 0 for good text, 1 for a
// character out of place, and 2 for a digit left over.
//
//quince:primitive
func base64Fault(s Value) int32 {
	values, digits, padding := base64Table(), 0, 0
	for _, c := range typedarray.InputOf(s) {
		switch {
		case values[c] != noDigit && padding == 0 && c != '-' && c != '_':
			digits++
		case c == '=':
			padding++
		case c != ' ' && c != '\t' && c != '\n' && c != '\f' && c != '\r':
			return 1
		}
	}
	switch {
	case digits%4 == 1 && padding <= 2:
		return 2
	case padding > 2 || padding > 0 && (digits+padding)%4 != 0:
		return 1
	}
	return 0
}
