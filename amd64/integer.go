package amd64

import (
	"math/bits"

	"quince/amd64/asm"
	"quince/mach"
	"quince/ssa"
)

// binaryOp returns the two-address instruction for op, if it is one that can also write to memory.
func binaryOp(op ssa.Op) (asm.Op, bool) {
	switch op {
	case ssa.OpAdd:
		return asm.Add, true
	case ssa.OpSub:
		return asm.Sub, true
	case ssa.OpAnd:
		return asm.And, true
	case ssa.OpOr:
		return asm.Or, true
	case ssa.OpXor:
		return asm.Xor, true
	}
	return 0, false
}

func (s selector) integerArithmetic(v *ssa.Value) {
	size, x := sizeOf(v), s.Arg(v, 0)
	switch v.Op {
	case ssa.OpAdd:
		s.add(v)
	case ssa.OpSub:
		if y := s.Arg(v, 1); isImmediate(y) && fits32(-y.AuxInt) {
			s.lea(v, operand{mode: modeBase, base: s.low(x), disp: -y.AuxInt})
		} else {
			s.binary(asm.Sub, v, x, y)
		}
	case ssa.OpAnd:
		s.and(v)
	case ssa.OpOr, ssa.OpXor:
		op, _ := binaryOp(v.Op)
		x, y := s.commuted(v)
		s.binary(op, v, x, y)
	case ssa.OpMul:
		s.multiply(v)
	case ssa.OpMulHigh, ssa.OpMulHighU, ssa.OpDiv, ssa.OpDivU, ssa.OpRem, ssa.OpRemU:
		s.doubleWidth(v)
	case ssa.OpShl, ssa.OpShr, ssa.OpSar, ssa.OpRotateRight:
		s.shift(v, x, s.Arg(v, 1))
	case ssa.OpNeg:
		s.inPlace(plain(asm.Neg, size), v, x)
	case ssa.OpNot:
		s.inPlace(plain(asm.Not, size), v, x)
	case ssa.OpReverseBytes:
		s.inPlace(plain(asm.Bswap, size), v, x)
	case ssa.OpLeadingZeros:
		s.emit(plain(asm.Lzcnt, size), s.operand(x), s.def(v))
	case ssa.OpTrailingZeros:
		s.emit(plain(asm.Tzcnt, size), s.operand(x), s.def(v))
	case ssa.OpOnesCount:
		s.emit(plain(asm.Popcnt, size), s.operand(x), s.def(v))
	default:
		panic("amd64 has no integer " + v.Op.String())
	}
}

// inPlace computes v with an instruction that overwrites its only register, x.
func (s selector) inPlace(in mach.Instr, v, x *ssa.Value) {
	s.emit(in, register(s.low(x)), s.reuse(v))
}

// binary computes v with a two-address instruction. Only Imul has no form with an immediate.
func (s selector) binary(op asm.Op, v, x, y *ssa.Value) {
	if isImmediate(y) {
		s.inPlace(withImm(op.WithImm(), sizeOf(v), y.AuxInt), v, x)
		return
	}
	in, rm := plain(op, sizeOf(v)), s.operand(y)
	if rm.mode == modeRegister && op != asm.Sub {
		in.Flags = mach.Commutes
	}
	s.emit(in, rm, s.reuse(v), s.use(x))
}

func (s selector) lea(v *ssa.Value, sum operand) {
	s.emit(mach.Instr{Op: opLea, Code: uint16(asm.Lea), Size: sizeOf(v)}, sum, s.def(v))
}

// add takes up to two registers, a scale and a constant into one lea.
func (s selector) add(v *ssa.Value) {
	x, y := s.commuted(v)
	if s.addCarry(v, x, y) || s.addCarry(v, y, x) {
		return
	}
	if s.inMemory(y) {
		s.binary(asm.Add, v, x, y)
		return
	}
	sum := operand{mode: modeBase}
	if isImmediate(y) {
		sum.disp, y = y.AuxInt, nil
		if x.Op == ssa.OpAdd && s.Folds(x) {
			if a, b := s.commuted(x); b.Op != ssa.OpConst && !s.inMemory(b) {
				x, y = a, b
			}
		}
	} else if a, c, ok := s.foldedConstant(x, ssa.OpAdd); ok && fits32(c) {
		x, sum.disp = a, c
	} else if b, c, ok := s.foldedConstant(y, ssa.OpAdd); ok && fits32(c) {
		y, sum.disp = b, c
	}
	if index, shift := s.scaled(x); shift != 0 {
		x, y, sum.shift = y, index, shift
	} else if y != nil {
		y, sum.shift = s.scaled(y)
	}
	if x == nil {
		sum.mode = modeAbsolute
	} else {
		sum.base = s.low(x)
	}
	if y != nil {
		sum.index = s.low(y)
	}
	s.lea(v, sum)
}

