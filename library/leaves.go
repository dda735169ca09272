package library

import (
	"slices"
	"strings"

	"quince/front/golower"
	"quince/parallel"
	"quince/ssa"
	"quince/ssa/passes"
)

// A function with no directive is inlined if it costs at most this once it is optimised: everywhere,
// or in code that is not cold. Only one that starts out no larger than maxLeafSize is tried.
const (
	alwaysInlineCost = 6
	inlineCost       = 20
	maxLeafSize      = 160
)

// optimizeLeaves optimises the functions that may be inlined, callees first, and keeps their bodies.
// It returns the other functions.
func (c *Compiled) optimizeLeaves(program *golower.Program) (rest []*ssa.Func, err error) {
	watched := c.watchedSymbols(program)
	var levels [][]*golower.Func
	depths := map[*golower.Func]int{} // from 1; 0 for a function that is never inlined, or is being visited
	var visit func(f *golower.Func) int
	visit = func(f *golower.Func) int {
		if depth, seen := depths[f]; seen {
			return depth
		}
		depths[f] = 0
		if watched[f.Name] || !f.Callee.Inline && !mayBeLeaf(f) {
			f.Callee.Inline, f.Callee.AlwaysInline = false, false
			rest = append(rest, f.Func)
			return 0
		}
		depth := 0
		for _, callee := range f.Calls {
			depth = max(depth, visit(callee))
		}
		if depth == len(levels) {
			levels = append(levels, nil)
		}
		levels[depth], depths[f] = append(levels[depth], f), depth+1
		return depth + 1
	}
	for _, f := range program.Funcs {
		visit(f)
	}
	for _, level := range levels {
		if err := parallel.Each(level, func(f *golower.Func) error { return passes.Machine(f.Func, c.options) }); err != nil {
			return nil, err
		}
		for _, f := range level {
			cost := inliningCost(f.Func)
			f.Callee.AlwaysInline = f.Callee.AlwaysInline || cost <= alwaysInlineCost
			if f.Callee.Inline = f.Callee.Inline || cost <= inlineCost; f.Callee.Inline {
				f.Sort()
				c.bodies[f.Name] = ssa.DecodeFunc(f.Encode(), c) // a copy, since finishing changes f
			}
		}
	}
	return rest, nil
}

// watchedSymbols returns those whose presence in an executable the linker acts on.
func (c *Compiled) watchedSymbols(program *golower.Program) map[string]bool {
	watched := map[string]bool{}
	for function, condition := range c.manifest.Conditions {
		watched[function], watched[condition] = true, true
	}
	for _, symbol := range program.Data {
		for _, reloc := range symbol.Relocs {
			if name, ok := strings.CutPrefix(reloc.Target, "weak:"); ok {
				watched[name] = true
			}
		}
	}
	return watched
}

func mayBeLeaf(f *golower.Func) bool {
	return !f.Callee.Cold && !f.Safepoint && len(f.Slots) == 0 && f.Size() <= maxLeafSize && !slices.Contains(f.Calls, f)
}

// inliningCost estimates the instructions in a function.
func inliningCost(f *ssa.Func) int {
	cost := 0
	for _, b := range f.Blocks {
		cost += max(len(b.Succs)-1, 0) + len(b.Cases)
		for _, v := range b.Values {
			switch v.Op {
			case ssa.OpParam, ssa.OpResult, ssa.OpConst, ssa.OpAddress, ssa.OpPointer:
			case ssa.OpFramePointer, ssa.OpStackPointer: // it may count on a frame of its own
				return inlineCost + 1
			case ssa.OpCall, ssa.OpCallIndirect, ssa.OpSyscall:
				cost += alwaysInlineCost
			default:
				cost++
			}
		}
	}
	return cost
}
