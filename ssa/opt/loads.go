package opt

import (
	"slices"

	"quince/ssa"
)

// A place is the address of a load or store.
type place struct {
	base, index *ssa.Value
	offset      int64
	size, scale uint8
	heap        ssa.Heap
	name        any // of a property, if the place is known to be one
}

func placeOf(v *ssa.Value) place {
	if isQuery(v) {
		return place{base: v.Args[0].Resolved(), index: v.Args[1].Resolved(), heap: v.Effects().Reads}
	}
	address := v.Args
	if v.Op == ssa.OpStore {
		address = address[1:]
	}
	p := place{base: cellOf(address[0]), offset: v.AuxInt, size: v.Access.Size, scale: v.Access.Scale, heap: v.Access.Heap, name: v.Aux}
	if len(address) > 1 {
		p.index = address[1].Resolved()
	}
	return p
}

// isQuery recognises a call whose first two arguments decide what it finds in memory. It is repeated
// no more than a load is.
func isQuery(v *ssa.Value) bool { return v.Op == ssa.OpCall && v.Callee().Query }

// isNamed reports whether a base is a symbol or frame slot, which no other such base overlaps.
func isNamed(base *ssa.Value) bool { return base.Op == ssa.OpAddr || base.Op == ssa.OpSlot }

func (p place) overlaps(q place) bool {
	apart := p.offset+int64(p.size) <= q.offset || q.offset+int64(q.size) <= p.offset
	switch {
	case p.heap&q.heap == 0, p.name != nil && q.name != nil && p.name != q.name:
		return false
	case p.size == 0 || q.size == 0:
		return true
	case p.base == q.base:
		return !apart || p.index != q.index || p.scale != q.scale
	case isNamed(p.base) && isNamed(q.base):
		return p.base.Aux == q.base.Aux && (p.base.Op == ssa.OpAddr || p.base.AuxInt == q.base.AuxInt)
	case p.index == nil && q.index == nil && p.base.Rep.IsRoot() && q.base.Rep.IsRoot():
		return !apart // cells are the same or disjoint
	}
	return (p.heap|q.heap)&ssa.HeapRuntime != 0 || isNamed(p.base) == isNamed(q.base)
}

// clobbers reports whether running v may change what a load from p gives. A safepoint updates
// references in memory and in registers alike, but the runtime may also read them as raw words.
func clobbers(v *ssa.Value, p place) bool {
	if v.Op == ssa.OpStore {
		return placeOf(v).overlaps(p)
	}
	e := v.Effects()
	return e.Writes&p.heap != 0 || e.Has(ssa.Allocates) && p.heap&ssa.HeapRuntime != 0
}

func writes(v *ssa.Value) bool {
	e := v.Effects()
	return e.Writes != 0 || e.Has(ssa.Allocates)
}

func writersIn(blocks []*ssa.Block) (writers []*ssa.Value) {
	for _, b := range blocks {
		for _, v := range b.Values {
			if writes(v) {
				writers = append(writers, v)
			}
		}
	}
	return writers
}

func isClobbered(p place, writers []*ssa.Value) bool {
	return slices.ContainsFunc(writers, func(w *ssa.Value) bool { return clobbers(w, p) })
}

// content says that a load from a place gives a value.
type content struct {
	place
	value  *ssa.Value
	signed bool
}

const maxContents = 48

// ForwardLoads replaces a load with what was last stored to its place or loaded from it. Each block
// starts with what all its predecessors know, and a loop's header with what its body leaves alone.
func ForwardLoads(f *ssa.Func) {
	dom := f.Dominators()
	loops := f.Loops(dom)
	writers := loopWriters(f, loops)
	known := make([][]content, len(f.Blocks))
	for _, b := range f.Blocks {
		var contents []content
		first := true
		for _, p := range b.Preds {
			switch {
			case p.ID >= b.ID && !dom.Dominates(b, p):
				contents, first = nil, false
			case p.ID >= b.ID:
			case first:
				contents, first = slices.Clone(known[p.ID]), false
			default:
				contents = slices.DeleteFunc(contents, func(c content) bool { return !slices.Contains(known[p.ID], c) })
			}
		}
		if loop := loops[b.ID]; loop != nil && loop.Header == b {
			for _, w := range writers[loop] {
				contents = forget(contents, w)
			}
		}
		for _, v := range b.Values {
			contents = forward(contents, v)
		}
		known[b.ID] = contents
	}
	f.ResolveCopies()
}

func forget(contents []content, writer *ssa.Value) []content {
	return slices.DeleteFunc(contents, func(c content) bool { return clobbers(writer, c.place) })
}

func forward(contents []content, v *ssa.Value) []content {
	var learned content
	switch {
	case v.Op == ssa.OpLoad && v.Access.Heap != 0, isQuery(v):
		learned = content{placeOf(v), v, v.Access.Signed}
		for _, c := range contents {
			if c.place == learned.place && c.signed == learned.signed && sameMachineRep(c.value.Rep, v.Rep) {
				replaceLoad(v, c.value)
				return contents
			}
		}
	case !writes(v):
		return contents
	default:
		contents = forget(contents, v)
		if v.Op != ssa.OpStore || 8*int(v.Access.Size) != v.Args[0].Rep.Bits() {
			return contents
		}
		learned = content{place: placeOf(v), value: v.Args[0].Resolved()}
	}
	if len(contents) == maxContents {
		contents = slices.Delete(contents, 0, 1)
	}
	return append(contents, learned)
}

func sameMachineRep(a, b ssa.Rep) bool {
	integer := func(r ssa.Rep) bool { return r >= ssa.I32 && r <= ssa.I64 }
	return a == b || integer(a) && integer(b) && a.Bits() == b.Bits()
}

// loopWriters lists the values that may change memory in each loop, inner loops included.
func loopWriters(f *ssa.Func, loops ssa.Loops) map[*ssa.Loop][]*ssa.Value {
	writers := map[*ssa.Loop][]*ssa.Value{}
	for _, b := range f.Blocks {
		if loops[b.ID] == nil {
			continue
		}
		for _, v := range b.Values {
			if writes(v) {
				for l := loops[b.ID]; l != nil; l = l.Parent {
					writers[l] = append(writers[l], v)
				}
			}
		}
	}
	return writers
}
