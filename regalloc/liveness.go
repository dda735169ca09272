package regalloc

import (
	"math"
	"slices"

	"quince/mach"
)

// A use of a phi's argument is at the jump that leads to the phi.
type use struct{ pos, block int32 }

// A crossing lists the roots that are live across a call.
type crossing struct {
	instr int32
	roots span // in Allocator.rootPool
}

const never = math.MaxInt32

func (a *Allocator) numberBlocks() {
	f := a.f
	a.order = a.order[:0]
	a.loops = mach.Zeroed(a.loops, len(f.Loops))
	pos := int32(0)
	for _, cold := range [...]bool{false, true} {
		for _, b := range f.Order {
			block := &f.Blocks[b]
			if block.Cold != cold {
				continue
			}
			a.blocks[b].start, a.blocks[b].index = pos, int32(len(a.order))
			a.order = append(a.order, b)
			if f.IsHeader(b) {
				a.loops[block.Loop].start = pos
			}
			pos += block.End - block.Start
			for l := block.Loop; l >= 0 && f.Blocks[f.Loops[l].Header].Cold == cold; l = f.Loops[l].Parent {
				a.loops[l].end = pos
			}
			for i, p := range block.Preds {
				a.blocks[p].predIndex = int32(i)
			}
		}
	}
}

// phisAfter returns the phis that block b jumps to, and which of their arguments it supplies.
func (a *Allocator) phisAfter(b int32) ([]mach.Phi, int32) {
	if succs := a.f.Blocks[b].Succs; len(succs) == 1 {
		return a.f.Blocks[succs[0]].Phis, a.blocks[b].predIndex
	}
	return nil, 0
}

// collectUses finds each value's definition and uses, and the calls.
func (a *Allocator) collectUses() {
	f := a.f
	for i := range f.Instrs {
		for _, op := range f.Operands(&f.Instrs[i]) {
			if !op.IsDef() {
				a.values[op.V].uses.end++
			}
		}
	}
	for b := range f.Blocks {
		for _, phi := range f.Blocks[b].Phis {
			a.values[phi.V].defBlock, a.values[phi.V].defInstr = int32(b), -1
			for _, arg := range phi.Args {
				a.values[arg].uses.end++
			}
		}
	}
	total := int32(0)
	for v := range a.values {
		uses := &a.values[v].uses
		*uses, total = span{total, total}, total+uses.end
	}
	a.uses = mach.Zeroed(a.uses, int(total))
	a.calls = a.calls[:0]
	for _, b := range a.order {
		a.collectBlockUses(b)
	}
}

func (a *Allocator) collectBlockUses(b int32) {
	f, block := a.f, &a.f.Blocks[b]
	pos := a.blocks[b].start
	for i := block.Start; i < block.End; i, pos = i+1, pos+1 {
		in := &f.Instrs[i]
		if in.Flags&mach.IsCall != 0 {
			a.calls = append(a.calls, pos)
			a.blocks[b].hasCall = true
		}
		for _, op := range f.Operands(in) {
			val := &a.values[op.V]
			if op.IsDef() {
				val.defBlock, val.defInstr = b, i
				continue
			}
			a.uses[val.uses.end] = use{pos, b}
			val.uses.end++
			if op.Fixed && val.demanded == mach.NoReg && block.Cold == f.Blocks[val.defBlock].Cold {
				val.demanded = op.Reg
			}
		}
	}
	phis, index := a.phisAfter(b)
	for _, phi := range phis {
		val := &a.values[phi.Args[index]]
		a.uses[val.uses.end] = use{pos - 1, b}
		val.uses.end++
		a.follow(phi.Args[index], phi.V, block.Freq)
	}
}

// follow notes that giving v the register of target saves a move that runs with the given frequency.
func (a *Allocator) follow(v, target mach.VReg, weight float32) {
	if val := &a.values[v]; weight > val.followsWeight && v != target && !a.isConstant(v) {
		val.follows, val.followsWeight = target, weight
	}
}

// findLiveIns walks from each use up to the definition, in time proportional to the result.
func (a *Allocator) findLiveIns() {
	f := a.f
	a.liveIn = slices.Grow(a.liveIn[:0], len(f.Blocks))[:len(f.Blocks)]
	for b := range a.liveIn {
		a.liveIn[b] = a.liveIn[b][:0]
	}
	work := a.work[:0]
	for v := mach.VReg(1); int(v) < len(a.values); v++ {
		if a.isConstant(v) {
			continue
		}
		def := a.values[v].defBlock
		for _, u := range a.usesOf(v) {
			if u.block != def {
				work = append(work, u.block)
			}
		}
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if in := a.liveIn[b]; b != def && (len(in) == 0 || in[len(in)-1] != v) {
				a.liveIn[b] = append(in, v)
				work = append(work, f.Blocks[b].Preds...)
			}
		}
	}
	a.work = work
}

