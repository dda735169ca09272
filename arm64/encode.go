package arm64

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"quince/arm64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/obj"
)

const instSize = 4

type encoder struct{ *codegen.Emitter }

func appendInst(code []byte, i asm.Inst) []byte {
	return binary.LittleEndian.AppendUint32(code, i.Encode())
}

func (e encoder) put(i asm.Inst) { e.Code = appendInst(e.Code, i) }

// Encode implements codegen.Encoder.
func (Machine) Encode(emitter *codegen.Emitter, in *mach.Instr, operands []mach.Operand) {
	e := encoder{emitter}
	reg := func(k int) asm.Reg { return asm.Reg(operands[k].Reg) }
	switch in.Op {
	case opCall:
		e.put(asm.Inst{Op: asm.Bl})
		e.Reloc(obj.ARM64Branch, instSize, in.Ref, 0)
	case opTableJump:
		e.Refer(codegen.Branch{Kind: loadAddress}, e.Table(in.Ref))
		e.put(asm.Inst{Op: asm.Ldrsw, Rd: scratch, Rn: addressScratch, Rm: reg(0), Mode: asm.Indexed, Mod: asm.UXTW, Amount: 2})
		e.put(asm.Inst{Op: asm.Add, Wide: true, Rd: scratch, Rn: addressScratch, Rm: scratch})
		e.put(asm.Inst{Op: asm.Br, Rn: scratch})
	case opFramePointer:
		e.copy(reg(0), asm.FP)
	case opResume:
		e.copy(asm.FP, reg(0))
		e.put(asm.Inst{Op: asm.Br, Rn: reg(1)})
	case opSwitchStack:
		e.add(asm.SP, reg(0), 0)
		e.copy(asm.FP, asm.ZR)
		e.put(asm.Inst{Op: asm.Blr, Rn: reg(1)})
	default:
		e.inst(in, unpack(in, operands))
	}
}

// EncodeTailCall implements codegen.Encoder.
func (Machine) EncodeTailCall(emitter *codegen.Emitter, ref int32) {
	encoder{emitter}.put(asm.Inst{Op: asm.B})
	emitter.Reloc(obj.ARM64Branch, instSize, ref, 0)
}

func (e encoder) inst(in *mach.Instr, i asm.Inst) {
	switch {
	case in.Flags&mach.UsesSlot != 0:
		e.transfer(i.Op, i.Rd, asm.SP, e.local(e.Frame.Slot(in.Ref))+in.Imm)
	case in.Ref != 0:
		i.Imm = 0
		e.put(i)
		e.Reloc(obj.ARM64Low12, instSize, in.Ref, in.Imm)
	case pairs[i.Op] != 0 && i.Mode == asm.Offset:
		e.transfer(i.Op, i.Rd, i.Rn, i.Imm)
	default:
		e.put(i)
	}
}

// local returns the offset from the stack pointer of a place among the locals.
func (e encoder) local(offset int32) int64 { return int64(e.Frame.FromFP + offset) }

var pairs = [256]asm.Op{
	asm.LdrW: asm.LdpW, asm.LdrX: asm.LdpX, asm.LdrS: asm.LdpS, asm.LdrD: asm.LdpD,
	asm.StrW: asm.StpW, asm.StrX: asm.StpX, asm.StrS: asm.StpS, asm.StrD: asm.StpD,
}

// transfer loads or stores rd at any offset, as half of a pair if the last instruction is the other.
func (e encoder) transfer(op asm.Op, rd, base asm.Reg, offset int64) {
	if !op.FitsOffset(offset) {
		e.add(addressScratch, base, offset&^0xff)
		base, offset = addressScratch, offset&0xff
	}
	if tail := e.Tail(); pairs[op] != 0 && len(tail) > 0 {
		if pair, ok := pairWith(binary.LittleEndian.Uint32(tail[len(tail)-instSize:]), op, rd, base, offset); ok {
			e.Code = appendInst(e.Code[:len(e.Code)-instSize], pair)
			return
		}
	}
	e.put(asm.Inst{Op: op, Rd: rd, Rn: base, Imm: offset})
}

