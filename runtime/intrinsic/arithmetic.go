package intrinsic

import (
	"math"
	"math/bits"
)

// Float64Bits returns the IEEE 754 encoding of x.
func Float64Bits(x float64) uint64 { return math.Float64bits(x) }

// Float64From returns the double with the given encoding.
func Float64From(b uint64) float64 { return math.Float64frombits(b) }

// Float32Bits returns the IEEE 754 encoding of x.
func Float32Bits(x float32) uint32 { return math.Float32bits(x) }

// Float32From returns the single with the given encoding.
func Float32From(b uint32) float32 { return math.Float32frombits(b) }

// Sqrt returns the correctly rounded square root.
func Sqrt(x float64) float64 { return math.Sqrt(x) }

// Abs clears the sign bit.
func Abs(x float64) float64 { return math.Abs(x) }

// Min returns the lesser of two numbers that are not NaN. -0 is less than 0.
func Min(x, y float64) float64 { return min(x, y) }

// Max is like Min.
func Max(x, y float64) float64 { return max(x, y) }

// Floor rounds toward minus infinity.
func Floor(x float64) float64 { return math.Floor(x) }

// Ceil rounds toward plus infinity.
func Ceil(x float64) float64 { return math.Ceil(x) }

// Trunc rounds toward zero.
func Trunc(x float64) float64 { return math.Trunc(x) }

// RoundEven rounds to the nearest integer, ties to even.
func RoundEven(x float64) float64 { return math.RoundToEven(x) }

// LeadingZeros32 is 32 for zero.
func LeadingZeros32(x uint32) int { return bits.LeadingZeros32(x) }

// LeadingZeros64 is 64 for zero.
func LeadingZeros64(x uint64) int { return bits.LeadingZeros64(x) }

// TrailingZeros64 is 64 for zero.
func TrailingZeros64(x uint64) int { return bits.TrailingZeros64(x) }

// OnesCount64 counts the set bits.
func OnesCount64(x uint64) int { return bits.OnesCount64(x) }

// ReverseBytes64 swaps the byte order.
func ReverseBytes64(x uint64) uint64 { return bits.ReverseBytes64(x) }

// MulHigh64 returns the upper half of the unsigned 128-bit product.
func MulHigh64(x, y uint64) uint64 {
	high, _ := bits.Mul64(x, y)
	return high
}

// FusedMulAdd returns x*y + z with one rounding.
func FusedMulAdd(x, y, z float64) float64 { return math.FMA(x, y, z) }
