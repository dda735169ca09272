package numtext

import "quince/runtime/intrinsic"

// scaleSmall returns the integer part of x * 10^places, and 1 if the rest is a half or more, when
// 128 bits are enough to tell.
func scaleSmall(x float64, places int) (whole, half uint64, ok bool) {
	if uint(places) > powerStep {
		return 0, 0, false
	}
	m, e := Split(intrinsic.Float64Bits(x))
	high, low := intrinsic.MulHigh64(m, powersOf5[places]), m*powersOf5[places]
	shift := -e - places - 1
	if shift >= 64 {
		low = high >> uint(shift-64)
	} else if shift >= 0 && high>>uint(shift) == 0 {
		low = high<<uint(64-shift) | low>>uint(shift)
	} else {
		return 0, 0, false
	}
	return low >> 1, low & 1, true
}

// expansion is the exact decimal form of a positive double: 0.digits[start:] * 10^point.
type expansion struct {
	start, point int
	digits       [783]byte
}

func (d *expansion) set(x float64) {
	m, e := Split(intrinsic.Float64Bits(x))
	var w wide
	w.set(m)
	w.scale(e, -e)
	for d.start = len(d.digits); w.length > 0; d.start -= 9 {
		PutDigits(d.digits[d.start-9:d.start], w.takeNineDigits())
	}
	d.digits[d.start-1] = '0' // room for a carry
	for d.digits[d.start] == '0' {
		d.start++
	}
	d.point = len(d.digits) - d.start + min(e, 0)
}

// round rounds half up at count digits. Those that follow are left as they were.
func (d *expansion) round(count int) {
	i := d.start + count
	if count < 0 || i >= len(d.digits) || d.digits[i] < '5' {
		return
	}
	d.digits[i] = '0'
	for i--; d.digits[i] == '9'; i-- {
		d.digits[i] = '0'
	}
	d.digits[i]++
	if i < d.start {
		d.start--
		d.point++
	}
}

// appendDigits appends the digits numbered from up to to, with zeros for those outside the expansion.
func (d *expansion) appendDigits(dst []byte, from, to int) []byte {
	for i := from; i < to; i++ {
		digit := byte('0')
		if i >= 0 && d.start+i < len(d.digits) {
			digit = d.digits[d.start+i]
		}
		dst = append(dst, digit)
	}
	return dst
}

// appendSignificant appends x's first count digits, rounded half up, and returns the power of ten of
// the first.
func appendSignificant(dst []byte, x float64, count int) ([]byte, int) {
	if x == 0 {
		return appendZeros(dst, count), 0
	}
	if count <= 18 {
		limit := powersOf5[count] << uint(count)
		exponent := log10OfPower2(int(intrinsic.Float64Bits(x)>>52) - 1023) // right, or one too low
		whole, half, ok := scaleSmall(x, count-1-exponent)
		if ok && whole >= limit {
			exponent++
			whole, half, ok = scaleSmall(x, count-1-exponent)
		}
		if ok && whole+half < limit {
			return AppendUint(dst, whole+half), exponent
		}
	}
	var d expansion
	d.set(x)
	d.round(count)
	return d.appendDigits(dst, 0, count), d.point - 1
}

// AppendFixed appends x.toFixed(places), for 0 to 100 places.
func AppendFixed(dst []byte, x float64, places int) []byte {
	if !(intrinsic.Abs(x) < 1e21) {
		return AppendNumber(dst, x)
	}
	dst, x = appendSign(dst, x)
	if whole, half, ok := scaleSmall(x, places); ok || x == 0 {
		return insertPoint(AppendPadded(dst, whole+half, places+1), places)
	}
	var d expansion
	d.set(x)
	d.round(d.point + places)
	return insertPoint(d.appendDigits(dst, min(0, d.point-1), d.point+places), places)
}

// AppendExponential appends x.toExponential(places), for 0 to 100 places. A negative count stands for
// undefined: as many as are needed.
func AppendExponential(dst []byte, x float64, places int) []byte {
	if !isFinite(x) {
		return AppendNumber(dst, x)
	}
	dst, x = appendSign(dst, x)
	if places < 0 && x != 0 {
		digits, exponent := Shortest(x)
		places = DecimalLength(digits) - 1
		return appendExponent(insertPoint(AppendUint(dst, digits), places), exponent+places)
	}
	places = max(places, 0)
	dst, exponent := appendSignificant(dst, x, places+1)
	return appendExponent(insertPoint(dst, places), exponent)
}

// AppendPrecision appends x.toPrecision(count), for 1 to 100 digits.
func AppendPrecision(dst []byte, x float64, count int) []byte {
	if !isFinite(x) {
		return AppendNumber(dst, x)
	}
	dst, x = appendSign(dst, x)
	start := len(dst)
	dst, exponent := appendSignificant(dst, x, count)
	if exponent < -6 || exponent >= count {
		return appendExponent(insertPoint(dst, count-1), exponent)
	}
	if exponent < 0 {
		dst = appendZeros(dst, -exponent)
		copy(dst[start-exponent:], dst[start:start+count])
		appendZeros(dst[:start], -exponent)
	}
	return insertPoint(dst, count-1-exponent)
}
