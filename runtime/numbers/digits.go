package numbers

import (
	"quince/runtime/core"
	"quince/runtime/numtext"
	"quince/runtime/text"
)

const maxPlaces = 100

func thisNumber(this Value, method string) float64 {
	v := core.Unwrap(this)
	if !v.IsNumber() {
		core.ThrowTypeError("Number.prototype.%s requires that 'this' be a Number", text.FromASCII(method))
	}
	return core.Float(v)
}

// ToExponential is Number.prototype.toExponential.
//
//quince:method Number.prototype.toExponential 1
func ToExponential(this, digits Value) Value {
	x, places := thisNumber(this, "toExponential"), core.ToInteger(digits)
	switch {
	case !finite(x):
		return text.FromNumber(x)
	case uint(places) > maxPlaces:
		core.ThrowRangeError("toExponential() argument must be between 0 and 100")
	case digits == undefined:
		places = -1
	}
	var room [numtext.MaxDigitsLength]byte
	return text.FromLatin1(numtext.AppendExponential(room[:0], x, places))
}

// ToFixed is Number.prototype.toFixed.
//
//quince:method Number.prototype.toFixed 1
func ToFixed(this, digits Value) Value {
	x, places := thisNumber(this, "toFixed"), core.ToInteger(digits)
	if uint(places) > maxPlaces {
		core.ThrowRangeError("toFixed() digits argument must be between 0 and 100")
	}
	var room [numtext.MaxDigitsLength]byte
	return text.FromLatin1(numtext.AppendFixed(room[:0], x, places))
}

// ToPrecision is Number.prototype.toPrecision.
//
//quince:method Number.prototype.toPrecision 1
func ToPrecision(this, precision Value) Value {
	x, count := thisNumber(this, "toPrecision"), core.ToInteger(precision)
	if precision == undefined || !finite(x) {
		return text.FromNumber(x)
	}
	if count < 1 || count > maxPlaces {
		core.ThrowRangeError("toPrecision() argument must be between 1 and 100")
	}
	var room [numtext.MaxDigitsLength]byte
	return text.FromLatin1(numtext.AppendPrecision(room[:0], x, count))
}

// ToString is Number.prototype.toString.
//
//quince:method Number.prototype.toString 1
func ToString(this, base Value) Value {
	x, radix := thisNumber(this, "toString"), 10
	if base != undefined {
		radix = core.ToInteger(base)
	}
	switch {
	case radix == 10:
		return core.NumberToString(x)
	case radix < 2 || radix > 36:
		core.ThrowRangeError("toString() radix argument must be between 2 and 36")
	case x >= 0 && x <= core.MaxSafeInteger && float64(int64(x)) == x:
		var room [64]byte
		return text.FromLatin1(numtext.AppendUintRadix(room[:0], uint64(int64(x)), radix))
	}
	return inRadix(x, radix)
}

func inRadix(x float64, radix int) Value {
	var room [numtext.MaxRadixLength]byte
	return text.FromLatin1(numtext.AppendRadix(room[:0], x, radix))
}

// ValueOf is Number.prototype.valueOf.
//
//quince:method Number.prototype.valueOf 0
func ValueOf(this Value) float64 { return thisNumber(this, "valueOf") }
