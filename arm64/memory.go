package arm64

import (
	"math/bits"

	"quince/arm64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/ssa"
)

// Loads and stores by log2 of their size.
var (
	loads         = [...]asm.Op{asm.Ldrb, asm.Ldrh, asm.LdrW, asm.LdrX}
	signedLoads32 = [...]asm.Op{asm.LdrsbW, asm.LdrshW, asm.LdrW}
	signedLoads64 = [...]asm.Op{asm.LdrsbX, asm.LdrshX, asm.Ldrsw, asm.LdrX}
	floatLoads    = [...]asm.Op{2: asm.LdrS, 3: asm.LdrD}
	stores        = [...]asm.Op{asm.Strb, asm.Strh, asm.StrW, asm.StrX}
	floatStores   = [...]asm.Op{2: asm.StrS, 3: asm.StrD}
)

func (s selector) access(v *ssa.Value) {
	size := bits.TrailingZeros8(v.Access.Size)
	if v.Op == ssa.OpStore {
		op, value := stores[size], zero
		// A float constant goes through an integer register, where it is cheaper to make.
		switch x := s.Arg(v, 0); {
		case x.IsConst(0):
		case x.Rep.IsFloat() && x.Op == ssa.OpConst:
			value = s.integer(int64(uint64(x.AuxInt) & widthMask(x)))
		case x.Rep.IsFloat():
			op, value = floatStores[size], s.Reg(x)
		case x.Op == ssa.OpBitcast && s.Arg(x, 0).Rep.IsFloat() && x.Rep.Bits() == 8<<size && s.Near(x):
			op, value = floatStores[size], s.Reg(x.Args[0])
		default:
			value = s.Reg(x)
		}
		s.emitAccess(op, mach.Use(value), s.Address(v))
		return
	}
	op := loads[size]
	switch {
	case v.Rep.IsFloat():
		op = floatLoads[size]
	case v.Access.Signed && isWide(v):
		op = signedLoads64[size]
	case v.Access.Signed:
		op = signedLoads32[size]
	}
	s.emitAccess(op, mach.Def(s.Reg(v)), s.Address(v))
}

// emitAccess adds a load or store that transfers rd.
func (s selector) emitAccess(op asm.Op, rd mach.Operand, a codegen.Address) {
	in := pack(asm.Inst{Op: op, Imm: a.Offset}, 0)
	switch {
	case a.Index == nil && a.Base.Op == ssa.OpSlot:
		in.Flags, in.Ref = mach.UsesSlot, int32(a.Base.AuxInt)
		s.emitWith(in, true, rd, zero)
		return
	case a.Index == nil && a.Base.Op == ssa.OpAddr && !s.IsRecord(a.Base) && (a.Base.AuxInt+a.Offset)&(1<<op.SizeLog2()-1) == 0:
		in.Ref, in.Imm = s.Symbol(a.Base.Name()), a.Base.AuxInt+a.Offset
		s.emitWith(in, false, rd, zero, s.Lowering.Constant(mach.Int, mach.Instr{Op: opPage, Ref: in.Ref, Imm: in.Imm}))
		return
	}

	var base mach.VReg
	switch {
	case a.Base.Op == ssa.OpAddr && a.Index == nil && op.FitsOffset(a.Base.AuxInt+a.Offset):
		base, a.Offset = s.pointer(a.Base, -a.Base.AuxInt), a.Base.AuxInt+a.Offset
	case a.Base.Op == ssa.OpSlot || a.Base.Op == ssa.OpAddr:
		base, a.Offset = s.pointer(a.Base, a.Offset), 0
	default:
		base = s.Reg(a.Base)
	}
	if a.Index != nil {
		index := modified{a.Index, asm.LSL, a.Scale}
		if !isWide(a.Index) {
			index.mod = asm.UXTW
		} else if a.Index.Op == ssa.OpSignExtend && a.Index.AuxInt == 32 && s.Near(a.Index) {
			index.x, index.mod = s.Arg(a.Index, 0), asm.SXTW
		}
		if a.Offset == 0 && (a.Scale == 0 || a.Scale == uint8(op.SizeLog2())) {
			i := index.inst(op, false)
			i.Mode = asm.Indexed
			s.emitWith(pack(i, 0), false, rd, zero, base, s.Reg(index.x))
			return
		}
		sum := s.Temp(mach.Int)
		s.emit(index.inst(asm.Add, true), sum, base, s.Reg(index.x))
		base = sum
	}
	if op.FitsOffset(a.Offset) {
		s.emitWith(pack(asm.Inst{Op: op, Imm: a.Offset}, 0), false, rd, zero, base)
	} else {
		s.emitWith(pack(asm.Inst{Op: op, Mode: asm.Indexed}, 0), false, rd, zero, base, s.integer(a.Offset))
	}
}
