// Package numeric has JavaScript's arithmetic on doubles: conversions, the remainder and the functions
// of Math. Results are bit for bit those of Node on x86-64 Linux, on every target, and each NaN that
// it makes is the canonical one. It is written in the runtime's subset of Go and imports only
// intrinsic and numtext.
//
// The language leaves the last bits of the transcendental functions open. V8 uses the approximations
// of Sun's fdlibm, so the coefficients, the thresholds and the order of the operations here are not
// free to change. Products are wrapped in float64() so that the host's compiler cannot fuse them.
package numeric

import "quince/runtime/intrinsic"

const (
	signBit      = 1 << 63
	hiddenBit    = 1 << 52
	infinityBits = 0x7FF << 52
)

func nan() float64      { return intrinsic.Float64From(0x7FF8 << 48) }
func infinity() float64 { return intrinsic.Float64From(infinityBits) }

func isFinite(x float64) bool   { return intrinsic.Float64Bits(x)&infinityBits != infinityBits }
func isNegative(x float64) bool { return intrinsic.Float64Bits(x)&signBit != 0 }

// top returns the exponent and first 20 fraction bits of x, by which the approximations choose a range.
func top(x float64) int32 { return int32(intrinsic.Float64Bits(x) << 1 >> 33) }

// withTop replaces the upper 32 bits of x.
func withTop(x float64, word int32) float64 {
	return intrinsic.Float64From(uint64(word)<<32 | intrinsic.Float64Bits(x)&0xFFFFFFFF)
}

// signedLike returns x, negated if like is negative.
func signedLike(x, like float64) float64 {
	return intrinsic.Float64From(intrinsic.Float64Bits(x) ^ intrinsic.Float64Bits(like)&signBit)
}

// twoTo returns 2^k, for k from -1022 to 1023.
func twoTo(k int) float64 { return intrinsic.Float64From(uint64(k+1023) << 52) }

// withTopOnly clears the lower 32 bits of x, so that its square is exact.
func withTopOnly(x float64) float64 {
	return intrinsic.Float64From(intrinsic.Float64Bits(x) &^ 0xFFFFFFFF)
}
