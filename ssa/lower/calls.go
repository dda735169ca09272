package lower

import (
	"strings"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

const extraArguments = "core.ExtraArguments"

func extraOffset(argument int) int64 { return 8 * int64(argument-layout.RegisterArguments) }

// boxedArguments returns what a boxed entry takes in registers, having stored the other arguments.
// Nothing but the call may follow.
func (l *lowerer) boxedArguments(callee, this, newTarget *ssa.Value, args []*ssa.Value) []*ssa.Value {
	list := []*ssa.Value{callee, this, newTarget, l.int32(len(args))}
	for i := range max(len(args), layout.RegisterArguments) {
		switch {
		case i >= len(args):
			list = append(list, l.Boxed(layout.Undefined))
		case i < layout.RegisterArguments:
			list = append(list, args[i])
		default:
			l.Store(args[i], ssa.Word(ssa.Boxed, ssa.HeapRuntime), extraOffset(i), l.Addr(ssa.I64, extraArguments))
		}
	}
	return list
}

// callEntry calls whatever function a pointer is, through its boxed entry.
func (l *lowerer) callEntry(function, this, newTarget *ssa.Value, args []*ssa.Value, effects ssa.Effects) *ssa.Value {
	signature := &boxedEntry
	if effects != ssa.AnyEffects {
		signature = &ssa.Callee{Params: boxedEntry.Params, Results: boxedEntry.Results, Effects: effects}
	}
	code := l.Load(ssa.I64, ssa.Word(ssa.I64, 0), codeOffset, function)
	return l.EmitAux(ssa.OpCallIndirect, ssa.Boxed, signature, 0, append([]*ssa.Value{code}, l.boxedArguments(function, this, newTarget, args)...)...)
}

// callInstance calls an instance directly. Its closure is computed only if it needs that.
func (l *lowerer) callInstance(in *facts.Instance, closure func() operand, this, newTarget operand, args []operand) operand {
	if in == nil {
		return operand{}
	}
	l.checkTarget(in, closure)
	var list []*ssa.Value
	switch {
	case in.UsesCallee || in.UsesScope && in.Boxed:
		list = append(list, l.as(closure(), ssa.Ptr))
	case in.UsesScope:
		list = append(list, l.scopeOf(closure()))
	case in.Boxed:
		list = append(list, l.Const(ssa.Ptr, 0))
	}
	if in.Boxed {
		if !in.Rest {
			args = args[:min(len(args), in.Arity)]
		}
		list = l.boxedArguments(list[0], l.box(this), l.box(newTarget), l.boxAll(args))
		for i, read := range [...]bool{true, in.UsesThis, in.UsesNew, true, in.Arity > 0, in.Arity > 1, in.Arity > 2, in.Arity > 3} {
			if !read && !in.Rest {
				list[i] = l.Const(ssa.Boxed, 0) // the cheapest to make
			}
		}
	} else {
		inputs := append([]operand{facts.ThisInput: this, facts.NewTargetInput: newTarget}, args...)
		for i := range in.Inputs() {
			if i < len(inputs) && in.Uses(i) {
				l.checkFit(inputs[i], in.Input(i))
			}
			if rep := Representation(in.Input(i)); rep != ssa.None && i < len(inputs) {
				list = append(list, l.as(inputs[i], rep))
			} else if rep != ssa.None {
				list = append(list, l.as(undefined, rep))
			}
		}
	}
	result := operand{v: l.Call(l.callees[in], list...), t: in.Result()}
	if result.v.Rep == ssa.None {
		result.v = nil
	}
	return result
}

func (l *lowerer) scopeOf(closure operand) *ssa.Value {
	if closure.scope != nil {
		return closure.scope
	}
	return l.Load(ssa.Ptr, fixed(ssa.Ptr), scopeOffset, l.as(closure, ssa.Ptr))
}

func (l *lowerer) callJS(v *ssa.Value) operand {
	callee, this, args, targets := l.arg(v, 0), l.arg(v, 1), l.args(v, 2), l.in.Targets(v)
	check := func(callee *ssa.Value) *ssa.Value {
		return l.callWith("core.Callable", mayFail, callee, l.StaticString(v.Name()))
	}
	switch {
	case targets == nil:
		receiver := l.box(this)
		if f := callee.t.Single(); f != nil && callee.t.Kinds == 0 && strings.HasPrefix(f.Path, "process.") {
			receiver = l.receiver(this, "")
		}
		return l.adopt(l.callEntry(check(l.box(callee)), receiver, l.box(undefined), l.boxAll(args), ssa.AnyEffects), l.in.Type(v))
	case targets[0].Builtin != "":
		return l.callBuiltin(v, targets[0].Builtin, l.narrowed(this, targets[0].Receivers), undefined, args)
	}
	callee = l.present(callee, func(missing *ssa.Value) { check(missing) })
	j := l.joinFor(v)
	if lookup := facts.MethodLookup(v); len(targets) > 1 && lookup != nil && l.in.Quiet(lookup) && dispatchesByShape(this.t, lookup.Name()) {
		this = l.narrowed(this, this.t.Without(facts.Nullish))
		byShape(l, this, func(o *facts.Object) *facts.Instance { return targetFor(targets, o) }, func(in *facts.Instance, this operand) {
			j.arrive(l, l.callInstance(in, func() operand { return l.closureOf(callee, in.Function) }, this, undefined, args))
		})
		return j.result(l)
	}
	l.byTarget(callee, targets, func(target facts.Target, callee operand) {
		j.arrive(l, l.callInstance(target.Instance, func() operand { return callee }, l.narrowed(this, target.Receivers), undefined, args))
	})
	return j.result(l)
}

// maxComparedTargets is how many functions a callee is compared with in turn.
const maxComparedTargets = 4

// byTarget runs an arm, which ends its block, for each function that a callee may be.
func (l *lowerer) byTarget(callee operand, targets []facts.Target, arm func(facts.Target, operand)) {
	if len(targets) > maxComparedTargets {
		numbers, arms := make([]int64, len(targets)), make([]*ssa.Block, len(targets))
		for i, target := range targets {
			numbers[i], arms[i] = int64(target.Closure().ID), l.NewBlock()
		}
		about := l.Load(ssa.Ptr, fixed(ssa.Ptr), aboutOffset, l.as(callee, ssa.Ptr))
		l.Switch(l.Load(ssa.I32, fixed(ssa.I32), numberOffset, about), numbers[1:], arms[1:], arms[0])
		for i, target := range targets {
			l.Enter(arms[i])
			arm(target, l.closureOf(callee, target.Function))
		}
		return
	}
	for i, target := range targets {
		var otherwise *ssa.Block
		if i < len(targets)-1 {
			otherwise = l.NewBlock()
			about := l.Load(ssa.Ptr, fixed(ssa.Ptr), aboutOffset, l.as(callee, ssa.Ptr))
			l.Guard(l.Emit(ssa.OpEq, ssa.Bool, about, l.about(target.Closure())), otherwise)
		}
		arm(target, l.closureOf(callee, target.Function))
		l.Enter(otherwise)
	}
}

// closureOf returns a callee where it is known to be a closure of fn.
func (l *lowerer) closureOf(callee operand, fn *facts.Function) operand {
	return l.narrowed(callee, callee.t.Filter(func(o *facts.Object) bool { return o == fn.Closure() }))
}

// dispatchesByShape reports whether the shape of each object in t decides its method.
func dispatchesByShape(t facts.Type, name string) bool {
	return t.IsTracked() && t.Every(func(o *facts.Object) bool { return o.IsExact() && o.Function != nil && o.Method(name) != nil })
}

func (l *lowerer) construct(v *ssa.Value) operand {
	callee, newTarget, args, targets := l.arg(v, 0), l.arg(v, 1), l.args(v, 2), l.in.Targets(v)
	if facts.Forwards(v) && l.in.Count < 0 {
		return operand{v: l.call("lang.ConstructList", l.box(callee), l.box(newTarget), l.box(args[0]), l.StaticString(v.Name())), t: l.in.Type(v)}
	} else if facts.Forwards(v) {
		args = l.gathered(v.Args[2])
	}
	begin := func() *ssa.Value {
		return l.call("core.BeginConstruct", l.box(callee), l.box(newTarget), l.StaticString(v.Name()), l.cache())
	}
	if targets == nil {
		this := begin()
		result := l.callEntry(l.Emit(ssa.OpUntag, ssa.Ptr, l.box(callee)), this, l.box(newTarget), l.boxAll(args), ssa.AnyEffects)
		return operand{v: l.call("core.EndConstruct", result, this), t: l.in.Type(v)}
	}
	if targets[0].Builtin != "" {
		return l.callBuiltin(v, targets[0].Builtin, undefined, newTarget, args)
	}
	callee = l.present(callee, func(*ssa.Value) { begin() })
	j := l.joinFor(v)
	l.byTarget(callee, targets, func(target facts.Target, callee operand) {
		this, newTarget := operand{t: target.Receivers}, newTarget
		if facts.Origin(v.Args[0]) == facts.Origin(v.Args[1]) {
			newTarget = callee
		}
		if o := this.t.Single(); o != nil {
			this.v = l.newInstance(o, newTarget)
		} else if this.t.HasObject() {
			this.v = begin()
		}
		switch result := l.callInstance(target.Instance, func() operand { return callee }, this, newTarget, args); {
		case !result.t.Has(facts.Primitive):
			j.arrive(l, result)
		case !result.t.HasObject():
			j.arrive(l, this)
		default:
			j.arrive(l, operand{v: l.call("core.EndConstruct", l.box(result), l.box(this)), t: l.in.Type(v)})
		}
	})
	return j.result(l)
}
