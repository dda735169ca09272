package asm

// A trait is something about an operation's encoding beyond its opcode.
type trait uint32

const (
	// The operands. An operation with none of useRM and inOpcode has no register operand.
	useReg   trait = 1 << iota // Reg is in the ModRM byte, which otherwise holds the row's digit
	useRM                      // there is a ModRM byte
	useAux                     // Aux is in the VEX prefix
	useCond                    // Cond is added to the opcode
	inOpcode                   // Reg is added to the opcode
	floatReg                   // Reg and Aux are floating-point registers
	floatRM                    // RM, if a register, is a floating-point one
	byteRM                     // RM is a byte whatever Size is
	onlyMem                    // RM cannot be a register
	onlyReg                    // RM cannot be memory

	// What Size does.
	wide     // 8 sets the W bit
	narrow   // 2 adds the 66 prefix
	bytes    // 1 clears the opcode's low bit
	scalar   // 4 selects the F3 prefix, and 8 F2
	compared // 8 selects the 66 prefix

	// The immediate.
	imm8      // one byte
	imm32     // four bytes
	immSized  // Size bytes, but at most four
	immShrink // with immSized: one byte if it fits, and the opcode gains 2
	immOne    // with imm8: none if it is 1, and the opcode gains 0x10
	immReg    // with imm8: a register number in the top four bits

	vex
	long // with vex: the registers have 32 bytes, unless Size is 16

	regRM    = useReg | useRM
	integer  = wide | narrow | bytes
	bmi      = vex | wide | useRM
	floats   = vex | regRM | floatReg | floatRM
	floats3  = floats | useAux
	hashing  = floats&^vex | onlyReg
	arithImm = useRM | integer | immSized | immShrink
	shiftImm = useRM | integer | imm8 | immOne
)

// Mandatory prefixes and opcode maps, numbered as VEX numbers them.
const (
	p66, pF3, pF2          = 1, 2, 3
	map0F, map38, map3A    = 1, 2, 3
	rexB, rexX, rexR, rexW = 1, 2, 4, 8
	rexPresent             = 0x40
)

type encoding struct {
	prefix, opmap, opcode uint8
	digit                 uint8 // the opcode's extension in the ModRM byte
	traits                trait
}

