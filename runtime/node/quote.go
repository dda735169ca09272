package node

import (
	"quince/runtime/text"
)

// QuoteText returns a string as a literal, in the first of ', " and ` that it does not hold.
//
//quince:primitive
func QuoteText(s Value) Value {
	v := text.ViewOf(s)
	quote := uint16('\'')
	switch {
	case v.IndexUnit('\'', 0) < 0:
	case v.IndexUnit('"', 0) < 0:
		quote = '"'
	case v.IndexUnit('`', 0) < 0 && v.Index(text.ViewOf(text.FromASCII("${")), 0) < 0:
		quote = '`'
	}
	return quoted(v, quote)
}

func quoted(v text.View, quote uint16) Value {
	var b text.Builder
	b.Reserve(v.Length+2, false)
	b.AddUnit(quote)
	addEscaped(&b, v, quote)
	b.AddUnit(quote)
	return b.String()
}

// EscapeText is QuoteText with single quotes, but without them.
//
//quince:primitive
func EscapeText(s Value) Value {
	var b text.Builder
	addEscaped(&b, text.ViewOf(s), '\'')
	return b.String()
}

func addEscaped(b *text.Builder, v text.View, quote uint16) {
	const upper, lower, letters = "0123456789ABCDEF", "0123456789abcdef", "btn fr"
	start := 0
	for i := 0; i < v.Length; i++ {
		c := v.At(i)
		if c >= ' ' && c != quote && c != '\\' && c-0x7F > 0x9F-0x7F && c&0xF800 != 0xD800 {
			continue
		}
		if _, units := v.CodePointAt(i); units == 2 {
			i++
			continue
		}
		b.AddView(v.Sub(start, i))
		b.AddUnit('\\')
		start = i + 1
		switch {
		case c >= '\b' && c <= '\r' && c != '\v':
			b.AddUnit(uint16(letters[c-'\b']))
		case c == quote || c == '\\':
			b.AddUnit(c)
		case c < 0x100:
			b.AddUnit('x')
			b.AddUnit(uint16(upper[c>>4]))
			b.AddUnit(uint16(upper[c&15]))
		default:
			b.AddUnit('u')
			for shift := 12; shift >= 0; shift -= 4 {
				b.AddUnit(uint16(lower[c>>shift&15]))
			}
		}
	}
	b.AddView(v.Sub(start, v.Length))
}
