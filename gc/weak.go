package gc

// Weak cells are strong in a minor collection. A major one lists them, and clears their dead entries
// once marking is done.
//
// An ephemeron whose key is not marked yet waits for it: the key's header is replaced by a
// KindForwarded one that names a waiter, which keeps the old header and the address of the value. If
// the key is ever scanned, its waiters' values are marked. So a chain such as
//
//	map.set(a, b); map.set(b, c); map.set(c, d)
//
// takes linear time in any order. A key that is never scanned is dead, and needs no header.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Cleared counts the entries of weak cells that have been cleared.
var Cleared uint64

var weakCells, waiters list

func markWeakly(cell, from, to uintptr) {
	weakCells.push(cell)
	if kindOf(load(cell)) != layout.KindEphemerons {
		return
	}
	for at := from; at < to; at += 16 {
		if isMarked(load(at)) {
			visitValues(at+8, at+16)
		} else if !isMarked(load(at + 8)) {
			key, waiter := load(at)&payload, waiters.size
			waiters.push(load(key))
			waiters.push(at + 8)
			store(key, waiter<<forwardShift)
		}
	}
}

//quince:cold
func wakeWaiters(key uintptr) {
	for kindOf(load(key)) == layout.KindForwarded {
		waiter := waiters.base + load(key)>>forwardShift
		store(key, load(waiter))
		visit(load(waiter + 8))
	}
}

func clearDeadEntries() {
	for weakCells.size > 0 {
		cell := weakCells.pop()
		step, from := uintptr(8), cell+layout.ItemsOffset
		if kindOf(load(cell)) == layout.KindEphemerons {
			step = 16
		}
		for at := from; at < from+8*countOf(cell); at += step {
			if !isMarked(load(at)) {
				store(at+step-8, uintptr(layout.Undefined))
				store(at, uintptr(layout.Hole))
				*intrinsic.Pointer[uint32](cell + 12)++
				Cleared++
			}
		}
	}
	weakCells.reset()
	waiters.reset()
}
