package codegen

import (
	"encoding/binary"

	"quince/obj"
)

// A Branch is an instruction that refers to a label and whose size depends on the distance. The zero
// Branch is a plain jump; otherwise the fields mean what the target says.
type Branch struct {
	Kind, Cond, Reg, Bit uint8
}

// A gap is a branch, padding or a counter, which is left out of Emitter.Code.
type gap struct {
	offset    int32 // in Emitter.Code
	branch    Branch
	to        Label
	alignment int32 // zero for a branch
	counter   int32 // of a counter: its number from 1, or noCounter
	size      int32
	total     int32 // of the sizes up to and including this one
}

// Branch adds a branch to a label.
func (e *Emitter) Branch(b Branch, to Label) {
	e.Refer(b, to)
	e.startRun()
}

// Refer adds an instruction that refers to a label and does not go there.
func (e *Emitter) Refer(b Branch, to Label) {
	e.gaps = append(e.gaps, gap{offset: e.here().offset, branch: b, to: to, size: e.machine.BranchSize(b, 0)})
}

func (e *Emitter) align(alignment int32) {
	e.gaps = append(e.gaps, gap{offset: e.here().offset, alignment: alignment})
}

// final returns the offset of a place in the symbol.
func (e *Emitter) final(p place) int32 {
	if p.gaps == 0 {
		return p.offset
	}
	return p.offset + e.gaps[p.gaps-1].total
}

func (e *Emitter) reach(g *gap) int32 { return e.final(e.labels[g.to]) - (g.offset + g.total - g.size) }

// relax starts with every branch short and lengthens those that do not reach, until all do. None
// ever shrinks, so it ends.
func (e *Emitter) relax() {
	for grew := true; grew; {
		total := int32(0)
		for i := range e.gaps {
			g := &e.gaps[i]
			if g.alignment != 0 {
				g.size = alignUp(g.offset+total, g.alignment) - (g.offset + total)
			}
			total += g.size
			g.total = total
		}
		grew = false
		for i := range e.gaps {
			if g := &e.gaps[i]; g.alignment == 0 && g.counter == 0 {
				if size := e.machine.BranchSize(g.branch, e.reach(g)); size > g.size {
					g.size, grew = size, true
				}
			}
		}
	}
}

func (e *Emitter) finish(counts bool) *obj.Symbol {
	source := e.lowering.source
	symbol := e.assemble()
	if counts {
		counters := e.addCounters(symbol.Bytes)
		symbol = e.assemble()
		symbol.Counters = counters
	}
	symbol.Mentions, symbol.Reflects = source.Mentions, source.Reflects
	symbol.Sites, symbol.Frames, symbol.Source = e.sites(), e.finalFrames(), e.finalSource()
	return symbol
}

// assemble joins the code and its gaps.
func (e *Emitter) assemble() *obj.Symbol {
	e.relax()
	s := &obj.Symbol{Name: e.lowering.source.Name, Section: obj.Text, Align: e.lowering.desc.FunctionAlign}
	s.Bytes, s.Relocs = make([]byte, 0, e.final(e.here())), make([]obj.Reloc, len(e.relocs))
	for i, r := range e.relocs {
		r.Offset = e.final(place{r.Offset, r.gaps})
		s.Relocs[i] = r.Reloc
	}
	copied := int32(0)
	for i := range e.gaps {
		g := &e.gaps[i]
		s.Bytes, copied = append(s.Bytes, e.Code[copied:g.offset]...), g.offset
		switch {
		case g.alignment != 0:
			s.Bytes, s.Align = e.machine.AppendPadding(s.Bytes, g.size), max(s.Align, g.alignment)
		case g.counter == 0:
			s.Bytes = e.machine.AppendBranch(s.Bytes, g.branch, e.reach(g), g.size)
		case g.counter != noCounter:
			e.appendCounter(s, g.counter)
		}
	}
	s.Bytes = append(s.Bytes, e.Code[copied:]...)
	for _, d := range e.distances {
		binary.LittleEndian.PutUint32(s.Bytes[e.final(d.field):], uint32(e.final(e.labels[d.to])-e.final(d.from)))
	}
	return s
}