var encodings = [opCount]encoding{
	Add: {0, 0, 0x03, 0, regRM | integer},
	Or:  {0, 0, 0x0b, 0, regRM | integer},
	Adc: {0, 0, 0x13, 0, regRM | integer},
	Sbb: {0, 0, 0x1b, 0, regRM | integer},
	And: {0, 0, 0x23, 0, regRM | integer},
	Sub: {0, 0, 0x2b, 0, regRM | integer},
	Xor: {0, 0, 0x33, 0, regRM | integer},
	Cmp: {0, 0, 0x3b, 0, regRM | integer},

	AddTo: {0, 0, 0x01, 0, regRM | integer},
	OrTo:  {0, 0, 0x09, 0, regRM | integer},
	AdcTo: {0, 0, 0x11, 0, regRM | integer},
	SbbTo: {0, 0, 0x19, 0, regRM | integer},
	AndTo: {0, 0, 0x21, 0, regRM | integer},
	SubTo: {0, 0, 0x29, 0, regRM | integer},
	XorTo: {0, 0, 0x31, 0, regRM | integer},
	CmpTo: {0, 0, 0x39, 0, regRM | integer},

	AddImm: {0, 0, 0x81, 0, arithImm},
	OrImm:  {0, 0, 0x81, 1, arithImm},
	AdcImm: {0, 0, 0x81, 2, arithImm},
	SbbImm: {0, 0, 0x81, 3, arithImm},
	AndImm: {0, 0, 0x81, 4, arithImm},
	SubImm: {0, 0, 0x81, 5, arithImm},
	XorImm: {0, 0, 0x81, 6, arithImm},
	CmpImm: {0, 0, 0x81, 7, arithImm},

	Test:    {0, 0, 0x85, 0, regRM | integer},
	TestImm: {0, 0, 0xf7, 0, useRM | integer | immSized},
	Bt:      {0, map0F, 0xa3, 0, regRM | wide},
	BtImm:   {0, map0F, 0xba, 4, useRM | wide | imm8},
	BtsImm:  {0, map0F, 0xba, 5, useRM | wide | imm8},
	BtrImm:  {0, map0F, 0xba, 6, useRM | wide | imm8},
	BtcImm:  {0, map0F, 0xba, 7, useRM | wide | imm8},

	Mov:      {0, 0, 0x8b, 0, regRM | integer},
	Store:    {0, 0, 0x89, 0, regRM | integer},
	StoreImm: {0, 0, 0xc7, 0, useRM | integer | immSized},
	MovImm:   {0, 0, 0xb8, 0, inOpcode | wide | immSized},
	Lea:      {0, 0, 0x8d, 0, regRM | wide | onlyMem},
	Xchg:     {0, 0, 0x87, 0, regRM | wide},
	Cmov:     {0, map0F, 0x40, 0, regRM | wide | useCond},
	Set:      {0, map0F, 0x90, 0, useRM | byteRM | useCond},
	Movzx8:   {0, map0F, 0xb6, 0, regRM | wide | byteRM},
	Movzx16:  {0, map0F, 0xb7, 0, regRM | wide},
	Movsx8:   {0, map0F, 0xbe, 0, regRM | wide | byteRM},
	Movsx16:  {0, map0F, 0xbf, 0, regRM | wide},
	Movsx32:  {0, 0, 0x63, 0, regRM | wide},

	Not:      {0, 0, 0xf7, 2, useRM | integer},
	Neg:      {0, 0, 0xf7, 3, useRM | integer},
	Inc:      {0, 0, 0xff, 0, useRM | integer},
	Dec:      {0, 0, 0xff, 1, useRM | integer},
	MulWide:  {0, 0, 0xf7, 4, useRM | wide},
	ImulWide: {0, 0, 0xf7, 5, useRM | wide},
	Div:      {0, 0, 0xf7, 6, useRM | wide},
	Idiv:     {0, 0, 0xf7, 7, useRM | wide},
	SignRDX:  {0, 0, 0x99, 0, wide},
	Imul:     {0, map0F, 0xaf, 0, regRM | wide},
	ImulImm:  {0, 0, 0x69, 0, regRM | wide | immSized | immShrink},
	Mulx:     {pF2, map38, 0xf6, 0, bmi | useReg | useAux},

	RolImm: {0, 0, 0xc1, 0, shiftImm},
	RorImm: {0, 0, 0xc1, 1, shiftImm},
	ShlImm: {0, 0, 0xc1, 4, shiftImm},
	ShrImm: {0, 0, 0xc1, 5, shiftImm},
	SarImm: {0, 0, 0xc1, 7, shiftImm},
	RolCL:  {0, 0, 0xd3, 0, useRM | integer},
	RorCL:  {0, 0, 0xd3, 1, useRM | integer},
	Shlx:   {p66, map38, 0xf7, 0, bmi | useReg | useAux},
	Shrx:   {pF2, map38, 0xf7, 0, bmi | useReg | useAux},
	Sarx:   {pF3, map38, 0xf7, 0, bmi | useReg | useAux},
	Bzhi:   {0, map38, 0xf5, 0, bmi | useReg | useAux},
	Bextr:  {0, map38, 0xf7, 0, bmi | useReg | useAux},
	Rorx:   {pF2, map3A, 0xf0, 0, bmi | useReg | imm8},
	Andn:   {0, map38, 0xf2, 0, bmi | useReg | useAux},
	Blsr:   {0, map38, 0xf3, 1, bmi | useAux},
	Blsi:   {0, map38, 0xf3, 3, bmi | useAux},
	Lzcnt:  {pF3, map0F, 0xbd, 0, regRM | wide},
	Tzcnt:  {pF3, map0F, 0xbc, 0, regRM | wide},
	Popcnt: {pF3, map0F, 0xb8, 0, regRM | wide},
	Bswap:  {0, map0F, 0xc8, 0, inOpcode | wide},
	Push:   {0, 0, 0x50, 0, inOpcode},
	Pop:    {0, 0, 0x58, 0, inOpcode},

	JmpShort:     {0, 0, 0xeb, 0, imm8},
	JccShort:     {0, 0, 0x70, 0, imm8 | useCond},
	Jmp:          {0, 0, 0xe9, 0, imm32},
	Jcc:          {0, map0F, 0x80, 0, imm32 | useCond},
	Call:         {0, 0, 0xe8, 0, imm32},
	JmpIndirect:  {0, 0, 0xff, 4, useRM},
	CallIndirect: {0, 0, 0xff, 2, useRM},
	Ret:          {0, 0, 0xc3, 0, 0},
	Leave:        {0, 0, 0xc9, 0, 0},
	Syscall:      {0, map0F, 0x05, 0, 0},
	Cpuid:        {0, map0F, 0xa2, 0, 0},
	Ud2:          {0, map0F, 0x0b, 0, 0},
	Int3:         {0, 0, 0xcc, 0, 0},

	Adds:   {0, map0F, 0x58, 0, floats3 | scalar},
	Subs:   {0, map0F, 0x5c, 0, floats3 | scalar},
	Muls:   {0, map0F, 0x59, 0, floats3 | scalar},
	Divs:   {0, map0F, 0x5e, 0, floats3 | scalar},
	Mins:   {0, map0F, 0x5d, 0, floats3 | scalar},
	Maxs:   {0, map0F, 0x5f, 0, floats3 | scalar},
	Andps:  {0, map0F, 0x54, 0, floats3},
	Andnps: {0, map0F, 0x55, 0, floats3},
	Orps:   {0, map0F, 0x56, 0, floats3},
	Xorps:  {0, map0F, 0x57, 0, floats3},
	Fmadd:  {p66, map38, 0xb9, 0, floats3 | wide},
	Cmps:   {0, map0F, 0xc2, 0, floats3 | scalar | imm8},
	Blendv: {p66, map3A, 0x4b, 0, floats3 | imm8 | immReg},
	Ucomis: {0, map0F, 0x2e, 0, floats | compared},

	Sqrts:     {0, map0F, 0x51, 0, floats3 | scalar},
	Roundsd:   {p66, map3A, 0x0b, 0, floats3 | imm8},
	Roundss:   {p66, map3A, 0x0a, 0, floats3 | imm8},
	Cvts2s:    {0, map0F, 0x5a, 0, floats3 | scalar},
	Cvtsi2sd:  {pF2, map0F, 0x2a, 0, vex | regRM | useAux | floatReg | wide},
	Cvtsi2ss:  {pF3, map0F, 0x2a, 0, vex | regRM | useAux | floatReg | wide},
	Cvttsd2si: {pF2, map0F, 0x2c, 0, vex | regRM | floatRM | wide},
	Cvttss2si: {pF3, map0F, 0x2c, 0, vex | regRM | floatRM | wide},

	LoadFloat:  {0, map0F, 0x10, 0, floats | scalar | onlyMem},
	StoreFloat: {0, map0F, 0x11, 0, floats | scalar | onlyMem},
	Movaps:     {0, map0F, 0x28, 0, floats | onlyReg},
	Load128:    {0, map0F, 0x10, 0, floats | onlyMem},
	Store128:   {0, map0F, 0x11, 0, floats | onlyMem},
	MovToFloat: {p66, map0F, 0x6e, 0, vex | regRM | floatReg | wide | onlyReg},
	MovToInt:   {p66, map0F, 0x7e, 0, vex | regRM | floatReg | wide | onlyReg},

	ByteSigns: {p66, map0F, 0xd7, 0, vex | regRM | floatRM | onlyReg},

	Load256:  {0, map0F, 0x10, 0, floats | onlyMem | long},
	Store256: {0, map0F, 0x11, 0, floats | onlyMem | long},
	Spread8:  {p66, map38, 0x78, 0, floats | onlyReg | long},
	Spread16: {p66, map38, 0x79, 0, floats | onlyReg | long},
	Spread32: {p66, map38, 0x58, 0, floats | onlyReg | long},
	Spread64: {p66, map38, 0x59, 0, floats | onlyReg | long},
	Addp:     {0, map0F, 0x58, 0, floats3 | compared | long},
	Subp:     {0, map0F, 0x5c, 0, floats3 | compared | long},
	Mulp:     {0, map0F, 0x59, 0, floats3 | compared | long},
	Divp:     {0, map0F, 0x5e, 0, floats3 | compared | long},
	Sqrtp:    {0, map0F, 0x51, 0, floats | compared | long},
	Paddb:    {p66, map0F, 0xfc, 0, floats3 | long},
	Paddw:    {p66, map0F, 0xfd, 0, floats3 | long},
	Paddd:    {p66, map0F, 0xfe, 0, floats3 | long},
	Psubb:    {p66, map0F, 0xf8, 0, floats3 | long},
	Psubw:    {p66, map0F, 0xf9, 0, floats3 | long},
	Psubd:    {p66, map0F, 0xfa, 0, floats3 | long},
	Pmullw:   {p66, map0F, 0xd5, 0, floats3 | long},
	Pmulld:   {p66, map38, 0x40, 0, floats3 | long},
	Pand:     {p66, map0F, 0xdb, 0, floats3 | long},
	Por:      {p66, map0F, 0xeb, 0, floats3 | long},
	Pxor:     {p66, map0F, 0xef, 0, floats3 | long},
	Psllvd:   {p66, map38, 0x47, 0, floats3 | long},
	Psrlvd:   {p66, map38, 0x45, 0, floats3 | long},
	Psravd:   {p66, map38, 0x46, 0, floats3 | long},
	Psubusb:  {p66, map0F, 0xd8, 0, floats3 | long},
	Pcmpeqb:  {p66, map0F, 0x74, 0, floats3 | long},
	Pcmpeqw:  {p66, map0F, 0x75, 0, floats3 | long},
	Pcmpgtb:  {p66, map0F, 0x64, 0, floats3 | long},
	Pshufb:   {p66, map38, 0x00, 0, floats3 | long},
	Palignr:  {p66, map3A, 0x0f, 0, floats3 | long | imm8},
	Pslld:    {p66, map0F, 0x72, 6, floats3&^useReg | onlyReg | long | imm8},
	Psrld:    {p66, map0F, 0x72, 2, floats3&^useReg | onlyReg | long | imm8},

	Sha1nexte:   {0, map38, 0xc8, 0, hashing},
	Sha1msg1:    {0, map38, 0xc9, 0, hashing},
	Sha1msg2:    {0, map38, 0xca, 0, hashing},
	Sha256rnds2: {0, map38, 0xcb, 0, hashing},
	Sha256msg1:  {0, map38, 0xcc, 0, hashing},
	Sha256msg2:  {0, map38, 0xcd, 0, hashing},
	Sha1rnds4:   {0, map3A, 0xcc, 0, hashing | imm8},
}
