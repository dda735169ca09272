package arm64

import (
	"math/bits"

	"quince/arm64/asm"
	"quince/mach"
	"quince/ssa"
)

func widthMask(v *ssa.Value) uint64 { return ^uint64(0) >> (64 - v.Rep.Bits()) }

// A modified is a value that Rm can be, by shifting or extending x.
type modified struct {
	x      *ssa.Value
	mod    asm.Modifier
	amount uint8
}

func (m modified) inst(op asm.Op, wide bool) asm.Inst {
	return asm.Inst{Op: op, Wide: wide, Mod: m.mod, Amount: m.amount}
}

// constantShift matches v as a shift or rotation by a constant.
func (s selector) constantShift(v *ssa.Value) (modified, bool) {
	if v.Op < ssa.OpShl || v.Op > ssa.OpRotateRight || s.Arg(v, 1).Op != ssa.OpConst {
		return modified{x: v}, false
	}
	mod := [...]asm.Modifier{asm.LSL, asm.LSR, asm.ASR, asm.ROR}[v.Op-ssa.OpShl]
	return modified{s.Arg(v, 0), mod, uint8(s.Arg(v, 1).AuxInt) & uint8(v.Rep.Bits()-1)}, true
}

// shifted returns v as an operand of a logical instruction, and whether anything was folded.
func (s selector) shifted(v *ssa.Value) (modified, bool) {
	if m, ok := s.constantShift(v); ok && s.Folds(v) {
		if m.mod == asm.LSL && m.amount >= 32 && m.x.Op == ssa.OpZeroExtend {
			m.x = s.Arg(m.x, 0) // the upper half is shifted out
		}
		return m, true
	}
	return modified{x: v}, false
}

// extension matches v as the low bits of something, extended.
func (s selector) extension(v *ssa.Value) (modified, bool) {
	if !s.Near(v) {
		return modified{}, false
	}
	switch x, mask, isMask := s.WithConstant(v, ssa.OpAnd); {
	case v.Op == ssa.OpZeroExtend && !clearsUpperHalf(s.Arg(v, 0)):
		return modified{x: s.Arg(v, 0), mod: asm.UXTW}, true
	case v.Op == ssa.OpSignExtend && s.Folds(v):
		return modified{x: s.Arg(v, 0), mod: [...]asm.Modifier{asm.SXTB, asm.SXTH, asm.SXTW}[v.AuxInt/16]}, true
	case isMask && mask == 0xff && s.Folds(v):
		return modified{x: x, mod: asm.UXTB}, true
	case isMask && mask == 0xffff && s.Folds(v):
		return modified{x: x, mod: asm.UXTH}, true
	}
	return modified{}, false
}

// addend returns v as an operand of an addition, subtraction or comparison, and whether anything was
// folded. With an extension, Rn cannot be the zero register.
func (s selector) addend(v *ssa.Value) (modified, bool) {
	m, folded := s.shifted(v)
	if m.mod == asm.ROR {
		return modified{x: v}, false
	}
	if m.mod == asm.LSL && m.amount <= 4 {
		if e, ok := s.extension(m.x); ok {
			e.amount = m.amount
			return e, true
		}
	}
	return m, folded
}

// emitShifted computes v as first op y, with a shift of y folded in.
func (s selector) emitShifted(op asm.Op, v *ssa.Value, first mach.VReg, y *ssa.Value) {
	m, _ := s.shifted(y)
	if op == asm.Sub && m.mod == asm.ROR {
		m = modified{x: y}
	}
	s.emit(m.inst(op, isWide(v)), s.Reg(v), first, s.Reg(m.x))
}

// addImmediate computes d = x + c.
func (s selector) addImmediate(d, x mach.VReg, c int64, wide bool) {
	op, size := asm.AddImm, c
	if c < 0 {
		op, size = asm.SubImm, -c
	}
	switch {
	case asm.FitsAdd(size):
		s.emit(asm.Inst{Op: op, Wide: wide, Imm: size}, d, x)
	case wide:
		s.emit(asm.Inst{Op: asm.Add, Wide: true}, d, x, s.integer(c))
	default:
		s.emit(asm.Inst{Op: asm.Add}, d, x, s.integer(int64(uint32(c))))
	}
}

func (s selector) addOrSubtract(v *ssa.Value) {
	x, y := s.Operands(v)
	wide, isAdd := isWide(v), v.Op == ssa.OpAdd
	isProduct := func(p *ssa.Value) bool { return p.Op == ssa.OpMul && s.Folds(p) && !s.isCheapProduct(p) }
	if y.Op == ssa.OpConst && !isProduct(x) {
		c := y.AuxInt
		if !isAdd {
			c = -c
		}
		s.addImmediate(s.Reg(v), s.Reg(x), c, wide)
		return
	}
	if isAdd && !isProduct(y) {
		_, xFolds := s.addend(x)
		if _, yFolds := s.addend(y); isProduct(x) || xFolds && !yFolds {
			x, y = y, x
		}
	}
	if isProduct(y) {
		s.multiplyAdd(v, y, s.Reg(x), isAdd)
		return
	}
	op := asm.Sub
	if isAdd {
		op = asm.Add
	}
	if x.IsConst(0) && !isAdd {
		s.emitShifted(asm.Sub, v, zero, y)
		return
	}
	m, _ := s.addend(y)
	s.emit(m.inst(op, wide), s.Reg(v), s.Reg(x), s.Reg(m.x))
}

// isCheapProduct reports whether p multiplies by 2^n or 2^n+1, which takes a shift or an addition.
func (s selector) isCheapProduct(p *ssa.Value) bool {
	_, c, ok := s.WithConstant(p, ssa.OpMul)
	return ok && c > 1 && bits.OnesCount64(uint64(c&^1)) == 1
}

