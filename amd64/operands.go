package amd64

import (
	"math/bits"

	"quince/amd64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/ssa"
)

type selector struct{ *codegen.Lowering }

// An operand will be the RM of an instruction. Making one asks for its registers.
type operand struct {
	mode, shift uint8
	ref         int32
	base, index mach.VReg
	disp        int64 // or a literal's bits
}

func register(r mach.VReg) operand { return operand{mode: modeRegister, base: r} }
func literal(bits int64) operand   { return operand{mode: modeLiteral, disp: bits} }

func plain(op asm.Op, size uint8) mach.Instr {
	return mach.Instr{Op: opPlain, Code: uint16(op), Size: size}
}

// withImm is plain with an immediate, of which 32 bits count.
func withImm(op asm.Op, size uint8, imm int64) mach.Instr {
	in := plain(op, size)
	in.Imm = imm << 32
	return in
}

func sizeOf(v *ssa.Value) uint8 { return uint8(v.Rep.Bits() / 8) }

func fits32(n int64) bool { return n == int64(int32(n)) }

func isImmediate(v *ssa.Value) bool { return v.Op == ssa.OpConst && fits32(v.AuxInt) }

// unsigned returns a normalised constant of the given size without its sign extension.
func unsigned(n int64, size uint8) uint64 { return uint64(n) << (64 - 8*size) >> (64 - 8*size) }

// describe returns in with everything about rm but its registers.
func (rm operand) describe(in mach.Instr) mach.Instr {
	in.Mode, in.Shift, in.Ref = rm.mode, rm.shift, rm.ref
	in.Imm |= int64(uint32(rm.disp))
	switch rm.mode {
	case modeLiteral:
		in.Imm = rm.disp
	case modeSlot:
		in.Flags |= mach.UsesSlot
	}
	if rm.index != 0 {
		in.Mode |= modeIndexed
	}
	return in
}

func (s selector) emit(in mach.Instr, rm operand, leading ...mach.Operand) {
	operands := append(make([]mach.Operand, 0, 6), leading...)
	for _, r := range [...]mach.VReg{rm.base, rm.index} {
		if r != 0 {
			operands = append(operands, mach.Use(r))
		}
	}
	s.Emit(rm.describe(in), operands...)
}

func (s selector) def(v *ssa.Value) mach.Operand   { return mach.Def(s.Reg(v)) }
func (s selector) reuse(v *ssa.Value) mach.Operand { return mach.Reuse(s.Reg(v)) }
func (s selector) use(v *ssa.Value) mach.Operand   { return mach.Use(s.low(v)) }

// clobber says that an instruction destroys r.
func (s selector) clobber(r mach.Reg) mach.Operand { return mach.FixedDef(s.Temp(mach.Int), r) }

// low returns a register for an instruction that reads no more than v's width, so that a narrowing
// need not clear the rest. Nor need a 32-bit shift, which a 64-bit rotation then does without a copy.
func (s selector) low(v *ssa.Value) mach.VReg {
	if v = s.Source(v); v.Op == ssa.OpNarrow && s.Folds(v) {
		v = v.Args[0]
	} else if (v.Op == ssa.OpShl || v.Op == ssa.OpShr) && sizeOf(v) == 4 && s.Folds(v) && s.Arg(v, 1).Op == ssa.OpConst && !s.Folds(s.Arg(v, 0)) {
		x, count := s.Arg(v, 0), s.Arg(v, 1).AuxInt&31
		if v.Op == ssa.OpShl {
			count = -count & 63
		}
		rotated := s.Temp(mach.Int)
		s.emit(withImm(asm.Rorx, 8, count), register(s.Reg(x)), mach.Def(rotated))
		return rotated
	}
	return s.Reg(v)
}

// loadOf returns the load that can give an instruction the low size bytes of v, or nil.
func (s selector) loadOf(v *ssa.Value, size uint8) *ssa.Value {
	for (v.Op == ssa.OpNarrow || v.Op == ssa.OpBitcast) && s.Folds(v) {
		v = s.Arg(v, 0)
	}
	if s.FoldsLoad(v) && v.Access.Size >= size {
		return v
	}
	return nil
}

// isLiteral reports whether v is a constant that is better read from memory than built in a register.
func isLiteral(v *ssa.Value) bool {
	return v.Op == ssa.OpConst && (v.Rep.IsFloat() && v.AuxInt != 0 || !fits32(v.AuxInt))
}

