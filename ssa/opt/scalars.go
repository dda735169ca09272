package opt

import (
	"maps"
	"slices"

	"quince/ssa"
)

// ReplaceCells removes each allocation that is only ever read and written at fixed offsets, and keeps
// its words in registers instead:
//
//	const cell = { value: 0 }; for (...) cell.value += x;    becomes    let value = 0; for (...) value += x;
//
// Cells that meet in phis go together, unless one is written while it has two names: a phi then stands for a
// copy of the words. A cell that is stored in a removed one can go in the next round. It reports whether any went.
func ReplaceCells(f *ssa.Func) bool {
	r := replacer{f: f, families: map[*ssa.Value]*family{}, locals: map[slot]ssa.Local{}}
	r.findFamilies()
	if len(r.families) == 0 {
		return false
	}
	for _, b := range f.Blocks {
		for v := range b.All {
			for i, a := range v.Args {
				if c := r.familyOf(a); c != nil && !c.admit(v, i) {
					c.needed = true
				} else if c != nil && c.hasPhi {
					c.needs = append(c.needs, need{uncast(a), use{v, b, i}.place()})
				}
			}
			if c := r.familyOf(v); c != nil && v.Op == ssa.OpPhi && slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { return r.familyOf(a) == nil }) {
				c.needed = true
			}
		}
		for _, a := range b.Controls {
			if c := r.familyOf(a); c != nil {
				c.needed = true
			}
		}
	}
	for _, c := range r.families {
		if c = c.leader(); !c.checked {
			c.checked, c.needed = true, c.needed || slices.ContainsFunc(c.stores, c.straddles) || c.hasPhi && slices.ContainsFunc(c.stores, isLate) && r.hasAliases(c)
		}
	}
	maps.DeleteFunc(r.families, func(_ *ssa.Value, c *family) bool { return c.leader().needed })
	if len(r.families) == 0 {
		return false
	}
	r.rewrite()
	return true
}

type replacer struct {
	f        *ssa.Func
	families map[*ssa.Value]*family // of allocations, and of the phis that they reach
	locals   map[slot]ssa.Local
}

// A family is the allocations that meet in phis. All of them go, or none.
type family struct {
	merged          *family
	hasPhi          bool
	needed, checked bool
	words           []word // those that are loaded
	stores          []*ssa.Value
	needs           []need
}

// A need says that a block uses a member of a family, or passes it on.
type need struct {
	member *ssa.Value
	block  *ssa.Block
}

type word struct {
	offset int64
	rep    ssa.Rep
}

// A slot is a word of one allocation or phi. A phi has another for what its predecessors leave it.
type slot struct {
	cell     *ssa.Value
	word     word
	incoming bool
}

func (c *family) leader() *family {
	for c.merged != nil {
		c = c.merged
	}
	return c
}

func (r *replacer) familyOf(v *ssa.Value) *family {
	if v.Rep != ssa.Ptr || r.families[uncast(v)] == nil {
		return nil
	}
	return r.families[uncast(v)].leader()
}

func (r *replacer) findFamilies() {
	for _, b := range r.f.Blocks {
		for _, v := range b.Values {
			if (Cells{}).Allocates(v) {
				r.families[v] = &family{}
			}
		}
	}
	for changed := len(r.families) > 0; changed; {
		changed = false
		for _, b := range r.f.Blocks {
			for _, phi := range b.Phis {
				for _, a := range phi.Args {
					switch from, to := r.familyOf(a), r.familyOf(phi); {
					case from == nil || from == to:
					case to == nil:
						r.families[phi], from.hasPhi, changed = from, true, true
					default:
						from.merged, changed = to, true
					}
				}
			}
		}
	}
}

func (r *replacer) local(s slot) ssa.Local {
	if _, ok := r.locals[s]; !ok {
		r.locals[s] = r.f.NewLocal(s.word.rep)
	}
	return r.locals[s]
}

