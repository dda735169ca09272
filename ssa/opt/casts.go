package opt

import "quince/ssa"

// A Safe load may run wherever its base is defined. So a pointer that a test has narrowed is defined anew after the test,
// by a cast, and every pointer that is read through that one must stay below it too.

func isCast(v *ssa.Value) bool { return v.Op == ssa.OpCast || v.Op == ssa.OpUntag }

func uncast(v *ssa.Value) *ssa.Value {
	for v = v.Resolved(); v.Op == ssa.OpCast; {
		v = v.Args[0].Resolved()
	}
	return v
}

// cellOf returns one name for a cell, whatever it has been cast to: the boxed value, if it came from one.
func cellOf(pointer *ssa.Value) *ssa.Value {
	if pointer = uncast(pointer); pointer.Op == ssa.OpUntag {
		return pointer.Args[0].Resolved()
	}
	return pointer
}

// replaceLoad makes a load the value that it is known to give. A pointer that was read through a cast is cast itself.
func replaceLoad(load, value *ssa.Value) {
	base := load.Args[0].Resolved()
	if load.Rep != ssa.Ptr || !isCast(base) || base.AuxInt == 0 || value.Op == ssa.OpLoad && value.Args[0].Resolved() == base {
		load.ReplaceWith(value)
		return
	}
	sort := base.AuxInt + load.AuxInt
	load.Reset(ssa.OpCast, value)
	load.AuxInt = sort
}

// RemoveCasts drops the casts outside loops, and if inLoops is set the rest, after which no load may be hoisted.
// It reports whether any went.
func RemoveCasts(f *ssa.Func, inLoops bool) (changed bool) {
	f.Sort()
	f.Abstract = false
	lastInLoop := int32(-1) // of the blocks that have been seen to lead back
	for _, b := range f.Blocks {
		for _, p := range b.Preds {
			lastInLoop = max(lastInLoop, p.ID)
		}
		if b.ID <= lastInLoop && !inLoops {
			f.Abstract = true
			continue
		}
		for _, v := range b.Values {
			if v.Op == ssa.OpCast {
				v.ReplaceWith(v.Args[0])
				changed = true
			} else if v.Op == ssa.OpUntag && v.AuxInt != 0 {
				v.AuxInt, changed = 0, true
			}
		}
	}
	f.ResolveCopies()
	return changed
}
