package asm

import "fmt"

// Encode returns the instruction's word. It panics if an operand does not fit.
func (i Inst) Encode() uint32 {
	var p packer
	word := p.pack(&i)
	if p.bad {
		panic(fmt.Sprintf("arm64: cannot encode %+v", i))
	}
	return word
}

// packer turns operands into fields and remembers whether any was out of range.
type packer struct{ bad bool }

func (p *packer) need(ok bool) {
	if !ok {
		p.bad = true
	}
}

// x is the field of a general register where 31 means ZR.
func (p *packer) x(r Reg) uint32 {
	p.need(r <= ZR)
	return uint32(r)
}

// sp is the field of a general register where 31 means SP.
func (p *packer) sp(r Reg) uint32 {
	if r == SP {
		return 31
	}
	p.need(r < ZR)
	return uint32(r)
}

// result is the field of a destination that may be SP unless the instruction sets the flags.
func (p *packer) result(r Reg, flags bool) uint32 {
	if flags {
		return p.x(r)
	}
	return p.sp(r)
}

func (p *packer) v(r Reg) uint32 {
	p.need(r-V0 < 32)
	return uint32(r - V0)
}

// transfer is the field of the register that a load or store moves.
func (p *packer) transfer(r Reg, word uint32) uint32 {
	if word&vector != 0 {
		return p.v(r)
	}
	return p.x(r)
}

func (p *packer) unsigned(value int64, width uint8) uint32 {
	p.need(fitsUnsigned(value, 0, width))
	return uint32(value)
}

func (p *packer) signed(value int64, scale, width uint8) uint32 {
	p.need(fitsSigned(value, scale, width))
	return uint32(value>>scale) & (1<<width - 1)
}

func (p *packer) pack(i *Inst) uint32 {
	e := &encodings[i.Op]
	word, size := e.bits, uint32(32)
	if i.Wide {
		word, size = word^e.wide, 64
	}
	amount, cond := uint32(i.Amount), uint32(i.Cond)<<12
	p.need(i.Cond <= AL && i.Flags < 16 && (amount < size || e.form == formBranchBit))

	switch e.form {
	case formArith:
		if i.Mod >= UXTB || i.Rn == SP || i.Rd == SP {
			return word | p.extended(i, word&setFlags != 0)
		}
		p.need(i.Mod != ROR)
		fallthrough
	case formLogical:
		p.need(i.Mod <= ROR)
		return word | uint32(i.Mod)<<22 | p.x(i.Rm)<<16 | amount<<10 | p.x(i.Rn)<<5 | p.x(i.Rd)
	case formArithImm:
		imm := i.Imm
		if imm > 0xfff && imm&0xfff == 0 {
			word, imm = word|1<<22, imm>>12
		}
		return word | p.unsigned(imm, 12)<<10 | p.sp(i.Rn)<<5 | p.result(i.Rd, word&setFlags != 0)
	case formLogicalImm:
		mask, ok := bitmask(uint64(i.Imm), i.Wide)
		p.need(ok)
		return word | mask<<10 | p.x(i.Rn)<<5 | p.result(i.Rd, i.Op == AndsImm)
	case formMoveWide:
		p.need(amount%16 == 0)
		return word | amount/16<<21 | p.unsigned(i.Imm, 16)<<5 | p.x(i.Rd)

	case formShiftLeft:
		return word | p.bitField(i, -amount&(size-1), size-1-amount)
	case formShiftRight:
		return word | p.bitField(i, amount, size-1)
	case formExtractField:
		p.need(i.Imm > 0 && i.Imm <= int64(size-amount))
		return word | p.bitField(i, amount, amount+uint32(i.Imm)-1)
	case formInsertField:
		p.need(i.Imm > 0 && i.Imm <= int64(size-amount))
		return word | p.bitField(i, -amount&(size-1), uint32(i.Imm)-1)
	case formRotate:
		return word | p.bitField(i, p.x(i.Rn), amount)
	case formExtr:
		return word | p.bitField(i, p.x(i.Rm), amount)

	case formMultiply:
		word |= p.x(i.Ra) << 10
		fallthrough
	case formBinary:
		word |= p.x(i.Rm) << 16
		fallthrough
	case formUnary:
		return word | p.x(i.Rn)<<5 | p.x(i.Rd)
	case formSelect:
		return word | p.x(i.Rm)<<16 | cond | p.x(i.Rn)<<5 | p.x(i.Rd)
	case formCondCompare:
		return word | p.x(i.Rm)<<16 | cond | p.x(i.Rn)<<5 | uint32(i.Flags)
	case formCondCompareImm:
		return word | p.unsigned(i.Imm, 5)<<16 | cond | p.x(i.Rn)<<5 | uint32(i.Flags)

	case formMemory:
		return word | p.address(i, e.log2) | p.sp(i.Rn)<<5 | p.transfer(i.Rd, word)
	case formPair:
		p.need(i.Mode != Indexed)
		mode := [...]uint32{Offset: 2, PreIndex: 3, PostIndex: 1}[i.Mode]
		word |= mode<<23 | p.signed(i.Imm, e.log2, 7)<<15
		return word | p.transfer(i.Ra, word)<<10 | p.sp(i.Rn)<<5 | p.transfer(i.Rd, word)
	case formLiteral:
		return word | p.signed(i.Imm, 2, 19)<<5 | p.transfer(i.Rd, word)
	case formAdr:
		return word | splitDistance(p.signed(i.Imm, 0, 21)) | p.x(i.Rd)
	case formAdrp:
		return word | splitDistance(p.signed(i.Imm, 12, 21)) | p.x(i.Rd)

	case formBranch:
		return word | p.signed(i.Imm, 2, 26)
	case formBranchCond:
		return word | p.signed(i.Imm, 2, 19)<<5 | uint32(i.Cond)
	case formBranchZero:
		return word | p.signed(i.Imm, 2, 19)<<5 | p.x(i.Rn)
	case formBranchBit:
		p.need(amount < 64)
		return word | amount>>5<<31 | amount&31<<19 | p.signed(i.Imm, 2, 14)<<5 | p.x(i.Rn)
	case formBranchReg:
		return word | p.x(i.Rn)<<5
	case formException:
		return word | p.unsigned(i.Imm, 16)<<5

	case formFloatMultiply:
		return word | p.v(i.Rm)<<16 | p.v(i.Ra)<<10 | p.v(i.Rn)<<5 | p.v(i.Rd)
	case formFloatSelect:
		word |= cond
		fallthrough
	case formFloatBinary:
		word |= p.v(i.Rm) << 16
		fallthrough
	case formFloatUnary:
		return word | p.v(i.Rn)<<5 | p.v(i.Rd)
	case formFloatCondCompare:
		word |= cond | uint32(i.Flags)
		fallthrough
	case formFloatCompare:
		word |= p.v(i.Rm) << 16
		fallthrough
	case formFloatCompareZero:
		return word | p.v(i.Rn)<<5
	case formFloatImm:
		p.need(FitsFloat(uint64(i.Imm)))
		return word | uint32(i.Imm>>56&0x80|i.Imm>>48&0x7f)<<13 | p.v(i.Rd)
	case formToFloat:
		return word | p.x(i.Rn)<<5 | p.v(i.Rd)
	case formToInt:
		return word | p.v(i.Rn)<<5 | p.x(i.Rd)
	case formVectorMove:
		return word | p.v(i.Rn)<<16 | p.v(i.Rn)<<5 | p.v(i.Rd)
	case formVectorShift:
		if p.need(amount > 0 && amount < 32); i.Op == Ushr4S {
			amount = 32 - amount
		}
		return word | amount<<16 | p.v(i.Rn)<<5 | p.v(i.Rd)
	case formVectorZero:
		return word | p.v(i.Rd)
	}
	return word
}

