package codegen

import (
	"encoding/binary"

	"quince/mach"
	"quince/obj"
	"quince/ssa"
)

// An Emitter collects the code of one function, and is what an Encoder works with.
type Emitter struct {
	// Code is what the Encoder appends to. Branches and padding are kept aside until their sizes are
	// known, so offsets in it are not final.
	Code  []byte
	Frame Frame

	machine  Machine
	lowering *Lowering
	f        *mach.Func
	alloc    *mach.Allocation

	blocks    []blockPlan
	layout    []int32
	loops     []loopExtent
	firstMove []int32 // per instruction, in alloc.Moves
	work      []int32
	copy      [1]mach.Move

	labels    []place // the blocks' come first
	gaps      []gap
	relocs    []pendingReloc
	distances []distance
	calls     []call
	literals  map[literal]Label
	pool      []poolEntry
	barrier   int // the length of Code when something last referred to an offset in it
	poolStart place

	counts bool
	marks  []mark

	frames   []frameChange
	frameNow obj.Frame
	lines    []lineChange
}

type blockPlan struct {
	target      int32 // itself, or the block that stands in for it because it has no code
	pad         int32 // a landing that only jumps here
	framed      bool
	entersFrame bool
	aligned     bool
	tailCall    *mach.Instr
	pos         ssa.Pos // at its start
}

// A Label names a place in the function.
type Label int32

// A place is an offset in Emitter.Code, and the number of gaps before it.
type place struct{ offset, gaps int32 }

type pendingReloc struct {
	obj.Reloc
	gaps int32
}

// A distance is a 32-bit field that is to hold how far one label is from some place.
type distance struct {
	field, from place
	to          Label
}

// A poolEntry is a jump table, or a literal. It is aligned to its size, which for a table is 4.
type poolEntry struct {
	label Label
	table []int32
	literal
}

type literal struct {
	words [2]uint64
	size  int32
}

func (e *Emitter) emit(l *Lowering, alloc *mach.Allocation, counts bool) *obj.Symbol {
	e.counts, e.marks = counts, e.marks[:0]
	f := &l.out
	e.machine, e.lowering, e.f, e.alloc = l.machine, l, f, alloc
	e.Code, e.gaps, e.relocs, e.distances = e.Code[:0], e.gaps[:0], e.relocs[:0], e.distances[:0]
	e.calls, e.pool, e.literals, e.barrier = e.calls[:0], e.pool[:0], emptied(e.literals), 0
	e.blocks = mach.Zeroed(e.blocks, len(f.Blocks))
	e.labels = mach.Zeroed(e.labels, len(f.Blocks))
	e.firstMove = mach.Zeroed(e.firstMove, len(f.Instrs)+1)
	for _, m := range alloc.Moves {
		e.firstMove[m.Before+1]++
	}
	for i := range f.Instrs {
		e.firstMove[i+1] += e.firstMove[i]
	}

	e.layOutFrame()
	e.findTailCalls()
	e.shrinkWrap()
	e.layOutBlocks()
	e.frames, e.frameNow = e.frames[:0], obj.Frame{}
	e.findBlockLines()
	for i, b := range e.layout {
		next := int32(-1)
		if i+1 < len(e.layout) {
			next = e.layout[i+1]
		}
		e.emitBlock(b, next)
		e.startRun()
	}
	e.counts = false
	e.emitPool()
	return e.finish(counts)
}

// movesBefore returns the moves of the instructions from start up to end.
func (e *Emitter) movesBefore(start, end int32) []mach.Move {
	return e.alloc.Moves[e.firstMove[start]:e.firstMove[end]]
}

func (e *Emitter) emitBlock(b, next int32) {
	f, m, block := e.f, e.machine, &e.f.Blocks[b]
	if e.blocks[b].aligned {
		e.align(e.lowering.desc.LoopAlign)
	}
	e.Bind(Label(b))
	e.startBlock(&e.blocks[b])
	if block.Landing {
		m.EncodeFrame(e, Land)
	} else if e.blocks[b].entersFrame {
		m.EncodeFrame(e, Enter)
	}
	for i := block.Start; i < block.End; i++ {
		if origin := f.Instrs[i].Origin; e.counts && int(origin) < len(e.lowering.values) && e.lowering.values[origin].value != nil {
			e.markPosition(e.lowering.values[origin].value.Pos)
		}
		if moves := e.movesBefore(i, i+1); len(moves) > 0 {
			m.EncodeMoves(e, moves)
		}
		in, isLast := &f.Instrs[i], i == block.End-1
		ops := f.Operands(in)
		if e.lowering.hasStatements {
			e.startInstr(in, block.Cold)
		}
		switch {
		case in.Op < mach.FirstTargetOp:
			e.emitShared(b, next, in, ops)
		case in == e.blocks[b].tailCall:
			if e.blocks[b].framed {
				m.EncodeFrame(e, Leave)
			}
			m.EncodeTailCall(e, in.Ref)
			return
		case in.Flags&mach.IsCall != 0:
			m.Encode(e, in, ops)
			c := call{instr: i, after: e.here(), landing: -1}
			e.startRun()
			if isLast {
				c.landing = Label(e.target(block.Succs[1]))
				e.jump(block.Succs[0], next)
			}
			e.calls = append(e.calls, c)
		case isLast && in.Flags&mach.IsTableJump == 0:
			e.emitBranch(b, next, in, ops)
		default:
			m.Encode(e, in, ops)
		}
	}
}

