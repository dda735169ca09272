package opt

import (
	"math/bits"

	"quince/ssa"
)

// divide replaces a division or remainder by a positive constant with shifts and a multiplication
// by its reciprocal (Granlund and Montgomery, "Division by invariant integers using multiplication").
func (s *simplifier) divide(v, x *ssa.Value, divisor int64) *ssa.Value {
	rep := v.Rep
	signed := v.Op == ssa.OpDiv || v.Op == ssa.OpRem
	d := uint64(divisor) & mask(rep)
	if d == 0 || signed && divisor < 0 || d >= 1<<63 {
		return nil
	}
	signed = signed && possibleBits(x, 0) > mask(rep)>>1
	remainder := v.Op == ssa.OpRem || v.Op == ssa.OpRemU
	if remainder && !signed && d&(d-1) == 0 {
		return s.withConstant(ssa.OpAnd, x, d-1)
	}
	var quotient *ssa.Value
	if signed {
		quotient = s.signedQuotient(x, d)
	} else {
		quotient = s.unsignedQuotient(x, d)
	}
	if remainder {
		return s.emit(ssa.OpSub, rep, x, s.withConstant(ssa.OpMul, quotient, d))
	}
	return quotient
}

func (s *simplifier) withConstant(op ssa.Op, x *ssa.Value, c uint64) *ssa.Value {
	return s.emit(op, x.Rep, x, s.constant(x.Rep, int64(c)))
}

// reciprocal returns 2^(64+shift) / d, rounded up, where that fits 64 bits.
func reciprocal(d uint64, shift uint64) uint64 {
	q, _ := bits.Div64(1<<shift, 0, d)
	return q + 1
}

func (s *simplifier) unsignedQuotient(x *ssa.Value, d uint64) *ssa.Value {
	log := uint64(bits.Len64(d) - 1)
	switch {
	case d&(d-1) == 0:
		return s.withConstant(ssa.OpShr, x, log)
	case x.Rep.Bits() == 32:
		wide := s.emit(ssa.OpZeroExtend, ssa.I64, x)
		return s.emit(ssa.OpNarrow, x.Rep, s.withConstant(ssa.OpMulHighU, wide, reciprocal(d, 0)))
	}
	if m := reciprocal(d, log); m*d <= 1<<log || possibleBits(x, 0) < 1<<63 {
		return s.withConstant(ssa.OpShr, s.withConstant(ssa.OpMulHighU, x, m), log)
	}
	// The reciprocal needs 65 bits: multiply by the low 64, and add x without overflow.
	low, _ := bits.Div64(2<<log-d, 0, d)
	t := s.withConstant(ssa.OpMulHighU, x, low+1)
	half := s.withConstant(ssa.OpShr, s.emit(ssa.OpSub, x.Rep, x, t), 1)
	return s.withConstant(ssa.OpShr, s.emit(ssa.OpAdd, x.Rep, half, t), log)
}

func (s *simplifier) signedQuotient(x *ssa.Value, d uint64) *ssa.Value {
	if d == 1 {
		return x
	}
	width, log := uint64(x.Rep.Bits()), uint64(bits.Len64(d)-1)
	sign := s.withConstant(ssa.OpSar, x, width-1)
	var floor *ssa.Value
	switch {
	case d&(d-1) == 0:
		return s.withConstant(ssa.OpSar, s.emit(ssa.OpAdd, x.Rep, x, s.withConstant(ssa.OpShr, sign, width-log)), log)
	case width == 32:
		product := s.withConstant(ssa.OpMul, s.emitAux(ssa.OpSignExtend, ssa.I64, 32, x), 1<<(32+log)/d+1)
		floor = s.emit(ssa.OpNarrow, x.Rep, s.withConstant(ssa.OpSar, product, 32+log))
	default:
		high := s.withConstant(ssa.OpMulHigh, x, reciprocal(d, log))
		floor = s.withConstant(ssa.OpSar, s.emit(ssa.OpAdd, x.Rep, high, x), log)
	}
	return s.emit(ssa.OpSub, x.Rep, floor, sign)
}
