package asm

// Op is an operation: a row of the encoding table.
type Op uint8

const (
	// Reg op= RM. The three groups of eight run in parallel: see ToMemory and WithImm.
	Add Op = iota
	Or
	Adc
	Sbb
	And
	Sub
	Xor
	Cmp

	// RM op= Reg.
	AddTo
	OrTo
	AdcTo
	SbbTo
	AndTo
	SubTo
	XorTo
	CmpTo

	// RM op= Imm, which is sign-extended from 32 bits if Size is 8.
	AddImm
	OrImm
	AdcImm
	SbbImm
	AndImm
	SubImm
	XorImm
	CmpImm

	Test    // flags of RM & Reg
	TestImm // flags of RM & Imm
	Bt      // carry = bit Reg of RM

	// Carry = bit Imm of RM, which is then kept, set, cleared or flipped.
	BtImm
	BtsImm
	BtrImm
	BtcImm

	Mov      // Reg = RM
	Store    // RM = Reg
	StoreImm // RM = Imm
	MovImm   // Reg = Imm, which may take all 64 bits
	Lea      // Reg = the address of RM
	Xchg     // Reg and RM trade values
	Cmov     // Reg = RM if Cond
	Set      // the byte RM = Cond

	// Reg = the byte, word or doubleword RM, extended to Size.
	Movzx8
	Movzx16
	Movsx8
	Movsx16
	Movsx32

	// RM = op RM.
	Not
	Neg
	Inc
	Dec

	// RDX:RAX = RAX * RM, or RAX and RDX = the quotient and remainder of RDX:RAX by RM.
	MulWide
	ImulWide
	Div
	Idiv

	SignRDX // RDX = copies of the sign of RAX
	Imul    // Reg *= RM
	ImulImm // Reg = RM * Imm
	Mulx    // Reg:Aux = RDX * RM

	// RM is shifted by Imm.
	RolImm
	RorImm
	ShlImm
	ShrImm
	SarImm

	// RM is rotated by CL.
	RolCL
	RorCL

	// Reg = RM op Aux.
	Shlx
	Shrx
	Sarx
	Bzhi
	Bextr

	Rorx // Reg = RM rotated right by Imm
	Andn // Reg = ^Aux & RM

	// Aux = op RM.
	Blsr
	Blsi

	// Reg = op RM.
	Lzcnt
	Tzcnt
	Popcnt

	// These act on Reg alone.
	Bswap
	Push
	Pop

	// Branches by Imm bytes: Short in two bytes, the rest with 32 bits whatever the distance.
	JmpShort
	JccShort
	Jmp
	Jcc
	Call

	// Branches to the address in RM.
	JmpIndirect
	CallIndirect

	Ret
	Leave
	Syscall
	Cpuid
	Ud2
	Int3

	// Scalar Reg = Aux op RM. Andps and its kin work on 128 bits and ignore Size.
	Adds
	Subs
	Muls
	Divs
	Mins
	Maxs
	Andps
	Andnps
	Orps
	Xorps

	Fmadd  // Reg += Aux * RM, rounded once
	Cmps   // Reg = all ones if Aux and RM satisfy the predicate Imm, or else zero
	Blendv // Reg = RM where the top bit of the double in register number Imm is set, or else Aux
	Ucomis // flags of comparing Reg with RM

	// Scalar Reg = op RM. The rest of Reg comes from Aux, which the instruction therefore waits for.
	Sqrts
	Roundsd // Imm is a rounding mode
	Roundss
	Cvts2s   // from Size to the other precision
	Cvtsi2sd // Size is the integer's
	Cvtsi2ss

	// The integer Reg of Size = RM truncated, or the lowest integer if out of range.
	Cvttsd2si
	Cvttss2si

	LoadFloat  // Reg = the scalar in memory at RM
	StoreFloat // the scalar in memory at RM = Reg
	Movaps     // Reg = the register RM
	Load128    // Reg = RM, at any alignment
	Store128   // RM = Reg, at any alignment

	MovToFloat // Reg = the bits of the integer RM
	MovToInt   // the integer RM = the bits of Reg

	ByteSigns // the integer Reg = the top bit of each of the sixteen bytes of RM

	// On all 32 bytes of the registers, or if Size is 16 on that many.
	Load256  // Reg = RM, at any alignment
	Store256 // RM = Reg, at any alignment
	// Each lane of Reg = the lowest one of RM.
	Spread8
	Spread16
	Spread32
	Spread64
	// Each lane of Reg = Aux op RM, for floats of Size bytes.
	Addp
	Subp
	Mulp
	Divp
	Sqrtp // of RM alone
	// The same for integers. A shift takes its counts from RM.
	Paddb
	Paddw
	Paddd
	Psubb
	Psubw
	Psubd
	Pmullw
	Pmulld
	Pand
	Por
	Pxor
	Psllvd
	Psrlvd
	Psravd
	Psubusb
	Pcmpeqb
	Pcmpeqw
	Pcmpgtb
	Pshufb
	Palignr // Aux above RM, shifted right by Imm bytes
	// Each lane of Aux = that of RM, shifted by Imm.
	Pslld
	Psrld

	// Reg = Reg op RM, on sixteen bytes. They need the SHA extensions.
	Sha1nexte
	Sha1msg1
	Sha1msg2
	Sha256rnds2 // also reads X0
	Sha256msg1
	Sha256msg2
	Sha1rnds4 // Imm is the stage

	opCount
)

// The modes of Roundsd, none of which raises the inexact exception.
const (
	RoundEven = 8 + iota
	RoundDown
	RoundUp
	RoundToZero
)

// The predicates of Cmps. Only NotEqual and Unordered hold for NaN.
const (
	CmpsEqual = iota
	CmpsLess
	CmpsLessEqual
	CmpsUnordered
	CmpsNotEqual
)

// ToMemory returns the form of op, one of Add to Cmp, whose first operand is RM.
func (op Op) ToMemory() Op { return op - Add + AddTo }

// WithImm returns the form of op, one of Add to Cmp, whose second operand is Imm.
func (op Op) WithImm() Op { return op - Add + AddImm }
