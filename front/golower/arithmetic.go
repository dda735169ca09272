package golower

import (
	"go/token"
	"go/types"
	"slices"

	gossa "golang.org/x/tools/go/ssa"

	"quince/ssa"
)

// bitsOf returns a number as an operand of arithmetic, which a boxed value is not.
func (b *body) bitsOf(v *ssa.Value) *ssa.Value {
	switch {
	case v.Rep != ssa.Boxed:
		return v
	case v.Op == ssa.OpConst:
		return b.word(v.AuxInt)
	}
	return b.Emit(ssa.OpAddress, ssa.I64, v)
}

// fit turns the result of arithmetic into a value of a type: it wraps a narrow integer and boxes.
func (b *body) fit(v *ssa.Value, to part) *ssa.Value {
	switch {
	case to.rep == ssa.Boxed:
		return b.Emit(ssa.OpPointer, ssa.Boxed, v)
	case to.size >= 4 || to.rep == ssa.Bool:
		return v
	case to.signed:
		return b.EmitAux(ssa.OpSignExtend, ssa.I32, nil, 8*int64(to.size), v)
	}
	return b.Emit(ssa.OpAnd, ssa.I32, v, b.Const(ssa.I32, 1<<(8*to.size)-1))
}

func (b *body) widen(v *ssa.Value, signed bool) *ssa.Value {
	switch {
	case v.Rep != ssa.I32:
		return v
	case v.Op == ssa.OpConst && signed:
		return b.word(v.AuxInt)
	case v.Op == ssa.OpConst:
		return b.word(int64(uint32(v.AuxInt)))
	case signed:
		return b.EmitAux(ssa.OpSignExtend, ssa.I64, nil, 32, v)
	}
	return b.Emit(ssa.OpZeroExtend, ssa.I64, v)
}

// index returns an integer that may not be negative as a word.
func (b *body) index(v gossa.Value) *ssa.Value { return b.widen(b.bitsOf(b.scalar(v)), false) }

func (b *body) choose(condition, ifTrue, ifFalse *ssa.Value) *ssa.Value {
	return b.Emit(ssa.OpSelect, ifTrue.Rep, condition, ifTrue, ifFalse)
}

func (b *body) unary(v *gossa.UnOp) *ssa.Value {
	if v.Op == token.ARROW {
		outsideSubset("a channel")
	}
	x, op := b.bitsOf(b.scalar(v.X)), ssa.OpNot
	switch v.Op {
	case token.NOT:
		return b.Not(x)
	case token.SUB:
		op = ssa.OpNeg
	}
	return b.fit(b.Emit(op, x.Rep, x), b.shapeOf(v).parts[0])
}

var plainOps = map[token.Token]ssa.Op{
	token.ADD: ssa.OpAdd, token.SUB: ssa.OpSub, token.MUL: ssa.OpMul,
	token.AND: ssa.OpAnd, token.OR: ssa.OpOr, token.XOR: ssa.OpXor,
}

func (b *body) binary(v *gossa.BinOp) *ssa.Value {
	t := v.X.Type()
	switch v.Op {
	case token.EQL:
		return b.equal(t, b.value(v.X), b.value(v.Y), true)
	case token.NEQ:
		return b.equal(t, b.value(v.X), b.value(v.Y), false)
	case token.LSS, token.LEQ:
		return b.less(t, b.value(v.X), b.value(v.Y), v.Op == token.LEQ)
	case token.GTR, token.GEQ:
		return b.less(t, b.value(v.Y), b.value(v.X), v.Op == token.GEQ)
	}
	if b.shapeOf(v) == stringShape {
		outsideSubset("string concatenation")
	}
	result := b.shapeOf(v).parts[0]
	x, y := b.bitsOf(b.scalar(v.X)), b.bitsOf(b.scalar(v.Y))
	switch v.Op {
	case token.AND_NOT:
		x = b.Emit(ssa.OpAnd, x.Rep, x, b.Emit(ssa.OpNot, y.Rep, y))
	case token.SHL, token.SHR:
		x = b.shift(v.Op, x, y, result.signed)
	case token.QUO, token.REM:
		x = b.divide(v.Op, x, y, result.signed)
	default:
		x = b.Emit(plainOps[v.Op], x.Rep, x, y)
	}
	staysInRange := slices.Contains([]token.Token{token.AND, token.AND_NOT, token.OR, token.XOR, token.SHR, token.REM}, v.Op)
	if staysInRange && result.rep != ssa.Boxed {
		return x
	}
	return b.fit(x, result)
}

