package core

// The operations on strings that lowering calls.

import (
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

// StringLength is the length of a string.
//
//quince:inline
func StringLength(s Value) int32 { return int32(text.Length(s)) }

// CharCodeAt returns a unit that a string has.
//
//quince:inline
func CharCodeAt(s Value, i int32) int32 { return int32(text.At(s, int(i))) }
