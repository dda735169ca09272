package bignum

// And returns x & y, as if both were in two's complement. z has AddSize limbs.
func And(z []uint64, x, y Int) Int { return combine(z, x, y, ^uint64(0), 0) }

// Or returns x | y. z has AddSize limbs.
func Or(z []uint64, x, y Int) Int { return combine(z, x, y, ^uint64(0), ^uint64(0)) }

// Xor returns x ^ y. z has AddSize limbs.
func Xor(z []uint64, x, y Int) Int { return combine(z, x, y, 0, ^uint64(0)) }

// Not returns ~x. z has one limb more than x.
func Not(z []uint64, x Int) Int {
	n := len(x.Limbs)
	if x.Negative {
		subLimb(z, x.Limbs, 1)
		return Int{false, trim(z[:n])}
	}
	z[n] = addLimb(z, x.Limbs, 1)
	return Int{true, trim(z[:n+1])}
}

func signMask(x Int) uint64 {
	if x.Negative {
		return ^uint64(0)
	}
	return 0
}

func limbAt(x []uint64, i int) uint64 {
	if i < len(x) {
		return x[i]
	}
	return 0
}

// combine keeps the bits that are set in both operands if both is all ones, and those that are set in
// just one if one is.
func combine(z []uint64, x, y Int, both, one uint64) Int {
	n := max(len(x.Limbs), len(y.Limbs))
	if one == 0 && !x.Negative {
		n = len(x.Limbs)
	}
	if one == 0 && !y.Negative {
		n = min(n, len(y.Limbs))
	}
	if !x.Negative && !y.Negative {
		for i := range n {
			a, b := limbAt(x.Limbs, i), limbAt(y.Limbs, i)
			z[i] = a&b&both | (a^b)&one
		}
		return Int{false, trim(z[:n])}
	}
	xSign, ySign := signMask(x), signMask(y)
	xCarry, yCarry := xSign&1, ySign&1
	for i := range n {
		var a, b uint64
		a, xCarry = add64(limbAt(x.Limbs, i)^xSign, xCarry, 0)
		b, yCarry = add64(limbAt(y.Limbs, i)^ySign, yCarry, 0)
		z[i] = a&b&both | (a^b)&one
	}
	z[n] = xSign&ySign&both | (xSign^ySign)&one
	negative := z[n] != 0
	if negative {
		negateRow(z[:n+1])
	}
	return Int{negative, trim(z[:n+1])}
}

// ShiftLeftSize is the room for x << count, where x has the given number of limbs.
func ShiftLeftSize(x, count int) int {
	if x == 0 {
		return 0
	}
	return x + count>>6 + 1
}

// ShiftLeft returns x << count.
func ShiftLeft(z, x []uint64, count int) []uint64 {
	if len(x) == 0 {
		return z[:0]
	}
	whole := count >> 6
	clear(z[:whole])
	z[whole+len(x)] = shiftRowLeft(z[whole:], x, uint(count))
	return trim(z[:whole+len(x)+1])
}

// ShiftRightSize is the room for x >> count, where x has the given number of limbs.
func ShiftRightSize(x, count int) int { return max(x-count>>6, 0) + 1 }

// ShiftRight returns x >> count, rounded toward minus infinity.
func ShiftRight(z []uint64, x Int, count int) Int {
	whole := min(count>>6, len(x.Limbs))
	n := len(x.Limbs) - whole
	lost := shiftRowRight(z, x.Limbs[whole:], uint(count))
	z[n] = 0
	if x.Negative && (lost != 0 || len(trim(x.Limbs[:whole])) > 0) {
		z[n] = addLimb(z, z[:n], 1)
	}
	return Int{x.Negative, trim(z[:n+1])}
}

// AsUintNSize is the room for AsUintN.
func AsUintNSize(x Int, bits int) int {
	if x.Negative {
		return (bits + 63) >> 6
	}
	return AsIntNSize(x, bits)
}

// AsUintN returns x modulo 2^bits.
func AsUintN(z []uint64, x Int, bits int) []uint64 {
	z = z[:AsUintNSize(x, bits)]
	clear(z[copy(z, x.Limbs):])
	if x.Negative {
		negateRow(z)
	}
	return keepBits(z, bits)
}

func keepBits(z []uint64, bits int) []uint64 {
	if bits>>6 < len(z) {
		z[bits>>6] &= 1<<uint(bits&63) - 1
	}
	return trim(z)
}

// AsIntNSize is the room for AsIntN.
func AsIntNSize(x Int, bits int) int { return min(len(x.Limbs), (bits+63)>>6) }

// AsIntN returns the integer of that many bits, in two's complement, that equals x modulo 2^bits.
func AsIntN(z []uint64, x Int, bits int) Int {
	z = z[:AsIntNSize(x, bits)]
	if BitLength(x.Limbs) < bits {
		return Int{x.Negative, z[:copy(z, x.Limbs)]}
	}
	low := AsUintN(z, x, bits)
	if bits == 0 || BitLength(low) < bits {
		return Int{false, low}
	}
	negateRow(z)
	return Int{true, keepBits(z, bits)}
}

// Low64 returns x modulo 2^64.
func Low64(x Int) uint64 { return (limbAt(x.Limbs, 0) ^ signMask(x)) - signMask(x) }
