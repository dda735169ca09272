package opt

import (
	"cmp"
	"math"
	"math/bits"

	"quince/runtime/layout"
	"quince/ssa"
)

// rewrite returns a simpler value that can stand for v, or nil. It may also adjust v in place.
//
// A replacement keeps the difference between references and scalars: the collector must see the same
// things. Among the integer representations of one width it does not matter.
func (s *simplifier) rewrite(v *ssa.Value) *ssa.Value {
	if v.Op == ssa.OpCast && (v.Args[0].Op == ssa.OpNewCell || v.Args[0].Op == ssa.OpUntag && v.Args[0].Block == s.block) {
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

// address folds constants into the offset of a load or store.
func (s *simplifier) address(v *ssa.Value) {
	at := 0
	if v.Op == ssa.OpStore {
		at = 1
	}
	absorb := func(offset int64) bool {
		if offset < -1<<24 || offset > 1<<24 {
			return false
		}
		v.AuxInt += offset
		return true
	}
	for {
		base := v.Args[at]
		if base.Op == ssa.OpPointer && base.Args[0].Op == ssa.OpAddr {
			v.Args[at] = base.Args[0]
			continue
		}
		if len(v.Args) == at+1 {
			if base.Op != ssa.OpAdd || base.Args[0].Rep.IsRoot() || base.Args[1].Rep.IsRoot() {
				return
			}
			v.Args[at], v.Access.Scale = base.Args[0], 0
			v.Args = append(v.Args, base.Args[1])
			continue
		}
		index, scale := v.Args[at+1], v.Access.Scale
		wide := index.Rep.Bits() == 64
		var constant int64
		withConstant := len(index.Args) == 2 && index.Args[1].Op == ssa.OpConst
		if withConstant {
			constant = index.Args[1].AuxInt
		}
		switch {
		case base.IsConst(0) && scale == 0 && wide:
			v.Args = append(v.Args[:at], index)
		case index.Op == ssa.OpConst && (wide || index.AuxInt >= 0) && absorb(index.AuxInt<<scale):
			v.Args, v.Access.Scale = v.Args[:at+1], 0
		case index.Op == ssa.OpZeroExtend:
			v.Args[at+1] = index.Args[0]
		case withConstant && index.Op == ssa.OpShl && wide && uint64(constant) <= uint64(3-scale):
			v.Args[at+1], v.Access.Scale = index.Args[0], scale+uint8(constant)
		case withConstant && !index.Args[0].Rep.IsRoot() && addsWithoutWrapping(index) && absorb(constant<<scale):
			v.Args[at+1] = index.Args[0]
		case base.Op == ssa.OpAdd && base.Args[1].Op == ssa.OpConst && !base.Args[0].Rep.IsRoot() && absorb(base.Args[1].AuxInt):
			v.Args[at] = base.Args[0]
		default:
			return
		}
	}
}

// addsWithoutWrapping reports whether an index with a constant operand is the exact sum of the two.
func addsWithoutWrapping(index *ssa.Value) bool {
	x, c := index.Args[0], index.Args[1].AuxInt
	switch {
	case index.Op == ssa.OpOr:
		return c >= 0 && possibleBits(x, 0)&uint64(c) == 0
	case index.Op == ssa.OpAdd:
		return index.Rep.Bits() == 64 || c >= 0 && possibleBits(x, 0) < 1<<31
	}
	return false
}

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
		if x.Op == ssa.OpTag && x.Args[0].Op == ssa.OpAddr {
			return x.Args[0]
		}
		if x.Op == ssa.OpTag && s.f.Abstract {
			return s.emit(ssa.OpCast, ssa.Ptr, x.Args[0])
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
