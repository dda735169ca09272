// Package bignum is the arithmetic of BigInt. It is written in the runtime's subset of Go and imports
// only intrinsic and numtext.
//
// A magnitude is a slice of 64-bit limbs, least significant first, whose last limb is not zero; zero is
// empty. An operation takes a slice z to write to, of at least the length that its Size function gives,
// and returns the part of z that holds the result. z need not be cleared and must not overlap an
// operand. Only operands of dozens of limbs make an operation allocate.
package bignum

import "quince/runtime/intrinsic"

// MaxBits is the size of V8's largest BigInt. Callers check it against the Size functions' answers.
const MaxBits = 1 << 30

// Int is a sign and a magnitude. Zero is never negative.
type Int struct {
	Negative bool
	Limbs    []uint64
}

func signed(negative bool, limbs []uint64) Int { return Int{negative && len(limbs) > 0, limbs} }

func trim(z []uint64) []uint64 {
	n := len(z)
	for n > 0 && z[n-1] == 0 {
		n--
	}
	return z[:n]
}

// BitLength returns the position of the highest set bit, plus one.
func BitLength(x []uint64) int {
	if len(x) == 0 {
		return 0
	}
	return 64*len(x) - intrinsic.LeadingZeros64(x[len(x)-1])
}

// below is 1 if x < y. It compiles without a branch, as it must: carries are unpredictable.
func below(x, y uint64) uint64 {
	if x < y {
		return 1
	}
	return 0
}

//quince:inline
func add64(x, y, carry uint64) (sum, carryOut uint64) {
	sum = x + y + carry
	return sum, below(x+y, x) | below(sum, carry)
}

//quince:inline
func sub64(x, y, borrow uint64) (difference, borrowOut uint64) {
	return x - y - borrow, below(x, y) | below(x-y, borrow)
}

// mulAdd64 returns x*y + addend.
//
//quince:inline
func mulAdd64(x, y, addend uint64) (high, low uint64) {
	low = x*y + addend
	return intrinsic.MulHigh64(x, y) + below(low, addend), low
}

// The functions below work on rows of limbs, which may have leading zeros. They write len(x) limbs of
// z, which may be x itself, and return what does not fit. y is no longer than x.

func addRows(z, x, y []uint64) (carry uint64) {
	for i, limb := range y {
		z[i], carry = add64(x[i], limb, carry)
	}
	return addLimb(z[len(y):], x[len(y):], carry)
}

func subRows(z, x, y []uint64) (borrow uint64) {
	for i, limb := range y {
		z[i], borrow = sub64(x[i], limb, borrow)
	}
	return subLimb(z[len(y):], x[len(y):], borrow)
}

func addLimb(z, x []uint64, carry uint64) uint64 {
	i := 0
	for ; i < len(x) && carry != 0; i++ {
		z[i], carry = add64(x[i], carry, 0)
	}
	copyTail(z, x, i)
	return carry
}

func subLimb(z, x []uint64, borrow uint64) uint64 {
	i := 0
	for ; i < len(x) && borrow != 0; i++ {
		z[i], borrow = sub64(x[i], borrow, 0)
	}
	copyTail(z, x, i)
	return borrow
}

func copyTail(z, x []uint64, from int) {
	if from < len(x) && &z[from] != &x[from] {
		copy(z[from:], x[from:])
	}
}

// mulRow sets z to x*factor + carry.
//
//quince:inline
func mulRow(z, x []uint64, factor, carry uint64) uint64 {
	for i, limb := range x {
		carry, z[i] = mulAdd64(limb, factor, carry)
	}
	return carry
}

// addMulRow adds x*factor to z.
//
//quince:inline
func addMulRow(z, x []uint64, factor uint64) (carry uint64) {
	for i, limb := range x {
		high, low := mulAdd64(limb, factor, z[i])
		low += carry
		z[i], carry = low, high+below(low, carry)
	}
	return carry
}

// subMulRow takes x*factor from z.
//
//quince:inline
func subMulRow(z, x []uint64, factor uint64) (borrow uint64) {
	for i, limb := range x {
		product := limb * factor
		high, low := intrinsic.MulHigh64(limb, factor)+below(z[i], product), z[i]-product
		z[i], borrow = low-borrow, high+below(low, borrow)
	}
	return borrow
}

// shiftRowLeft shifts by fewer than 64 bits.
func shiftRowLeft(z, x []uint64, shift uint) (carry uint64) {
	for i, limb := range x {
		z[i], carry = limb<<(shift&63)|carry, limb>>1>>(^shift&63)
	}
	return carry
}

// shiftRowRight shifts by fewer than 64 bits.
func shiftRowRight(z, x []uint64, shift uint) (carry uint64) {
	for i := len(x) - 1; i >= 0; i-- {
		z[i], carry = x[i]>>(shift&63)|carry, x[i]<<1<<(^shift&63)
	}
	return carry
}

// negateRow replaces z with its two's complement.
func negateRow(z []uint64) {
	borrow := uint64(0)
	for i := range z {
		z[i], borrow = sub64(0, z[i], borrow)
	}
}
