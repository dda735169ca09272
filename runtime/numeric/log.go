package numeric

import "quince/runtime/intrinsic"

// log(1+f) = 2s + s*R(s*s), where s = f/(2+f). These are R's coefficients.
const (
	log1 = 6.666666666666735130e-01
	log2 = 3.999999999940941908e-01
	log3 = 2.857142874366239149e-01
	log4 = 2.222219843214978396e-01
	log5 = 1.818357216161805012e-01
	log6 = 1.531383769920937332e-01
	log7 = 1.479819860511658591e-01

	ln2 = 6.93147180559945286227e-01
)

func logSeries(s float64) float64 {
	z := float64(s * s)
	w := float64(z * z)
	return float64(z*(log1+float64(w*(log3+float64(w*(log5+float64(w*log7))))))) + float64(w*(log2+float64(w*(log4+float64(w*log6)))))
}

func isFinitePositive(x float64) bool { return intrinsic.Float64Bits(x)-1 < infinityBits-1 }

// logOfSpecial gives the logarithm of what is not finite and positive.
func logOfSpecial(x float64) float64 {
	switch {
	case x == 0:
		return -infinity()
	case x > 0:
		return x
	}
	return nan()
}

// normalize writes x as m * 2^k. m is in [1, 2), or half that if its first 20 fraction bits, which are
// also returned, reach halveFrom.
func normalize(x float64, halveFrom int32) (m float64, k int, fraction int32) {
	if top(x) < 1<<20 {
		x, k = float64(x*0x1p54), -54
	}
	fraction = top(x) & 0xFFFFF
	halved := (fraction + 1<<20 - halveFrom) >> 20
	return withTop(x, (1023-halved)<<20|fraction), k + int(top(x)>>20-1023+halved), fraction
}

const sqrt2Fraction = 0x6A09C

// Log is Math.log.
func Log(x float64) float64 {
	if !isFinitePositive(x) {
		return logOfSpecial(x)
	}
	m, exponent, fraction := normalize(x, sqrt2Fraction)
	f, k := m-1, float64(exponent)
	if (fraction+2)&0xFFFFF < 3 {
		return float64(k*ln2High) - (float64(f*f*(0.5-float64(0.33333333333333333*f))) - float64(k*ln2Low) - f)
	}
	s := f / (2 + f)
	r := logSeries(s)
	if fraction >= 0x6147A && fraction <= 0x6B851 {
		halfSquare := float64(0.5 * f * f)
		return float64(k*ln2High) - (halfSquare - (float64(s*(halfSquare+r)) + float64(k*ln2Low)) - f)
	}
	return float64(k*ln2High) - (float64(s*(f-r)) - float64(k*ln2Low) - f)
}

// Log2 is Math.log2.
func Log2(x float64) float64 {
	if !isFinitePositive(x) {
		return logOfSpecial(x)
	}
	const inverseHigh, inverseLow = 1.44269504072144627571e+00, 1.67517131648865118353e-10
	m, exponent, _ := normalize(x, sqrt2Fraction)
	f, k := m-1, float64(exponent)
	s, halfSquare := f/(2+f), float64(0.5*f*f)
	high := withTopOnly(f - halfSquare)
	low := f - high - halfSquare + float64(s*(halfSquare+logSeries(s)))
	lead := float64(high * inverseHigh)
	sum := k + lead
	return float64((low+high)*inverseLow) + float64(low*inverseHigh) + (k - sum + lead) + sum
}

// Log10 is Math.log10.
func Log10(x float64) float64 {
	if !isFinitePositive(x) {
		return logOfSpecial(x)
	}
	halveFrom := int32(1 << 20)
	if x < 1 {
		halveFrom = 0
	}
	m, exponent, _ := normalize(x, halveFrom)
	k := float64(exponent)
	return float64(k*3.69423907715893078616e-13) + float64(4.34294481903251816668e-01*Log(m)) + float64(k*3.01029995663611771306e-01)
}

// Log1p is Math.log1p.
func Log1p(x float64) float64 {
	switch {
	case !isFinitePositive(1 + x):
		return logOfSpecial(1 + x)
	case top(x) < 0x3C900000:
		return x
	case top(x) < 0x3E200000:
		return x - float64(x*x*0.5)
	}
	f, k, lost, nearOne := x, 0.0, 0.0, false
	if x > 0 && top(x) >= 0x3FDA827A || x < 0 && top(x) > 0x3FD2BEC4 {
		sum := 1 + x
		if x >= 0x1p53 {
			sum = x
		} else if sum >= 2 {
			lost = (1 - (sum - x)) / sum
		} else {
			lost = (x - (sum - 1)) / sum
		}
		m, exponent, fraction := normalize(sum, 0x6A09E)
		f, k, nearOne = m-1, float64(exponent), fraction == 0 || fraction > 0xFFFFC
	}
	if k == 0 {
		lost = 0
	}
	lost += float64(k * ln2Low)
	halfSquare := float64(0.5 * f * f)
	if nearOne {
		return float64(k*ln2High) - (float64(halfSquare*(1-float64(0.66666666666666666*f))) - lost - f)
	}
	s := f / (2 + f)
	z := float64(s * s)
	r := log4 + float64(z*(log5+float64(z*(log6+float64(z*log7)))))
	r = float64(z * (log1 + float64(z*(log2+float64(z*(log3+float64(z*r)))))))
	return float64(k*ln2High) - (halfSquare - (float64(s*(halfSquare+r)) + lost) - f)
}

// Asinh is Math.asinh.
func Asinh(x float64) float64 {
	size, square := intrinsic.Abs(x), float64(x*x)
	switch {
	case top(x) < 0x3E300000:
		return x
	case top(x) > 0x41B00000:
		return signedLike(Log(size)+ln2, x)
	case top(x) > 0x40000000:
		return signedLike(Log(float64(2*size)+1/(intrinsic.Sqrt(square+1)+size)), x)
	}
	return signedLike(Log1p(size+square/(1+intrinsic.Sqrt(1+square))), x)
}

// Acosh is Math.acosh.
func Acosh(x float64) float64 {
	switch {
	case !(x >= 1):
		return nan()
	case x >= 0x1p28:
		return Log(x) + ln2
	case top(x) > 0x40000000:
		return Log(float64(2*x) - 1/(x+intrinsic.Sqrt(float64(x*x)-1)))
	}
	t := x - 1
	return Log1p(t + intrinsic.Sqrt(float64(2*t)+float64(t*t)))
}

// Atanh is Math.atanh.
func Atanh(x float64) float64 {
	size := intrinsic.Abs(x)
	twice := size + size
	switch {
	case !(size <= 1):
		return nan()
	case size < 0x1p-28:
		return x
	case size < 0.5:
		return signedLike(float64(0.5*Log1p(twice+twice*size/(1-size))), x)
	}
	return signedLike(float64(0.5*Log1p(twice/(1-size))), x)
}
