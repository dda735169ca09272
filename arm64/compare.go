package arm64

import (
	"math/bits"

	"quince/arm64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/ssa"
)

// The conditions of OpEq to OpLeU: as written, with the operands exchanged, and for floats.
var (
	conditions      = [...]asm.Cond{asm.EQ, asm.NE, asm.LT, asm.LE, asm.LO, asm.LS}
	exchanged       = [...]asm.Cond{asm.EQ, asm.NE, asm.GT, asm.GE, asm.HI, asm.HS}
	floatConditions = [...]asm.Cond{asm.EQ, asm.NE, asm.MI, asm.LS}
)

// A comparison has a constant on the right, if it has one.
type comparison struct {
	x, y     *ssa.Value
	cond     asm.Cond
	reversed asm.Cond // for y compared with x
}

func (c comparison) exchange() comparison { return comparison{c.y, c.x, c.reversed, c.cond} }

func (s selector) comparison(v *ssa.Value) comparison {
	c := comparison{s.Arg(v, 0), s.Arg(v, 1), conditions[v.Op-ssa.OpEq], exchanged[v.Op-ssa.OpEq]}
	if c.x.Rep.IsFloat() {
		c.cond = floatConditions[v.Op-ssa.OpEq]
	}
	if c.x.Op == ssa.OpConst {
		return c.exchange()
	}
	return c
}

// testsZero reports whether c asks whether an integer is zero, or whether it is not.
func (c comparison) testsZero() bool { return c.cond <= asm.NE && c.y.IsConst(0) && !c.x.Rep.IsFloat() }

// compare sets the flags for a comparison, and returns the condition under which it is true.
func (s selector) compare(v *ssa.Value) asm.Cond {
	c := s.comparison(v)
	wide := isWide(c.x)
	switch constant := c.y.AuxInt; {
	case c.x.Rep.IsFloat() && c.y.IsConst(0):
		s.emit(asm.Inst{Op: asm.FcmpZero, Wide: wide}, zero, s.Reg(c.x))
	case c.x.Rep.IsFloat():
		s.emit(asm.Inst{Op: asm.Fcmp, Wide: wide}, zero, s.Reg(c.x), s.Reg(c.y))
	case c.testsZero() && c.x.Op == ssa.OpAnd && s.Folds(c.x):
		s.testBits(c.x)
	case c.y.Op == ssa.OpConst && asm.FitsAdd(constant):
		s.emit(asm.Inst{Op: asm.SubsImm, Wide: wide, Imm: constant}, zero, s.Reg(c.x))
	case c.y.Op == ssa.OpConst && asm.FitsAdd(-constant):
		s.emit(asm.Inst{Op: asm.AddsImm, Wide: wide, Imm: -constant}, zero, s.Reg(c.x))
	default:
		return s.compareRegisters(c)
	}
	return c.cond
}

func (s selector) compareRegisters(c comparison) asm.Cond {
	isSP := func(v *ssa.Value) bool { return v.Op == ssa.OpStackPointer && s.Near(v) }
	_, xFolds := s.addend(c.x)
	if _, yFolds := s.addend(c.y); isSP(c.y) || xFolds && !yFolds {
		c = c.exchange()
	}
	if isSP(c.x) {
		s.emit(asm.Inst{Op: asm.Subs, Wide: true, Rn: asm.SP}, zero, zero, s.Reg(c.y))
		return c.cond
	}
	m, _ := s.addend(c.y)
	s.emit(m.inst(asm.Subs, isWide(c.x)), zero, s.Reg(c.x), s.Reg(m.x))
	return c.cond
}

func (s selector) testBits(and *ssa.Value) {
	x, y := s.Operands(and)
	if y.Op == ssa.OpConst && asm.FitsLogical(uint64(y.AuxInt), isWide(and)) {
		s.emit(asm.Inst{Op: asm.AndsImm, Wide: isWide(and), Imm: y.AuxInt}, zero, s.Reg(x))
		return
	}
	m, _ := s.shifted(y)
	s.emit(m.inst(asm.Ands, isWide(and)), zero, s.Reg(x), s.Reg(m.x))
}

// flagsFor has, for each condition, NZCV flags under which it holds.
var flagsFor = [...]uint8{
	asm.EQ: 4, asm.NE: 0, asm.HS: 2, asm.LO: 0, asm.MI: 8, asm.PL: 0, asm.VS: 1, asm.VC: 0,
	asm.HI: 2, asm.LS: 0, asm.GE: 0, asm.LT: 8, asm.GT: 0, asm.LE: 4,
}

// chains matches a Bool as the And or Or of something and a comparison that can be conditional.
func (s selector) chains(v *ssa.Value) (first, second *ssa.Value, ok bool) {
	if v.Op != ssa.OpAnd && v.Op != ssa.OpOr || v.Rep != ssa.Bool || !s.Folds(v) {
		return nil, nil, false
	}
	for k := range 2 {
		if second = s.Arg(v, 1-k); codegen.IsComparison(second) && s.Folds(second) {
			return s.Arg(v, k), second, true
		}
	}
	return nil, nil, false
}

// test sets the flags for any Bool, and returns the condition under which it is true.
func (s selector) test(v *ssa.Value) asm.Cond {
	v, negated := s.Condition(v)
	cond := asm.NE
	if first, second, ok := s.chains(v); ok {
		cond = s.compareIf(s.test(first), second, v.Op == ssa.OpAnd)
	} else if s.FoldsComparison(v) {
		cond = s.compare(v)
	} else {
		s.emit(asm.Inst{Op: asm.SubsImm}, zero, s.Reg(v))
	}
	if negated {
		return cond.Not()
	}
	return cond
}