// pairWith returns one instruction for the previous word and a load or store, if there is one.
func pairWith(previous uint32, op asm.Op, rd, base asm.Reg, offset int64) (asm.Inst, bool) {
	other, size := rd&asm.V0|asm.Reg(previous&31), int64(1)<<op.SizeLog2()
	if isLoad := op < asm.Strb; isLoad && (other == rd || other == base) {
		return asm.Inst{}, false
	}
	for _, at := range [...]int64{offset - size, offset + size} {
		if !pairs[op].FitsOffset(min(at, offset)) || !op.FitsOffset(at) || previous != (asm.Inst{Op: op, Rd: other, Rn: base, Imm: at}).Encode() {
			continue
		}
		if at < offset {
			return asm.Inst{Op: pairs[op], Rd: other, Ra: rd, Rn: base, Imm: at}, true
		}
		return asm.Inst{Op: pairs[op], Rd: rd, Ra: other, Rn: base, Imm: offset}, true
	}
	return asm.Inst{}, false
}

// add sets rd, which may be SP, to rn plus any offset.
func (e encoder) add(rd, rn asm.Reg, offset int64) {
	op, size := asm.AddImm, offset
	if offset < 0 {
		op, size = asm.SubImm, -offset
	}
	if uint64(size) >= 1<<24 {
		e.integer(addressScratch, uint64(offset))
		e.put(asm.Inst{Op: asm.Add, Wide: true, Rd: rd, Rn: rn, Rm: addressScratch})
		return
	}
	if !asm.FitsAdd(size) {
		e.put(asm.Inst{Op: op, Wide: true, Rd: rd, Rn: rn, Imm: size &^ 0xfff})
		rn, size = rd, size&0xfff
	}
	e.put(asm.Inst{Op: op, Wide: true, Rd: rd, Rn: rn, Imm: size})
}

func (e encoder) copy(to, from asm.Reg) {
	if to >= asm.V0 {
		e.put(asm.Inst{Op: asm.MovQ, Rd: to, Rn: from})
	} else {
		e.put(asm.Inst{Op: asm.Orr, Wide: true, Rd: to, Rn: asm.ZR, Rm: from})
	}
}

func appendInteger(code []byte, rd asm.Reg, value uint64) []byte {
	var words [4]uint32
	for _, word := range asm.AppendConstant(words[:0], rd, value) {
		code = binary.LittleEndian.AppendUint32(code, word)
	}
	return code
}

func (e encoder) integer(rd asm.Reg, value uint64) { e.Code = appendInteger(e.Code, rd, value) }

// EncodeMoves implements codegen.Encoder.
func (Machine) EncodeMoves(emitter *codegen.Emitter, moves []mach.Move) {
	e := encoder{emitter}
	sortForPairs(moves)
	spill := func(ops [mach.NumClasses]asm.Op, whole asm.Op, reg, slot mach.Loc) {
		op, offset := ops[reg.Reg().Class()], e.Frame.Spill(slot.Slot())
		if reg.Reg().Class() == mach.FloatClass && e.Frame.Vectors != 0 {
			op, offset = whole, e.Frame.VectorSpill(slot.Slot())
		}
		e.transfer(op, asm.Reg(reg), asm.SP, e.local(offset))
	}
	for _, m := range moves {
		switch {
		case m.From == mach.Remat:
			e.constant(asm.Reg(m.To), e.Constant(m.V))
		case m.From.IsSlot():
			spill([...]asm.Op{asm.LdrX, asm.LdrD}, asm.LdrQ, m.To, m.From)
		case m.To.IsSlot():
			spill([...]asm.Op{asm.StrX, asm.StrD}, asm.StrQ, m.From, m.To)
		default:
			e.copy(asm.Reg(m.To), asm.Reg(m.From))
		}
	}
}

// sortForPairs orders each run of stores, and each run of loads, by slot.
func sortForPairs(moves []mach.Move) {
	for len(moves) > 1 {
		first, n := moves[0], 1
		written := first.To.Reg().Set()
		for ; n < len(moves); n++ {
			m := moves[n]
			if first.From.IsSlot() && m.From.IsSlot() && !written.Has(m.To.Reg()) {
				written |= m.To.Reg().Set()
			} else if !first.To.IsSlot() || !m.To.IsSlot() {
				break
			}
		}
		slices.SortStableFunc(moves[:n], func(x, y mach.Move) int { return cmp.Compare(max(x.From, x.To), max(y.From, y.To)) })
		moves = moves[n:]
	}
}

