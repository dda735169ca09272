package codegen

import (
	"slices"

	"quince/mach"
	"quince/obj"
	"quince/ssa"
)

type call struct {
	instr   int32
	after   place
	landing Label // or -1
}

// sites describes the frame at each call. Neighbours share their lists where those are equal.
func (e *Emitter) sites() []obj.Site {
	source := e.lowering.source
	sites := make([]obj.Site, len(e.calls))
	var roots []obj.Root
	var previous obj.Site
	var previousPos ssa.Pos
	for i, c := range e.calls {
		site := obj.Site{Return: e.final(c.after), Roots: previous.Roots, Locations: previous.Locations}
		if c.landing >= 0 {
			site.Landing = e.final(e.labels[c.landing])
		}
		if roots = e.appendRoots(roots[:0], e.alloc.StackMaps[c.instr]); !slices.Equal(roots, site.Roots) {
			site.Roots = slices.Clone(roots)
		}
		if pos := e.lowering.values[e.f.Instrs[c.instr].Origin].value.Pos; i == 0 || pos != previousPos {
			site.Locations, previousPos = source.Locations(pos), pos
		}
		sites[i], previous = site, site
	}
	return sites
}

func (e *Emitter) appendRoots(roots []obj.Root, spilled []mach.Root) []obj.Root {
	add := func(offset, words int32, boxed bool) {
		offset += e.Frame.FromFP
		if n := len(roots) - 1; n >= 0 && roots[n].Boxed == boxed && roots[n].Offset+8*roots[n].Words == offset {
			roots[n].Words += words
		} else {
			roots = append(roots, obj.Root{Offset: offset, Words: words, Boxed: boxed})
		}
	}
	for _, root := range spilled {
		add(e.Frame.Spill(root.Slot), 1, root.Kind == mach.Boxed)
	}
	for i, slot := range e.lowering.source.Slots {
		for _, root := range slot.Roots {
			add(e.Frame.Slot(int32(i))+root.Offset, root.Words, root.Boxed)
		}
	}
	return roots
}
