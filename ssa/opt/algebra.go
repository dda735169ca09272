package opt

import (
	"cmp"
	"math"

	"quince/runtime/layout"
	"quince/ssa"
)

// rewrite returns a simpler value that can stand for v, or nil. It may also adjust v in place.
//
// A replacement keeps the difference between references and scalars: the collector must see the same
// things. Among the integer representations of one width it does not matter.
func (s *simplifier) rewrite(v *ssa.Value) *ssa.Value {
	if v.Op == ssa.OpCast && (v.Args[0].Block == s.block && v.Args[0].Op == ssa.OpNewCell || isCast(v.Args[0]) && v.Args[0].AuxInt == v.AuxInt) {
		return v.Args[0]
	}
	if v.Op == ssa.OpUnbox || v.Op == ssa.OpFits {
		return s.boxedNumber(v, v.Args[0])
	}
	if !v.Op.IsMachine() || len(v.Args) == 0 {
		return nil
	}
	switch v.Op {
	case ssa.OpLoad, ssa.OpStore:
		s.address(v)
		return nil
	case ssa.OpCall, ssa.OpCallIndirect, ssa.OpResult, ssa.OpSyscall, ssa.OpLoadVector, ssa.OpStoreVector, ssa.OpVector:
		return nil
	}
	if w := s.fold(v); w != nil {
		return w
	}
	x := v.Args[0]
	if v.Op.Info().Commutative && !v.Rep.IsFloat() {
		if y := v.Args[1]; x.Op == ssa.OpConst || y.Op != ssa.OpConst && x.ID > y.ID {
			v.Args[0], v.Args[1], x = y, x, y
		}
	}
	var w *ssa.Value
	switch {
	case len(v.Args) == 1:
		w = s.conversion(v, x)
	case v.Op == ssa.OpSelect:
		w = s.choice(v)
	case x.Rep.IsFloat():
		w = s.floating(v, x, v.Args[1])
	case v.Op >= ssa.OpEq && v.Op <= ssa.OpLeU:
		if w = s.comparison(v, x, v.Args[1]); w == nil && v.Op == ssa.OpEq {
			w = cmp.Or(s.staysInt32(v.Args[0], v.Args[1]), s.staysInt32(v.Args[1], v.Args[0]))
		}
	case len(v.Args) == 2:
		w = s.integer(v, x, v.Args[1])
	}
	if w != nil && w.Rep != v.Rep && (w.Rep.IsRoot() || v.Rep.IsRoot() || v.Rep == ssa.Bool) {
		return nil
	}
	return w
}

func (s *simplifier) fold(v *ssa.Value) *ssa.Value {
	var space [3]int64
	args := space[:0]
	for _, a := range v.Args {
		if a.Op != ssa.OpConst {
			return nil
		}
		args = append(args, a.AuxInt)
	}
	result, ok := ssa.Fold(v, args...)
	if !ok || v.Rep == ssa.Ptr && result != 0 || v.Rep == ssa.Boxed && layout.Value(result).IsCell() {
		return nil
	}
	return s.constant(v.Rep, result)
}

func (s *simplifier) choice(v *ssa.Value) *ssa.Value {
	c, x, y := s.known(v.Args[0]), v.Args[1], v.Args[2]
	switch {
	case c.Op == ssa.OpConst:
		return v.Args[2-c.AuxInt]
	case x == y:
		return x
	case c.Op == ssa.OpXor && c.Args[1].IsConst(1):
		return s.emit(ssa.OpSelect, v.Rep, c.Args[0], y, x)
	case v.Rep == ssa.Bool && x.IsConst(1) && y.IsConst(0):
		return c
	case v.Rep == ssa.Bool && x.IsConst(0) && y.IsConst(1):
		return s.emit(ssa.OpXor, ssa.Bool, c, y)
	}
	return nil
}

// exactInteger returns the integer that a double was converted from without rounding, or nil.
func exactInteger(v *ssa.Value) *ssa.Value {
	if v.Op == ssa.OpIntToFloat && v.Rep == ssa.F64 && v.Args[0].Rep != ssa.I64 {
		return v.Args[0].Resolved()
	}
	return nil
}

func (s *simplifier) floating(v, x, y *ssa.Value) *ssa.Value {
	if a, b := exactInteger(x), exactInteger(y); v.Op == ssa.OpEq && a != nil && b != nil {
		if a == b || a.Op == ssa.OpSignExtend && a.AuxInt == 32 && a.Args[0] == b {
			return s.truth(true)
		}
	}
	if v.Rep != ssa.F64 || y.Op != ssa.OpConst {
		return nil
	}
	c := y.Float()
	fraction, exponent := math.Frexp(c)
	switch {
	case v.Op == ssa.OpMul && c == 2:
		return s.emit(ssa.OpAdd, ssa.F64, x, x)
	case v.Op == ssa.OpDiv && math.Abs(fraction) == 0.5 && exponent > -1000 && exponent < 1000:
		return s.emit(ssa.OpMul, ssa.F64, x, s.constant(ssa.F64, int64(math.Float64bits(1/c))))
	}
	return nil
}

func (s *simplifier) comparison(v, x, y *ssa.Value) *ssa.Value {
	equality := v.Op == ssa.OpEq || v.Op == ssa.OpNe
	if x == y {
		return s.truth(v.Op == ssa.OpEq || v.Op == ssa.OpLe || v.Op == ssa.OpLeU)
	}
	if y.Op != ssa.OpConst {
		return nil
	}
	if x.Op == ssa.OpAddress && (y.AuxInt == 0 || x.Args[0].Rep == ssa.Boxed) {
		x = x.Args[0]
		v.Args[0] = x
	}
	c, possible := uint64(y.AuxInt)&mask(x.Rep), possibleBits(x, 0)
	switch {
	case equality && (c&^possible != 0 || x.Op == ssa.OpTag && c>>layout.TagShift != uint64(x.AuxInt) || (x.Op == ssa.OpAddr || x.Op == ssa.OpNewCell) && c == 0):
		return s.truth(v.Op == ssa.OpNe)
	case v.Op == ssa.OpLtU && possible < c, v.Op == ssa.OpLeU && possible <= c:
		return s.truth(true)
	case equality && x.Rep == ssa.Bool:
		if (c == 1) == (v.Op == ssa.OpEq) {
			return x
		}
		return s.emit(ssa.OpXor, ssa.Bool, x, s.truth(true))
	case equality && x.Op == ssa.OpZeroExtend:
		return s.emit(v.Op, ssa.Bool, x.Args[0], s.constant(ssa.I32, int64(c)))
	case x.Op == ssa.OpSelect && x.Args[1].Op == ssa.OpConst && x.Args[2].Op == ssa.OpConst:
		return s.emit(ssa.OpSelect, ssa.Bool, x.Args[0], s.emit(v.Op, ssa.Bool, x.Args[1], y), s.emit(v.Op, ssa.Bool, x.Args[2], y))
	}
	return nil
}
