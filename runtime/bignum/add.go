package bignum

// Compare orders two magnitudes: -1, 0 or 1.
func Compare(x, y []uint64) int {
	if len(x) != len(y) {
		return order(len(x) < len(y))
	}
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] != y[i] {
			return order(x[i] < y[i])
		}
	}
	return 0
}

func order(less bool) int {
	if less {
		return -1
	}
	return 1
}

// CompareInt orders two integers: -1, 0 or 1.
func CompareInt(x, y Int) int {
	if x.Negative != y.Negative {
		return order(x.Negative)
	}
	return order(x.Negative) * Compare(x.Limbs, y.Limbs)
}

// AddSize is the room for a sum, a difference, And, Or or Xor of operands with these numbers of limbs.
func AddSize(x, y int) int { return max(x, y) + 1 }

// Add returns x + y.
func Add(z, x, y []uint64) []uint64 {
	if len(x) < len(y) {
		x, y = y, x
	}
	carry := addRows(z, x, y)
	z[len(x)] = carry
	return z[:len(x)+int(carry)]
}

// Sub returns x - y, where x is at least y.
func Sub(z, x, y []uint64) []uint64 {
	subRows(z, x, y)
	return trim(z[:len(x)])
}

// AddInt returns x + y.
func AddInt(z []uint64, x, y Int) Int {
	if x.Negative == y.Negative {
		return signed(x.Negative, Add(z, x.Limbs, y.Limbs))
	}
	if Compare(x.Limbs, y.Limbs) < 0 {
		x, y = y, x
	}
	return signed(x.Negative, Sub(z, x.Limbs, y.Limbs))
}

// SubInt returns x - y.
func SubInt(z []uint64, x, y Int) Int { return AddInt(z, x, signed(!y.Negative, y.Limbs)) }
