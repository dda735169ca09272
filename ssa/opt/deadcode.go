package opt

import (
	"slices"

	"quince/ssa"
)

// RemoveDeadCode drops the values that neither have an effect nor lead to one.
func RemoveDeadCode(f *ssa.Func) {
	live := make([]bool, f.NumValues())
	var work []*ssa.Value
	mark := func(v *ssa.Value) {
		if !live[v.ID] {
			live[v.ID] = true
			work = append(work, v)
		}
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if !v.Effects().Removable() {
				mark(v)
			}
		}
		for _, v := range b.Controls {
			mark(v)
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		for _, a := range v.Args {
			mark(a)
		}
	}
	dead := func(v *ssa.Value) bool { return !live[v.ID] }
	for _, b := range f.Blocks {
		b.Phis, b.Values = slices.DeleteFunc(b.Phis, dead), slices.DeleteFunc(b.Values, dead)
	}
}
