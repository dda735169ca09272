package lower

import (
	"fmt"
	"math"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// An operand is a JavaScript value in some representation that holds its type. A Ptr is nil for
// whichever of undefined and null the type has. A Boxed number is tagged if it is an int32, unless the
// type says Untagged.
type operand struct {
	v       *ssa.Value // nil if the type is one constant
	t       facts.Type
	boxed   *ssa.Value // the same value boxed, if that is at hand
	scope   *ssa.Value // of a closure, if that is at hand
	outcome *outcome   // of a guess that was tested where the value was made
	lost    demand     // what it no longer tells of the original; see reduced
}

// Representation returns the narrowest representation of a type, or None if it needs none.
func Representation(t facts.Type) ssa.Rep {
	switch {
	case t.IsEmpty() || t.IsConstant():
		return ssa.None
	case t.Is(facts.Boolean):
		return ssa.Bool
	case t.Is(facts.Number):
		return numberRep(t)
	case t.IsTracked() && t.Kinds != facts.Nullish:
		return ssa.Ptr
	}
	return ssa.Boxed
}

func numberRep(t facts.Type) ssa.Rep {
	switch {
	case isInt32(t):
		return ssa.I32
	case t.Within(0, math.MaxUint32):
		return ssa.U32
	case t.Has(facts.Dynamic):
		return ssa.Boxed
	case t.IsInteger():
		return ssa.I53
	}
	return ssa.F64
}

func isInt32(t facts.Type) bool { return t.Within(math.MinInt32, math.MaxInt32) }

func untagged(t facts.Type) facts.Type {
	if t.Has(facts.Ranged) {
		t.Kinds |= facts.Untagged
	}
	return t
}

func constant(x float64) operand { return operand{t: facts.Constant(x)} }

var undefined = operand{t: facts.Of(facts.Undefined)}

// settle gives a value that was just defined its natural representation, if it is still boxed.
// Dead code removal drops whichever of the two forms is not used.
func (l *lowerer) settle(x operand, t facts.Type) operand {
	if t.IsConstant() {
		return operand{t: t}
	}
	if rep := Representation(x.t); x.v != nil && x.v.Rep == ssa.Boxed && rep != ssa.Boxed && rep != ssa.None {
		if !x.t.Has(facts.Untagged) || t.Has(facts.Untagged) {
			x.boxed = x.v
		}
		x.v = l.as(x, rep)
	}
	return x
}

// narrowed returns x where it is known to have a narrower type.
func (l *lowerer) narrowed(x operand, t facts.Type) operand {
	t = reduced(t, needsAll&^x.lost)
	if x.v == nil {
		return x
	}
	if x.v.Rep != ssa.Boxed && !t.Is(broadKinds(x.t)) { // the analysis knew less of x than its lowering did
		x.v = l.box(x)
	}
	if x.v.Rep == ssa.Ptr && t.HasObject() && sortOf(t) != sortOf(x.t) {
		x.v = l.EmitAux(ssa.OpCast, ssa.Ptr, nil, sortOf(t), x.v)
	}
	if x.t.Has(facts.Untagged) {
		t = untagged(t)
	}
	x.t = t
	return l.settle(x, t)
}

// broadKinds returns the kinds of a type, with every number and every object if it has one.
func broadKinds(t facts.Type) facts.Kinds {
	if t.Has(facts.Number) {
		t.Kinds |= facts.Number
	}
	if t.HasObject() {
		t.Kinds |= facts.Unknown
	}
	return t.Kinds
}

// sortOf numbers the cells that a pointer of some type may point to, for a cast.
func sortOf(t facts.Type) int64 {
	sort := uint64(t.Kinds & (facts.Nullish | facts.Unknown))
	if allOfClass(t, facts.Array) || allOfClass(t, facts.Typed) { // they all have the same words
		return int64(sort | uint64(t.Objects()[0].Class)<<32)
	}
	for _, o := range t.Objects() {
		sort = (sort ^ sort>>29 + uint64(o.ID) + 1) * 0x9E3779B97F4A7C15
	}
	return int64(sort)
}

// adopt takes a boxed value from the runtime, which boxes an integer in either form.
func (l *lowerer) adopt(v *ssa.Value, t facts.Type) operand {
	if v.Rep == ssa.Boxed {
		l.checkValue(v, untagged(t))
	}
	if v.Rep != ssa.Boxed || !t.Has(facts.Ranged) || t.Has(facts.Untagged) || t.IsConstant() {
		return operand{v: v, t: t}
	}
	if t.Is(facts.Number) {
		return operand{v: l.as(operand{v: v, t: untagged(t)}, Representation(t)), t: t}
	}
	return operand{v: l.call("typed.Retag", v), t: t}
}

// as returns x in a representation that holds its type.
func (l *lowerer) as(x operand, to ssa.Rep) *ssa.Value {
	switch {
	case x.t.IsEmpty():
		return l.Const(to, 0)
	case x.t.IsConstant():
		return l.constantAs(x.t, to)
	case to == ssa.Boxed:
		return l.box(x)
	case x.v.Rep == to || x.t.Has(facts.Opaque):
		return x.v
	case x.v.Rep == ssa.Boxed:
		return l.unbox(x, to)
	case to == ssa.F64 && x.v.Rep.Bits() == 32 && x.t.Hi > math.MaxInt32:
		return l.Emit(ssa.OpIntToFloat, to, l.as(x, ssa.I53))
	case to == ssa.F64:
		return l.Emit(ssa.OpIntToFloat, to, x.v)
	case x.v.Rep == ssa.F64 && to == ssa.U32:
		return l.Emit(ssa.OpNarrow, to, l.as(x, ssa.I53))
	case x.v.Rep == ssa.F64:
		return l.Emit(ssa.OpFloatToInt, to, x.v)
	case x.v.Rep.Bits() == to.Bits():
		return x.v
	case to.Bits() == 32:
		return l.Emit(ssa.OpNarrow, to, x.v)
	case x.t.Lo >= 0:
		return l.Emit(ssa.OpZeroExtend, to, x.v)
	}
	return l.EmitAux(ssa.OpSignExtend, to, nil, 32, x.v)
}

func (l *lowerer) constantAs(t facts.Type, to ssa.Rep) *ssa.Value {
	if text, ok := t.OnlyText(); ok {
		return l.StaticString(text)
	}
	x, isNumber := t.Number()
	switch {
	case to == ssa.Boxed && isNumber:
		return l.Number(x)
	case to == ssa.Boxed:
		return l.Boxed(special(t.Kinds))
	case to == ssa.F64:
		return l.Const(ssa.F64, int64(doubleBits(x)))
	case isNumber:
		return l.Const(to, int64(x))
	case t.Kinds == facts.True:
		return l.Const(to, 1)
	}
	return l.Const(to, 0)
}

func doubleBits(x float64) uint64 {
	if x != x {
		return uint64(layout.NaN)
	}
	return math.Float64bits(x)
}

// special returns the value of one of the kinds that have only one.
func special(kind facts.Kinds) layout.Value {
	for v := layout.Undefined; v <= layout.Hole; v++ {
		if kind == facts.Undefined<<(v-layout.Undefined) {
			return v
		}
	}
	panic(fmt.Sprintf("%v is not one value", facts.Of(kind)))
}

func (l *lowerer) boxAll(list []operand) []*ssa.Value {
	values := make([]*ssa.Value, len(list))
	for i, x := range list {
		values[i] = l.box(x)
	}
	return values
}

func (l *lowerer) box(x operand) *ssa.Value {
	switch {
	case x.t.IsEmpty() || x.t.IsConstant():
		return l.as(x, ssa.Boxed)
	case x.v.Rep == ssa.Boxed:
		return x.v
	case x.boxed != nil:
		return x.boxed
	case x.v.Rep == ssa.Ptr:
		object := l.EmitAux(ssa.OpTag, ssa.Boxed, nil, layout.TagObject, x.v)
		if !x.t.Has(facts.Nullish) {
			return object
		}
		return l.Emit(ssa.OpSelect, ssa.Boxed, l.isNil(x.v), l.Boxed(special(x.t.Kinds)), object)
	case x.t.Is(facts.Boolean):
		return l.Emit(ssa.OpSelect, ssa.Boxed, x.v, l.Boxed(layout.True), l.Boxed(layout.False))
	case isInt32(x.t):
		wide := l.Emit(ssa.OpZeroExtend, ssa.I64, l.as(x, ssa.I32))
		return l.Emit(ssa.OpBitcast, ssa.Boxed, l.Emit(ssa.OpOr, ssa.I64, wide, l.Const(ssa.I64, int64(layout.Int(0)))))
	case x.v.Rep != ssa.F64:
		return l.call("core.Integer", l.as(x, ssa.I53))
	case x.t.Has(facts.Fraction) && !x.t.Has(facts.Dynamic):
		return l.Emit(ssa.OpBitcast, ssa.Boxed, x.v)
	}
	return l.call("core.Number", x.v)
}

func (l *lowerer) isNil(pointer *ssa.Value) *ssa.Value {
	return l.Emit(ssa.OpEq, ssa.Bool, pointer, l.Const(ssa.Ptr, 0))
}

// tagIn reports whether the tag of a boxed value is from first to last.
func (l *lowerer) tagIn(v *ssa.Value, first, last int64) *ssa.Value {
	tag := l.Emit(ssa.OpShr, ssa.I64, v, l.Const(ssa.I64, layout.TagShift))
	if first == last {
		return l.Emit(ssa.OpEq, ssa.Bool, tag, l.Const(ssa.I64, first))
	}
	return l.Emit(ssa.OpLeU, ssa.Bool, l.Emit(ssa.OpSub, ssa.I64, tag, l.Const(ssa.I64, first)), l.Const(ssa.I64, last-first))
}

func (l *lowerer) unbox(x operand, to ssa.Rep) *ssa.Value {
	switch {
	case to == ssa.Ptr && x.t.Has(facts.Null):
		const payload = layout.PayloadMask &^ 1 // null's is 1
		return l.Emit(ssa.OpPointer, to, l.Emit(ssa.OpAnd, ssa.I64, l.Emit(ssa.OpAddress, ssa.I64, x.v), l.Const(ssa.I64, payload)))
	case to == ssa.Ptr:
		return l.EmitAux(ssa.OpUntag, to, nil, sortOf(x.t), x.v)
	case x.t.Is(facts.Boolean):
		return l.Emit(ssa.OpEq, ssa.Bool, x.v, l.Boxed(layout.True))
	case isInt32(x.t) && !x.t.Has(facts.Untagged):
		return l.as(operand{v: l.Emit(ssa.OpNarrow, ssa.I32, x.v), t: x.t}, to)
	case to.Bits() == 32:
		return l.callWith("core.ToInt32", ssa.Effects{}, x.v)
	}
	return l.as(operand{v: l.call("core.Float", x.v), t: x.t}, to)
}

// convert calls a function that turns a value into a number.
func (l *lowerer) convert(converter string, x operand) *ssa.Value {
	effects := mayFail
	if x.t.Is(numeric) {
		effects = ssa.Effects{}
	} else if x.t.HasObject() {
		effects = ssa.AnyEffects
	}
	call := l.callWith(converter, effects, l.box(x))
	call.Callee().Converts = x.t.Is(numeric)
	return call
}

func (l *lowerer) stringLength(text operand) *ssa.Value {
	call := l.callWith("core.StringLength", ssa.Effects{}, l.box(text))
	call.Callee().Total = true
	return call
}

// toNumber is ToNumber. The function that converts other values differs only in its error for a BigInt.
func (l *lowerer) toNumber(x operand, converter string) operand {
	t := facts.ToNumber(x.t)
	switch {
	case x.t.Is(facts.Number):
		return x
	case t.IsConstant() && x.t.Is(numeric):
		return operand{t: t}
	case x.v != nil && x.v.Rep == ssa.Bool:
		return operand{v: l.Emit(ssa.OpSelect, ssa.I32, x.v, l.int32(1), l.int32(0)), t: t}
	}
	return operand{v: l.convert(converter, x), t: t}
}

func (l *lowerer) toFloat(x operand) *ssa.Value { return l.as(l.toNumber(x, "core.ToNumber"), ssa.F64) }

// toInt32 is ToInt32, or ToUint32: they have the same bits.
func (l *lowerer) toInt32(x operand, converter string) *ssa.Value {
	const limit = 1 << 62
	switch t := facts.ToInt32(x.t); {
	case t.IsConstant() && x.t.Is(numeric):
		return l.constantAs(t, ssa.I32)
	case x.v == nil || x.v.Rep == ssa.Ptr || x.v.Rep == ssa.Boxed:
		if x.t.Is(facts.Ranged|facts.Undefined) && isInt32(x.t.Without(facts.Undefined)) {
			return l.Emit(ssa.OpNarrow, ssa.I32, l.box(x)) // undefined has a payload of 0
		}
		return l.convert(converter, x)
	case x.v.Rep == ssa.Bool:
		return l.toNumber(x, "").v
	case x.v.Rep.Bits() == 32:
		return x.v
	case x.v.Rep != ssa.F64:
		return l.Emit(ssa.OpNarrow, ssa.I32, x.v)
	case l.FloatToJS:
		return l.Emit(ssa.OpFloatToJS, ssa.I32, x.v)
	case x.t.Lo > -limit && x.t.Hi < limit: // NaN gives a word whose low half is zero
		return l.Emit(ssa.OpNarrow, ssa.I32, l.Emit(ssa.OpFloatToInt, ssa.I64, x.v))
	}
	return l.call("typed.Truncate", x.v)
}
