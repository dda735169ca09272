package facts

import (
	"slices"

	"quince/ssa"
)

// hoistConstants reads a captured constant before the loops that index or call it, so that a guess about it is tested only once:
//
//	() => { for (let i = 0; i < items.length; i++) visit(items[i]); }
func (a *analysis) hoistConstants(fn *Function) {
	if !slices.Contains(fn.headers, true) {
		return
	}
	loops := fn.Func.Loops(fn.dom)
	type read struct {
		variable any
		before   *ssa.Loop
	}
	hoisted := map[read]*ssa.Value{}
	for _, b := range fn.Func.Blocks {
		loop := loops[b.ID]
		if loop == nil || b.Cold {
			continue
		}
		for _, v := range b.Values {
			if !indexesOrCalls(v) {
				continue
			}
			load := v.Args[0]
			if load.Op != ssa.OpLoadVar || !loops.Contains(loop, load.Block) || !a.isFixed(load) || len(load.Args) > 0 && load.Args[0].Op != ssa.OpClosureScope {
				continue
			}
			key := read{load.Aux, loop}
			if hoisted[key] == nil {
				before := fn.dom.Parent[loop.Header.ID]
				at := len(before.Values)
				if before.Kind == ssa.Try {
					at--
				}
				before.Prepend(at, load.Pos, func(b *ssa.Builder) {
					hoisted[key] = b.EmitAux(load.Op, load.Rep, load.Aux, load.AuxInt, load.Args...)
				})
			}
			load.ReplaceWith(hoisted[key])
		}
	}
}

func indexesOrCalls(v *ssa.Value) bool {
	switch v.Op {
	case ssa.OpGetElem, ssa.OpSetElem, ssa.OpCallJS:
		return true
	case ssa.OpGetProp:
		return v.Name() == "length" || v.Name() == "charCodeAt"
	}
	return false
}

// isFixed reports whether a load gives the same value wherever it stands in its function.
func (a *analysis) isFixed(load *ssa.Value) bool {
	variable := a.Variable(load)
	return variable.Immutable && Initialized(load) && !variable.Scope.Early && variable.Scope.Owner != load.Block.Func
}
