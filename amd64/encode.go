package amd64

import (
	"math/bits"
	"slices"

	"quince/amd64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/obj"
)

type encoder struct{ *codegen.Emitter }

func (e encoder) put(inst asm.Inst) { e.Code = inst.Append(e.Code) }

// registers adds an instruction on two registers.
func (e encoder) registers(op asm.Op, size uint8, reg, rm asm.Reg) {
	e.put(asm.Inst{Op: op, Size: size, Reg: reg, RM: asm.R(rm)})
}

// fromLabel adds an instruction whose memory operand is at a label.
func (e encoder) fromLabel(inst asm.Inst, label codegen.Label) {
	inst.RM = asm.At(asm.RIP, 0)
	e.put(inst)
	e.Distance32(4+int32(inst.ImmSize()), label)
}

// fromSymbol adds an instruction whose memory operand, or branch target, is at a symbol.
func (e encoder) fromSymbol(inst asm.Inst, ref int32, offset int64) {
	inst.RM = asm.At(asm.RIP, 0)
	e.put(inst)
	back := int32(4)
	if inst.Op != asm.Call && inst.Op != asm.Jmp {
		back += int32(inst.ImmSize())
	}
	e.Reloc(obj.Rel32, back, ref, offset-int64(back))
}

// Encode implements codegen.Encoder.
func (Machine) Encode(emitter *codegen.Emitter, in *mach.Instr, operands []mach.Operand) {
	encoder{emitter}.encode(in, operands)
}

func (e encoder) encode(in *mach.Instr, operands []mach.Operand) {
	reg := func(i int) asm.Reg { return physical(operands[i].Reg) }
	switch in.Op {
	case opPlain, opMerge, opLea:
		e.wrapped(in, operands)
	case opDivide:
		if asm.Op(in.Code) == asm.Idiv {
			e.put(asm.Inst{Op: asm.SignRDX, Size: in.Size})
		} else {
			e.zero(asm.RDX)
		}
		e.wrapped(in, operands)
	case opSet:
		e.set(in, operands)
	case opSelect:
		e.wrapped(in, operands[3:])
		e.choose(asm.Cond(in.Cond), in.Width, reg(0), reg(1), reg(2))
	case opAddCarry:
		e.wrapped(in, operands[2:])
		e.move(reg(0), reg(1))
		e.put(asm.Inst{Op: asm.AdcImm, Size: in.Width, RM: asm.R(reg(0))})
	case opBlend:
		e.put(asm.Inst{Op: asm.Blendv, Reg: reg(0), RM: asm.R(reg(1)), Aux: reg(2), Imm: int64(reg(3) - asm.X0)})

	case opConstant:
		if in.Imm == 0 {
			e.zero(reg(0))
		} else {
			e.put(asm.Inst{Op: asm.MovImm, Size: 8, Reg: reg(0), Imm: in.Imm})
		}
	case opFarAddress:
		e.fromSymbol(asm.Inst{Op: asm.Lea, Size: 8, Reg: reg(0)}, in.Ref, 0)
		e.fromLabel(asm.Inst{Op: asm.Add, Size: 8, Reg: reg(0)}, e.Literal(uint64(in.Imm)))
	case opPointer:
		e.move(reg(0), asm.Reg(in.Code))
	case opCall:
		if in.Ref != 0 {
			e.fromSymbol(asm.Inst{Op: asm.Call}, in.Ref, 0)
		} else {
			e.put(asm.Inst{Op: asm.CallIndirect, RM: asm.R(reg(0))})
		}
	case opSyscall:
		e.put(asm.Inst{Op: asm.Syscall})
	case opCPUID:
		e.zero(asm.RCX)
		e.put(asm.Inst{Op: asm.Cpuid})
	case opResume:
		e.move(asm.RBP, reg(0))
		e.put(asm.Inst{Op: asm.JmpIndirect, RM: asm.R(reg(1))})
	case opSwitchStack:
		e.move(asm.RSP, reg(0))
		e.zero(asm.RBP)
		e.put(asm.Inst{Op: asm.CallIndirect, RM: asm.R(reg(1))})
	case opTableJump:
		e.fromLabel(asm.Inst{Op: asm.Lea, Size: 8, Reg: scratch}, e.Table(in.Ref))
		e.put(asm.Inst{Op: asm.Movsx32, Size: 8, Reg: reg(0), RM: asm.Indexed(scratch, reg(1), 4, 0)})
		e.registers(asm.Add, 8, reg(0), scratch)
		e.put(asm.Inst{Op: asm.JmpIndirect, RM: asm.R(reg(0))})
	}
}

