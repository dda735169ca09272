package core

// The operations on strings that lowering calls.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Concat joins two strings.
//
//quince:inline always
func Concat(a, b Value) Value { return text.Concat(a, b) }

// Concat3 joins three strings.
func Concat3(a, b, c Value) Value {
	parts := [...]Value{a, b, c}
	return text.ConcatAll(parts[:])
}

// ConcatList joins all the items of a list of strings.
func ConcatList(strings *layout.Counted) Value { return text.ConcatAll(Items(strings)) }

// NumberToString is Number::toString in base 10.
//
//quince:inline always
func NumberToString(x float64) Value { return text.FromNumber(x) }

// IntToString is NumberToString for an integer.
//
//quince:inline always
func IntToString(i int32) Value { return text.FromInt(int64(i)) }

// StringLength is the length of a string. It may be run on any value.
//
//quince:inline
func StringLength(s Value) int32 {
	if s.Tag() == layout.TagString {
		return int32(intrinsic.Untag[layout.Counted](s).Count)
	}
	return int32(uint8(s >> layout.ShortLengthShift))
}

// Characters is text.Characters for any value. One that is no string has none.
//
//quince:inline
func Characters(v Value) (cell *layout.Counted, offset int, narrow int32) {
	if v.IsString() {
		return text.Characters(v)
	}
	return nil, 0, 0
}

// CharCodeAt returns a unit that a string has.
//
//quince:inline
func CharCodeAt(s Value, i int32) int32 { return int32(text.At(s, int(i))) }

// CodePointAt returns the code point that starts at a unit that a string has.
//
//quince:inline
func CodePointAt(s Value, i int32) int32 {
	unit := CharCodeAt(s, i)
	if intrinsic.Unlikely(unit&0xFC00 == 0xD800) {
		unit, _ = text.ViewOf(s).CodePointAt(int(i))
	}
	return unit
}

// CharAt returns a unit that a string has, as a string.
//
//quince:inline
func CharAt(s Value, i int32) Value { return text.FromUnit(text.At(s, int(i))) }

// EqualText is StrictEqual for where one of the values is neither a number nor a BigInt.
//
//quince:inline
func EqualText(a, b Value) bool {
	return a == b || a.Tag() == layout.TagString && b.Tag() == layout.TagString && text.Length(a) == text.Length(b) && text.Equal(a, b)
}

// LessText is Less, or LessEqual, for where the values are likely to be short strings. Swapped says that they were
// written the other way round.
//
//quince:inline
func LessText(a, b Value, strict, swapped bool) bool {
	if intrinsic.Unlikely(a.Tag() != layout.TagShort || b.Tag() != layout.TagShort) {
		return lessOthers(a, b, strict, swapped)
	}
	// Reversed, the characters come first, and then the length.
	x, y := intrinsic.ReverseBytes64(uint64(a)), intrinsic.ReverseBytes64(uint64(b))
	if strict {
		return x < y
	}
	return x <= y
}

func lessOthers(a, b Value, strict, swapped bool) bool {
	less := int32(-1)
	if swapped {
		a, b, less = b, a, 1
	}
	order := compareOthers(a, b)
	return order == less || order == 0 && !strict
}
