package lower

import (
	"fmt"

	"quince/obj"
	"quince/ssa"
	"quince/ssa/facts"
)

// A lowerer builds the machine function for one instance.
type lowerer struct {
	*ssa.Builder
	*Program
	in        *facts.Instance
	demands   []demand
	operands  []operand    // by the id of the original value
	blocks    []*ssa.Block // by the id of the original block
	phis      map[*ssa.Value]*join
	params    []*ssa.Value
	inputs    []operand
	expecting *facts.Guess                // what the next operation tests the present one's result for
	outcomes  map[*facts.Guess]*outcome   // of the guesses about numbers that have been tested
	found     map[*facts.Guess]*ssa.Value // by the tests of elements: an index, or the element
	groups    map[*facts.Group]group
	words     *words // nil until the function has a BigInt operation
	caches    *obj.Symbol

	lateRest  *ssa.Value // an OpRestArguments whose array is made at its first use
	restArray ssa.Local  // has that array, or else undefined

	original *ssa.Block // the one that is being lowered
	scans    []scan
	loops    ssa.Loops // of the original, if it has scans
}

// Lower returns the machine function for a live instance. It still has the abstract operations on
// cells, and calls of the runtime's leaves.
func (p *Program) Lower(in *facts.Instance) *ssa.Func {
	original, callee := in.Func, p.callees[in]
	f := ssa.NewFunc(in.Name)
	f.Params, f.Results, f.Origin = callee.Params, callee.Results, original.Origin
	f.Abstract = true
	f.Slots, f.Mentions, f.Reflects = original.Slots, append(f.Mentions, original.Mentions...), original.Reflects
	l := &lowerer{
		Builder: ssa.NewBuilder(f), Program: p, in: in,
		operands: make([]operand, original.NumValues()),
		blocks:   make([]*ssa.Block, len(original.Blocks)),
		phis:     map[*ssa.Value]*join{},
		found:    map[*facts.Guess]*ssa.Value{},
		outcomes: map[*facts.Guess]*outcome{},
	}
	l.findDemands()
	l.findScans()
	if l.readInputs(); p.VerifyFacts {
		l.countEntry()
	}
	l.blocks[0] = l.Block()
	// A loop in a twin has several ways in, and the only one that is taken may lead back to its header.
	for done, more := make([]bool, len(original.Blocks)), true; more; {
		more = false
		for _, b := range original.Blocks {
			if l.blocks[b.ID] != nil && !done[b.ID] {
				done[b.ID], more = true, true
				l.lowerBlock(b)
			}
		}
	}
	f.PromoteLocals()
	return f
}

func (l *lowerer) blockFor(b *ssa.Block) *ssa.Block {
	if l.blocks[b.ID] == nil {
		l.blocks[b.ID] = l.Func.NewBlock()
		l.blocks[b.ID].Cold = b.Cold
	}
	return l.blocks[b.ID]
}

func (l *lowerer) lowerBlock(b *ssa.Block) {
	lower := l.lower
	if l.VerifyFacts {
		lower = l.checkedLower
	}
	l.original = b
	l.Enter(l.blocks[b.ID])
	for _, phi := range b.Phis {
		l.operands[phi.ID] = l.phi(phi).result(l)
	}
	for i, v := range b.Values {
		l.supplyRest(v)
		if b.Kind == ssa.Try && i == len(b.Values)-1 {
			l.passPhis(b, b.Succs[1])
			l.Landing = l.blockFor(b.Succs[1])
		}
		l.Pos, l.expecting = v.Pos, expectationOf(v, i)
		l.noteLookup(v)
		x := lower(v)
		l.Landing = nil
		if v.Rep == ssa.None {
			continue
		}
		if v.Rep == ssa.Tuple && !l.in.Type(v).IsEmpty() {
			l.operands[v.ID] = operand{v: x.v, t: facts.Of(facts.Opaque)}
			continue
		}
		if l.in.Type(v).IsEmpty() || x.t.IsEmpty() {
			l.Unreachable()
			return
		}
		if l.operands[v.ID] = x; v.Op != ssa.OpResult {
			l.operands[v.ID] = l.settle(x, l.in.Type(v))
		}
	}
	l.lowerEnding(b)
}

