// Package asm encodes x86-64-v3 instructions. An Inst goes in and its bytes come out;
// Text turns bytes back into GNU syntax. It knows nothing of the compiler and imports no other part
// of it.
//
// An operand that its instruction cannot hold is a bug in the caller, so Append panics.
package asm

// Reg is a general or floating-point register.
type Reg uint8

// Floating-point register n is X0+n. RIP and NoBase serve only as the base of an address.
const (
	RAX Reg = iota
	RCX
	RDX
	RBX
	RSP
	RBP
	RSI
	RDI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
	X0
	RIP    = X0 + 16
	NoBase = RIP + 1
)

// Cond is a condition on the flags.
type Cond uint8

// After Ucomis, NaN makes Below, Equal and Parity hold, so only Above and AboveEqual exclude it.
const (
	Overflow Cond = iota
	NoOverflow
	Below
	AboveEqual
	Equal
	NotEqual
	BelowEqual
	Above
	Sign
	NoSign
	Parity
	NoParity
	Less
	GreaterEqual
	LessEqual
	Greater
)

// Not returns the condition that holds exactly when c does not.
func (c Cond) Not() Cond { return c ^ 1 }

// Operand is a register, or the memory at Base + Index*Scale + Disp.
type Operand struct {
	Memory bool
	Base   Reg // the register itself if not Memory
	Index  Reg
	Scale  uint8 // 1, 2, 4 or 8; 0 for no index
	Disp   int32 // counted from the end of the instruction if Base is RIP
}

// R returns r as an operand.
func R(r Reg) Operand { return Operand{Base: r} }

// At returns the memory at base + disp.
func At(base Reg, disp int32) Operand { return Operand{Memory: true, Base: base, Disp: disp} }

// Indexed returns the memory at base + index*scale + disp.
func Indexed(base, index Reg, scale uint8, disp int32) Operand {
	return Operand{Memory: true, Base: base, Index: index, Scale: scale, Disp: disp}
}

// Inst is one instruction. The comments on the operations say which fields each one reads.
type Inst struct {
	Op   Op
	Size uint8 // bytes in an operand: 1, 2, 4 or 8; 4 is single precision and 8 is double; 16 is half a vector
	Reg  Reg
	Aux  Reg // the third operand that a VEX prefix adds
	Cond Cond
	RM   Operand
	Imm  int64 // an immediate, or a branch's distance from the end of the instruction
}
