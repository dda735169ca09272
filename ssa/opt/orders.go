package opt

import (
	"quince/runtime/layout"
	"quince/ssa"
)

// MarkOrder flags a JavaScript function that only subtracts one of its first two arguments from
// the other. Sorting numbers by it needs no calls.
func MarkOrder(f *ssa.Func) {
	b := f.Entry()
	if b.Kind != ssa.Return || b.Controls[0].Op != ssa.OpJSSub || f.JS.Flags&layout.FlagClass != 0 {
		return
	}
	x, y := b.Controls[0].Args[0], b.Controls[0].Args[1]
	if len(b.Values) != 3 || x.Op != ssa.OpArgument || y.Op != ssa.OpArgument || x.AuxInt+y.AuxInt != 1 {
		return
	}
	f.JS.Flags |= layout.FlagAscending << x.AuxInt
}