// isBelow reports whether an unsigned integer is plainly less than a limit.
func isBelow(v *ssa.Value, limit int64) bool {
	switch v.Op {
	case ssa.OpConst:
		return 0 <= v.AuxInt && v.AuxInt < limit
	case ssa.OpAnd:
		return isBelow(v.Args[0], limit) || isBelow(v.Args[1], limit)
	case ssa.OpRemU:
		return isBelow(v.Args[1], limit+1)
	case ssa.OpZeroExtend, ssa.OpNarrow:
		return isBelow(v.Args[0], limit)
	}
	return false
}

// shift keeps Go's rule that a count past the width shifts everything out.
func (b *body) shift(direction token.Token, x, count *ssa.Value, signed bool) *ssa.Value {
	op := ssa.OpShl
	if direction == token.SHR && signed {
		op = ssa.OpSar
	} else if direction == token.SHR {
		op = ssa.OpShr
	}
	width := int64(x.Rep.Bits())
	if isBelow(count, width) {
		return b.Emit(op, x.Rep, x, count)
	}
	fits := b.Emit(ssa.OpLtU, ssa.Bool, count, b.Const(count.Rep, width))
	if op == ssa.OpSar {
		return b.Emit(op, x.Rep, x, b.choose(fits, count, b.Const(count.Rep, width-1)))
	}
	return b.choose(fits, b.Emit(op, x.Rep, x, count), b.Const(x.Rep, 0))
}

// divide keeps Go's rule that the least integer over -1 wraps.
func (b *body) divide(kind token.Token, x, y *ssa.Value, signed bool) *ssa.Value {
	op := ssa.OpDiv
	switch {
	case kind == token.REM && signed:
		op = ssa.OpRem
	case kind == token.REM:
		op = ssa.OpRemU
	case !signed:
		op = ssa.OpDivU
	}
	if !signed || x.Rep.IsFloat() || y.Op == ssa.OpConst && y.AuxInt != -1 {
		return b.Emit(op, x.Rep, x, y)
	}
	negates := b.Emit(ssa.OpEq, ssa.Bool, y, b.Const(y.Rep, -1))
	result := b.Emit(op, x.Rep, x, b.choose(negates, b.Const(y.Rep, 1), y))
	if op == ssa.OpRem {
		return result
	}
	return b.choose(negates, b.Emit(ssa.OpNeg, x.Rep, x), result)
}

func (b *body) less(t types.Type, x, y value, orEqual bool) *ssa.Value {
	s := b.shapes.usable(t)
	if s == stringShape {
		x, y, s = b.callNamed("support.Compare", slices.Concat(x, y)...), value{b.word(0)}, basicShapes[types.Int]
	}
	op := ssa.OpLtU
	switch signed := s.parts[0].signed; {
	case signed && orEqual:
		op = ssa.OpLe
	case signed:
		op = ssa.OpLt
	case orEqual:
		op = ssa.OpLeU
	}
	return b.Emit(op, ssa.Bool, b.bitsOf(x[0]), b.bitsOf(y[0]))
}

