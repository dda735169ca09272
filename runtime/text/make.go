package text

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
)

// A substring shorter than this is copied, which is as quick as a slice and keeps no base alive.
const minSlice = 17

// CheckLength throws the RangeError for a string of n units, if there can be none so long.
//
//quince:inline
func CheckLength(n int) {
	if n > layout.MaxStringLength {
		intrinsic.FunctionAt[func()](intrinsic.Linked("core.ThrowInvalidStringLength"))()
	}
}

// spare is the room after a cell's characters that lets small strings be stored as words.
const spare = 8

// newFlat allocates n units. Its spare room lasts only until the next safepoint, so a cell that is
// written later counts that room among its units.
//
//quince:inline
func newFlat(n int, wide bool) *layout.Counted {
	if wide {
		return gc.NewUnfilled(uint32(layout.KindUTF16), uint32(n), 2*uintptr(n))
	}
	return gc.NewUnfilled(uint32(layout.KindLatin1), uint32(n), uintptr(n)+spare)
}

// New returns room for n units. The caller fills its Latin1 or UTF16 and then calls Finish.
func New(n int, wide bool) View {
	CheckLength(n)
	return View{newFlat(n, wide), 0, n}
}

// Finish turns the first n units of a view from New into a string.
func (v View) Finish(n int) Value {
	if n <= layout.MaxShort {
		if s, ok := v.Sub(0, n).asShort(); ok {
			return s
		}
	}
	v.cell.Count = uint32(n)
	return box(v.cell)
}

// asShort returns the short form of at most MaxShort units, if all are Latin-1.
func (v View) asShort() (Value, bool) {
	if v.Length == 0 {
		return layout.EmptyString, true
	}
	if !v.IsWide() {
		return short(v.tail(v.start+v.Length, v.Length), v.Length), true
	}
	chars, all := uint64(0), uint16(0)
	for i, c := range v.UTF16() {
		chars |= uint64(uint8(c)) << (uint(8*i) & 63)
		all |= c
	}
	return short(chars, v.Length), all <= 0xFF
}

// String returns the characters of v as a string, which may share them.
func (v View) String() Value {
	if v.Length >= minSlice {
		return newSlice(v.cell, v.start, v.Length)
	}
	return v.Copy()
}

// Copy returns the characters of v as a flat string of their own, in Latin-1 if they allow it.
func (v View) Copy() Value {
	if v.Length <= layout.MaxShort {
		if s, ok := v.asShort(); ok {
			return s
		}
	}
	if v.IsWide() {
		return FromUTF16(v.UTF16())
	}
	cell := newFlat(v.Length, false)
	writeView(cell, 0, v)
	return box(cell)
}

//quince:inline
func newSlice(base *layout.Counted, start, n int) Value {
	slice := intrinsic.Cast[layout.Slice](gc.NewCell(sliceType(base), 4))
	slice.Length, slice.Hash, slice.Start = uint32(n), 0, uintptr(start)
	intrinsic.Init(&slice.Base, base)
	return box(slice)
}

func sliceType(base *layout.Counted) uint32 {
	if base.Kind() == layout.KindUTF16 {
		return uint32(layout.KindSlice) | layout.Wide
	}
	return uint32(layout.KindSlice)
}

// Substring returns the units of s from start up to end, where 0 <= start <= end <= Length(s).
func Substring(s Value, start, end int) Value {
	n := end - start
	if isShort(s) {
		return short(uint64(s)>>(uint(8*start)&63)&(1<<(uint(8*n)&63)-1), n)
	}
	if n == Length(s) {
		return s
	}
	return ViewOf(s).Sub(start, end).String()
}

// FromUnit returns the string of one unit.
//
//quince:inline
func FromUnit(c uint16) Value {
	if c <= 0xFF {
		return short(uint64(c), 1)
	}
	return fromWideUnits(uint32(c), 1)
}

// FromCodePoint returns the string of one code point or lone surrogate.
func FromCodePoint(c rune) Value {
	if c <= 0xFFFF {
		return FromUnit(uint16(c))
	}
	lead, trail := surrogates(c)
	return fromWideUnits(uint32(lead)|uint32(trail)<<16, 2)
}

func surrogates(c rune) (lead, trail uint16) {
	return uint16(0xD800 + (c-0x10000)>>10), uint16(0xDC00 + c&0x3FF)
}

func fromWideUnits(units uint32, n uint32) Value {
	cell := gc.NewUnfilled(uint32(layout.KindUTF16), n, 8)
	*intrinsic.At[uint32](cell, layout.ItemsOffset) = units
	return box(cell)
}

// FromLatin1 copies characters into a string.
func FromLatin1(chars []byte) Value {
	if len(chars) <= layout.MaxShort {
		bits := uint64(0)
		for i, c := range chars {
			bits |= uint64(c) << (uint(8*i) & 63)
		}
		return short(bits, len(chars))
	}
	v := New(len(chars), false)
	copy(v.Latin1(), chars)
	return box(v.cell)
}

// FromASCII copies a Go string into a string. Unlike intrinsic.Text it mentions no property.
func FromASCII(chars string) Value { return FromLatin1(intrinsic.Bytes(chars)) }

// FromUTF16 copies units into a string, in Latin-1 if they allow it.
func FromUTF16(units []uint16) Value {
	wide := needsWide(units)
	v := New(len(units), wide)
	if wide {
		copy(v.UTF16(), units)
	} else {
		convert(v.Latin1(), units)
	}
	return v.Finish(len(units))
}

func needsWide(units []uint16) bool {
	for _, c := range units {
		if c > 0xFF {
			return true
		}
	}
	return false
}

func convert[To, From numtext.Unit](to []To, from []From) {
	for i, c := range from {
		to[i] = To(c)
	}
}

// FromInt returns the decimal form of n.
func FromInt(n int64) Value {
	if uint64(n) < 100000 {
		chars, count := uint64(0), 0
		for rest := uint32(n); ; {
			chars, count = chars<<8|uint64('0'+rest%10), count+1
			if rest /= 10; rest == 0 {
				return short(chars, count)
			}
		}
	}
	v := New(numtext.MaxLength, false)
	return v.Finish(len(numtext.AppendInt(v.Latin1()[:0], n)))
}

// FromNumber is Number::toString in base 10.
func FromNumber(x float64) Value {
	if i := int32(x); float64(i) == x {
		return FromInt(int64(i))
	}
	v := New(numtext.MaxLength, false)
	return v.Finish(len(numtext.AppendNumber(v.Latin1()[:0], x)))
}

// ToNumber is StringToNumber.
func ToNumber(s Value) float64 {
	v := ViewOf(s)
	if v.IsWide() { // only its spaces may be beyond Latin-1
		if v = ViewOf(FromUTF16(numtext.Trim(v.UTF16()))); v.IsWide() {
			return intrinsic.Float64From(uint64(layout.NaN))
		}
	}
	return numtext.StringToNumber(v.Latin1())
}
