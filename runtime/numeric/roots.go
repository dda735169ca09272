package numeric

import "quince/runtime/intrinsic"

// Cbrt is Math.cbrt: a guess from the bits, a polynomial to 23 bits, and one step of Halley's method.
func Cbrt(x float64) float64 {
	if x == 0 || !isFinite(x) {
		return x
	}
	word := top(x)/3 + 715094163
	if top(x) < 1<<20 {
		word = top(x*0x1p54)/3 + 696219795
	}
	t := signedLike(withTop(0, word), x)
	r := float64(t * t * (t / x))
	t *= 1.87595182427177009643 + float64(r*(-1.88497979543377169875+float64(r*1.621429720105354466140))) +
		float64(r*r*r*(-0.758397934778766047437+float64(r*0.145996192886612446982)))
	t = intrinsic.Float64From((intrinsic.Float64Bits(t) + 1<<31) &^ (1<<30 - 1))
	r = x / (t * t)
	return t + float64(t*((r-t)/(t+t+r)))
}

// Hypot is Math.hypot: a compensated sum of squares, scaled by the largest argument.
func Hypot(values []float64) float64 {
	largest, sawNaN := 0.0, false
	for _, x := range values {
		if x != x {
			sawNaN = true
		} else if intrinsic.Abs(x) > largest {
			largest = intrinsic.Abs(x)
		}
	}
	switch {
	case !isFinite(largest):
		return largest
	case sawNaN:
		return nan()
	case largest == 0:
		return 0
	}
	var sum, excess float64
	for _, x := range values {
		x /= largest
		term := float64(x*x) - excess
		next := sum + term
		sum, excess = next, next-sum-term
	}
	return float64(intrinsic.Sqrt(sum) * largest)
}

// Hypot2 is Math.hypot of two arguments.
func Hypot2(x, y float64) float64 {
	least, largest := intrinsic.Abs(x), intrinsic.Abs(y)
	if least > largest {
		least, largest = largest, least
	}
	if ratio := least / largest; ratio == ratio { // the other term is 1, and there is nothing to compensate
		return float64(intrinsic.Sqrt(1+float64(ratio*ratio)) * largest)
	}
	values := [2]float64{x, y}
	return Hypot(values[:])
}
