// Package text is the one string type. A string is a layout.Value in any of five forms: short, flat
// Latin-1, flat UTF-16, rope or slice. Only this package tells them apart; others read characters
// through a View and write them through a Builder. It imports layout, intrinsic, gc, ascii and numtext.
package text

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Value is a JavaScript value. Unless a function says otherwise, it is a string.
type Value = layout.Value

const shortChars = 1<<layout.ShortLengthShift - 1

func isShort(s Value) bool { return s.Tag() == layout.TagShort }

func shortLength(s Value) int { return int(uint8(s >> layout.ShortLengthShift)) }

func short(chars uint64, n int) Value {
	return layout.EmptyString | Value(chars|uint64(n)<<layout.ShortLengthShift)
}

func cellOf(s Value) *layout.Counted { return intrinsic.Untag[layout.Counted](s) }

func box[C any](cell *C) Value { return intrinsic.Tag(cell, layout.TagString) }

// Length counts the UTF-16 units of s.
//
//quince:inline
func Length(s Value) int {
	if isShort(s) {
		return shortLength(s)
	}
	return int(cellOf(s).Count)
}

// isWide reports whether s is stored in 16-bit units, which it may not need.
func isWide(s Value) bool {
	return !isShort(s) && (cellOf(s).Kind() == layout.KindUTF16 || cellOf(s).Type&layout.Wide != 0)
}

// A View is the flat characters of a string. It stays valid across collections.
type View struct {
	cell   *layout.Counted
	start  int
	Length int
}

// ViewOf flattens s if need be, and returns its characters.
func ViewOf(s Value) View {
	if isShort(s) {
		cell := gc.NewUnfilled(uint32(layout.KindLatin1), uint32(shortLength(s)), 8)
		*wordAt(cell, 0) = uint64(s) & shortChars
		return View{cell, 0, shortLength(s)}
	}
	if cellOf(s).Kind() == layout.KindRope {
		flatten(intrinsic.Untag[layout.Rope](s))
	}
	return leafView(s)
}

// Characters returns the cell that has the units of s, the byte among its items at which they start,
// and their count if they are Latin-1, or else 0.
//
//quince:inline
func Characters(s Value) (cell *layout.Counted, offset int, narrow int32) {
	v := ViewOf(s)
	if v.IsWide() {
		return v.cell, 2 * v.start, 0
	}
	return v.cell, v.start, int32(v.Length)
}

// FlatWords returns the characters of a flat Latin-1 string of up to 16, eight to a word. Any bytes may follow them.
//
//quince:inline
func FlatWords(s Value) (low, high uint64, ok bool) {
	if isShort(s) || cellOf(s).Kind() != layout.KindLatin1 || cellOf(s).Count-1 >= 16 {
		return 0, 0, false
	}
	return *wordAt(cellOf(s), 0), *wordAt(cellOf(s), int(cellOf(s).Count-1)&^7), true
}

// ViewOfBytes views n bytes of a buffer's contents as Latin-1. It serves to search them, and makes no strings.
func ViewOfBytes(contents *layout.Counted, start, n int) View { return View{contents, start, n} }

// leafView views a flat string or a slice.
//
//quince:inline
func leafView(s Value) View {
	cell := cellOf(s)
	if cell.Kind() == layout.KindSlice {
		slice := intrinsic.Cast[layout.Slice](cell)
		return View{slice.Base, int(slice.Start), int(slice.Length)}
	}
	return View{cell, 0, int(cell.Count)}
}

// IsWide says whether UTF16 or Latin1 gives the characters. A wide view may hold only small units.
func (v View) IsWide() bool { return v.cell.Kind() == layout.KindUTF16 }

// Latin1 returns the characters of a view that is not wide.
//
//quince:inline
func (v View) Latin1() []byte {
	return intrinsic.Items[byte](v.cell, layout.ItemsOffset+uintptr(v.start), v.Length)
}

// UTF16 returns the units of a wide view.
//
//quince:inline
func (v View) UTF16() []uint16 {
	return intrinsic.Items[uint16](v.cell, layout.ItemsOffset+2*uintptr(v.start), v.Length)
}

// At returns unit i.
//
//quince:inline
func (v View) At(i int) uint16 {
	if v.IsWide() {
		return v.UTF16()[i]
	}
	return uint16(v.Latin1()[i])
}

// CodePointAt returns the code point, or lone surrogate, that starts at unit i, and its count of units.
func (v View) CodePointAt(i int) (c rune, units int) {
	c = rune(v.At(i))
	if c&0xFC00 == 0xD800 && i+1 < v.Length {
		if trail := rune(v.At(i + 1)); trail&0xFC00 == 0xDC00 {
			return 0x10000 + (c-0xD800)<<10 + (trail - 0xDC00), 2
		}
	}
	return c, 1
}

// Sub returns the units from start up to end.
func (v View) Sub(start, end int) View { return View{v.cell, v.start + start, end - start} }

// word returns the eight bytes at a byte offset from the first character of the view's cell.
func (v View) word(offset int) uint64 { return *wordAt(v.cell, offset) }

// tail returns the n bytes, 1 to 8, before a byte offset. Reading backwards never leaves the cell.
func (v View) tail(end, n int) uint64 { return v.word(end-8) >> (uint(64-8*n) & 63) }

// At returns unit i of s, which has one.
//
//quince:inline
func At(s Value, i int) uint16 {
	if s < layout.TagString<<layout.TagShift {
		return uint16(uint8(s >> (uint(8*i) & 63)))
	}
	cell, at := cellOf(s), uintptr(i)
	if cell.Kind() != layout.KindLatin1 {
		if cell.Kind() == layout.KindSlice {
			slice := intrinsic.Cast[layout.Slice](cell)
			cell, at = slice.Base, at+uintptr(slice.Start)
		}
		if cell.Kind() != layout.KindLatin1 {
			if cell.Kind() != layout.KindUTF16 {
				return ropeAt(s, i)
			}
			return *intrinsic.At[uint16](cell, layout.ItemsOffset+2*at)
		}
	}
	return uint16(*intrinsic.At[byte](cell, layout.ItemsOffset+at))
}

//quince:cold
func ropeAt(s Value, i int) uint16 {
	flatten(intrinsic.Untag[layout.Rope](s))
	return leafView(s).At(i)
}

//quince:inline always
func wordAt(cell *layout.Counted, offset int) *uint64 {
	return intrinsic.At[uint64](cell, layout.ItemsOffset+uintptr(offset))
}