// addCarry selects x + (a < b ? 1 : 0) for an unsigned comparison, as long arithmetic has it.
func (s selector) addCarry(v, x, y *ssa.Value) bool {
	if y.Op != ssa.OpSelect || !s.Folds(y) || !s.Arg(y, 1).IsConst(1) || !s.Arg(y, 2).IsConst(0) {
		return false
	}
	less := s.Arg(y, 0)
	if less.Op != ssa.OpLtU || !s.Near(less) {
		return false
	}
	a, b := s.Operands(less)
	t := test{in: plain(asm.Cmp, sizeOf(a)), reg: s.Reg(a), rm: register(s.Reg(b))}
	t.in.Width = sizeOf(v)
	s.emitComparing(opAddCarry, t, s.reuse(v), s.use(x))
	return true
}

// foldedConstant matches v as op applied to x and a constant, with no other use.
func (s selector) foldedConstant(v *ssa.Value, op ssa.Op) (x *ssa.Value, constant int64, ok bool) {
	x, constant, ok = s.WithConstant(v, op)
	return x, constant, ok && s.Folds(v)
}

// scaled returns v as x shifted left by at most 3.
func (s selector) scaled(v *ssa.Value) (x *ssa.Value, shift uint8) {
	if x, c, ok := s.foldedConstant(v, ssa.OpShl); ok && c >= 1 && c <= 3 {
		return x, uint8(c)
	}
	if x, c, ok := s.foldedConstant(v, ssa.OpMul); ok && (c == 2 || c == 4 || c == 8) {
		return x, uint8(bits.TrailingZeros64(uint64(c)))
	}
	return v, 0
}

func (s selector) multiply(v *ssa.Value) {
	x, y := s.commuted(v)
	switch c := y.AuxInt; {
	case !isImmediate(y):
		s.binary(asm.Imul, v, x, y)
	case c == 3 || c == 5 || c == 9:
		s.lea(v, operand{mode: modeBase, base: s.low(x), index: s.low(x), shift: uint8(bits.TrailingZeros64(uint64(c - 1)))})
	case c > 0 && c&(c-1) == 0:
		s.shiftBy(ssa.OpShl, v, x, int64(bits.TrailingZeros64(uint64(c))))
	default:
		s.emit(withImm(asm.ImulImm, sizeOf(v), c), s.beside(x), s.def(v))
	}
}

// doubleWidth selects the operations that work on RDX:RAX.
func (s selector) doubleWidth(v *ssa.Value) {
	in, result, other := mach.Instr{Op: opDivide, Code: uint16(asm.Div), Size: sizeOf(v)}, rdx, rax
	switch v.Op {
	case ssa.OpMulHigh:
		in = plain(asm.ImulWide, 8)
	case ssa.OpMulHighU:
		in = plain(asm.MulWide, 8)
	case ssa.OpDiv, ssa.OpRem:
		in.Code = uint16(asm.Idiv)
	}
	if v.Op == ssa.OpDiv || v.Op == ssa.OpDivU {
		result, other = rax, rdx
	}
	x, y := s.Operands(v)
	s.emit(in, s.operand(y), mach.FixedDef(s.Reg(v), result), s.clobber(other), mach.FixedUse(s.low(x), rax))
}

func (s selector) and(v *ssa.Value) {
	x, y := s.commuted(v)
	if y.Op == ssa.OpConst {
		s.mask(v, x, y)
		return
	}
	size := sizeOf(v)
	for _, pair := range [...][2]*ssa.Value{{x, y}, {y, x}} {
		a, b := pair[0], pair[1]
		if !s.Folds(b) {
			continue
		}
		inner, minusOne := b.Args, false
		if len(inner) == 2 {
			minusOne = s.Arg(b, 1).IsConst(-1)
		}
		switch {
		case b.Op == ssa.OpNot, b.Op == ssa.OpXor && minusOne:
			s.emit(plain(asm.Andn, size), s.operand(a), s.def(v), s.use(inner[0]))
		case b.Op == ssa.OpNeg && s.Arg(b, 0) == a:
			s.emit(plain(asm.Blsi, size), register(s.low(a)), s.def(v))
		case (b.Op == ssa.OpAdd && minusOne || b.Op == ssa.OpSub && s.Arg(b, 1).IsConst(1)) && s.Arg(b, 0) == a:
			s.emit(plain(asm.Blsr, size), register(s.low(a)), s.def(v))
		default:
			continue
		}
		return
	}
	s.binary(asm.And, v, x, y)
}