func (r *replacer) rewrite() {
	var merges []*ssa.Value
	for _, block := range r.f.Blocks {
		for _, phi := range block.Phis {
			if r.familyOf(phi) != nil {
				merges = append(merges, phi)
			}
		}
	}
	for _, phi := range merges {
		words := r.familyOf(phi).words
		for i, pred := range phi.Block.Preds {
			pred.Prepend(pred.End(), ssa.Pos{}, func(b *ssa.Builder) {
				for _, w := range words {
					b.Set(r.local(slot{phi, w, true}), b.Get(r.local(slot{uncast(phi.Args[i]), w, false})))
				}
			})
		}
		phi.Block.Prepend(phi.Block.Start(), ssa.Pos{}, func(b *ssa.Builder) {
			for _, w := range words {
				b.Set(r.local(slot{phi, w, false}), b.Get(r.local(slot{phi, w, true})))
			}
		})
	}
	baseOf := func(v *ssa.Value) *ssa.Value {
		switch v.Op {
		case ssa.OpLoad, ssa.OpBarrier:
			return v.Args[0]
		case ssa.OpStore:
			return v.Args[1]
		}
		return v
	}
	r.f.Expand(func(v *ssa.Value) bool { return r.familyOf(baseOf(v)) != nil }, func(b *ssa.Builder, v *ssa.Value) {
		cell, offset := uncast(baseOf(v)), v.AuxInt
		if v.Op == ssa.OpNewCell {
			offset = 0
		}
		switch w, loaded := r.familyOf(cell).wordAt(offset); {
		case !loaded || v.Op == ssa.OpBarrier || v.Op == ssa.OpCast:
		case v.Op == ssa.OpLoad:
			if replaceLoad(v, b.Get(r.local(slot{cell, w, false}))); v.Op == ssa.OpCast {
				b.Append(v)
			}
		default:
			b.Set(r.local(slot{cell, w, false}), reinterpret(b, v.Args[0], w.rep))
		}
	})
	for _, phi := range merges {
		phi.Block.Phis = slices.DeleteFunc(phi.Block.Phis, func(v *ssa.Value) bool { return v == phi })
	}
	r.f.PromoteLocals()
}

func (c *family) wordAt(offset int64) (word, bool) {
	if i := slices.IndexFunc(c.words, func(w word) bool { return w.offset == offset }); i >= 0 {
		return c.words[i], true
	}
	return word{}, false
}

// admit records a use of a cell, and reports whether it can do without the allocation.
func (c *family) admit(user *ssa.Value, arg int) bool {
	switch {
	case user.Op == ssa.OpBarrier || user.Op == ssa.OpCast || user.Op == ssa.OpPhi:
		return true
	case user.Op == ssa.OpStore && arg == 1 && len(user.Args) == 2:
		c.stores = append(c.stores, user)
		return 8*int(user.Access.Size) == user.Args[0].Rep.Bits()
	case user.Op != ssa.OpLoad || len(user.Args) != 1 || 8*int(user.Access.Size) != user.Rep.Bits():
		return false
	}
	if w, ok := c.wordAt(user.AuxInt); ok {
		return sameMachineRep(w.rep, user.Rep)
	}
	c.words = append(c.words, word{user.AuxInt, user.Rep})
	return user.AuxInt >= 8 || user.AuxInt == 0 && user.Rep.Bits() == 32
}

// isLate reports whether a store may come after its cell has met a phi.
func isLate(store *ssa.Value) bool {
	cell := uncast(store.Args[1])
	return cell.Op != ssa.OpNewCell || cell.Block != store.Block
}

// hasAliases reports whether two members of a family may be live at once as names of one cell. That takes a block in
// which one is a phi, and another is a phi too or is live on entry.
func (r *replacer) hasAliases(c *family) bool {
	phis := func(b *ssa.Block) (n int) {
		for _, phi := range b.Phis {
			if r.familyOf(phi) == c {
				n++
			}
		}
		return n
	}
	seen := map[need]bool{}
	for work := c.needs; len(work) > 0; work = work[1:] {
		u := work[0]
		if u.block != u.member.Block && phis(u.block) > 0 || phis(u.member.Block) > 1 || len(seen) > maxSinkingSteps {
			return true
		}
		if u.block != u.member.Block && !seen[u] {
			seen[u] = true
			for _, pred := range u.block.Preds {
				work = append(work, need{u.member, pred})
			}
		}
	}
	return false
}

// straddles reports whether a store writes a part of a loaded word but does not start with all of it.
func (c *family) straddles(store *ssa.Value) bool {
	start, end := store.AuxInt, store.AuxInt+int64(store.Access.Size)
	return slices.ContainsFunc(c.words, func(w word) bool {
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