// phi returns the join that stands for a phi.
func (l *lowerer) phi(phi *ssa.Value) *join {
	j := l.phis[phi]
	if j == nil {
		if j = l.newJoin(l.in.Type(phi), l.demands[phi.ID]); phi.Rep != ssa.Boxed {
			j.rep, j.local = phi.Rep, l.Func.NewLocal(phi.Rep)
		}
		l.phis[phi] = j
	}
	return j
}

func (l *lowerer) passPhis(from, to *ssa.Block) {
	if len(to.Phis) == 0 {
		return
	}
	edge := to.PredIndex(from)
	for _, phi := range to.Phis {
		if x := l.operands[phi.Args[edge].ID]; !x.t.IsEmpty() {
			l.phi(phi).set(l, x)
		}
	}
}

func (l *lowerer) lowerEnding(b *ssa.Block) {
	var taken []int
	for i := range b.Succs {
		if l.in.Follows(b, i) && (b.Kind != ssa.Try || i == 0) {
			taken = append(taken, i)
		}
	}
	switch {
	case b.Kind == ssa.Return:
		l.checkFit(l.operands[b.Controls[0].ID], l.in.Result())
		var results []*ssa.Value
		for _, rep := range l.Func.Results {
			results = append(results, l.as(l.operands[b.Controls[0].ID], rep))
		}
		l.Return(results...)
		return
	case len(taken) == 0:
		l.Unreachable()
		return
	}
	edges := make([]*ssa.Block, len(b.Succs))
	for _, i := range taken {
		edges[i] = l.NewBlock()
		// An iterator's steps are calls anyway, and must not cost an array's loop its registers.
		edges[i].Cold = b.Cold || b.Succs[i].Cold || i == 1 && len(taken) == 2 && b.Controls[0].Op == ssa.OpIteratesByIndex
	}
	switch {
	case len(taken) == 1:
		l.Jump(edges[taken[0]])
	case b.Kind == ssa.If:
		l.If(l.as(l.operands[b.Controls[0].ID], ssa.Bool), edges[0], edges[1])
	default:
		var values []int64
		var targets []*ssa.Block
		for _, c := range b.Cases {
			values, targets = append(values, c.Value), append(targets, edges[c.Succ])
		}
		l.Switch(l.as(l.operands[b.Controls[0].ID], b.Controls[0].Rep), values, targets, edges[0])
	}
	for _, i := range taken {
		l.Enter(edges[i])
		l.startScans(b, b.Succs[i])
		l.passPhis(b, b.Succs[i])
		l.Jump(l.blockFor(b.Succs[i]))
	}
}

func (l *lowerer) arg(v *ssa.Value, i int) operand { return l.operands[v.Args[i].ID] }

func (l *lowerer) args(v *ssa.Value, from int) []operand {
	list := make([]operand, 0, len(v.Args))
	for i := from; i < len(v.Args); i++ {
		list = append(list, l.arg(v, i))
	}
	return list
}

