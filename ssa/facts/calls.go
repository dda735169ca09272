package facts

import (
	"encoding/binary"
	"math"
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
)

// A call is a callee with the receivers that lead to it.
type call struct {
	callee *Object
	this   Type
}

func addCall(calls []call, callee *Object, this Type) []call {
	if i := slices.IndexFunc(calls, func(c call) bool { return c.callee == callee }); i >= 0 {
		calls[i].this = calls[i].this.Union(this)
		return calls
	}
	return append(calls, call{callee, this})
}

func (a *analysis) newInstance(fn *Function, count int) *Instance {
	f := fn.Func
	in := &Instance{
		Function:   fn,
		Count:      count,
		inputs:     make([]cell, FirstArgument+max(fn.Arity, count)),
		types:      make([]Type, f.NumValues()),
		flags:      make([]valueFlags, f.NumValues()),
		blocks:     make([]blockState, len(f.Blocks)),
		calls:      make([]int32, f.NumValues()),
		targets:    [][]Target{nil},
		firstBlock: int32(len(a.owners)),
	}
	for range f.Blocks {
		a.owners = append(a.owners, in)
	}
	fn.Instances = append(fn.Instances, in)
	a.enqueue(in)
	return in
}

func (a *analysis) general(fn *Function) *Instance {
	if fn.General == nil {
		fn.General = a.newInstance(fn, -1)
		fn.General.Boxed = fn.Rest
	}
	return fn.General
}

// maxGathered is the most arguments that get an instance of a function that gathers them.
const maxGathered = 8

// cloneBudget is how many instances a function may have beside its general one.
func (a *analysis) cloneBudget(fn *Function) int {
	switch {
	case fn.Func.JS.Copied:
		return 200
	case a.Open && fn.size > maxCloned:
		return 0
	case a.Open: // most of the shared runtime's callers are unknown code
		return 2
	case fn.closure.Escaped: // its general instance is there anyway
		return max(1, min(3, 300/(fn.size+20)))
	}
	return max(1, min(24, 1500/(fn.size+20)))
}

// instanceFor picks the instance for some inputs. Those that would get the same representation, and
// name the same object if they name only one, share it.
func (a *analysis) instanceFor(fn *Function, inputs []Type, count int) *Instance {
	var space [64]byte
	key := append(space[:0], byte(count))
	known := true
	useful := count >= 0 && !fn.closure.Escaped
	for i, t := range inputs {
		sort := byte('a')
		switch {
		case !fn.Uses(i):
			continue
		case t.Is(Nullish):
			sort = 'u'
		case i >= FirstArgument && fn.ScalesBy(i-FirstArgument) && t.Within(1, math.MaxInt32) && !t.Has(Dynamic):
			if sort = 'p'; t.Hi > math.MaxUint16 {
				sort = 'P'
			}
		case t.IsInteger() && !t.Has(Dynamic):
			sort = 'i'
		case t.Is(Number) && !t.Has(Dynamic):
			sort = 'd'
		case t.Is(Boolean):
			sort = 'b'
		case t.Is(String):
			sort = 's'
		case t.IsTracked():
			sort = 'o'
			if o := t.Single(); o != nil && (!o.Escaped || o.Class == Typed || fn.Func.JS.Copied) && !a.recursesWith(fn, o) {
				key = binary.LittleEndian.AppendUint32(append(key, '#'), uint32(o.ID))
			}
		}
		useful = useful || sort != 'a' && (sort != 'u' && sort != 's' && sort != 'b' || !fn.closure.Escaped)
		key, known = append(key, sort), known && sort != 'a'
	}
	in := fn.byKey[string(key)]
	if in == nil {
		if !a.Clones || !useful || fn.cloning == never || fn.cloning == forKnownInputs && !known && !carriesFollowed(inputs) || count > maxGathered || len(fn.byKey) >= a.cloneBudget(fn) {
			return a.general(fn)
		}
		if fn.byKey == nil {
			fn.byKey = map[string]*Instance{}
		}
		if len(fn.byKey) == 0 {
			fn.olderObjects = len(a.objects)
		}
		in = a.newInstance(fn, count)
		fn.byKey[string(key)] = in
	}
	return in
}

// recursesWith reports whether a function is calling itself with an object that it may have made. A clone for that
// object would make another, and so on.
func (a *analysis) recursesWith(fn *Function, o *Object) bool {
	return a.current != nil && a.current.Function == fn && int(o.ID) >= fn.olderObjects && o.Class != Typed && o.Function == nil
}

