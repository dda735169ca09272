package amd64

import (
	"quince/amd64/asm"
	"quince/codegen"
	"quince/mach"
)

// conditional is the Kind of a codegen.Branch that reads its Cond.
const conditional = 1

const shortBranchSize = 2

// EncodeBranch implements codegen.Encoder.
func (Machine) EncodeBranch(emitter *codegen.Emitter, in *mach.Instr, operands []mach.Operand, negate bool, to codegen.Label) {
	e, cond := encoder{emitter}, asm.Cond(in.Cond)
	if negate {
		cond = cond.Not()
	}
	e.wrapped(in, operands)
	e.branch(cond, to)
}

func (e encoder) branch(cond asm.Cond, to codegen.Label) {
	switch cond {
	case floatEqual:
		unordered := e.NewLabel()
		e.branch(asm.Parity, unordered)
		e.branch(asm.Equal, to)
		e.Bind(unordered)
	case floatNotEqual:
		e.branch(asm.NotEqual, to)
		e.branch(asm.Parity, to)
	default:
		e.Branch(codegen.Branch{Kind: conditional, Cond: uint8(cond)}, to)
	}
}

// BranchSize implements codegen.Encoder.
func (Machine) BranchSize(b codegen.Branch, distance int32) int32 {
	switch distance -= shortBranchSize; {
	case distance == int32(int8(distance)):
		return shortBranchSize
	case b.Kind == conditional:
		return 6
	}
	return 5
}

// AppendBranch implements codegen.Encoder.
func (Machine) AppendBranch(code []byte, b codegen.Branch, distance, size int32) []byte {
	short, long := asm.JmpShort, asm.Jmp
	if b.Kind == conditional {
		short, long = asm.JccShort, asm.Jcc
	}
	inst := asm.Inst{Op: long, Cond: asm.Cond(b.Cond), Imm: int64(distance - size)}
	if size == shortBranchSize {
		inst.Op = short
	}
	return inst.Append(code)
}

// AppendPadding implements codegen.Encoder.
func (Machine) AppendPadding(code []byte, size int32) []byte { return asm.AppendNops(code, int(size)) }
