package text

// Concatenation picks the cheapest of three results. A small one is copied. A large one is a rope.
// And a string that keeps growing at its end,
//
//	let s = "";
//	for (const line of lines) s += line;
//
// moves to an extensible cell with room to spare, where each further piece is written in place and
// the result is a slice. Older slices of that cell never see the new characters. Every copy of a long
// string is paid for by the appends before it, so any sequence of concatenations takes linear time.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

const (
	pieceSize     = 16  // bytes in the two words of a small piece
	maxCopied     = 63  // units in the longest string that is copied to append such a piece
	minRope       = 25  // units in the shortest rope
	maxAppended   = 256 // units in the longest piece that is written in place
	minChain      = 6   // appends before a rope is taken for a growing string
	copyPerAppend = 64  // units whose copying one append pays for
)

// Concat returns a + b. Most often b is a few Latin-1 characters, which it moves as two words.
func Concat(a, b Value) Value {
	low, high, n := uint64(b), uint64(0), shortLength(b)
	if !isShort(b) {
		var ok bool
		if low, high, ok = FlatWords(b); !ok {
			return concatOthers(a, b)
		}
		n = int(cellOf(b).Count)
	}
	if isShort(a) {
		m := shortLength(a)
		if m+n <= layout.MaxShort {
			return short(uint64(a)&shortChars|low&shortChars<<(uint(8*m)&63), m+n)
		} else if m == 0 {
			return b
		}
		cell := gc.NewUnfilled(uint32(layout.KindLatin1), uint32(m+n), 8+pieceSize)
		*wordAt(cell, 0), *wordAt(cell, m), *wordAt(cell, m+8) = uint64(a), low, high
		return box(cell)
	}
	from := cellOf(a)
	switch m := int(from.Count); {
	case from.Kind() == layout.KindLatin1 && m <= maxCopied:
		cell := gc.NewUnfilled(uint32(layout.KindLatin1), uint32(m+n), uintptr(m&maxCopied)+pieceSize)
		for i := 0; i < m; i += 8 {
			*wordAt(cell, i) = *wordAt(from, i)
		}
		*wordAt(cell, m), *wordAt(cell, m+8) = low, high
		return box(cell)
	case from.Type == uint32(layout.KindSlice):
		slice := intrinsic.Cast[layout.Slice](from)
		if base := slice.Base; endsExtensible(slice) && base.Aux+pieceSize <= base.Count && m < layout.MaxStringLength-pieceSize {
			*wordAt(base, int(base.Aux)), *wordAt(base, int(base.Aux)+8) = low, high
			base.Aux += uint32(n)
			return newSlice(base, int(slice.Start), m+n)
		}
	}
	return concatOthers(a, b)
}

func concatOthers(a, b Value) Value {
	m, n := Length(a), Length(b)
	switch {
	case n == 0:
		return a
	case m == 0:
		return b
	case m+n < minRope:
		cell := newFlat(m+n, isWide(a) || isWide(b))
		write(cell, 0, a)
		write(cell, m, b)
		return box(cell)
	}
	CheckLength(m + n)
	depth := 1
	if !isShort(a) {
		switch cellOf(a).Kind() {
		case layout.KindSlice:
			if slice := intrinsic.Untag[layout.Slice](a); n <= maxAppended && endsExtensible(slice) {
				return appendInPlace(slice, b, n)
			}
		case layout.KindRope:
			depth += int(intrinsic.Untag[layout.Rope](a).Depth)
			if depth >= minChain && n <= maxAppended && depth*copyPerAppend >= m {
				moveToExtensible(a, 2*(m+n), isWide(b))
				return appendInPlace(intrinsic.Untag[layout.Slice](a), b, n)
			}
		}
	}
	ropeType := uint32(layout.KindRope)
	if isWide(a) || isWide(b) {
		ropeType |= layout.Wide
	}
	rope := intrinsic.Cast[layout.Rope](gc.NewCell(ropeType, 4))
	rope.Length, rope.Depth = uint32(m+n), uint32(depth)
	intrinsic.Init(&rope.Left, a)
	intrinsic.Init(&rope.Right, b)
	return box(rope)
}

// ConcatAll joins strings, with one allocation if the result is small.
func ConcatAll(parts []Value) Value {
	total, wide := 0, false
	for _, s := range parts {
		total += Length(s)
		wide = wide || isWide(s)
	}
	if total <= layout.MaxShort || total > maxAppended {
		result := layout.EmptyString
		for _, s := range parts {
			result = Concat(result, s)
		}
		return result
	}
	cell, at := newFlat(total, wide), 0
	for _, s := range parts {
		write(cell, at, s)
		at += Length(s)
	}
	return box(cell)
}

//quince:inline
func endsExtensible(s *layout.Slice) bool {
	return s.Base.Type&layout.Extensible != 0 && uint32(s.Start)+s.Length == s.Base.Aux
}

