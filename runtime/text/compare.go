package text

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Equal reports whether two strings have the same units.
func Equal(a, b Value) bool {
	if a == b {
		return true
	}
	if isShort(a) || isShort(b) {
		return false
	}
	x, y := cellOf(a), cellOf(b)
	if x.Count != y.Count || x.Type&y.Type&layout.Interned != 0 {
		return false
	}
	if x.Kind() == layout.KindLatin1 && y.Kind() == layout.KindLatin1 {
		return sameBytes(View{x, 0, int(x.Count)}, View{y, 0, int(x.Count)})
	}
	return ViewOf(a).Equal(ViewOf(b))
}

// sameBytes is Equal for two views of one length, neither wide nor empty.
//
//quince:inline always
func sameBytes(v, w View) bool {
	i := 0
	for ; i+8 < v.Length; i += 8 {
		if v.word(v.start+i) != w.word(w.start+i) {
			return false
		}
	}
	return v.Chars(i, v.Length-i) == w.Chars(i, v.Length-i)
}

// Equal reports whether two views have the same units.
func (v View) Equal(w View) bool {
	if v.Length != w.Length || v.Length == 0 {
		return v.Length == w.Length
	}
	if v.IsWide() || w.IsWide() {
		return v.CommonPrefix(w) == v.Length
	}
	return sameBytes(v, w)
}

// CommonPrefix counts the leading units that two views share.
func (v View) CommonPrefix(w View) int {
	n := min(v.Length, w.Length)
	if v.IsWide() != w.IsWide() {
		i := 0
		for i < n && v.At(i) == w.At(i) {
			i++
		}
		return i
	}
	scale := uint(0)
	if v.IsWide() {
		scale = 1
	}
	x, y, size, i := v.start<<scale, w.start<<scale, n<<scale, 0
	for ; i+8 <= size; i += 8 {
		if difference := v.word(x+i) ^ w.word(y+i); difference != 0 {
			return (i + intrinsic.TrailingZeros64(difference)>>3) >> scale
		}
	}
	if i < size {
		if difference := v.tail(x+size, size-i) ^ w.tail(y+size, size-i); difference != 0 {
			return (i + intrinsic.TrailingZeros64(difference)>>3) >> scale
		}
	}
	return n
}

// Compare orders two strings by their units: negative, zero or positive.
func Compare(a, b Value) int {
	if isShort(a) && isShort(b) {
		// Reversed, the characters come first, then the length, then the tag.
		return int(intrinsic.ReverseBytes64(uint64(a))>>16) - int(intrinsic.ReverseBytes64(uint64(b))>>16)
	}
	if x, y := leadingChars(a), leadingChars(b); x != y && x != 0 && y != 0 {
		return int(intrinsic.ReverseBytes64(x)>>24) - int(intrinsic.ReverseBytes64(y)>>24)
	}
	v, w := ViewOf(a), ViewOf(b)
	if i := v.CommonPrefix(w); i < min(v.Length, w.Length) {
		return int(v.At(i)) - int(w.At(i))
	}
	return v.Length - w.Length
}

// Is reports whether s has the given ASCII text. Unlike intrinsic.Text it mentions no property.
func Is(s Value, ascii string) bool {
	if Length(s) != len(ascii) {
		return false
	}
	for i := range len(ascii) {
		if At(s, i) != uint16(ascii[i]) {
			return false
		}
	}
	return true
}

// Hash returns a hash that is the same for equal strings.
//
//quince:inline
func Hash(s Value) uint32 {
	if isShort(s) {
		return HashBits(uint64(s))
	}
	if cell := cellOf(s); int32(cell.Aux) < 0 { // a hash has its top bit set, and a rope's depth has not
		return cell.Aux
	}
	return computeHash(s)
}

// HashBits hashes a word that holds no address.
func HashBits(bits uint64) uint32 { return uint32((bits ^ bits>>29) * 0x9E3779B97F4A7C15 >> 32) }

func computeHash(s Value) uint32 {
	hash := ViewOf(s).hash()
	cellOf(s).Aux = hash
	return hash
}

func (v View) hash() uint32 {
	if v.IsWide() {
		return layout.HashText(v.UTF16())
	}
	h, at, end := uint64(v.Length), v.start, v.start+v.Length
	for ; at+8 <= end; at += 8 {
		h = layout.HashStep(h, v.word(at))
	}
	if at == end {
		return layout.HashEnd(h, 0)
	}
	return layout.HashEnd(h, v.tail(end, end-at))
}

// leadingChars returns up to MaxShort characters from the start of a short or flat Latin-1 string, the first in the
// lowest byte. For any other it returns 0.
//
//quince:inline
func leadingChars(s Value) uint64 {
	if isShort(s) {
		return uint64(s) & shortChars
	}
	if cell := cellOf(s); cell.Kind() == layout.KindLatin1 {
		return *wordAt(cell, 0) & shortChars
	}
	return 0
}

// NarrowPrefix counts some Latin-1 characters with which two strings both start: those that one comparison shows.
func NarrowPrefix(a, b Value) int {
	x, y := leadingChars(a), leadingChars(b)
	if x == 0 || y == 0 {
		return 0
	}
	return min(intrinsic.TrailingZeros64(x^y|1<<(8*layout.MaxShort))>>3, Length(a), Length(b))
}