// equal returns x == y if want is true, and x != y if not.
func (b *body) equal(t types.Type, x, y value, want bool) *ssa.Value {
	s := b.shapes.usable(t)
	compare, combine := ssa.OpEq, ssa.OpAnd
	if !want {
		compare, combine = ssa.OpNe, ssa.OpOr
	}
	same := func(i int) *ssa.Value { return b.Emit(compare, ssa.Bool, x[i], y[i]) }
	either := func(i int) bool { return x[i].IsConst(0) || y[i].IsConst(0) }
	wanted := func(equal *ssa.Value) *ssa.Value {
		if want {
			return equal
		}
		return b.Not(equal)
	}
	switch {
	case s.inMemory:
		return wanted(b.equalInMemory(t, place{offset: x[0]}, place{offset: y[0]}))
	case s == stringShape && either(lengthPart):
		return same(lengthPart)
	case s == stringShape:
		return wanted(b.callNamed("support.Equal", slices.Concat(x, y)...)[0])
	case s == sliceShape || s == pointerShape && either(offsetPart): // only nil has no offset
		return same(offsetPart)
	case s == pointerShape:
		return b.Emit(combine, ssa.Bool, same(basePart), same(offsetPart))
	case !is[*types.Struct](t) && !is[*types.Array](t):
		return same(0)
	}
	result := b.Bool(want)
	for member := range b.members(t) {
		n := b.shapes.of(member.Type).width()
		if !member.blank {
			result = b.Emit(combine, ssa.Bool, result, b.equal(member.Type, x[:n], y[:n], want))
		}
		x, y = x[n:], y[n:]
	}
	return result
}

type member struct {
	types.Type
	offset int64
	blank  bool
}

// members yields the fields of a struct or the items of an array.
func (b *body) members(t types.Type) func(func(member) bool) {
	return func(yield func(member) bool) {
		s := b.shapes.of(t)
		for i, f := range s.fields {
			field := t.Underlying().(*types.Struct).Field(i)
			if !yield(member{field.Type(), f.offset, field.Name() == "_"}) {
				return
			}
		}
		for i := int64(0); i < s.length && yield(member{element(t), i * s.item.size, false}); {
			i++
		}
	}
}

func (b *body) equalInMemory(t types.Type, x, y place) *ssa.Value {
	s := b.shapes.of(t)
	if !s.inMemory {
		return b.equal(t, b.load(x, s), b.load(y, s), true)
	}
	if s.item != nil && basicIs(element(t), types.IsInteger|types.IsBoolean) {
		bytes := func(p place) value { return append(b.pointerTo(p, pointerShape), b.word(s.size)) }
		return b.equal(types.Typ[types.String], bytes(x), bytes(y), true)
	}
	result := b.Bool(true)
	for member := range b.members(t) {
		if !member.blank {
			result = b.Emit(ssa.OpAnd, ssa.Bool, result, b.equalInMemory(member.Type, x.plus(member.offset), y.plus(member.offset)))
		}
	}
	return result
}

// extreme returns the lesser of two values, or the greater.
func (b *body) extreme(t types.Type, x, y value, least bool) value {
	first, second := b.less(t, x, y, false), b.less(t, y, x, false)
	if !least {
		first, second = second, first
	}
	result := make(value, len(x))
	for i := range x {
		result[i] = b.choose(first, x[i], y[i])
	}
	if rep := x[0].Rep; rep.IsFloat() { // NaN wins, and -0 is less than 0
		integer, merge := ssa.I64, ssa.OpAnd
		if rep == ssa.F32 {
			integer = ssa.I32
		}
		if least {
			merge = ssa.OpOr
		}
		merged := b.Emit(merge, integer, b.Emit(ssa.OpBitcast, integer, x[0]), b.Emit(ssa.OpBitcast, integer, y[0]))
		tie := b.choose(b.Emit(ssa.OpEq, ssa.Bool, x[0], y[0]), b.Emit(ssa.OpBitcast, rep, merged), b.Emit(ssa.OpAdd, rep, x[0], y[0]))
		result[0] = b.choose(b.Emit(ssa.OpOr, ssa.Bool, first, second), result[0], tie)
	}
	return result
}
