package patterns

// Each instruction becomes a few blocks, with the meaning that runtime/regexp's interpreter gives it. The
// function takes the address and length of a subject, the first and last positions to try from, and the
// addresses of the registers and of a stack. It never allocates, so those addresses hold.
//
// The stack has 32-bit words. A frame ends with the number of the block that resumes it, and that block
// takes off the rest. Where the stack is sure to be empty, failure goes straight to the next attempt.

import (
	"quince/obj"
	"quince/runtime/regexp"
	"quince/ssa"
)

type matcher struct {
	*ssa.Builder
	program regexp.Program
	places  []place
	scale   int // the logarithm of the size of a unit
	heap    ssa.Heap

	subject, length, registers, stack, tables *ssa.Value
	start, at, floor, top                     ssa.Local

	blocks                           map[int]*ssa.Block // by position in the program
	resumers                         []*ssa.Block
	exhausted, backtrack, overflowed *ssa.Block

	data      *obj.Symbol
	tabled    [][256]bool
	bitTables []int64
}

func lower(name string, p regexp.Program, scale int) *ssa.Func {
	f := ssa.NewFunc(name)
	m := &matcher{Builder: ssa.NewBuilder(f), program: p, places: survey(p, scale), scale: scale, heap: ^ssa.Heap(0), blocks: map[int]*ssa.Block{}}
	var params [6]*ssa.Value
	for i := range params {
		f.Params, params[i] = append(f.Params, ssa.I64), m.EmitAux(ssa.OpParam, ssa.I64, nil, int64(i))
	}
	f.Results = []ssa.Rep{ssa.I64}
	m.subject, m.length, m.registers, m.stack = params[0], params[1], params[4], params[5]
	m.data = &obj.Symbol{Name: name + ":tables", Section: obj.ReadOnly, Align: 8}
	f.Data, m.tables = []*obj.Symbol{m.data}, m.Addr(ssa.I64, m.data.Name)
	for _, local := range []*ssa.Local{&m.start, &m.at, &m.floor, &m.top} {
		*local = f.NewLocal(ssa.I64)
		m.Set(*local, params[2])
	}
	m.exhausted, m.backtrack, m.overflowed = m.NewBlock(), m.NewBlock(), m.NewColdBlock()
	m.unsetRegisters()

	attempt := m.NewBlock()
	m.search(params[3], attempt)
	m.Enter(attempt)
	m.Set(m.at, m.Get(m.start))
	if m.Set(m.top, m.stack); m.places[len(p)-1].stacked {
		m.push(p.Code(), m.exhausted)
	}
	for pc := p.Code(); pc < len(p); pc = p.Next(pc) {
		m.Jump(m.block(pc))
		m.Enter(m.block(pc))
		m.instruction(pc)
	}
	m.Unreachable()

	m.Enter(m.backtrack)
	m.dispatch()
	m.Enter(m.overflowed)
	m.Return(m.int(regexp.NativeOverflowed))
	f.PromoteLocals()
	return f
}

func (m *matcher) int(n int) *ssa.Value                     { return m.Const(ssa.I64, int64(n)) }
func (m *matcher) op(op ssa.Op, x, y *ssa.Value) *ssa.Value { return m.Emit(op, ssa.I64, x, y) }
func (m *matcher) is(op ssa.Op, x, y *ssa.Value) *ssa.Value { return m.Emit(op, ssa.Bool, x, y) }
func (m *matcher) plus(x *ssa.Value, n int) *ssa.Value      { return m.op(ssa.OpAdd, x, m.int(n)) }

// label goes on in a new block, which it returns for loops to jump back to.
func (m *matcher) label() *ssa.Block {
	b := m.NewBlock()
	m.Jump(b)
	m.Enter(b)
	return b
}

// aside emits a block of its own, and then goes on where it was.
func (m *matcher) aside(emit func()) *ssa.Block {
	current, b := m.Block(), m.NewBlock()
	m.Enter(b)
	emit()
	m.Enter(current)
	return b
}

func (m *matcher) block(pc int) *ssa.Block {
	if m.blocks[pc] == nil {
		m.blocks[pc] = m.Func.NewBlock()
	}
	return m.blocks[pc]
}

