// Package speculate guesses what the analysis could not prove, and puts each guess under a guard. It
// rewrites JavaScript functions so that the guards are ordinary branches; the analysis then runs again,
// and treats what follows a guard as proven. A wrong guess therefore costs time and changes no result.
//
// Arithmetic gains only from guesses that last, so there a failed guard leaves for a twin: a generic
// copy of the loop or the function. A call or a single access has a generic arm that rejoins at once.
package speculate

import (
	"slices"

	"quince/ssa"
	"quince/ssa/facts"
)

// Options configure speculation.
type Options struct {
	Runtime ssa.Runtime
	// Observed, if set, returns what a value was seen to be, which then replaces the guess from flow.
	Observed func(*ssa.Value) (Likely, bool)
	// Twins allows guards that leave for a twin.
	Twins bool
}

// roomyProgram is the most operations that a program has for its calls to be guessed outside loops too.
const roomyProgram = 150_000

// Run adds guards to an analysed program, and analyses it again.
func Run(result *facts.Result, o Options) {
	live := slices.DeleteFunc(slices.Clone(result.Functions), func(fn *facts.Function) bool { return !reaches(fn, fn.Func.Entry()) })
	size := 0
	for _, fn := range live {
		size += fn.Func.Size()
	}
	var byFlow func(*ssa.Value) Likely
	likely := func(v *ssa.Value) Likely {
		if o.Observed != nil {
			if seen, ok := o.Observed(facts.Origin(v)); ok {
				return seen
			}
		}
		if byFlow == nil {
			byFlow = guessByFlow(result, o.Runtime, live)
		}
		return byFlow(v)
	}
	hot := findHot(live)
	result.Again(func() (changed []*facts.Function, originals map[*ssa.Value]*ssa.Value) {
		var plans []*planner
		for _, fn := range live {
			if p := newPlanner(result, fn, likely, hot[fn]); p.plan(o.Twins && !fn.Func.JS.Copied, size <= roomyProgram) {
				plans, changed = append(plans, p), append(changed, fn)
			}
		}
		originals = map[*ssa.Value]*ssa.Value{}
		for _, p := range plans {
			p.rewrite(originals)
		}
		return changed, originals
	})
}

func reaches(fn *facts.Function, b *ssa.Block) bool {
	return slices.ContainsFunc(fn.Instances, func(in *facts.Instance) bool { return in.Live && in.Reaches(b) })
}

// findHot returns the functions that may run many times: all but those that only code which runs once
// calls, outside any loop.
func findHot(live []*facts.Function) map[*facts.Function]bool {
	hot := map[*facts.Function]bool{}
	callees := map[*facts.Function][]*facts.Function{}
	var mark func(*facts.Function)
	mark = func(fn *facts.Function) {
		if !hot[fn] && !fn.Func.JS.Once {
			hot[fn] = true
			for _, callee := range callees[fn] {
				mark(callee)
			}
		}
	}
	var seeds []*facts.Function
	for _, fn := range live {
		if fn.Closure().Escaped {
			seeds = append(seeds, fn)
		}
		for _, in := range fn.Instances {
			for call, targets := range in.Calls() {
				for _, target := range targets {
					if target.Instance == nil {
						continue
					}
					if callees[fn] = append(callees[fn], target.Function); fn.InLoop(call.Block) || target.Function == fn {
						seeds = append(seeds, target.Function)
					}
				}
			}
		}
	}
	for _, fn := range seeds {
		mark(fn)
	}
	return hot
}
