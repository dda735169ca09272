package regalloc

import (
	"slices"

	"quince/mach"
)

// A web is a set of spilled values that share a slot: one value, or phis and arguments that are
// never live together.
type web struct {
	ranges []span // rising; two points per instruction of Func.Order, for its uses and its results
	merged int32  // the web that it has become part of, or itself
	slot   int32
}

type slotAssignment struct {
	webs         []web
	open         []mach.VReg
	union        []span
	starts, ends []uint64 // point<<32 | web
}

// webRangeLimit keeps the merging of webs linear.
const webRangeLimit = 2048

func (a *Allocator) assignSlots() {
	a.webs = a.webs[:0]
	for v := range a.values {
		if val := &a.values[v]; val.spilled {
			n := len(a.webs)
			a.webs = slices.Grow(a.webs, 1)[:n+1]
			a.webs[n] = web{ranges: a.webs[n].ranges[:0], merged: int32(n)}
			val.web = int32(n + 1)
		}
	}
	a.result.Slots = 0
	if len(a.webs) > 0 {
		a.buildRanges()
		a.mergeWebs()
		a.packWebs()
	}
	for _, moves := range [...][]mach.Move{a.hoisted, a.scanned} {
		for i := range moves {
			if m := &moves[i]; m.V != 0 && m.From.IsSlot() {
				m.From = mach.SlotLoc(a.slotOf(m.V))
			} else if m.V != 0 && m.To.IsSlot() {
				m.To = mach.SlotLoc(a.slotOf(m.V))
			}
		}
	}
	a.parallel.reset(a.f, a.regs, a.result.Slots)
}

func (a *Allocator) webOf(v mach.VReg) *web {
	w := &a.webs[a.values[v].web-1]
	for parent := &a.webs[w.merged]; parent != w; parent = &a.webs[w.merged] {
		w.merged, w = parent.merged, parent
	}
	return w
}

func (a *Allocator) slotOf(v mach.VReg) int32 { return a.webOf(v).slot }

func (a *Allocator) buildRanges() {
	f := a.f
	point := int32(0)
	for _, b := range f.Order {
		block := &f.Blocks[b]
		a.open = a.open[:0]
		for _, v := range a.liveIn[b] {
			a.openRange(v, point)
		}
		for _, phi := range block.Phis {
			a.openRange(phi.V, point)
		}
		for i := block.Start; i < block.End; i, point = i+1, point+2 {
			for k, op := range f.Operands(&f.Instrs[i]) {
				if op.IsDef() {
					a.openRange(op.V, point+1)
				} else if a.dies[i]&(1<<k) != 0 {
					a.closeRange(op.V, point+1)
				}
			}
		}
		for _, v := range a.open {
			a.closeRange(v, point)
		}
	}
}

func (a *Allocator) openRange(v mach.VReg, point int32) {
	if !a.values[v].spilled {
		return
	}
	a.open = append(a.open, v)
	w := &a.webs[a.values[v].web-1]
	if n := len(w.ranges); n > 0 && w.ranges[n-1].end == point {
		w.ranges[n-1].end = never
	} else {
		w.ranges = append(w.ranges, span{point, never})
	}
}

func (a *Allocator) closeRange(v mach.VReg, point int32) {
	if a.values[v].spilled {
		ranges := a.webs[a.values[v].web-1].ranges
		last := &ranges[len(ranges)-1]
		last.end = min(last.end, point)
	}
}

// mergeWebs lets a phi that is born in memory share its slot with its arguments, so that the edges
// copy nothing.
func (a *Allocator) mergeWebs() {
	for _, b := range a.order {
		for _, phi := range a.f.Blocks[b].Phis {
			if val := &a.values[phi.V]; !val.spilled || val.defReg != mach.NoReg {
				continue
			}
			// Arguments from back edges tend to come last, and matter most.
			for _, arg := range slices.Backward(phi.Args) {
				if a.values[arg].spilled {
					a.mergeIfDisjoint(a.webOf(phi.V), a.webOf(arg))
				}
			}
		}
	}
}

func (a *Allocator) mergeIfDisjoint(into, from *web) {
	x, y := into.ranges, from.ranges
	if into == from || len(x)+len(y) > webRangeLimit {
		return
	}
	a.union = a.union[:0]
	for len(x) > 0 || len(y) > 0 {
		if len(x) == 0 || len(y) > 0 && y[0].start < x[0].start {
			x, y = y, x
		}
		switch n := len(a.union); {
		case n == 0 || a.union[n-1].end < x[0].start:
			a.union = append(a.union, x[0])
		case a.union[n-1].end == x[0].start:
			a.union[n-1].end = x[0].end
		default:
			return
		}
		x = x[1:]
	}
	into.ranges, a.union = a.union, into.ranges
	from.merged = into.merged
}

// packWebs is a linear scan over slots, which ignores the holes in a web.
func (a *Allocator) packWebs() {
	a.starts, a.ends = a.starts[:0], a.ends[:0]
	for i := range a.webs {
		if w := &a.webs[i]; int(w.merged) == i {
			a.starts = append(a.starts, uint64(w.ranges[0].start)<<32|uint64(i))
			a.ends = append(a.ends, uint64(w.ranges[len(w.ranges)-1].end)<<32|uint64(i))
		}
	}
	slices.Sort(a.starts)
	slices.Sort(a.ends)
	free, ends := a.work[:0], a.ends
	for _, start := range a.starts {
		for ; ends[0]>>32 <= start>>32; ends = ends[1:] {
			free = append(free, a.webs[uint32(ends[0])].slot)
		}
		w := &a.webs[uint32(start)]
		if n := len(free); n > 0 {
			w.slot, free = free[n-1], free[:n-1]
		} else {
			w.slot = a.result.Slots
			a.result.Slots++
		}
	}
	a.work = free
}