func (s selector) multiply(v *ssa.Value) {
	if !s.isCheapProduct(v) {
		s.multiplyAdd(v, v, zero, true)
		return
	}
	x, c, _ := s.WithConstant(v, ssa.OpMul)
	i := asm.Inst{Op: asm.LslImm, Wide: isWide(v), Amount: uint8(bits.Len64(uint64(c)) - 1)}
	if c&1 == 0 {
		s.emit(i, s.Reg(v), s.Reg(x))
		return
	}
	i.Op = asm.Add
	s.emit(i, s.Reg(v), s.Reg(x), s.Reg(x))
}

// multiplyAdd computes v as sum plus or minus a product.
func (s selector) multiplyAdd(v, product *ssa.Value, sum mach.VReg, isAdd bool) {
	x, y := s.Operands(product)
	ops := [2]asm.Op{asm.Madd, asm.Msub}
	if isWide(v) && s.Near(x) {
		isSigned := func(e *ssa.Value) bool { return e.Op == ssa.OpSignExtend && e.AuxInt == 32 }
		isConst := y.Op == ssa.OpConst
		long := true
		switch {
		case isSigned(x) && (isSigned(y) && s.Near(y) || isConst && y.AuxInt == int64(int32(y.AuxInt))):
			ops = [2]asm.Op{asm.Smaddl, asm.Smsubl}
		case x.Op == ssa.OpZeroExtend && (y.Op == ssa.OpZeroExtend && s.Near(y) || isConst && y.AuxInt>>32 == 0):
			ops = [2]asm.Op{asm.Umaddl, asm.Umsubl}
		default:
			long = false
		}
		if long {
			if x = x.Args[0]; !isConst {
				y = y.Args[0]
			}
		}
	}
	op := ops[1]
	if isAdd {
		op = ops[0]
	}
	s.emit(asm.Inst{Op: op, Wide: isWide(v)}, s.Reg(v), s.Reg(x), s.Reg(y), sum)
}

func (s selector) remainder(v *ssa.Value) {
	divide := asm.Sdiv
	if v.Op == ssa.OpRemU {
		divide = asm.Udiv
	}
	x, y, quotient := s.Reg(v.Args[0]), s.Reg(v.Args[1]), s.Temp(mach.Int)
	s.emit(asm.Inst{Op: divide, Wide: isWide(v)}, quotient, x, y)
	s.emit(asm.Inst{Op: asm.Msub, Wide: isWide(v)}, s.Reg(v), quotient, y, x)
}

// logicalOps has the register, inverted and immediate forms of And, Or and Xor.
var logicalOps = [...]struct{ plain, inverted, immediate asm.Op }{
	{asm.And, asm.Bic, asm.AndImm},
	{asm.Orr, asm.Orn, asm.OrrImm},
	{asm.Eor, asm.Eon, asm.EorImm},
}

func (s selector) logical(v *ssa.Value) {
	if condition, negated := s.Condition(v); v.Rep == ssa.Bool && negated && s.Folds(condition) && s.FoldsComparison(condition) {
		s.setIf(v, s.compare(condition).Not())
		return
	}
	if s.bitField(v) || s.insertField(v) || s.doubleShift(v) {
		return
	}
	x, y := s.Operands(v)
	ops, wide := logicalOps[v.Op-ssa.OpAnd], isWide(v)
	if y.Op == ssa.OpConst {
		if asm.FitsLogical(uint64(y.AuxInt), wide) {
			s.emit(asm.Inst{Op: ops.immediate, Wide: wide, Imm: y.AuxInt}, s.Reg(v), s.Reg(x))
			return
		}
		// Putting a tag on 32 bits is an addition, which can extend its operand.
		if v.Op == ssa.OpOr && x.Op == ssa.OpZeroExtend && uint32(y.AuxInt) == 0 {
			s.emit(asm.Inst{Op: asm.Add, Wide: true, Mod: asm.UXTW}, s.Reg(v), s.Reg(y), s.Reg(x.Args[0]))
			return
		}
	}
	inverts := func(e *ssa.Value) bool { return e.Op == ssa.OpNot && s.Folds(e) }
	_, xFolds := s.shifted(x)
	if _, yFolds := s.shifted(y); !inverts(y) && (inverts(x) || xFolds && !yFolds) {
		x, y = y, x
	}
	if inverts(y) {
		s.emitShifted(ops.inverted, v, s.Reg(x), s.Arg(y, 0))
		return
	}
	s.emitShifted(ops.plain, v, s.Reg(x), y)
}

func (s selector) shift(v *ssa.Value) {
	m, isConstant := s.constantShift(v)
	if !isConstant {
		count := s.Arg(v, 1)
		// The instruction takes the count modulo the width by itself.
		low := int64(v.Rep.Bits() - 1)
		if x, mask, ok := s.WithConstant(count, ssa.OpAnd); ok && mask&low == low && s.Near(count) {
			count = x
		}
		op := [...]asm.Op{asm.Lslv, asm.Lsrv, asm.Asrv, asm.Rorv}[v.Op-ssa.OpShl]
		s.emit(asm.Inst{Op: op, Wide: isWide(v)}, s.Reg(v), s.Reg(v.Args[0]), s.Reg(count))
		return
	}
	if !s.bitField(v) {
		op := [...]asm.Op{asm.LslImm, asm.LsrImm, asm.AsrImm, asm.RorImm}[m.mod]
		s.emit(asm.Inst{Op: op, Wide: isWide(v), Amount: m.amount}, s.Reg(v), s.Reg(m.x))
	}
}
