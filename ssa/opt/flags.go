package opt

import "quince/ssa"

// RepeatComparisons gives each branch a comparison of its own, in its block. Comparing again costs less
// than keeping the outcome in a register.
func RepeatComparisons(f *ssa.Func) {
	for _, b := range f.Blocks {
		if b.Kind != ssa.If {
			continue
		}
		if c := b.Controls[0]; c.Block != b && c.Op >= ssa.OpEq && c.Op <= ssa.OpLeU {
			b.Controls[0] = b.NewValue(c.Op, c.Rep, c.Pos, c.Args...)
			b.Values = append(b.Values, b.Controls[0])
		}
	}
}
