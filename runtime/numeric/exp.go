package numeric

import "quince/runtime/intrinsic"

const (
	ln2High = 6.93147180369123816490e-01 // short enough that its product with an exponent is exact
	ln2Low  = 1.90821492927058770002e-10

	expOverflow = 7.09782712893383973096e+02
)

// reduceByLn2 writes x as k*ln(2) + high - low, where the rest is at most ln(2)/2.
func reduceByLn2(x float64) (k int, high, low float64) {
	switch {
	case top(x) <= 0x3FD62E42:
		return 0, x, 0
	case top(x) < 0x3FF0A2B2:
		k = int(signedLike(1, x))
	default:
		k = int(float64(1.44269504088896338700*x) + signedLike(0.5, x))
	}
	return k, x - float64(float64(k)*ln2High), float64(float64(k) * ln2Low)
}

// Exp is Math.exp.
func Exp(x float64) float64 {
	switch {
	case !(x <= expOverflow):
		return x + infinity()
	case x < -7.45133219101941108420e+02:
		return 0
	case x == 1:
		return 2.718281828459045
	case top(x) < 0x3E300000:
		return 1 + x
	}
	k, high, low := reduceByLn2(x)
	r := high - low
	z := float64(r * r)
	c := -1.65339022054652515390e-06 + float64(z*4.13813679705723846039e-08)
	c = 6.61375632143793436117e-05 + float64(z*c)
	c = -2.77777777770155933842e-03 + float64(z*c)
	c = r - float64(z*(1.66666666666666019037e-01+float64(z*c)))
	y := 1 - (low - r*c/(2-c) - high)
	switch {
	case k == 1024:
		return float64(y * 2 * 0x1p1023)
	case k < -1021:
		return float64(y * twoTo(k+1000) * 0x1p-1000)
	}
	return float64(y * twoTo(k))
}

// Expm1 is Math.expm1.
func Expm1(x float64) float64 {
	switch {
	case !(x <= expOverflow):
		return x + infinity()
	case x < 0 && top(x) >= 0x4043687A:
		return -1
	case top(x) < 0x3C900000:
		return x
	}
	k, high, low := reduceByLn2(x)
	r := high - low
	lost := high - r - low
	half := float64(0.5 * r)
	z := float64(r * half)
	p := 4.00821782732936239552e-06 + float64(z*-2.01099218183624371326e-07)
	p = -7.93650757867487942473e-05 + float64(z*p)
	p = 1.58730158725481460165e-03 + float64(z*p)
	p = 1 + float64(z*(-3.33333333333331316428e-02+float64(z*p)))
	t := 3 - float64(p*half)
	e := float64(z * ((p - t) / (6 - float64(r*t))))
	if k == 0 {
		return r - (float64(r*e) - z)
	}
	e = float64(r*(e-lost)) - lost - z
	switch {
	case k == -1:
		return float64(0.5*(r-e)) - 0.5
	case k == 1 && r < -0.25:
		return float64(-2 * (e - (r + 0.5)))
	case k == 1:
		return 1 + float64(2*(r-e))
	case k == 1024:
		return float64((1 - (e - r)) * 2 * 0x1p1023)
	case k < 0 || k > 56:
		return float64((1-(e-r))*twoTo(k)) - 1
	case k < 20:
		return float64((1 - twoTo(-k) - (e - r)) * twoTo(k))
	}
	return float64((r - (e + twoTo(-k)) + 1) * twoTo(k))
}

// halfExp returns exp(x)/2 for x of 22 or more, even where exp(x) itself overflows.
func halfExp(x float64, direct bool) float64 {
	if direct {
		return float64(0.5 * Exp(x))
	}
	root := Exp(float64(0.5 * x))
	return float64(0.5 * root * root)
}

// Sinh is Math.sinh.
func Sinh(x float64) float64 {
	size := intrinsic.Abs(x)
	if !(size >= 0x1p-28) {
		return x
	}
	if size >= 22 {
		return signedLike(halfExp(size, size <= 709.7822265625), x)
	}
	t := Expm1(size)
	if size < 1 {
		return float64(signedLike(0.5, x) * (float64(2*t) - t*t/(t+1)))
	}
	return float64(signedLike(0.5, x) * (t + t/(t+1)))
}

// Cosh is Math.cosh.
func Cosh(x float64) float64 {
	size := intrinsic.Abs(x)
	if top(x) < 0x3FD62E43 {
		t := Expm1(size)
		return 1 + t*t/(2*(1+t))
	}
	if size < 22 {
		t := Exp(size)
		return float64(0.5*t) + 0.5/t
	}
	return halfExp(size, top(x) < 0x40862E42)
}

// Tanh is Math.tanh.
func Tanh(x float64) float64 {
	switch size := intrinsic.Abs(x); {
	case !(size >= 0x1p-28):
		return x
	case size < 1:
		t := Expm1(float64(-2 * size))
		return signedLike(-t/(t+2), x)
	case size < 22:
		return signedLike(1-2/(Expm1(float64(2*size))+2), x)
	}
	return signedLike(1, x)
}
