package golower

import (
	"slices"

	gossa "golang.org/x/tools/go/ssa"

	"quince/runtime/layout"
	"quince/ssa"
)

// variable makes a zeroed variable: in the heap, in the frame, or as locals.
func (b *body) variable(alloc *gossa.Alloc) place {
	t := element(alloc.Type())
	s := b.shapes.usable(t)
	var p place
	switch {
	case b.f.onHeap[alloc] && isCell(t):
		words := roundUp(s.size, 8) / 8
		if words > layout.MaxWords {
			refuse("a cell has at most %d words", layout.MaxWords)
		}
		p = place{base: b.callNamed("gc.NewCell", b.Const(ssa.I32, int64(b.cellType(t))), b.word(words))[0], inCell: true}
		b.clear(p.plus(8), &shape{size: 8*words - 8})
		b.fresh = p.base
		return p
	case b.f.onHeap[alloc]:
		return b.allocate(s, b.word(1))
	case !s.inMemory && isOnlyAccessed(alloc):
		p.locals = locals{}
	default:
		p = b.slot(s)
	}
	b.clear(p, s)
	return p
}

// isOnlyAccessed reports whether all that happens at an address is loads and stores at fixed offsets.
func isOnlyAccessed(address gossa.Value) bool {
	return !slices.ContainsFunc(*address.Referrers(), func(user gossa.Instruction) bool {
		switch user := user.(type) {
		case *gossa.UnOp:
			return false
		case *gossa.Store:
			return user.Val == address
		case *gossa.FieldAddr:
			return !isOnlyAccessed(user)
		case *gossa.IndexAddr:
			_, fixed := user.Index.(*gossa.Const)
			return !fixed || !isOnlyAccessed(user)
		case *gossa.Slice:
			return !isListOfAppend(user)
		}
		return true
	})
}

// isListOfAppend reports whether v is the slice that go/ssa makes of the items in append(s, x, y).
func isListOfAppend(v gossa.Value) bool {
	slice, ok := v.(*gossa.Slice)
	if !ok {
		return false
	}
	array, ok := slice.X.(*gossa.Alloc)
	users := *slice.Referrers()
	return ok && array.Comment == "varargs" && len(users) == 1 && builtinName(users[0]) == "append"
}

// allocate makes zeroed room in the heap for a number of values.
func (b *body) allocate(s *shape, count *ssa.Value) place {
	cellType, unit := b.storeType(s)
	cell := b.callNamed("support.Allocate", b.Const(ssa.I32, int64(cellType)), b.times(count, s.size), b.word(unit))[0]
	return place{base: cell, displacement: layout.ItemsOffset, inCell: true}
}
