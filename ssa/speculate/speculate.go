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

// Run adds guards to an analysed program, and analyses it again.
func Run(result *facts.Result, o Options) {
	live := slices.DeleteFunc(slices.Clone(result.Functions), func(fn *facts.Function) bool { return !reaches(fn, fn.Func.Entry()) })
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
	layouts := findLayouts(result, live)
	result.Again(func() (changed []*facts.Function, originals map[*ssa.Value]*ssa.Value) {
		var plans []*planner
		for _, fn := range live {
			if p := newPlanner(result, fn, likely); p.plan(layouts, o.Twins && !fn.Func.JS.Copied) {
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
