// Package url is node:url, with the URL standard's classes. Its Go does percent-encoding. It imports text.
package url

import (
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

// A set has a bit for each ASCII character.
type set [2]uint64

func (s *set) has(c uint16) bool { return c > 0x7F || s[c>>6]>>(c&63)&1 != 0 }

// The printable characters of the percent-encode sets, numbered as in sets.ts. Every set also has the
// controls and all that is not ASCII.
var members = [...]string{
	"",
	" \"<>`",
	" \"#<>",
	" \"#<>'",
	" \"#<>?^`{}",
	" \"#<>?^`{}/:;=@[\\]|",
	" \"#<>?^`{}/:;=@[\\]|$%&+,",
	" \"#<>?^`{}/:;=@[\\]|$%&+,!'()~",
	" \"#<>?^`{}[\\]|%~",
	" #/:<>?@[\\]^|",
	" #/:<>?@[\\]^|%",
	" #/:<>?@[\\]^|%ABCDEFGHIJKLMNOPQRSTUVWXYZ",
}

const formSet = 7

var sets [len(members)]set

func setOf(which int32) *set {
	s := &sets[which]
	if s[0] == 0 {
		s[0], s[1] = 1<<' '-1, 1<<63
		for i := range len(members[which]) {
			s[members[which][i]>>6] |= 1 << (members[which][i] & 63)
		}
	}
	return s
}

// FirstInSet returns the position of a string's first character that is in a set, or -1.
//
//quince:primitive
func FirstInSet(s Value, which int32) int {
	chosen, v := setOf(which), text.ViewOf(s)
	if v.IsWide() {
		return firstIn(v.UTF16(), chosen)
	}
	return firstIn(v.Latin1(), chosen)
}

func firstIn[T byte | uint16](units []T, s *set) int {
	for i, c := range units {
		if s.has(uint16(c)) {
			return i
		}
	}
	return -1
}

// PercentEncode escapes the UTF-8 of the characters in a set. In a form, a space becomes a plus sign.
//
//quince:primitive
func PercentEncode(s Value, which int32) Value {
	const digits = "0123456789ABCDEF"
	if FirstInSet(s, which) < 0 {
		return s
	}
	bytes, chosen := text.UTF8(s), setOf(which)
	encoded := make([]byte, 0, 3*len(bytes))
	for _, c := range bytes {
		switch {
		case !chosen.has(uint16(c)):
			encoded = append(encoded, c)
		case c == ' ' && which == formSet:
			encoded = append(encoded, '+')
		default:
			encoded = append(encoded, '%', digits[c>>4], digits[c&15])
		}
	}
	return text.FromLatin1(encoded)
}

// PercentDecode leaves a faulty escape as it is, and makes U+FFFD of bytes that are not UTF-8.
//
//quince:primitive
func PercentDecode(s Value, plusIsSpace bool) Value {
	if v := text.ViewOf(s); v.IndexUnit('%', 0) < 0 && (!plusIsSpace || v.IndexUnit('+', 0) < 0) {
		return s
	}
	bytes, n := text.UTF8(s), 0
	for i := 0; i < len(bytes); i, n = i+1, n+1 {
		c := bytes[i]
		if c == '+' && plusIsSpace {
			c = ' '
		} else if c == '%' && i+2 < len(bytes) && max(numtext.DigitValue(uint32(bytes[i+1])), numtext.DigitValue(uint32(bytes[i+2]))) < 16 {
			c = byte(numtext.DigitValue(uint32(bytes[i+1]))<<4 | numtext.DigitValue(uint32(bytes[i+2])))
			i += 2
		}
		bytes[n] = c
	}
	return text.FromUTF8(bytes[:n])
}

// FirstOf returns the first position from start on of one of some characters, or else the length.
//
//quince:primitive
func FirstOf(s, characters Value, start int) int {
	if text.Length(characters) == 1 && start < text.Length(s) {
		if at := text.Index(s, characters, start); at >= 0 {
			return at
		}
		return text.Length(s)
	}
	var wanted set
	for i := range text.Length(characters) {
		c := text.At(characters, i)
		wanted[c>>6&1] |= 1 << (c & 63)
	}
	v := text.ViewOf(s)
	if v.IsWide() {
		return scan(v.UTF16(), &wanted, start)
	}
	return scan(v.Latin1(), &wanted, start)
}

func scan[T byte | uint16](units []T, wanted *set, start int) int {
	low, high := wanted[0], wanted[1]
	for i := start; i < len(units); i++ {
		if c := uint(units[i]); c < 64 && low>>(c&63)&1 != 0 || c-64 < 64 && high>>(c&63)&1 != 0 {
			return i
		}
	}
	return len(units)
}