// lower adds the code for one value.
func (l *lowerer) lower(v *ssa.Value) operand {
	t := l.in.Type(v)
	if t.IsConstant() && v.Effects().Removable() && !(l.VerifyFacts && v.Op == ssa.OpLoadVar) {
		return operand{t: t}
	}
	if l.in.IsGuarded(v) {
		return l.guardedAccess(v, facts.GuardOf(v))
	}
	switch v.Op {
	case ssa.OpRefine:
		if test := facts.Refinement(v); test.Op == ssa.OpExpect {
			return l.confirmed(l.arg(v, 0), test.Aux.(*facts.Guess), t)
		}
		return l.narrowed(l.arg(v, 0), t)
	case ssa.OpBox:
		return l.arg(v, 0)
	case ssa.OpBigInt:
		return operand{v: l.bigInt(v.Name()), t: t}
	case ssa.OpBuiltin:
		return operand{v: l.StaticBuiltin(v.Name()), t: t}
	case ssa.OpCallee:
		if !l.in.UsesCallee && !l.in.Boxed {
			return operand{v: l.Const(ssa.Ptr, 0), t: t}
		}
		return operand{v: l.params[calleeParam], t: t}
	case ssa.OpThis:
		return l.input(facts.ThisInput, t)
	case ssa.OpNewTarget:
		return l.input(facts.NewTargetInput, t)
	case ssa.OpArgument:
		return l.input(facts.FirstArgument+int(v.AuxInt), t)
	case ssa.OpArgumentCount:
		return operand{v: l.argumentCount(v), t: t}
	case ssa.OpRestArguments:
		return operand{v: l.restArguments(v), t: t}

	case ssa.OpNewScope, ssa.OpParentScope, ssa.OpClosureScope:
		return operand{v: l.scope(v), t: t}
	case ssa.OpLoadVar:
		return l.loadVariable(v)
	case ssa.OpStoreVar:
		l.storeVariable(v)
		return operand{}
	case ssa.OpCheckInit:
		return l.checkInit(v)
	case ssa.OpNewClosure:
		return operand{v: l.newClosure(v), t: t}
	case ssa.OpNewObject:
		return operand{v: l.newObject(v), t: t}
	case ssa.OpNewArray:
		return operand{v: l.newArray(l.in.Site(v), l.args(v, 0)), t: t}

	case ssa.OpGetGlobal:
		return l.getGlobal(v)
	case ssa.OpSetGlobal:
		l.call("core.SetGlobal", l.StaticString(v.Name()), l.box(l.arg(v, 0)), l.Bool(v.AuxInt != 0))
		return operand{}
	case ssa.OpGetProp, ssa.OpGetSuper:
		return l.getProperty(v, v.Name())
	case ssa.OpSetProp, ssa.OpDefineProp:
		l.setProperty(v, v.Name())
		return operand{}
	case ssa.OpCall:
		if l.in.Quiet(v) {
			return l.followedCall(v)
		}
	case ssa.OpGetElem:
		return l.getElement(v)
	case ssa.OpSetElem:
		l.setElement(v)
		return operand{}
	case ssa.OpDefineMethod:
		l.callFor(v, "lang.DefineMethod", changesObjects, l.box(l.arg(v, 0)), l.box(l.arg(v, 1)), l.StaticString(v.Name()), l.int32(int(v.AuxInt)))
		return operand{}
	case ssa.OpMakeClass:
		prototype := l.generic(v, changesObjects)
		l.prepareUnique(l.arg(v, 0))
		return prototype
	case ssa.OpSloppyThis:
		if x := l.arg(v, 0); x.t.Is(facts.Unknown) {
			return x
		}
		return l.generic(v, computes)
	case ssa.OpRequireObject:
		l.present(l.arg(v, 0), func(missing *ssa.Value) { l.call("lang.RequireObject", missing, l.StaticString(v.Name())) })
		return operand{}
	case ssa.OpGetPrototype:
		return l.generic(v, ssa.Effects{Reads: ssa.HeapShape})
	case ssa.OpCallJS:
		return l.callJS(v)
	case ssa.OpConstruct:
		return l.construct(v)
	case ssa.OpConcat:
		return operand{v: l.concat(l.args(v, 0)), t: t}
	case ssa.OpToString:
		return operand{v: l.toString(l.arg(v, 0)), t: t}
	case ssa.OpTypeOf:
		return l.generic(v, ssa.Effects{})
	}
	switch {
	case v.Op >= ssa.OpJSAdd && v.Op <= ssa.OpToNumber:
		return l.arithmetic(v)
	case v.Op >= ssa.OpJSLt && v.Op <= ssa.OpIteratesByIndex:
		if t.IsConstant() && l.in.Quiet(v) && !l.arg(v, 0).t.Has(facts.Symbol) && !l.arg(v, len(v.Args)-1).t.Has(facts.Symbol) {
			return operand{t: t}
		}
		return operand{v: l.test(v), t: t}
	}
	return l.verbatim(v, v.Aux)
}

