package amd64

import (
	"quince/amd64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/runtime/layout"
	"quince/ssa"
)

// Constant implements codegen.Selector.
func (Machine) Constant(l *codegen.Lowering, v *ssa.Value) mach.VReg {
	s, kind := selector{l}, codegen.KindOf(v.Rep)
	switch {
	case v.Op == ssa.OpAddr:
		return s.symbolAddress(kind, v, 0)
	case v.Op == ssa.OpSlot:
		return l.Constant(kind, operand{mode: modeSlot, ref: int32(v.AuxInt)}.describe(plain(asm.Lea, 8)))
	case kind == mach.Float && v.AuxInt != 0:
		return l.Constant(kind, literal(v.AuxInt).describe(plain(asm.LoadFloat, 8)))
	case kind == mach.Float:
		return l.Constant(kind, mach.Instr{Op: opConstant, Size: 16})
	}
	return s.integer(int64(unsigned(v.AuxInt, sizeOf(v))))
}

func (s selector) integer(n int64) mach.VReg {
	return s.Constant(mach.Int, mach.Instr{Op: opConstant, Size: 8, Imm: n})
}

func (s selector) symbolAddress(kind mach.Kind, addr *ssa.Value, tag int64) mach.VReg {
	ref, offset := s.Symbol(addr.Name()), addr.AuxInt+tag<<layout.TagShift
	if !isNearby(offset) {
		return s.Constant(kind, mach.Instr{Op: opFarAddress, Ref: ref, Imm: offset})
	}
	return s.Constant(kind, operand{mode: modeSymbol, ref: ref, disp: offset}.describe(plain(asm.Lea, 8)))
}

// Select implements codegen.Selector.
func (Machine) Select(l *codegen.Lowering, v *ssa.Value) {
	s := selector{l}
	switch v.Op {
	case ssa.OpLoad:
		s.load(v, v, v.Access.Size, v.Access.Signed)
	case ssa.OpStore:
		s.store(v)
	case ssa.OpEq, ssa.OpNe, ssa.OpLt, ssa.OpLe, ssa.OpLtU, ssa.OpLeU:
		s.emitComparing(opSet, s.comparison(v), s.def(v))
	case ssa.OpSelect:
		s.choose(v)
	case ssa.OpSignExtend, ssa.OpZeroExtend, ssa.OpNarrow, ssa.OpIntToFloat, ssa.OpFloatToInt, ssa.OpFloatResize, ssa.OpBitcast:
		s.convert(v, s.Arg(v, 0))
	case ssa.OpTag:
		if x := s.Arg(v, 0); x.Op == ssa.OpAddr {
			s.Copy(v, s.symbolAddress(mach.Boxed, x, v.AuxInt))
		} else {
			s.emit(plain(asm.Or, 8), literal(v.AuxInt<<layout.TagShift), s.reuse(v), s.use(x))
		}
	case ssa.OpUntag:
		s.emit(plain(asm.Bzhi, 8), s.operand(s.Arg(v, 0)), s.def(v), mach.Use(s.integer(layout.TagShift)))
	case ssa.OpLoadVector:
		s.emit(plain(asm.Load128, 16), s.vectorAt(v.Args[0]), s.def(v))
	case ssa.OpStoreVector:
		s.emit(plain(asm.Store128, 16), s.vectorAt(v.Args[0]), s.use(v.Args[1]))
	case ssa.OpVector:
		s.vector(v)
	case ssa.OpCall:
		s.Call(mach.Instr{Op: opCall, Ref: s.Symbol(v.Callee().Name)}, v, mach.NoReg)
	case ssa.OpCallIndirect:
		s.Call(mach.Instr{Op: opCall}, v, rax)
	case ssa.OpSyscall, ssa.OpFramePointer, ssa.OpStackPointer, ssa.OpResume, ssa.OpSwitchStack, ssa.OpCPUID:
		s.system(v)
	default:
		if v.Rep.IsFloat() {
			s.floatArithmetic(v)
		} else {
			s.integerArithmetic(v)
		}
	}
}

// SelectTableJump implements codegen.Selector.
func (Machine) SelectTableJump(l *codegen.Lowering, index *ssa.Value, table int32) {
	l.Emit(mach.Instr{Op: opTableJump, Ref: table}, mach.Def(l.Temp(mach.Int)), mach.Use(l.Reg(index)))
}

