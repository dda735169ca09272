// Package maths is the Math object, on the algorithms of numeric. It imports core, typed and sys.
package maths

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numeric"
	"quince/runtime/sys"
	"quince/runtime/typed"
)

// Value is a JavaScript value.
type Value = layout.Value

//quince:object Math

// box returns a result of the hardware, whose NaN may be any, as an integer if it is one.
func box(x float64) Value {
	if x != x {
		return layout.NaN
	}
	return core.Number(x)
}

// Abs is Math.abs.
//
//quince:method Math.abs 1
func Abs(x Value) float64 { return intrinsic.Abs(core.ToNumber(x)) }

// Acos is Math.acos.
//
//quince:method Math.acos 1
func Acos(x Value) float64 { return numeric.Acos(core.ToNumber(x)) }

// Acosh is Math.acosh.
//
//quince:method Math.acosh 1
func Acosh(x Value) float64 { return numeric.Acosh(core.ToNumber(x)) }

// Asin is Math.asin.
//
//quince:method Math.asin 1
func Asin(x Value) float64 { return numeric.Asin(core.ToNumber(x)) }

// Asinh is Math.asinh.
//
//quince:method Math.asinh 1
func Asinh(x Value) float64 { return numeric.Asinh(core.ToNumber(x)) }

// Atan is Math.atan.
//
//quince:method Math.atan 1
func Atan(x Value) float64 { return numeric.Atan(core.ToNumber(x)) }

// Atanh is Math.atanh.
//
//quince:method Math.atanh 1
func Atanh(x Value) float64 { return numeric.Atanh(core.ToNumber(x)) }

// Atan2 is Math.atan2.
//
//quince:method Math.atan2 2
func Atan2(y, x Value) float64 { return numeric.Atan2(core.ToNumber(y), core.ToNumber(x)) }

// Ceil is Math.ceil.
//
//quince:method Math.ceil 1
func Ceil(x Value) float64 { return intrinsic.Ceil(core.ToNumber(x)) }

// Cbrt is Math.cbrt.
//
//quince:method Math.cbrt 1
func Cbrt(x Value) float64 { return numeric.Cbrt(core.ToNumber(x)) }

// Expm1 is Math.expm1.
//
//quince:method Math.expm1 1
func Expm1(x Value) float64 { return numeric.Expm1(core.ToNumber(x)) }

// Clz32 is Math.clz32.
//
//quince:method Math.clz32 1
func Clz32(x Value) int32 { return int32(intrinsic.LeadingZeros32(uint32(core.ToInt32(x)))) }

// Cos is Math.cos.
//
//quince:method Math.cos 1
func Cos(x Value) float64 { return numeric.Cos(core.ToNumber(x)) }

// Cosh is Math.cosh.
//
//quince:method Math.cosh 1
func Cosh(x Value) float64 { return numeric.Cosh(core.ToNumber(x)) }

// Exp is Math.exp.
//
//quince:method Math.exp 1
func Exp(x Value) float64 { return numeric.Exp(core.ToNumber(x)) }

// Floor is Math.floor.
//
//quince:method Math.floor 1
func Floor(x Value) float64 { return intrinsic.Floor(core.ToNumber(x)) }

// F16round is Math.f16round.
//
//quince:method Math.f16round 1
func F16round(x Value) Value { return box(numeric.Float16From(numeric.Float16Bits(core.ToNumber(x)))) }

// Fround is Math.fround.
//
//quince:method Math.fround 1
func Fround(x Value) Value { return box(float64(float32(core.ToNumber(x)))) }

// Hypot is Math.hypot.
//
//quince:method Math.hypot 2
func Hypot(args []Value) float64 {
	if len(args) == 2 {
		return numeric.Hypot2(core.ToNumber(args[0]), core.ToNumber(args[1]))
	}
	var few [4]float64
	values := few[:0]
	for _, v := range args {
		values = append(values, core.ToNumber(v))
	}
	return numeric.Hypot(values)
}

// Imul is Math.imul.
//
//quince:method Math.imul 2
func Imul(x, y Value) int32 { return core.ToInt32(x) * core.ToInt32(y) }

// Log is Math.log.
//
//quince:method Math.log 1
func Log(x Value) float64 { return numeric.Log(core.ToNumber(x)) }

