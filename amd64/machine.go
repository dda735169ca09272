// Package amd64 is the codegen.Machine for x86-64-v3: machine operations of the IR go in, and
// instructions come out. It imports codegen, the packages that codegen names, and its own encoder.
//
// Two invariants hold throughout. A register that holds a 32-bit value has zeros in its upper half,
// so widening one and indexing by one are free. And flags never pass from one mach.Instr to the next:
// a comparison is part of the branch or select that reads it, so anything else may change them.
package amd64

import (
	"quince/amd64/asm"
	"quince/codegen"
	"quince/mach"
)

// Machine is the target.
type Machine struct{}

const (
	rax, rbx, rcx, rdx = mach.Reg(asm.RAX), mach.Reg(asm.RBX), mach.Reg(asm.RCX), mach.Reg(asm.RDX)
	rsi, rdi           = mach.Reg(asm.RSI), mach.Reg(asm.RDI)
	r8, r9, r10        = mach.Reg(asm.R8), mach.Reg(asm.R9), mach.Reg(asm.R10)
	r12, r13, r14, r15 = mach.Reg(asm.R12), mach.Reg(asm.R13), mach.Reg(asm.R14), mach.Reg(asm.R15)

	scratch = asm.R11 // which a system call destroys anyway
	// floatScratch is so rarely written that reading it makes an instruction wait for nothing.
	floatScratch = asm.X0 + 15
)

var description = codegen.Description{
	Registers: mach.Registers{
		Allocatable: [...][]mach.Reg{
			{rax, rbx, rcx, r14, r15, r10, r9, r8, r12, r13, rdx, rsi, rdi},
			xmm(7, 6, 5, 4, 3, 2, 8, 9, 10, 11, 12, 13, 14, 1, 0),
		},
		Scratch: [...]mach.Reg{mach.Reg(scratch), mach.FirstFloat + mach.Reg(floatScratch-asm.X0)},
		Args:    [...][]mach.Reg{{rdi, rsi, rdx, rcx, r8, r9, r10, rbx, r12, r13}, xmm(0, 1, 2, 3, 4, 5, 6, 7)},
	},
	FunctionAlign: 8,
	LoopAlign:     32,
}

func xmm(numbers ...mach.Reg) []mach.Reg {
	for i := range numbers {
		numbers[i] += mach.FirstFloat
	}
	return numbers
}

// Describe implements codegen.Machine.
func (Machine) Describe() *codegen.Description { return &description }

func physical(r mach.Reg) asm.Reg {
	if r >= mach.FirstFloat {
		return asm.X0 + asm.Reg(r.Number())
	}
	return asm.Reg(r)
}

// The instructions. Most wrap one asm.Inst, whose operation is in Code and whose RM is described by
// Mode and takes the last operands. Of the operands before those, the first is its Reg and the last
// its Aux; with none, Reg is RSP. Imm holds its immediate above its 32-bit displacement.
const (
	opPlain    = mach.FirstTargetOp + iota // just the asm.Inst
	opMerge                                // one whose Aux only supplies the upper part of the result
	opLea                                  // one that becomes an addition or shift if its registers allow
	opDivide                               // one that first extends RAX into RDX
	opBranch                               // one that compares, and a branch on Cond
	opSet                                  // a result, and one that compares: result = Cond
	opSelect                               // result, x, y, and one that compares: result = Cond ? x : y, of Width bytes
	opAddCarry                             // result, x, and one that compares: result = x + the carry flag, of Width bytes
	opBlend                                // result, x, y, mask: result = mask ? x : y

	opConstant   // result = Imm
	opFarAddress // result = the symbol Ref plus all 64 bits of Imm
	opPointer    // result = the register Code, which is RBP or RSP
	opCall       // of the symbol Ref, or else of the first operand
	opSyscall
	opCPUID
	opResume
	opSwitchStack
	opTableJump // temporary, index; Ref is the table
)

// The values of Instr.Mode.
const (
	modeRegister = iota
	modeBase     // a register plus the displacement
	modeAbsolute // the displacement
	modeSlot     // the frame slot Ref plus the displacement
	modeSymbol   // the symbol Ref plus the displacement
	modeLiteral  // read-only memory that holds all 64 bits of Imm, and zeros if Size is 16

	modeIndexed = 8 // adds a last operand, shifted left by Shift, to one of the first three addresses
)

// These extend asm.Cond with the outcomes of a floating-point comparison that take two flags.
const (
	floatEqual asm.Cond = asm.Greater + 1 + iota
	floatNotEqual
)
