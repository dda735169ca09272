package arm64

import (
	"math/bits"

	"quince/arm64/asm"
	"quince/ssa"
)

// A field is a run of bits of x, moved to another place. The bits below it are zero, and those above
// are zero or copies of its highest. Shifts and masks of a field are often fields again:
//
//	(x >> 16) & 255     8 bits from 16 to 0, which is one ubfx
type field struct {
	x               *ssa.Value
	from, to, width int
	signed          bool
	steps           int // how many operations it stands for
}

// run returns the place and length of the only run of ones in mask.
func run(mask uint64) (start, length int, ok bool) {
	start, length = bits.TrailingZeros64(mask), bits.OnesCount64(mask)
	return start, length, mask != 0 && bits.Len64(mask) == start+length
}

// fieldOf describes v as a field, by looking through at most depth operations.
func (s selector) fieldOf(v *ssa.Value, depth int) field {
	size := v.Rep.Bits()
	whole := field{x: v, width: size}
	if depth == 0 || !s.Near(v) {
		return whole
	}
	var f field
	m, isShift := s.constantShift(v)
	x, mask, isMask := s.WithConstant(v, ssa.OpAnd)
	switch {
	case v.Op == ssa.OpZeroExtend:
		f = field{x: s.Arg(v, 0), width: 32}
	case v.Op == ssa.OpSignExtend:
		f = field{x: s.Arg(v, 0), width: int(v.AuxInt), signed: true}
	case isMask:
		start, length, ok := run(uint64(mask) & widthMask(v))
		if f = s.fieldOf(x, depth-1); !ok || f.signed && start+length > f.to+f.width {
			return whole
		}
		f.signed = false
		f.clip(start, start+length)
	case isShift && m.mod == asm.LSL:
		f = s.fieldOf(m.x, depth-1)
		f.to += int(m.amount)
		f.clip(0, size)
	case isShift && m.mod != asm.ROR:
		f = s.fieldOf(m.x, depth-1)
		if f.to+f.width == size {
			f.signed = m.mod == asm.ASR
		} else if f.signed && m.mod == asm.LSR {
			return whole
		}
		f.to -= int(m.amount)
		f.clip(0, size)
	default:
		return whole
	}
	if f.width <= 0 {
		return whole
	}
	f.steps++
	return f
}

// clip keeps the bits that land from start up to end.
func (f *field) clip(start, end int) {
	if cut := start - f.to; cut > 0 {
		f.from, f.to, f.width = f.from+cut, start, f.width-cut
	}
	f.width = min(f.width, end-f.to)
}

// inst returns the instruction that moves f, given those for a field that ends up at bit 0 and for
// one that starts there. No instruction moves any other.
func (f field) inst(extract, insert asm.Op, wide bool) (asm.Inst, bool) {
	if f.to == 0 {
		return asm.Inst{Op: extract, Wide: wide, Amount: uint8(f.from), Imm: int64(f.width)}, true
	}
	return asm.Inst{Op: insert, Wide: wide, Amount: uint8(f.to), Imm: int64(f.width)}, f.from == 0
}

// bitField computes v with one instruction if it is two shifts, masks or extensions.
func (s selector) bitField(v *ssa.Value) bool {
	f := s.fieldOf(v, 2)
	i, ok := f.inst(asm.Ubfx, asm.Ubfiz, isWide(v))
	if f.signed {
		i, ok = f.inst(asm.Sbfx, asm.Sbfiz, isWide(v))
	}
	if ok = ok && f.steps == 2; ok {
		s.emit(i, s.Reg(v), s.Reg(f.x))
	}
	return ok
}

// insertField computes (x & ^mask) | field, where the field fills the mask.
func (s selector) insertField(v *ssa.Value) bool {
	if v.Op != ssa.OpOr {
		return false
	}
	for k := range 2 {
		kept := s.Arg(v, k)
		x, mask, ok := s.WithConstant(kept, ssa.OpAnd)
		if !ok || !s.Folds(kept) {
			continue
		}
		start, length, ok := run(^uint64(mask) & widthMask(v))
		f := s.fieldOf(s.Arg(v, 1-k), 2)
		if i, exists := f.inst(asm.Bfxil, asm.Bfi, isWide(v)); ok && exists && !f.signed && f.to == start && f.width == length {
			s.modify(i, s.Reg(v), s.Reg(x), s.Reg(f.x))
			return true
		}
	}
	return false
}

// doubleShift computes (x << n) | (y >>> width-n), which is a rotation if x is y.
func (s selector) doubleShift(v *ssa.Value) bool {
	high, low := s.Arg(v, 0), s.Arg(v, 1)
	if high.Op != ssa.OpShl {
		high, low = low, high
	}
	if v.Op == ssa.OpAnd || high.Op != ssa.OpShl || low.Op != ssa.OpShr || !s.Near(high) || !s.Near(low) {
		return false
	}
	left, leftOK := s.constantShift(high)
	right, rightOK := s.constantShift(low)
	if !leftOK || !rightOK || int(left.amount+right.amount) != v.Rep.Bits() {
		return false
	}
	s.emit(asm.Inst{Op: asm.Extr, Wide: isWide(v), Amount: right.amount}, s.Reg(v), s.Reg(left.x), s.Reg(right.x))
	return true
}
