package amd64

import (
	"math/bits"

	"quince/amd64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/ssa"
)

// A test is an instruction that sets the flags, and the condition on them that means true.
type test struct {
	in   mach.Instr
	reg  mach.VReg // or none
	rm   operand
	cond asm.Cond
}

// emitComparing adds an opBranch, opSet or opSelect.
func (s selector) emitComparing(op mach.Op, t test, leading ...mach.Operand) {
	operands := append(make([]mach.Operand, 0, 4), leading...)
	if t.reg != 0 {
		operands = append(operands, mach.Use(t.reg))
	}
	t.in.Op, t.in.Cond = op, uint8(t.cond)
	s.emit(t.in, t.rm, operands...)
}

// SelectBranch implements codegen.Selector.
func (Machine) SelectBranch(l *codegen.Lowering, condition *ssa.Value) {
	s := selector{l}
	s.emitComparing(opBranch, s.condition(condition))
}

// condition returns the test for a Bool.
func (s selector) condition(v *ssa.Value) (t test) {
	v, negated := s.Condition(v)
	if s.FoldsComparison(v) {
		t = s.comparison(v)
	} else {
		t = s.compareWithConstant(v, 0, asm.NotEqual)
	}
	if negated {
		t.cond = t.cond.Not()
	}
	return t
}

var integerConditions = [...]asm.Cond{
	ssa.OpEq: asm.Equal, ssa.OpNe: asm.NotEqual,
	ssa.OpLt: asm.Less, ssa.OpLe: asm.LessEqual,
	ssa.OpLtU: asm.Below, ssa.OpLeU: asm.BelowEqual,
}

// mirrored gives each condition for the operands in the other order.
var mirrored = [...]asm.Cond{
	asm.Equal: asm.Equal, asm.NotEqual: asm.NotEqual,
	asm.Less: asm.Greater, asm.LessEqual: asm.GreaterEqual, asm.Greater: asm.Less, asm.GreaterEqual: asm.LessEqual,
	asm.Below: asm.Above, asm.BelowEqual: asm.AboveEqual, asm.Above: asm.Below, asm.AboveEqual: asm.BelowEqual,
}

// withoutSign returns the condition that means the same as c for operands that are not negative.
func withoutSign(c asm.Cond) asm.Cond {
	switch c {
	case asm.Less, asm.GreaterEqual:
		return c - asm.Less + asm.Below
	case asm.LessEqual, asm.Greater:
		return c - asm.LessEqual + asm.BelowEqual
	}
	return c
}

func isEquality(c asm.Cond) bool { return c == asm.Equal || c == asm.NotEqual }

func (s selector) comparison(v *ssa.Value) test {
	x, y := s.Arg(v, 0), s.Arg(v, 1)
	if x.Rep.IsFloat() {
		return s.floatComparison(v, x, y)
	}
	cond := integerConditions[v.Op]
	if x.Op == ssa.OpConst || y.Op == ssa.OpStackPointer || y.Op != ssa.OpConst && s.inMemory(x) && !s.inMemory(y) {
		x, y, cond = y, x, mirrored[cond]
	}
	if y.Op == ssa.OpConst {
		return s.compareWithConstant(x, y.AuxInt, cond)
	}
	t := test{in: plain(asm.Cmp, sizeOf(x)), rm: s.operand(y), cond: cond}
	if x.Op != ssa.OpStackPointer || !s.Folds(x) {
		t.reg = s.low(x)
	}
	return t
}

// floatComparison tests x < y as y > x, which unlike the former is false for NaN.
func (s selector) floatComparison(v, x, y *ssa.Value) test {
	t := test{in: plain(asm.Ucomis, sizeOf(x))}
	switch {
	case v.Op == ssa.OpLt:
		x, y, t.cond = y, x, asm.Above
	case v.Op == ssa.OpLe:
		x, y, t.cond = y, x, asm.AboveEqual
	case x == y:
		t.cond = asm.NoParity
	default:
		x, y = s.commuted(v)
		t.cond = floatEqual
	}
	if v.Op == ssa.OpNe {
		t.cond = t.cond.Not()
	}
	t.reg, t.rm = s.Reg(x), s.operand(y)
	return t
}

