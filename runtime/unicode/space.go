// Package unicode answers questions about code points from Unicode 17's tables: identifiers, case,
// normalisation, display width and the properties of regular expressions. It is written in the
// runtime's subset of Go and imports nothing.
package unicode

// IsLineTerminator reports whether c is a LineTerminator (ECMA-262 12.3).
func IsLineTerminator(c rune) bool { return c == '\n' || c == '\r' || c|1 == 0x2029 }

// IsSpace reports whether c is WhiteSpace or a LineTerminator: what trim removes and \s matches.
func IsSpace(c rune) bool {
	if c < 0x1680 {
		return c == ' ' || uint32(c-'\t') <= '\r'-'\t' || c == 0xA0
	}
	return c == 0x1680 || uint32(c-0x2000) <= 0xA || c|1 == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF
}