// verbatim copies a machine operation, giving it its arguments as it had them.
func (l *lowerer) verbatim(v *ssa.Value, aux any) operand {
	switch {
	case v.Op == ssa.OpTag && v.Args[0].Op == ssa.OpCallee, v.Op == ssa.OpUnbox:
		return l.arg(v, 0)
	case (v.Op == ssa.OpIntToFloat || v.Op == ssa.OpFloatToInt) && l.in.Quiet(v):
		x := l.arg(v, 0)
		x.t = x.t.Without(facts.NegZero)
		return x
	}
	if !v.Op.IsMachine() && v.Op != ssa.OpSuspend {
		panic(fmt.Sprintf("no lowering for %s", v.Definition()))
	}
	args := make([]*ssa.Value, len(v.Args))
	for i, a := range v.Args {
		args[i] = l.as(l.operands[a.ID], a.Rep)
	}
	copied := l.Block().NewValue(v.Op, v.Rep, v.Pos, args...)
	copied.Aux, copied.AuxInt, copied.Access = aux, v.AuxInt, v.Access
	if v.Op == ssa.OpResult { // these stay together after their call, so the analysis allows for either form
		return operand{v: l.Append(copied), t: l.in.Type(v)}
	}
	return l.adopt(l.Append(copied), l.in.Type(v))
}

// What an operation does when the analysis has shown that it runs no JavaScript.
var (
	computes       = ssa.Effects{Traits: ssa.Allocates}
	mayFail        = ssa.Effects{Traits: ssa.Allocates | ssa.Throws}
	readsObjects   = ssa.Effects{Reads: ssa.HeapField | ssa.HeapShape | ssa.HeapLength | ssa.HeapElement | ssa.HeapBuffer, Traits: ssa.Allocates}
	changesObjects = ssa.Effects{Writes: ssa.HeapField | ssa.HeapShape, Traits: ssa.Allocates | ssa.Throws}
	changesArrays  = ssa.Effects{Reads: readsObjects.Reads, Writes: ssa.HeapElement | ssa.HeapLength, Traits: ssa.Allocates | ssa.Throws}
	changesRuntime = ssa.Effects{Reads: ssa.HeapAll, Writes: ssa.HeapRuntime, Traits: ssa.Allocates | ssa.Throws}
	changesBuffers = ssa.Effects{Reads: readsObjects.Reads, Writes: ssa.HeapBuffer, Traits: ssa.Allocates | ssa.Throws}
)

func (p *Program) runtimeCallee(name string) *ssa.Callee {
	callee := p.Runtime.Callee(name)
	if callee == nil {
		panic("the runtime has no function " + name)
	}
	return callee
}

// call adds a call of a runtime function.
func (l *lowerer) call(name string, args ...*ssa.Value) *ssa.Value {
	return l.Call(l.runtimeCallee(name), args...)
}

// callWith adds a call of a runtime function that has just these effects on these arguments.
func (l *lowerer) callWith(name string, effects ssa.Effects, args ...*ssa.Value) *ssa.Value {
	callee := *l.runtimeCallee(name)
	callee.Effects = effects
	return l.Call(&callee, args...)
}

// callFor adds the call that does v's work. It has the given effects if v is quiet.
func (l *lowerer) callFor(v *ssa.Value, name string, quiet ssa.Effects, args ...*ssa.Value) *ssa.Value {
	if !l.in.Quiet(v) {
		return l.call(name, args...)
	}
	return l.callWith(name, quiet, args...)
}

// generic boxes the arguments of v and calls the function that its row names.
func (l *lowerer) generic(v *ssa.Value, quiet ssa.Effects) operand {
	return l.adopt(l.callFor(v, v.Op.Info().Generic, quiet, l.boxAll(l.args(v, 0))...), l.in.Type(v))
}

func (l *lowerer) int32(n int) *ssa.Value { return l.Const(ssa.I32, int64(n)) }

// coldly adds code that runs when a condition fails and never comes back.
func (l *lowerer) coldly(condition *ssa.Value, fail func()) {
	failure, next := l.NewColdBlock(), l.NewBlock()
	l.If(condition, next, failure)
	l.Enter(failure)
	fail()
	l.Unreachable()
	l.Enter(next)
}
