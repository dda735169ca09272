// Package bigint is the BigInt type: its cells, operators and built-ins, on bignum's arithmetic. Core
// reaches it only through Operations, so a program that cannot make a BigInt links none of it.
package bigint

import (
	"quince/gc"
	"quince/runtime/bignum"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

// Operations is what core calls. Its reference is weak: a literal or a call of Keep puts it in the executable.
var Operations = core.BigIntOperations{
	Prototype: intrinsic.Builtin("BigInt.prototype"),
	Apply:     Apply, Compare: compare, ToString: decimal, ToFloat: ToFloat,
	From64: From64, To64: To64,
}

// Kept is written by Keep, whose reference to Operations must not be optimised away.
var Kept uintptr

// Keep must be reachable from whatever lets core make a BigInt, such as a BigInt64Array's constructor.
func Keep() { Kept = intrinsic.Linked("bigint.Operations") }

// Of returns the sign and limbs of a BigInt.
//
//quince:inline
func Of(v Value) bignum.Int {
	cell := intrinsic.Untag[layout.Counted](v)
	return bignum.Int{Negative: cell.Aux != 0, Limbs: limbs(cell)}
}

//quince:inline
func limbs(cell *layout.Counted) []uint64 {
	return intrinsic.Items[uint64](cell, layout.ItemsOffset, int(cell.Count))
}

const maxLimbs = bignum.MaxBits / 64

//quince:cold
func throwTooBig() { core.ThrowRangeError("Maximum BigInt size exceeded") }

// allocate returns room for a result, whose size may be estimated a little too high.
//
//quince:inline
func allocate(size int) *layout.Counted {
	if size > maxLimbs+8 {
		throwTooBig()
	}
	return gc.NewUnfilled(uint32(layout.KindBigInt), uint32(size), 8*uintptr(size))
}

// finish turns a cell whose first n limbs hold a magnitude into a BigInt.
//
//quince:inline
func finish(cell *layout.Counted, n int, negative bool) Value {
	if n > maxLimbs {
		throwTooBig()
	}
	return withForm(cell, uint64(n), negative && n != 0)
}

//quince:inline
func finishInt(cell *layout.Counted, x bignum.Int) Value {
	return finish(cell, len(x.Limbs), x.Negative)
}

// From64 makes a BigInt of a signed or unsigned 64-bit integer.
func From64(bits uint64, signed bool) Value {
	Keep()
	if signed && int64(bits) < 0 {
		return small(0, -bits, true)
	}
	return small(0, bits, false)
}

// To64 is ToBigInt, modulo 2^64.
func To64(v Value) uint64 { return bignum.Low64(Of(ToBigInt(v))) }

// FromNumber is NumberToBigInt.
func FromNumber(x float64) Value {
	if n := int64(x); float64(n) == x && intrinsic.Abs(x) < 1<<62 {
		return From64(uint64(n), true)
	}
	if x-intrinsic.Trunc(x) != 0 {
		core.ThrowRangeError("The number %s cannot be converted to a BigInt because it is not an integer", core.Double(x))
	}
	cell := allocate(bignum.FromDoubleSize(x))
	return finishInt(cell, bignum.FromDouble(limbs(cell), x))
}

// ToFloat returns the double nearest to a BigInt.
func ToFloat(v Value) float64 { return bignum.ToDouble(Of(v)) }

// parse is StringToBigInt: a BigInt, or undefined.
func parse(s Value) Value {
	Keep()
	v := text.ViewOf(s)
	if v.IsWide() {
		return parseUnits(v.UTF16())
	}
	return parseUnits(v.Latin1())
}

func parseUnits[T numtext.Unit](units []T) Value {
	digits, radix, negative, ok := bignum.Scan(units)
	if !ok {
		return layout.Undefined
	}
	cell := allocate(bignum.FromTextSize(len(digits), radix))
	return finish(cell, len(bignum.FromText(limbs(cell), digits, radix)), negative)
}

// ToBigInt is ECMA-262 7.1.13.
//
//quince:inline
func ToBigInt(v Value) Value {
	if v.IsBigInt() {
		return v
	}
	return convert(v)
}

func convert(v Value) Value {
	switch v = core.ToPrimitive(v, core.HintNumber); {
	case v.IsBool():
		return From64(uint64(v-layout.False), false)
	case v.IsString():
		result := parse(v)
		if result == layout.Undefined {
			core.ThrowSyntaxError("Cannot convert %s to a BigInt", v)
		}
		return result
	case !v.IsBigInt():
		core.ThrowTypeError("Cannot convert %s to a BigInt", v)
	}
	return v
}

func decimal(v Value) Value { return inRadix(v, 10) }

func inRadix(v Value, radix int) Value {
	x := Of(v)
	room := text.New(1+bignum.TextSize(x.Limbs, radix), false)
	digits := room.Latin1()[:0]
	if x.Negative {
		digits = append(digits, '-')
	}
	return room.Finish(len(bignum.AppendText(digits, x.Limbs, radix)))
}
