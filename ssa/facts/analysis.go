package facts

import (
	"slices"

	"quince/parallel"
	"quince/runtime/layout"
	"quince/ssa"
)

// The analysis starts from nothing and only ever adds values, so that what it has not added when it
// stops is proven impossible.
//
// Types are flow-sensitive within a function, through SSA and refinements. The heap is not: each
// variable, property and array has one cell for all that is ever stored in it. A block runs again
// whenever a cell that it read grows, or a type in a block that dominates it. An object that reaches code which is not followed escapes: from
// then on anything may be in it, and it may be in any unknown value.

// Result is what the analysis has proven.
type Result struct {
	Functions []*Function // in the program's order
	// Roomy, which speculation fills, are the places that make arrays which are likely to be given fractions.
	Roomy   map[*ssa.Value]bool
	Classes int // how many objects have a Number

	functions map[*ssa.Func]*Function
	variables map[*ssa.Variable]*Variable
	analysis  *analysis
}

// Function returns what is known of f.
func (r *Result) Function(f *ssa.Func) *Function { return r.functions[f] }

// Options configure the analysis.
type Options struct {
	Runtime ssa.Runtime
	Open    bool // any built-in may have been patched
	// Without Clones a function has one instance. Without Heap every object but a closure escapes.
	Clones, Heap bool
	// Bodies are the copies of built-ins in the program; see AddBuiltins.
	Bodies map[string]*ssa.Func
	// Work is how many operations a profile saw functions do. It decides their Heat.
	Work map[*ssa.Func]uint64
	// Sealed says that the program ends if it changes one of the built-ins for which ssa.IsSealed holds.
	Sealed bool
	// Falsify, which only tests set, is asked for the type of each operation. It may call transfer for the true
	// one, which also records what the operation does.
	Falsify func(in *Instance, v *ssa.Value, transfer func() Type) Type
}

type analysis struct {
	*Result
	Options
	variableList []*Variable
	creations    map[*ssa.Scope]int
	closures     []*ssa.Value
	objects      []*Object
	builtins     map[string]*Object
	patches      patches
	strangers    map[layout.Kind]*Object
	originals    map[*ssa.Value]*ssa.Value // of the copies that speculation has made
	primitives   map[string]string
	roots        []*ssa.Func
	// spellsInherited says that some string in the program's text names a property of Object.prototype.
	spellsInherited bool

	owners []*Instance // of each block of each instance
	queue  []*Instance
	cursor
	clock     int32 // counts the blocks that have run
	depth     int
	arguments []Type // of the calls under way
}

// A cursor is what is being interpreted.
type cursor struct {
	current *Instance
	block   int32 // in analysis.owners, or 0
	value   *ssa.Value
}

// A signal wakes the blocks that have relied on something once it changes.
type signal struct {
	readers []int32 // in analysis.owners
	last    int32
}

// A cell holds the values that flow to one place.
type cell struct {
	Type
	signal
	growths uint8
}

const (
	maxObjects  = 32  // in one type; any more escape
	maxDepth    = 200 // of callees that are run on the spot rather than queued
	freeGrowths = 4   // of a cell's range before it is widened
)

// Analyze proves what it can about a program. It rewrites the functions, without changing what they do.
func Analyze(p *ssa.Program, options Options) *Result {
	a := &analysis{
		Result:    &Result{functions: map[*ssa.Func]*Function{}, variables: map[*ssa.Variable]*Variable{}},
		Options:   options,
		creations: map[*ssa.Scope]int{},
		roots:     p.Roots,
	}
	a.analysis = a
	a.findPrimitives()
	a.prepare(p)
	parallel.Both(a.solve, a.findHeat)
	a.measureHeat()
	return a.Result
}

func (a *analysis) solve() {
	a.objects, a.builtins, a.strangers = nil, map[string]*Object{}, map[layout.Kind]*Object{}
	a.owners = []*Instance{nil}
	a.initPatches()
	for _, f := range a.roots {
		a.escapeObject(a.closureOf(f))
	}
	for len(a.queue) > 0 {
		batch := a.queue
		a.queue = nil
		for _, in := range batch {
			if in.queued {
				a.run(in)
			}
		}
	}
	a.settle()
}

