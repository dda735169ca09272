// Package regalloc assigns registers and spill slots to a mach.Func, for any target. It imports only
// mach.
//
// The allocator is a linear scan in the second-chance style. It walks the hot blocks in order and
// then the cold ones, tracking which value each register holds. When it runs out, it splits the
// interval of the value whose next use is furthest, and that value competes for a register again at
// its next use. A call splits every interval. Since hot code is finished before cold code is seen,
// nothing in a cold block can cost the hot path a register or a store: a slow path saves what it must
// and restores it on the edge that rejoins.
//
// The invariant is that a live value which is in no register, or whose register is marked clean, is
// in its slot. The steps are:
//
//	liveness.go  uses, live sets, last uses and preferences
//	entry.go     what is in registers at the start of joins and loops
//	scan.go      registers for each instruction
//	stores.go    where the stores that the invariant needs are cheapest
//	slots.go     slots, shared between phis and their arguments and reused over time
//	edges.go     moves that reconcile the two ends of each edge
//
// Check proves a result correct without sharing any of that code.
package regalloc

import (
	"slices"

	"quince/mach"
)

// An Allocator holds memory that is reused from one function to the next. Its zero value is ready.
type Allocator struct {
	f           *mach.Func
	regs        *mach.Registers
	allocatable [mach.NumClasses]mach.RegSet

	values []value
	blocks []block
	loops  []span   // the positions of each loop, without the cold blocks of a hot one
	order  []int32  // hot blocks, then cold ones; positions count instructions in this order
	uses   []use    // grouped by value, by rising position
	dies   []uint64 // per instruction, a bit for each operand whose value is dead afterwards
	calls  []int32  // positions of calls

	liveIn    [][]mach.VReg // per block, sorted; constants are left out
	live      liveSet
	crossings []crossing
	rootPool  []mach.VReg
	work      []int32

	registerFile
	cursor
	holdings   []holding
	candidates []candidate

	// The moves of each step. Until slots are assigned, a value's slot has the value's number.
	hoisted, scanned, edgeMoves []mach.Move
	stores                      []store
	parallel                    parallelMove
	slotAssignment

	roots  []mach.Root
	result mach.Allocation
}

type value struct {
	defBlock int32
	defInstr int32 // -1 for a phi
	uses     span  // in Allocator.uses

	follows       mach.VReg // a value that it flows into, and so would like to share a register with
	followsWeight float32
	demanded      mach.Reg // the register of its first fixed use
	home          mach.Reg // where it was last, or where a value that flows into it was put
	defReg        mach.Reg
	reg           mach.Reg // where it is now
	placed        bool     // the scan has passed its definition
	spilled       bool     // it needs a slot

	mark      int32 // scratch for whichever step is running
	heldBy    int32 // 1 + the loop whose header was last seen to hold it in a register
	lastStore int32 // 1 + index in Allocator.stores
	web       int32 // 1 + index in Allocator.webs
}

type block struct {
	start       int32 // position
	index       int32 // in Allocator.order
	predIndex   int32 // among the predecessors of its successor, if it has just one
	pressure    [mach.NumClasses]int32
	hasCall     bool
	scanned     bool
	entry, exit span // in Allocator.holdings
}

// A span is a half-open interval.
type span struct{ start, end int32 }

// Allocate sets the register of every operand of f, which has been analysed, and returns the moves
// and stack maps. The result is valid until the next call.
func (a *Allocator) Allocate(f *mach.Func, regs *mach.Registers) *mach.Allocation {
	a.reset(f, regs)
	a.numberBlocks()
	a.collectUses()
	a.findLiveIns()
	a.findLastUses()
	for _, b := range a.order {
		a.scanBlock(b)
	}
	a.forEachEdge(a.storeOnEdge)
	a.placeStores()
	a.assignSlots()
	a.forEachEdge(a.resolveEdge)
	a.mergeMoves()
	a.buildStackMaps()
	return &a.result
}

func (a *Allocator) reset(f *mach.Func, regs *mach.Registers) {
	a.f, a.regs = f, regs
	for class, list := range regs.Allocatable {
		a.allocatable[class] = mach.SetOf(list...)
	}
	a.values = mach.Zeroed(a.values, len(f.VRegs))
	for v := range a.values {
		a.values[v] = value{demanded: mach.NoReg, home: mach.NoReg, defReg: mach.NoReg, reg: mach.NoReg}
	}
	a.blocks = mach.Zeroed(a.blocks, len(f.Blocks))
	a.registerFile = registerFile{}
	a.cursor = cursor{loop: -1}
	a.holdings, a.stores = a.holdings[:0], a.stores[:0]
	a.hoisted, a.scanned, a.edgeMoves = a.hoisted[:0], a.scanned[:0], a.edgeMoves[:0]
	a.parallel.reset(f, regs, 0)
}

func (a *Allocator) isConstant(v mach.VReg) bool { return a.f.VRegs[v].Remat != 0 }

func (a *Allocator) class(v mach.VReg) mach.Class { return a.f.VRegs[v].Kind.Class() }

// mergeMoves sorts the moves of all steps by instruction, keeping their order otherwise.
func (a *Allocator) mergeMoves() {
	lists := [...][]mach.Move{a.hoisted, a.scanned, a.edgeMoves}
	next := mach.Zeroed(a.work, len(a.f.Instrs)+1)
	for _, list := range lists {
		for _, m := range list {
			if m.V != 0 {
				next[m.Before+1]++
			}
		}
	}
	for i := range a.f.Instrs {
		next[i+1] += next[i]
	}
	moves := mach.Zeroed(a.result.Moves, int(next[len(a.f.Instrs)]))
	for _, list := range lists {
		for _, m := range list {
			if m.V != 0 {
				moves[next[m.Before]] = m
				next[m.Before]++
			}
		}
	}
	a.work, a.result.Moves = next, moves
}

func (a *Allocator) buildStackMaps() {
	a.result.StackMaps = mach.Zeroed(a.result.StackMaps, len(a.f.Instrs))
	a.roots = mach.Zeroed(a.roots, len(a.rootPool))
	for _, c := range a.crossings {
		// Sorting plain integers is several times faster than sorting roots.
		keys := a.work[:0]
		for _, v := range a.rootPool[c.roots.start:c.roots.end] {
			keys = append(keys, a.slotOf(v)<<2|int32(a.f.VRegs[v].Kind))
		}
		slices.Sort(keys)
		roots := a.roots[c.roots.start:c.roots.end]
		for i, key := range keys {
			roots[i] = mach.Root{Slot: key >> 2, Kind: mach.Kind(key & 3)}
		}
		a.work, a.result.StackMaps[c.instr] = keys, roots
	}
}