// units loads so many, from an offset after a position.
func (m *matcher) units(at *ssa.Value, offset, count int) *ssa.Value {
	access := ssa.Access{Size: uint8(count << m.scale), Scale: uint8(m.scale), Heap: m.heap}
	return m.Load(ssa.I64, access, int64(offset<<m.scale), m.subject, at)
}

func (m *matcher) unit(at *ssa.Value, offset int) *ssa.Value { return m.units(at, offset, 1) }

func (m *matcher) word(base *ssa.Value, i int) *ssa.Value {
	return m.Load(ssa.I64, ssa.Access{Size: 4, Signed: true, Heap: m.heap}, int64(4*i), base)
}

func (m *matcher) setWord(base *ssa.Value, i int, v *ssa.Value) {
	m.Store(v, ssa.Access{Size: 4, Heap: m.heap}, int64(4*i), base)
}

// unsetRegisters starts off those that backtracking restores. A match writes all the others.
func (m *matcher) unsetRegisters() {
	p, written := m.program, map[int]bool{0: true, 1: true}
	for pc := p.Code(); pc < len(p); pc = p.Next(pc) {
		if p[pc] == regexp.OpSave && !m.places[pc].logged {
			written[int(p[pc+1])] = true
		}
	}
	for register := range p.Registers() {
		if !written[register] {
			m.setWord(m.registers, register, m.int(-1))
		}
	}
}

// push adds a frame for the instruction at pc. Those outside loops cannot fill the stack's last part.
func (m *matcher) push(pc int, resumer *ssa.Block, words ...*ssa.Value) {
	top := m.Get(m.top)
	if m.places[pc].repeated {
		m.Guard(m.is(ssa.OpLtU, top, m.plus(m.stack, regexp.NativeStack-16*largestPattern-8*m.program.Registers())), m.overflowed)
	}
	for i, v := range append(words, m.int(len(m.resumers))) {
		m.setWord(top, i, v)
	}
	m.resumers = append(m.resumers, resumer)
	m.Set(m.top, m.plus(top, 4*len(words)+4))
}

// pop takes off a frame with so many words before its number, and returns its address.
func (m *matcher) pop(words int) *ssa.Value {
	m.Set(m.top, m.plus(m.Get(m.top), -4*words-4))
	return m.Get(m.top)
}

func (m *matcher) dispatch() {
	if len(m.resumers) < 2 {
		m.Jump(m.exhausted)
		return
	}
	numbers := make([]int64, len(m.resumers)-1)
	for i := range numbers {
		numbers[i] = int64(i + 1)
	}
	m.Switch(m.word(m.Get(m.top), -1), numbers, m.resumers[1:], m.exhausted)
}

// choose leaves the choice of going on at a target from the present position.
func (m *matcher) choose(pc, target int) {
	m.push(pc, m.aside(func() {
		m.Set(m.at, m.word(m.pop(1), 0))
		m.Jump(m.block(target))
	}), m.Get(m.at))
}

func (m *matcher) write(pc, register int, v *ssa.Value) {
	if m.places[pc].logged {
		m.push(pc, m.aside(func() {
			m.setWord(m.registers, register, m.word(m.pop(1), 0))
			m.Jump(m.backtrack)
		}), m.word(m.registers, register))
	}
	m.setWord(m.registers, register, v)
}