func (e *Emitter) emitShared(b, next int32, in *mach.Instr, ops []mach.Operand) {
	m := e.machine
	switch in.Op {
	case mach.OpCopy:
		if ops[0].Reg != ops[1].Reg {
			e.copy[0] = mach.Move{V: ops[1].V, From: mach.RegLoc(ops[1].Reg), To: mach.RegLoc(ops[0].Reg)}
			m.EncodeMoves(e, e.copy[:])
		}
	case mach.OpJump:
		if step, needed := e.stepOnJump(b); needed {
			m.EncodeFrame(e, step)
		}
		e.jump(e.f.Blocks[b].Succs[0], next)
	case mach.OpReturn:
		if e.blocks[b].framed {
			m.EncodeFrame(e, Leave)
		}
		m.EncodeFrame(e, Return)
	case mach.OpVectorLoop:
		e.emitVectorLoop(in, ops)
	case mach.OpTrap:
		m.EncodeFrame(e, Trap)
	case mach.OpStatement:
		const anyInstruction = 4 // bytes
		e.Code = m.AppendPadding(e.Code, anyInstruction)
	}
}

func (e *Emitter) emitBranch(b, next int32, in *mach.Instr, ops []mach.Operand) {
	succs := e.f.Blocks[b].Succs
	taken, other := e.target(succs[0]), e.target(succs[1])
	// With neither next, the likelier way should take one branch and not two.
	negate := taken == next || other != next && e.f.Blocks[succs[1]].Freq > e.f.Blocks[succs[0]].Freq
	if negate {
		taken, other = other, taken
	}
	if taken != other {
		e.machine.EncodeBranch(e, in, ops, negate, Label(taken))
	}
	e.jump(other, next)
}

func (e *Emitter) jump(to, next int32) {
	if to = e.target(to); to != next {
		e.Branch(Branch{}, Label(to))
	}
}

// emitPool puts the literals and jump tables after the code.
func (e *Emitter) emitPool() {
	e.poolStart = e.here()
	for _, entry := range e.pool {
		e.align(entry.size)
		e.Bind(entry.label)
		start := e.here()
		for _, b := range entry.table {
			e.distances = append(e.distances, distance{e.here(), start, Label(e.target(b))})
			e.Code = append(e.Code, 0, 0, 0, 0)
		}
		for _, word := range entry.words[:entry.size/8] {
			e.Code = binary.LittleEndian.AppendUint64(e.Code, word)
		}
	}
}

func (e *Emitter) here() place {
	e.barrier = len(e.Code)
	return place{int32(len(e.Code)), int32(len(e.gaps))}
}

// Tail returns the code since the last label, branch, call or relocation, which may be rewritten.
func (e *Emitter) Tail() []byte { return e.Code[e.barrier:] }

// Constant returns the instruction that computes v, the value of a move from mach.Remat.
func (e *Emitter) Constant(v mach.VReg) *mach.Instr { return &e.f.Constants[e.f.VRegs[v].Remat] }

// NewLabel returns a label for Bind.
func (e *Emitter) NewLabel() Label {
	e.labels = append(e.labels, place{})
	return Label(len(e.labels) - 1)
}

// Bind puts a label at the end of the code so far.
func (e *Emitter) Bind(label Label) {
	e.labels[label] = e.here()
	e.startRun()
}

// Reloc records a reference to a symbol, by its Instr.Ref, in the field that starts back bytes
// before the end of the code so far.
func (e *Emitter) Reloc(kind obj.RelocKind, back, ref int32, addend int64) {
	at := e.here()
	reloc := obj.Reloc{Offset: at.offset - back, Kind: kind, Target: e.lowering.symbols[ref], Addend: addend}
	e.relocs = append(e.relocs, pendingReloc{reloc, at.gaps})
}

// Distance32 fills the 32-bit field that starts back bytes before the end of the code so far with
// the distance from that end to a label.
func (e *Emitter) Distance32(back int32, to Label) {
	end := e.here()
	e.distances = append(e.distances, distance{place{end.offset - back, end.gaps}, end, to})
}

// Literal returns the label of one or two constant words, aligned to their size.
func (e *Emitter) Literal(words ...uint64) Label {
	entry := poolEntry{literal: literal{size: int32(8 * len(words))}}
	copy(entry.words[:], words)
	label, known := e.literals[entry.literal]
	if !known {
		label = e.NewLabel()
		entry.label, e.literals[entry.literal] = label, label
		e.pool = append(e.pool, entry)
	}
	return label
}

// Table returns the label of a jump table, whose entries are the signed 32-bit distances from that
// label to the blocks.
func (e *Emitter) Table(table int32) Label {
	label := e.NewLabel()
	e.pool = append(e.pool, poolEntry{label: label, table: e.lowering.tables[table], literal: literal{size: 4}})
	return label
}
