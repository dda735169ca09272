package lower

import (
	"quince/runtime/layout"
	"quince/ssa"
)

// Expand replaces the abstract operations that the optimiser has had the use of with calls of the runtime's leaves.
func Expand(f *ssa.Func, runtime ssa.Runtime) {
	expandNumbers(f, runtime)
	expandCells(f, runtime)
	f.ResolveCopies()
	f.Sort()
}

// expandNumbers lets one call both test a boxed number and unbox it, where a block does both.
func expandNumbers(f *ssa.Func, runtime ssa.Runtime) {
	type form struct {
		block  *ssa.Block
		number *ssa.Value
		rep    ssa.Rep
	}
	forms := map[*ssa.Value]form{}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ssa.OpUnbox {
				forms[v] = form{b, v.Args[0], v.Rep}
			} else if v.Op == ssa.OpFits {
				forms[v] = form{b, v.Args[0], ssa.Rep(v.AuxInt)}
			}
		}
	}
	results := map[form][]*ssa.Value{}
	f.Expand(func(v *ssa.Value) bool { return v.Op == ssa.OpUnbox || v.Op == ssa.OpFits }, func(b *ssa.Builder, v *ssa.Value) {
		form, leaf := forms[v], "core.AsInt32"
		if form.rep == ssa.F64 {
			leaf = "core.AsNumber"
		}
		if results[form] == nil {
			results[form] = b.Results(b.Call(runtime.Callee(leaf), v.Args[0]))
		}
		v.ReplaceWith(results[form][v.Op-ssa.OpUnbox])
	})
}

// expandCells turns the abstract operations on cells into calls of the collector's leaves. A barrier
// is dropped if its cell was made in the same block with no safepoint since.
func expandCells(f *ssa.Func, runtime ssa.Runtime) {
	for _, b := range f.Blocks {
		var young *ssa.Value
		for _, v := range b.Values {
			switch {
			case v.Op == ssa.OpNewCell:
				young = v
			case v.Op == ssa.OpBarrier && v.Args[0].Resolved() == young:
				v.Remove()
			case v.Effects().Has(ssa.Allocates):
				young = nil
			}
		}
	}
	f.Expand(func(v *ssa.Value) bool { return v.Op == ssa.OpNewCell || v.Op == ssa.OpBarrier }, func(b *ssa.Builder, v *ssa.Value) {
		if v.Op == ssa.OpBarrier {
			b.Call(runtime.Callee("gc.Barrier"), v.Args...)
			return
		}
		header := v.AuxInt
		if kind := v.Args[0]; kind.Op == ssa.OpConst && layout.Kind(kind.AuxInt) < layout.FirstSizedKind {
			header = 0
		}
		v.ReplaceWith(b.Call(runtime.Callee("gc.NewHeader"), v.Args[0], b.Const(ssa.I32, header), b.Const(ssa.I64, v.AuxInt)))
	})
}
