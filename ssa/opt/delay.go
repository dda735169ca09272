package opt

import (
	"slices"

	"quince/ssa"
)

// DelayStores moves a store out of a loop that makes it in every iteration, always to the same place, and never looks
// there. Only the last one counts. HoistInvariants has made the loads read a register.
func DelayStores(f *ssa.Func) {
	bodies, loops := findLoops(f)
	delayed := map[*ssa.Block][]*ssa.Value{}
	for _, loop := range bodies {
		if b := loop.Header; len(loop.blocks) == 1 && b.Kind == ssa.If && !b.Cold && len(b.Values) <= maxVersionedLoop {
			for _, store := range b.Values {
				if store.Op == ssa.OpStore && !slices.ContainsFunc(store.Args[1:], func(a *ssa.Value) bool { return loops.Contains(loop.Loop, a.Block) }) &&
					!slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v != store && mayNotice(v, placeOf(store)) }) {
					delayed[b] = append(delayed[b], store)
				}
			}
		}
	}
	for _, loop := range bodies {
		if b, stores := loop.Header, delayed[loop.Header]; stores != nil {
			after := b.SplitEdge(1 - slices.Index(b.Succs, b))
			b.Values = slices.DeleteFunc(b.Values, func(v *ssa.Value) bool { return slices.Contains(stores, v) })
			for _, store := range stores {
				store.Block, after.Values = after, append(after.Values, store)
			}
		}
	}
	f.Sort()
}

func mayNotice(v *ssa.Value, p place) bool {
	if v.Op == ssa.OpLoad || v.Op == ssa.OpStore {
		return placeOf(v).overlaps(p)
	}
	return v.Effects() != ssa.Effects{}
}
