package numbers

import (
	"quince/runtime/numtext"
	"quince/runtime/text"
)

// A decimal is the magnitude 0.digits * 10^point. Its digits are ASCII, with no zero at either end.
type decimal struct {
	digits []byte
	point  int
}

func decimalOf(digits []byte, exponent int) decimal {
	d := decimal{digits, len(digits) + exponent}
	d.trim()
	return d
}

// shortestDecimal returns the digits that a finite number prints with, which are those that ICU rounds.
func shortestDecimal(x float64) decimal {
	if x == 0 {
		return decimal{point: 1}
	}
	digits, exponent := numtext.Shortest(x)
	return decimalOf(numtext.AppendUint(make([]byte, 0, numtext.MaxLength), digits), exponent)
}

func (d *decimal) trim() {
	for len(d.digits) != 0 && d.digits[len(d.digits)-1] == '0' {
		d.digits = d.digits[:len(d.digits)-1]
	}
	if len(d.digits) == 0 {
		d.point = 1
	}
}

// scale multiplies by a power of ten.
func (d *decimal) scale(power int) {
	if len(d.digits) != 0 {
		d.point += power
	}
}

// round keeps so many leading digits, with ties away from zero.
func (d *decimal) round(keep int) {
	if keep >= len(d.digits) {
		return
	}
	up := keep >= 0 && d.digits[keep] >= '5'
	for keep = max(keep, 0); up && keep > 0 && d.digits[keep-1] == '9'; {
		keep--
	}
	d.digits = d.digits[:keep]
	if up && keep == 0 {
		d.digits = append(d.digits, '1')
		d.point++
	} else if up {
		d.digits[keep-1]++
	}
	d.trim()
}

// write adds at least so many digits before and after the point. Thousands are set apart if the
// whole part has groupFrom digits.
func (d *decimal) write(b *text.Builder, whole, fraction, groupFrom int) {
	whole, fraction = max(whole, d.point), max(fraction, len(d.digits)-d.point)
	for place := -whole; place < fraction; place++ {
		if place == 0 {
			b.AddUnit('.')
		} else if place < 0 && place != -whole && place%3 == 0 && whole >= groupFrom {
			b.AddUnit(',')
		}
		if i := d.point + place; uint(i) < uint(len(d.digits)) {
			b.AddUnit(uint16(d.digits[i]))
		} else {
			b.AddUnit('0')
		}
	}
}
