package lower

import (
	"math"
	"math/bits"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// An outcome is the test of a guess, and the value as the guess has it, which means nothing if the test fails.
type outcome struct {
	guess         *facts.Guess
	holds, narrow *ssa.Value
}

// expectationOf returns the guess that is tested right after v, which is at an index in its block.
func expectationOf(v *ssa.Value, index int) *facts.Guess {
	rest := v.Block.Values[index+1:]
	if len(rest) == 0 && v.Block.Kind == ssa.Try {
		rest = v.Block.Succs[0].Values
	}
	if len(rest) > 0 && rest[0].Op == ssa.OpExpect && rest[0].Args[0] == v {
		return rest[0].Aux.(*facts.Guess)
	}
	return nil
}

// all is the conjunction of tests, each of which runs only if those before it hold.
func (l *lowerer) all(tests ...func() *ssa.Value) *ssa.Value {
	result, after := l.Func.NewLocal(ssa.Bool), l.NewBlock()
	l.Set(result, l.Bool(false))
	for _, test := range tests {
		l.Guard(test(), after)
	}
	l.Set(result, l.Bool(true))
	l.Jump(after)
	l.Enter(after)
	return l.Get(result)
}

// expect tests a guess.
func (l *lowerer) expect(x operand, g *facts.Guess) *ssa.Value {
	switch {
	case x.outcome != nil && x.outcome.guess == g:
		return x.outcome.holds
	case g.Covers(x.t):
		return l.Bool(true)
	case g.Fails:
		return l.Bool(false)
	case g.Sort >= facts.HasFields:
		return l.expectProperties(x, g)
	case x.v == nil:
		return l.Bool(false)
	case g.Sort == facts.IsString:
		return l.tagIn(l.box(x), layout.TagShort, layout.TagString)
	case g.Sort <= facts.IsNumber:
		return l.expectNumber(x, g)
	case g.Sort == facts.IsBuiltin:
		return l.Emit(ssa.OpEq, ssa.Bool, l.box(x), l.StaticBuiltin(g.Builtin))
	}
	kind := layout.KindArray
	var fn *facts.Function
	if g.Sort == facts.IsClosure {
		if kind, fn = layout.KindFunction, l.facts.Function(g.Func); fn.Closure().Unique && fn.Closure().Expected {
			return l.Emit(ssa.OpEq, ssa.Bool, l.box(x), l.expectedClosure(fn))
		}
	}
	boxed := l.box(x)
	cell := func() *ssa.Value { return l.Emit(ssa.OpUntag, ssa.Ptr, boxed) }
	return l.all(
		func() *ssa.Value { return l.tagIn(boxed, layout.TagObject, layout.TagObject) },
		func() *ssa.Value {
			if g.Sort == facts.IsTyped {
				return l.hasSort(cell(), g.Kinds)
			}
			return l.hasSort(cell(), layout.SortOfKind(kind))
		},
		func() *ssa.Value {
			if fn == nil {
				return l.Bool(true)
			}
			return l.Emit(ssa.OpEq, ssa.Bool, l.Load(ssa.Ptr, ssa.Word(ssa.Ptr, 0), aboutOffset, cell()), l.about(fn.Closure()))
		})
}

// hasSort tests the kind of an object.
func (l *lowerer) hasSort(cell *ssa.Value, sorts layout.Sorts) *ssa.Value {
	kinds := uint64(sorts / layout.SortOfKind(layout.FirstObjectKind) << layout.FirstObjectKind)
	kind := l.Load(ssa.I32, ssa.Access{Size: 1}, 0, cell)
	if bits.OnesCount64(kinds) == 1 {
		return l.Emit(ssa.OpEq, ssa.Bool, kind, l.int32(bits.TrailingZeros64(kinds)))
	}
	bit := l.Emit(ssa.OpAnd, ssa.I64, l.Emit(ssa.OpShr, ssa.I64, l.Const(ssa.I64, int64(kinds)), kind), l.Const(ssa.I64, 1))
	return l.Emit(ssa.OpNe, ssa.Bool, bit, l.Const(ssa.I64, 0))
}

// guard lowers an OpExpect. A boxed number is unboxed as it is tested, for the refinement that follows.
func (l *lowerer) guard(v *ssa.Value) *ssa.Value {
	x, g := &l.operands[v.Args[0].ID], v.Aux.(*facts.Guess)
	switch {
	case g.Covers(x.t) || g.Fails:
	case g.Sort >= facts.HasElement && g.Sort <= facts.HasLength:
		return l.expectElement(*x, l.args(v, 1), g)
	case !g.Numbers().IsEmpty() && (x.outcome == nil || x.outcome.guess != g):
		o := l.testNumber(*x, g)
		l.outcomes[g] = o
		return o.holds
	}
	return l.expect(*x, g)
}

// testNumber tests a guess about a number. An integer is likely to be tagged and any other number not, but
// the other form passes too.
func (l *lowerer) testNumber(x operand, g *facts.Guess) *outcome {
	rep := numberRep(g.Numbers())
	if (g.Sort == facts.IsInt32 || g.Sort == facts.IsNumber) && x.v != nil && x.v.Rep == ssa.Boxed && x.t.Has(facts.Untagged) && !g.Fails {
		narrow := l.Emit(ssa.OpUnbox, rep, x.v)
		return &outcome{g, l.EmitAux(ssa.OpFits, ssa.Bool, nil, int64(rep), x.v), narrow}
	}
	after := l.NewBlock()
	holds, narrow := l.Func.NewLocal(ssa.Bool), l.Func.NewLocal(rep)
	l.Set(holds, l.Bool(false))
	l.Set(narrow, l.Const(rep, 0))
	fails := l.NewColdBlock()
	l.eachForm(x, g, fails, func(n operand) {
		l.Set(holds, l.Bool(true))
		l.Set(narrow, l.as(n, rep))
		l.Jump(after)
	})
	l.Enter(fails)
	l.Jump(after)
	l.Enter(after)
	return &outcome{g, l.Get(holds), l.Get(narrow)}
}

// eachForm runs an arm for each form in which x may satisfy a guess about a number, with x unboxed.
func (l *lowerer) eachForm(x operand, g *facts.Guess, fails *ssa.Block, arm func(operand)) {
	t := g.NumbersIn(x.t)
	pass := func(n operand) {
		l.Guard(l.expect(n, g), fails)
		arm(l.confirmed(n, g, g.NumbersIn(n.t)))
	}
	if t.IsEmpty() || x.v == nil || x.v.Rep != ssa.Boxed || g.Fails {
		pass(x)
		return
	}
	tagged := func(otherwise *ssa.Block) {
		l.Guard(l.tagIn(x.v, layout.TagInt, layout.TagInt), otherwise)
		if n := (operand{v: l.Emit(ssa.OpNarrow, ssa.I32, x.v), t: facts.Int32}); g.Covers(n.t) {
			arm(n)
		} else {
			pass(n)
		}
	}
	double := func(otherwise *ssa.Block) {
		l.Guard(l.tagIn(x.v, 0, layout.TagInt-1), otherwise)
		pass(operand{v: l.Emit(ssa.OpBitcast, ssa.F64, x.v), t: facts.AnyNumber})
	}
	second := l.NewColdBlock()
	switch second.Cold = g.Sort == facts.IsInt32 || g.Sort == facts.IsNumber || l.Block().Cold; {
	case g.Sort == facts.IsNumber:
		double(second)
		l.Enter(second)
		tagged(fails)
	case !x.t.Has(facts.Untagged) && isInt32(x.t.Only(facts.Number)):
		tagged(fails)
	default:
		tagged(second)
		l.Enter(second)
		double(fails)
	}
}

func (l *lowerer) expectNumber(x operand, g *facts.Guess) *ssa.Value {
	inRange := func(n *ssa.Value) *ssa.Value {
		if g.Sort == facts.IsInt32 {
			return l.Emit(ssa.OpEq, ssa.Bool, n, l.EmitAux(ssa.OpSignExtend, ssa.I53, nil, 32, l.Emit(ssa.OpNarrow, ssa.I32, n)))
		}
		lo, hi := int64(g.Numbers().Lo), int64(g.Numbers().Hi)
		return l.Emit(ssa.OpLeU, ssa.Bool, l.Emit(ssa.OpSub, ssa.I53, n, l.Const(ssa.I53, lo)), l.Const(ssa.I53, hi-lo))
	}
	switch rep := x.v.Rep; {
	case rep == ssa.Bool || rep == ssa.Ptr:
		return l.Bool(false)
	case rep == ssa.Boxed && g.Sort == facts.IsNumber:
		return l.tagIn(x.v, 0, layout.TagInt)
	case rep == ssa.Boxed:
		return l.tagIn(x.v, layout.TagInt, layout.TagInt)
	case rep != ssa.F64:
		return inRange(l.as(x, ssa.I53))
	}
	survives := func(rep ssa.Rep) *ssa.Value {
		back := l.Emit(ssa.OpIntToFloat, ssa.F64, l.Emit(ssa.OpFloatToInt, rep, x.v))
		return l.Emit(ssa.OpEq, ssa.Bool, l.Emit(ssa.OpBitcast, ssa.I64, back), l.Emit(ssa.OpBitcast, ssa.I64, x.v))
	}
	if g.Sort == facts.IsInt32 {
		return survives(ssa.I32)
	}
	return l.all(func() *ssa.Value { return inRange(l.Emit(ssa.OpFloatToInt, ssa.I53, x.v)) }, func() *ssa.Value { return survives(ssa.I53) })
}

// confirmed returns x where a guess about it has held, and it has type t.
func (l *lowerer) confirmed(x operand, g *facts.Guess, t facts.Type) operand {
	switch {
	case t.IsEmpty() || t.IsConstant():
		return operand{t: t}
	case x.outcome != nil && x.outcome.guess == g:
		return operand{v: x.outcome.narrow, t: t}
	case l.outcomes[g] != nil:
		return operand{v: l.outcomes[g].narrow, t: t}
	case x.v == nil || g.Sort > facts.IsNumber:
		return l.narrowed(operand{v: x.v, t: x.t, boxed: x.boxed}, t)
	case x.v.Rep != ssa.Boxed:
		return operand{v: l.as(operand{v: x.v, t: t}, Representation(t)), t: t}
	case g.Sort != facts.IsNumber && !g.Covers(x.t):
		return operand{v: l.Emit(ssa.OpNarrow, ssa.I32, x.v), t: (&facts.Guess{Sort: facts.IsInt32}).NumbersIn(t)}
	}
	return operand{v: l.as(operand{v: x.v, t: untagged(t)}, Representation(t)), t: t}
}

// multiplyHopefully multiplies two int32s whose product is expected to be one.
func (l *lowerer) multiplyHopefully(v *ssa.Value, x, y operand) operand {
	j, other := l.joinFor(v), l.NewColdBlock()
	a, b := l.as(x, ssa.I53), l.as(y, ssa.I53)
	product := l.Emit(ssa.OpMul, ssa.I53, a, b)
	l.Guard(l.expectNumber(operand{v: product, t: facts.Integers(-facts.MaxInteger, facts.MaxInteger)}, l.expecting), other)
	if l.in.Type(v).Has(facts.NegZero) {
		zero, next := l.NewBlock(), l.NewBlock()
		l.If(l.Emit(ssa.OpEq, ssa.Bool, product, l.Const(ssa.I53, 0)), zero, next)
		l.Enter(zero)
		l.If(l.Emit(ssa.OpLt, ssa.Bool, l.Emit(ssa.OpOr, ssa.I53, a, b), l.Const(ssa.I53, 0)), other, next)
		l.Enter(next)
	}
	j.arrive(l, operand{v: l.Emit(ssa.OpNarrow, ssa.I32, product), t: facts.Int32})
	l.Enter(other)
	j.arrive(l, operand{v: l.Emit(ssa.OpMul, ssa.F64, l.toFloat(x), l.toFloat(y)), t: l.in.Type(v)})
	return j.result(l)
}

// divideHopefully divides two int32s of which the first is expected to be a multiple of the second.
func (l *lowerer) divideHopefully(v *ssa.Value, x, y operand) operand {
	j, other := l.joinFor(v), l.NewColdBlock()
	a, b := l.as(x, ssa.I32), l.as(y, ssa.I32)
	l.Guard(l.Emit(ssa.OpLe, ssa.Bool, l.int32(0), a), other)
	l.Guard(l.Emit(ssa.OpLt, ssa.Bool, l.int32(0), b), other)
	quotient := l.Emit(ssa.OpDivU, ssa.I32, a, b)
	l.Guard(l.Emit(ssa.OpEq, ssa.Bool, l.Emit(ssa.OpMul, ssa.I32, quotient, b), a), other)
	j.arrive(l, operand{v: quotient, t: facts.Integers(0, math.MaxInt32)})
	l.Enter(other)
	j.arrive(l, operand{v: l.Emit(ssa.OpDiv, ssa.F64, l.toFloat(x), l.toFloat(y)), t: l.in.Type(v)})
	return j.result(l)
}
