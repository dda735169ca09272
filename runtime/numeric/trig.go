package numeric

import "quince/runtime/intrinsic"

const quarterPiTop = 0x3FE921FB

// Sin is Math.sin.
func Sin(x float64) float64 {
	if top(x) > quarterPiTop {
		return shiftedSin(x, 0)
	}
	if top(x) < 0x3E400000 {
		return x
	}
	z := float64(x * x)
	return x + float64(z*x*(sin1+float64(z*sinSeries(z))))
}

// Cos is Math.cos.
func Cos(x float64) float64 {
	if top(x) > quarterPiTop {
		return shiftedSin(x, 1)
	}
	return smallCos(x, 0)
}

// shiftedSin returns sin(x + quarters*pi/2).
func shiftedSin(x float64, quarters int) float64 {
	if !isFinite(x) {
		return nan()
	}
	n, r, tail := reduceByHalfPi(x)
	if n += quarters; n&1 == 1 {
		r = smallCos(r, tail)
	} else if top(r) >= 0x3E400000 {
		z := float64(r * r)
		cube := float64(z * r)
		r -= float64(z*(float64(0.5*tail)-float64(cube*sinSeries(z)))) - tail - float64(cube*sin1)
	}
	if n&2 != 0 {
		return -r
	}
	return r
}

const sin1 = -1.66666666666666324348e-01

func sinSeries(z float64) float64 {
	p := -2.50507602534068634195e-08 + float64(z*1.58969099521155010221e-10)
	p = 2.75573137070700676789e-06 + float64(z*p)
	p = -1.98412698298579493134e-04 + float64(z*p)
	return 8.33333333332248946124e-03 + float64(z*p)
}

// smallCos returns cos(x + tail) for |x| up to pi/4.
func smallCos(x, tail float64) float64 {
	z := float64(x * x)
	p := 2.08757232129817482790e-09 + float64(z*-1.13596475577881948265e-11)
	p = -2.75573143513906633035e-07 + float64(z*p)
	p = 2.48015872894767294178e-05 + float64(z*p)
	p = -1.38888888888741095749e-03 + float64(z*p)
	p = float64(z * (4.16666666666666019037e-02 + float64(z*p)))
	shared := 0.0 // taken exactly from both 1 and z/2, to make the rounded difference smaller
	if top(x) > 0x3FE90000 {
		shared = 0.28125
	} else if top(x) >= 0x3FD33333 {
		shared = withTop(0, top(x)-2<<20)
	}
	return 1 - shared - (float64(0.5*z) - shared - (float64(z*p) - float64(x*tail)))
}

// Tan is Math.tan.
func Tan(x float64) float64 {
	switch {
	case top(x) <= quarterPiTop:
		return smallTan(x, 0, false)
	case !isFinite(x):
		return nan()
	}
	n, r, tail := reduceByHalfPi(x)
	return smallTan(r, tail, n&1 == 1)
}

// smallTan returns tan(x + tail), or minus its reciprocal, for |x| up to pi/4.
func smallTan(x, tail float64, invert bool) float64 {
	if top(x) < 0x3E300000 {
		if invert {
			return minusReciprocal(x, tail)
		}
		return x
	}
	original, reflected := x, top(x) >= 0x3FE59428
	if reflected {
		x, tail = quarterPi-intrinsic.Abs(x)+(3.06161699786838301793e-17-signedLike(tail, x)), 0
	}
	z := float64(x * x)
	w, cube := float64(z*z), float64(z*x)
	odd := 7.81794442939557092300e-05 + float64(w*-1.85586374855275456654e-05)
	odd = 5.88041240820264096874e-04 + float64(w*odd)
	odd = 3.59207910759131235356e-03 + float64(w*odd)
	odd = 2.18694882948595424599e-02 + float64(w*odd)
	odd = 1.33333333333201242699e-01 + float64(w*odd)
	even := 7.14072491382608190305e-05 + float64(w*2.59073051863633712884e-05)
	even = 2.46463134818469906812e-04 + float64(w*even)
	even = 1.45620945432529025516e-03 + float64(w*even)
	even = 8.86323982359930005737e-03 + float64(w*even)
	even = float64(z * (5.39682539762260521377e-02 + float64(w*even)))
	rest := tail + float64(z*(float64(cube*(odd+even))+tail)) + float64(3.33333333333334091986e-01*cube)
	tangent := x + rest
	switch {
	case reflected:
		one := 1.0
		if invert {
			one = -1
		}
		return signedLike(one-float64(2*(x-(tangent*tangent/(tangent+one)-rest))), original)
	case invert:
		return minusReciprocal(x, rest)
	}
	return tangent
}

// minusReciprocal returns -1/(x + rest) without the error of rounding the sum.
func minusReciprocal(x, rest float64) float64 {
	high, rough := withTopOnly(x+rest), -1/(x+rest)
	short := withTopOnly(rough)
	return short + float64(rough*(1+float64(short*high)+float64(short*(rest-(high-x)))))
}
