package regalloc

import "quince/mach"

// The scan stores a value wherever it leaves a register that is not clean. Since a value never
// changes, one store that dominates several of those does the work of all. This file picks whichever
// runs less often, which takes stores out of loops and leaves them off paths that make no call:
//
//	if (n < 2) return n;           // n is not stored here
//	return f(n - 1) + f(n - 2);    // but here, once

// A store is a move in Allocator.scanned that fills a value's slot.
type store struct {
	move, block int32
	previous    int32 // 1 + index of the value's previous store
}

// climbLimit bounds each walk up the dominator tree.
const climbLimit = 48

func (a *Allocator) store(v mach.VReg, r mach.Reg, block, before int32) {
	val := &a.values[v]
	a.stores = append(a.stores, store{int32(len(a.scanned)), block, val.lastStore})
	a.scanned = append(a.scanned, storeMove(v, r, before))
	val.lastStore, val.spilled = int32(len(a.stores)), true
}

func storeMove(v mach.VReg, r mach.Reg, before int32) mach.Move {
	return mach.Move{Before: before, V: v, From: mach.RegLoc(r), To: mach.SlotLoc(int32(v))}
}

func (a *Allocator) placeStores() {
	for v := range a.values {
		if a.values[v].lastStore == 0 {
			continue
		}
		block, move := a.cheaperStore(mach.VReg(v))
		if block < 0 {
			continue
		}
		a.hoisted = append(a.hoisted, move)
		for s := a.values[v].lastStore; s != 0; s = a.stores[s-1].previous {
			if a.f.Dominates(block, a.stores[s-1].block) {
				a.scanned[a.stores[s-1].move].V = 0
			}
		}
	}
}

// cheaperStore returns one store to replace the hot stores of v, and its block, or -1 if there is no
// better one. Cold stores have no say, so they are never moved to a hot path.
func (a *Allocator) cheaperStore(v mach.VReg) (best int32, move mach.Move) {
	f, val := a.f, &a.values[v]
	def, afterDef := val.defBlock, val.defInstr+1
	if val.defInstr < 0 {
		afterDef = f.Blocks[def].Start
	} else if afterDef == f.Blocks[def].End {
		def = f.Blocks[def].Succs[0]
		afterDef = f.Blocks[def].Start
	}

	common, count, cost := int32(-1), 0, float32(0)
	steps := 0
	for s := val.lastStore; s != 0; s = a.stores[s-1].previous {
		b := a.stores[s-1].block
		if f.Blocks[b].Cold != f.Blocks[def].Cold {
			continue
		}
		count++
		cost += f.Blocks[b].Freq
		if common < 0 {
			common = b
		}
		for ; !f.Dominates(common, b); steps++ {
			if common = f.Blocks[common].Idom; steps > climbLimit {
				common = def
			}
		}
	}
	if count == 0 {
		return -1, move
	}
	// On a tie, one store beats several, and a later one beats an earlier one.
	const margin = 1.01
	if count > 1 {
		cost *= margin * margin
	}
	best = -1
	for b, steps := common, 0; b != def && steps < climbLimit; b, steps = f.Blocks[b].Idom, steps+1 {
		if f.Blocks[b].Freq*margin >= cost {
			continue
		}
		for _, h := range a.held(a.blocks[b].entry) {
			if h.v == v {
				best, cost, move = b, f.Blocks[b].Freq, storeMove(v, h.reg, f.Blocks[b].Start)
			}
		}
	}
	if f.Blocks[def].Freq*margin < cost && val.defReg != mach.NoReg {
		return def, storeMove(v, val.defReg, afterDef)
	}
	return best, move
}
