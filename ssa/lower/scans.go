package lower

import (
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// A string has five forms. A loop that reads one throughout finds its characters on the way in, so
// that each read is one comparison and one load:
//
//	for (let i = 0; i < s.length; i++) hash += s.charCodeAt(i);

// A scan holds what core.Characters gives for a string that its loop does not change.
type scan struct {
	text                 *ssa.Value
	loop                 *ssa.Loop
	cell, offset, narrow ssa.Local
}

var unitReaders = []string{"String.prototype.charCodeAt", "String.prototype.codePointAt", "String.prototype.charAt"}

// textRead returns the string of which v reads one unit, or nil.
func (l *lowerer) textRead(v *ssa.Value) *ssa.Value {
	var text *ssa.Value
	if v.Op == ssa.OpGetElem {
		text = v.Args[0]
	} else if v.Op == ssa.OpCallJS && len(l.in.Targets(v)) == 1 && slices.Contains(unitReaders, l.in.Targets(v)[0].Builtin) {
		text = v.Args[1]
	}
	if text == nil || l.in.Type(text).IsEmpty() || !l.in.Type(text).Is(facts.String) {
		return nil
	}
	return facts.Origin(text)
}

// findScans takes only loops that read their string in every iteration, since finding the characters joins a rope.
func (l *lowerer) findScans() {
	var dom *ssa.Dominators
	for _, b := range l.in.Func.Blocks {
		if b.Cold || !l.in.InLoop(b) || !l.in.Reaches(b) {
			continue
		}
		for _, v := range b.Values {
			text := l.textRead(v)
			if text == nil {
				continue
			}
			if dom == nil {
				dom = l.in.Func.Dominators()
				l.loops = l.in.Func.Loops(dom)
			}
			loop := l.loops[b.ID]
			if loop == nil || loop.Header.IsLanding() || l.loops.Contains(loop, text.Block) || l.scanOf(text, b) != nil ||
				slices.ContainsFunc(loop.Header.Preds, func(p *ssa.Block) bool { return !p.Cold && l.loops.Contains(loop, p) && !dom.Dominates(b, p) }) {
				continue
			}
			l.scans = append(l.scans, scan{text, loop, l.Func.NewLocal(ssa.Ptr), l.Func.NewLocal(ssa.I64), l.Func.NewLocal(ssa.I32)})
		}
	}
}

// scanOf returns the scan that serves a read of a string in a block, or nil.
func (l *lowerer) scanOf(text *ssa.Value, b *ssa.Block) *scan {
	for i, s := range l.scans {
		if s.text == text && l.loops.Contains(s.loop, b) {
			return &l.scans[i]
		}
	}
	return nil
}

// startScans adds the code for an edge, if that leads into a loop.
func (l *lowerer) startScans(from, to *ssa.Block) {
	for _, s := range l.scans {
		if s.loop.Header == to && !l.loops.Contains(s.loop, from) {
			found := l.Results(l.callWith("core.Characters", computes, l.box(l.operands[s.text.ID])))
			for i, local := range [...]ssa.Local{s.cell, s.offset, s.narrow} {
				l.Set(local, found[i])
			}
		}
	}
}

// unitAt gives what a runtime function makes of the unit that v reads, or else what is missing.
func (l *lowerer) unitAt(v *ssa.Value, j *join, text, position operand, function string, t facts.Type, missing func() operand) operand {
	if j.boxes = j.rep == ssa.F64 && j.lost == 0; j.boxes {
		j.boxed = l.Func.NewLocal(ssa.Boxed)
	}
	miss := l.NewColdBlock()
	index := l.index(position, miss)
	below := func(limit *ssa.Value, otherwise *ssa.Block) *ssa.Value {
		if l.Guard(l.below(index, limit), otherwise); index.Rep.Bits() == 64 {
			return l.Emit(ssa.OpNarrow, ssa.I32, index)
		}
		return index
	}
	s := l.scanOf(l.textRead(v), l.original)
	load := func(at *ssa.Value, scale int64) {
		bytes := l.Emit(ssa.OpShl, ssa.I64, l.Emit(ssa.OpZeroExtend, ssa.I64, at), l.Const(ssa.I64, scale))
		unit := l.Load(ssa.I32, ssa.Access{Size: 1 << scale}, layout.ItemsOffset, l.Get(s.cell), l.Emit(ssa.OpAdd, ssa.I64, l.Get(s.offset), bytes))
		if function == "core.CharAt" {
			unit = l.callWith("text.FromUnit", computes, unit)
		}
		j.arrive(l, operand{v: unit, t: t})
	}
	if s != nil {
		wide := l.NewColdBlock()
		load(below(l.Get(s.narrow), wide), 0)
		l.Enter(wide)
	}
	if at := below(l.stringLength(text), miss); s != nil && function != "core.CodePointAt" {
		load(at, 1)
	} else {
		j.arrive(l, operand{v: l.callWith(function, computes, l.box(text), at), t: t})
	}
	l.Enter(miss)
	j.arrive(l, missing())
	return j.result(l)
}
