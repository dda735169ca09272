package arm64

import (
	"fmt"

	"quince/arm64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/ssa"
)

type selector struct{ *codegen.Lowering }

// zero stands for the zero register, or for no operand.
const zero mach.VReg = 0

func isWide(v *ssa.Value) bool { return v.Rep.Bits() == 64 }

// emit adds i with the result d and the sources Rn, Rm and Ra, in that order.
func (s selector) emit(i asm.Inst, d mach.VReg, sources ...mach.VReg) {
	s.emitWith(pack(i, 0), i.Rn == asm.SP, mach.Def(d), zero, sources...)
}

// modify is emit for an instruction that keeps some bits of its destination, which starts as old.
func (s selector) modify(i asm.Inst, d, old mach.VReg, sources ...mach.VReg) {
	s.emitWith(pack(i, 0), false, mach.Reuse(d), old, sources...)
}

func (s selector) emitWith(in mach.Instr, fromSP bool, rd mach.Operand, old mach.VReg, sources ...mach.VReg) {
	operands := make([]mach.Operand, 0, 5)
	add := func(op mach.Operand, field mach.Op) {
		if op.V != zero {
			operands = append(operands, op)
			in.Op += field
		}
	}
	add(rd, hasRd)
	add(mach.Use(old), hasOld)
	for k, v := range sources {
		add(mach.Use(v), hasRn<<k)
	}
	if fromSP {
		in.Op += rnIsSP
	}
	s.Emit(in, operands...)
}

// regOrZero is Reg, for a field in which 31 means the zero register.
func (s selector) regOrZero(v *ssa.Value) mach.VReg {
	if v = s.Source(v); v.IsConst(0) && !v.Rep.IsFloat() {
		return zero
	}
	return s.Reg(v)
}

func (s selector) integer(value int64) mach.VReg {
	return s.Lowering.Constant(mach.Int, mach.Instr{Op: opInteger, Imm: value})
}

// pointer returns the register of an OpAddr or OpSlot with an offset added.
func (s selector) pointer(v *ssa.Value, offset int64) mach.VReg {
	if v.Op == ssa.OpSlot {
		return s.Lowering.Constant(mach.Int, mach.Instr{Op: opSlot, Flags: mach.UsesSlot, Ref: int32(v.AuxInt), Imm: offset})
	}
	return s.Lowering.Constant(mach.Int, mach.Instr{Op: opSymbol, Ref: s.Symbol(v.Name()), Imm: v.AuxInt + offset})
}

// Constant implements codegen.Selector.
func (Machine) Constant(l *codegen.Lowering, v *ssa.Value) mach.VReg {
	s := selector{l}
	if v.Op != ssa.OpConst {
		return s.pointer(v, 0)
	}
	bits := int64(uint64(v.AuxInt) & widthMask(v))
	if v.Rep.IsFloat() {
		return l.Constant(mach.Float, mach.Instr{Op: opFloat, Size: uint8(v.Rep.Bits() / 8), Imm: bits})
	}
	return s.integer(bits)
}

// floatOps and integerOps have the operations whose arguments are simply the sources of one instruction.
var floatOps = [256]asm.Op{
	ssa.OpAdd: asm.Fadd, ssa.OpSub: asm.Fsub, ssa.OpMul: asm.Fmul, ssa.OpDiv: asm.Fdiv, ssa.OpFusedMulAdd: asm.Fmadd,
	ssa.OpNeg: asm.Fneg, ssa.OpAbs: asm.Fabs, ssa.OpSqrt: asm.Fsqrt, ssa.OpMin: asm.Fmin, ssa.OpMax: asm.Fmax,
	ssa.OpFloor: asm.Frintm, ssa.OpCeil: asm.Frintp, ssa.OpTrunc: asm.Frintz, ssa.OpRoundEven: asm.Frintn,
	ssa.OpFloatResize: asm.Fcvt, ssa.OpBitcast: asm.FmovToFloat,
}