func (s selector) compareWithConstant(x *ssa.Value, c int64, cond asm.Cond) test {
	size := sizeOf(x)
	if c == 0 && isEquality(cond) && x.Op == ssa.OpAnd && s.Folds(x) {
		return s.bitTest(x, cond)
	}
	if t, ok := s.compareTopBits(x, c, cond); ok {
		return t
	}
	if load := s.loadOf(x, size); load != nil && fits32(c) {
		return test{in: withImm(asm.CmpImm, size, c), rm: s.memory(load, 0), cond: cond}
	}
	if word, mask, ok := s.foldedConstant(x, ssa.OpAnd); ok && mask == 0xff && c>>8 == 0 && s.loadOf(word, 1) != nil {
		return test{in: withImm(asm.CmpImm, 1, c), rm: s.memory(s.loadOf(word, 1), 0), cond: withoutSign(cond)}
	}
	if s.FoldsLoad(x) && !x.Access.Signed && x.Access.Size < size && c>>(8*x.Access.Size) == 0 && fastImmediate(c, x.Access.Size) {
		return test{in: withImm(asm.CmpImm, x.Access.Size, c), rm: s.memory(x, 0), cond: withoutSign(cond)}
	}
	return s.compareRegister(s.low(x), size, c, cond)
}

// fastImmediate reports whether c avoids a 16-bit immediate, which stalls Intel's decoders.
func fastImmediate(c int64, size uint8) bool { return size != 2 || int16(c) == int16(int8(c)) }

func (s selector) compareRegister(r mach.VReg, size uint8, c int64, cond asm.Cond) test {
	switch {
	case c == 0:
		return test{plain(asm.Test, size), r, register(r), cond}
	case fits32(c):
		return test{in: withImm(asm.CmpImm, size, c), rm: register(r), cond: cond}
	}
	return test{plain(asm.Cmp, size), r, literal(c), cond}
}

// compareTopBits compares the top bits of a word, such as a value's tag, without shifting them down.
func (s selector) compareTopBits(x *ssa.Value, c int64, cond asm.Cond) (t test, ok bool) {
	if x.Op == ssa.OpNarrow && s.Folds(x) {
		x = s.Arg(x, 0)
	}
	word, count, ok := s.WithConstant(x, ssa.OpShr)
	if !ok || word.Rep != ssa.Boxed && !s.Folds(x) || sizeOf(x) != 8 || count <= 32 || count > 63 || c>>(64-count) != 0 {
		return t, false
	}
	cond = withoutSign(cond)
	if count == 48 && fastImmediate(c, 2) {
		t = test{in: withImm(asm.CmpImm, 2, c), cond: cond}
		if load := s.loadOf(word, 8); load != nil && s.Folds(x) {
			t.rm = s.memory(load, 6)
			return t, true
		}
		if isEquality(cond) && c != 0xffff {
			t.rm = register(s.Temp(mach.Int))
			s.emit(withImm(asm.Rorx, 8, 48), register(s.Reg(word)), mach.Def(t.rm.base))
			return t, true
		}
	}
	least, below := c<<count, int64(1)<<count-1
	switch {
	case cond == asm.Below || cond == asm.AboveEqual:
		return s.compareRegister(s.Reg(word), 8, least, cond), true
	case cond == asm.BelowEqual || cond == asm.Above:
		return s.compareRegister(s.Reg(word), 8, least|below, cond), true
	case least|below == -1:
		return s.compareRegister(s.Reg(word), 8, least, carryFor(cond)), true
	}
	return t, false
}

// carryFor returns the condition that a clear carry flag means Equal.
func carryFor(equality asm.Cond) asm.Cond {
	if equality == asm.Equal {
		return asm.AboveEqual
	}
	return asm.Below
}

