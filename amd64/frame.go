package amd64

import (
	"slices"

	"quince/amd64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/obj"
)

// A frame is the return address, the caller's RBP, at which RBP points, and the locals down to RSP.

// EncodeFrame implements codegen.Encoder.
func (Machine) EncodeFrame(emitter *codegen.Emitter, step codegen.FrameStep) {
	e, size := encoder{emitter}, emitter.Frame.Size
	switch step {
	case codegen.Enter:
		e.put(asm.Inst{Op: asm.Push, Reg: asm.RBP})
		e.SetFrame(obj.Frame{Top: 16, Record: 16})
		e.move(asm.RBP, asm.RSP)
		e.SetFrame(e.BuiltFrame())
		if size != 0 {
			e.put(asm.Inst{Op: asm.SubImm, Size: 8, RM: asm.R(asm.RSP), Imm: int64(size)})
		}
	case codegen.Leave:
		if size != 0 {
			e.put(asm.Inst{Op: asm.Leave})
		} else {
			e.put(asm.Inst{Op: asm.Pop, Reg: asm.RBP})
		}
		e.SetFrame(obj.Frame{})
	case codegen.Land:
		e.put(asm.Inst{Op: asm.Lea, Size: 8, Reg: asm.RSP, RM: asm.At(asm.RBP, -size)})
	case codegen.Return:
		e.put(asm.Inst{Op: asm.Ret})
	case codegen.Trap:
		e.put(asm.Inst{Op: asm.Ud2})
	}
}

// EncodeTailCall implements codegen.Encoder.
func (Machine) EncodeTailCall(emitter *codegen.Emitter, ref int32) {
	encoder{emitter}.fromSymbol(asm.Inst{Op: asm.Jmp}, ref, 0)
}

// local addresses the frame, from whichever end allows a one-byte displacement.
func (e encoder) local(offset int32) asm.Operand {
	fromFP := offset + e.Frame.FromFP
	if fromFP < -128 && offset < 128 {
		return asm.At(asm.RSP, offset)
	}
	return asm.At(asm.RBP, fromFP)
}

// EncodeMoves implements codegen.Encoder. It may change the flags, which are never live here.
func (Machine) EncodeMoves(emitter *codegen.Emitter, moves []mach.Move) {
	e := encoder{emitter}
	for i, m := range moves {
		switch {
		case m.From == mach.Remat:
			if earlier := repeats(moves[:i], m); earlier >= 0 { // as the padding of a call does, in a third of the bytes
				e.move(physical(m.To.Reg()), physical(moves[earlier].To.Reg()))
			} else {
				e.encode(e.Constant(m.V), []mach.Operand{{Reg: m.To.Reg()}})
			}
		case m.From.IsSlot():
			e.spillAccess(asm.Mov, asm.LoadFloat, asm.Load128, m.To, m.From)
		case m.To.IsSlot():
			e.spillAccess(asm.Store, asm.StoreFloat, asm.Store128, m.From, m.To)
		default:
			e.move(physical(m.To.Reg()), physical(m.From.Reg()))
		}
	}
}

// repeats returns the earlier move that has left the same constant in a register, or -1.
func repeats(earlier []mach.Move, m mach.Move) int {
	for i, first := range earlier {
		if first.From == mach.Remat && first.V == m.V && !slices.ContainsFunc(earlier[i+1:], func(later mach.Move) bool { return later.To == first.To }) {
			return i
		}
	}
	return -1
}

func (e encoder) spillAccess(op, floatOp, vectorOp asm.Op, reg, slot mach.Loc) {
	offset := e.Frame.Spill(slot.Slot())
	if reg.Reg().Class() == mach.FloatClass {
		if op = floatOp; e.Frame.Vectors != 0 {
			op, offset = vectorOp, e.Frame.VectorSpill(slot.Slot())
		}
	}
	e.put(asm.Inst{Op: op, Size: 8, Reg: physical(reg.Reg()), RM: e.local(offset)})
}

// move copies a register and leaves the flags alone.
func (e encoder) move(to, from asm.Reg) {
	switch {
	case to == from:
	case to >= asm.X0:
		e.registers(asm.Movaps, 8, to, from)
	default:
		e.registers(asm.Mov, 8, to, from)
	}
}

func (e encoder) zero(r asm.Reg) {
	if r >= asm.X0 {
		e.put(asm.Inst{Op: asm.Xorps, Reg: r, Aux: r, RM: asm.R(r)})
	} else {
		e.registers(asm.Xor, 4, r, r)
	}
}