// wrapped adds the asm.Inst that in describes.
func (e encoder) wrapped(in *mach.Instr, operands []mach.Operand) {
	last := func() asm.Reg {
		r := operands[len(operands)-1].Reg
		operands = operands[:len(operands)-1]
		return physical(r)
	}
	inst := asm.Inst{Op: asm.Op(in.Code), Size: in.Size, Reg: asm.RSP, RM: asm.At(asm.NoBase, int32(in.Imm)), Imm: in.Imm >> 32}
	if in.Mode&modeIndexed != 0 {
		inst.RM.Index, inst.RM.Scale = last(), 1<<in.Shift
	}
	switch in.Mode &^ modeIndexed {
	case modeRegister:
		inst.RM = asm.R(last())
	case modeBase:
		inst.RM.Base = last()
	case modeSlot:
		local := e.local(e.Frame.Slot(in.Ref) + inst.RM.Disp)
		inst.RM.Base, inst.RM.Disp = local.Base, local.Disp
	}
	if len(operands) > 0 {
		inst.Reg = physical(operands[0].Reg)
		inst.Aux = last()
	}

	switch {
	case in.Op == opLea:
		inst = shortenLea(inst)
	case in.Op == opMerge && !inst.RM.Memory && inst.RM.Base >= asm.X0:
		inst.Aux = inst.RM.Base
	case in.Op == opMerge:
		inst.Aux = floatScratch
	}
	switch {
	case in.Mode == modeSymbol:
		e.fromSymbol(inst, in.Ref, int64(inst.RM.Disp))
	case in.Mode == modeLiteral && in.Size == 16:
		e.fromLabel(inst, e.Literal(uint64(in.Imm), 0))
	case in.Mode == modeLiteral:
		e.fromLabel(inst, e.Literal(uint64(in.Imm)))
	default:
		e.put(inst)
	}
}

// shortenLea returns an addition or shift in place of a lea that only updates its own register.
func shortenLea(lea asm.Inst) asm.Inst {
	sum, result := lea.RM, lea.Reg
	short := asm.Inst{Op: asm.Add, Size: lea.Size, Reg: result, RM: asm.R(result)}
	switch {
	case sum.Scale == 0 && sum.Base == result:
		short.Op, short.Imm = asm.AddImm, int64(sum.Disp)
	case sum.Disp != 0:
		return lea
	case sum.Base == asm.NoBase && sum.Index == result:
		short.Op, short.Imm = asm.ShlImm, int64(bits.TrailingZeros8(sum.Scale))
	case sum.Scale == 1 && sum.Base == result:
		short.RM.Base = sum.Index
	case sum.Scale == 1 && sum.Index == result:
		short.RM.Base = sum.Base
	default:
		return lea
	}
	return short
}

// set clears the result before comparing if it can, which keeps the extension off the critical path.
func (e encoder) set(in *mach.Instr, operands []mach.Operand) {
	result, cond := physical(operands[0].Reg), asm.Cond(in.Cond)
	isSource := slices.ContainsFunc(operands[1:], func(o mach.Operand) bool { return o.Reg == operands[0].Reg })
	if !isSource {
		e.zero(result)
	}
	e.wrapped(in, operands[1:])
	set := func(cond asm.Cond, r asm.Reg) { e.put(asm.Inst{Op: asm.Set, Cond: cond, RM: asm.R(r)}) }
	switch cond {
	case floatEqual:
		set(asm.Equal, result)
		set(asm.NoParity, scratch)
		e.registers(asm.And, 1, result, scratch)
	case floatNotEqual:
		set(asm.NotEqual, result)
		set(asm.Parity, scratch)
		e.registers(asm.Or, 1, result, scratch)
	default:
		set(cond, result)
	}
	if isSource {
		e.registers(asm.Movzx8, 4, result, result)
	}
}

// choose sets result to x if cond holds and to y if not.
func (e encoder) choose(cond asm.Cond, size uint8, result, x, y asm.Reg) {
	if result == x || cond == floatEqual && result != y {
		cond, x, y = cond.Not(), y, x
	}
	e.move(result, y)
	cmov := func(cond asm.Cond, to, from asm.Reg) {
		e.put(asm.Inst{Op: asm.Cmov, Size: size, Cond: cond, Reg: to, RM: asm.R(from)})
	}
	switch {
	case result >= asm.X0:
		done := e.NewLabel()
		e.branch(cond.Not(), done)
		e.move(result, x)
		e.Bind(done)
	case cond == floatEqual:
		e.move(scratch, x)
		cmov(asm.Parity, scratch, result)
		cmov(asm.Equal, result, scratch)
	case cond == floatNotEqual:
		cmov(asm.NotEqual, result, x)
		cmov(asm.Parity, result, x)
	default:
		cmov(cond, result, x)
	}
}

// Increment implements codegen.Encoder.
func (Machine) Increment() (code []byte, relocs []obj.Reloc) {
	for _, inst := range [...]asm.Inst{
		{Op: asm.Mov, Size: 8, Reg: scratch, RM: asm.At(asm.RIP, 0)},
		{Op: asm.Lea, Size: 8, Reg: scratch, RM: asm.At(scratch, 1)},
		{Op: asm.Store, Size: 8, Reg: scratch, RM: asm.At(asm.RIP, 0)},
	} {
		if code = inst.Append(code); inst.Op != asm.Lea {
			relocs = append(relocs, obj.Reloc{Offset: int32(len(code)) - 4, Kind: obj.Rel32, Addend: -4})
		}
	}
	return code, relocs
}
