package bignum

import "quince/runtime/intrinsic"

// The lengths of the shorter operand from which each method wins.
const (
	karatsubaFrom = 24
	transformFrom = 800
)

// MulSize is the room for a product of operands with these numbers of limbs.
func MulSize(x, y int) int { return x + y }

// Mul returns x * y.
func Mul(z, x, y []uint64) []uint64 {
	if len(x) == 0 || len(y) == 0 {
		return z[:0]
	}
	z = z[:len(x)+len(y)]
	if len(y) == 1 {
		z[len(x)] = mulRow(z, x, y[0], 0)
	} else {
		multiply(z, x, y, nil)
	}
	return trim(z)
}

// multiplyLong is the schoolbook method. It is a function of its own so that its loops have every register.
func multiplyLong(z, x, y []uint64) {
	z[len(x)] = mulRow(z, x, y[0], 0)
	for i := 1; i < len(y); i++ {
		z[len(x)+i] = addMulRow(z[i:], x, y[i])
	}
}

// multiply fills z, which is as long as x and y together. It makes its own scratch space if given none.
func multiply(z, x, y, scratch []uint64) {
	if len(x) < len(y) {
		x, y = y, x
	}
	if len(y) < karatsubaFrom {
		multiplyLong(z, x, y)
		return
	}
	if len(y) >= transformFrom {
		multiplyByTransform(z, x, y)
		return
	}
	if scratch == nil {
		scratch = make([]uint64, 4*min(len(x), 2*len(y))+64)
	}
	if len(y) > (len(x)+1)/2 {
		karatsuba(z, x, y, scratch)
		return
	}
	clear(z)
	for at := 0; at < len(x); at += len(y) {
		piece := x[at:min(at+len(y), len(x))]
		product := scratch[:len(piece)+len(y)]
		multiply(product, piece, y, scratch[len(product):])
		addRows(z[at:], z[at:], product)
	}
}

// karatsuba gets the middle term of the product of two halved operands from the outer ones:
// x0*y1 + x1*y0 = x0*y0 + x1*y1 - (x0-x1)*(y0-y1).
func karatsuba(z, x, y, scratch []uint64) {
	half := (len(x) + 1) / 2
	negative := distance(z[:half], x[:half], x[half:]) != distance(z[half:2*half], y[:half], y[half:])
	middle, scratch := scratch[:2*half], scratch[2*half:]
	multiply(middle, z[:half], z[half:2*half], scratch)
	low, high := z[:2*half], z[2*half:]
	multiply(low, x[:half], y[:half], scratch)
	multiply(high, x[half:], y[half:], scratch)
	var carry uint64
	if negative {
		carry = addRows(middle, low, middle)
	} else {
		carry = -subRows(middle, low, middle)
	}
	carry += addRows(middle, middle, high)
	addRows(z[half:], z[half:], middle)
	addLimb(z[3*half:], z[3*half:], carry)
}

// distance sets z to |x - y| and reports whether y is the larger.
func distance(z, x, y []uint64) bool {
	if Compare(trim(x), trim(y)) >= 0 {
		subRows(z, x, y)
		return false
	}
	subRows(z, y, x[:len(y)])
	clear(z[len(y):])
	return true
}

// PowSize is the room for x^exponent, where exponent is at most MaxBits. It is at most a few limbs too
// large, so it can be checked against the limit.
func PowSize(x []uint64, exponent int) int {
	if BitLength(x) <= 1 {
		return 2
	}
	// Squaring the leading bits, rounded up, gives the next bit of their logarithm each time.
	leading, _ := leadingBits(x)
	leading, fraction := leading>>1+1, 0
	for range 32 {
		leading, fraction = intrinsic.MulHigh64(leading, leading)+1, fraction*2
		if leading >= 1<<61 {
			leading, fraction = leading<<1, fraction+1
		} else {
			leading <<= 2
		}
	}
	return ((BitLength(x)-1)*exponent+(fraction+2)*exponent>>32)>>6 + 3
}

// Pow returns x^exponent.
func Pow(z, x []uint64, exponent int) []uint64 {
	if exponent == 0 {
		z[0] = 1
		return z[:1]
	}
	if len(x) == 0 {
		return z[:0]
	}
	z = z[:PowSize(x, exponent)]
	if len(x) == 1 && x[0]&(x[0]-1) == 0 {
		one := [1]uint64{1}
		return ShiftLeft(z, one[:], (BitLength(x)-1)*exponent)
	}
	var frame [32]uint64
	spare := room(frame[:], len(z))
	result := z[:copy(z, x)]
	for bit := 62 - intrinsic.LeadingZeros64(uint64(exponent)); bit >= 0; bit-- {
		square := Mul(spare, result, result)
		if exponent>>uint(bit)&1 == 1 {
			result = Mul(z, square, x)
		} else {
			result = z[:copy(z, square)]
		}
	}
	return result
}

// room returns n limbs of working space, in the caller's frame if they fit.
func room(frame []uint64, n int) []uint64 {
	if n <= len(frame) {
		return frame[:n]
	}
	return make([]uint64, n)
}