// compareIf extends the condition in the flags with a comparison, by And or else by Or.
func (s selector) compareIf(first asm.Cond, v *ssa.Value, isAnd bool) asm.Cond {
	c := s.comparison(v)
	i := asm.Inst{Op: asm.Ccmp, Wide: isWide(c.x), Cond: first.Not(), Flags: flagsFor[c.cond]}
	if isAnd {
		i.Cond, i.Flags = first, flagsFor[c.cond.Not()]
	}
	if c.x.Rep.IsFloat() {
		i.Op = asm.Fccmp
	} else if c.y.Op == ssa.OpConst && uint64(c.y.AuxInt) < 32 {
		i.Op, i.Imm = asm.CcmpImm, c.y.AuxInt
		s.emit(i, zero, s.Reg(c.x))
		return c.cond
	}
	s.emit(i, zero, s.Reg(c.x), s.Reg(c.y))
	return c.cond
}

// setIf makes v 1 if the condition holds, and 0 if not.
func (s selector) setIf(v *ssa.Value, cond asm.Cond) {
	s.emit(asm.Inst{Op: asm.Csinc, Cond: cond.Not()}, s.Reg(v))
}

func (s selector) choose(v *ssa.Value) {
	cond, x, y := s.test(v.Args[0]), s.Arg(v, 1), s.Arg(v, 2)
	if v.Rep.IsFloat() {
		s.emit(asm.Inst{Op: asm.Fcsel, Wide: isWide(v), Cond: cond}, s.Reg(v), s.Reg(x), s.Reg(y))
		return
	}
	op, operand := s.alternative(y)
	if other, otherOperand := s.alternative(x); op == asm.Csel && other != asm.Csel {
		op, operand, x, cond = other, otherOperand, y, cond.Not()
	}
	second := zero
	if operand != nil {
		second = s.regOrZero(operand)
	}
	s.emit(asm.Inst{Op: op, Wide: isWide(v), Cond: cond}, s.Reg(v), s.regOrZero(x), second)
}

// alternative returns the conditional select that gives v when its condition fails, and from what
// operand: nil for the zero register.
func (s selector) alternative(v *ssa.Value) (asm.Op, *ssa.Value) {
	switch x, c, isSum := s.WithConstant(v, ssa.OpAdd); {
	case v.IsConst(1):
		return asm.Csinc, nil
	case v.IsConst(-1):
		return asm.Csinv, nil
	case !s.Folds(v):
	case isSum && c == 1:
		return asm.Csinc, x
	case v.Op == ssa.OpNot:
		return asm.Csinv, v.Args[0]
	case v.Op == ssa.OpNeg:
		return asm.Csneg, v.Args[0]
	}
	return asm.Csel, v
}

// SelectBranch implements codegen.Selector.
func (Machine) SelectBranch(l *codegen.Lowering, condition *ssa.Value) {
	s := selector{l}
	v, negated := s.Condition(condition)
	in, x := s.branchWithoutFlags(v)
	if x == nil {
		in = mach.Instr{Code: branchIf, Cond: uint8(s.test(v))}
	}
	in.Op = opBranch
	if negated {
		in.Cond ^= 1
	}
	if x == nil {
		s.Emit(in)
	} else {
		s.Emit(in, mach.Use(s.Reg(x)))
	}
}

// branchWithoutFlags returns a branch on whether a register, or a bit of it, is zero, and the value in
// that register. The value is nil if the condition is not of that sort.
func (s selector) branchWithoutFlags(v *ssa.Value) (mach.Instr, *ssa.Value) {
	if _, _, ok := s.chains(v); ok {
		return mach.Instr{}, nil
	}
	if !s.FoldsComparison(v) {
		return mach.Instr{Code: branchIfZero32, Cond: uint8(asm.NE)}, v
	}
	c := s.comparison(v)
	onBit := func(bit int, cond asm.Cond) mach.Instr {
		return mach.Instr{Code: branchIfBitZero, Cond: uint8(cond), Shift: uint8(bit)}
	}
	sign := c.x.Rep.Bits() - 1
	switch x, mask, isMask := s.WithConstant(c.x, ssa.OpAnd); {
	case c.x.Rep.IsFloat():
	case c.cond == asm.LT && c.y.IsConst(0), c.cond == asm.LE && c.y.IsConst(-1):
		return onBit(sign, asm.NE), c.x
	case c.cond == asm.GE && c.y.IsConst(0), c.cond == asm.GT && c.y.IsConst(-1):
		return onBit(sign, asm.EQ), c.x
	case !c.testsZero():
	case isMask && s.Near(c.x) && bits.OnesCount64(uint64(mask)&widthMask(c.x)) == 1:
		return onBit(bits.TrailingZeros64(uint64(mask)), c.cond), x
	case c.x.Op == ssa.OpAnd && s.Folds(c.x):
	case isWide(c.x):
		return mach.Instr{Code: branchIfZero64, Cond: uint8(c.cond)}, c.x
	default:
		return mach.Instr{Code: branchIfZero32, Cond: uint8(c.cond)}, c.x
	}
	return mach.Instr{}, nil
}

// SelectTableJump implements codegen.Selector.
func (Machine) SelectTableJump(l *codegen.Lowering, index *ssa.Value, table int32) {
	l.Emit(mach.Instr{Op: opTableJump, Ref: table}, mach.Use(l.Reg(index)))
}
