package regalloc

import "quince/mach"

// A registerFile says what the registers hold at the point that the scan has reached. A value is in
// at most one.
type registerFile struct {
	occupant [mach.NumRegs]mach.VReg
	used     mach.RegSet
	clean    mach.RegSet // holding a constant, or a value that is in its slot too
}

// A cursor is the point that the scan has reached.
type cursor struct {
	block, instr, pos int32
	loop              int32
	loopRegs          mach.RegSet // in use at the header of loop, and so wanted back by its end
}

// A holding is one register's part of a saved registerFile.
type holding struct {
	v     mach.VReg
	reg   mach.Reg
	clean bool
}

func (a *Allocator) held(s span) []holding { return a.holdings[s.start:s.end] }

func (a *Allocator) saveRegisters() span {
	start := len(a.holdings)
	for r := range a.used.All {
		a.holdings = append(a.holdings, holding{a.occupant[r], r, a.clean.Has(r)})
	}
	return span{int32(start), int32(len(a.holdings))}
}

func (a *Allocator) assign(v mach.VReg, r mach.Reg, clean bool) {
	a.occupant[r] = v
	a.used |= r.Set()
	if clean {
		a.clean |= r.Set()
	}
	a.values[v].reg = r
}

func (a *Allocator) release(r mach.Reg) {
	a.values[a.occupant[r]].reg = mach.NoReg
	a.used &^= r.Set()
	a.clean &^= r.Set()
}

func (a *Allocator) releaseAll() {
	for r := range a.used.All {
		a.release(r)
	}
}

// evict splits the interval of the value in r before the current instruction.
func (a *Allocator) evict(r mach.Reg) {
	if !a.clean.Has(r) {
		a.store(a.occupant[r], r, a.block, a.instr)
	}
	a.release(r)
}

// locate returns where v can be read now.
func (a *Allocator) locate(v mach.VReg) mach.Loc {
	switch r := a.values[v].reg; {
	case r != mach.NoReg:
		return mach.RegLoc(r)
	case a.isConstant(v):
		return mach.Remat
	}
	return mach.SlotLoc(int32(v))
}

func (a *Allocator) copyTo(v mach.VReg, r mach.Reg) {
	a.scanned = append(a.scanned, mach.Move{Before: a.instr, V: v, From: a.locate(v), To: mach.RegLoc(r)})
}

func (a *Allocator) free(v mach.VReg) mach.RegSet { return a.allocatable[a.class(v)] &^ a.used }

// chainLimit bounds walks along value.follows, which can form a cycle.
const chainLimit = 6

// settled returns the register of a phi that v flows into and that has one already, or NoReg.
func (a *Allocator) settled(v mach.VReg) mach.Reg {
	for range chainLimit {
		if v = a.values[v].follows; v == 0 {
			break
		}
		if a.values[v].placed {
			return a.values[v].defReg
		}
	}
	return mach.NoReg
}

// preference returns the register in which v is most likely to need no move, or NoReg.
func (a *Allocator) preference(v mach.VReg) mach.Reg {
	if r := a.settled(v); r != mach.NoReg {
		return r
	}
	for n := 0; v != 0 && n < chainLimit; n++ {
		val := &a.values[v]
		if val.home != mach.NoReg {
			return val.home
		}
		if val.demanded != mach.NoReg {
			return val.demanded
		}
		v = val.follows
	}
	return mach.NoReg
}

// define records that v is born in r, and draws the values that it flows into to the same register.
func (a *Allocator) define(v mach.VReg, r mach.Reg) {
	a.assign(v, r, false)
	val := &a.values[v]
	val.defReg, val.home, val.placed = r, r, true
	if next := &a.values[val.follows]; val.follows != 0 && next.defInstr < 0 && next.home == mach.NoReg {
		next.home = r
	}
}

// choose returns a register for v out of free, which is not empty.
func (a *Allocator) choose(v mach.VReg, free mach.RegSet) mach.Reg {
	if r := a.preference(v); free.Has(r) {
		return r
	}
	if spare := free &^ a.loopRegs; spare != 0 {
		free = spare
	}
	for _, r := range a.regs.Allocatable[a.class(v)] {
		if free.Has(r) {
			return r
		}
	}
	panic("regalloc: no free register")
}

