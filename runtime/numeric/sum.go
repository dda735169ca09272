package numeric

import (
	"quince/runtime/intrinsic"
	"quince/runtime/numtext"
)

// Sum adds doubles with no rounding, for Math.sumPrecise. Its zero value is the empty sum.
type Sum struct {
	// The total in units of 2^-1074, in radix 2^32. The spare bits put off carrying.
	limbs        [68]int64
	pending      int
	nonFinite    float64
	notMinusZero bool
}

// Add adds x to the sum.
func (s *Sum) Add(x float64) {
	bits := intrinsic.Float64Bits(x)
	if bits != signBit {
		s.notMinusZero = true
	}
	if !isFinite(x) {
		s.nonFinite += x
		return
	}
	m, e := numtext.Split(bits)
	i, shift, sign := uint(e+1074)/32, uint(e+1074)%32, int64(bits)>>63|1
	s.limbs[i] += sign * int64(uint32(m<<shift))
	s.limbs[i+1] += sign * int64(m>>(32-shift))
	if s.pending++; s.pending == 1000 {
		s.carry()
	}
}

// carry leaves every limb but the last between 0 and 2^32.
func (s *Sum) carry() {
	for i := range len(s.limbs) - 1 {
		s.limbs[i+1] += s.limbs[i] >> 32
		s.limbs[i] &= 1<<32 - 1
	}
	s.pending = 0
}

// Total returns the double nearest to the sum.
func (s *Sum) Total() float64 {
	switch {
	case s.nonFinite != s.nonFinite:
		return nan()
	case s.nonFinite != 0:
		return s.nonFinite
	case !s.notMinusZero:
		return intrinsic.Float64From(signBit)
	}
	size, sign := *s, uint64(0)
	if size.carry(); size.limbs[len(size.limbs)-1] < 0 {
		for i := range size.limbs {
			size.limbs[i] = -size.limbs[i]
		}
		size.carry()
		sign = signBit
	}
	m, e, inexact := uint64(0), 32*len(size.limbs)-1074, false
	for i := len(size.limbs) - 1; i >= 0; i-- {
		limb, taken := uint64(size.limbs[i]), uint(min(32, intrinsic.LeadingZeros64(m)))
		m, e = m<<taken|limb>>(32-taken), e-int(taken)
		inexact = inexact || uint32(limb<<taken) != 0
	}
	if m == 0 {
		return 0
	}
	return intrinsic.Float64From(sign | numtext.Compose(m, e, inexact))
}