func (a *analysis) prepare(p *ssa.Program) {
	if definesIterators(p) {
		for _, f := range p.Funcs {
			spellOutIteration(f, a.Runtime)
		}
	}
	for _, f := range p.Funcs {
		fn := &Function{Func: f, analysis: a}
		f.Sort()
		fn.survey()
		a.functions[f] = fn
		a.Functions = append(a.Functions, fn)
	}
	a.eachValue(func(v *ssa.Value) {
		if v.Op == ssa.OpNewScope {
			a.creations[v.Aux.(*ssa.Scope)]++
		} else if v.Op == ssa.OpNewClosure {
			a.functions[v.Aux.(*ssa.Func)].creations++
			a.closures = append(a.closures, v)
		} else if v.Op == ssa.OpCall {
			a.recognize(v)
		} else if v.Op == ssa.OpString && !a.spellsInherited && !v.Block.Func.JS.Copied {
			a.spellsInherited = a.isInheritedName(v.Name())
		}
	})
	a.makeScopesStatic(p)
	parallel.Do(a.Functions, (*Function).survey)
	a.eachValue(func(v *ssa.Value) {
		if v.Op != ssa.OpLoadVar && v.Op != ssa.OpStoreVar {
			return
		}
		variable := a.Variable(v)
		if variable == nil {
			variable = &Variable{Variable: v.Aux.(*ssa.Variable)}
			a.variables[variable.Variable] = variable
			a.variableList = append(a.variableList, variable)
		}
		if v.Op == ssa.OpLoadVar {
			variable.loads = append(variable.loads, v)
		} else {
			variable.stores = append(variable.stores, v)
		}
	})
	for _, v := range a.closures {
		fn, maker := a.functions[v.Aux.(*ssa.Func)], a.functions[v.Block.Func]
		fn.unique = fn.creations == 1 && maker.Func.JS.Once && !maker.InLoop(v.Block)
	}
	a.findInitialized()
	parallel.Do(a.Functions, func(fn *Function) {
		a.hoistConstants(fn)
		fn.Func.ResolveCopies()
		insertRefinements(fn.Func)
		fn.survey()
	})
}

func (a *analysis) eachValue(visit func(*ssa.Value)) {
	for _, fn := range a.Functions {
		for _, b := range fn.Func.Blocks {
			for _, v := range b.Values {
				visit(v)
			}
		}
	}
}

// Variables lists the variables that the program reads or writes.
func (r *Result) Variables() map[*ssa.Variable]*Variable { return r.variables }

func (a *analysis) rely(s *signal) {
	if s.last != a.block && a.block != 0 {
		s.last, s.readers = a.block, append(s.readers, a.block)
	}
}

func (a *analysis) wake(s *signal) {
	for _, block := range s.readers {
		in := a.owners[block]
		in.blocks[block-in.firstBlock].ran = due
		a.enqueue(in)
	}
	s.readers, s.last = s.readers[:0], 0
}

func (a *analysis) enqueue(in *Instance) {
	if !in.queued {
		in.queued = true
		a.queue = append(a.queue, in)
	}
}

func (a *analysis) read(c *cell) Type {
	a.rely(&c.signal)
	return c.Type
}

// write adds values to a cell, and reports whether it grew.
func (a *analysis) write(c *cell, t Type) bool {
	next := a.join(c.Type, t)
	if next == c.Type {
		return false
	}
	if next = a.join(c.Type, next); next == c.Type { // an escape may have written the cell meanwhile
		return false
	}
	if c.Has(Ranged) && (next.Lo != c.Lo || next.Hi != c.Hi) {
		if c.growths == freeGrowths {
			next = widen(c.Type, next)
		} else {
			c.growths++
		}
	}
	c.Type = next
	a.wake(&c.signal)
	return true
}

// join is Union, and lets the objects escape that it loses track of.
func (a *analysis) join(t, u Type) Type {
	joined := t.Union(u)
	if len(joined.Objects()) > maxObjects {
		joined = joined.Union(AnyObject)
	}
	if joined.Has(Unknown) {
		a.escape(t)
		a.escape(u)
	}
	return joined
}

// maxSettledLoop is the most blocks in a loop that is settled before what follows it. Larger ones wait for the next pass,
// which a deep nest of them can share.
const maxSettledLoop = 256

