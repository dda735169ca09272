package regalloc

import (
	"fmt"
	"maps"
	"slices"

	"quince/mach"
)

// Check proves that an allocation preserves the data flow of f, or says where it does not.
//
// It runs the function symbolically to a fixed point, with each location holding the set of virtual
// registers that it is known to equal on every path. Each use must find its own. A call destroys
// every register, and every root in a slot that its stack map omits; a slot that the map lists must
// hold a root of the stated kind.
func Check(f *mach.Func, regs *mach.Registers, alloc *mach.Allocation) error {
	c := checker{f: f, regs: regs, alloc: alloc, moves: make([][]mach.Move, len(f.Instrs))}
	for _, m := range alloc.Moves {
		c.moves[m.Before] = append(c.moves[m.Before], m)
	}
	for class, list := range regs.Allocatable {
		c.allocatable[class] = mach.SetOf(list...)
	}
	entry := make([]contents, len(f.Blocks))
	stale := make([]bool, len(f.Blocks))
	entry[0], stale[0] = contents{}, true
	for slices.Contains(stale, true) {
		for _, b := range f.Order {
			if !stale[b] {
				continue
			}
			stale[b] = false
			state := maps.Clone(entry[b])
			for i := f.Blocks[b].Start; i < f.Blocks[b].End; i++ {
				if err := c.step(state, i); err != nil {
					return fmt.Errorf("regalloc: block %d, instruction %d: %w", b, i, err)
				}
			}
			for _, s := range f.Blocks[b].Succs {
				if arriving := c.cross(state, b, s); entry[s] == nil {
					entry[s], stale[s] = arriving, true
				} else if entry[s].meet(arriving) {
					stale[s] = true
				}
			}
		}
	}
	return nil
}

type checker struct {
	f           *mach.Func
	regs        *mach.Registers
	alloc       *mach.Allocation
	moves       [][]mach.Move
	allocatable [mach.NumClasses]mach.RegSet
}

// contents maps a location to the values that it equals. The sets are shared and never changed.
type contents map[mach.Loc][]mach.VReg

// retain keeps at loc the values that pass the test, and reports whether any did not.
func (s contents) retain(loc mach.Loc, keep func(mach.VReg) bool) bool {
	drop := func(v mach.VReg) bool { return !keep(v) }
	if !slices.ContainsFunc(s[loc], drop) {
		return false
	}
	if s[loc] = slices.DeleteFunc(slices.Clone(s[loc]), drop); len(s[loc]) == 0 {
		delete(s, loc)
	}
	return true
}

func (s contents) meet(other contents) (changed bool) {
	for loc := range s {
		if s.retain(loc, func(v mach.VReg) bool { return slices.Contains(other[loc], v) }) {
			changed = true
		}
	}
	return changed
}

// cross returns the state after an edge, on which the phis take their new values all at once.
func (c *checker) cross(state contents, from, to int32) contents {
	block := &c.f.Blocks[to]
	next := maps.Clone(state)
	if block.Landing {
		maps.DeleteFunc(next, func(loc mach.Loc, _ []mach.VReg) bool { return loc.IsReg() })
	}
	if len(block.Phis) == 0 {
		return next
	}
	index := slices.Index(block.Preds, from)
	isPhi, takers := map[mach.VReg]bool{}, map[mach.VReg][]mach.VReg{}
	for _, phi := range block.Phis {
		isPhi[phi.V] = true
		takers[phi.Args[index]] = append(takers[phi.Args[index]], phi.V)
	}
	for loc, old := range next {
		var set []mach.VReg
		for _, v := range old {
			if !isPhi[v] {
				set = append(set, v)
			}
			set = append(set, takers[v]...)
		}
		next[loc] = set
	}
	return next
}

func (c *checker) step(state contents, i int32) error {
	for _, m := range c.moves[i] {
		if err := c.move(state, m); err != nil {
			return err
		}
	}
	in := &c.f.Instrs[i]
	ops := c.f.Operands(in)
	for k, op := range ops {
		if err := c.constraints(ops, k); err != nil {
			return err
		}
		if !op.IsDef() && !slices.Contains(state[mach.RegLoc(op.Reg)], op.V) {
			return fmt.Errorf("register %d holds %v, not v%d", op.Reg, state[mach.RegLoc(op.Reg)], op.V)
		}
	}
	for _, r := range c.regs.Scratch {
		delete(state, mach.RegLoc(r))
	}
	if in.Flags&mach.IsCall != 0 {
		if err := c.collect(state, c.alloc.StackMaps[i]); err != nil {
			return err
		}
	}
	for _, op := range ops {
		if op.IsDef() {
			state[mach.RegLoc(op.Reg)] = []mach.VReg{op.V}
		}
	}
	return nil
}

func (c *checker) move(state contents, m mach.Move) error {
	usable := c.allocatable[mach.IntClass] | c.allocatable[mach.FloatClass] | mach.SetOf(c.regs.Scratch[:]...)
	for _, loc := range [...]mach.Loc{m.From, m.To} {
		if loc.IsReg() && !usable.Has(loc.Reg()) || loc.IsSlot() && loc.Slot() >= c.alloc.Slots {
			return fmt.Errorf("move %+v uses a location that is not the allocator's", m)
		}
	}
	info := c.f.VRegs[m.V]
	switch {
	case m.From == mach.Remat && m.To.IsReg() && info.Remat != 0 && info.Kind.Class() == m.To.Reg().Class():
		state[m.To] = []mach.VReg{m.V}
	case m.From.IsReg() && m.To.IsReg() && m.From.Reg().Class() == m.To.Reg().Class(),
		m.From.IsReg() && m.To.IsSlot(), m.From.IsSlot() && m.To.IsReg():
		state[m.To] = state[m.From]
	default:
		return fmt.Errorf("no instruction does move %+v", m)
	}
	return nil
}

// constraints checks the register of operand k against its role.
func (c *checker) constraints(ops []mach.Operand, k int) error {
	op := ops[k]
	if !c.allocatable[c.f.VRegs[op.V].Kind.Class()].Has(op.Reg) {
		return fmt.Errorf("v%d cannot be in register %d", op.V, op.Reg)
	}
	if op.Role == mach.RoleReuse && op.Reg != ops[k+1].Reg {
		return fmt.Errorf("v%d does not reuse its source's register", op.V)
	}
	for j, other := range ops {
		if j == k || other.Reg != op.Reg {
			continue
		}
		if op.Fixed != other.Fixed || op.Role == mach.RoleEarlyDef || op.IsDef() && other.Role != mach.RoleUse {
			return fmt.Errorf("v%d and v%d cannot share register %d", op.V, other.V, op.Reg)
		}
	}
	return nil
}

// collect applies a call during which every object moves.
func (c *checker) collect(state contents, roots []mach.Root) error {
	updated := make(map[mach.Loc]bool, len(roots))
	for _, root := range roots {
		loc := mach.SlotLoc(root.Slot)
		if updated[loc] || !slices.ContainsFunc(state[loc], func(v mach.VReg) bool { return c.f.VRegs[v].Kind == root.Kind }) {
			return fmt.Errorf("the stack map lists slot %d, which holds %v", root.Slot, state[loc])
		}
		updated[loc] = true
	}
	for loc := range state {
		state.retain(loc, func(v mach.VReg) bool {
			info := c.f.VRegs[v]
			return loc.IsSlot() && (info.Remat != 0 || info.Kind.IsRoot() == updated[loc])
		})
	}
	return nil
}
