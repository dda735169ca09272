package text

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Index returns the first position from start on at which v has the units of needle, or -1.
//
// It compares the needle's first and last units with a word of positions at once, and looks closer only
// where both agree. A subject on which that does too much work is handed to a linear algorithm.
func (v View) Index(needle View, start int) int {
	if needle.Length <= 1 {
		if needle.Length == 0 {
			return start
		}
		return v.IndexUnit(needle.At(0), start)
	}
	scale, ones := v.lanes()
	first, last := uint64(needle.At(0)), uint64(needle.At(needle.Length-1))
	if scale == 0 && first|last > 0xFF {
		return -1
	}
	first, last = first*ones, last*ones
	tops, distance, work := ones<<(8<<scale-1), (needle.Length-1)<<scale, 0
	for at, end := (v.start+start)<<scale, (v.start+v.Length)<<scale-distance; at < end; at += 8 {
		var differences uint64
		if left := end - at; left >= 8 {
			differences = v.word(at) ^ first | (v.word(at+distance) ^ last)
		} else {
			differences = v.tail(end, left) ^ first | (v.tail(end+distance, left) ^ last) | ^uint64(0)<<(uint(8*left)&63)
		}
		for found := (differences - ones) &^ differences & tops; found != 0; found &= found - 1 {
			i := (at+intrinsic.TrailingZeros64(found)>>3)>>scale - v.start
			same := v.Sub(i, v.Length).CommonPrefix(needle)
			if same == needle.Length {
				return i
			}
			if work += same; work > 16*(i-start)+4096 {
				return v.indexLinearly(needle, i)
			}
		}
	}
	return -1
}

// lanes returns the logarithm of the size of a unit, and a word with 1 in each of its units.
//
//quince:inline
func (v View) lanes() (scale uint, ones uint64) {
	if v.IsWide() {
		return 1, 0x0001000100010001
	}
	return 0, 0x0101010101010101
}

// IndexUnit returns the first position from start on at which v has a unit, or -1.
func (v View) IndexUnit(c uint16, start int) int {
	scale, ones := v.lanes()
	if scale == 0 && c > 0xFF {
		return -1
	}
	wanted, tops := uint64(c)*ones, ones<<(8<<scale-1)
	at, end := (v.start+start)<<scale, (v.start+v.Length)<<scale
	for ; at+16 <= end; at += 16 {
		x, y := v.word(at)^wanted, v.word(at+8)^wanted
		if ((x-ones)&^x|(y-ones)&^y)&tops != 0 {
			break
		}
	}
	for ; at < end; at += 8 {
		left := min(end-at, 8)
		x := v.tail(at+left, left) ^ wanted | ^uint64(0xFF)<<(uint(8*left-8)&63)
		if found := (x - ones) &^ x & tops; found != 0 {
			return (at+intrinsic.TrailingZeros64(found)>>3)>>scale - v.start
		}
	}
	return -1
}

// indexLinearly is Knuth, Morris and Pratt's search.
//
//quince:cold
func (v View) indexLinearly(needle View, start int) int {
	borders := make([]int32, needle.Length)
	extend := func(matched int, c uint16) int {
		for matched > 0 && needle.At(matched) != c {
			matched = int(borders[matched-1])
		}
		if needle.At(matched) == c {
			matched++
		}
		return matched
	}
	for i := 1; i < needle.Length; i++ {
		borders[i] = int32(extend(int(borders[i-1]), needle.At(i)))
	}
	for i, matched := start, 0; i < v.Length; i++ {
		if matched = extend(matched, v.At(i)); matched == needle.Length {
			return i + 1 - matched
		}
	}
	return -1
}

// LastIndex returns the last position up to start at which v has the units of needle, or -1.
func (v View) LastIndex(needle View, start int) int {
	start = min(start, v.Length-needle.Length)
	if needle.Length == 0 {
		return start
	}
	for first := needle.At(0); start >= 0; start-- {
		if v.At(start) == first && v.Sub(start, v.Length).CommonPrefix(needle) == needle.Length {
			return start
		}
	}
	return -1
}

// Index is View.Index for strings.
func Index(s, needle Value, start int) int {
	if Length(needle) == 1 {
		return ViewOf(s).IndexUnit(At(needle, 0), start)
	}
	if start+Length(needle) > Length(s) {
		return -1
	}
	return ViewOf(s).Index(ViewOf(needle), start)
}

// HasAt reports whether s has the units of needle at a position, which may be out of range.
func HasAt(s, needle Value, at int) bool {
	n := Length(needle)
	switch {
	case at < 0 || at+n > Length(s):
		return false
	case n == 0:
		return true
	case At(s, at) != At(needle, 0):
		return false
	case isShort(needle):
		return n == 1 || Substring(s, at, at+n) == needle
	}
	return ViewOf(s).Sub(at, at+n).Equal(ViewOf(needle))
}

// ShortChars returns the characters of a short string, the first in the lowest byte.
func ShortChars(s Value) (chars uint64, ok bool) { return uint64(s) & shortChars, isShort(s) }

// FromShortChars undoes ShortChars, for n characters.
func FromShortChars(chars uint64, n int) Value { return short(chars, n) }

// Repeat returns n units made of copies of s, which is not empty.
func Repeat(s Value, n int) Value {
	CheckLength(n)
	const longestFlat = 1 << 12
	length := Length(s)
	switch {
	case n <= length:
		return Substring(s, 0, n)
	case n <= layout.MaxShort || n > longestFlat:
		if n <= 2*length {
			return Concat(s, Substring(s, 0, n-length))
		}
		half := Repeat(s, n/length/2*length)
		return Concat(Concat(half, half), Repeat(s, n-2*Length(half)))
	}
	cell := newFlat(n, isWide(s))
	write(cell, 0, s)
	for ; length < n; length *= 2 {
		writeView(cell, length, View{cell, 0, min(length, n-length)})
	}
	return box(cell)
}

// Chars returns n characters, 1 to 8, from a position in a view that is not wide, the first in the lowest byte.
//
//quince:inline
func (v View) Chars(at, n int) uint64 { return v.tail(v.start+at+n, n) }

// Spells reports whether v has the units of a flat heap string of its own length.
//
//quince:inline
func (v View) Spells(s Value) bool {
	w := View{cellOf(s), 0, v.Length}
	if v.IsWide() || w.IsWide() || v.Length > 16 {
		return v.Equal(w)
	}
	n := min(v.Length, 8)
	return v.Chars(0, n) == w.Chars(0, n) && v.Chars(v.Length-n, n) == w.Chars(v.Length-n, n)
}