// extended packs the operands of the only register form of add and sub that can name SP.
func (p *packer) extended(i *Inst, flags bool) uint32 {
	mod := i.Mod
	if mod == LSL {
		mod = UXTW
		if i.Wide {
			mod = UXTX
		}
	}
	p.need(mod >= UXTB && mod <= SXTX && i.Amount <= 4)
	return 1<<21 | p.x(i.Rm)<<16 | uint32(mod-UXTB)<<13 | uint32(i.Amount)<<10 | p.sp(i.Rn)<<5 | p.result(i.Rd, flags)
}

func (p *packer) bitField(i *Inst, immr, imms uint32) uint32 {
	return immr<<16 | imms<<10 | p.x(i.Rn)<<5 | p.x(i.Rd)
}

// address packs everything about a single load's or store's address but its base.
func (p *packer) address(i *Inst, log2 uint8) uint32 {
	switch i.Mode {
	case Indexed:
		mod := i.Mod
		if mod == LSL {
			mod = UXTX
		}
		p.need(mod == UXTW || mod == UXTX || mod == SXTW || mod == SXTX)
		p.need(i.Amount == 0 || i.Amount == log2)
		return 1<<21 | p.x(i.Rm)<<16 | uint32(mod-UXTB)<<13 | uint32(min(i.Amount, 1))<<12 | 2<<10
	case PreIndex:
		return p.signed(i.Imm, 0, 9)<<12 | 3<<10
	case PostIndex:
		return p.signed(i.Imm, 0, 9)<<12 | 1<<10
	}
	if fitsUnsigned(i.Imm, log2, 12) {
		return 1<<24 | uint32(i.Imm>>log2)<<10
	}
	return p.signed(i.Imm, 0, 9) << 12
}

// splitDistance places the 21-bit distance of adr and adrp.
func splitDistance(d uint32) uint32 { return d&3<<29 | d>>2<<5 }
