package asm

// form is a layout of operands within the word.
type form uint8

const (
	formArith form = iota
	formLogical
	formArithImm
	formLogicalImm
	formMoveWide
	formShiftLeft
	formShiftRight
	formRotate
	formExtractField
	formInsertField
	formExtr
	formBinary
	formMultiply
	formUnary
	formSelect
	formCondCompare
	formCondCompareImm
	formMemory
	formPair
	formLiteral
	formAdr
	formAdrp
	formBranch
	formBranchCond
	formBranchZero
	formBranchBit
	formBranchReg
	formException
	formBare
	formFloatBinary
	formFloatMultiply
	formFloatUnary
	formFloatCompare
	formFloatCompareZero
	formFloatCondCompare
	formFloatSelect
	formFloatImm
	formToFloat
	formToInt
	formVectorMove
	formVectorZero
	formVectorShift
)

const (
	sf       = 1 << 31 // selects X registers
	setFlags = 1 << 29
	vector   = 1 << 26 // a load or store moves a floating-point register
	double   = 1 << 22 // selects double precision
	fieldN   = 1 << 22 // accompanies sf in bit-field instructions
)

type encoding struct {
	form form
	bits uint32 // the word with every operand zero
	wide uint32 // the bits that Wide flips
	log2 uint8  // log2 of the bytes that a load or store moves for each register
}

