package arm64

import (
	"encoding/binary"
	"strings"

	"quince/arm64/asm"
	"quince/codegen"
	"quince/mach"
	"quince/obj"
)

// The kinds of codegen.Branch. Those that test for zero have the condition EQ or NE.
const (
	jump = iota
	branchIf
	branchIfZero32
	branchIfZero64
	branchIfBitZero
	loadAddress // into addressScratch
	loadLiteral // a double, into Reg
)

// EncodeBranch implements codegen.Encoder.
func (Machine) EncodeBranch(e *codegen.Emitter, in *mach.Instr, operands []mach.Operand, negate bool, to codegen.Label) {
	b := codegen.Branch{Kind: uint8(in.Code), Cond: in.Cond, Bit: in.Shift}
	if negate {
		b.Cond ^= 1
	}
	if len(operands) > 0 {
		b.Reg = uint8(operands[0].Reg)
	}
	e.Branch(b, to)
}

// near returns b as one instruction.
func near(b codegen.Branch, distance int32) asm.Inst {
	i := asm.Inst{Op: asm.B, Imm: int64(distance), Rn: asm.Reg(b.Reg)}
	switch b.Kind {
	case branchIf:
		i.Op, i.Cond = asm.BCond, asm.Cond(b.Cond)
	case branchIfZero32, branchIfZero64:
		i.Op, i.Wide = [...]asm.Op{asm.EQ: asm.Cbz, asm.NE: asm.Cbnz}[b.Cond], b.Kind == branchIfZero64
	case branchIfBitZero:
		i.Op, i.Amount = [...]asm.Op{asm.EQ: asm.Tbz, asm.NE: asm.Tbnz}[b.Cond], b.Bit
	case loadAddress:
		i.Op, i.Rd = asm.Adr, addressScratch
	case loadLiteral:
		i.Op, i.Rd = asm.LdrLitD, asm.Reg(b.Reg)
	}
	return i
}

// farStep is the largest immediate of an addition, by which a far address is reached.
const farStep = 0xfff << 12

// BranchSize implements codegen.Encoder.
func (Machine) BranchSize(b codegen.Branch, distance int32) int32 {
	switch {
	case b.Kind == jump || near(b, 0).Op.Reaches(int64(distance)):
		return instSize
	case b.Kind < loadAddress:
		return 2 * instSize
	}
	// The pool follows the code, so the distance is positive.
	size := (2 + distance/farStep) * instSize
	if b.Kind == loadLiteral {
		size += instSize
	}
	return size
}

// AppendBranch implements codegen.Encoder.
func (Machine) AppendBranch(code []byte, b codegen.Branch, distance, size int32) []byte {
	if size == instSize {
		return appendInst(code, near(b, distance))
	}
	if b.Kind < loadAddress {
		b.Cond ^= 1
		code = appendInst(code, near(b, size))
		return appendInst(code, asm.Inst{Op: asm.B, Imm: int64(distance - instSize)})
	}
	if b.Kind == loadLiteral {
		size -= instSize
	}
	code = appendInst(code, asm.Inst{Op: asm.Adr, Rd: addressScratch, Imm: int64(distance & 0xfff)})
	for distance &^= 0xfff; size > instSize; size -= instSize {
		step := min(distance, farStep)
		code = appendInst(code, asm.Inst{Op: asm.AddImm, Wide: true, Rd: addressScratch, Rn: addressScratch, Imm: int64(step)})
		distance -= step
	}
	if b.Kind == loadLiteral {
		code = appendInst(code, asm.Inst{Op: asm.LdrD, Rd: asm.Reg(b.Reg), Rn: addressScratch})
	}
	return code
}

// AppendPadding implements codegen.Encoder.
func (Machine) AppendPadding(code []byte, size int32) []byte {
	for range size / instSize {
		code = appendInst(code, asm.Inst{Op: asm.Nop})
	}
	return code
}

// Text implements codegen.Encoder.
func (Machine) Text(code []byte, offset int32, relocs []obj.Reloc, label func(int64) string) (string, int) {
	word := binary.LittleEndian.Uint32(code)
	if len(relocs) == 0 || relocs[0].Offset != offset {
		return asm.Text(word, label), instSize
	}
	symbol := codegen.SymbolText(relocs[0].Target, relocs[0].Addend)
	text := asm.Text(word, func(int64) string { return symbol })
	if relocs[0].Kind != obj.ARM64Low12 {
		return text, instSize
	}
	if address, isAccess := strings.CutSuffix(text, "]"); isAccess {
		return address + ", :lo12:" + symbol + "]", instSize
	}
	return text[:strings.LastIndexByte(text, '#')] + ":lo12:" + symbol, instSize
}
