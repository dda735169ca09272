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