var encodings = [opCount]encoding{
	Add:  {formArith, 0x0b000000, sf, 0},
	Adds: {formArith, 0x2b000000, sf, 0},
	Sub:  {formArith, 0x4b000000, sf, 0},
	Subs: {formArith, 0x6b000000, sf, 0},
	And:  {formLogical, 0x0a000000, sf, 0},
	Ands: {formLogical, 0x6a000000, sf, 0},
	Orr:  {formLogical, 0x2a000000, sf, 0},
	Eor:  {formLogical, 0x4a000000, sf, 0},
	Bic:  {formLogical, 0x0a200000, sf, 0},
	Bics: {formLogical, 0x6a200000, sf, 0},
	Orn:  {formLogical, 0x2a200000, sf, 0},
	Eon:  {formLogical, 0x4a200000, sf, 0},

	AddImm:  {formArithImm, 0x11000000, sf, 0},
	AddsImm: {formArithImm, 0x31000000, sf, 0},
	SubImm:  {formArithImm, 0x51000000, sf, 0},
	SubsImm: {formArithImm, 0x71000000, sf, 0},
	AndImm:  {formLogicalImm, 0x12000000, sf, 0},
	AndsImm: {formLogicalImm, 0x72000000, sf, 0},
	OrrImm:  {formLogicalImm, 0x32000000, sf, 0},
	EorImm:  {formLogicalImm, 0x52000000, sf, 0},
	Movz:    {formMoveWide, 0x52800000, sf, 0},
	Movn:    {formMoveWide, 0x12800000, sf, 0},
	Movk:    {formMoveWide, 0x72800000, sf, 0},

	LslImm: {formShiftLeft, 0x53000000, sf | fieldN, 0},
	LsrImm: {formShiftRight, 0x53000000, sf | fieldN, 0},
	AsrImm: {formShiftRight, 0x13000000, sf | fieldN, 0},
	RorImm: {formRotate, 0x13800000, sf | fieldN, 0},
	Ubfx:   {formExtractField, 0x53000000, sf | fieldN, 0},
	Sbfx:   {formExtractField, 0x13000000, sf | fieldN, 0},
	Bfxil:  {formExtractField, 0x33000000, sf | fieldN, 0},
	Ubfiz:  {formInsertField, 0x53000000, sf | fieldN, 0},
	Sbfiz:  {formInsertField, 0x13000000, sf | fieldN, 0},
	Bfi:    {formInsertField, 0x33000000, sf | fieldN, 0},
	Extr:   {formExtr, 0x13800000, sf | fieldN, 0},

	Lslv:   {formBinary, 0x1ac02000, sf, 0},
	Lsrv:   {formBinary, 0x1ac02400, sf, 0},
	Asrv:   {formBinary, 0x1ac02800, sf, 0},
	Rorv:   {formBinary, 0x1ac02c00, sf, 0},
	Sdiv:   {formBinary, 0x1ac00c00, sf, 0},
	Udiv:   {formBinary, 0x1ac00800, sf, 0},
	Adc:    {formBinary, 0x1a000000, sf, 0},
	Adcs:   {formBinary, 0x3a000000, sf, 0},
	Sbc:    {formBinary, 0x5a000000, sf, 0},
	Sbcs:   {formBinary, 0x7a000000, sf, 0},
	Umulh:  {formBinary, 0x9bc07c00, 0, 0},
	Smulh:  {formBinary, 0x9b407c00, 0, 0},
	Madd:   {formMultiply, 0x1b000000, sf, 0},
	Msub:   {formMultiply, 0x1b008000, sf, 0},
	Smaddl: {formMultiply, 0x9b200000, 0, 0},
	Smsubl: {formMultiply, 0x9b208000, 0, 0},
	Umaddl: {formMultiply, 0x9ba00000, 0, 0},
	Umsubl: {formMultiply, 0x9ba08000, 0, 0},
	Clz:    {formUnary, 0x5ac01000, sf, 0},
	Cls:    {formUnary, 0x5ac01400, sf, 0},
	Rbit:   {formUnary, 0x5ac00000, sf, 0},
	Rev16:  {formUnary, 0x5ac00400, sf, 0},
	Rev:    {formUnary, 0x5ac00800, sf | 1<<10, 0},

	Csel:    {formSelect, 0x1a800000, sf, 0},
	Csinc:   {formSelect, 0x1a800400, sf, 0},
	Csinv:   {formSelect, 0x5a800000, sf, 0},
	Csneg:   {formSelect, 0x5a800400, sf, 0},
	Ccmp:    {formCondCompare, 0x7a400000, sf, 0},
	Ccmn:    {formCondCompare, 0x3a400000, sf, 0},
	CcmpImm: {formCondCompareImm, 0x7a400800, sf, 0},
	CcmnImm: {formCondCompareImm, 0x3a400800, sf, 0},

	Ldrb:   {formMemory, 0x38400000, 0, 0},
	Ldrh:   {formMemory, 0x78400000, 0, 1},
	LdrW:   {formMemory, 0xb8400000, 0, 2},
	LdrX:   {formMemory, 0xf8400000, 0, 3},
	LdrsbW: {formMemory, 0x38c00000, 0, 0},
	LdrsbX: {formMemory, 0x38800000, 0, 0},
	LdrshW: {formMemory, 0x78c00000, 0, 1},
	LdrshX: {formMemory, 0x78800000, 0, 1},
	Ldrsw:  {formMemory, 0xb8800000, 0, 2},
	LdrS:   {formMemory, 0xbc400000, 0, 2},
	LdrD:   {formMemory, 0xfc400000, 0, 3},
	LdrQ:   {formMemory, 0x3cc00000, 0, 4},
	Strb:   {formMemory, 0x38000000, 0, 0},
	Strh:   {formMemory, 0x78000000, 0, 1},
	StrW:   {formMemory, 0xb8000000, 0, 2},
	StrX:   {formMemory, 0xf8000000, 0, 3},
	StrS:   {formMemory, 0xbc000000, 0, 2},
	StrD:   {formMemory, 0xfc000000, 0, 3},
	StrQ:   {formMemory, 0x3c800000, 0, 4},

	LdpW: {formPair, 0x28400000, 0, 2},
	LdpX: {formPair, 0xa8400000, 0, 3},
	LdpS: {formPair, 0x2c400000, 0, 2},
	LdpD: {formPair, 0x6c400000, 0, 3},
	LdpQ: {formPair, 0xac400000, 0, 4},
	StpW: {formPair, 0x28000000, 0, 2},
	StpX: {formPair, 0xa8000000, 0, 3},
	StpS: {formPair, 0x2c000000, 0, 2},
	StpD: {formPair, 0x6c000000, 0, 3},
	StpQ: {formPair, 0xac000000, 0, 4},

	LdrLitX: {formLiteral, 0x58000000, 0, 3},
	LdrLitD: {formLiteral, 0x5c000000, 0, 3},
	Adr:     {formAdr, 0x10000000, 0, 0},
	Adrp:    {formAdrp, 0x90000000, 0, 0},

	B:     {formBranch, 0x14000000, 0, 0},
	Bl:    {formBranch, 0x94000000, 0, 0},
	BCond: {formBranchCond, 0x54000000, 0, 0},
	Cbz:   {formBranchZero, 0x34000000, sf, 0},
	Cbnz:  {formBranchZero, 0x35000000, sf, 0},
	Tbz:   {formBranchBit, 0x36000000, 0, 0},
	Tbnz:  {formBranchBit, 0x37000000, 0, 0},
	Br:    {formBranchReg, 0xd61f0000, 0, 0},
	Blr:   {formBranchReg, 0xd63f0000, 0, 0},
	Svc:   {formException, 0xd4000001, 0, 0},
	Brk:   {formException, 0xd4200000, 0, 0},
	Ret:   {formBare, 0xd65f03c0, 0, 0},
	Nop:   {formBare, 0xd503201f, 0, 0},

	Fadd:   {formFloatBinary, 0x1e202800, double, 0},
	Fsub:   {formFloatBinary, 0x1e203800, double, 0},
	Fmul:   {formFloatBinary, 0x1e200800, double, 0},
	Fnmul:  {formFloatBinary, 0x1e208800, double, 0},
	Fdiv:   {formFloatBinary, 0x1e201800, double, 0},
	Fmadd:  {formFloatMultiply, 0x1f000000, double, 0},
	Fmin:   {formFloatBinary, 0x1e205800, double, 0},
	Fmax:   {formFloatBinary, 0x1e204800, double, 0},
	Fmov:   {formFloatUnary, 0x1e204000, double, 0},
	Fabs:   {formFloatUnary, 0x1e20c000, double, 0},
	Fneg:   {formFloatUnary, 0x1e214000, double, 0},
	Fsqrt:  {formFloatUnary, 0x1e21c000, double, 0},
	Frintn: {formFloatUnary, 0x1e244000, double, 0},
	Frintp: {formFloatUnary, 0x1e24c000, double, 0},
	Frintm: {formFloatUnary, 0x1e254000, double, 0},
	Frintz: {formFloatUnary, 0x1e25c000, double, 0},
	Frinta: {formFloatUnary, 0x1e264000, double, 0},
	Fcvt:   {formFloatUnary, 0x1e624000, double | 1<<15, 0},

	Fcmp:     {formFloatCompare, 0x1e202000, double, 0},
	FcmpZero: {formFloatCompareZero, 0x1e202008, double, 0},
	Fccmp:    {formFloatCondCompare, 0x1e200400, double, 0},
	Fcsel:    {formFloatSelect, 0x1e200c00, double, 0},
	FmovImm:  {formFloatImm, 0x1e201000, double, 0},

	FmovToFloat: {formToFloat, 0x1e270000, sf | double, 0},
	FmovToInt:   {formToInt, 0x1e260000, sf | double, 0},
	Scvtf:       {formToFloat, 0x1e620000, sf, 0},
	Ucvtf:       {formToFloat, 0x1e630000, sf, 0},
	ScvtfS:      {formToFloat, 0x1e220000, sf, 0},
	UcvtfS:      {formToFloat, 0x1e230000, sf, 0},
	Fcvtzs:      {formToInt, 0x1e780000, sf, 0},
	Fcvtzu:      {formToInt, 0x1e790000, sf, 0},
	Fcvtms:      {formToInt, 0x1e700000, sf, 0},
	Fcvtps:      {formToInt, 0x1e680000, sf, 0},
	Fcvtns:      {formToInt, 0x1e600000, sf, 0},
	Fcvtas:      {formToInt, 0x1e640000, sf, 0},
	Fjcvtzs:     {formToInt, 0x1e7e0000, 0, 0},

	Cnt:   {formFloatUnary, 0x0e205800, 0, 0},
	Addv:  {formFloatUnary, 0x0e31b800, 0, 0},
	MovQ:  {formVectorMove, 0x4ea01c00, 0, 0},
	ZeroQ: {formVectorZero, 0x6f00e400, 0, 0},
	Dup:   {formToFloat, 0x4e010c00, 0, 0},
	Cmeq:  {formFloatBinary, 0x6e208c00, 0, 0},
	Shrn4: {formFloatUnary, 0x0f0c8400, 0, 0},

	Dup8H:  {formToFloat, 0x4e020c00, 0, 0},
	Dup4S:  {formToFloat, 0x4e040c00, 0, 0},
	Dup2D:  {formToFloat, 0x4e080c00, 0, 0},
	Add16B: {formFloatBinary, 0x4e208400, 0, 0},
	Sub16B: {formFloatBinary, 0x6e208400, 0, 0},
	And16B: {formFloatBinary, 0x4e201c00, 0, 0},
	Orr16B: {formFloatBinary, 0x4ea01c00, 0, 0},
	Eor16B: {formFloatBinary, 0x6e201c00, 0, 0},
	Add8H:  {formFloatBinary, 0x4e608400, 0, 0},
	Sub8H:  {formFloatBinary, 0x6e608400, 0, 0},
	Mul8H:  {formFloatBinary, 0x4e609c00, 0, 0},
	Add4S:  {formFloatBinary, 0x4ea08400, 0, 0},
	Sub4S:  {formFloatBinary, 0x6ea08400, 0, 0},
	Mul4S:  {formFloatBinary, 0x4ea09c00, 0, 0},
	Ushl4S: {formFloatBinary, 0x6ea04400, 0, 0},
	Sshl4S: {formFloatBinary, 0x4ea04400, 0, 0},
	Neg4S:  {formFloatUnary, 0x6ea0b800, 0, 0},
	FaddV:  {formFloatBinary, 0x4e20d400, double, 0},
	FsubV:  {formFloatBinary, 0x4ea0d400, double, 0},
	FmulV:  {formFloatBinary, 0x6e20dc00, double, 0},
	FdivV:  {formFloatBinary, 0x6e20fc00, double, 0},
	FsqrtV: {formFloatUnary, 0x6ea1f800, double, 0},

	Uqsub16B: {formFloatBinary, 0x6e202c00, 0, 0},
	Cmgt16B:  {formFloatBinary, 0x4e203400, 0, 0},
	Cmeq8H:   {formFloatBinary, 0x6e608c00, 0, 0},
	Tbl:      {formFloatBinary, 0x4e000000, 0, 0},
	Shl4S:    {formVectorShift, 0x4f205400, 0, 0},
	Ushr4S:   {formVectorShift, 0x6f200400, 0, 0},

	Sha1h:     {formFloatUnary, 0x5e280800, 0, 0},
	Sha1c:     {formFloatBinary, 0x5e000000, 0, 0},
	Sha1p:     {formFloatBinary, 0x5e001000, 0, 0},
	Sha1m:     {formFloatBinary, 0x5e002000, 0, 0},
	Sha256h:   {formFloatBinary, 0x5e004000, 0, 0},
	Sha256h2:  {formFloatBinary, 0x5e005000, 0, 0},
	Sha1su0:   {formFloatBinary, 0x5e003000, 0, 0},
	Sha256su1: {formFloatBinary, 0x5e006000, 0, 0},
	Sha1su1:   {formFloatUnary, 0x5e281800, 0, 0},
	Sha256su0: {formFloatUnary, 0x5e282800, 0, 0},
}

// SizeLog2 returns log2 of the bytes that a load or store moves for each register.
func (op Op) SizeLog2() uint8 { return encodings[op].log2 }