// hasRoom reports whether n more units fit after those in use in an extensible cell.
func hasRoom(cell *layout.Counted, n int, wide bool) bool {
	return int(cell.Aux)+n+spare <= int(cell.Count) && (!wide || cell.Kind() == layout.KindUTF16)
}

// appendInPlace returns a + b, where a ends at the end of an extensible cell and b has n units.
func appendInPlace(a *layout.Slice, b Value, n int) Value {
	total := int(a.Length) + n
	if intrinsic.Unlikely(!hasRoom(a.Base, n, isWide(b))) {
		moveToExtensible(box(a), 2*total, isWide(b))
	}
	base := a.Base
	write(base, int(base.Aux), b)
	base.Aux += uint32(n)
	return newSlice(base, int(a.Start), total)
}

// moveToExtensible makes a rope or slice into a slice of a new cell with room for so many units.
func moveToExtensible(s Value, room int, wide bool) {
	cell := newFlat(room+spare, wide || isWide(s))
	cell.Type |= layout.Extensible
	cell.Aux = uint32(Length(s))
	write(cell, 0, s)
	becomeSlice(cellOf(s), cell, 0)
}

// becomeSlice points a rope or slice at a copy of its characters.
func becomeSlice(s, base *layout.Counted, start uintptr) {
	slice := intrinsic.Cast[layout.Slice](s)
	slice.Type, slice.Hash, slice.Start = sliceType(base), 0, start
	slice.Base = base
}

// flatten turns a rope into a slice. One that extends an earlier result gets room to grow, so that a
// loop which appends and reads by turns is linear too.
func flatten(rope *layout.Rope) {
	s, n, first := box(rope), int(rope.Length), rope.Left
	for !isShort(first) && cellOf(first).Kind() == layout.KindRope {
		first = intrinsic.Untag[layout.Rope](first).Left
	}
	if m := Length(first); m > maxAppended && 2*m > n && cellOf(first).Kind() == layout.KindSlice {
		head := intrinsic.Untag[layout.Slice](first)
		if !endsExtensible(head) || !hasRoom(head.Base, n-m, isWide(s)) {
			moveToExtensible(s, n+n/2, false)
			return
		}
		for node := s; node != first; node = intrinsic.Untag[layout.Rope](node).Left {
			r := intrinsic.Untag[layout.Rope](node)
			writeExactly(head.Base, int(head.Start)+Length(r.Left), r.Right)
		}
		head.Base.Aux += uint32(n - m)
		becomeSlice(cellOf(s), head.Base, head.Start)
		return
	}
	cell := newFlat(n, isWide(s))
	writeExactly(cell, 0, s)
	becomeSlice(cellOf(s), cell, 0)
}

// write copies s into a flat cell at a position, and may spoil the seven bytes after it.
//
//quince:inline
func write(to *layout.Counted, at int, s Value) {
	switch narrow := to.Kind() == layout.KindLatin1; {
	case narrow && isShort(s):
		*wordAt(to, at) = uint64(s)
	case narrow && cellOf(s).Kind() == layout.KindLatin1 && cellOf(s).Count <= 32:
		for from, i := cellOf(s), 0; i < int(from.Count); i += 8 {
			*wordAt(to, at+i) = *wordAt(from, i)
		}
	default:
		writeExactly(to, at, s)
	}
}

// writeExactly copies s into a flat cell at a position. It calls itself only for the shorter half of
// a rope, so never more than 29 deep.
func writeExactly(to *layout.Counted, at int, s Value) {
	for !isShort(s) && cellOf(s).Kind() == layout.KindRope {
		rope := intrinsic.Untag[layout.Rope](s)
		if left := Length(rope.Left); 2*left < int(rope.Length) {
			writeExactly(to, at, rope.Left)
			s, at = rope.Right, at+left
		} else {
			writeExactly(to, at+left, rope.Right)
			s = rope.Left
		}
	}
	if !isShort(s) {
		writeView(to, at, leafView(s))
		return
	}
	target, chars := View{to, at, shortLength(s)}, uint64(s)
	for i := range target.Length {
		if target.IsWide() {
			target.UTF16()[i] = uint16(uint8(chars))
		} else {
			target.Latin1()[i] = uint8(chars)
		}
		chars >>= 8
	}
}

// writeView copies characters into a flat cell that is wide enough for them.
func writeView(to *layout.Counted, at int, from View) {
	target := View{to, at, from.Length}
	switch {
	case target.IsWide() && from.IsWide():
		copy(target.UTF16(), from.UTF16())
	case target.IsWide():
		convert(target.UTF16(), from.Latin1())
	case from.IsWide():
		convert(target.Latin1(), from.UTF16())
	default:
		copy(target.Latin1(), from.Latin1())
	}
}
