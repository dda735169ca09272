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