var integerOps = [256]asm.Op{
	ssa.OpDiv: asm.Sdiv, ssa.OpDivU: asm.Udiv, ssa.OpMulHigh: asm.Smulh, ssa.OpMulHighU: asm.Umulh,
	ssa.OpLeadingZeros: asm.Clz, ssa.OpReverseBytes: asm.Rev,
	ssa.OpFloatToJS: asm.Fjcvtzs, ssa.OpBitcast: asm.FmovToInt,
}

// Select implements codegen.Selector.
func (Machine) Select(l *codegen.Lowering, v *ssa.Value) {
	s := selector{l}
	table := &integerOps
	if v.Rep.IsFloat() {
		table = &floatOps
	}
	if op := table[v.Op]; op != 0 {
		var sources [3]mach.VReg
		for i, arg := range v.Args {
			sources[i] = s.Reg(arg)
		}
		s.emit(asm.Inst{Op: op, Wide: isWide(v)}, s.Reg(v), sources[:]...)
		return
	}
	switch v.Op {
	case ssa.OpAdd, ssa.OpSub:
		s.addOrSubtract(v)
	case ssa.OpNeg:
		s.emitShifted(asm.Sub, v, zero, s.Arg(v, 0))
	case ssa.OpNot:
		s.emitShifted(asm.Orn, v, zero, s.Arg(v, 0))
	case ssa.OpMul:
		s.multiply(v)
	case ssa.OpRem, ssa.OpRemU:
		s.remainder(v)
	case ssa.OpAnd, ssa.OpOr, ssa.OpXor:
		s.logical(v)
	case ssa.OpShl, ssa.OpShr, ssa.OpSar, ssa.OpRotateRight:
		s.shift(v)
	case ssa.OpLoadVector:
		s.emit(asm.Inst{Op: asm.LdrQ}, s.Reg(v), s.Reg(v.Args[0]))
	case ssa.OpStoreVector:
		s.emitWith(pack(asm.Inst{Op: asm.StrQ}, 0), false, mach.Use(s.Reg(v.Args[1])), zero, s.Reg(v.Args[0]))
	case ssa.OpVector:
		s.vector(v)
	case ssa.OpTrailingZeros, ssa.OpOnesCount:
		s.countBits(v)
	case ssa.OpEq, ssa.OpNe, ssa.OpLt, ssa.OpLe, ssa.OpLtU, ssa.OpLeU:
		s.setIf(v, s.compare(v))
	case ssa.OpSelect:
		s.choose(v)
	case ssa.OpSignExtend, ssa.OpZeroExtend, ssa.OpNarrow, ssa.OpIntToFloat, ssa.OpFloatToInt, ssa.OpTag, ssa.OpUntag:
		s.convert(v)
	case ssa.OpLoad, ssa.OpStore:
		s.access(v)
	default:
		s.special(v)
	}
}

func (s selector) special(v *ssa.Value) {
	switch v.Op {
	case ssa.OpCall:
		s.Call(mach.Instr{Op: opCall, Ref: s.Symbol(v.Callee().Name)}, v, 0)
	case ssa.OpCallIndirect:
		s.Call(pack(asm.Inst{Op: asm.Blr}, hasRn), v, indirectCode)
	case ssa.OpSyscall:
		operands := []mach.Operand{mach.FixedDef(s.Reg(v), 0), mach.FixedUse(s.Reg(v.Args[0]), syscallNumber)}
		for i, arg := range v.Args[1:] {
			operands = append(operands, mach.FixedUse(s.Reg(arg), mach.Reg(i)))
		}
		s.Emit(pack(asm.Inst{Op: asm.Svc}, 0), operands...)
	case ssa.OpFramePointer:
		s.Emit(mach.Instr{Op: opFramePointer, Flags: mach.NeedsFrame}, mach.Def(s.Reg(v)))
	case ssa.OpStackPointer:
		s.emit(asm.Inst{Op: asm.AddImm, Wide: true, Rn: asm.SP}, s.Reg(v))
	case ssa.OpResume, ssa.OpSwitchStack:
		in := mach.Instr{Op: opResume}
		if v.Op == ssa.OpSwitchStack {
			in.Op = opSwitchStack
		}
		if v.Block.Kind == ssa.Try {
			in.Flags = mach.IsCall
		}
		s.Emit(in, mach.FixedUse(s.Reg(v.Args[0]), 0), mach.FixedUse(s.Reg(v.Args[1]), 1))
	case ssa.OpCPUID:
		// There is no such instruction, and no feature that it would report.
		for i := range 2 {
			if result := s.Result(v, i); result != zero {
				s.emit(asm.Inst{Op: asm.Movz}, result)
			}
		}
	default:
		panic(fmt.Sprintf("arm64: no instruction for %s", v.Definition()))
	}
}

