package speculate

import (
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
	"quince/ssa/observe"
)

// A guesser says what values are likely to be: what a profile saw, or else what the flow suggests.
type guesser struct {
	runtime  ssa.Runtime
	observed map[*ssa.Value]*observe.Seen
	byFlow   func(*ssa.Value) Likely
}

func (g *guesser) likely(v *ssa.Value) Likely {
	if len(g.observed) > 0 {
		var all Likely
		if g.gather(v, &all, map[*ssa.Value]bool{}); all.Source != "" {
			return all
		}
	}
	return g.byFlow(v)
}

// gather adds what was seen of v or, for a phi, of the values that it merges.
func (g *guesser) gather(v *ssa.Value, all *Likely, merged map[*ssa.Value]bool) {
	if v = facts.Origin(v); v.Op == ssa.OpSloppyThis {
		v = facts.Origin(v.Args[0])
	}
	switch seen := g.observed[v]; {
	case seen != nil:
		all.Source, all.Seen, all.Sorts = "a profile", seen, all.Sorts|sortsOf(seen.Sorts)
		if seen.Stores&(1<<layout.KindHoleyValues) != 0 {
			all.Sorts |= Holey
		}
		if seen.Stores&(1<<layout.KindF64s) != 0 {
			all.Items |= Fraction
		}
		for _, f := range seen.Funcs {
			if !slices.Contains(all.Funcs, f) {
				all.Funcs = append(all.Funcs, f)
			}
		}
		if seen.Builtin {
			all.Builtin = g.builtin(v)
		}
	case v.Op == ssa.OpPhi && !merged[v]:
		merged[v] = true
		for i, a := range v.Args {
			if !v.Block.Preds[i].Cold {
				g.gather(a, all, merged)
			}
		}
	case v.Op != ssa.OpPhi && !observe.IsRecorded(v):
		own := g.byFlow(v)
		all.Sorts, all.Funcs = all.Sorts|own.Sorts, append(all.Funcs, own.Funcs...)
	}
}

// builtin names the built-in function that v was seen to be, which a profile leaves to the source.
func (g *guesser) builtin(v *ssa.Value) string {
	if v.Op == ssa.OpGetProp {
		if holder := holderOf(g.likely(v.Args[0]).Sorts); holder != "" {
			if p, _ := g.runtime.Property(holder, v.Name()); p.Builtin != "" {
				return p.Builtin
			}
		}
	}
	if path := g.byFlow(v).Builtin; path != "" {
		return path
	}
	return "%unknown%"
}

// holderOf returns the prototype that values of some sorts are likely to get their methods from, or "".
func holderOf(sorts Sorts) string {
	switch {
	case sorts&Typed != 0:
		return "%TypedArray%.prototype"
	case sorts&Array != 0:
		return "Array.prototype"
	case sorts&String != 0:
		return "String.prototype"
	}
	return ""
}

func sortsOf(seen layout.Sorts) (sorts Sorts) {
	take := func(these layout.Sorts, as Sorts) {
		if seen&these != 0 {
			seen, sorts = seen&^these, sorts|as
		}
	}
	take(layout.SortInt32|layout.SortUntagged, Int)
	take(layout.SortUint32, Word)
	take(layout.SortNumbers, Fraction)
	take(layout.SortInterned|layout.SortString, String)
	take(layout.SortUndefined|layout.SortNull|layout.SortHole, Nullish)
	take(layout.SortOfKind(layout.KindArray), Array)
	for _, kind := range facts.TypedArrays {
		take(layout.SortOfKind(kind), TypedSort(kind))
	}
	take(^layout.Sorts(0), Other)
	return sorts
}