func (e encoder) constant(rd asm.Reg, in *mach.Instr) {
	switch in.Op {
	case opInteger:
		e.integer(rd, uint64(in.Imm))
	case opFloat:
		e.float(rd, uint64(in.Imm), in.Size == 8)
	case opSlot:
		e.add(rd, asm.SP, e.local(e.Frame.Slot(in.Ref))+in.Imm)
	case opPage, opSymbol:
		e.put(asm.Inst{Op: asm.Adrp, Rd: rd})
		e.Reloc(obj.ARM64Page, instSize, in.Ref, in.Imm)
		if in.Op == opSymbol {
			e.put(asm.Inst{Op: asm.AddImm, Wide: true, Rd: rd, Rn: rd})
			e.Reloc(obj.ARM64Low12, instSize, in.Ref, in.Imm)
		}
	}
}

func (e encoder) float(rd asm.Reg, bits uint64, wide bool) {
	double := bits
	if !wide {
		double = math.Float64bits(float64(math.Float32frombits(uint32(bits))))
	}
	switch {
	case bits == 0:
		e.put(asm.Inst{Op: asm.ZeroQ, Rd: rd})
	case asm.FitsFloat(double):
		e.put(asm.Inst{Op: asm.FmovImm, Wide: wide, Rd: rd, Imm: int64(double)})
	case asm.ConstantLength(bits) == 1:
		// The other scratch register may be breaking a cycle of moves.
		e.integer(addressScratch, bits)
		e.put(asm.Inst{Op: asm.FmovToFloat, Wide: true, Rd: rd, Rn: addressScratch})
	default:
		e.Refer(codegen.Branch{Kind: loadLiteral, Reg: uint8(rd)}, e.Literal(bits))
	}
}

// EncodeFrame implements codegen.Encoder.
func (Machine) EncodeFrame(emitter *codegen.Emitter, step codegen.FrameStep) {
	e := encoder{emitter}
	size := e.local(e.Frame.Size)
	record := asm.Inst{Rd: asm.FP, Ra: asm.LR, Rn: asm.SP}
	isSmall := asm.LdpX.FitsOffset(size)
	switch step {
	case codegen.Enter:
		if record.Op = asm.StpX; isSmall {
			record.Mode, record.Imm = asm.PreIndex, -size
		} else {
			e.add(asm.SP, asm.SP, -size)
			e.SetFrame(obj.Frame{Top: int32(size)})
		}
		e.put(record)
		e.SetFrame(obj.Frame{Top: int32(size), Record: int32(size)})
		e.add(asm.FP, asm.SP, 0)
		e.SetFrame(e.BuiltFrame())
	case codegen.Leave:
		if record.Op = asm.LdpX; isSmall {
			record.Mode, record.Imm = asm.PostIndex, size
		}
		if e.put(record); !isSmall {
			e.SetFrame(obj.Frame{Top: int32(size)})
			e.add(asm.SP, asm.SP, size)
		}
		e.SetFrame(obj.Frame{})
	case codegen.Land:
		e.add(asm.SP, asm.FP, 0)
	case codegen.Return:
		e.put(asm.Inst{Op: asm.Ret})
	case codegen.Trap:
		e.put(asm.Inst{Op: asm.Brk})
	}
}

// Increment implements codegen.Encoder.
func (Machine) Increment() (code []byte, relocs []obj.Reloc) {
	for _, i := range [...]asm.Inst{
		{Op: asm.Adrp, Rd: addressScratch},
		{Op: asm.LdrX, Rd: scratch, Rn: addressScratch},
		{Op: asm.AddImm, Wide: true, Rd: scratch, Rn: scratch, Imm: 1},
		{Op: asm.StrX, Rd: scratch, Rn: addressScratch},
	} {
		code = appendInst(code, i)
	}
	return code, []obj.Reloc{{Kind: obj.ARM64Page}, {Offset: instSize, Kind: obj.ARM64Low12}, {Offset: 3 * instSize, Kind: obj.ARM64Low12}}
}

// Length implements codegen.Encoder.
func (Machine) Length([]byte) int32 { return instSize }
