package inspect

import (
	"quince/runtime/ascii"
	"quince/runtime/text"
	"quince/runtime/unicode"
)

const escape = 0x1B

func isLetter(c uint16) bool { return c|0x20-'a' < 26 }
func isDigit(c uint16) bool  { return c-'0' < 10 }

// IsBareKey reports whether a key is shown without quotes.
//
//quince:primitive
func IsBareKey(s Value) bool {
	n := text.Length(s)
	for i := range n {
		if c := text.At(s, i); !isLetter(c) && c != '_' && (i == 0 || !isDigit(c)) {
			return false
		}
	}
	return n > 0
}

// IndentLines adds so many spaces after each line feed.
//
//quince:primitive
func IndentLines(s Value, spaces int) Value {
	v := text.ViewOf(s)
	end := v.IndexUnit('\n', 0)
	if end < 0 || spaces <= 0 {
		return s
	}
	var b text.Builder
	start := 0
	for ; end >= 0; end = v.IndexUnit('\n', start) {
		b.AddView(v.Sub(start, end+1))
		for range spaces {
			b.AddUnit(' ')
		}
		start = end + 1
	}
	b.AddView(v.Sub(start, v.Length))
	return b.String()
}

// SpacedHex returns bytes as "00 1f ff".
func SpacedHex(bytes []byte) Value {
	const digits = "0123456789abcdef"
	var b text.Builder
	for i, c := range bytes {
		if i > 0 {
			b.AddUnit(' ')
		}
		b.AddUnit(uint16(digits[c>>4]))
		b.AddUnit(uint16(digits[c&15]))
	}
	return b.String()
}

// sequenceEnd returns the end of the terminal control sequence (ECMA-48) at i, or i if none starts there.
func sequenceEnd(v text.View, i int) int {
	c := v.At(i)
	if c != escape && c != 0x9B {
		return i
	}
	at := i + 1
	if c == escape && at < v.Length && v.At(at) == ']' {
		for end := at; end < v.Length; end++ {
			if v.At(end) == 7 || v.At(end) == 0x9C {
				return end + 1
			}
			if v.At(end) == escape && end+1 < v.Length && v.At(end+1) == '\\' {
				return end + 2
			}
		}
	}
	for at < v.Length && ascii.Contains("[]()#;?", rune(v.At(at))) {
		at++
	}
	end := i
	for first := at; at < v.Length && (isDigit(v.At(at)) || at > first && ascii.Contains(";:", rune(v.At(at)))); at++ {
		if isDigit(v.At(at)) {
			end = at + 1
		}
	}
	if at < v.Length && ascii.Contains("ABCDEFGHIJKLMNOPRSTZcfghijklmnqrstuy=><~", rune(v.At(at))) {
		return at + 1
	}
	return end
}

// StripControls removes terminal control sequences.
//
//quince:primitive
func StripControls(s Value) Value {
	v := text.ViewOf(s)
	if v.IndexUnit(escape, 0) < 0 && v.IndexUnit(0x9B, 0) < 0 {
		return s
	}
	var b text.Builder
	for i := 0; i < v.Length; {
		if end := sequenceEnd(v, i); end > i {
			i = end
		} else {
			b.AddUnit(v.At(i))
			i++
		}
	}
	return b.String()
}

// DisplayWidth counts the columns that a string takes on a terminal.
//
//quince:primitive
func DisplayWidth(s Value, skipControls bool) int {
	v, width := text.ViewOf(s), 0
	for i := 0; i < v.Length; {
		c := v.At(i)
		if c-' ' < 0x7F-' ' {
			width++
			i++
		} else if end := sequenceEnd(v, i); skipControls && end > i {
			i = end
		} else {
			point, units := v.CodePointAt(i)
			width += unicode.Width(point)
			i += units
		}
	}
	return width
}