// bitTest compares a conjunction with zero.
func (s selector) bitTest(and *ssa.Value, cond asm.Cond) test {
	x, y := s.commuted(and)
	size := sizeOf(and)
	if y.Op != ssa.OpConst {
		for _, pair := range [...][2]*ssa.Value{{x, y}, {y, x}} {
			if bit := pair[1]; bit.Op == ssa.OpShl && s.Folds(bit) && s.Arg(bit, 0).IsConst(1) {
				return test{plain(asm.Bt, size), s.low(bit.Args[1]), register(s.low(pair[0])), carryFor(cond)}
			}
		}
		return test{plain(asm.Test, size), s.low(x), s.operand(y), cond}
	}
	mask := unsigned(y.AuxInt, size)
	if source, count, ok := s.shiftedRight(x); ok && bits.Len64(mask)+int(count) <= 8*int(size) {
		x, mask = source, mask<<count
	} else if mask == 1 && (x.Op == ssa.OpShr || x.Op == ssa.OpSar) && s.Folds(x) {
		return test{plain(asm.Bt, size), s.low(x.Args[1]), register(s.low(x.Args[0])), carryFor(cond)}
	}
	lowest := bits.TrailingZeros64(mask) & 63
	first := uint8(lowest / 8)
	if load := s.loadOf(x, first+1); load != nil && mask>>(8*first) <= 0xff {
		return test{in: withImm(asm.TestImm, 1, int64(mask>>(8*first))), rm: s.memory(load, int64(first)), cond: cond}
	}
	switch {
	case mask <= 0xff:
		return test{in: withImm(asm.TestImm, 1, int64(mask)), rm: register(s.low(x)), cond: cond}
	case mask>>32 == 0:
		return test{in: withImm(asm.TestImm, 4, int64(mask)), rm: s.beside(x), cond: cond}
	case fits32(int64(mask)):
		return test{in: withImm(asm.TestImm, 8, int64(mask)), rm: s.beside(x), cond: cond}
	case mask == 1<<lowest:
		return test{in: withImm(asm.BtImm, 8, int64(lowest)), rm: register(s.Reg(x)), cond: carryFor(cond)}
	}
	return test{plain(asm.Test, 8), s.Reg(x), literal(int64(mask)), cond}
}

// choose selects an OpSelect.
func (s selector) choose(v *ssa.Value) {
	x, y := s.Arg(v, 1), s.Arg(v, 2)
	if v.Rep.IsFloat() && s.chooseByMask(v, x, y) {
		return
	}
	t := s.condition(v.Args[0])
	if x.IsConst(0) && y.IsConst(1) {
		x, y, t.cond = y, x, t.cond.Not()
	}
	if x.IsConst(1) && y.IsConst(0) && !v.Rep.IsFloat() {
		s.emitComparing(opSet, t, s.def(v))
		return
	}
	t.in.Width = sizeOf(v)
	s.emitComparing(opSelect, t, s.def(v), mach.Use(s.Reg(x)), mach.Use(s.Reg(y)))
}

// chooseByMask chooses between doubles without a branch, if the condition compares doubles.
func (s selector) chooseByMask(v, x, y *ssa.Value) bool {
	condition, negated := s.Condition(v.Args[0])
	if v.Rep != ssa.F64 || !s.FoldsComparison(condition) || condition.Args[0].Rep != ssa.F64 {
		return false
	}
	if negated {
		x, y = y, x
	}
	a, b := s.Operands(condition)
	switch {
	case condition.Op == ssa.OpLt && x == a && y == b:
		s.emit(plain(asm.Mins, 8), s.operand(y), s.def(v), s.use(x))
	case condition.Op == ssa.OpLt && x == b && y == a:
		s.emit(plain(asm.Maxs, 8), s.operand(y), s.def(v), s.use(x))
	default:
		predicates := [...]int64{ssa.OpEq: asm.CmpsEqual, ssa.OpNe: asm.CmpsNotEqual, ssa.OpLt: asm.CmpsLess, ssa.OpLe: asm.CmpsLessEqual}
		mask := s.Temp(mach.Float)
		s.emit(withImm(asm.Cmps, 8, predicates[condition.Op]), s.beside(b), mach.Def(mask), s.use(a))
		s.Emit(mach.Instr{Op: opBlend}, s.def(v), s.use(x), s.use(y), mach.Use(mask))
	}
	return true
}
