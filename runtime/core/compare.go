package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// StrictEqual is a === b.
//
//quince:inline
func StrictEqual(a, b Value) bool {
	if a.IsObject() || a.Tag()-layout.TagSpecial <= layout.TagShort-layout.TagSpecial || bothInts(a, b) {
		return a == b
	}
	return equalOthers(a, b)
}

func equalOthers(a, b Value) bool {
	switch {
	case a.IsNumber():
		return b.IsNumber() && Float(a) == Float(b)
	case a == b:
		return true
	case a.Tag() != b.Tag():
		return false
	case a.Tag() == layout.TagString:
		return text.Equal(a, b)
	}
	return a.IsBigInt() && equalBigInts(a, b)
}

// SameValueZero is ECMA-262 7.2.10.
//
//quince:primitive
func SameValueZero(a, b Value) bool {
	return StrictEqual(a, b) || a.IsDouble() && b.IsDouble() && doubleOf(a) != doubleOf(a) && doubleOf(b) != doubleOf(b)
}

// SameValue is ECMA-262 7.2.9.
//
//quince:primitive
func SameValue(a, b Value) bool {
	if bothNumbers(a, b) && Float(a) == 0 {
		return intrinsic.Float64Bits(Float(a)) == intrinsic.Float64Bits(Float(b))
	}
	return SameValueZero(a, b)
}

// LooseEqual is a == b.
//
//quince:inline
func LooseEqual(a, b Value) bool {
	if bothInts(a, b) {
		return a == b
	}
	return looseEqualOthers(a, b)
}

func looseEqualOthers(a, b Value) bool {
	switch {
	case a.IsNullish() || b.IsNullish():
		return a.IsNullish() && b.IsNullish()
	case a.IsObject() != b.IsObject():
		return looseEqualOthers(ToPrimitive(a, HintDefault), ToPrimitive(b, HintDefault))
	case a.Tag() == b.Tag(), bothNumbers(a, b), a.IsString() && b.IsString(), a.IsSymbol() || b.IsSymbol():
		return StrictEqual(a, b)
	}
	return compareOthers(a, b) == 0
}

// compareOthers orders any two values as the relational operators do: -1, 0, 1 or Unordered.
func compareOthers(a, b Value) int32 {
	if bothBigInts(a, b) {
		return bigInts().Compare(a, b)
	}
	if !bothNumbers(a, b) {
		if a.IsObject() || b.IsObject() {
			a = ToPrimitive(a, HintNumber)
			b = ToPrimitive(b, HintNumber)
		}
		if a.IsString() && b.IsString() {
			return int32(max(-1, min(text.Compare(a, b), 1)))
		}
		if !a.IsString() || !b.IsBigInt() {
			a = ToNumeric(a)
		}
		if !b.IsString() || !a.IsBigInt() {
			b = ToNumeric(b)
		}
		if a.IsBigInt() {
			return bigInts().Compare(a, b)
		}
		if b.IsBigInt() {
			if order := bigInts().Compare(b, a); order != Unordered {
				return -order
			}
			return Unordered
		}
	}
	switch x, y := Float(a), Float(b); {
	case x < y:
		return -1
	case x > y:
		return 1
	case x == y:
		return 0
	}
	return Unordered
}

// Less is a < b.
//
//quince:inline
func Less(a, b Value) bool {
	if bothInts(a, b) {
		return a.Int() < b.Int()
	}
	return compareOthers(a, b) < 0
}

// LessEqual is a <= b.
//
//quince:inline
func LessEqual(a, b Value) bool {
	if bothInts(a, b) {
		return a.Int() <= b.Int()
	}
	return compareOthers(a, b) <= 0
}

// Greater is a > b.
//
//quince:inline
func Greater(a, b Value) bool {
	if bothInts(a, b) {
		return a.Int() > b.Int()
	}
	return compareOthers(a, b) == 1
}

// GreaterEqual is a >= b.
//
//quince:inline
func GreaterEqual(a, b Value) bool {
	if bothInts(a, b) {
		return a.Int() >= b.Int()
	}
	return uint32(compareOthers(a, b)) <= 1
}
