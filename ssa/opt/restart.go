package opt

import (
	"slices"

	"quince/ssa"
)

// forInlining returns the body that callers get of a finished function. Where its fast path gives up before it has
// changed anything, the copy needs no twin: it calls the function, which starts again.
//
//	getX(i) { return this.array[i * this.size]; }    inlines as its guards, one load, and one cold call
func forInlining(f *ssa.Func, callee *ssa.Callee) *ssa.Func {
	if len(restarts(f)) == 0 || len(f.Results) > 1 {
		return f
	}
	f, _ = f.Clone(f.Name)
	params := make([]*ssa.Value, len(f.Params))
	for _, v := range f.Entry().Values[:f.AfterParams()] {
		params[v.AuxInt] = v
	}
	b := ssa.NewBuilder(f)
	again := b.NewColdBlock()
	for _, exit := range restarts(f) {
		exit.from.Redirect(exit.succ, again)
	}
	b.Enter(again)
	b.Pos = atCall
	for i, rep := range f.Params {
		if params[i] == nil {
			params[i] = b.Const(rep, 0)
		}
	}
	b.Return(b.Results(b.Call(callee, params...))...)
	SimplifyBranches(f)
	RemoveDeadCode(f)
	return f
}

// atCall is the position, in a body that is inlined, of the call that it replaces.
var atCall = ssa.Pos{Inlined: -1}

type exit struct {
	from *ssa.Block
	succ int
}

// restarts lists the ways from the hot code that has had no effect into cold code that never comes back.
func restarts(f *ssa.Func) (exits []exit) {
	rejoins := make([]bool, len(f.Blocks))
	for _, b := range slices.Backward(f.Blocks) {
		rejoins[b.ID] = !b.Cold && (b.Kind != ssa.Return || len(b.Values) > 0) ||
			slices.ContainsFunc(b.Succs, func(s *ssa.Block) bool { return s.ID <= b.ID || rejoins[s.ID] })
	}
	clean := make([]bool, len(f.Blocks))
	for _, b := range f.Blocks {
		clean[b.ID] = !slices.ContainsFunc(b.Preds, func(p *ssa.Block) bool { return !clean[p.ID] }) && b.Kind != ssa.Try &&
			!slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { // arguments in memory do not last
				return !v.Effects().Removable() || v.Op == ssa.OpLoad && v.Access.Heap&ssa.HeapRuntime != 0
			})
		if at := slices.IndexFunc(b.Succs, func(s *ssa.Block) bool { return s.Cold && !rejoins[s.ID] }); at >= 0 && clean[b.ID] {
			exits = append(exits, exit{b, at})
		}
	}
	return exits
}
