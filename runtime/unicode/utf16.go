package unicode

// Unit is a code unit of a JavaScript string: Latin-1 or UTF-16.
type Unit interface{ byte | uint16 }

// MaxRune is the last code point.
const MaxRune = 0x10FFFF

// IsLead reports whether c is the first half of a surrogate pair.
func IsLead(c rune) bool { return c&^0x3FF == 0xD800 }

// IsTrail reports whether c is the second half of a surrogate pair.
func IsTrail(c rune) bool { return c&^0x3FF == 0xDC00 }

// Combine returns the code point of a surrogate pair.
func Combine(lead, trail rune) rune { return lead<<10 + trail + (0x10000 - 0xD800<<10 - 0xDC00) }

// Next returns the code point that starts at i, and the index after it. A lone surrogate is itself.
func Next[T Unit](text []T, i int) (c rune, end int) {
	if c = rune(text[i]); IsLead(c) && i+1 < len(text) && IsTrail(rune(text[i+1])) {
		return Combine(c, rune(text[i+1])), i + 2
	}
	return c, i + 1
}

// Previous returns the code point that ends at i, and the index of its start.
func Previous[T Unit](text []T, i int) (c rune, start int) {
	if c = rune(text[i-1]); IsTrail(c) && i > 1 && IsLead(rune(text[i-2])) {
		return Combine(rune(text[i-2]), c), i - 2
	}
	return c, i - 1
}

// AppendUTF16 appends the one or two units of c.
func AppendUTF16(dst []uint16, c rune) []uint16 {
	if c < 0x10000 {
		return append(dst, uint16(c))
	}
	return append(dst, uint16(0xD7C0+c>>10), uint16(0xDC00|c&0x3FF))
}
