package regalloc

import (
	"cmp"
	"slices"

	"quince/mach"
)

// enterBlock decides what the registers hold at the start of the current block. Any choice is
// correct, because edges.go makes each predecessor deliver it.
func (a *Allocator) enterBlock() {
	f, b := a.f, a.block
	block := &f.Blocks[b]
	isHeader := f.IsHeader(b)
	if isHeader {
		a.enterLoop(f.Loops[block.Loop].Parent)
	} else {
		a.enterLoop(block.Loop)
	}
	if primary := a.primaryPred(); primary < 0 || block.Landing {
		a.candidates = a.candidates[:0]
		a.seatCandidates()
	} else {
		for _, h := range a.held(a.blocks[primary].exit) {
			if a.isConstant(h.v) && a.wantsConstant(h.v, a.pos) || a.isLiveIn(h.v, b) {
				a.assign(h.v, h.reg, h.clean)
			}
		}
		if len(block.Preds) > 1 {
			a.reconcilePreds()
		}
		if isHeader {
			a.enterHeader(primary)
		} else if len(block.Phis) > 0 {
			a.enterJoin(primary)
		}
	}
	a.blocks[b].entry = a.saveRegisters()
	a.enterLoop(block.Loop)
}

// enterLoop makes loop the current one. Its header has been entered.
func (a *Allocator) enterLoop(loop int32) {
	if a.loop == loop {
		return
	}
	a.loop, a.loopRegs = loop, 0
	if loop < 0 {
		return
	}
	for _, h := range a.held(a.blocks[a.f.Loops[loop].Header].entry) {
		a.loopRegs |= h.reg.Set()
		a.values[h.v].heldBy, a.values[h.v].home = loop+1, h.reg
	}
}

// primaryPred returns the scanned predecessor whose registers the block starts from: one that runs
// often and has much in registers. There is none, -1, for the entry and for some blocks in cycles
// that have several entries.
func (a *Allocator) primaryPred() int32 {
	primary, best := int32(-1), float32(-1)
	for _, p := range a.f.Blocks[a.block].Preds {
		if pred := &a.blocks[p]; pred.scanned {
			if score := a.f.Blocks[p].Freq * float32(2+len(a.held(pred.exit))); score > best {
				primary, best = p, score
			}
		}
	}
	return primary
}

// reconcilePreds drops values that another predecessor would have to load only for a call to evict
// them again, and keeps clean only what every predecessor has stored.
func (a *Allocator) reconcilePreds() {
	everywhere := a.used
	for _, p := range a.f.Blocks[a.block].Preds {
		if !a.blocks[p].scanned {
			continue
		}
		var here mach.RegSet
		for _, h := range a.held(a.blocks[p].exit) {
			r := a.values[h.v].reg
			here |= r.Set()
			if !h.clean {
				a.clean &^= r.Set()
			}
		}
		everywhere &= here
	}
	for r := range (a.used &^ everywhere).All {
		if v := a.occupant[r]; !a.usedBeforeCall(v) || a.isConstant(v) && !a.heldByLoop(v) {
			a.release(r)
		}
	}
}

// usedBeforeCall guesses, from the order of the blocks, whether v is wanted in a register before the
// next call.
func (a *Allocator) usedBeforeCall(v mach.VReg) bool {
	call, next := a.nextCall(a.pos), a.nextUse(v, a.pos)
	if a.heldByLoop(v) && call >= a.loops[a.loop].end {
		return true
	}
	if next == never || next > call {
		return false
	}
	return a.f.Blocks[a.usesFrom(v, a.pos)[0].block].Cold == a.f.Blocks[a.block].Cold
}

// incoming returns how the predecessor p holds the argument of phi; its reg is NoReg if it does not.
func (a *Allocator) incoming(phi mach.Phi, p int32) holding {
	arg := phi.Args[a.blocks[p].predIndex]
	for _, h := range a.held(a.blocks[p].exit) {
		if h.v == arg {
			return h
		}
	}
	return holding{v: arg, reg: mach.NoReg, clean: true}
}

// A candidate is a value that might get a register at the start of a block.
type candidate struct {
	v      mach.VReg
	weight float32
	isPhi  bool
	arg    mach.Reg // where a phi's argument arrives from the primary predecessor
}

func (a *Allocator) enterJoin(primary int32) {
	a.candidates = a.candidates[:0]
	for _, phi := range a.f.Blocks[a.block].Phis {
		arg := a.incoming(phi, primary)
		inMemory := arg.clean && !a.isConstant(arg.v)
		if len(a.usesOf(phi.V)) > 0 && (!inMemory || a.usedBeforeCall(phi.V)) {
			a.candidates = append(a.candidates, candidate{v: phi.V, isPhi: true, arg: arg.reg})
		}
	}
	a.seatCandidates()
}

// seatCandidates gives registers to the candidates while there are any, first to the phis that can
// have one without a move. The block's other phis are born in their slots.
func (a *Allocator) seatCandidates() {
	for _, c := range a.candidates {
		if !c.isPhi {
			continue
		}
		if r := a.settled(c.v); a.free(c.v).Has(r) && !a.f.IsHeader(a.block) {
			a.define(c.v, r)
		} else if a.free(c.v).Has(c.arg) {
			a.define(c.v, c.arg)
		}
	}
	for _, c := range a.candidates {
		free := a.free(c.v)
		switch {
		case a.values[c.v].reg != mach.NoReg || free == 0:
		case c.isPhi:
			a.define(c.v, a.choose(c.v, free))
		default:
			a.assign(c.v, a.choose(c.v, free), true)
		}
	}
	for _, phi := range a.f.Blocks[a.block].Phis {
		val := &a.values[phi.V]
		val.placed = true
		val.spilled = val.reg == mach.NoReg && len(a.usesOf(phi.V)) > 0
	}
}

