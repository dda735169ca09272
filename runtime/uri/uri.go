// Package uri is the global functions that write characters as percent escapes and read them back. It
// imports core and text.
package uri

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

// A charset has a bit for each ASCII character.
type charset struct{ low, high uint64 }

const (
	digits  = 0x3FF << '0'
	letters = 0x3FFFFFF<<('A'-64) | 0x3FFFFFF<<('a'-64)

	unreservedLow  = digits | 1<<'-' | 1<<'.' | 1<<'!' | 1<<'*' | 1<<'\'' | 1<<'(' | 1<<')'
	unreservedHigh = letters | 1<<('_'-64) | 1<<('~'-64)
	reservedLow    = 1<<';' | 1<<'/' | 1<<'?' | 1<<':' | 1<<'&' | 1<<'=' | 1<<'+' | 1<<'$' | 1<<',' | 1<<'#'
	reservedHigh   = 1 << ('@' - 64)
)

func (s charset) has(c uint16) bool { return (s.low>>c|s.high>>(c-64))&1 != 0 }

//quince:cold
func throwMalformed() { core.ThrowError(intrinsic.Builtin("URIError.prototype"), "URI malformed") }

// addHex appends the two digits of a byte.
//
//quince:inline
func addHex(b *text.Builder, n byte) {
	const hex = "0123456789ABCDEF"
	b.AddUnit(uint16(hex[n>>4]))
	b.AddUnit(uint16(hex[n&15]))
}

func addEscape(b *text.Builder, n byte) {
	b.AddUnit('%')
	addHex(b, n)
}

// readHex returns the value of so many digits at a position, or -1.
//
//quince:inline always
func readHex(v text.View, at, digits int) int {
	if at+digits > v.Length {
		return -1
	}
	n := 0
	for i := range digits {
		digit := numtext.DigitValue(uint32(v.At(at + i)))
		if digit >= 16 {
			return -1
		}
		n = n<<4 | int(digit)
	}
	return n
}

// rewrite copies the characters that are kept. For each other, it calls change, which returns where to go on.
func rewrite(s Value, kept charset, change func(b *text.Builder, v text.View, at int) int) Value {
	v, i := text.ViewOf(s), 0
	for i < v.Length && kept.has(v.At(i)) {
		i++
	}
	if i == v.Length {
		return s
	}
	var b text.Builder
	for b.AddView(v.Sub(0, i)); i < v.Length; {
		if c := v.At(i); kept.has(c) {
			b.AddUnit(c)
			i++
		} else {
			i = change(&b, v, i)
		}
	}
	return b.String()
}

// restore is rewrite for the percent signs.
func restore(s Value, change func(b *text.Builder, v text.View, at int) int) Value {
	const shortRun = 12 // is not worth a search and a copy
	v := text.ViewOf(s)
	if v.IndexUnit('%', 0) < 0 {
		return s
	}
	var b text.Builder
	b.Reserve(v.Length, false)
	for i, run := 0, 0; i < v.Length; {
		switch c := v.At(i); {
		case c == '%':
			i, run = change(&b, v, i), 0
		case run < shortRun:
			b.AddUnit(c)
			i, run = i+1, run+1
		default:
			end := int(min(uint(v.IndexUnit('%', i)), uint(v.Length)))
			b.AddView(v.Sub(i, end))
			i = end
		}
	}
	return b.String()
}

func encodeCharacter(b *text.Builder, v text.View, at int) int {
	if c := v.At(at); c < 0x80 {
		addEscape(b, byte(c))
		return at + 1
	}
	c, units := v.CodePointAt(at)
	if c&^0x7FF == 0xD800 {
		throwMalformed()
	}
	var bytes [4]byte
	_, size := v.Sub(at, at+units).EncodeUTF8(bytes[:])
	for _, octet := range bytes[:size] {
		addEscape(b, octet)
	}
	return at + units
}

func decode(s Value, preserved charset) Value {
	return restore(s, func(b *text.Builder, v text.View, at int) int {
		if c := readHex(v, at+1, 2); uint(c) < 0x80 && !preserved.has(uint16(c)) {
			b.AddUnit(uint16(c))
			return at + 3
		}
		var bytes [4]byte
		size := 1
		for i := 0; i < size; i++ {
			octet := readHex(v, at+3*i+1, 2)
			if octet < 0 || v.At(at+3*i) != '%' {
				throwMalformed()
			}
			if bytes[i] = byte(octet); i == 0 && octet >= 0x80 {
				size = max(2, min(intrinsic.LeadingZeros32(^uint32(octet<<24)), 4))
			}
		}
		c, read := text.DecodeUTF8(bytes[:size])
		switch {
		case read != size:
			throwMalformed()
		case size == 1 && preserved.has(uint16(c)):
			b.AddView(v.Sub(at, at+3))
		default:
			b.AddCodePoint(c)
		}
		return at + 3*size
	})
}

//quince:method decodeURI 1
func DecodeURI(v Value) Value { return decode(core.ToString(v), charset{reservedLow, reservedHigh}) }

//quince:method decodeURIComponent 1
func DecodeURIComponent(v Value) Value { return decode(core.ToString(v), charset{}) }

//quince:method encodeURI 1
func EncodeURI(v Value) Value {
	return rewrite(core.ToString(v), charset{unreservedLow | reservedLow, unreservedHigh | reservedHigh}, encodeCharacter)
}

//quince:method encodeURIComponent 1
func EncodeURIComponent(v Value) Value {
	return rewrite(core.ToString(v), charset{unreservedLow, unreservedHigh}, encodeCharacter)
}

//quince:method escape 1
func Escape(v Value) Value {
	kept := charset{digits | 1<<'*' | 1<<'+' | 1<<'-' | 1<<'.' | 1<<'/', letters | 1<<('@'-64) | 1<<('_'-64)}
	return rewrite(core.ToString(v), kept, func(b *text.Builder, v text.View, at int) int {
		if c := v.At(at); c > 0xFF {
			b.AddASCII("%u")
			addHex(b, byte(c>>8))
			addHex(b, byte(c))
		} else {
			addEscape(b, byte(c))
		}
		return at + 1
	})
}

//quince:method unescape 1
func Unescape(v Value) Value {
	return restore(core.ToString(v), func(b *text.Builder, v text.View, at int) int {
		c, size := readHex(v, at+2, 4), 6
		if c < 0 || v.At(at+1) != 'u' {
			c, size = readHex(v, at+1, 2), 3
		}
		if c < 0 {
			c, size = '%', 1
		}
		b.AddUnit(uint16(c))
		return at + size
	})
}
