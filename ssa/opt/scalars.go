package opt

import (
	"slices"

	"quince/ssa"
)

// ReplaceCells removes each allocation that is only ever read and written at fixed offsets, and keeps
// its words in registers instead:
//
//	const cell = { value: 0 }; for (...) cell.value += x;    becomes    let value = 0; for (...) value += x;
//
// A cell that is stored in a removed one can go in the next round. It reports whether any went.
func ReplaceCells(f *ssa.Func) bool {
	cells := map[*ssa.Value]*candidate{}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ssa.OpNewCell {
				cells[v] = &candidate{}
			}
		}
	}
	if len(cells) == 0 {
		return false
	}
	for _, b := range f.Blocks {
		for v := range b.All {
			for i, a := range v.Args {
				if c := cells[a]; c != nil && !c.admit(v, i) {
					delete(cells, a)
				}
			}
		}
		for _, a := range b.Controls {
			delete(cells, a)
		}
	}
	for cell, c := range cells {
		if slices.ContainsFunc(c.stores, c.straddles) {
			delete(cells, cell)
		}
	}
	baseOf := func(v *ssa.Value) *candidate {
		switch v.Op {
		case ssa.OpNewCell:
			return cells[v]
		case ssa.OpLoad, ssa.OpBarrier:
			return cells[v.Args[0]]
		case ssa.OpStore:
			return cells[v.Args[1]]
		}
		return nil
	}
	f.Expand(func(v *ssa.Value) bool { return baseOf(v) != nil }, func(b *ssa.Builder, v *ssa.Value) {
		offset := v.AuxInt
		if v.Op == ssa.OpNewCell {
			offset = 0
		}
		switch w := baseOf(v).wordAt(offset); {
		case w == nil || v.Op == ssa.OpBarrier:
		case v.Op == ssa.OpLoad:
			v.ReplaceWith(b.Get(w.localIn(f)))
		default:
			b.Set(w.localIn(f), reinterpret(b, v.Args[0], w.rep))
		}
	})
	f.PromoteLocals()
	return len(cells) > 0
}

// A candidate is an allocation that may not be needed.
type candidate struct {
	words  []*word // those that are loaded
	stores []*ssa.Value
}

type word struct {
	offset   int64
	rep      ssa.Rep
	local    ssa.Local
	hasLocal bool
}

func (w *word) localIn(f *ssa.Func) ssa.Local {
	if !w.hasLocal {
		w.local, w.hasLocal = f.NewLocal(w.rep), true
	}
	return w.local
}

func (c *candidate) wordAt(offset int64) *word {
	if i := slices.IndexFunc(c.words, func(w *word) bool { return w.offset == offset }); i >= 0 {
		return c.words[i]
	}
	return nil
}

// admit records a use of the cell, and reports whether it can do without the allocation.
func (c *candidate) admit(user *ssa.Value, arg int) bool {
	switch {
	case user.Op == ssa.OpBarrier:
		return true
	case user.Op == ssa.OpStore && arg == 1 && len(user.Args) == 2:
		c.stores = append(c.stores, user)
		return 8*int(user.Access.Size) == user.Args[0].Rep.Bits()
	case user.Op != ssa.OpLoad || len(user.Args) != 1 || 8*int(user.Access.Size) != user.Rep.Bits():
		return false
	}
	if w := c.wordAt(user.AuxInt); w != nil {
		return sameMachineRep(w.rep, user.Rep)
	}
	c.words = append(c.words, &word{offset: user.AuxInt, rep: user.Rep})
	return user.AuxInt >= 8 || user.AuxInt == 0 && user.Rep.Bits() == 32
}

// straddles reports whether a store writes a part of a loaded word but does not start with all of it.
func (c *candidate) straddles(store *ssa.Value) bool {
	start, end := store.AuxInt, store.AuxInt+int64(store.Access.Size)
	return slices.ContainsFunc(c.words, func(w *word) bool {
		last := w.offset + int64(w.rep.Bits()/8)
		return start < last && w.offset < end && (start != w.offset || end < last)
	})
}

// reinterpret returns what a load would give of a stored value.
func reinterpret(b *ssa.Builder, v *ssa.Value, rep ssa.Rep) *ssa.Value {
	switch {
	case sameMachineRep(v.Rep, rep):
		return v
	case v.Rep.Bits() == rep.Bits():
		return b.Emit(ssa.OpBitcast, rep, v)
	case v.Rep.IsFloat():
		v = b.Emit(ssa.OpBitcast, ssa.I64, v)
	}
	return b.Emit(ssa.OpNarrow, rep, v)
}

// RemoveDeadStores drops a store that a later one in its block repeats before anything can read it.
func RemoveDeadStores(f *ssa.Func) {
	for _, b := range f.Blocks {
		var later []place
		for _, v := range slices.Backward(b.Values) {
			switch e := v.Effects(); {
			case v.Op == ssa.OpStore && slices.Contains(later, placeOf(v)):
				v.Remove()
			case v.Op == ssa.OpStore && len(later) < maxContents:
				later = append(later, placeOf(v))
			case v.Op == ssa.OpLoad:
				read := placeOf(v)
				if read.heap == 0 {
					read.heap = ssa.HeapAll
				}
				later = slices.DeleteFunc(later, read.overlaps)
			case v.Op != ssa.OpStore && v.Op != ssa.OpBarrier && e != (ssa.Effects{}):
				later = later[:0]
			}
		}
	}
	f.ResolveCopies()
}