// take returns a free register for v outside locked, evicting a value if it must.
func (a *Allocator) take(v mach.VReg, locked mach.RegSet) mach.Reg {
	if free := a.free(v) &^ locked; free != 0 {
		return a.choose(v, free)
	}
	victim, furthest := mach.NoReg, int64(-1)
	for r := range (a.allocatable[a.class(v)] &^ locked).All {
		distance := a.distance(a.occupant[r])
		if a.clean.Has(r) {
			distance *= 2
		}
		if distance > furthest {
			victim, furthest = r, distance
		}
	}
	if victim == mach.NoReg {
		panic("regalloc: an instruction needs more registers than there are")
	}
	a.evict(victim)
	return victim
}

func (a *Allocator) scanBlock(b int32) {
	block := &a.f.Blocks[b]
	a.block, a.instr, a.pos = b, block.Start, a.blocks[b].start
	a.enterBlock()
	for ; a.instr < block.End; a.instr, a.pos = a.instr+1, a.pos+1 {
		a.scanInstr()
	}
	a.blocks[b].exit = a.saveRegisters()
	a.blocks[b].scanned = true
	a.releaseAll()
}

func (a *Allocator) scanInstr() {
	in := &a.f.Instrs[a.instr]
	ops := a.f.Operands(in)
	dies := a.dies[a.instr]
	var reserved, written mach.RegSet
	for k, op := range ops {
		if op.Fixed {
			reserved |= op.Reg.Set()
			if op.IsDef() {
				written |= op.Reg.Set()
			}
		}
		if a.isConstant(op.V) && !a.wantsConstant(op.V, a.pos+1) {
			dies |= 1 << k
		}
	}
	if in.Flags&mach.IsCall != 0 {
		reserved, written = ^mach.RegSet(0), ^mach.RegSet(0)
	}
	if reserved != 0 {
		a.fillFixedUses(ops, dies, reserved, written)
	}
	if in.Flags&mach.Commutes != 0 {
		dies = a.commute(ops, dies)
		a.dies[a.instr] = dies
	}
	read, late := a.fillUses(ops, reserved)
	locked := a.fillEarlyDefs(ops, dies, reserved|read, late) | reserved | late

	var vacated mach.RegSet
	for k, op := range ops {
		if r := a.values[op.V].reg; !op.IsDef() && dies&(1<<k) != 0 && r != mach.NoReg {
			vacated |= r.Set()
			a.release(r)
		}
	}
	for k := range ops {
		op := &ops[k]
		if !op.IsDef() {
			continue
		}
		if op.Role == mach.RoleDef && !op.Fixed {
			op.Reg = a.takeForDef(op.V, vacated, locked, in.Op == mach.OpCopy)
			locked |= op.Reg.Set()
		}
		a.define(op.V, op.Reg)
	}
	for k, op := range ops {
		if op.IsDef() && dies&(1<<k) != 0 {
			a.release(op.Reg)
		}
	}
}

// fillFixedUses clears the reserved registers of values that are still needed, and then moves the
// fixed operands into theirs. The copies last for this instruction only.
func (a *Allocator) fillFixedUses(ops []mach.Operand, dies uint64, reserved, written mach.RegSet) {
	var dying, flexible, inPlace mach.RegSet
	for k, op := range ops {
		if op.IsDef() {
			continue
		}
		r := a.values[op.V].reg
		if dies&(1<<k) != 0 {
			dying |= r.Set()
		}
		switch {
		case !op.Fixed:
			flexible |= r.Set()
		case op.Reg == r:
			inPlace |= r.Set()
		default:
			a.parallel.add(op.V, a.locate(op.V), mach.RegLoc(op.Reg))
		}
	}
	staying := inPlace &^ written &^ flexible
	for r := range (a.used & reserved &^ staying).All {
		v := a.occupant[r]
		free := a.free(v) &^ reserved
		switch {
		case (dying &^ flexible).Has(r):
			a.release(r)
		case free == 0 || a.isConstant(v):
			a.evict(r)
		default:
			to, clean := a.choose(v, free), a.clean.Has(r)
			a.copyTo(v, to)
			a.release(r)
			a.assign(v, to, clean)
		}
	}
	a.scanned = a.parallel.flush(a.scanned, a.instr)
}

