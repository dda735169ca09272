// Package passes is the order in which the analyses and rewrites run, and their off switches. Functions
// from the front ends go in, and machine functions for the back end come out.
package passes

import (
	"fmt"
	"slices"

	"quince/internal/tamper"
	"quince/parallel"
	"quince/ssa"
	"quince/ssa/facts"
	"quince/ssa/lower"
	"quince/ssa/observe"
	"quince/ssa/opt"
	"quince/target"
)

// Options configure the passes.
type Options struct {
	Runtime ssa.Runtime
	Target  target.Target
	Verify  bool     // run the verifier after every pass
	Open    bool     // the program is a library: any built-in may have been patched
	Disable []string // names from Optional
	// These are for a user's program.
	VerifyFacts  bool
	Sealed       bool // it cannot change the language's built-ins
	Observations observe.Observations
	Tamper       tamper.Hooks
	// Analysed, if set, is shown the facts and the live instances. Its error ends the build.
	Analysed func(*facts.Result, []*facts.Instance) error
	// Listed, if set, picks functions for a listing. If they have all been inlined away, they are finished nonetheless.
	Listed func(name string) bool
	// Optimized, if set, is shown each function before the runtime's code is inlined into it. It runs in parallel.
	Optimized func(f *ssa.Func, hot bool)
}

func (o *Options) enabled(name string) bool { return !slices.Contains(o.Disable, name) }

type pass struct {
	name     string
	optional bool
	run      func(*ssa.Func, *Options)
}

// nest runs, as a part of another pass, those of some passes that are not turned off.
func (o *Options) nest(f *ssa.Func, passes ...pass) {
	for _, p := range passes {
		if o.enabled(p.name) {
			p.run(f, o)
		}
	}
}

func plain(run func(*ssa.Func)) func(*ssa.Func, *Options) {
	return func(f *ssa.Func, _ *Options) { run(f) }
}

var (
	tidy = pass{"tidy", false, func(f *ssa.Func, _ *Options) {
		opt.SimplifyBranches(f)
		opt.RemoveDeadCode(f)
	}}
	simplify = pass{"simplify", true, func(f *ssa.Func, _ *Options) {
		for range 4 {
			opt.Simplify(f)
			opt.RemoveDeadCode(f)
			if changed := opt.SimplifyBranches(f); !opt.ThreadJumps(f) && !changed {
				break
			}
		}
	}}
	renumber = pass{"simplify", true, func(f *ssa.Func, o *Options) { // what has been hoisted
		if f.HasCycle() {
			simplify.run(f, o)
		}
	}}
	cold    = pass{"cold", false, plain(opt.MarkCold)}
	loads   = pass{"loads", true, plain(opt.ForwardLoads)}
	hoist   = pass{"hoist", true, plain(opt.HoistInvariants)}
	selects = pass{"selects", true, func(f *ssa.Func, o *Options) {
		if opt.UseSelects(f) {
			opt.SimplifyBranches(f)
			simplify.run(f, o)
		}
	}}
	leaves = pass{"leaves", false, func(f *ssa.Func, o *Options) {
		opt.InlineLeaves(f, o.Runtime, func(b *ssa.Block) bool { return !b.Cold })
	}}
	compact    = pass{"compact", false, plain((*ssa.Func).Compact)}
	flags      = pass{"flags", false, plain(opt.RepeatComparisons)}
	convention = pass{"convention", false, plain(lower.SpillArguments)}
)

var (
	scalars = pass{"scalars", true, func(f *ssa.Func, o *Options) {
		for round := 0; round < 6 && opt.ReplaceCells(f); round++ {
			simplify.run(f, o)
		}
	}}
	orders       = pass{"orders", true, plain(opt.MarkOrder)}
	arguments    = pass{"arguments", true, plain(opt.ReadArguments)}
	sinkLiterals = pass{"sink", true, func(f *ssa.Func, _ *Options) { opt.Sink(f, opt.Literals{}) }}
	sinkCells    = pass{"sink", true, func(f *ssa.Func, o *Options) {
		for round := 0; round < 3 && o.enabled(scalars.name) && opt.Sink(f, opt.Cells{}); round++ {
			scalars.run(f, o)
		}
	}}
	boxes = pass{"boxes", true, func(f *ssa.Func, o *Options) {
		if opt.SplitBoxes(f) {
			simplify.run(f, o)
		}
	}}
	versions = pass{"versions", true, func(f *ssa.Func, o *Options) {
		bytes := o.Target.VectorBytes()
		if !o.enabled("vectors") {
			bytes = 0
		}
		if opt.VersionLoops(f, bytes) {
			o.nest(f, simplify, loads, hoist, simplify)
			opt.DelayStores(f)
		}
	}}
	rethrows = pass{"rethrows", false, plain(lower.RemoveRethrows)}
	unroll   = pass{"unroll", true, func(f *ssa.Func, o *Options) {
		for round := 0; round < 2 && opt.UnrollLoops(f); round++ {
			simplify.run(f, o)
		}
	}}
	peel = pass{"peel", true, func(f *ssa.Func, o *Options) {
		if opt.PeelLoops(f) {
			for range 3 {
				o.nest(f, simplify, loads)
			}
		}
	}}
	stores   = pass{"stores", true, plain(opt.RemoveDeadStores)}
	deferral = pass{"defer", true, plain(opt.Defer)}
	switches = pass{"switches", true, plain(opt.FormSwitches)}
	regroup  = pass{"regroup", true, plain(opt.Reassociate)}
	bases    = pass{"bases", true, func(f *ssa.Func, o *Options) { opt.HoistBases(f, o.Target.IsLoadStore()) }}
	pairs    = pass{"pairs", true, func(f *ssa.Func, o *Options) {
		if o.Target.IsLoadStore() {
			opt.PairAccesses(f)
		}
	}}
	cells = pass{"cells", false, func(f *ssa.Func, o *Options) {
		opt.RemoveCasts(f, false)
		lower.Expand(f, o.Runtime)
	}}
	casts = pass{"casts", false, func(f *ssa.Func, o *Options) {
		if f.Abstract && opt.RemoveCasts(f, true) {
			o.nest(f, simplify)
		}
	}}

	machinePasses = []pass{tidy, cold, leaves, simplify, cold, loads, hoist, selects, simplify, tidy}
	finishPasses  = []pass{switches, regroup, flags, bases, convention, tidy, cold, pairs}
	sourcePasses  = []pass{tidy, arguments, sinkLiterals, orders, compact}
	earlyPasses   = []pass{tidy, simplify, rethrows, cold, compact}
	// A matcher is made as it should run, so it needs little more than its constants folded.
	patternPasses = append([]pass{tidy, simplify, cold}, finishPasses...)
)

