// Package speculate guesses what the analysis could not prove, and puts each guess under a guard. It
// rewrites JavaScript functions so that the guards are ordinary branches; the analysis then runs again,
// and treats what follows a guard as proven. A wrong guess therefore costs time and changes no result.
//
// Arithmetic gains only from guesses that last, so there a failed guard leaves for a twin: a generic
// copy of the loop or the function. A call or a single access has a generic arm that rejoins at once.
package speculate

import (
	"maps"
	"slices"
	"sync"

	"quince/parallel"
	"quince/ssa"
	"quince/ssa/facts"
	"quince/ssa/observe"
)

// Options configure speculation.
type Options struct {
	Runtime ssa.Runtime
	// Observed is what a profile saw values to be, which replaces the guesses from flow.
	Observed map[*ssa.Value]*observe.Seen
	// Twins allows guards that leave for a twin.
	Twins bool
	// Fails, which only tests set, says whether a guard is to fail whatever it finds.
	Fails func(guard int) bool
}

// Run adds guards to an analysed program, and analyses it again.
func Run(result *facts.Result, o Options) {
	live := slices.DeleteFunc(slices.Clone(result.Functions), func(fn *facts.Function) bool { return fn.Heat == facts.Unused || !reaches(fn, fn.Func.Entry()) })
	flow := sync.OnceValue(func() func(*ssa.Value) Likely { return guessByFlow(result, o.Runtime, live) })
	guesses := &guesser{o.Runtime, o.Observed, func(v *ssa.Value) Likely { return flow()(v) }}
	layouts := findLayouts(result, live)
	result.Again(func() (changed []*facts.Function, originals map[*ssa.Value]*ssa.Value) {
		result.Roomy = findRoomy(live, guesses.likely)
		plans := make([]*planner, len(live))
		for i, fn := range live {
			plans[i] = &planner{facts: result, fn: fn, likely: guesses.likely, observed: o.Observed}
		}
		parallel.Do(plans, func(p *planner) { p.plan(layouts, o.Twins && !p.fn.Func.JS.Copied) })
		plans = slices.DeleteFunc(plans, func(p *planner) bool { return len(p.regions) == 0 && len(p.arms) == 0 })
		copies, err := parallel.Map(plans, func(p *planner) (map[*ssa.Value]*ssa.Value, error) {
			own := map[*ssa.Value]*ssa.Value{}
			p.rewrite(own)
			return own, nil
		})
		if err != nil {
			panic(err)
		}
		originals = map[*ssa.Value]*ssa.Value{}
		for i, p := range plans {
			changed = append(changed, p.fn)
			maps.Copy(originals, copies[i])
		}
		if o.Fails != nil {
			spoil(changed, o.Fails)
		}
		return changed, originals
	})
}

// findRoomy returns the escaping literals that start with integers and are likely to get fractions. They are better
// made with a store of doubles, so that all arrays of theirs have one kind.
func findRoomy(live []*facts.Function, likely func(*ssa.Value) Likely) map[*ssa.Value]bool {
	roomy := map[*ssa.Value]bool{}
	for _, fn := range live {
		for _, b := range fn.Func.Blocks {
			for _, v := range b.Values {
				escapes := func(in *facts.Instance) bool { return in.Site(v) != nil && in.Site(v).Escaped }
				if v.Op == ssa.OpNewArray && len(v.Args) > 0 && slices.ContainsFunc(fn.Instances, escapes) && likely(v).Items&Fraction != 0 {
					roomy[v] = true
				}
			}
		}
	}
	return roomy
}

func spoil(functions []*facts.Function, fails func(guard int) bool) {
	n := 0
	for _, fn := range functions {
		for _, b := range fn.Func.Blocks {
			for _, v := range b.Values {
				if v.Op == ssa.OpExpect {
					v.Aux.(*facts.Guess).Fails = fails(n)
					n++
				}
			}
		}
	}
}

func reaches(fn *facts.Function, b *ssa.Block) bool {
	return slices.ContainsFunc(fn.Instances, func(in *facts.Instance) bool { return in.Live && in.Reaches(b) })
}