func (s selector) system(v *ssa.Value) {
	switch v.Op {
	case ssa.OpSyscall:
		operands := []mach.Operand{mach.FixedDef(s.Reg(v), rax), s.clobber(rcx)}
		for i, r := range [...]mach.Reg{rax, rdi, rsi, rdx, r10, r8, r9} {
			operands = append(operands, mach.FixedUse(s.Reg(v.Args[i]), r))
		}
		s.Emit(mach.Instr{Op: opSyscall}, operands...)
	case ssa.OpFramePointer:
		s.Emit(mach.Instr{Op: opPointer, Code: uint16(asm.RBP), Flags: mach.NeedsFrame}, s.def(v))
	case ssa.OpStackPointer:
		s.Emit(mach.Instr{Op: opPointer, Code: uint16(asm.RSP)}, s.def(v))
	case ssa.OpResume:
		s.Emit(mach.Instr{Op: opResume}, s.use(v.Args[0]), s.use(v.Args[1]))
	case ssa.OpSwitchStack:
		s.Emit(mach.Instr{Op: opSwitchStack}, s.use(v.Args[0]), s.use(v.Args[1]))
	case ssa.OpCPUID:
		operands := []mach.Operand{mach.FixedUse(s.Reg(v.Args[0]), rax), s.clobber(rax), s.clobber(rdx)}
		for i, r := range [...]mach.Reg{rbx, rcx} {
			result := s.Result(v, i)
			if result == 0 {
				result = s.Temp(mach.Int)
			}
			operands = append(operands, mach.FixedDef(result, r))
		}
		s.Emit(mach.Instr{Op: opCPUID}, operands...)
	}
}

// extension returns the instruction that fills a register of size bytes from fewer or as many.
func extension(from, size uint8, signed bool) mach.Instr {
	if signed && from < size {
		return plain([...]asm.Op{1: asm.Movsx8, 2: asm.Movsx16, 4: asm.Movsx32}[from], size)
	}
	return plain([...]asm.Op{1: asm.Movzx8, 2: asm.Movzx16, 4: asm.Mov, 8: asm.Mov}[from], max(from, 4))
}

// load computes v from the first size bytes that access reads.
func (s selector) load(v, access *ssa.Value, size uint8, signed bool) {
	in := extension(size, sizeOf(v), signed)
	if v.Rep.IsFloat() {
		in = plain(asm.LoadFloat, size)
	}
	s.emit(in, s.memory(access, 0), s.def(v))
}

func (s selector) store(v *ssa.Value) {
	x, size := s.stored(v), v.Access.Size
	switch {
	case x.Op == ssa.OpConst && (size < 8 || fits32(x.AuxInt)):
		s.emit(withImm(asm.StoreImm, size, int64(unsigned(x.AuxInt, size))), s.memory(v, 0))
	case x.Rep.IsFloat():
		s.emit(plain(asm.StoreFloat, size), s.memory(v, 0), s.use(x))
	case !s.modifyInPlace(v, x):
		s.emit(plain(asm.Store, size), s.memory(v, 0), s.use(x))
	}
}

// stored returns the value of a store, without the conversions that leave its stored bytes alone.
func (s selector) stored(store *ssa.Value) *ssa.Value {
	x, size := s.Arg(store, 0), store.Access.Size
	for s.Folds(x) {
		if y, mask, ok := s.WithConstant(x, ssa.OpAnd); ok && unsigned(^mask, size) == 0 {
			x = y
		} else if x.Op == ssa.OpNarrow || x.Op == ssa.OpBitcast && size == sizeOf(x) || x.Op == ssa.OpSignExtend && x.AuxInt >= 8*int64(size) {
			x = s.Arg(x, 0)
		} else {
			break
		}
	}
	return x
}

// modifyInPlace selects a store of x as one instruction, if x is arithmetic on what was there.
func (s selector) modifyInPlace(store, x *ssa.Value) bool {
	op, ok := binaryOp(x.Op)
	if !ok || !s.Folds(x) {
		return false
	}
	size := store.Access.Size
	isOld := func(v *ssa.Value) bool {
		load := s.loadOf(v, size)
		return load != nil && s.Address(load) == s.Address(store)
	}
	old, y := s.Operands(x)
	if op != asm.Sub && isOld(y) {
		old, y = y, old
	}
	switch {
	case !isOld(old):
		return false
	case isImmediate(y):
		s.emit(withImm(op.WithImm(), size, int64(unsigned(y.AuxInt, size))), s.memory(store, 0))
	default:
		s.emit(plain(op.ToMemory(), size), s.memory(store, 0), s.use(y))
	}
	return true
}