// commute swaps the sources of a two-address instruction when that saves a copy.
func (a *Allocator) commute(ops []mach.Operand, dies uint64) uint64 {
	for k, op := range ops {
		if op.Role != mach.RoleReuse {
			continue
		}
		firstDies, secondDies := dies&(2<<k) != 0, dies&(4<<k) != 0
		second := a.values[ops[k+2].V].reg
		if secondDies && (!firstDies || second != mach.NoReg && second == a.preference(op.V)) {
			ops[k+1], ops[k+2] = ops[k+2], ops[k+1]
			if !firstDies {
				dies ^= 6 << k
			}
		}
		break
	}
	return dies
}

// fillUses brings the operands that are not fixed into registers. It returns those registers, and
// the ones among them that are read late.
func (a *Allocator) fillUses(ops []mach.Operand, reserved mach.RegSet) (read, late mach.RegSet) {
	for _, op := range ops {
		if !op.IsDef() && !op.Fixed {
			read |= a.values[op.V].reg.Set()
		}
	}
	for k := range ops {
		op := &ops[k]
		if op.IsDef() || op.Fixed {
			continue
		}
		val := &a.values[op.V]
		if val.reg == mach.NoReg {
			r := a.take(op.V, reserved|read)
			a.copyTo(op.V, r)
			a.assign(op.V, r, true)
			read |= r.Set()
		}
		op.Reg = val.reg
		if op.Role == mach.RoleLateUse {
			late |= op.Reg.Set()
		}
	}
	return read, late
}

// fillEarlyDefs chooses the registers of results that cannot wait until the sources are released,
// and returns them.
func (a *Allocator) fillEarlyDefs(ops []mach.Operand, dies uint64, locked, late mach.RegSet) (taken mach.RegSet) {
	for k := range ops {
		op := &ops[k]
		switch op.Role {
		case mach.RoleEarlyDef:
			op.Reg = a.take(op.V, locked|taken)
		case mach.RoleReuse:
			op.Reg = a.overwritable(op.V, &ops[k+1], dies&(2<<k) != 0, locked|taken, late)
		default:
			continue
		}
		taken |= op.Reg.Set()
	}
	return taken
}

// overwritable returns a register that holds source and may be overwritten by v.
func (a *Allocator) overwritable(v mach.VReg, source *mach.Operand, dies bool, locked, late mach.RegSet) mach.Reg {
	r := source.Reg
	if !late.Has(r) {
		if dies {
			return r
		}
		if a.idleUntilCall(source.V) {
			a.evict(r)
			return r
		}
	}
	source.Reg = a.take(v, locked)
	a.copyTo(source.V, source.Reg)
	return source.Reg
}

// idleUntilCall reports whether a later call in this block will evict v before it is used again.
func (a *Allocator) idleUntilCall(v mach.VReg) bool {
	if !a.blocks[a.block].hasCall {
		return false
	}
	call := a.nextCall(a.pos)
	return call < a.pos+a.f.Blocks[a.block].End-a.instr && a.nextUse(v, a.pos+1) > call
}

// takeForDef returns a register for the result v, given those that dying sources have just left.
func (a *Allocator) takeForDef(v mach.VReg, vacated, locked mach.RegSet, isCopy bool) mach.Reg {
	vacated &= a.free(v) &^ locked
	if isCopy && vacated != 0 {
		return vacated.First()
	}
	if r := a.preference(v); (a.allocatable[a.class(v)] &^ locked).Has(r) {
		if !a.used.Has(r) {
			return r
		}
		if a.idleUntilCall(a.occupant[r]) {
			a.evict(r)
			return r
		}
	}
	if spare := vacated &^ a.loopRegs; spare != 0 {
		return spare.First()
	}
	return a.take(v, locked)
}

// wantsConstant reports whether a constant is worth its register from pos on: the loop keeps it
// there, or it is used again in a block that this one dominates or at the join that it leads to.
func (a *Allocator) wantsConstant(v mach.VReg, pos int32) bool {
	if a.heldByLoop(v) {
		return true
	}
	uses := a.usesFrom(v, pos)
	if len(uses) == 0 {
		return false
	}
	next := &a.f.Blocks[uses[0].block]
	return next.Cold == a.f.Blocks[a.block].Cold &&
		(a.f.Dominates(a.block, uses[0].block) || len(next.Preds) > 1 && a.f.Dominates(next.Idom, a.block))
}

func (a *Allocator) heldByLoop(v mach.VReg) bool {
	return a.loop >= 0 && a.values[v].heldBy == a.loop+1
}