// cloning says which calls of a function get instances of their own.
type cloning uint8

const (
	freely cloning = iota
	forKnownInputs
	never
)

func carriesFollowed(inputs []Type) bool {
	return slices.ContainsFunc(inputs, func(t Type) bool {
		return !t.Every(func(o *Object) bool { return o.Escaped || o.Class == Builtin })
	})
}

// maxCloned is the size up to which a function is cloned although it runs unknown code.
const maxCloned = 60

// limitCloning uses one run of the analysis to spare the next the clones that gain little: those that
// run unknown code anyway, and keep no object from escaping. It reports whether there were any.
func (fn *Function) limitCloning() bool {
	live, worthless := 0, 0
	for _, in := range fn.Instances {
		if !in.Live {
			continue
		}
		inputs := make([]Type, len(in.inputs))
		for i := range inputs {
			inputs[i] = in.Input(i)
		}
		if live++; in == fn.General || !carriesFollowed(inputs) && !(fn.Heat == Hot && in.isSelfContained()) {
			worthless++
		}
	}
	if fn.size > maxCloned && worthless == live && live > 0 && !fn.Func.JS.Copied { // guesses would give it a caller of each sort
		fn.cloning = never
		return live > 1
	}
	if live < 2 || worthless < 2 && (worthless == 0 || fn.General == nil || !fn.General.Live) {
		return false
	}
	if fn.cloning = forKnownInputs; worthless == live {
		fn.cloning = never
	}
	return worthless > 1
}

// isSelfContained reports whether an instance runs no unknown code, other than to throw.
func (in *Instance) isSelfContained() bool {
	return !slices.ContainsFunc(in.Func.Blocks, func(b *ssa.Block) bool {
		return in.Reaches(b) && !b.Cold && b.Kind != ssa.Unreachable && slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return !in.Quiet(v) })
	})
}

// enter passes inputs to a closure's function, and returns the instance that takes them.
func (a *analysis) enter(fn *Function, this, newTarget Type, args []Type) *Instance {
	count := -1
	if fn.Rest {
		count = len(args)
	}
	start := len(a.arguments)
	a.arguments = append(a.arguments, this, newTarget)
	for i := range max(fn.Arity, count) {
		a.arguments = append(a.arguments, arguments(args).at(i))
	}
	inputs := a.arguments[start:]
	in := a.instanceFor(fn, inputs, count)
	if fn.Rest && in.Count < 0 {
		for _, t := range args {
			a.escape(t)
		}
	}
	for i, t := range inputs[:len(in.inputs)] {
		if fn.Uses(i) {
			a.write(&in.inputs[i], t)
		}
	}
	if in.queued && !in.running && a.depth < maxDepth {
		a.run(in)
	}
	return in
}

func (a *analysis) setTargets(targets []Target) {
	in := a.current
	at := &in.calls[a.value.ID]
	if *at != 0 {
		in.targets[*at] = targets
	} else if targets != nil {
		*at, in.targets = int32(len(in.targets)), append(in.targets, targets)
	}
}

// invoke makes calls of closures as the present value, and returns their results.
func (a *analysis) invoke(calls []call, newTarget Type, args []Type) Type {
	var result Type
	var targets []Target
	for _, c := range calls {
		in := a.enter(c.callee.Function, c.this, newTarget, args)
		result = a.join(result, a.read(&in.result))
		targets = append(targets, Target{Instance: in, Receivers: c.this})
	}
	a.setTargets(targets)
	return result
}

// MethodLookup returns the read of a property from a call's own receiver that gives its callee, or nil.
func MethodLookup(call *ssa.Value) *ssa.Value {
	if get := Origin(call.Args[0]); get.Op == ssa.OpGetProp && Origin(get.Args[0]) == Origin(call.Args[1]) {
		return get
	}
	return nil
}

// pairCalls gives each callee of a call the receivers that have it as their method.
func (a *analysis) pairCalls(in *Instance, v *ssa.Value) []call {
	callees, this := in.Type(v.Args[0]).Objects(), in.Type(v.Args[1])
	var calls []call
	if get := MethodLookup(v); get != nil && in.Targets(get) == nil && in.Quiet(get) && !in.IsGuarded(get) {
		a.receivers(this, func(part Type, start *Object) {
			for _, callee := range a.lookup(start, get.Name()).values.Objects() {
				if slices.Contains(callees, callee) {
					calls = addCall(calls, callee, part)
				}
			}
		})
		return calls
	}
	for _, callee := range callees {
		calls = append(calls, call{callee, this})
	}
	return calls
}