// mask computes v as x and a constant.
func (s selector) mask(v, x, constant *ssa.Value) {
	size := sizeOf(v)
	mask := unsigned(constant.AuxInt, size)
	width := int64(bits.Len64(mask))
	isLow := mask != 0 && mask&(mask+1) == 0
	if source, start, ok := s.shiftedRight(x); ok && isLow && start+width <= 8*int64(size) {
		// One instruction and one cycle on AMD's processors; no worse than two on Intel's.
		s.emit(plain(asm.Bextr, size), s.operand(source), s.def(v), mach.Use(s.integer(width<<8|start)))
		return
	}
	switch {
	case isLow && (width == 8 || width == 16 || width == 32):
		from := uint8(width / 8)
		s.emit(extension(from, size, false), s.part(x, from), s.def(v))
	case width <= 32:
		s.inPlace(withImm(asm.AndImm, 4, int64(mask)), v, x)
	case isLow:
		s.emit(plain(asm.Bzhi, 8), s.operand(x), s.def(v), mach.Use(s.integer(width)))
	default:
		s.binary(asm.And, v, x, constant)
	}
}

// shiftedRight matches v as x shifted right, with either fill, by a constant, with no other use.
func (s selector) shiftedRight(v *ssa.Value) (x *ssa.Value, count int64, ok bool) {
	if v.Op != ssa.OpShr && v.Op != ssa.OpSar {
		return nil, 0, false
	}
	x, count, ok = s.foldedConstant(v, v.Op)
	return x, count & int64(v.Rep.Bits()-1), ok
}

func (s selector) shift(v, x, count *ssa.Value) {
	size, all := sizeOf(v), int64(v.Rep.Bits()-1)
	if count.Op == ssa.OpConst {
		s.shiftBy(v.Op, v, x, count.AuxInt&all)
		return
	}
	if n, mask, ok := s.WithConstant(count, ssa.OpAnd); ok && mask&all == all && s.Near(count) {
		count = n
	}
	op := asm.Shlx
	switch v.Op {
	case ssa.OpRotateRight:
		s.emit(plain(asm.RorCL, size), register(s.Reg(x)), mach.FixedUse(s.low(count), rcx), s.reuse(v))
		return
	case ssa.OpShr:
		op = asm.Shrx
	case ssa.OpSar:
		op = asm.Sarx
	}
	s.emit(plain(op, size), s.operand(x), s.def(v), s.use(count))
}

func (s selector) shiftBy(op ssa.Op, v, x *ssa.Value, count int64) {
	size := sizeOf(v)
	kept := 8*int64(size) - count
	switch {
	case count == 0:
		s.Copy(v, s.Reg(x))
	case op == ssa.OpRotateRight:
		s.emit(withImm(asm.Rorx, size, count), s.beside(x), s.def(v))
	case op == ssa.OpShl && count == 1:
		s.lea(v, operand{mode: modeBase, base: s.low(x), index: s.low(x)})
	case op == ssa.OpShl && count <= 3:
		s.lea(v, operand{mode: modeAbsolute, index: s.low(x), shift: uint8(count)})
	case op == ssa.OpShl:
		s.inPlace(withImm(asm.ShlImm, size, count), v, x)
	case kept != 8 && kept != 16 && kept != 32:
		s.shiftRight(op, v, x, count)
	default:
		in := extension(uint8(kept/8), size, op == ssa.OpSar)
		if load := s.loadOf(x, size); load != nil {
			s.emit(in, s.memory(load, count/8), s.def(v))
		} else if y, left, ok := s.foldedConstant(x, ssa.OpShl); ok && left == count {
			s.emit(in, s.part(y, uint8(kept/8)), s.def(v))
		} else {
			s.shiftRight(op, v, x, count)
		}
	}
}

func (s selector) shiftRight(op ssa.Op, v, x *ssa.Value, count int64) {
	in := withImm(asm.ShrImm, sizeOf(v), count)
	if op == ssa.OpSar {
		in.Code = uint16(asm.SarImm)
	}
	s.inPlace(in, v, x)
}