// instruction ends in the block that goes on to the next one.
func (m *matcher) instruction(pc int) {
	p, at, fail := m.program, m.Get(m.at), m.exhausted
	if m.places[pc].stacked {
		fail = m.backtrack
	}
	operands := p[pc+1 : p.Next(pc)]
	next := func() *ssa.Block { return m.block(p.Next(pc)) }
	switch p[pc] {
	case regexp.OpMatch:
		m.setWord(m.registers, 0, m.Get(m.start))
		m.setWord(m.registers, 1, at)
		m.Return(m.int(regexp.NativeMatched))
	case regexp.OpChar:
		m.text(operands, fail)
	case regexp.OpText:
		m.text(operands[1:], fail)
	case regexp.OpSet, regexp.OpStep:
		k := setClass(p, operands[0], m.scale)
		if p[pc] == regexp.OpSet || operands[1]&regexp.ModeBackward == 0 {
			m.run(k, 1, 1, fail)
			break
		}
		m.Guard(m.is(ssa.OpLt, m.int(0), at), fail)
		m.require(k, m.unit(at, -1), fail)
		m.Set(m.at, m.plus(at, -1))
	case regexp.OpRun, regexp.OpGreedy:
		m.Set(m.floor, m.plus(at, int(operands[1])))
		m.run(setClass(p, operands[0], m.scale), int(operands[1]), int(operands[2]), fail)
	case regexp.OpGiveBack:
		m.giveBack(pc, fail)
	case regexp.OpLazy:
		stop, more := m.NewBlock(), m.NewBlock()
		m.peek(guardClass(p, operands[2], m.scale), at, stop, more)
		m.Enter(more)
		m.run(setClass(p, operands[0], m.scale), 1, 1, fail)
		m.Jump(m.block(pc))
		m.Enter(stop)
		m.choose(pc, p.Target(pc, 4))
	case regexp.OpJump:
		m.Jump(m.block(p.Target(pc, 1)))
	case regexp.OpFork:
		m.fork(pc, fail)
	case regexp.OpSave:
		m.write(pc, int(operands[0]), at)
	case regexp.OpClear:
		for i := range int(operands[1]) {
			m.write(pc, int(operands[0])+i, m.int(-1))
		}
	case regexp.OpCount:
		done := m.plus(m.word(m.registers, int(operands[0])), 1)
		m.Guard(m.is(ssa.OpLe, m.int(int(operands[1])), done), m.block(p.Target(pc, 4)))
		m.Guard(m.is(ssa.OpNe, done, m.int(int(operands[2]))), m.block(p.Target(pc, 5)))
	case regexp.OpIncrement:
		m.write(pc, int(operands[0]), m.plus(m.word(m.registers, int(operands[0])), 1))
	case regexp.OpProgress:
		m.Guard(m.is(ssa.OpEq, m.word(m.registers, int(operands[0])), at), next())
		if operands[2] == 0 {
			m.Jump(fail)
			break
		}
		m.Guard(m.is(ssa.OpLt, m.plus(m.word(m.registers, int(operands[1])), 1), m.int(int(operands[2]))), fail)
	case regexp.OpStart:
		m.Guard(m.is(ssa.OpEq, at, m.int(0)), fail)
	case regexp.OpEnd:
		m.Guard(m.is(ssa.OpEq, at, m.length), fail)
	case regexp.OpLineStart:
		m.Guard(m.is(ssa.OpNe, at, m.int(0)), next())
		m.require(unitClass(m.scale, '\n', '\r', 0x2028, 0x2029), m.unit(at, -1), fail)
	case regexp.OpLineEnd:
		m.Guard(m.is(ssa.OpNe, at, m.length), next())
		m.require(unitClass(m.scale, '\n', '\r', 0x2028, 0x2029), m.unit(at, 0), fail)
	case regexp.OpBoundary:
		differs, same := next(), fail
		if operands[1] == 0 {
			differs, same = same, differs
		}
		k, outside := setClass(p, operands[0], m.scale), m.NewBlock()
		m.Guard(m.is(ssa.OpNe, at, m.int(0)), outside)
		m.require(k, m.unit(at, -1), outside)
		m.peek(k, at, same, differs)
		m.Enter(outside)
		m.peek(k, at, differs, same)
	case regexp.OpReference:
		m.reference(int(operands[0]), next(), fail)
	case regexp.OpLook:
		m.setWord(m.registers, int(operands[0]), m.op(ssa.OpSub, m.Get(m.top), m.stack))
		m.setWord(m.registers, int(operands[0])+1, at)
	case regexp.OpLookPass, regexp.OpLookReject:
		m.Set(m.top, m.op(ssa.OpAdd, m.stack, m.word(m.registers, int(operands[0]))))
		if m.Set(m.at, m.word(m.registers, int(operands[0])+1)); p[pc] == regexp.OpLookReject {
			m.Jump(fail)
		}
	}
}

