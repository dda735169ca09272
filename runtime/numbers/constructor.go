// Package numbers is the Number constructor and its prototype, and the global functions on numbers.
// It imports core, text, numtext, locales and bigint.
package numbers

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

const undefined = layout.Undefined

// Construct is the Number constructor.
//
//quince:constructor Number 1
func Construct(newTarget Value, count int32, v Value) Value {
	if count == 0 {
		v = layout.Int(0)
	}
	if v = core.ToNumeric(v); v.IsBigInt() {
		v = core.Number(core.BigIntToFloat(v))
	}
	if newTarget == undefined {
		return v
	}
	return core.NewWrapper(core.PrototypeFrom(newTarget, intrinsic.Builtin("Number.prototype")), v)
}

func finite(x float64) bool { return x-x == 0 }

// ConvertsToFinite is isFinite.
//
//quince:method isFinite 1
func ConvertsToFinite(v Value) bool { return finite(core.ToNumber(v)) }

// ConvertsToNaN is isNaN.
//
//quince:method isNaN 1
func ConvertsToNaN(v Value) bool { return IsNaN(core.Plus(v)) }

// IsFinite is Number.isFinite.
//
//quince:method Number.isFinite 1
func IsFinite(v Value) bool { return v.IsNumber() && finite(core.Float(v)) }

// IsInteger is Number.isInteger.
//
//quince:method Number.isInteger 1
func IsInteger(v Value) bool {
	return v.IsInt() || v.IsDouble() && core.Float(v)-intrinsic.Trunc(core.Float(v)) == 0
}

// IsNaN is Number.isNaN.
//
//quince:method Number.isNaN 1
func IsNaN(v Value) bool {
	x := intrinsic.Float64From(uint64(v))
	return v.IsDouble() && x != x
}

// IsSafeInteger is Number.isSafeInteger.
//
//quince:method Number.isSafeInteger 1
func IsSafeInteger(v Value) bool {
	return IsInteger(v) && intrinsic.Abs(core.Float(v)) <= core.MaxSafeInteger
}

// ParseFloat is parseFloat.
//
//quince:method parseFloat 1
func ParseFloat(v Value) float64 {
	if v.IsNumber() {
		return core.Float(v) + 0 // -0 reads "0"
	}
	s := text.ViewOf(core.ToString(v))
	if s.IsWide() {
		return numtext.ParseFloat(s.UTF16())
	}
	return numtext.ParseFloat(s.Latin1())
}

// ParseInt is parseInt.
//
//quince:method parseInt 2
func ParseInt(v, base Value) float64 {
	if v.IsNumber() && (base == undefined || base == layout.Int(10)) {
		if x := core.Float(v); intrinsic.Abs(x) >= 1 && intrinsic.Abs(x) < 1e21 {
			return intrinsic.Trunc(x)
		}
	}
	v = core.ToString(v)
	radix := 0
	if base != undefined {
		radix = int(core.ToInt32(base))
	}
	if v.Tag() == layout.TagShort && (radix == 0 || radix == 10) {
		if n, ok := text.ArrayIndex(v); ok {
			return float64(n)
		}
	}
	s := text.ViewOf(v)
	if s.IsWide() {
		return numtext.ParseInt(s.UTF16(), radix)
	}
	return numtext.ParseInt(s.Latin1(), radix)
}

//quince:alias Number.parseFloat parseFloat
//quince:alias Number.parseInt parseInt
//quince:constant Number.MAX_VALUE 1.7976931348623157e308
//quince:constant Number.MIN_VALUE 5e-324
//quince:constant Number.NaN NaN
//quince:constant Number.NEGATIVE_INFINITY -Infinity
//quince:constant Number.POSITIVE_INFINITY Infinity
//quince:constant Number.MAX_SAFE_INTEGER 9007199254740991
//quince:constant Number.MIN_SAFE_INTEGER -9007199254740991
//quince:constant Number.EPSILON 2.220446049250313e-16
