package arm64

import (
	"math/bits"

	"quince/arm64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/ssa"
	"quince/target"
)

var (
	floatLanes = map[ssa.Op]asm.Op{ssa.OpAdd: asm.FaddV, ssa.OpSub: asm.FsubV, ssa.OpMul: asm.FmulV, ssa.OpDiv: asm.FdivV, ssa.OpSqrt: asm.FsqrtV}
	// integerLanes is by the logarithm of a lane's size.
	integerLanes = map[ssa.Op][4]asm.Op{
		ssa.OpParam: {asm.Dup, asm.Dup8H, asm.Dup4S, asm.Dup2D},
		ssa.OpAdd:   {asm.Add16B, asm.Add8H, asm.Add4S},
		ssa.OpSub:   {asm.Sub16B, asm.Sub8H, asm.Sub4S},
		ssa.OpMul:   {1: asm.Mul8H, 2: asm.Mul4S},
		ssa.OpAnd:   {asm.And16B, asm.And16B, asm.And16B},
		ssa.OpOr:    {asm.Orr16B, asm.Orr16B, asm.Orr16B},
		ssa.OpXor:   {asm.Eor16B, asm.Eor16B, asm.Eor16B},
		ssa.OpShl:   {2: asm.Ushl4S},
		ssa.OpShr:   {2: asm.Ushl4S},
		ssa.OpSar:   {2: asm.Sshl4S},
	}
)

// EncodeLanes implements codegen.Encoder.
func (Machine) EncodeLanes(emitter *codegen.Emitter, l codegen.Lanes) {
	e := encoder{emitter}
	i := asm.Inst{Op: integerLanes[l.Op][bits.TrailingZeros8(l.Size)], Wide: l.Size == 8, Rd: asm.Reg(l.To), Rn: asm.Reg(l.A), Rm: asm.Reg(l.B)}
	switch {
	case l.Op == ssa.OpLoad:
		i = asm.Inst{Op: asm.LdrQ, Rd: i.Rd, Rn: i.Rm, Rm: asm.Reg(l.Offset), Mode: asm.Indexed}
	case l.Op == ssa.OpStore:
		i = asm.Inst{Op: asm.StrQ, Rd: i.Rn, Rn: i.Rm, Rm: asm.Reg(l.Offset), Mode: asm.Indexed}
	case l.IsFloat:
		i.Op = floatLanes[l.Op]
	case l.Op == ssa.OpShr || l.Op == ssa.OpSar: // a negative count shifts right
		e.put(asm.Inst{Op: asm.Neg4S, Rd: i.Rd, Rn: i.Rm})
		i.Rm = i.Rd
	}
	e.put(i)
}

// EncodeVectorTurn implements codegen.Encoder.
func (Machine) EncodeVectorTurn(emitter *codegen.Emitter, offset mach.Reg, top codegen.Label) {
	e := encoder{emitter}
	e.put(asm.Inst{Op: asm.AddsImm, Wide: true, Rd: asm.Reg(offset), Rn: asm.Reg(offset), Imm: target.LinuxARM64.VectorBytes()})
	e.Branch(codegen.Branch{Kind: branchIf, Cond: uint8(asm.NE)}, top)
}

var vectorOps = map[ssa.VectorOp]asm.Op{
	ssa.Spread8: asm.Dup, ssa.Spread32: asm.Dup4S, ssa.AndBits: asm.And16B, ssa.OrBits: asm.Orr16B, ssa.XorBits: asm.Eor16B, ssa.Add8: asm.Add16B, ssa.Add32: asm.Add4S,
	ssa.Excess8: asm.Uqsub16B, ssa.Multiply16: asm.Mul8H, ssa.Equal8: asm.Cmeq, ssa.Equal16: asm.Cmeq8H, ssa.Greater8: asm.Cmgt16B,
	ssa.Shuffle: asm.Tbl, ssa.ShiftLeft32: asm.Shl4S, ssa.ShiftRight32: asm.Ushr4S,
}

// vector selects an OpVector.
func (s selector) vector(v *ssa.Value) {
	arg := func(i int) mach.VReg { return s.Reg(v.Args[i]) }
	d, temp := s.Reg(v), s.Temp(mach.Float)
	switch op := ssa.VectorOp(v.AuxInt); op {
	case ssa.Spread8, ssa.Spread32:
		s.emit(asm.Inst{Op: vectorOps[op]}, d, arg(0))
	case ssa.ByteMask:
		s.emit(asm.Inst{Op: asm.Shrn4}, temp, arg(0))
		s.emit(asm.Inst{Op: asm.FmovToInt, Wide: true}, d, temp)
	case ssa.ShiftLeft32, ssa.ShiftRight32:
		s.emit(asm.Inst{Op: vectorOps[op], Amount: uint8(v.Args[1].AuxInt)}, d, arg(0))
	case ssa.SHA1Rounds:
		e := s.Temp(mach.Float)
		s.emit(asm.Inst{Op: asm.Sha1h}, e, arg(1))
		s.emit(asm.Inst{Op: asm.Add4S}, temp, arg(2), arg(3))
		s.modify(asm.Inst{Op: [...]asm.Op{asm.Sha1c, asm.Sha1p, asm.Sha1m, asm.Sha1p}[v.Args[4].AuxInt]}, d, arg(0), e, temp)
	case ssa.SHA1Schedule:
		s.modify(asm.Inst{Op: asm.Sha1su0}, temp, arg(0), arg(1), arg(2))
		s.modify(asm.Inst{Op: asm.Sha1su1}, d, temp, arg(3))
	case ssa.SHA256First:
		s.modify(asm.Inst{Op: asm.Sha256h}, d, arg(0), arg(1), arg(2))
	case ssa.SHA256Second:
		s.modify(asm.Inst{Op: asm.Sha256h2}, d, arg(1), arg(0), arg(2))
	case ssa.SHA256Schedule:
		s.modify(asm.Inst{Op: asm.Sha256su0}, temp, arg(0), arg(1))
		s.modify(asm.Inst{Op: asm.Sha256su1}, d, temp, arg(2), arg(3))
	default:
		s.emit(asm.Inst{Op: vectorOps[op]}, d, arg(0), arg(1))
	}
}
