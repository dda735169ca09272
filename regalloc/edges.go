package regalloc

import "quince/mach"

// forEachEdge visits the jumps to blocks that did not simply inherit their predecessor's registers.
// During a visit the registers are as the jump leaves them.
func (a *Allocator) forEachEdge(visit func(from, to int32)) {
	for _, to := range a.order {
		block := &a.f.Blocks[to]
		if block.Landing || len(block.Preds) < 2 && len(block.Phis) == 0 {
			continue
		}
		for _, from := range block.Preds {
			for _, h := range a.held(a.blocks[from].exit) {
				a.assign(h.v, h.reg, h.clean)
			}
			visit(from, to)
			a.releaseAll()
		}
	}
}

// storeOnEdge stores the values that the successor expects to find in their slots.
func (a *Allocator) storeOnEdge(from, to int32) {
	dirty := a.used &^ a.clean
	for _, h := range a.held(a.blocks[to].entry) {
		if !h.clean {
			dirty &^= a.values[h.v].reg.Set()
		}
	}
	for r := range dirty.All {
		if v := a.occupant[r]; a.isLiveIn(v, to) {
			a.store(v, r, from, a.f.Blocks[from].End-1)
		}
	}
}

// resolveEdge fills the successor's registers and phis.
func (a *Allocator) resolveEdge(from, to int32) {
	for _, phi := range a.f.Blocks[to].Phis {
		val, arg := &a.values[phi.V], phi.Args[a.blocks[from].predIndex]
		switch {
		case val.defReg != mach.NoReg:
			a.parallel.add(arg, a.source(arg), mach.RegLoc(val.defReg))
		case !val.spilled:
		case a.values[arg].spilled && a.clean.Has(a.values[arg].reg) && a.slotOf(arg) == a.slotOf(phi.V):
		default:
			a.parallel.add(arg, a.source(arg), mach.SlotLoc(a.slotOf(phi.V)))
		}
	}
	for _, h := range a.held(a.blocks[to].entry) {
		if a.values[h.v].defBlock != to || a.isConstant(h.v) {
			a.parallel.add(h.v, a.source(h.v), mach.RegLoc(h.reg))
		}
	}
	a.edgeMoves = a.parallel.flush(a.edgeMoves, a.f.Blocks[from].End-1)
}

// source is locate once slots are assigned.
func (a *Allocator) source(v mach.VReg) mach.Loc {
	loc := a.locate(v)
	if loc.IsSlot() {
		return mach.SlotLoc(a.slotOf(v))
	}
	return loc
}

// A parallelMove turns moves that happen at once into a sequence. No two have the same destination.
type parallelMove struct {
	f       *mach.Func
	scratch [mach.NumClasses]mach.Reg
	pending []mach.Move // V is zero once a move is done
	out     []mach.Move

	// These are indexed by the locations that can be destinations, and are zero between flushes.
	readers []int32
	writer  []int32 // 1 + index in pending
}

func (p *parallelMove) reset(f *mach.Func, regs *mach.Registers, slots int32) {
	p.f, p.scratch = f, regs.Scratch
	p.readers = mach.Zeroed(p.readers, int(mach.SlotLoc(slots)))
	p.writer = mach.Zeroed(p.writer, int(mach.SlotLoc(slots)))
}

func (p *parallelMove) writable(l mach.Loc) bool { return uint(l) < uint(len(p.readers)) }

func (p *parallelMove) add(v mach.VReg, from, to mach.Loc) {
	if from == to {
		return
	}
	p.pending = append(p.pending, mach.Move{V: v, From: from, To: to})
	p.writer[to] = int32(len(p.pending))
	if p.writable(from) {
		p.readers[from]++
	}
}

// flush appends the sequence to out.
func (p *parallelMove) flush(out []mach.Move, before int32) []mach.Move {
	p.out = out
	for i := range p.pending {
		p.unwind(&p.pending[i], mach.NumClasses)
	}
	// What is left is cycles. Each is cut by parking one source in a scratch register.
	for i := range p.pending {
		if m := &p.pending[i]; m.V != 0 {
			class, from := p.f.VRegs[m.V].Kind.Class(), m.From
			m.From = mach.RegLoc(p.scratch[class])
			p.out = append(p.out, mach.Move{V: m.V, From: from, To: m.From})
			p.readers[from]--
			p.readers[m.From]++
			p.unwind(&p.pending[p.writer[from]-1], class)
		}
	}
	p.pending = p.pending[:0]
	for i := len(out); i < len(p.out); i++ {
		p.out[i].Before = before
	}
	return p.out
}

// unwind does m if nothing still reads its destination, then the move which that frees, and so on.
// The scratch register of class busy holds a value.
func (p *parallelMove) unwind(m *mach.Move, busy mach.Class) {
	for m.V != 0 && p.readers[m.To] == 0 {
		if m.From.IsReg() || m.To.IsReg() {
			p.out = append(p.out, *m)
		} else {
			class := p.f.VRegs[m.V].Kind.Class()
			if class == busy {
				class ^= 1
			}
			through := mach.RegLoc(p.scratch[class])
			p.out = append(p.out, mach.Move{V: m.V, From: m.From, To: through}, mach.Move{V: m.V, From: through, To: m.To})
		}
		m.V, p.writer[m.To] = 0, 0
		if !p.writable(m.From) {
			return
		}
		p.readers[m.From]--
		if p.writer[m.From] == 0 {
			return
		}
		m = &p.pending[p.writer[m.From]-1]
	}
}
