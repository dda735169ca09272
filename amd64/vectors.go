package amd64

import (
	"math/bits"

	"quince/amd64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/ssa"
	"quince/target"
)

var (
	floatLanes = map[ssa.Op]asm.Op{ssa.OpAdd: asm.Addp, ssa.OpSub: asm.Subp, ssa.OpMul: asm.Mulp, ssa.OpDiv: asm.Divp, ssa.OpSqrt: asm.Sqrtp}
	// integerLanes is by the logarithm of a lane's size.
	integerLanes = map[ssa.Op][4]asm.Op{
		ssa.OpParam: {asm.Spread8, asm.Spread16, asm.Spread32, asm.Spread64},
		ssa.OpAdd:   {asm.Paddb, asm.Paddw, asm.Paddd},
		ssa.OpSub:   {asm.Psubb, asm.Psubw, asm.Psubd},
		ssa.OpMul:   {1: asm.Pmullw, 2: asm.Pmulld},
		ssa.OpAnd:   {asm.Pand, asm.Pand, asm.Pand},
		ssa.OpOr:    {asm.Por, asm.Por, asm.Por},
		ssa.OpXor:   {asm.Pxor, asm.Pxor, asm.Pxor},
		ssa.OpShl:   {2: asm.Psllvd},
		ssa.OpShr:   {2: asm.Psrlvd},
		ssa.OpSar:   {2: asm.Psravd},
	}
)

// EncodeLanes implements codegen.Encoder.
func (Machine) EncodeLanes(emitter *codegen.Emitter, l codegen.Lanes) {
	e, to, a := encoder{emitter}, physical(l.To), physical(l.A)
	inst := asm.Inst{Op: integerLanes[l.Op][bits.TrailingZeros8(l.Size)], Size: l.Size, Reg: to, Aux: a, RM: asm.R(physical(l.B))}
	element := asm.Indexed(physical(l.B), physical(l.Offset), 1, 0)
	switch {
	case l.Op == ssa.OpParam:
		e.registers(asm.MovToFloat, 8, to, a)
		inst.RM = asm.R(to)
	case l.Op == ssa.OpLoad:
		inst.Op, inst.RM = asm.Load256, element
	case l.Op == ssa.OpStore:
		inst.Op, inst.Reg, inst.RM = asm.Store256, a, element
	case l.IsFloat:
		inst.Op = floatLanes[l.Op]
	}
	e.put(inst)
}

// EncodeVectorTurn implements codegen.Encoder.
func (Machine) EncodeVectorTurn(emitter *codegen.Emitter, offset mach.Reg, top codegen.Label) {
	e := encoder{emitter}
	e.put(asm.Inst{Op: asm.AddImm, Size: 8, RM: asm.R(physical(offset)), Imm: target.LinuxAMD64.VectorBytes()})
	e.branch(asm.NotEqual, top)
}

func (s selector) vectorAt(address *ssa.Value) operand {
	if base, offset, ok := s.foldedConstant(s.Source(address), ssa.OpAdd); ok && isNearby(offset) {
		return operand{mode: modeBase, base: s.Reg(base), disp: offset}
	}
	return operand{mode: modeBase, base: s.Reg(address)}
}

var vectorOps = map[ssa.VectorOp]asm.Op{
	ssa.Spread8: asm.Spread8, ssa.Spread32: asm.Spread32, ssa.AndBits: asm.Pand, ssa.OrBits: asm.Por, ssa.XorBits: asm.Pxor, ssa.Add8: asm.Paddb, ssa.Add32: asm.Paddd,
	ssa.Excess8: asm.Psubusb, ssa.Multiply16: asm.Pmullw, ssa.Equal8: asm.Pcmpeqb, ssa.Equal16: asm.Pcmpeqw, ssa.Greater8: asm.Pcmpgtb,
	ssa.Shuffle: asm.Pshufb, ssa.ShiftLeft32: asm.Pslld, ssa.ShiftRight32: asm.Psrld,
}

// vector selects an OpVector.
func (s selector) vector(v *ssa.Value) {
	arg := func(i int) mach.VReg { return s.Reg(v.Args[i]) }
	temp := func() mach.VReg { return s.Temp(mach.Float) }
	three := func(op asm.Op, imm int64, d, a, b mach.VReg) mach.VReg {
		s.emit(withImm(op, 16, imm), register(b), mach.Def(d), mach.Use(a))
		return d
	}
	two := func(op asm.Op, imm int64, d, a, b mach.VReg, more ...mach.Operand) mach.VReg {
		s.emit(withImm(op, 16, imm), register(b), append([]mach.Operand{mach.Reuse(d), mach.Use(a)}, more...)...)
		return d
	}
	d := s.Reg(v)
	switch op := ssa.VectorOp(v.AuxInt); op {
	case ssa.Spread8, ssa.Spread32:
		one := temp()
		s.emit(plain(asm.MovToFloat, 4), register(arg(0)), mach.Def(one))
		s.emit(plain(vectorOps[op], 16), register(one), mach.Def(d))
	case ssa.ByteMask:
		s.emit(plain(asm.ByteSigns, 4), register(arg(0)), mach.Def(d))
	case ssa.ShiftLeft32, ssa.ShiftRight32:
		s.emit(withImm(vectorOps[op], 16, v.Args[1].AuxInt), register(arg(0)), mach.Def(d))
	case ssa.SHA1Rounds:
		two(asm.Sha1rnds4, v.Args[4].AuxInt, d, arg(0), two(asm.Sha1nexte, 0, temp(), arg(1), arg(2)))
	case ssa.SHA1Schedule:
		two(asm.Sha1msg2, 0, d, three(asm.Pxor, 0, temp(), two(asm.Sha1msg1, 0, temp(), arg(0), arg(1)), arg(2)), arg(3))
	case ssa.SHA256First:
		two(asm.Sha256rnds2, 0, d, arg(0), arg(1), mach.FixedUse(arg(2), mach.FirstFloat))
	case ssa.SHA256Second:
		two(asm.Sha256rnds2, 0, d, arg(1), arg(3), mach.FixedUse(three(asm.Palignr, 8, temp(), arg(2), arg(2)), mach.FirstFloat))
	case ssa.SHA256Schedule:
		sum := three(asm.Paddd, 0, temp(), two(asm.Sha256msg1, 0, temp(), arg(0), arg(1)), three(asm.Palignr, 4, temp(), arg(3), arg(2)))
		two(asm.Sha256msg2, 0, d, sum, arg(3))
	default:
		three(vectorOps[op], 0, d, arg(0), arg(1))
	}
}
