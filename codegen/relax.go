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

// A gap is a branch or padding, which is left out of Emitter.Code.
type gap struct {
	offset    int32 // in Emitter.Code
	branch    Branch
	to        Label
	alignment int32 // zero for a branch
	size      int32
	total     int32 // of the sizes up to and including this one
}

// Branch adds a branch to a label.
func (e *Emitter) Branch(b Branch, to Label) {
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
			if g := &e.gaps[i]; g.alignment == 0 {
				if size := e.machine.BranchSize(g.branch, e.reach(g)); size > g.size {
					g.size, grew = size, true
				}
			}
		}
	}
}

func (e *Emitter) finish() *obj.Symbol {
	e.relax()
	source := e.lowering.source
	symbol := &obj.Symbol{
		Name:     source.Name,
		Section:  obj.Text,
		Align:    e.lowering.desc.FunctionAlign,
		Mentions: source.Mentions,
		Reflects: source.Reflects,
		Sites:    e.sites(),
		Frames:   e.finalFrames(),
		Source:   e.finalSource(),
	}
	code := make([]byte, 0, e.final(e.here()))
	copied := int32(0)
	for i := range e.gaps {
		g := &e.gaps[i]
		code, copied = append(code, e.Code[copied:g.offset]...), g.offset
		if g.alignment != 0 {
			code = e.machine.AppendPadding(code, g.size)
			symbol.Align = max(symbol.Align, g.alignment)
		} else {
			code = e.machine.AppendBranch(code, g.branch, e.reach(g), g.size)
		}
	}
	symbol.Bytes = append(code, e.Code[copied:]...)
	for _, d := range e.distances {
		binary.LittleEndian.PutUint32(symbol.Bytes[e.final(d.field):], uint32(e.final(e.labels[d.to])-e.final(d.from)))
	}
	symbol.Relocs = make([]obj.Reloc, len(e.relocs))
	for i, r := range e.relocs {
		r.Offset = e.final(place{r.Offset, r.gaps})
		symbol.Relocs[i] = r.Reloc
	}
	return symbol
}
