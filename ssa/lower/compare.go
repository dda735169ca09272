package lower

import (
	"math"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// test lowers an operation that gives a Bool.
func (l *lowerer) test(v *ssa.Value) *ssa.Value {
	x := l.arg(v, 0)
	switch v.Op {
	case ssa.OpTruthy:
		return l.truthy(x)
	case ssa.OpIsNullish:
		return l.isNullish(x)
	case ssa.OpHasKnown:
		return l.Bool(false) // it was not found to hold always
	case ssa.OpExpect:
		return l.guard(v)
	case ssa.OpIteratesByIndex:
		if l.in.Quiet(v) && x.t.IsTracked() {
			return l.Not(l.isNullish(x))
		}
		return l.call(v.Op.Info().Generic, l.box(x))
	case ssa.OpInstanceOf:
		return l.instanceOf(v)
	case ssa.OpIn:
		if isSomeArray(l.arg(v, 1).t) && (l.in.Quiet(v) || whole(x.t) && !x.t.Has(facts.Dynamic)) {
			return l.hasElement(v, x, l.arg(v, 1))
		}
		if whole(x.t) && !x.t.Has(facts.Dynamic) {
			return l.callFor(v, "core.HasByInteger", mayFail, l.box(l.arg(v, 1)), l.integer(x, ssa.I53))
		}
		if x.t.Is(facts.Number) && !x.t.Has(facts.Dynamic) {
			return l.callFor(v, "core.HasByNumber", mayFail, l.box(l.arg(v, 1)), l.as(x, ssa.F64))
		}
		return l.generic(v, readsObjects).v
	}
	y := l.arg(v, 1)
	switch v.Op {
	case ssa.OpStrictEq:
		if test := l.typeTest(v); test != nil {
			return test
		}
		if a, b := facts.Origin(v.Args[0]), facts.Origin(v.Args[1]); l.readsCharacter(a) && l.readsCharacter(b) {
			return l.Emit(ssa.OpEq, ssa.Bool, l.unitRead(a), l.unitRead(b))
		}
		return l.strictEqual(x, y)
	case ssa.OpLooseEq:
		for _, kinds := range [...]facts.Kinds{facts.Number, facts.String, facts.Boolean, facts.Unknown} {
			if x.t.Is(kinds) && y.t.Is(kinds) {
				return l.strictEqual(x, y)
			}
		}
		return l.generic(v, computes).v
	}
	strict, swapped := facts.Ordering(v.Op)
	if text := facts.String | facts.Undefined; x.t.Has(facts.String) && x.t.Is(text) || y.t.Has(facts.String) && y.t.Is(text) {
		if swapped {
			x, y = y, x
		}
		return l.callFor(v, "core.LessText", mayFail, l.box(x), l.box(y), l.Bool(strict), l.Bool(swapped))
	}
	unboxed := func(x operand) bool { return x.t.Is(numeric) && !x.t.Has(facts.Dynamic) }
	if !unboxed(x) || !unboxed(y) {
		if x.t.Is(numeric) && y.t.Is(numeric) {
			return l.generic(v, ssa.Effects{}).v
		}
		return l.generic(v, mayFail).v
	}
	left, right := v.Args[0], v.Args[1]
	if swapped {
		x, y, left, right = y, x, right, left
	}
	op := ssa.OpLe
	if strict {
		op = ssa.OpLt
	}
	x, y = l.toNumber(x, "core.ToNumber"), l.toNumber(y, "core.ToNumber")
	switch {
	case l.isLoopBound(right, y, left, x):
		y = l.integerBound(y, strict, true)
	case l.isLoopBound(left, x, right, y):
		x = l.integerBound(x, !strict, false)
	default:
		return l.compareNumbers(op, x, y)
	}
	return l.Emit(op, ssa.Bool, l.integer(x, ssa.I53), l.integer(y, ssa.I53))
}

// isLoopBound recognises a double that an integer is compared with again and again.
func (l *lowerer) isLoopBound(bound *ssa.Value, b operand, counter *ssa.Value, c operand) bool {
	bound, counter = facts.Origin(bound), facts.Origin(counter)
	invariant := bound.Block.ID < counter.Block.ID || bound.Op == ssa.OpLoadVar && l.facts.Variable(bound).Immutable
	return !whole(b.t) && !b.t.IsConstant() && whole(c.t) && counter.Op == ssa.OpPhi && l.in.InLoop(counter.Block) && invariant
}

// integerBound returns an integer that compares with every I53 as a double does, by operations that can
// leave a loop. NaN becomes the extreme for which the comparison is false.
func (l *lowerer) integerBound(x operand, up, isRight bool) operand {
	const beyond = 2 * facts.MaxInteger
	rounding, low, high := ssa.OpFloor, l.Float(-beyond), l.Float(beyond)
	if up {
		rounding = ssa.OpCeil
	}
	f := l.as(x, ssa.F64)
	atLeast := func(f *ssa.Value) *ssa.Value {
		return l.Emit(ssa.OpSelect, ssa.F64, l.Emit(ssa.OpLt, ssa.Bool, low, f), f, low)
	}
	atMost := func(f *ssa.Value) *ssa.Value {
		return l.Emit(ssa.OpSelect, ssa.F64, l.Emit(ssa.OpLt, ssa.Bool, f, high), f, high)
	}
	if isRight {
		f = atMost(atLeast(f))
	} else {
		f = atLeast(atMost(f))
	}
	return operand{v: l.Emit(ssa.OpFloatToInt, ssa.I53, l.Emit(rounding, ssa.F64, f)), t: facts.Integers(-facts.MaxInteger, facts.MaxInteger)}
}

// compareNumbers compares in the narrowest representation that holds both numbers.
func (l *lowerer) compareNumbers(op ssa.Op, x, y operand) *ssa.Value {
	both := x.t.Union(y.t).Without(facts.NegZero)
	inFloat := func(x operand) bool { return x.v == nil || x.v.Rep == ssa.F64 }
	rep := ssa.I53
	switch {
	case !both.IsInteger() || inFloat(x) && inFloat(y):
		return l.Emit(op, ssa.Bool, l.as(x, ssa.F64), l.as(y, ssa.F64))
	case isInt32(both):
		rep = ssa.I32
	case both.Within(0, math.MaxUint32):
		if rep = ssa.U32; op != ssa.OpEq {
			op += ssa.OpLtU - ssa.OpLt
		}
	}
	return l.Emit(op, ssa.Bool, l.integer(x, rep), l.integer(y, rep))
}

// byIdentity are the values that are equal to nothing with other bits.
const byIdentity = facts.Oddball | facts.Hole | facts.Symbol | facts.Unknown

func (l *lowerer) readsCharacter(v *ssa.Value) bool {
	return v.Op == ssa.OpGetElem && l.in.Quiet(v) && l.arg(v, 0).t.Is(facts.String) && l.arg(v, 1).t.Is(facts.Number)
}

// unitRead repeats the read of a character, and gives its code or else -1, so that no string need be made.
func (l *lowerer) unitRead(read *ssa.Value) *ssa.Value {
	j := l.newJoin(facts.Integers(-1, math.MaxUint16), needsAll)
	j.after = l.NewBlock()
	missing := func() operand { return operand{t: facts.Integers(-1, -1)} }
	return l.as(l.unitAt(read, j, l.arg(read, 0), l.arg(read, 1), "core.CharCodeAt", facts.Integers(0, math.MaxUint16), missing), ssa.I32)
}

func (l *lowerer) strictEqual(x, y operand) *ssa.Value {
	both := x.t.Union(y.t)
	equalIn := func(rep ssa.Rep) *ssa.Value { return l.Emit(ssa.OpEq, ssa.Bool, l.as(x, rep), l.as(y, rep)) }
	switch {
	case both.Is(facts.Number) && !both.Has(facts.Dynamic):
		return l.compareNumbers(ssa.OpEq, x, y)
	case Representation(both) == ssa.Bool || Representation(both) == ssa.Ptr:
		return equalIn(Representation(both))
	case sameIfSameBits(x.t, y.t) || sameIfSameBits(y.t, x.t):
		return equalIn(ssa.Boxed)
	case isExactInt32(x.t):
		return l.strictEqual(y, x)
	case isExactInt32(y.t): // the cases of a switch share the conversion
		key := l.callWith("typed.IntegerKey", ssa.Effects{}, l.box(x))
		key.Callee().Total, key.Callee().Converts = true, true
		return l.Emit(ssa.OpEq, ssa.Bool, key, l.as(y, ssa.I53))
	}
	effects := ssa.Effects{}
	if x.t.Has(facts.String) && y.t.Has(facts.String) {
		effects = computes
	}
	if !x.t.Has(facts.Number|facts.BigInt) || !y.t.Has(facts.Number|facts.BigInt) {
		return l.callWith("core.EqualText", effects, l.box(x), l.box(y))
	}
	return l.callWith("core.StrictEqual", effects, l.box(x), l.box(y))
}

func isExactInt32(t facts.Type) bool { return isInt32(t) && !t.Has(facts.Dynamic) }

// sameIfSameBits reports whether a value of x equals one of y exactly when their boxed bits are equal.
func sameIfSameBits(x, y facts.Type) bool {
	if text, ok := x.OnlyText(); ok {
		if _, short := ssa.ShortString(text); short {
			return true
		}
	}
	numbers := x.Only(facts.Number)
	return x.Is(byIdentity|facts.Literal|facts.Ranged) &&
		!(x.Has(facts.Literal) && y.Has(facts.Computed)) &&
		(numbers.IsEmpty() || isInt32(numbers) && !y.Has(facts.Untagged))
}

var typeTags = map[string][2]int64{
	"number": {0, layout.TagInt}, "string": {layout.TagShort, layout.TagString},
	"symbol": {layout.TagSymbol, layout.TagSymbol}, "bigint": {layout.TagBigInt, layout.TagBigInt},
}

// typeTest lowers `typeof x === "name"`, or returns nil.
func (l *lowerer) typeTest(v *ssa.Value) *ssa.Value {
	for i, a := range v.Args {
		name, ok := l.arg(v, 1-i).t.OnlyText()
		if a = facts.Origin(a); !ok || a.Op != ssa.OpTypeOf {
			continue
		}
		value := l.box(l.arg(a, 0))
		switch name {
		case "undefined":
			return l.Emit(ssa.OpEq, ssa.Bool, value, l.Boxed(layout.Undefined))
		case "boolean":
			return l.isPair(value, layout.False)
		case "function":
			return l.callWith("typed.IsFunction", ssa.Effects{}, value)
		case "object":
			return l.callWith("typed.IsObject", ssa.Effects{}, value)
		}
		if tags, ok := typeTags[name]; ok {
			return l.tagIn(value, tags[0], tags[1])
		}
	}
	return nil
}

// isPair reports whether a boxed value is first or the special value after it.
func (l *lowerer) isPair(v *ssa.Value, first layout.Value) *ssa.Value {
	return l.Emit(ssa.OpLeU, ssa.Bool, l.Emit(ssa.OpSub, ssa.I64, v, l.Const(ssa.I64, int64(first))), l.Const(ssa.I64, 1))
}

func (l *lowerer) isNullish(x operand) *ssa.Value {
	switch which := x.t.Kinds & facts.Nullish; {
	case which == 0 || x.t.Is(facts.Nullish):
		return l.Bool(which != 0)
	case x.v.Rep == ssa.Ptr:
		return l.isNil(x.v)
	case which != facts.Nullish:
		return l.Emit(ssa.OpEq, ssa.Bool, x.v, l.Boxed(special(which)))
	}
	return l.isPair(x.v, layout.Undefined)
}

func (l *lowerer) truthy(x operand) *ssa.Value {
	switch {
	case x.t.Is(facts.Boolean):
		return l.as(x, ssa.Bool)
	case x.t.Is(facts.Nullish | facts.Unknown):
		return l.Not(l.isNullish(x))
	case x.t.Is(facts.Oddball):
		return l.Emit(ssa.OpEq, ssa.Bool, l.box(x), l.Boxed(layout.True))
	case x.t.Is(facts.String):
		return l.Emit(ssa.OpNe, ssa.Bool, l.box(x), l.Boxed(layout.EmptyString))
	case x.t.Is(facts.Ranged|facts.Undefined) && isInt32(x.t.Without(facts.Undefined)):
		return l.Emit(ssa.OpNe, ssa.Bool, l.toInt32(x, "core.ToInt32"), l.int32(0))
	case x.v == nil || x.v.Rep == ssa.Boxed:
		return l.callWith("core.Truthy", ssa.Effects{}, l.box(x))
	case x.v.Rep == ssa.F64:
		return l.Emit(ssa.OpLt, ssa.Bool, l.Float(0), l.Emit(ssa.OpAbs, ssa.F64, x.v))
	}
	return l.Emit(ssa.OpNe, ssa.Bool, x.v, l.Const(x.v.Rep, 0))
}

func (l *lowerer) instanceOf(v *ssa.Value) *ssa.Value {
	x, class := l.arg(v, 0), l.arg(v, 1).t.Single()
	if !l.in.Quiet(v) || class.Class != facts.Closure || x.t.Kinds != 0 || !x.t.Every((*facts.Object).IsExact) {
		return l.generic(v, readsObjects).v
	}
	return l.isOneOf(x, x.t.Filter(func(o *facts.Object) bool { return o.IsInstanceOf(class) }).Objects())
}
