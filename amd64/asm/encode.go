package asm

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// Append appends the instruction's bytes to code, with the shortest displacement and immediate that
// hold its operands. It panics if an operand does not fit.
func (i Inst) Append(code []byte) []byte {
	if i.Op == MovImm && i.Size == 8 {
		if i.Imm == int64(uint32(i.Imm)) {
			i.Size = 4
		} else if i.Imm == int64(int32(i.Imm)) {
			i.Op, i.RM = StoreImm, R(i.Reg)
		}
	}
	e := &encodings[i.Op]
	t := e.traits
	immSize := i.ImmSize()
	if !i.valid(t, immSize) {
		panic(fmt.Sprintf("amd64: cannot encode %+v", i))
	}

	prefix, opcode, digit := e.prefix, e.opcode, e.digit
	var rex uint8
	switch {
	case t&scalar != 0:
		prefix = pF3 + i.Size/8
	case t&compared != 0 && i.Size == 8, t&narrow != 0 && i.Size == 2:
		prefix = p66
	case t&wide != 0 && i.Size == 8:
		rex = rexW
	case t&bytes != 0 && i.Size == 1:
		opcode &^= 1
		t |= byteRM
		if t&useReg != 0 && i.Reg >= RSP {
			rex = rexPresent // without it, these would be AH to BH
		}
	}
	if t&immShrink != 0 && immSize == 1 && i.Size != 1 {
		opcode += 2
	}
	if t&immOne != 0 && immSize == 0 {
		opcode += 0x10
	}
	if t&useCond != 0 {
		opcode += uint8(i.Cond)
	}
	if t&inOpcode != 0 {
		opcode += i.Reg.low()
		rex |= i.Reg.high() * rexB
	}
	if t&useReg != 0 {
		digit = i.Reg.low()
		rex |= i.Reg.high() * rexR
	}
	if t&useRM != 0 {
		rex |= i.RM.Base.high() * rexB
		if i.RM.Scale != 0 {
			rex |= i.RM.Index.high() * rexX
		}
		if t&byteRM != 0 && !i.RM.Memory && i.RM.Base >= RSP {
			rex |= rexPresent
		}
	}

	if t&vex != 0 {
		var aux uint8
		if t&useAux != 0 {
			aux = uint8(i.Aux & 15)
		}
		if t&long != 0 && i.Size != 16 {
			prefix |= 1 << 2 // the L bit lies above it
		}
		code = appendVEX(code, prefix, e.opmap, rex, aux)
	} else {
		code = appendLegacy(code, prefix, e.opmap, rex)
	}
	code = append(code, opcode)
	if t&useRM != 0 {
		code = i.RM.appendModRM(code, digit)
	}
	imm := i.Imm
	if t&immReg != 0 {
		imm <<= 4
	}
	for range immSize {
		code = append(code, byte(imm))
		imm >>= 8
	}
	return code
}

// ImmSize returns how many bytes of immediate end the instruction. A displacement comes just before.
func (i *Inst) ImmSize() int {
	t := encodings[i.Op].traits
	switch {
	case t&immOne != 0 && i.Imm == 1:
		return 0
	case t&imm8 != 0, t&immShrink != 0 && i.signedImm() == int64(int8(i.Imm)):
		return 1
	case t&imm32 != 0:
		return 4
	case i.Op == MovImm:
		return int(i.Size)
	case t&immSized != 0:
		return int(min(i.Size, 4))
	}
	return 0
}

// signedImm returns Imm as a signed number of Size bytes, so that callers may give either sign.
func (i *Inst) signedImm() int64 {
	unused := (64 - 8*i.Size) & 63
	return i.Imm << unused >> unused
}

func (r Reg) low() uint8  { return uint8(r & 7) }
func (r Reg) high() uint8 { return uint8(r >> 3 & 1) }

func (r Reg) is(float bool) bool {
	if float {
		return r-X0 < 16
	}
	return r < X0
}

