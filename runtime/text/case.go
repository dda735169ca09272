package text

const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
)

// caseBits returns the bit that tells the cases apart, in each byte of ASCII that is one of the 26 from first on.
func caseBits(chars uint64, first byte) uint64 {
	return (chars + (0x80-uint64(first))*eachByte) &^ (chars + (0x80-26-uint64(first))*eachByte) & topBits >> 2
}

// FlipASCII changes the case of the letters from first, 'A' or 'a', on. It fails unless s is plainly ASCII.
func FlipASCII(s Value, first byte) (Value, bool) {
	if chars, ok := ShortChars(s); ok {
		return s ^ Value(caseBits(chars, first)), chars&topBits == 0
	}
	v := ViewOf(s)
	if v.IsWide() {
		return s, false
	}
	cell, seen, changed := newFlat(v.Length, false), uint64(0), uint64(0)
	for i := 0; i < v.Length; i += 8 {
		n := min(v.Length-i, 8)
		chars := v.tail(v.start+i+n, n)
		bits := caseBits(chars, first)
		seen, changed = seen|chars, changed|bits
		*wordAt(cell, i) = chars ^ bits
	}
	if changed != 0 {
		s = box(cell)
	}
	return s, seen&topBits == 0
}
