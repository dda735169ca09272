package numeric

import "quince/runtime/intrinsic"

// reduceByHalfPi writes the finite x as n*pi/2 + r + tail, with |r| up to about pi/4. Only the low bits
// of n are meaningful.
func reduceByHalfPi(x float64) (n int, r, tail float64) {
	if top(x) <= 0x413921FB {
		n, r, tail = reduceModerate(intrinsic.Abs(x))
	} else {
		n, r, tail = reduceHuge(intrinsic.Abs(x))
	}
	if x < 0 {
		return -n, -r, -tail
	}
	return n, r, tail
}

// reduceModerate is Cody and Waite's method: subtract pi/2 in 33-bit pieces, taking another piece
// while the subtraction cancels too many bits.
func reduceModerate(x float64) (n int, r, tail float64) {
	const (
		first, afterFirst   = 1.57079632673412561417e+00, 6.07710050650619224932e-11
		second, afterSecond = 6.07710050630396597660e-11, 2.02226624879595063154e-21
		third, afterThird   = 2.02226624871116645580e-21, 8.47842766036889956997e-32
	)
	n = int(float64(x*6.36619772367581382433e-01) + 0.5)
	k := float64(n)
	rest, owed := x-float64(k*first), float64(k*afterFirst)
	if top(x) == 0x3FF921FB {
		rest, owed = rest-second, afterSecond
	} else if top(x)>>20-top(rest-owed)>>20 > 16 && (n >= 32 || top(x) == top(k*halfPi)) {
		rest, owed = subtractPiece(rest, float64(k*second), float64(k*afterSecond))
		if top(x)>>20-top(rest-owed)>>20 > 49 {
			rest, owed = subtractPiece(rest, float64(k*third), float64(k*afterThird))
		}
	}
	r = rest - owed
	return n, r, rest - r - owed
}

func subtractPiece(from, piece, after float64) (rest, owed float64) {
	rest = from - piece
	return rest, after - (from - rest - piece)
}

// twoOverPi holds the fraction of 2/pi in radix 2^24.
var twoOverPi = [...]int32{
	0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163, 0xABDEBB, 0xC561B7,
	0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5, 0x2EBB44, 0x84E99C,
	0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8, 0x97FFDE, 0x05980F, 0xEF2F11,
	0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D, 0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7,
	0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B, 0x6BABF0, 0xCFBC20, 0x9AF436, 0x1DA9E3, 0x91615E,
	0xE61B08, 0x659985, 0x5F14A0, 0x68408D, 0xFFD880, 0x4D7327, 0x310606, 0x1556CA, 0x73A8C9, 0x60E27B, 0xC08C6B,
}

// halfPiPieces sum to pi/2, 24 bits at a time.
var halfPiPieces = [...]float64{
	1.57079625129699707031e+00, 7.54978941586159635335e-08, 5.39030252995776476554e-15,
	3.28200341580791294123e-22, 1.27065575308067607349e-29,
}

// reduceHuge is Payne and Hanek's method: multiply by 2/pi in radix 2^24, skipping the digits that only
// add whole turns, and multiply the fraction by pi/2. It takes more digits while the leading ones cancel.
func reduceHuge(x float64) (n int, r, tail float64) {
	const mask = 1<<24 - 1
	bits := intrinsic.Float64Bits(x)
	e := int(bits>>52) - 1046
	m := int64(bits&(hiddenBit-1) | hiddenBit)
	pieces := [3]int64{m >> 29, m >> 5 & mask, m << 19 & mask}
	skipped := max((e-3)/24, 0)
	unit := e - 24*(skipped+1) // digits[i] counts units of 2^(unit - 24*i)

	var digits [20]int64
	last, negative := len(halfPiPieces)-1, false
	for {
		for i := 0; i <= last; i++ {
			digits[i] = 0
			for j := 0; j < len(pieces) && j <= skipped+i; j++ {
				digits[i] += pieces[j] * int64(twoOverPi[skipped+i-j])
			}
		}
		n, negative = takeNearestInteger(digits[:last+1], unit)
		leading := int64(0)
		for i := 0; i <= last-len(halfPiPieces)+1; i++ {
			leading |= digits[i]
		}
		if leading != 0 {
			break
		}
		last++
	}
	if digits[0] > mask {
		copy(digits[1:], digits[:last+1])
		digits[0], digits[1] = digits[0]>>24, digits[0]&mask
		last, unit = last+1, unit+24
	}
	var terms [20]float64
	for i := last; i >= 0; i-- {
		for j := 0; j < len(halfPiPieces) && j <= i; j++ {
			terms[i] += float64(halfPiPieces[j] * (float64(digits[i-j]) * twoTo(unit-24*(i-j))))
		}
		r += terms[i]
	}
	tail = terms[0] - r
	for i := 1; i <= last; i++ {
		tail += terms[i]
	}
	if negative {
		return n, -r, -tail
	}
	return n, r, tail
}

// takeNearestInteger carries the digits, removes the nearest integer from them, and leaves the size of
// the difference.
func takeNearestInteger(digits []int64, unit int) (n int, negative bool) {
	for i := len(digits) - 1; i > 0; i-- {
		digits[i-1] += digits[i] >> 24
		digits[i] &= 1<<24 - 1
	}
	first, width := 0, uint(-unit) // the digit that holds the first fraction bit, and its fraction bits
	if unit >= 0 {
		first, width = 1, uint(24-unit)
		n, digits[0] = int(digits[0])<<uint(unit), 0
	}
	n += int(digits[first] >> width)
	if negative = digits[first]>>(width-1)&1 == 1; negative {
		n++
		borrow := int64(0)
		for i := len(digits) - 1; i > first; i-- {
			borrow -= digits[i]
			digits[i], borrow = borrow&(1<<24-1), borrow>>24
		}
		digits[first] = borrow - digits[first]
	}
	digits[first] &= 1<<width - 1
	return n, negative
}