func (a *analysis) call(in *Instance, v *ssa.Value) Type {
	callee, args := in.Type(v.Args[0]), a.typesOf(v.Args[2:])
	calls := a.pairCalls(in, v)
	switch {
	case callee.Has(Unknown):
	case callee.Kinds&^Nullish == 0 && callee.Every(func(o *Object) bool { return o.Class == Closure }):
		return a.invoke(calls, Of(Undefined), args)
	case callee.Kinds == 0 && len(calls) == 1 && callee.Single() != nil && callee.Single().Class == Builtin:
		if body := a.bodyFor(calls[0].callee.Path, calls[0].this, args); body != nil {
			return a.invoke([]call{{body, calls[0].this}}, Of(Undefined), args)
		}
		if t, ok := a.summarize(calls[0].callee.Path, calls[0].this, args); ok {
			a.setTargets([]Target{{Builtin: calls[0].callee.Path, Receivers: calls[0].this}})
			return t
		}
	}
	this := in.Type(v.Args[1])
	if f, holder := callee.Single(), this.Single(); f != nil && holder != nil && isStaticMethod(holder, f) {
		this = this.Without(Unknown)
	}
	return a.callUnknown(callee, this, args, Any)
}

func (a *analysis) callUnknown(callee, this Type, args []Type, result Type) Type {
	a.setTargets(nil)
	a.lose(callee.Filter(func(o *Object) bool { return o.Class != Builtin }), this)
	a.lose(args...)
	return result
}

func (a *analysis) construct(in *Instance, v *ssa.Value) Type {
	callee, newTarget, args := in.Type(v.Args[0]), in.Type(v.Args[1]), a.typesOf(v.Args[2:])
	if Forwards(v) && in.Count >= 0 {
		args = a.gathered(in, v.Args[2])
	}
	if !callee.IsTracked() || Forwards(v) && in.Count < 0 {
		return a.callUnknown(callee, newTarget, args, AnyObject)
	}
	if f := callee.Single(); f != nil && f.Class == Builtin {
		if newTarget.Single() != f || newTarget.Kinds|callee.Kinds != 0 {
			return a.callUnknown(callee, newTarget, args, AnyObject)
		}
		if t, ok := a.summarize("new "+f.Path, Of(Undefined), args); ok {
			a.setTargets([]Target{{Builtin: "new " + f.Path}})
			return t
		}
		return a.callUnknown(callee, Type{}, args, AnyObject)
	}
	isOwnTarget := Origin(v.Args[0]) == Origin(v.Args[1])
	if callee.Single() == nil && !isOwnTarget || !callee.Every(func(f *Object) bool { return f.Class == Closure && f.Function.Is(layout.FlagConstructor) }) {
		return a.callUnknown(callee, newTarget, args, AnyObject)
	}
	var all Type
	var targets []Target
	for _, f := range callee.Objects() {
		if isOwnTarget {
			newTarget = f.self
		}
		all = a.join(all, a.constructWith(f, newTarget, args))
		targets = append(targets, in.Targets(v)...)
	}
	a.setTargets(targets)
	return all
}

func (a *analysis) constructWith(f *Object, newTarget Type, args []Type) Type {
	this, target := Of(Undefined), newTarget.Single()
	if !f.Function.Is(layout.FlagMakesThis) {
		if target != nil && newTarget.Kinds == 0 && target.Class == Closure && target.inherits(f) && a.membersOf(target) != nil {
			this = a.made(a.instanceMadeFor(target))
		} else {
			a.lose(newTarget)
			this = AnyObject
		}
	}
	result := a.invoke([]call{{f, this}}, newTarget, args)
	if !f.Function.Is(layout.FlagMakesThis) && result.HasObject() && result.Only(Unknown) != this {
		a.escape(result) // a derived constructor would give it fields that it may have already
	}
	if result.Has(Primitive) && this.HasObject() {
		return a.join(result.Only(Unknown), this)
	}
	return result.Only(Unknown)
}

// Forwards reports whether a construction passes on its function's rest arguments, as a default
// constructor does. Its last argument is then their array, which is not made if their count is fixed.
func Forwards(construct *ssa.Value) bool { return construct.AuxInt != 0 }

// gathered returns the arguments that an OpRestArguments gathers, in an instance with a Count.
func (a *analysis) gathered(in *Instance, rest *ssa.Value) []Type {
	var types []Type
	for i := int(rest.AuxInt); i < in.Count; i++ {
		types = append(types, a.read(&in.inputs[FirstArgument+i]))
	}
	return types
}
