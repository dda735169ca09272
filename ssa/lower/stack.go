package lower

import (
	"slices"

	"quince/ssa"
)

// CheckStack makes a function throw a RangeError when the stack is nearly full. Every cycle of calls
// needs one check: in a function that direct calls lead back to, or else before any call of unknown
// code. The runtime makes its own before it calls any. The check goes as late as it can, so that a path without calls
// does not pay for it.
func CheckStack(f *ssa.Func, runtime ssa.Runtime, recursive bool, isDirect func(*ssa.Value) bool) {
	dom := f.Dominators()
	var at *ssa.Block
	catches := false
	for _, b := range f.Blocks {
		catches = catches || b.Kind == ssa.Try
		if !slices.ContainsFunc(b.Values, func(v *ssa.Value) bool {
			if isDirect(v) {
				return recursive
			}
			return v.Op == ssa.OpCallIndirect
		}) {
			continue
		}
		if at == nil {
			at = b
		}
		at = dom.Common(at, b)
	}
	if at == nil {
		return
	}
	for loops := f.Loops(dom); at.ID != 0 && (catches || loops[at.ID] != nil); {
		at = dom.Parent[at.ID]
	}
	// The check throws, so it stays out of a block that catches; and it comes after the inputs are read.
	first := slices.IndexFunc(at.Values, func(v *ssa.Value) bool {
		return v.Op != ssa.OpParam && v.Op != ssa.OpResult && !v.Effects().Removable() || v.Effects().Has(ssa.Allocates)
	})
	if first < 0 {
		first = len(at.Values)
	} else if v := at.Values[first]; v.Op == ssa.OpCall && v.Callee().Name == "core.RestArguments" {
		first++
	}
	at.SplitBefore(first)
	at.Prepend(first, firstPosition(at.Succs[0]), func(b *ssa.Builder) { b.Call(runtime.Callee("core.CheckStack")) })
	f.Sort()
}

func firstPosition(b *ssa.Block) ssa.Pos {
	if len(b.Values) == 0 {
		return ssa.Pos{}
	}
	return b.Values[0].Pos
}
