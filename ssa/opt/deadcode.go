package opt

import (
	"slices"

	"quince/ssa"
)

// RemoveDeadCode drops the values that neither have an effect nor lead to one.
func RemoveDeadCode(f *ssa.Func) {
	live := make([]bool, f.NumValues())
	work := make([]*ssa.Value, 0, 64)
	mark := func(root *ssa.Value) {
		for work = append(work, root); len(work) > 0; {
			v := work[len(work)-1]
			if work = work[:len(work)-1]; !live[v.ID] {
				live[v.ID], work = true, append(work, v.Args...)
			}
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
	dead := func(v *ssa.Value) bool { return !live[v.ID] }
	for _, b := range f.Blocks {
		b.Phis, b.Values = slices.DeleteFunc(b.Phis, dead), slices.DeleteFunc(b.Values, dead)
	}
}