// middlePasses run on a lowered function once its callees have been through them.
func middlePasses(n *opt.Node, graph opt.CallGraph) []pass {
	inline := pass{"inline", true, func(f *ssa.Func, o *Options) {
		if graph.InlineCalls(n) {
			simplify.run(f, o)
		}
		for round := 0; round < 2 && graph.InlineRecursion(n); round++ {
			simplify.run(f, o)
		}
	}}
	if n != nil && n.Unused && !n.Hot {
		return nil
	}
	return []pass{inline, boxes, scalars, loads, simplify, scalars, cold, sinkCells}
}

// latePasses finish a JavaScript function.
func latePasses(n *opt.Node, graph opt.CallGraph) []pass {
	stack := pass{"stack", false, func(f *ssa.Func, o *Options) {
		if n.Callee != nil { // whoever resumes a coroutine checks the stack for it
			lower.CheckStack(f, o.Runtime, n.Recursive, func(v *ssa.Value) bool { return graph.Target(v) != nil })
		}
	}}
	hotLeaves := pass{"leaves", false, func(f *ssa.Func, o *Options) {
		loops := f.Loops(f.Dominators())
		opt.InlineLeaves(f, o.Runtime, func(b *ssa.Block) bool { return !b.Cold && (n.Hot || loops[b.ID] != nil && !n.Unused) })
	}}
	show := pass{"explain", false, func(f *ssa.Func, o *Options) {
		if o.Optimized != nil {
			o.Optimized(f, n.Hot)
		}
	}}
	prune := pass{"tidy", false, plain((*ssa.Func).ResolveCopies)}
	if n != nil && n.Unused && !n.Hot { // most of a large package is, and none of it has to be fast
		return append([]pass{prune, tidy, stack, cells, show, hotLeaves, casts, simplify}, finishPasses...)
	}
	return append([]pass{
		prune, tidy, hoist, unroll, peel, loads, simplify, stores, deferral, stack, cells, show, hotLeaves, simplify, cold, hoist, selects, renumber, versions, casts, cold, deferral,
	}, finishPasses...)
}

// Optional lists the optimisations that Options.Disable can turn off.
func Optional() []string {
	names := []string{"clones", "merge", "heap", "callbacks", "speculate", "twins", "compare", "patterns", "vectors"}
	for _, p := range slices.Concat(middlePasses(nil, nil), latePasses(nil, nil), finishPasses, sourcePasses) {
		if p.optional && !slices.Contains(names, p.name) {
			names = append(names, p.name)
		}
	}
	return names
}

// Machine inlines the runtime's leaves into a function of machine operations, and optimises it.
func Machine(f *ssa.Func, o *Options) error { return run(f, o, machinePasses) }

// Finish makes a machine function ready for the back end.
func Finish(f *ssa.Func, o *Options) error { return run(f, o, finishPasses) }

// guard turns a panic into an error that says where it happened.
func guard(stage, function string, do func()) error {
	if err := parallel.Guard(func() error { do(); return nil }); err != nil {
		return fmt.Errorf("in %s, on %s: %w", stage, function, err)
	}
	return nil
}

func run(f *ssa.Func, o *Options, passes []pass) error {
	verify := func() {
		if o.Verify {
			if err := ssa.Verify(f); err != nil {
				panic(err)
			}
		}
	}
	if err := guard("the input of the passes", f.Name, verify); err != nil {
		return err
	}
	for _, p := range passes {
		if p.optional && !o.enabled(p.name) {
			continue
		}
		if err := guard("the pass "+p.name, f.Name, func() { p.run(f, o); verify() }); err != nil {
			return err
		}
	}
	return nil
}