// clearsUpperHalf reports whether the 32-bit v is always made by an instruction that writes a W register.
func clearsUpperHalf(v *ssa.Value) bool {
	return v.Op >= ssa.OpAdd && v.Op <= ssa.OpSignExtend || v.Op == ssa.OpLoad || v.Op == ssa.OpFloatToInt || v.Op == ssa.OpFloatToJS
}

func (s selector) convert(v *ssa.Value) {
	const tagShift = 48
	x, wide := s.Arg(v, 0), isWide(v)
	switch v.Op {
	case ssa.OpSignExtend:
		if v.AuxInt == 32 && wide && x.Rep.Bits() == 32 && s.FoldsLoad(x) && x.Access.Size == 4 {
			s.emitAccess(asm.Ldrsw, mach.Def(s.Reg(v)), s.Address(x))
			return
		}
		s.emit(asm.Inst{Op: asm.Sbfx, Wide: wide, Imm: v.AuxInt}, s.Reg(v), s.Reg(x))
	case ssa.OpZeroExtend:
		if clearsUpperHalf(x) {
			s.Copy(v, s.Reg(x))
			return
		}
		s.emit(asm.Inst{Op: asm.Orr}, s.Reg(v), zero, s.Reg(x))
	case ssa.OpNarrow:
		s.Copy(v, s.Reg(x))
	case ssa.OpIntToFloat:
		op := [2]asm.Op{asm.Scvtf, asm.Ucvtf}
		if !wide {
			op = [2]asm.Op{asm.ScvtfS, asm.UcvtfS}
		}
		if x.Op == ssa.OpZeroExtend {
			s.emit(asm.Inst{Op: op[1]}, s.Reg(v), s.Reg(x.Args[0]))
			return
		}
		s.emit(asm.Inst{Op: op[0], Wide: isWide(x)}, s.Reg(v), s.Reg(x))
	case ssa.OpFloatToInt:
		double := s.Reg(x)
		if !isWide(x) {
			double = s.Temp(mach.Float)
			s.emit(asm.Inst{Op: asm.Fcvt, Wide: true}, double, s.Reg(x))
		}
		s.emit(asm.Inst{Op: asm.Fcvtzs, Wide: wide}, s.Reg(v), double)
	case ssa.OpTag:
		if tag := v.AuxInt << tagShift; asm.FitsLogical(uint64(tag), true) {
			s.emit(asm.Inst{Op: asm.OrrImm, Wide: true, Imm: tag}, s.Reg(v), s.Reg(x))
			return
		}
		s.modify(asm.Inst{Op: asm.Movk, Wide: true, Amount: tagShift, Imm: v.AuxInt}, s.Reg(v), s.Reg(x))
	case ssa.OpUntag:
		s.emit(asm.Inst{Op: asm.AndImm, Wide: true, Imm: 1<<tagShift - 1}, s.Reg(v), s.Reg(x))
	}
}

func (s selector) countBits(v *ssa.Value) {
	x, wide := s.Reg(v.Args[0]), isWide(v)
	if v.Op == ssa.OpTrailingZeros {
		reversed := s.Temp(mach.Int)
		s.emit(asm.Inst{Op: asm.Rbit, Wide: wide}, reversed, x)
		s.emit(asm.Inst{Op: asm.Clz, Wide: wide}, s.Reg(v), reversed)
		return
	}
	for _, i := range [...]asm.Inst{{Op: asm.FmovToFloat, Wide: wide}, {Op: asm.Cnt}, {Op: asm.Addv}} {
		next := s.Temp(mach.Float)
		s.emit(i, next, x)
		x = next
	}
	s.emit(asm.Inst{Op: asm.FmovToInt}, s.Reg(v), x)
}