// A loopSummary describes the blocks of a loop that are as hot as its header.
type loopSummary struct {
	span
	blocks   []int32
	freq     float32 // of the header
	callFreq float32
	pressure [mach.NumClasses]int32
}

func (a *Allocator) summarizeLoop() loopSummary {
	header := &a.f.Blocks[a.block]
	s := loopSummary{span: a.loops[header.Loop], freq: header.Freq}
	s.blocks = a.order[a.blocks[a.block].index:]
	for i, b := range s.blocks {
		if a.blocks[b].start >= s.end {
			s.blocks = s.blocks[:i]
			break
		}
		if a.blocks[b].hasCall {
			s.callFreq += a.f.Blocks[b].Freq
		}
		for class, n := range a.blocks[b].pressure {
			s.pressure[class] = max(s.pressure[class], n)
		}
	}
	return s
}

// weightIn estimates how often v is used in the loop.
func (a *Allocator) weightIn(v mach.VReg, loop *loopSummary) (weight float32) {
	for _, u := range a.usesFrom(v, loop.start) {
		if u.pos >= loop.end {
			break
		}
		weight += a.f.Blocks[u.block].Freq
	}
	return weight
}

// enterHeader fills the registers with what the loop uses most, leaving room for its temporaries.
// This is what moves loads, constants and stores out of loops.
func (a *Allocator) enterHeader(primary int32) {
	header := &a.f.Blocks[a.block]
	loop := a.summarizeLoop()
	alwaysCalls := loop.callFreq > 0.9*loop.freq
	entryFreq := a.f.Blocks[primary].Freq

	a.candidates = a.candidates[:0]
	temporaries := loop.pressure
	for _, phi := range header.Phis {
		if len(a.usesOf(phi.V)) == 0 {
			continue
		}
		temporaries[a.class(phi.V)]--
		if !alwaysCalls || a.usedBeforeCall(phi.V) {
			// In memory, a phi would cost a store as well as its loads.
			weight := a.weightIn(phi.V, &loop) + loop.freq
			a.candidates = append(a.candidates, candidate{phi.V, weight, true, a.incoming(phi, primary).reg})
		}
	}
	for _, v := range a.liveIn[a.block] {
		temporaries[a.class(v)]--
		if alwaysCalls {
			continue
		}
		weight := a.weightIn(v, &loop)
		if a.values[v].reg != mach.NoReg {
			weight += entryFreq
		}
		if weight > loop.callFreq {
			a.candidates = append(a.candidates, candidate{v: v, weight: weight})
		}
	}
	if !alwaysCalls {
		a.addLoopConstants(&loop, entryFreq)
	}
	a.keepBestCandidates(temporaries)
	a.seatCandidates()
}

// constantSearchLimit is how many instructions of a loop are searched for constants to hoist.
const constantSearchLimit = 4096

func (a *Allocator) addLoopConstants(loop *loopSummary, entryFreq float32) {
	f := a.f
	consider := func(v mach.VReg) {
		val := &a.values[v]
		if !a.isConstant(v) || val.mark == a.block {
			return
		}
		val.mark = a.block
		// Computing a constant is cheaper than a load.
		if weight := a.weightIn(v, loop) / 2; weight > loop.callFreq+entryFreq/2 {
			a.candidates = append(a.candidates, candidate{v: v, weight: weight})
		} else if val.reg != mach.NoReg && loop.callFreq == 0 {
			a.candidates = append(a.candidates, candidate{v: v})
		}
	}
	for _, b := range loop.blocks {
		if a.blocks[b].start-loop.start > constantSearchLimit {
			break
		}
		for i := f.Blocks[b].Start; i < f.Blocks[b].End; i++ {
			for _, op := range f.Operands(&f.Instrs[i]) {
				if !op.Fixed {
					consider(op.V)
				}
			}
		}
	}
	for r := range a.used.All {
		if v := a.occupant[r]; a.heldByLoop(v) {
			consider(v)
		}
	}
}

// keepBestCandidates cuts the candidates down to the heaviest that fit, and empties every register
// that holds something else.
func (a *Allocator) keepBestCandidates(temporaries [mach.NumClasses]int32) {
	slices.SortStableFunc(a.candidates, func(x, y candidate) int { return cmp.Compare(y.weight, x.weight) })
	var room [mach.NumClasses]int32
	for class, set := range a.allocatable {
		n := int32(set.Len())
		room[class] = max(n-max(temporaries[class], 1), n/2)
	}
	var keep mach.RegSet
	best := a.candidates[:0]
	for _, c := range a.candidates {
		left := &room[a.class(c.v)]
		// The last register goes to no constant, for the sake of those that are not hoisted.
		if *left > 1 || *left == 1 && !a.isConstant(c.v) {
			*left--
			keep |= a.values[c.v].reg.Set()
			best = append(best, c)
		}
	}
	a.candidates = best
	for r := range (a.used &^ keep).All {
		a.release(r)
	}
}
