// Package arm64 selects and encodes instructions for 64-bit Arm: it is a codegen.Machine. It imports
// codegen, mach, ssa, obj and its own asm.
//
// Arguments and results are in x0 to x9 and d0 to d7. x16, x17 and d31 are scratch; x18, x29 and x30
// never hold values. The upper half of a register that holds 32 bits is arbitrary. The frame record
// is at the bottom of the frame, where both the stack and frame pointers point.
package arm64

import (
	"quince/arm64/asm"
	"quince/codegen"
	"quince/mach"
)

// Machine is the target.
type Machine struct{}

const (
	scratch        = asm.X0 + 16
	addressScratch = asm.X0 + 17 // for offsets too large for an instruction

	indirectCode  mach.Reg = 10
	syscallNumber mach.Reg = 8
)

func registers(first mach.Reg, ranges ...[2]int) (list []mach.Reg) {
	for _, r := range ranges {
		step := 1
		if r[1] < r[0] {
			step = -1
		}
		for n := r[0]; n != r[1]+step; n += step {
			list = append(list, first+mach.Reg(n))
		}
	}
	return list
}

var description = codegen.Description{
	Registers: mach.Registers{
		Allocatable: [...][]mach.Reg{
			registers(0, [2]int{10, 15}, [2]int{19, 28}, [2]int{9, 0}),
			registers(mach.FirstFloat, [2]int{8, 30}, [2]int{7, 0}),
		},
		Scratch: [...]mach.Reg{mach.Reg(scratch), mach.FirstFloat + 31},
		Args:    [...][]mach.Reg{registers(0, [2]int{0, 9}), registers(mach.FirstFloat, [2]int{0, 7})},
	},
	FunctionAlign:       16,
	LoopAlign:           16,
	LocalsAboveRecord:   true,
	IndexExcludesOffset: true,
}

// Describe implements codegen.Machine.
func (Machine) Describe() *codegen.Description { return &description }

// Most instructions are an asm.Inst, packed into a mach.Instr whose Op is opInst plus a bit for each
// register field that an operand fills, in this order. The other fields are the zero register.
const (
	hasRd  mach.Op = 1 << iota
	hasOld         // the value that Rd has beforehand, which fills no field
	hasRn
	hasRm
	hasRa
	rnIsSP
	fieldBits
)

const (
	// opInst with mach.UsesSlot accesses slot Ref at offset Imm. With another Ref, it accesses that
	// symbol at offset Imm, and Rn is the page of that address.
	opInst = mach.FirstTargetOp

	// Constants.

	opInteger = opInst + fieldBits + iota // Imm
	opFloat                               // the bits Imm, of Size bytes
	opPage                                // the page of symbol Ref plus Imm
	opSymbol                              // symbol Ref plus Imm
	opSlot                                // slot Ref plus Imm

	opBranch       // Code is the kind of codegen.Branch; Cond and Shift are its Cond and Bit
	opTableJump    // (index), through table Ref
	opCall         // symbol Ref
	opFramePointer // (result)
	opResume       // (frame pointer, code)
	opSwitchStack  // (top, code)
)

func pack(i asm.Inst, fields mach.Op) mach.Instr {
	in := mach.Instr{
		Op: opInst + fields, Code: uint16(i.Op), Size: 4, Cond: uint8(i.Cond),
		Mode: uint8(i.Mod) | uint8(i.Mode)<<4, Shift: i.Amount, Width: i.Flags, Imm: i.Imm,
	}
	if i.Wide {
		in.Size = 8
	}
	return in
}

func unpack(in *mach.Instr, operands []mach.Operand) asm.Inst {
	fields := in.Op - opInst
	next := func(field mach.Op) asm.Reg {
		if fields&field == 0 {
			return asm.ZR
		}
		r := operands[0].Reg
		operands = operands[1:]
		return asm.Reg(r)
	}
	i := asm.Inst{
		Op: asm.Op(in.Code), Wide: in.Size == 8, Cond: asm.Cond(in.Cond),
		Mod: asm.Modifier(in.Mode & 15), Mode: asm.Mode(in.Mode >> 4), Amount: in.Shift, Flags: in.Width, Imm: in.Imm,
	}
	i.Rd = next(hasRd)
	next(hasOld)
	i.Rn, i.Rm, i.Ra = next(hasRn), next(hasRm), next(hasRa)
	if fields&rnIsSP != 0 {
		i.Rn = asm.SP
	}
	return i
}
