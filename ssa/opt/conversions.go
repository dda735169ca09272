package opt

import (
	"math"

	"quince/ssa"
)

// bitsOf looks through the moves between references and raw words, for a use whose result is the
// same wherever a cell lies.
func bitsOf(v *ssa.Value) *ssa.Value {
	if v.Op == ssa.OpAddress {
		v = v.Args[0]
	}
	if v.Op == ssa.OpBitcast && !v.Args[0].Rep.IsFloat() {
		v = v.Args[0]
	}
	if v.Op == ssa.OpPointer && v.Rep == ssa.Boxed && isTaggedScalar(v.Args[0]) {
		v = v.Args[0]
	}
	return v
}

// isTaggedScalar recognises a constant tag over a payload that is no address.
func isTaggedScalar(v *ssa.Value) bool {
	return v.Op == ssa.OpOr && v.Args[1].Op == ssa.OpConst && possibleBits(v.Args[0], 0) <= math.MaxUint32
}

// widenedStep returns the int32 to which v adds a small constant in 64 bits, or nil.
func widenedStep(v *ssa.Value) *ssa.Value {
	if v.Op != ssa.OpAdd || v.Args[1].Op != ssa.OpConst || v.Args[1].AuxInt != int64(int32(v.Args[1].AuxInt)) {
		return nil
	}
	if wide := v.Args[0].Resolved(); wide.Op == ssa.OpSignExtend && wide.AuxInt == 32 && wide.Args[0].Rep.Bits() == 32 {
		return wide.Args[0].Resolved()
	}
	return nil
}

// staysInt32 turns the test that a widened step equals its own low half into one comparison of the int32.
func (s *simplifier) staysInt32(sum, low *ssa.Value) *ssa.Value {
	x := widenedStep(sum)
	if x == nil || low.Op != ssa.OpSignExtend || low.AuxInt != 32 {
		return nil
	}
	step := sum.Args[1].AuxInt
	if low = low.Args[0].Resolved(); low.Op != ssa.OpAdd || low.Args[0].Resolved() != x || !low.Args[1].IsConst(step) {
		return nil
	}
	if step > 0 {
		return s.emit(ssa.OpLe, ssa.Bool, x, s.constant(ssa.I32, math.MaxInt32-step))
	}
	return s.emit(ssa.OpLe, ssa.Bool, s.constant(ssa.I32, math.MinInt32-step), x)
}

func (s *simplifier) conversion(v, x *ssa.Value) *ssa.Value {
	switch v.Op {
	case ssa.OpNarrow:
		if x.Op == ssa.OpAddress && x.Args[0].Rep == ssa.Boxed {
			x = x.Args[0]
		}
		v.Args[0] = x
		switch x = bitsOf(x); {
		case (x.Op == ssa.OpZeroExtend || x.Op == ssa.OpSignExtend && x.AuxInt == 32) && x.Args[0].Rep.Bits() == 32:
			return x.Args[0]
		case x.Op == ssa.OpOr && x.Args[1].Op == ssa.OpConst && uint32(x.Args[1].AuxInt) == 0 && !x.Args[0].Rep.IsRoot():
			return s.emit(ssa.OpNarrow, v.Rep, x.Args[0])
		case widenedStep(x) != nil:
			return s.emit(ssa.OpAdd, v.Rep, widenedStep(x), s.constant(v.Rep, x.Args[1].AuxInt))
		}
	case ssa.OpSignExtend:
		if possibleBits(x, 0)>>(v.AuxInt-1) == 0 {
			if x.Rep.Bits() == v.Rep.Bits() {
				return x
			}
			if x.Rep.Bits() == 32 {
				return s.emit(ssa.OpZeroExtend, v.Rep, x)
			}
		}
	case ssa.OpUntag:
		if x.Op == ssa.OpTag && s.f.Abstract {
			return s.emitAux(ssa.OpCast, ssa.Ptr, v.AuxInt, x.Args[0])
		}
		if x.Op == ssa.OpTag {
			return x.Args[0]
		}
	case ssa.OpAddress:
		if x.Op == ssa.OpPointer && (isTaggedScalar(x.Args[0]) || x.Args[0].Op == ssa.OpBitcast && x.Args[0].Args[0].Rep.IsFloat()) {
			return x.Args[0]
		}
		if x.Op == ssa.OpBitcast && x.Args[0].Rep.IsFloat() {
			return s.emit(ssa.OpBitcast, v.Rep, x.Args[0])
		}
	case ssa.OpPointer:
		if x.Op == ssa.OpAddress && x.Args[0].Rep == v.Rep {
			return x.Args[0]
		}
		if v.Rep == ssa.Boxed && (isTaggedScalar(x) || x.Op == ssa.OpBitcast && x.Args[0].Rep.IsFloat()) {
			return s.emit(ssa.OpBitcast, v.Rep, x)
		}
	case ssa.OpBitcast:
		if x.Op == ssa.OpAddress && v.Rep.IsFloat() {
			return s.emit(ssa.OpBitcast, v.Rep, x.Args[0])
		}
		if x.Op == ssa.OpBitcast && (x.Rep.IsFloat() || v.Rep.IsFloat() || x.Args[0].Rep.IsFloat()) {
			return s.emit(ssa.OpBitcast, v.Rep, x.Args[0])
		}
		if x.Rep == v.Rep {
			return x
		}
	case ssa.OpFloatToInt, ssa.OpFloatToJS:
		if n := exactInteger(x); n != nil && n.Rep == ssa.I53 && v.Rep.Bits() == 64 {
			return n
		}
		if x.Op == ssa.OpIntToFloat && x.Rep == ssa.F64 && x.Args[0].Rep.Bits() == 32 {
			if v.Rep.Bits() == 64 {
				return s.emitAux(ssa.OpSignExtend, v.Rep, 32, x.Args[0])
			}
			return x.Args[0]
		}
	case ssa.OpFloatResize:
		if v.Rep == ssa.F32 {
			return s.single(x)
		}
	case ssa.OpNeg, ssa.OpNot:
		if x.Op == v.Op {
			return x.Args[0]
		}
	}
	return nil
}

// single returns a double rounded to a single, if single-precision operations give just that. They do for
// one operation on singles, since a double has more than twice their bits (Figueroa, "When is double
// rounding innocuous?").
func (s *simplifier) single(x *ssa.Value) *ssa.Value {
	exact := func(v *ssa.Value) *ssa.Value {
		if v.Op == ssa.OpFloatResize {
			return v.Args[0]
		}
		if v.Op == ssa.OpConst && float64(float32(v.Float())) == v.Float() {
			return s.constant(ssa.F32, int64(math.Float32bits(float32(v.Float()))))
		}
		return nil
	}
	switch x.Op {
	case ssa.OpAdd, ssa.OpSub, ssa.OpMul, ssa.OpDiv, ssa.OpSqrt:
		var operands []*ssa.Value
		for _, a := range x.Args {
			if operands = append(operands, exact(a)); operands[len(operands)-1] == nil {
				return nil
			}
		}
		return s.emit(x.Op, ssa.F32, operands...)
	}
	return exact(x)
}
