package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numeric"
	"quince/runtime/text"
)

// MaxSafeInteger is the greatest length of an array-like object.
const MaxSafeInteger = 1<<53 - 1

// A Hint is the type that ToPrimitive prefers.
type Hint int32

// The hints.
const (
	HintDefault Hint = iota
	HintNumber
	HintString
)

// ToPrimitive is ECMA-262 7.1.1.
func ToPrimitive(v Value, hint Hint) Value {
	if !v.IsObject() {
		return v
	}
	method := Method(v, Key(intrinsic.Builtin("Symbol.toPrimitive")))
	if method == undefined {
		return OrdinaryToPrimitive(v, hint)
	}
	name := intrinsic.Text("default")
	switch hint {
	case HintNumber:
		name = intrinsic.Text("number")
	case HintString:
		name = intrinsic.Text("string")
	}
	result := Call1(method, v, name)
	if result.IsObject() {
		ThrowTypeError("Cannot convert object to primitive value")
	}
	return result
}

// OrdinaryToPrimitive is ECMA-262 7.1.1.1.
func OrdinaryToPrimitive(object Value, hint Hint) Value {
	first, second := intrinsic.Text("valueOf"), intrinsic.Text("toString")
	if hint == HintString {
		first, second = second, first
	}
	for range 2 {
		if method := Get(object, Key(first)); IsCallable(method) {
			if result := Call0(method, object); !result.IsObject() {
				return result
			}
		}
		first = second
	}
	ThrowTypeError("Cannot convert object to primitive value")
	return undefined
}

// Truthy is ToBoolean.
//
//quince:inline
func Truthy(v Value) bool {
	switch {
	case v > layout.False:
		return v != layout.EmptyString && (!v.IsBigInt() || isOtherTruthy(v))
	case v >= layout.Undefined:
		return false
	case v >= layout.Int(0):
		return v.Int() != 0
	}
	return isOtherTruthy(v)
}

//quince:cold
func isOtherTruthy(v Value) bool {
	if v.IsBigInt() {
		return listOf(v).Count != 0
	}
	return intrinsic.Abs(doubleOf(v)) > 0
}

// ToNumber is ECMA-262 7.1.4.
//
//quince:inline
func ToNumber(v Value) float64 {
	if intrinsic.Unlikely(!v.IsNumber()) {
		v = convertToNumber(v)
	}
	return Float(v)
}

// Plus is ToNumber with a boxed result: the unary +.
//
//quince:inline
func Plus(v Value) Value {
	if v.IsNumber() {
		return v
	}
	return convertToNumber(v)
}

//quince:cold
func convertToNumber(v Value) Value {
	if v = convertToNumeric(v); v.IsBigInt() {
		ThrowTypeError("Cannot convert a BigInt value to a number")
	}
	return v
}

// ToNumeric is ECMA-262 7.1.3.
//
//quince:inline
func ToNumeric(v Value) Value {
	if v.IsNumber() {
		return v
	}
	return convertToNumeric(v)
}

//quince:cold
func convertToNumeric(v Value) Value {
	switch v = ToPrimitive(v, HintNumber); {
	case v.IsString():
		return Number(text.ToNumber(v))
	case v.IsSymbol():
		ThrowTypeError("Cannot convert a Symbol value to a number")
	case v == undefined:
		return layout.NaN
	case v == layout.True:
		return layout.Int(1)
	case v == layout.False, v == null:
		return layout.Int(0)
	}
	return v
}

// ToInt32 is ECMA-262 7.1.6. As a uint32 it is ToUint32.
//
//quince:inline
func ToInt32(v Value) int32 {
	if v.IsInt() {
		return v.Int()
	}
	return convertToInt32(v)
}

func convertToInt32(v Value) int32 { return numeric.ToInt32(ToNumber(v)) }

// ToIntegerOrInfinity is ECMA-262 7.1.5.
//
//quince:primitive
func ToIntegerOrInfinity(v Value) float64 {
	if v.IsInt() {
		return float64(v.Int())
	}
	if x := intrinsic.Trunc(ToNumber(v)); intrinsic.Abs(x) > 0 {
		return x
	}
	return 0
}

// ToInteger is ToIntegerOrInfinity, limited to 2^53 from zero.
//
//quince:inline
func ToInteger(v Value) int {
	if v.IsInt() {
		return int(v.Int())
	}
	return convertToInteger(v)
}

func convertToInteger(v Value) int {
	if n := int(doubleOf(v)); v.IsDouble() && uint(n-1) < 1<<53 {
		return n
	}
	return int(max(-(1 << 53), min(ToIntegerOrInfinity(v), 1<<53)))
}

// ToLength is ECMA-262 7.1.20.
func ToLength(v Value) int { return max(0, min(ToInteger(v), MaxSafeInteger)) }

// ToIndex is ECMA-262 7.1.22. The RangeError has the given message, in which %s stands for v.
//
//quince:inline
func ToIndex(v Value, message string) int {
	n := ToInteger(v)
	if uint(n) > MaxSafeInteger {
		ThrowRangeError(message, v)
	}
	return n
}

// RelativeIndex converts a position that counts from the end if negative, and limits it to 0..length.
// undefined gives the fallback.
func RelativeIndex(v Value, length, fallback int) int {
	if v == undefined {
		return fallback
	}
	n := ToInteger(v)
	if n < 0 {
		return max(length+n, 0)
	}
	return min(n, length)
}

// ToString is ECMA-262 7.1.17.
//
//quince:inline
func ToString(v Value) Value {
	if v.IsString() {
		return v
	}
	return convertToString(v)
}

func convertToString(v Value) Value {
	if v.IsInt() {
		return IntToString(v.Int())
	}
	if v = ToPrimitive(v, HintString); v.IsSymbol() {
		ThrowTypeError("Cannot convert a Symbol value to a string")
	}
	return primitiveText(v)
}

// primitiveText is String(v) for a primitive.
func primitiveText(v Value) Value {
	switch {
	case v.IsString():
		return v
	case v.IsNumber():
		return NumberToString(Float(v))
	case v.IsBigInt():
		return bigInts().ToString(v)
	case v.IsSymbol():
		return SymbolText(v)
	case v == null:
		return intrinsic.Text("null")
	case v == layout.True:
		return intrinsic.Text("true")
	case v == layout.False:
		return intrinsic.Text("false")
	}
	return intrinsic.Text("undefined")
}

// TypeOf is the typeof operator.
func TypeOf(v Value) Value {
	switch {
	case IsCallable(v):
		return intrinsic.Text("function")
	case v.IsObject(), v == null:
		return intrinsic.Text("object")
	case v.IsString():
		return intrinsic.Text("string")
	case v.IsNumber():
		return intrinsic.Text("number")
	case v.IsBool():
		return intrinsic.Text("boolean")
	case v.IsSymbol():
		return intrinsic.Text("symbol")
	case v.IsBigInt():
		return intrinsic.Text("bigint")
	}
	return intrinsic.Text("undefined")
}