func (i *Inst) valid(t trait, immSize int) bool {
	switch {
	case t&(useReg|inOpcode) != 0 && !i.Reg.is(t&floatReg != 0),
		t&useAux != 0 && !i.Aux.is(t&floatReg != 0),
		t&useRM != 0 && !i.RM.valid(t),
		t&(wide|scalar|compared) != 0 && i.Size != 4 && i.Size != 8 && (t&bytes == 0 || i.Size != 1 && i.Size != 2):
		return false
	case t&immSized != 0 && i.Size < 8:
		return i.Imm == i.signedImm() || i.Imm>>(8*i.Size) == 0
	}
	unused := 64 - 8*immSize
	return immSize == 0 || i.Imm<<unused>>unused == i.Imm
}

func (o *Operand) valid(t trait) bool {
	if !o.Memory {
		return t&onlyMem == 0 && o.Base.is(t&floatRM != 0) && o.Scale == 0
	}
	if o.Scale != 0 && (o.Scale > 8 || o.Scale&(o.Scale-1) != 0 || o.Index >= X0 || o.Index == RSP || o.Base == RIP) {
		return false
	}
	return t&onlyReg == 0 && (o.Base < X0 || o.Base == RIP || o.Base == NoBase)
}

func appendLegacy(code []byte, prefix, opmap, rex uint8) []byte {
	if prefix != 0 {
		code = append(code, [...]byte{p66: 0x66, pF3: 0xf3, pF2: 0xf2}[prefix])
	}
	if rex != 0 {
		code = append(code, rexPresent|rex)
	}
	return append(code, [...]string{map0F: "\x0f", map38: "\x0f\x38", map3A: "\x0f\x3a"}[opmap]...)
}

func appendVEX(code []byte, prefix, opmap, rex, aux uint8) []byte {
	tail := ^aux&15<<3 | prefix
	if opmap == map0F && rex&^rexR == 0 {
		return append(code, 0xc5, ^rex&rexR<<5|tail)
	}
	return append(code, 0xc4, ^rex<<5|opmap, rex&rexW<<4|tail)
}

// appendModRM appends the ModRM byte and the SIB byte and displacement that it calls for.
func (o *Operand) appendModRM(code []byte, digit uint8) []byte {
	const hasSIB, noIndex, bareDisp = 4, 4, 5
	if !o.Memory {
		return append(code, 0xc0|digit<<3|o.Base.low())
	}
	base, mod, dispSize := o.Base.low(), uint8(2), 4
	switch {
	case o.Base >= RIP:
		base, mod = bareDisp, 0
	case o.Disp == 0 && base != bareDisp:
		mod, dispSize = 0, 0
	case o.Disp == int32(int8(o.Disp)):
		mod, dispSize = 1, 1
	}
	modRM := mod<<6 | digit<<3
	switch {
	case o.Scale != 0:
		code = append(code, modRM|hasSIB, uint8(bits.TrailingZeros8(o.Scale))<<6|o.Index.low()<<3|base)
	case base == hasSIB || o.Base == NoBase:
		code = append(code, modRM|hasSIB, noIndex<<3|base)
	default:
		code = append(code, modRM|base)
	}
	switch dispSize {
	case 1:
		return append(code, byte(o.Disp))
	case 4:
		return binary.LittleEndian.AppendUint32(code, uint32(o.Disp))
	}
	return code
}

// nops holds the no-operation of each length that Intel's and AMD's manuals recommend.
var nops = [...]string{
	1:  "\x90",
	2:  "\x66\x90",
	3:  "\x0f\x1f\x00",
	4:  "\x0f\x1f\x40\x00",
	5:  "\x0f\x1f\x44\x00\x00",
	6:  "\x66\x0f\x1f\x44\x00\x00",
	7:  "\x0f\x1f\x80\x00\x00\x00\x00",
	8:  "\x0f\x1f\x84\x00\x00\x00\x00\x00",
	9:  "\x66\x0f\x1f\x84\x00\x00\x00\x00\x00",
	10: "\x66\x2e\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

// AppendNops appends n bytes that do nothing, in few instructions.
func AppendNops(code []byte, n int) []byte {
	for n > 0 {
		nop := nops[min(n, len(nops)-1)]
		code = append(code, nop...)
		n -= len(nop)
	}
	return code
}
