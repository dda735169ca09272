package opt

import (
	"math/bits"

	"quince/runtime/layout"
	"quince/ssa"
)

func mask(rep ssa.Rep) uint64 { return ^uint64(0) >> (64 - rep.Bits()) }

// possibleBits returns the bits of an integer that may be set.
func possibleBits(v *ssa.Value, depth int) uint64 {
	all := mask(v.Rep)
	if v.Op == ssa.OpConst {
		return uint64(v.AuxInt) & all
	}
	if v.Rep == ssa.Bool {
		return 1
	}
	if depth > 4 {
		return all
	}
	arg := func(i int) uint64 { return possibleBits(v.Args[i].Resolved(), depth+1) }
	switch v.Op {
	case ssa.OpAnd:
		return arg(0) & arg(1)
	case ssa.OpOr, ssa.OpXor:
		return arg(0) | arg(1)
	case ssa.OpSelect:
		return arg(1) | arg(2)
	case ssa.OpZeroExtend, ssa.OpNarrow, ssa.OpPointer, ssa.OpAddress, ssa.OpBitcast:
		return arg(0) & all
	case ssa.OpLoad:
		if !v.Access.Signed && v.Access.Size < 8 {
			return 1<<(8*v.Access.Size) - 1
		}
	case ssa.OpShl, ssa.OpShr:
		if count := v.Args[1]; count.Op == ssa.OpConst {
			n := count.AuxInt & int64(v.Rep.Bits()-1)
			if v.Op == ssa.OpShl {
				return arg(0) << n & all
			}
			return arg(0) >> n
		}
	}
	return all
}

func (s *simplifier) integer(v, x, y *ssa.Value) *ssa.Value {
	if v.Rep.IsRoot() {
		return nil
	}
	if y.Op != ssa.OpConst {
		return s.variable(v, x, y)
	}
	all, width := mask(v.Rep), int64(v.Rep.Bits())
	c := uint64(y.AuxInt) & all
	constant := func(c uint64) *ssa.Value { return s.constant(v.Rep, int64(c)) }
	var inner uint64
	nested := len(x.Args) == 2 && x.Op != ssa.OpPhi && x.Args[1].Op == ssa.OpConst && !x.Args[0].Rep.IsRoot()
	if nested {
		inner = uint64(x.Args[1].AuxInt) & all
	}
	switch v.Op {
	case ssa.OpSub:
		return s.emit(ssa.OpAdd, v.Rep, x, constant(-c))
	case ssa.OpAdd:
		if nested && x.Op == ssa.OpAdd {
			return s.emit(ssa.OpAdd, v.Rep, x.Args[0], constant(c+inner))
		}
	case ssa.OpMul:
		if c == 0 {
			return y
		}
		if c&(c-1) == 0 {
			return s.emit(ssa.OpShl, v.Rep, x, constant(uint64(bits.TrailingZeros64(c))))
		}
		return nil
	case ssa.OpDiv, ssa.OpDivU, ssa.OpRem, ssa.OpRemU:
		return s.divide(v, x, y.AuxInt)
	case ssa.OpAnd:
		switch possible := possibleBits(x, 0); {
		case possible&c == 0:
			return constant(0)
		case possible&^c == 0:
			return x
		case nested && x.Op == ssa.OpAnd:
			return s.emit(ssa.OpAnd, v.Rep, x.Args[0], constant(c&inner))
		case nested && x.Op == ssa.OpSar && c&^(all>>(inner&uint64(width-1))) == 0:
			return s.emit(ssa.OpAnd, v.Rep, s.emit(ssa.OpShr, v.Rep, x.Args...), y)
		}
		return nil
	case ssa.OpXor:
		switch {
		case nested && x.Op == ssa.OpXor:
			return s.emit(ssa.OpXor, v.Rep, x.Args[0], constant(c^inner))
		case v.Rep == ssa.Bool && c == 1:
			return s.negation(x)
		case c == all:
			return s.emit(ssa.OpNot, v.Rep, x)
		}
	case ssa.OpShl, ssa.OpShr, ssa.OpSar, ssa.OpRotateRight:
		if n := y.AuxInt & (width - 1); n != y.AuxInt {
			return s.emit(v.Op, v.Rep, x, constant(uint64(n)))
		}
		if v.Op == ssa.OpShr && c >= layout.TagShift {
			return s.tagOf(v, bitsOf(x), c)
		}
		if v.Op == ssa.OpSar && possibleBits(x, 0) <= all>>1 {
			return s.emit(ssa.OpShr, v.Rep, x, y)
		}
	case ssa.OpOr:
	default:
		return nil
	}
	if c == 0 {
		return x
	}
	return nil
}

// tagOf simplifies a shift that leaves only the tag of x.
func (s *simplifier) tagOf(v, x *ssa.Value, count uint64) *ssa.Value {
	switch {
	case x.Op == ssa.OpTag:
		return s.constant(v.Rep, x.AuxInt>>(count-layout.TagShift))
	case isTaggedScalar(x):
		return s.constant(v.Rep, int64(uint64(x.Args[1].AuxInt)>>count))
	}
	v.Args[0] = x
	return nil
}

func (s *simplifier) negation(x *ssa.Value) *ssa.Value {
	if x.Op < ssa.OpEq || x.Op > ssa.OpLeU {
		return nil
	}
	a, b := x.Args[0], x.Args[1]
	switch {
	case x.Op == ssa.OpEq:
		return s.emit(ssa.OpNe, ssa.Bool, a, b)
	case x.Op == ssa.OpNe:
		return s.emit(ssa.OpEq, ssa.Bool, a, b)
	case a.Rep.IsFloat():
		return nil
	}
	opposite := map[ssa.Op]ssa.Op{ssa.OpLt: ssa.OpLe, ssa.OpLe: ssa.OpLt, ssa.OpLtU: ssa.OpLeU, ssa.OpLeU: ssa.OpLtU}
	return s.emit(opposite[x.Op], ssa.Bool, b, a)
}

// variable simplifies an integer operation whose second operand is no constant.
func (s *simplifier) variable(v, x, y *ssa.Value) *ssa.Value {
	width := int64(v.Rep.Bits())
	switch v.Op {
	case ssa.OpSub:
		if x.IsConst(0) {
			return s.emit(ssa.OpNeg, v.Rep, y)
		}
	case ssa.OpShl, ssa.OpShr, ssa.OpSar, ssa.OpRotateRight:
		if y.Op == ssa.OpAnd && y.Args[1].Op == ssa.OpConst && y.Args[1].AuxInt&(width-1) == width-1 {
			v.Args[1] = y.Args[0]
		}
	case ssa.OpOr, ssa.OpXor, ssa.OpAdd:
		if x.Op == ssa.OpShr {
			x, y = y, x
		}
		if x.Op != ssa.OpShl || y.Op != ssa.OpShr || x.Args[0] != y.Args[0] {
			return nil
		}
		left, right := x.Args[1], y.Args[1]
		complements := func(a, b *ssa.Value) bool { return a.Op == ssa.OpSub && a.Args[0].IsConst(width) && a.Args[1] == b }
		if left.Op == ssa.OpConst && right.Op == ssa.OpConst && left.AuxInt+right.AuxInt == width ||
			v.Op == ssa.OpOr && (complements(left, right) || complements(right, left)) {
			return s.emit(ssa.OpRotateRight, v.Rep, x.Args[0], right)
		}
	}
	return nil
}
