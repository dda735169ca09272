package numtext

// wide is an unsigned integer that lives in the frame and is large enough for any exact conversion:
// the 767 significant digits of a double, or the digits kept of a decimal being parsed.
type wide struct {
	length int
	limbs  [96]uint32
}

func (w *wide) set(n uint64) {
	for w.length = 0; n != 0; n >>= 32 {
		w.limbs[w.length] = uint32(n)
		w.length++
	}
}

func (w *wide) multiplyAdd(factor, addend uint32) {
	carry := uint64(addend)
	for i := 0; i < w.length; i++ {
		carry += uint64(w.limbs[i]) * uint64(factor)
		w.limbs[i] = uint32(carry)
		carry >>= 32
	}
	if carry != 0 {
		w.limbs[w.length] = uint32(carry)
		w.length++
	}
}

// scale multiplies by 2^twos * 5^fives, taking a negative count as zero.
func (w *wide) scale(twos, fives int) {
	for ; fives > 0; fives -= 13 {
		w.multiplyAdd(uint32(powersOf5[min(fives, 13)]), 0)
	}
	for ; twos > 0; twos -= 31 {
		w.multiplyAdd(1<<uint(min(twos, 31)), 0)
	}
}

// takeNineDigits divides by 10^9 and returns the remainder.
func (w *wide) takeNineDigits() uint64 {
	rest := uint64(0)
	for i := w.length - 1; i >= 0; i-- {
		rest = rest<<32 | uint64(w.limbs[i])
		w.limbs[i] = uint32(rest / 1e9)
		rest %= 1e9
	}
	if w.limbs[w.length-1] == 0 {
		w.length--
	}
	return rest
}

func (w *wide) compare(other *wide) int {
	if w.length != other.length {
		return w.length - other.length
	}
	for i := w.length - 1; i >= 0; i-- {
		if w.limbs[i] != other.limbs[i] {
			return int(w.limbs[i]) - int(other.limbs[i])
		}
	}
	return 0
}