// run interprets an instance until its types stop growing.
func (a *analysis) run(in *Instance) {
	caller := a.cursor
	a.depth++
	in.running, in.blocks[0].reached = true, true
	for again := true; again; again = in.queued {
		in.queued = false
		for next := 0; next < len(in.blocks); {
			after, state := next+1, &in.blocks[next]
			if state.changed = max(state.changed, in.blocks[in.dominator[next]].changed); state.reached && state.changed >= state.ran {
				after = a.interpret(in, in.Func.Blocks[next])
			}
			if next-after > maxSettledLoop {
				in.queued, after = true, next+1
			}
			next = after
		}
	}
	in.running = false
	a.depth--
	a.cursor = caller
}

// interpret runs a block and returns the next to run, which is the header of a loop if it changed that. So each
// loop settles before what follows it is looked at.
func (a *analysis) interpret(in *Instance, b *ssa.Block) (next int) {
	state, now, ended := &in.blocks[b.ID], a.clock, true
	a.clock++
	a.current, a.block, state.ran = in, in.firstBlock+b.ID, a.clock
	for _, v := range b.Values {
		if a.update(in, v) {
			state.changed = now
		}
		if v.Rep != ssa.None && in.types[v.ID].IsEmpty() {
			ended = false
			break
		}
	}
	state.ended = state.ended || ended
	if b.Kind == ssa.Return && ended {
		t := in.Type(b.Controls[0])
		a.write(&in.result, t)
		if in == in.General && a.escaped(in.closure) {
			a.escape(t)
		}
	}
	next = int(b.ID) + 1
	for i, s := range b.Succs {
		if to := &in.blocks[s.ID]; in.Follows(b, i) && (a.flow(in, b, s) || !to.reached) {
			to.reached, to.changed, next = true, a.clock, min(next, int(s.ID))
		}
	}
	return next
}

// update interprets a value, and reports whether what is known of it has changed.
func (a *analysis) update(in *Instance, v *ssa.Value) bool {
	flags, targeted, arguments := in.flags[v.ID], in.Targets(v) != nil, len(a.arguments)
	a.value, in.flags[v.ID] = v, 0
	var t Type
	if a.Falsify == nil {
		t = a.transfer(in, v)
	} else {
		t = a.Falsify(in, v, func() Type { return a.transfer(in, v) })
	}
	a.arguments = a.arguments[:arguments]
	if old := in.types[v.ID]; v.Rep != ssa.None && t != old {
		if in.types[v.ID] = a.join(old, t); in.types[v.ID] != old {
			return true
		}
	}
	return flags != in.flags[v.ID] || targeted != (in.Targets(v) != nil)
}

// flow passes values along an edge to phis.
func (a *analysis) flow(in *Instance, from, to *ssa.Block) (changed bool) {
	if len(to.Phis) == 0 {
		return false
	}
	edge := slices.Index(to.Preds, from)
	for _, phi := range to.Phis {
		old := in.types[phi.ID]
		next := a.join(old, in.Type(phi.Args[edge]))
		if next == old {
			continue
		}
		if from.ID >= to.ID && (next.Lo != old.Lo || next.Hi != old.Hi) {
			if in.flags[phi.ID] >= growthUnit {
				next = widen(old, next)
			} else {
				in.flags[phi.ID] += growthUnit
			}
		}
		in.types[phi.ID], changed = next, true
	}
	return changed
}

// lose records that the present value may run unknown code, which gets hold of these values.
func (a *analysis) lose(types ...Type) {
	a.current.flags[a.value.ID] |= loud
	for _, t := range types {
		a.escape(t)
	}
}

// typesOf returns the types of some values, in memory that lasts until the present value has been interpreted.
func (a *analysis) typesOf(values []*ssa.Value) []Type {
	start := len(a.arguments)
	for _, v := range values {
		a.arguments = append(a.arguments, a.current.Type(v))
	}
	return slices.Clip(a.arguments[start:])
}

// boxedConstant returns the type of a constant JavaScript value.
func boxedConstant(v layout.Value) Type {
	switch {
	case v.IsNumber():
		t := Constant(ssa.UnboxNumber(v))
		if v.IsDouble() && v != ssa.BoxNumber(ssa.UnboxNumber(v)) {
			t.Kinds |= Untagged
		}
		return t
	case v.Tag() == layout.TagSpecial:
		return Of(Undefined << (v - layout.Undefined))
	}
	return Of(Literal)
}
