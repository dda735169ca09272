package asm

// Op is an operation: a row of the encoding table.
type Op uint8

const (
	// Rd = Rn op (Rm Mod Amount). The first four also take an extension, or SP as Rn. With ZR they
	// give cmp, cmn, tst, neg, mvn and mov.
	Add Op = iota
	Adds
	Sub
	Subs
	And
	Ands
	Orr
	Eor
	Bic
	Bics
	Orn
	Eon

	// Rd = Rn op Imm, where FitsAdd(Imm).
	AddImm
	AddsImm
	SubImm
	SubsImm

	// Rd = Rn op Imm, where FitsLogical(Imm).
	AndImm
	AndsImm
	OrrImm
	EorImm

	// Rd takes the 16 bits of Imm, shifted left by Amount.
	Movz
	Movn
	Movk

	// Rd = Rn shifted by Amount.
	LslImm
	LsrImm
	AsrImm
	RorImm

	// Rd = the field of Rn that starts at bit Amount and is Imm bits wide. These give sxtw and uxtb.
	Ubfx
	Sbfx
	Bfxil

	// The low Imm bits of Rn go to bit Amount of Rd.
	Ubfiz
	Sbfiz
	Bfi

	// Rd = Rn:Rm >> Amount.
	Extr

	// Rd = Rn op Rm. Umulh and Smulh are always wide.
	Lslv
	Lsrv
	Asrv
	Rorv
	Sdiv
	Udiv
	Adc
	Adcs
	Sbc
	Sbcs
	Umulh
	Smulh

	// Rd = Ra ± Rn*Rm. With ZR as Ra they give mul, smull and umull. The long forms ignore Wide.
	Madd
	Msub
	Smaddl
	Smsubl
	Umaddl
	Umsubl

	// Rd = op Rn.
	Clz
	Cls
	Rbit
	Rev16
	Rev

	// Rd = Cond ? Rn : op Rm.
	Csel
	Csinc
	Csinv
	Csneg

	// NZCV = Cond ? compare(Rn, Rm or Imm) : Flags, with Imm below 32.
	Ccmp
	Ccmn
	CcmpImm
	CcmnImm

	// Rd is loaded from or stored to the address that Mode describes. Wide is ignored.
	Ldrb
	Ldrh
	LdrW
	LdrX
	LdrsbW
	LdrsbX
	LdrshW
	LdrshX
	Ldrsw
	LdrS
	LdrD
	LdrQ
	Strb
	Strh
	StrW
	StrX
	StrS
	StrD
	StrQ

	// The same for Rd and Ra together. There is no Indexed mode.
	LdpW
	LdpX
	LdpS
	LdpD
	LdpQ
	StpW
	StpX
	StpS
	StpD
	StpQ

	// Rd is loaded from Imm bytes past this instruction.
	LdrLitX
	LdrLitD

	// Rd = this instruction's address (Adr) or 4 KiB page (Adrp) plus Imm bytes.
	Adr
	Adrp

	// Branches by Imm bytes. BCond reads Cond, Cbz reads Rn, and Tbz reads bit Amount of Rn.
	B
	Bl
	BCond
	Cbz
	Cbnz
	Tbz
	Tbnz

	// Branches to Rn.
	Br
	Blr

	// Svc and Brk carry 16 bits of Imm. Ret returns to LR.
	Svc
	Brk
	Ret
	Nop

	// Rd = Rn op Rm.
	Fadd
	Fsub
	Fmul
	Fnmul
	Fdiv
	Fmin
	Fmax

	Fmadd // Rd = Ra + Rn*Rm, rounded once

	// Rd = op Rn. Fcvt gives a double from a single if Wide, and the reverse if not.
	Fmov
	Fabs
	Fneg
	Fsqrt
	Frintn
	Frintp
	Frintm
	Frintz
	Frinta
	Fcvt

	Fcmp     // NZCV = compare(Rn, Rm)
	FcmpZero // NZCV = compare(Rn, 0.0)
	Fccmp    // as Ccmp
	Fcsel    // as Csel
	FmovImm  // Rd = the double whose bits are Imm, where FitsFloat(Imm); as a single if not Wide

	// The bits of Rn go to Rd, from a general register to a floating-point one or the reverse.
	FmovToFloat
	FmovToInt

	// Rd = the integer Rn as a double or, with S, as a single. Wide is the integer's width.
	Scvtf
	Ucvtf
	ScvtfS
	UcvtfS

	// Rd = the double Rn as an integer, saturating. Wide is the integer's width.
	Fcvtzs
	Fcvtzu
	Fcvtms
	Fcvtps
	Fcvtns
	Fcvtas

	// Rd = ToInt32(Rn), and Z is set if that is exact. It needs ARMv8.3.
	Fjcvtzs

	// Vector operations from Rn to Rd. Cnt and Addv work on the low eight bytes.
	Cnt
	Addv
	MovQ  // copies all 128 bits
	ZeroQ // clears Rd
	Dup   // each of the sixteen bytes of Rd = the lowest of the integer Rn
	Cmeq  // each = all ones if Rn and Rm have the same there, or else zero
	Shrn4 // each of the eight low bytes = the middle of a pair in Rn

	// Dup for wider lanes.
	Dup8H
	Dup4S
	Dup2D

	// Each lane of Rd = Rn op Rm, or op Rn. A shift has signed counts.
	Add16B
	Sub16B
	And16B
	Orr16B
	Eor16B
	Add8H
	Sub8H
	Mul8H
	Add4S
	Sub4S
	Mul4S
	Ushl4S
	Sshl4S
	Neg4S
	Uqsub16B
	Cmgt16B
	Cmeq8H
	Tbl // Rn is the table
	// By Amount, which is not 0.
	Shl4S
	Ushr4S

	// These need the SHA extensions, and all but Sha1h also read Rd.
	Sha1h
	Sha1c
	Sha1p
	Sha1m
	Sha256h
	Sha256h2
	Sha1su0
	Sha256su1
	Sha1su1
	Sha256su0

	// The same for floats, which are doubles if Wide.
	FaddV
	FsubV
	FmulV
	FdivV
	FsqrtV

	opCount
)