// inMemory reports whether operand would take v from memory.
func (s selector) inMemory(v *ssa.Value) bool { return isLiteral(v) || s.loadOf(v, sizeOf(v)) != nil }

// operand returns the cheapest way for an instruction to read v.
func (s selector) operand(v *ssa.Value) operand { return s.part(v, sizeOf(v)) }

// part is operand for the low size bytes of v.
func (s selector) part(v *ssa.Value, size uint8) operand {
	if isLiteral(v) {
		return literal(v.AuxInt)
	}
	if load := s.loadOf(v, size); load != nil {
		return s.memory(load, 0)
	}
	return register(s.low(v))
}

// beside is operand for an instruction that has an immediate too, and so no room for a literal.
func (s selector) beside(v *ssa.Value) operand {
	if isLiteral(v) {
		return register(s.Reg(v))
	}
	return s.operand(v)
}

// commuted returns the arguments of v, which commutes, with an immediate or memory operand second.
func (s selector) commuted(v *ssa.Value) (x, y *ssa.Value) {
	x, y = s.Operands(v)
	if y.Op != ssa.OpConst && s.inMemory(x) && !s.inMemory(y) {
		return y, x
	}
	return x, y
}

// memory returns what a load or store touches, skip bytes in.
func (s selector) memory(access *ssa.Value, skip int64) operand {
	a := s.Address(access)
	a.Offset += skip
	for a.Index != nil && s.simplifyIndex(&a) {
	}
	rm := operand{mode: modeBase, shift: a.Scale, disp: a.Offset}
	if a.Index != nil {
		rm.index = s.Reg(a.Index)
	}
	switch {
	case !isNearby(a.Offset):
		rm.base, rm.disp = s.Temp(mach.Int), 0
		s.emit(plain(asm.Add, 8), literal(a.Offset), mach.Reuse(rm.base), mach.Use(s.Reg(a.Base)))
	case a.Base.Op == ssa.OpSlot:
		rm.mode, rm.ref = modeSlot, int32(a.Base.AuxInt)
	case a.Base.Op == ssa.OpAddr && a.Index == nil && isNearby(a.Base.AuxInt):
		rm.mode, rm.ref, rm.disp = modeSymbol, s.Symbol(a.Base.Name()), a.Offset+a.Base.AuxInt
	default:
		rm.base = s.Reg(a.Base)
	}
	return rm
}

// isNearby reports whether an offset leaves room in a displacement for a symbol's or slot's own.
func isNearby(offset int64) bool { return offset > -1<<29 && offset < 1<<29 }

// simplifyIndex folds in arithmetic on a 32-bit index that is seen not to wrap, as in
// table[0x100 | x & 0xff].
func (s selector) simplifyIndex(a *codegen.Address) bool {
	op := a.Index.Op
	if op != ssa.OpAdd && op != ssa.OpOr && op != ssa.OpShl || !s.Folds(a.Index) {
		return false
	}
	x, c, ok := s.WithConstant(a.Index, op)
	if !ok || c < 0 || c >= 1<<24 {
		return false
	}
	switch width := s.significantBits(x); {
	case width > 28:
		return false
	case op == ssa.OpShl && c <= int64(3-a.Scale):
		a.Scale += uint8(c)
	case op == ssa.OpAdd, op == ssa.OpOr && c&(1<<width-1) == 0:
		a.Offset += c << a.Scale
	default:
		return false
	}
	a.Index = x
	return true
}

// significantBits returns a number of low bits above which v is plainly zero.
func (s selector) significantBits(v *ssa.Value) int {
	width := v.Rep.Bits()
	if _, mask, ok := s.WithConstant(v, ssa.OpAnd); ok {
		return bits.Len64(unsigned(mask, sizeOf(v)))
	}
	if _, count, ok := s.WithConstant(v, ssa.OpShr); ok {
		return width - int(count)&(width-1)
	}
	switch {
	case v.Op == ssa.OpLoad && !v.Access.Signed:
		return 8 * int(v.Access.Size)
	case v.Op == ssa.OpZeroExtend, v.Op == ssa.OpNarrow:
		return min(width, s.significantBits(s.Arg(v, 0)))
	}
	return width
}
