package numeric

import "quince/runtime/intrinsic"

const (
	pi        = 3.14159265358979311600e+00
	piLow     = 1.2246467991473531772e-16 // what the double pi lacks
	halfPi    = pi / 2
	halfPiLow = piLow / 2
	quarterPi = pi / 4
)

// arcsineRatio approximates asin(x)/x - 1, given x*x up to 1/4.
func arcsineRatio(z float64) float64 {
	p := 7.91534994289814532176e-04 + float64(z*3.47933107596021167570e-05)
	p = -4.00555345006794114027e-02 + float64(z*p)
	p = 2.01212532134862925881e-01 + float64(z*p)
	p = -3.25565818622400915405e-01 + float64(z*p)
	p = 1.66666666666666657415e-01 + float64(z*p)
	q := -6.88283971605453293030e-01 + float64(z*7.70381505559019352791e-02)
	q = 2.02094576023350569471e+00 + float64(z*q)
	q = -2.40339491173441421878e+00 + float64(z*q)
	return z * p / (1 + float64(z*q))
}

// Asin is Math.asin.
func Asin(x float64) float64 {
	size := intrinsic.Abs(x)
	switch {
	case !(size <= 1):
		return nan()
	case size < 0x1p-27:
		return x
	case size < 0.5:
		return x + float64(x*arcsineRatio(float64(x*x)))
	}
	z := float64((1 - size) * 0.5)
	root, ratio := intrinsic.Sqrt(z), arcsineRatio(z)
	if top(x) >= 0x3FEF3333 {
		return signedLike(halfPi-(float64(2*(root+float64(root*ratio)))-halfPiLow), x)
	}
	short := withTopOnly(root)
	rest := (z - float64(short*short)) / (root + short)
	return signedLike(quarterPi-(float64(2*root*ratio)-(halfPiLow-float64(2*rest))-(quarterPi-float64(2*short))), x)
}

// Acos is Math.acos.
func Acos(x float64) float64 {
	size := intrinsic.Abs(x)
	switch {
	case !(size <= 1):
		return nan()
	case x == 1:
		return 0
	case size < 0.5:
		return halfPi - (x - (halfPiLow - float64(x*arcsineRatio(float64(x*x)))))
	}
	z := float64((1 - size) * 0.5)
	root, ratio := intrinsic.Sqrt(z), arcsineRatio(z)
	if x < 0 {
		return pi - float64(2*(root+(float64(ratio*root)-halfPiLow)))
	}
	short := withTopOnly(root)
	return float64(2 * (short + (float64(ratio*root) + (z-float64(short*short))/(root+short))))
}

// Atan is Math.atan. It measures the angle from that of 0, 1/2, 1, 3/2 or infinity.
func Atan(x float64) float64 {
	t := intrinsic.Abs(x)
	var base, baseLow float64
	switch {
	case !(t >= 0x1p-27):
		return x
	case t < 0.4375:
	case t < 0.6875:
		t, base, baseLow = (float64(2*t)-1)/(2+t), 4.63647609000806093515e-01, 2.26987774529616870924e-17
	case t < 1.1875:
		t, base, baseLow = (t-1)/(t+1), quarterPi, piLow/4
	case t < 2.4375:
		t, base, baseLow = (t-1.5)/(1+float64(1.5*t)), 9.82793723247329054082e-01, 1.39033110312309984516e-17
	default:
		t, base, baseLow = -1/t, halfPi, halfPiLow
	}
	z := float64(t * t)
	w := float64(z * z)
	odd := 4.97687799461593236017e-02 + float64(w*1.62858201153657823623e-02)
	odd = 6.66107313738753120669e-02 + float64(w*odd)
	odd = 9.09088713343650656196e-02 + float64(w*odd)
	odd = 1.42857142725034663711e-01 + float64(w*odd)
	odd = 3.33333333333329318027e-01 + float64(w*odd)
	even := -5.83357013379057348645e-02 + float64(w*-3.65315727442169155270e-02)
	even = -7.69187620504482999495e-02 + float64(w*even)
	even = -1.11111104054623557880e-01 + float64(w*even)
	even = -1.99999999998764832476e-01 + float64(w*even)
	return signedLike(base-(float64(t*(float64(z*odd)+float64(w*even)))-baseLow-t), x)
}

// Atan2 is Math.atan2.
func Atan2(y, x float64) float64 {
	var angle float64
	switch gap := (top(y) - top(x)) >> 20; {
	case x != x || y != y:
		return nan()
	case y == 0:
	case !isFinite(x) && !isFinite(y):
		angle = quarterPi
	case !isFinite(x):
	case x == 0 || !isFinite(y) || gap > 60:
		return signedLike(halfPi, y)
	case x > 0 || gap >= -60:
		angle = Atan(intrinsic.Abs(y / x))
	}
	if isNegative(x) {
		angle = pi - (angle - piLow)
	}
	return signedLike(angle, y)
}
