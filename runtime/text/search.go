package text

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Index returns the first position from start on at which v has the units of needle, or -1.
//
// It compares the low bytes of the needle's first and last units with sixteen bytes at once, and looks
// closer only where both agree. A subject on which that does too much work is handed to a linear algorithm.
func (v View) Index(needle View, start int) int {
	if needle.Length <= 1 {
		if needle.Length == 0 {
			return start
		}
		return v.IndexUnit(needle.At(0), start)
	}
	if start+needle.Length > v.Length {
		return -1
	}
	scale, lanes := v.lanes()
	first, last := uint32(needle.At(0)), uint32(needle.At(needle.Length-1))
	base, distance, work := v.address(scale), uintptr(needle.Length-1)<<scale, 0
	for at, end := base+uintptr(start)<<scale, base+uintptr(v.Length)<<scale-distance; at < end; at += blockSize {
		from := min(at, end-blockSize)
		found := matchBytes(from, first) & matchBytes(from+distance, last) >> ((at - from) << intrinsic.MaskShift & 63) & lanes
		for ; found != 0; found &= found - 1 {
			i := (int(at-base) + intrinsic.TrailingZeros64(found)>>intrinsic.MaskShift) >> scale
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

// blockSize is what matchBytes reads. The last block of a view is read backwards from its end, which never
// leaves the cell.
const blockSize = 16

//quince:inline always
func matchBytes(address uintptr, c uint32) uint64 {
	return intrinsic.ByteMask(intrinsic.Equal8(intrinsic.LoadVector(address), intrinsic.Spread8(c)))
}

// lanes returns the logarithm of the size of a unit, and one bit of matchBytes for each unit.
//
//quince:inline
func (v View) lanes() (scale uint, bits uint64) {
	const width = 1 << intrinsic.MaskShift
	if v.IsWide() {
		return 1, (1<<(blockSize*width) - 1) / (1<<(2*width) - 1)
	}
	return 0, (1<<(blockSize*width) - 1) / (1<<width - 1)
}

// address is void at the next safepoint.
//
//quince:inline
func (v View) address(scale uint) uintptr {
	return intrinsic.Address(v.cell) + layout.ItemsOffset + uintptr(v.start)<<(scale&1)
}

// IndexUnit returns the first position from start on at which v has a unit, or -1.
func (v View) IndexUnit(c uint16, start int) int {
	scale, lanes := v.lanes()
	if scale &= 1; scale == 0 && c > 0xFF {
		return -1
	}
	base, low := v.address(scale), uint32(c)
	for at, end := base+uintptr(start)<<scale, base+uintptr(v.Length)<<scale; at < end; {
		from := min(at, end-blockSize)
		for found := matchBytes(from, low) >> ((at - from) << intrinsic.MaskShift & 63) & lanes; found != 0; found &= found - 1 {
			if i := (int(at-base) + intrinsic.TrailingZeros64(found)>>intrinsic.MaskShift) >> scale; scale == 0 || v.UTF16()[i] == c {
				return i
			}
		}
		for at += blockSize; at+2*blockSize < end && matchBytes(at, low)|matchBytes(at+blockSize, low) == 0; {
			at += 2 * blockSize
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
	scale, lanes := v.lanes()
	first, base := uint32(needle.At(0)), v.address(scale)
	for end := (start + 1) << scale; end > 0; end -= blockSize {
		for found := matchBytes(base+uintptr(end)-blockSize, first) & lanes; found != 0; {
			bit := 63 - intrinsic.LeadingZeros64(found)
			i := (end - blockSize + bit>>intrinsic.MaskShift) >> scale
			if i < 0 || v.Sub(i, v.Length).CommonPrefix(needle) == needle.Length {
				return max(i, -1)
			}
			found &^= 1 << uint(bit&63)
		}
	}
	return -1
}

// Index is View.Index for strings.
func Index(s, needle Value, start int) int {
	if Length(needle) == 1 && isShort(s) && isShort(needle) {
		const ones = 0x0101010101
		same := (uint64(s) ^ uint64(uint8(needle))*ones) | (1<<(8*uint(min(start, layout.MaxShort))) - 1)
		if at := intrinsic.TrailingZeros64((same-ones)&^same&(ones<<7)) >> 3; at < shortLength(s) {
			return at
		}
		return -1
	}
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
	case isShort(needle) && !isShort(s) && cellOf(s).Kind() == layout.KindLatin1:
		return View{cellOf(s), 0, at + n}.Chars(at, n) == uint64(needle)&shortChars
	case At(s, at) != At(needle, 0):
		return false
	case isShort(needle):
		for n--; n > 0 && At(s, at+n) == uint16(uint8(needle>>(8*uint(n)&63))); {
			n--
		}
		return n == 0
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