func (s selector) convert(v, x *ssa.Value) {
	size := sizeOf(v)
	switch v.Op {
	case ssa.OpSignExtend:
		from := uint8(v.AuxInt / 8)
		s.emit(extension(from, size, true), s.part(x, from), s.def(v))
	case ssa.OpZeroExtend:
		s.Copy(v, s.Reg(x))
	case ssa.OpNarrow:
		if s.significantBits(x) <= 32 {
			s.Copy(v, s.Reg(x))
		} else {
			s.emit(plain(asm.Mov, 4), s.part(x, 4), s.def(v))
		}
	case ssa.OpIntToFloat:
		s.merge(plain(byPrecision(v, asm.Cvtsi2sd, asm.Cvtsi2ss), sizeOf(x)), v, x)
	case ssa.OpFloatResize:
		s.merge(plain(asm.Cvts2s, sizeOf(x)), v, x)
	case ssa.OpFloatToInt:
		s.emit(plain(byPrecision(x, asm.Cvttsd2si, asm.Cvttss2si), size), s.operand(x), s.def(v))
	case ssa.OpBitcast:
		if load := s.loadOf(x, size); load != nil {
			s.load(v, load, size, false)
		} else if v.Rep.IsFloat() {
			s.emit(plain(asm.MovToFloat, size), register(s.low(x)), s.def(v))
		} else {
			s.emit(plain(asm.MovToInt, size), operand{}, s.use(x), s.def(v))
		}
	}
}

func byPrecision(v *ssa.Value, double, single asm.Op) asm.Op {
	if v.Rep == ssa.F32 {
		return single
	}
	return double
}

// merge computes the float v from x with an instruction that keeps the rest of some register.
func (s selector) merge(in mach.Instr, v, x *ssa.Value) {
	in.Op = opMerge
	s.emit(in, s.beside(x), s.def(v))
}

// extreme chooses both ways round and combines the signs, since of two zeros the instruction gives its second.
func (s selector) extreme(v *ssa.Value, choose, combine asm.Op) {
	x, y := s.Reg(s.Arg(v, 0)), s.Reg(s.Arg(v, 1))
	if v.AuxInt != 0 {
		s.emit(plain(choose, sizeOf(v)), register(y), s.def(v), mach.Use(x))
		return
	}
	one, other := s.Temp(mach.Float), s.Temp(mach.Float)
	s.emit(plain(choose, sizeOf(v)), register(y), mach.Def(one), mach.Use(x))
	s.emit(plain(choose, sizeOf(v)), register(x), mach.Def(other), mach.Use(y))
	s.emit(plain(combine, 16), register(other), s.def(v), mach.Use(one))
}

func (s selector) floatArithmetic(v *ssa.Value) {
	size, x := sizeOf(v), s.Arg(v, 0)
	signBit := int64(1) << (8*size - 1)
	round := func(mode int64) { s.merge(withImm(byPrecision(v, asm.Roundsd, asm.Roundss), size, mode), v, x) }
	binary := func(op asm.Op, x, y *ssa.Value) { s.emit(plain(op, size), s.operand(y), s.def(v), s.use(x)) }
	switch v.Op {
	case ssa.OpAdd:
		x, y := s.commuted(v)
		binary(asm.Adds, x, y)
	case ssa.OpMul:
		x, y := s.commuted(v)
		binary(asm.Muls, x, y)
	case ssa.OpSub:
		binary(asm.Subs, x, s.Arg(v, 1))
	case ssa.OpDiv:
		binary(asm.Divs, x, s.Arg(v, 1))
	case ssa.OpFusedMulAdd:
		s.emit(plain(asm.Fmadd, size), s.operand(s.Arg(v, 1)), s.reuse(v), s.use(v.Args[2]), s.use(x))
	case ssa.OpNeg:
		s.emit(plain(asm.Xorps, 16), literal(signBit), s.def(v), s.use(x))
	case ssa.OpAbs:
		s.emit(plain(asm.Andps, 16), literal(^signBit), s.def(v), s.use(x))
	case ssa.OpMin:
		s.extreme(v, asm.Mins, asm.Orps)
	case ssa.OpMax:
		s.extreme(v, asm.Maxs, asm.Andps)
	case ssa.OpSqrt:
		s.merge(plain(asm.Sqrts, size), v, x)
	case ssa.OpFloor:
		round(asm.RoundDown)
	case ssa.OpCeil:
		round(asm.RoundUp)
	case ssa.OpTrunc:
		round(asm.RoundToZero)
	case ssa.OpRoundEven:
		round(asm.RoundEven)
	default:
		panic("amd64 has no floating-point " + v.Op.String())
	}
}