func (a *Allocator) isLiveIn(v mach.VReg, b int32) bool {
	_, found := slices.BinarySearch(a.liveIn[b], v)
	return found
}

// A liveSet is a sparse set of values that counts its members by class.
type liveSet struct {
	members []mach.VReg
	index   []int32 // 1 + the place in members
	count   [mach.NumClasses]int32
}

func (a *Allocator) addLive(v mach.VReg) {
	if s := &a.live; s.index[v] == 0 && !a.isConstant(v) {
		s.members = append(s.members, v)
		s.index[v] = int32(len(s.members))
		s.count[a.class(v)]++
	}
}

func (a *Allocator) removeLive(v mach.VReg) {
	s := &a.live
	if at := s.index[v]; at != 0 {
		last := s.members[len(s.members)-1]
		s.members[at-1], s.index[last] = last, at
		s.members, s.index[v] = s.members[:len(s.members)-1], 0
		s.count[a.class(v)]--
	}
}

// findLastUses walks each block backward for a.dies, register pressure and the roots at calls.
func (a *Allocator) findLastUses() {
	a.dies = mach.Zeroed(a.dies, len(a.f.Instrs))
	a.live = liveSet{members: a.live.members[:0], index: mach.Zeroed(a.live.index, len(a.values))}
	a.crossings, a.rootPool = a.crossings[:0], a.rootPool[:0]
	for _, b := range a.order {
		block := &a.f.Blocks[b]
		for _, s := range block.Succs {
			for _, v := range a.liveIn[s] {
				a.addLive(v)
			}
		}
		phis, index := a.phisAfter(b)
		for _, phi := range phis {
			a.addLive(phi.Args[index])
		}
		pressure := a.live.count
		for i := block.End - 1; i >= block.Start; i-- {
			a.stepBackward(i, block.Freq)
			for class, n := range a.live.count {
				pressure[class] = max(pressure[class], n)
			}
		}
		a.blocks[b].pressure = pressure
		for _, v := range a.live.members {
			a.live.index[v] = 0
		}
		a.live.members, a.live.count = a.live.members[:0], [mach.NumClasses]int32{}
	}
}

func (a *Allocator) stepBackward(i int32, freq float32) {
	in := &a.f.Instrs[i]
	ops := a.f.Operands(in)
	dies := uint64(0)
	for k, op := range ops {
		if a.live.index[op.V] == 0 && !a.isConstant(op.V) {
			dies |= 1 << k
		}
	}
	a.dies[i] = dies
	for k, op := range ops {
		if op.IsDef() {
			a.removeLive(op.V)
			if (op.Role == mach.RoleReuse || in.Op == mach.OpCopy) && dies&(2<<k) != 0 {
				a.follow(ops[k+1].V, op.V, freq)
			}
		}
	}
	if in.Flags&mach.IsCall != 0 {
		start := len(a.rootPool)
		for _, v := range a.live.members {
			if a.f.VRegs[v].Kind.IsRoot() {
				a.rootPool = append(a.rootPool, v)
			}
		}
		a.crossings = append(a.crossings, crossing{i, span{int32(start), int32(len(a.rootPool))}})
	}
	for _, op := range ops {
		if !op.IsDef() {
			a.addLive(op.V)
		}
	}
}

func (a *Allocator) usesOf(v mach.VReg) []use {
	s := a.values[v].uses
	return a.uses[s.start:s.end]
}

// usesFrom returns the uses of v at or after pos.
func (a *Allocator) usesFrom(v mach.VReg, pos int32) []use {
	uses := a.usesOf(v)
	low, high := 0, len(uses)
	for low < high {
		if middle := (low + high) / 2; uses[middle].pos < pos {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return uses[low:]
}

// nextUse returns the position of the first use of v at or after pos, or never.
func (a *Allocator) nextUse(v mach.VReg, pos int32) int32 {
	if uses := a.usesFrom(v, pos); len(uses) > 0 {
		return uses[0].pos
	}
	return never
}

// nextCall returns the position of the first call at or after pos, or never.
func (a *Allocator) nextCall(pos int32) int32 {
	if i, _ := slices.BinarySearch(a.calls, pos); i < len(a.calls) {
		return a.calls[i]
	}
	return never
}

// distance estimates how many instructions run before v is used again. A use in the next turn of the
// current loop is nearer than any use after it.
func (a *Allocator) distance(v mach.VReg) int64 {
	const pastLoop = 1 << 31
	next := a.nextUse(v, a.pos)
	if a.loop < 0 {
		return int64(next - a.pos)
	}
	loop := a.loops[a.loop]
	if next < loop.end || a.pos >= loop.end {
		return int64(next - a.pos)
	}
	if a.isConstant(v) || a.blocks[a.values[v].defBlock].start < loop.start {
		if first := a.nextUse(v, loop.start); first < loop.end {
			return int64(loop.end - a.pos + first - loop.start)
		}
	}
	return pastLoop + int64(next-a.pos)
}
