package text

import "quince/runtime/intrinsic"

// Vector is sixteen bytes in a register.
type Vector = intrinsic.Vector

// Load reads sixteen bytes.
//
//quince:inline always
func Load[T any](first *T) Vector { return intrinsic.LoadVector(intrinsic.Address(first)) }

// Store writes sixteen bytes.
//
//quince:inline always
func Store[T any](first *T, v Vector) { intrinsic.StoreVector(intrinsic.Address(first), v) }

// Table returns a constant of sixteen bytes.
//
//quince:inline always
func Table(bytes string) Vector { return Load(&intrinsic.Bytes(bytes)[0]) }

// Before counts the bytes before the first that a comparison has set. That is 16 or more if it has set none.
//
//quince:inline always
func Before(comparison Vector) int {
	return intrinsic.TrailingZeros64(intrinsic.ByteMask(comparison)) >> intrinsic.MaskShift
}

// countSet counts the bytes that a comparison has set.
//
//quince:inline always
func countSet(comparison Vector) int {
	return intrinsic.OnesCount64(intrinsic.ByteMask(comparison)) >> intrinsic.MaskShift
}

// beyondASCII compares bytes with 0x80.
//
//quince:inline always
func beyondASCII(bytes Vector) Vector { return intrinsic.Greater8(intrinsic.Spread8(0), bytes) }

// hasBits compares the bits of 16-bit units under a mask with a constant.
//
//quince:inline always
func hasBits(units Vector, mask, bits uint32) Vector {
	return intrinsic.Equal16(intrinsic.AndBits(units, intrinsic.Spread32(mask*0x10001)), intrinsic.Spread32(bits*0x10001))
}

// Shuffles between 16-bit units and their low bytes.
const (
	widenLow  = "\x00\x80\x01\x80\x02\x80\x03\x80\x04\x80\x05\x80\x06\x80\x07\x80"
	widenHigh = "\x08\x80\x09\x80\x0a\x80\x0b\x80\x0c\x80\x0d\x80\x0e\x80\x0f\x80"
	lowBytes  = "\x00\x02\x04\x06\x08\x0a\x0c\x0e\x80\x80\x80\x80\x80\x80\x80\x80"
)
