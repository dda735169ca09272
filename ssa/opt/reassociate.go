package opt

import (
	"slices"

	"quince/ssa"
)

// minLead is how many cycles later than the others an operand must be for a regrouping to pay.
const minLead = 4

// Reassociate regroups 32-bit sums and exclusive ors so that the operand that is ready last is added last,
// which shortens the chain of dependent instructions in ciphers and hashes:
//
//	r ^= table[l & 255] ^ key[i]   becomes   r = (r ^ key[i]) ^ table[l & 255]
func Reassociate(f *ssa.Func) {
	uses := f.UseCounts()
	ready, place := make([]int32, f.NumValues()), make([]int32, f.NumValues())
	for _, b := range f.Blocks {
		if b.Cold {
			continue
		}
		when := func(v *ssa.Value) int32 {
			if v.Block != b {
				return 0
			}
			return ready[v.ID]
		}
		ordered := func(v *ssa.Value) (early, late *ssa.Value) {
			if when(v.Args[0]) > when(v.Args[1]) {
				return v.Args[1], v.Args[0]
			}
			return v.Args[0], v.Args[1]
		}
		values := make([]*ssa.Value, 0, len(b.Values))
		add := func(v *ssa.Value) {
			ready[v.ID], place[v.ID] = 0, int32(len(values))
			for _, a := range v.Args {
				ready[v.ID] = max(ready[v.ID], when(a)+latency(v))
			}
			values = append(values, v)
		}
		for _, v := range b.Values {
			if isRegroupable(v) {
				if outer, inner := ordered(v); inner.Op == v.Op && inner.Block == b && uses[inner.ID] == 1 && isRegroupable(inner) {
					if early, late := ordered(inner); when(late) >= max(when(early), when(outer))+minLead {
						inner.Args[0], inner.Args[1], v.Args[0], v.Args[1] = outer, early, inner, late
						values[place[inner.ID]] = nil
						add(inner)
					}
				}
			}
			add(v)
		}
		b.Values = slices.DeleteFunc(values, func(v *ssa.Value) bool { return v == nil })
	}
}

// isRegroupable leaves constants and products where they are, since selection folds them into their sum.
func isRegroupable(v *ssa.Value) bool {
	return (v.Op == ssa.OpAdd || v.Op == ssa.OpXor) && v.Rep == ssa.I32 &&
		!slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { return a.Op == ssa.OpConst || a.Op == ssa.OpMul })
}

func latency(v *ssa.Value) int32 {
	switch v.Op {
	case ssa.OpLoad:
		return 4
	case ssa.OpMul:
		return 3
	}
	return 1
}