// Log1p is Math.log1p.
//
//quince:method Math.log1p 1
func Log1p(x Value) float64 { return numeric.Log1p(core.ToNumber(x)) }

// Log2 is Math.log2.
//
//quince:method Math.log2 1
func Log2(x Value) float64 { return numeric.Log2(core.ToNumber(x)) }

// Log10 is Math.log10.
//
//quince:method Math.log10 1
func Log10(x Value) float64 { return numeric.Log10(core.ToNumber(x)) }

func infinity() float64 { return intrinsic.Float64From(0x7FF << 52) }

// Greatest is Math.max.
//
//quince:method Math.max 2
func Greatest(args []Value) Value {
	if len(args) == 2 && args[0].IsInt() && args[1].IsInt() {
		return layout.Int(max(args[0].Int(), args[1].Int()))
	}
	result := -infinity()
	for _, v := range args {
		x := core.ToNumber(v)
		result = typed.UnlessNaN(intrinsic.Max(result, x), result, x)
	}
	return box(result)
}

// Least is Math.min.
//
//quince:method Math.min 2
func Least(args []Value) Value {
	if len(args) == 2 && args[0].IsInt() && args[1].IsInt() {
		return layout.Int(min(args[0].Int(), args[1].Int()))
	}
	result := infinity()
	for _, v := range args {
		x := core.ToNumber(v)
		result = typed.UnlessNaN(intrinsic.Min(result, x), result, x)
	}
	return box(result)
}

// Pow is Math.pow.
//
//quince:method Math.pow 2
func Pow(x, y Value) float64 { return numeric.Pow(core.ToNumber(x), core.ToNumber(y)) }

var (
	generator numeric.Random
	seeded    bool
)

// Random is Math.random.
//
//quince:method Math.random 0
func Random() float64 {
	if !seeded {
		seed()
	}
	return generator.Next()
}

//quince:cold
func seed() {
	var bytes [8]byte
	sys.Random(bytes[:])
	bits := uint64(0)
	for _, b := range bytes {
		bits = bits<<8 | uint64(b)
	}
	generator.Seed(bits)
	seeded = true
}

// Round is Math.round.
//
//quince:method Math.round 1
func Round(x Value) float64 { return numeric.Round(core.ToNumber(x)) }

// Sign is Math.sign.
//
//quince:method Math.sign 1
func Sign(v Value) float64 {
	x := core.ToNumber(v)
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return x
}

// Sin is Math.sin.
//
//quince:method Math.sin 1
func Sin(x Value) float64 { return numeric.Sin(core.ToNumber(x)) }

// Sinh is Math.sinh.
//
//quince:method Math.sinh 1
func Sinh(x Value) float64 { return numeric.Sinh(core.ToNumber(x)) }

// Sqrt is Math.sqrt.
//
//quince:method Math.sqrt 1
func Sqrt(x Value) Value { return box(intrinsic.Sqrt(core.ToNumber(x))) }

// SumPrecise is Math.sumPrecise.
//
//quince:method Math.sumPrecise 1
func SumPrecise(items Value) float64 {
	var sum numeric.Sum
	core.Iterate(items, func(v Value) bool {
		if !v.IsNumber() {
			core.ThrowTypeError("%t is not a number", v)
		}
		sum.Add(core.Float(v))
		return true
	})
	return sum.Total()
}

// Tan is Math.tan.
//
//quince:method Math.tan 1
func Tan(x Value) float64 { return numeric.Tan(core.ToNumber(x)) }

// Tanh is Math.tanh.
//
//quince:method Math.tanh 1
func Tanh(x Value) float64 { return numeric.Tanh(core.ToNumber(x)) }

// Trunc is Math.trunc.
//
//quince:method Math.trunc 1
func Trunc(x Value) float64 { return intrinsic.Trunc(core.ToNumber(x)) }

//quince:constant Math.E 2.718281828459045
//quince:constant Math.LN10 2.302585092994046
//quince:constant Math.LN2 0.6931471805599453
//quince:constant Math.LOG10E 0.4342944819032518
//quince:constant Math.LOG2E 1.4426950408889634
//quince:constant Math.PI 3.141592653589793
//quince:constant Math.SQRT1_2 0.7071067811865476
//quince:constant Math.SQRT2 1.4142135623730951
//quince:constant Math.@toStringTag "Math"
