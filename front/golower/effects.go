package golower

import (
	"slices"

	"quince/ssa"
)

// inferEffects summarises each function. First it finds those that never return and cuts the code
// after their calls; then effects flow from callees to callers until none changes.
func (c *compiler) inferEffects() {
	callers := map[*Func][]*Func{}
	for _, f := range c.Funcs {
		f.Callee.Effects.Traits = ssa.NoReturn
		for _, callee := range f.Calls {
			callers[callee] = append(callers[callee], f)
		}
	}
	settle := func(update func(*Func) ssa.Effects) {
		queued := map[*Func]bool{}
		for _, f := range c.Funcs {
			queued[f] = true
		}
		for queue := slices.Clone(c.Funcs); len(queue) > 0; queue = queue[1:] {
			f := queue[0]
			queued[f] = false
			effects := update(f)
			if effects == f.Callee.Effects {
				continue
			}
			f.Callee.Effects = effects
			for _, caller := range callers[f] {
				if !queued[caller] {
					queued[caller], queue = true, append(queue, caller)
				}
			}
		}
	}
	settle(func(f *Func) ssa.Effects {
		if f.Callee.Effects.Has(ssa.NoReturn) && !returns(f.Entry(), make([]bool, f.NumBlocks())) {
			return f.Callee.Effects
		}
		return ssa.Effects{}
	})
	inParallel(c, c.Funcs, func(f *Func) { cutDeadEnds(f.Func) })
	settle(summarize)
	for _, f := range c.Funcs {
		if f.Callee.Effects.Has(ssa.NoReturn) {
			f.Callee.Cold = true
		}
		c.checkCollector(f)
	}
}

func neverReturns(v *ssa.Value) bool { return v.Effects().Has(ssa.NoReturn) }

// returns reports whether a return can be reached from a block.
func returns(block *ssa.Block, seen []bool) bool {
	if seen[block.ID] {
		return false
	}
	seen[block.ID] = true
	if slices.ContainsFunc(block.Values, neverReturns) {
		return false
	}
	return block.Kind == ssa.Return || slices.ContainsFunc(block.Succs, func(s *ssa.Block) bool { return returns(s, seen) })
}

func cutDeadEnds(f *ssa.Func) {
	for _, block := range f.Blocks {
		if last := slices.IndexFunc(block.Values, neverReturns); last >= 0 {
			block.Values = block.Values[:last+1]
			block.KeepOnly(nil)
		}
	}
	f.Sort()
	f.RemoveTrivialPhis()
}

func summarize(f *Func) ssa.Effects {
	var total ssa.Effects
	if f.Safepoint {
		total = ssa.Effects{Reads: ssa.HeapAll, Writes: ssa.HeapAll, Traits: ssa.Allocates}
	}
	for _, block := range f.Blocks {
		for i, v := range block.Values {
			effects := v.Effects()
			switch {
			case v.Op == ssa.OpParam || v.Op == ssa.OpResult:
				continue
			case v.Op == ssa.OpCall && v.Callee().Name == panicSymbol: // nothing sees what it does
				effects = ssa.Effects{Traits: ssa.Required}
			case v.Op == ssa.OpCallIndirect && f.collector: // its hooks neither throw nor run JavaScript
				effects.Traits = ssa.Required
			case v.Op == ssa.OpSwitchStack || block.Kind == ssa.Try && i == len(block.Values)-1:
				effects.Traits &^= ssa.Throws
			}
			if effects.Has(ssa.NoReturn) {
				effects.Traits |= ssa.Required
			}
			total = total.Union(effects)
		}
	}
	total.Traits |= f.Callee.Effects.Traits & ssa.NoReturn
	return total
}

// checkCollector reports a function of the collector that allocates as Go does, or calls out of
// the package to code that may. Only its own entry points reach a safepoint.
func (c *compiler) checkCollector(f *Func) {
	if !f.collector {
		return
	}
	for alloc, onHeap := range f.onHeap {
		if onHeap {
			c.errorf(alloc.Pos(), "the collector must not allocate, and this variable escapes to the heap")
			return
		}
	}
	for _, callee := range f.Calls {
		if effects := callee.Callee.Effects; !callee.collector && effects.Has(ssa.Allocates) && !effects.Has(ssa.NoReturn) {
			c.errorf(f.source.Pos(), "the collector must not allocate, and %s does through %s", f.Name, callee.Name)
		}
	}
}
