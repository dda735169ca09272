// Package asm encodes arm64 instructions. An Inst goes in and a 32-bit word comes out; Text turns a
// word back into GNU syntax. It knows nothing of the compiler and imports no other part of it.
//
// An operand that its instruction cannot hold is a bug in the caller, so Encode panics. The
// predicates in immediates.go say beforehand what fits.
package asm

// Reg is a general or floating-point register.
type Reg uint8

// General register n is X0+n, and floating-point register n is V0+n. ZR and SP share the number 31;
// each operand accepts only the one that the CPU would read there.
const (
	X0 Reg = 0
	FP Reg = 29
	LR Reg = 30
	ZR Reg = 31
	V0 Reg = 32
	SP Reg = 64
)

// Cond is a condition on the flags.
type Cond uint8

// After Fcmp, the conditions EQ, MI (less), LS (less or equal), GT and GE are false for NaN.
const (
	EQ Cond = iota
	NE
	HS
	LO
	MI
	PL
	VS
	VC
	HI
	LS
	GE
	LT
	GT
	LE
	AL
)

// Not returns the condition that holds exactly when c does not.
func (c Cond) Not() Cond { return c ^ 1 }

// Modifier shifts or extends Rm before it is used.
type Modifier uint8

// The shifts, then the extensions.
const (
	LSL Modifier = iota
	LSR
	ASR
	ROR
	UXTB
	UXTH
	UXTW
	UXTX
	SXTB
	SXTH
	SXTW
	SXTX
)

// Mode says how a load or store forms its address.
type Mode uint8

const (
	Offset    Mode = iota // [Rn, #Imm], scaled or unscaled as Imm requires
	Indexed               // [Rn, Rm, Mod #Amount]; Amount is 0 or log2 of the access size
	PreIndex              // [Rn, #Imm]!
	PostIndex             // [Rn], #Imm
)

// Inst is one instruction. The comments on the operations say which fields each one reads.
type Inst struct {
	Op     Op
	Wide   bool // X rather than W registers, or double rather than single precision
	Rd     Reg  // the result; the transferred register of a load or store
	Rn     Reg  // the first source; the base of an address; the register that a branch reads
	Rm     Reg  // the second source; the index of an address
	Ra     Reg  // the addend of a multiply; the second register of a pair
	Mod    Modifier
	Amount uint8 // a shift count, the lowest bit of a field, or the bit that Tbz tests
	Cond   Cond
	Flags  uint8 // the NZCV that a conditional compare sets when Cond fails
	Mode   Mode
	Imm    int64 // an immediate, a field's width, or a distance in bytes from this instruction
}
