package bignum

import "quince/runtime/intrinsic"

// The limbs of a product, before carrying, are the convolution of the operands' limbs. It is computed
// modulo three primes with number-theoretic transforms, and the Chinese remainder theorem gives back
// each term, which is below the primes' product.

// field is arithmetic modulo a 62-bit prime in Montgomery's form, in which x is kept as x * 2^64.
type field struct {
	prime   uint64
	inverse uint64 // of the prime, modulo 2^64
	enter   uint64 // 2^128: multiplying by it gives Montgomery's form
	root    uint64 // of unity, of order 2^32
}

// In increasing order.
var fields = [3]field{
	{0x3FFFFFA000000001, 0xC000006000000001, 0x35FF3FFFFF70010, 0x2E0D2163D8FD7CE1},
	{0x3FFFFFB400000001, 0xC000004C00000001, 0x1ACA67FFFFA5C10, 0x2EFBCBD1F80B862F},
	{0x3FFFFFEE00000001, 0xC000001200000001, 0x5AFBFFFFFAF10, 0xF6AD935336AAD2},
}

// wrap adds the prime to a difference that went below zero.
func (f field) wrap(x uint64) uint64 { return x + f.prime&uint64(int64(x)>>63) }

// mul returns x * y / 2^64. One factor must be reduced.
func (f field) mul(x, y uint64) uint64 {
	return f.wrap(intrinsic.MulHigh64(x, y) - intrinsic.MulHigh64(x*y*f.inverse, f.prime))
}

// power takes x in ordinary form and gives a result in Montgomery's.
func (f field) power(x, exponent uint64) uint64 {
	result := f.mul(1, f.enter)
	for x = f.mul(x, f.enter); exponent != 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = f.mul(result, x)
		}
		x = f.mul(x, x)
	}
	return result
}

func (f field) reciprocal(x uint64) uint64 { return f.power(x, f.prime-2) }

// fillRoots puts the first n powers of a root of order 2n at roots[n:], for each power of two n.
func (f field) fillRoots(roots []uint64) {
	half := len(roots) / 2
	step := f.power(f.root, 1<<32/uint64(len(roots)))
	roots[half] = f.power(1, 0)
	for i := half + 1; i < len(roots); i++ {
		roots[i] = f.mul(roots[i-1], step)
	}
	for i := half - 1; i > 0; i-- {
		roots[i] = roots[2*i]
	}
}

// Longer rows are halved recursively, so that most passes run in the cache.
const cachedLimbs = 1024

// forward transforms a, and leaves it in bit-reversed order.
func (f field) forward(a, roots []uint64) {
	for half := len(a) / 2; half > 0; half >>= 1 {
		for at := 0; at < len(a); at += 2 * half {
			low, high, factors := a[at:at+half], a[at+half:], roots[half:]
			for i, x := range low {
				y := high[i]
				low[i], high[i] = f.wrap(x+y-f.prime), f.mul(x-y+f.prime, factors[i])
			}
		}
		if len(a) > cachedLimbs {
			f.forward(a[:half], roots)
			f.forward(a[half:], roots)
			return
		}
	}
}

// backward undoes forward, except that terms come out times len(a) and at the negated index.
func (f field) backward(a, roots []uint64) {
	half := 1
	if len(a) > cachedLimbs {
		half = len(a) / 2
		f.backward(a[:half], roots)
		f.backward(a[half:], roots)
	}
	for ; half < len(a); half *= 2 {
		for at := 0; at < len(a); at += 2 * half {
			low, high, factors := a[at:at+half], a[at+half:], roots[half:]
			for i, x := range low {
				y := f.mul(high[i], factors[i])
				low[i], high[i] = f.wrap(x+y-f.prime), f.wrap(x-y)
			}
		}
	}
}

func (f field) load(a, x, roots []uint64) {
	for i, limb := range x {
		a[i] = f.mul(limb, f.enter)
	}
	clear(a[len(x):])
	f.forward(a, roots)
}

// convolve leaves in a the convolution of x and y, at negated indices.
func (f field) convolve(a, x, y, other, roots []uint64) {
	f.fillRoots(roots)
	f.load(a, x, roots)
	if len(x) == len(y) && &x[0] == &y[0] {
		other = a
	} else {
		f.load(other, y, roots)
	}
	scale := f.mul(f.reciprocal(uint64(len(a))), 1)
	for i := range a {
		a[i] = f.mul(f.mul(a[i], other[i]), scale)
	}
	f.backward(a, roots)
}

func multiplyByTransform(z, x, y []uint64) {
	n := 1 << uint(64-intrinsic.LeadingZeros64(uint64(len(z)-1)))
	space := make([]uint64, 5*n)
	for i := range fields {
		fields[i].convolve(space[i*n:(i+1)*n], x, y, space[3*n:4*n], space[4*n:])
	}
	p, q, r := fields[0], fields[1], fields[2]
	pInQ, pInR, qInR := q.reciprocal(p.prime), r.reciprocal(p.prime), r.reciprocal(q.prime)
	var carryLow, carryHigh uint64
	for i := range z {
		// The term is a + p*(b + q*c).
		at := -i & (n - 1)
		a := space[at]
		b := q.mul(space[n+at]+q.prime-a, pInQ)
		c := r.mul(r.mul(space[2*n+at]+r.prime-a, pInR)+r.prime-b, qInR)
		high, low := mulAdd64(q.prime, c, b)
		middle, low := mulAdd64(p.prime, low, a)
		high, middle = mulAdd64(p.prime, high, middle)
		var carry uint64
		z[i], carry = add64(low, carryLow, 0)
		carryLow, carry = add64(middle, carryHigh, carry)
		carryHigh = high + carry
	}
}
