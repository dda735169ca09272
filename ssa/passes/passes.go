// Package passes is the order in which the analyses and rewrites run, and their off switches. Functions
// from the front ends go in, and machine functions for the back end come out.
package passes

import (
	"fmt"
	"slices"

	"quince/ssa"
	"quince/ssa/lower"
	"quince/ssa/opt"
)

// Options configure the passes.
type Options struct {
	Runtime   ssa.Runtime
	FloatToJS bool     // the CPU has ssa.OpFloatToJS
	Verify    bool     // run the verifier after every pass
	Open      bool     // the program is a library: any built-in may have been patched
	Disable   []string // names from Optional
}

func (o *Options) enabled(name string) bool { return !slices.Contains(o.Disable, name) }

type pass struct {
	name     string
	optional bool
	run      func(*ssa.Func, *Options)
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
			if !opt.SimplifyBranches(f) {
				break
			}
		}
	}}
	cold    = pass{"cold", false, plain(opt.MarkCold)}
	loads   = pass{"loads", true, plain(opt.ForwardLoads)}
	hoist   = pass{"hoist", true, plain(opt.HoistInvariants)}
	selects = pass{"selects", true, func(f *ssa.Func, _ *Options) {
		if opt.UseSelects(f) {
			opt.SimplifyBranches(f)
		}
	}}
	leaves = pass{"leaves", false, func(f *ssa.Func, o *Options) {
		opt.InlineLeaves(f, o.Runtime, func(b *ssa.Block) bool { return !b.Cold })
	}}
	convention = pass{"convention", false, plain(lower.SpillArguments)}
)

var (
	machinePasses = []pass{tidy, cold, leaves, simplify, cold, loads, hoist, selects, simplify, tidy}
	finishPasses  = []pass{convention, tidy, cold}
)

// Machine inlines the runtime's leaves into a function of machine operations, and optimises it.
func Machine(f *ssa.Func, o *Options) error { return run(f, o, machinePasses) }

// Finish makes a machine function ready for the back end.
func Finish(f *ssa.Func, o *Options) error { return run(f, o, finishPasses) }

func run(f *ssa.Func, o *Options, passes []pass) (err error) {
	name := "the front end"
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in %s, on %s: %v", name, f.Name, cause)
		}
	}()
	verify := func() {
		if o.Verify {
			if err := ssa.Verify(f); err != nil {
				panic(err)
			}
		}
	}
	verify()
	for _, p := range passes {
		if !p.optional || o.enabled(p.name) {
			name = "the pass " + p.name
			p.run(f, o)
			verify()
		}
	}
	return nil
}
