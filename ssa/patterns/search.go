package patterns

// The loop around the attempts, which passes over the places where no match can start.

import (
	"slices"

	"quince/runtime/regexp"
	"quince/ssa"
)

// search emits everything but the attempt itself, which starts at a block and fails to m.exhausted.
func (m *matcher) search(last *ssa.Value, attempt *ssa.Block) {
	p, failed, scan := m.program, m.NewBlock(), m.NewBlock()
	next := m.label()
	m.Guard(m.is(ssa.OpLe, m.Get(m.start), last), failed)
	if p.IsAnchored() {
		m.Jump(attempt)
		next = failed
	} else {
		m.If(m.is(ssa.OpLt, m.Get(m.start), last), scan, attempt)
		m.Enter(scan)
		if !m.scanAfterRun(last, attempt, failed) {
			m.scanWindow(last, attempt, failed)
		}
	}

	m.Enter(m.exhausted)
	if set := p.Skippable(); set != 0 {
		m.Guard(m.is(ssa.OpLt, m.Get(m.start), last), failed)
		m.span(m.start, setClass(p, set, m.scale), m.length)
	}
	m.Set(m.start, m.plus(m.Get(m.start), 1))
	m.Jump(next)

	m.Enter(failed)
	m.Return(m.int(regexp.NativeFailed))
}

// scanAfterRun serves a pattern such as /\w+@/, by finding the literal and going back over the run.
func (m *matcher) scanAfterRun(last *ssa.Value, attempt, failed *ssa.Block) bool {
	p := m.program
	pastSaves := func(pc int) int {
		for p[pc] == regexp.OpSave {
			pc = p.Next(pc)
		}
		return pc
	}
	run := pastSaves(p.Code())
	if m.scale != 0 || p[run] != regexp.OpRun || p[run+3] != regexp.Unbounded || m.places[run].repeated || p.Skippable() == 0 {
		return false
	}
	var literal uint32
	switch after := pastSaves(p.Next(run)); p[after] {
	case regexp.OpChar:
		literal = p[after+1]
	case regexp.OpText:
		literal = p[after+2]
	default:
		return false
	}
	if literal > 0xFF || p.InSet(p[run+1], literal) {
		return false
	}
	floor, found := m.Get(m.start), m.NewBlock()
	m.span(m.start, classOf(func(c uint32) bool { return c != literal }, 0), m.length)
	m.Guard(m.is(ssa.OpLt, m.Get(m.start), m.length), failed)
	back := m.label()
	at := m.Get(m.start)
	m.Guard(m.is(ssa.OpLt, floor, at), found)
	m.require(setClass(p, p[run+1], 0), m.unit(at, -1), found)
	m.Set(m.start, m.plus(at, -1))
	m.Jump(back)
	m.Enter(found)
	m.If(m.is(ssa.OpLe, m.Get(m.start), last), attempt, failed)
	return true
}

// scanWindow finds a place whose first few units allow a match. It looks at eight places at once if some
// offsets allow only a few characters, and otherwise keeps a bit for each offset that is still possible.
func (m *matcher) scanWindow(last *ssa.Value, attempt, failed *ssa.Block) {
	p, width := m.program, m.program.Window()
	if width == 0 {
		m.Jump(attempt)
		return
	}
	if probes := m.probes(); len(probes) > 0 {
		m.skipWords(m.start, m.plus(last, -7), attempt, func(at *ssa.Value) *ssa.Value {
			marks := m.int(-1)
			for _, probe := range probes {
				marks = m.op(ssa.OpAnd, marks, m.marks(at, probe.offset, probe.units))
			}
			return marks
		})
	}
	offsets := make([]byte, 256+32*m.scale)
	for c := range offsets {
		offsets[c] = ^p.Offsets(uint32(c))
	}
	table, end := m.table(offsets), m.plus(last, width)
	ruledOut := m.Func.NewLocal(ssa.I64)
	m.Set(ruledOut, m.int(-1))
	m.Guard(m.is(ssa.OpLe, m.Get(m.start), last), failed)
	loop, found := m.label(), m.NewBlock()
	at := m.Get(m.start)
	slot := m.unit(at, 0)
	if m.scale == 1 {
		slot = m.Emit(ssa.OpSelect, ssa.I64, m.is(ssa.OpLtU, slot, m.int(256)), slot, m.plus(m.op(ssa.OpAnd, slot, m.int(31)), 256))
	}
	bits := m.op(ssa.OpOr, m.op(ssa.OpShl, m.Get(ruledOut), m.int(1)), m.lookUp(table, slot))
	m.Set(ruledOut, bits)
	m.Set(m.start, m.plus(at, 1))
	m.Guard(m.is(ssa.OpNe, m.op(ssa.OpAnd, bits, m.int(1<<(width-1))), m.int(0)), found)
	m.If(m.is(ssa.OpLt, m.Get(m.start), end), loop, failed)
	m.Enter(found)
	m.Set(m.start, m.plus(m.Get(m.start), -width))
	m.Jump(attempt)
}

// A probe is an offset in a match and the few characters that may be there.
type probe struct {
	offset int
	units  []byte
}

// probes returns the one or two that say the most, if there are any.
func (m *matcher) probes() (all []probe) {
	for offset := range m.program.Window() * (1 - m.scale) {
		k := classOf(func(c uint32) bool { return m.program.Offsets(c)>>offset&1 != 0 }, 0)
		if units := k.units(true); len(units) <= fewUnits {
			all = append(all, probe{offset, units})
		}
	}
	slices.SortStableFunc(all, func(a, b probe) int { return a.commonness() - b.commonness() })
	return all[:min(len(all), 2)]
}

// commonness guesses how often ordinary text has one of the characters.
func (p probe) commonness() (sum int) {
	for _, c := range p.units {
		if sum++; slices.Contains([]byte(" etaoinsr01"), c) {
			sum += 2
		}
	}
	return sum
}
