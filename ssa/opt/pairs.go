package opt

import (
	"slices"

	"quince/ssa"
)

const pairReach = 24 // how many operations one of a pair moves past, at most

// PairAccesses brings together two loads or two stores of neighbouring words, for a CPU that does both in one
// instruction. The later load moves up, and the earlier store down.
func PairAccesses(f *ssa.Func) {
	for _, b := range f.Blocks {
		if b.Cold {
			continue
		}
		paired := map[*ssa.Value]bool{}
		for i, v := range b.Values {
			if !isPairable(v) {
				continue
			}
			for j := i - 1; j >= max(0, i-pairReach) && !isRealCall(b.Values[j]) && !b.Values[j].Effects().Has(ssa.Allocates); j-- {
				other, between := b.Values[j], b.Values[j+1:i]
				if paired[other] || !areNeighbours(other, v) {
					continue
				}
				if v.Op == ssa.OpLoad && !isClobbered(placeOf(v), between) {
					copy(b.Values[j+2:], between)
					b.Values[j+1] = v
				} else if v.Op == ssa.OpStore && !slices.ContainsFunc(between, func(w *ssa.Value) bool { return mayNotice(w, placeOf(other)) }) {
					copy(b.Values[j:], between)
					b.Values[i-1] = other
				} else {
					break
				}
				paired[v], paired[other] = true, true
				break
			}
		}
	}
}

func isPairable(v *ssa.Value) bool {
	return (v.Op == ssa.OpLoad && len(v.Args) == 1 || v.Op == ssa.OpStore && len(v.Args) == 2) && v.Access.Size >= 4 && v.AuxInt < 256
}

func areNeighbours(v, w *ssa.Value) bool {
	if v.Op != w.Op || !isPairable(v) {
		return false
	}
	p, q := placeOf(v), placeOf(w)
	isFloat := func(v *ssa.Value) bool { return v.Rep.IsFloat() || v.Op == ssa.OpStore && v.Args[0].Rep.IsFloat() }
	return p.base == q.base && p.size == q.size && max(p.offset-q.offset, q.offset-p.offset) == int64(p.size) && isFloat(v) == isFloat(w)
}
