package lower

import (
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

func (l *lowerer) readInputs() {
	for i, rep := range l.Func.Params {
		l.params = append(l.params, l.EmitAux(ssa.OpParam, rep, nil, int64(i)))
	}
	next := 0
	if l.in.UsesCallee || l.in.UsesScope {
		next++
	}
	for i := range l.in.Inputs() {
		x := operand{t: l.in.Input(i)}
		switch {
		case Representation(x.t) == ssa.None:
		case !l.in.Boxed:
			x.v = l.params[next]
			next++
		case i < facts.FirstArgument:
			x.v = l.params[thisParam+i]
		default:
			x.v = l.boxedArgument(i - facts.FirstArgument)
		}
		l.inputs = append(l.inputs, x)
	}
}

func (l *lowerer) boxedArgument(i int) *ssa.Value {
	if i < layout.RegisterArguments {
		return l.params[firstArgumentParam+i]
	}
	passed := l.Emit(ssa.OpLt, ssa.Bool, l.int32(i), l.params[countParam])
	extra := l.Load(ssa.Boxed, ssa.Word(ssa.Boxed, ssa.HeapRuntime), extraOffset(i), l.Addr(ssa.I64, extraArguments))
	return l.Emit(ssa.OpSelect, ssa.Boxed, passed, extra, l.Boxed(layout.Undefined))
}

func (l *lowerer) input(i int, t facts.Type) operand {
	if t.IsConstant() {
		return operand{t: t}
	}
	return l.inputs[i]
}

// gathered returns the arguments that an OpRestArguments gathers, in an instance with a Count.
func (l *lowerer) gathered(rest *ssa.Value) []operand {
	return l.inputs[facts.FirstArgument+min(int(rest.AuxInt), l.in.Count) : facts.FirstArgument+l.in.Count]
}

func (l *lowerer) argumentCount(v *ssa.Value) *ssa.Value {
	count := l.Emit(ssa.OpSub, ssa.I32, l.params[countParam], l.Const(ssa.I32, v.AuxInt))
	if v.AuxInt == 0 {
		return count
	}
	return l.Emit(ssa.OpSelect, ssa.I32, l.Emit(ssa.OpLt, ssa.Bool, count, l.int32(0)), l.int32(0), count)
}

// restArguments makes the array of a function's other arguments. If only some paths use it, it waits for those,
// unless there are more arguments than the registers hold.
func (l *lowerer) restArguments(v *ssa.Value) *ssa.Value {
	if l.in.Count >= 0 {
		return l.newArray(l.in.Site(v), l.gathered(v))
	}
	if l.in.Suspends || l.VerifyFacts || !isSeldomUsed(v) {
		return l.gather(v)
	}
	l.lateRest, l.restArray = v, l.Func.NewLocal(ssa.Boxed)
	l.Set(l.restArray, l.box(undefined))
	l.gatherUnless(l.Emit(ssa.OpLe, ssa.Bool, l.params[countParam], l.int32(layout.RegisterArguments)), l.NewColdBlock())
	return l.Get(l.restArray)
}

func (l *lowerer) gather(rest *ssa.Value) *ssa.Value {
	return l.call("core.RestArguments", append([]*ssa.Value{l.int32(int(rest.AuxInt))}, l.params[countParam:]...)...)
}

func (l *lowerer) gatherUnless(needless *ssa.Value, arm *ssa.Block) {
	after := l.NewBlock()
	l.If(needless, after, arm)
	l.Enter(arm)
	l.Set(l.restArray, l.gather(l.lateRest))
	l.Jump(after)
	l.Enter(after)
}

// supplyRest brings the operand of a late array up to date, and makes the array if v is the first to use it.
func (l *lowerer) supplyRest(v *ssa.Value) {
	if l.lateRest == nil || v.Op == ssa.OpResult {
		return
	}
	if slices.Contains(v.Args, l.lateRest) {
		l.gatherUnless(l.Emit(ssa.OpNe, ssa.Bool, l.Get(l.restArray), l.box(undefined)), l.NewBlock())
	}
	l.operands[l.lateRest.ID].v = l.Get(l.restArray)
}

// isSeldomUsed reports whether an input is only an operand of a few operations, after the entry and outside loops.
func isSeldomUsed(input *ssa.Value) bool {
	const mostUses = 4
	f, uses := input.Block.Func, 0
	loops := f.Loops(f.Dominators())
	for _, b := range f.Blocks {
		if slices.Contains(b.Controls, input) {
			return false
		}
		for v := range b.All {
			if !slices.Contains(v.Args, input) {
				continue
			}
			if uses++; uses > mostUses || b == input.Block || loops[b.ID] != nil || v.Op == ssa.OpPhi {
				return false
			}
		}
	}
	return true
}
