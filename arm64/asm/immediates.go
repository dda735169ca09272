package asm

import "math/bits"

func fitsUnsigned(value int64, scale, width uint8) bool {
	return uint64(value)&^((1<<width-1)<<scale) == 0
}

func fitsSigned(value int64, scale, width uint8) bool {
	return fitsUnsigned(value+1<<(scale+width-1), scale, width)
}

// FitsAdd reports whether AddImm and its kin can hold imm: 12 bits, shifted left by 0 or 12.
func FitsAdd(imm int64) bool { return fitsUnsigned(imm, 0, 12) || fitsUnsigned(imm, 12, 12) }

// FitsLogical reports whether AndImm and its kin can hold imm. If not wide, its low half counts.
func FitsLogical(imm uint64, wide bool) bool {
	_, ok := bitmask(imm, wide)
	return ok
}

// FitsFloat reports whether FmovImm can hold the double with these bits: ±(16..31)/16 × 2^(-3..4).
func FitsFloat(double uint64) bool {
	exponent := double >> 54 & 0x1ff
	return double<<16 == 0 && (exponent == 0x100 || exponent == 0x0ff)
}

// FitsOffset reports whether the load or store op, single or paired, takes offset in Offset mode.
func (op Op) FitsOffset(offset int64) bool {
	e := &encodings[op]
	if e.form == formPair {
		return fitsSigned(offset, e.log2, 7)
	}
	return fitsUnsigned(offset, e.log2, 12) || fitsSigned(offset, 0, 9)
}

// Reaches reports whether op, a branch or another PC-relative operation, spans distance bytes.
func (op Op) Reaches(distance int64) bool {
	switch encodings[op].form {
	case formBranch:
		return fitsSigned(distance, 2, 26)
	case formBranchBit:
		return fitsSigned(distance, 2, 14)
	case formAdr:
		return fitsSigned(distance, 0, 21)
	case formAdrp:
		return fitsSigned(distance, 12, 21)
	}
	return fitsSigned(distance, 2, 19)
}

// bitmask returns the N:immr:imms field of a logical immediate, which is a rotated run of ones in an
// element of 2 to 64 bits that repeats through the register.
func bitmask(value uint64, wide bool) (field uint32, ok bool) {
	if !wide {
		value = value<<32 | value&0xffffffff
	}
	if value == 0 || ^value == 0 {
		return 0, false
	}
	// Rotate until a run starts at bit 0 and bit 63 is clear: the ones at the bottom and the zeros at
	// the top then make up one element.
	rotation := bits.TrailingZeros64(value&(value+1)) & 63
	aligned := bits.RotateLeft64(value, -rotation)
	ones := bits.TrailingZeros64(^aligned)
	size := ones + bits.LeadingZeros64(aligned)
	if bits.RotateLeft64(value, size) != value {
		return 0, false
	}
	immr := -rotation & (size - 1)
	imms := (-2*size | (ones - 1)) & 63
	return uint32(size>>6<<12 | immr<<6 | imms), true
}

// AppendConstant appends a short sequence, of one to four instructions, that sets rd to value and
// leaves the flags alone. For a 32-bit constant, pass it zero-extended.
func AppendConstant(code []uint32, rd Reg, value uint64) []uint32 {
	wide, ones := value>>32 != 0, ^uint64(0)
	if !wide {
		ones >>= 32
	}
	// One instruction sets rd to seed, and a movk mends each halfword that is still wrong.
	first := moveWide(Movz, value)
	seed := uint64(first.Imm) << first.Amount
	try := func(inst Inst, result uint64) {
		if halfwords(result^value) < halfwords(seed^value) {
			first, seed = inst, result
		}
	}
	tryMask := func(mask uint64) {
		if FitsLogical(mask, wide) {
			try(Inst{Op: OrrImm, Rn: ZR, Imm: int64(mask)}, mask)
		}
	}
	inverted := moveWide(Movn, value^ones)
	try(inverted, uint64(inverted.Imm)<<inverted.Amount^ones)
	tryMask(value)
	if halfwords(seed^value) > 1 {
		tryMask(value<<32 | value&0xffffffff)
		tryMask(value>>32<<32 | value>>32)
		for shift := 0; shift < 64; shift += 16 {
			half := uint64(0xffff) << shift
			tryMask(value | half)
			tryMask(value &^ half)
			tryMask(value >> shift & 0xffff * 0x0001000100010001)
		}
	}
	first.Rd, first.Wide = rd, wide
	code = append(code, first.Encode())
	for shift := uint8(0); shift < 64; shift += 16 {
		if (seed^value)>>shift&0xffff != 0 {
			code = append(code, Inst{Op: Movk, Wide: wide, Rd: rd, Amount: shift, Imm: int64(value >> shift & 0xffff)}.Encode())
		}
	}
	return code
}

// ConstantLength returns how many instructions AppendConstant uses for value.
func ConstantLength(value uint64) int {
	var code [4]uint32
	return len(AppendConstant(code[:0], X0, value))
}

// moveWide returns op with the lowest halfword of value that is not zero.
func moveWide(op Op, value uint64) Inst {
	shift := uint8(bits.TrailingZeros64(value) & 48)
	return Inst{Op: op, Amount: shift, Imm: int64(value >> shift & 0xffff)}
}

// halfwords counts the halfwords of value that are not zero.
func halfwords(value uint64) int {
	n := 0
	for ; value != 0; value >>= 16 {
		if uint16(value) != 0 {
			n++
		}
	}
	return n
}