// text compares up to a word of units at a time.
func (m *matcher) text(units []uint32, fail *ssa.Block) {
	at := m.Get(m.at)
	m.Set(m.at, m.plus(at, len(units)))
	m.Guard(m.is(ssa.OpLe, m.Get(m.at), m.length), fail)
	for done := 0; done < len(units); {
		count, wanted := 8>>m.scale, uint64(0)
		for count > len(units)-done {
			count /= 2
		}
		for i, c := range units[done:][:count] {
			if wanted |= uint64(c) << (8 * i << m.scale); c>>(8<<m.scale) != 0 {
				m.Jump(fail)
			}
		}
		m.Guard(m.is(ssa.OpEq, m.units(at, done, count), m.Const(ssa.I64, int64(wanted))), fail)
		done += count
	}
}

// run passes as many members of a class as it may, and fails if they are too few.
func (m *matcher) run(k *class, least, most int, fail *ssa.Block) {
	const mostUnrolled = 4
	at, unrolled := m.Get(m.at), min(least, mostUnrolled)
	if m.Set(m.at, m.plus(at, unrolled)); unrolled > 0 {
		m.Guard(m.is(ssa.OpLe, m.Get(m.at), m.length), fail)
	}
	for i := range unrolled {
		m.require(k, m.unit(at, i), fail)
	}
	if most == unrolled {
		return
	}
	limit := m.length
	if most != regexp.Unbounded {
		end := m.plus(at, most)
		limit = m.Emit(ssa.OpSelect, ssa.I64, m.is(ssa.OpLt, end, limit), end, limit)
	}
	if m.span(m.at, k, limit); least > unrolled {
		m.Guard(m.is(ssa.OpLe, m.plus(at, least), m.Get(m.at)), fail)
	}
}

// reference passes a copy of what a group matched. One that has not finished matches nothing.
func (m *matcher) reference(register int, next, fail *ssa.Block) {
	from, to, source := m.word(m.registers, register), m.word(m.registers, register+1), m.Func.NewLocal(ssa.I64)
	m.Guard(m.is(ssa.OpLe, m.int(0), m.op(ssa.OpOr, from, to)), next)
	m.Set(source, from)
	loop := m.label()
	i, at := m.Get(source), m.Get(m.at)
	m.Guard(m.is(ssa.OpLt, i, to), next)
	m.Guard(m.is(ssa.OpLt, at, m.length), fail)
	m.Guard(m.is(ssa.OpEq, m.unit(i, 0), m.unit(at, 0)), fail)
	m.Set(source, m.plus(i, 1))
	m.Set(m.at, m.plus(at, 1))
	m.Jump(loop)
}

func (m *matcher) giveBack(pc int, fail *ssa.Block) {
	at, floor, allowed, retreat := m.Get(m.at), m.Get(m.floor), m.NewBlock(), m.NewBlock()
	m.peek(guardClass(m.program, m.program[pc+1], m.scale), at, allowed, retreat)
	m.Enter(retreat)
	m.Set(m.at, m.plus(at, -1))
	m.If(m.is(ssa.OpLt, floor, at), m.block(pc), fail)
	m.Enter(allowed)
	m.Guard(m.is(ssa.OpLt, floor, at), m.block(m.program.Next(pc)))
	m.push(pc, m.aside(func() {
		frame := m.pop(2)
		m.Set(m.at, m.word(frame, 0))
		m.Set(m.floor, m.word(frame, 1))
		m.Jump(m.block(pc))
	}), m.plus(at, -1), floor)
}

func (m *matcher) fork(pc int, fail *ssa.Block) {
	p, at := m.program, m.Get(m.at)
	first, second := guardClass(p, p[pc+1], m.scale), guardClass(p, p[pc+3], m.scale)
	toFirst, toSecond := m.block(p.Target(pc, 2)), m.block(p.Target(pc, 4))
	onlySecond, maybeBoth := m.aside(func() { m.peek(second, at, toSecond, fail) }), toFirst
	if first.overlaps(second) {
		maybeBoth = m.aside(func() {
			both := m.NewBlock()
			m.peek(second, at, both, toFirst)
			m.Enter(both)
			m.choose(pc, p.Target(pc, 4))
			m.Jump(toFirst)
		})
	}
	m.peek(first, at, maybeBoth, onlySecond)
}
