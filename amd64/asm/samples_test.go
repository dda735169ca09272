package asm

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const half = string(rune('0' + 16))

// syntax spells every operation in AT&T order. A row covers consecutive operations. In a mnemonic,
// "?" is the integer size's suffix, "!" the precision's, "@" the condition and "#" the predicate.
var syntax = []struct {
	first     Op
	sizes     string
	mnemonics string
	operands  string
}{
	{Add, "1248", "add? or? adc? sbb? and? sub? xor? cmp?", "rm reg"},
	{AddTo, "1248", "add? or? adc? sbb? and? sub? xor? cmp?", "reg rm"},
	{AddImm, "1248", "add? or? adc? sbb? and? sub? xor? cmp?", "imm rm"},
	{Test, "1248", "test?", "reg rm"},
	{TestImm, "1248", "test?", "imm rm"},
	{Bt, "48", "bt?", "reg rm"},
	{BtImm, "48", "bt? bts? btr? btc?", "count rm"},
	{Mov, "1248", "mov?", "rm reg"},
	{Store, "1248", "mov?", "reg rm"},
	{StoreImm, "1248", "mov?", "imm rm"},
	{MovImm, "4", "mov?", "imm reg"},
	{MovImm, "8", "mov?", "imm64 reg"},
	{Lea, "48", "lea?", "mem reg"},
	{Xchg, "48", "xchg?", "reg mem"},
	{Cmov, "48", "cmov@", "rm reg"},
	{Set, "4", "set@", "rm1"},
	{Movzx8, "48", "movzb?", "rm1 reg"},
	{Movzx16, "48", "movzw?", "rm2 reg"},
	{Movsx8, "48", "movsb?", "rm1 reg"},
	{Movsx16, "48", "movsw?", "rm2 reg"},
	{Movsx32, "8", "movsl?", "rm4 reg"},
	{Not, "1248", "not? neg? inc? dec?", "rm"},
	{MulWide, "48", "mul? imul? div? idiv?", "rm"},
	{SignRDX, "4", "cltd", ""},
	{SignRDX, "8", "cqto", ""},
	{Imul, "48", "imul?", "rm reg"},
	{ImulImm, "48", "imul?", "imm rm reg"},
	{Mulx, "48", "mulx?", "rm aux reg"},
	{RolImm, "1248", "rol? ror? shl? shr? sar?", "count rm"},
	{RolCL, "1248", "rol? ror?", "%cl rm"},
	{Shlx, "48", "shlx? shrx? sarx? bzhi? bextr?", "aux rm reg"},
	{Rorx, "48", "rorx?", "count rm reg"},
	{Andn, "48", "andn?", "rm aux reg"},
	{Blsr, "48", "blsr? blsi?", "rm aux"},
	{Lzcnt, "48", "lzcnt? tzcnt? popcnt?", "rm reg"},
	{Bswap, "48", "bswap?", "reg"},
	{Push, "8", "push? pop?", "reg"},
	{JmpShort, "4", "jmp j@", "near"},
	{Jmp, "4", "jmp j@ call", "far"},
	{JmpIndirect, "8", "jmpq callq", "*rm"},
	{Ret, "8", "retq leaveq syscall cpuid ud2 int3", ""},
	{Adds, "48", "vadds! vsubs! vmuls! vdivs! vmins! vmaxs! vandps vandnps vorps vxorps", "xrm xaux xreg"},
	{Fmadd, "48", "vfmadd231s!", "xrm xaux xreg"},
	{Cmps, "48", "vcmp#s!", "xrm xaux xreg"},
	{Blendv, "8", "vblendvpd", "xmask xrm xaux xreg"},
	{Ucomis, "48", "vucomis!", "xrm xreg"},
	{Sqrts, "48", "vsqrts!", "xrm xaux xreg"},
	{Roundsd, "8", "vroundsd vroundss", "count xrm xaux xreg"},
	{Cvts2s, "4", "vcvtss2sd", "xrm xaux xreg"},
	{Cvts2s, "8", "vcvtsd2ss", "xrm xaux xreg"},
	{Cvtsi2sd, "48", "vcvtsi2sd? vcvtsi2ss?", "rm xaux xreg"},
	{Cvttsd2si, "48", "vcvttsd2si vcvttss2si", "xrm reg"},
	{LoadFloat, "48", "vmovs!", "mem xreg"},
	{StoreFloat, "48", "vmovs!", "xreg mem"},
	{Movaps, "8", "vmovaps", "xr xreg"},
	{Load128, "8", "vmovups", "mem xreg"},
	{Store128, "8", "vmovups", "xreg mem"},
	{MovToFloat, "4", "vmovd", "r xreg"},
	{MovToFloat, "8", "vmovq", "r xreg"},
	{MovToInt, "4", "vmovd", "xreg r"},
	{MovToInt, "8", "vmovq", "xreg r"},
	{ByteSigns, "4", "vpmovmskb", "xr reg"},
	{Load256, "8", "vmovups", "mem yreg"},
	{Store256, "8", "vmovups", "yreg mem"},
	{Spread8, "4", "vpbroadcastb vpbroadcastw vpbroadcastd vpbroadcastq", "xr yreg"},
	{Addp, "48", "vaddp! vsubp! vmulp! vdivp!", "yrm yaux yreg"},
	{Sqrtp, "48", "vsqrtp!", "yrm yreg"},
	{Paddb, "4", "vpaddb vpaddw vpaddd vpsubb vpsubw vpsubd vpmullw vpmulld vpand vpor vpxor vpsllvd vpsrlvd vpsravd vpsubusb vpcmpeqb vpcmpeqw vpcmpgtb vpshufb", "yrm yaux yreg"},
	{Spread8, half, "vpbroadcastb vpbroadcastw vpbroadcastd", "xr xreg"},
	{Psubusb, half, "vpsubusb vpcmpeqb vpcmpeqw vpcmpgtb vpshufb", "xrm xaux xreg"},
	{Palignr, half, "vpalignr", "count xrm xaux xreg"},
	{Pslld, half, "vpslld vpsrld", "count xr xaux"},
	{Sha1nexte, half, "sha1nexte sha1msg1 sha1msg2 sha256rnds2 sha256msg1 sha256msg2", "xr xreg"},
	{Sha1rnds4, half, "sha1rnds4", "count xr xreg"},
}

type sample struct {
	Inst
	mnemonic string
	operands []string
}

func (s sample) String() string { return s.mnemonic + " " + strings.Join(s.operands, ",") }

// samples returns instructions of every operation with random operands, each spelt without the
// help of the encoder. A branch's operand is its distance from the instruction's start.
func samples() []sample {
	s := sampler{Rand: rand.New(rand.NewPCG(1, 2))}
	conditions := strings.Fields("o no b ae e ne be a s ns p np l ge le g")
	var all []sample
	for _, row := range syntax {
		for n, mnemonic := range strings.Fields(row.mnemonics) {
			for range 50 * len(row.sizes) {
				s.inst = Inst{Op: row.first + Op(n), Size: row.sizes[s.IntN(len(row.sizes))] - '0', Cond: Cond(s.IntN(16))}
				var operands []string
				for _, name := range strings.Fields(row.operands) {
					operands = append(operands, s.operand(name))
				}
				if s.inst.Op == Cmps {
					s.inst.Imm = s.Int64N(CmpsNotEqual + 1)
				}
				size, predicate := min(s.inst.Size, 8), strings.Fields("eq lt le unord neq")[uint64(s.inst.Imm)%5]
				suffixes := strings.NewReplacer("?", " bw l   q"[size:][:1], "!", "sd"[size/8:][:1], "@", conditions[s.inst.Cond], "#", predicate)
				all = append(all, sample{s.inst, suffixes.Replace(mnemonic), operands})
			}
		}
	}
	return all
}

type sampler struct {
	*rand.Rand
	inst Inst
}

var registerNames = map[uint8][]string{
	1: strings.Fields("al cl dl bl spl bpl sil dil r8b r9b r10b r11b r12b r13b r14b r15b"),
	2: strings.Fields("ax cx dx bx sp bp si di r8w r9w r10w r11w r12w r13w r14w r15w"),
	4: strings.Fields("eax ecx edx ebx esp ebp esi edi r8d r9d r10d r11d r12d r13d r14d r15d"),
	8: strings.Fields("rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15"),
}

func (s *sampler) signed(width uint8) int64 { return int64(s.Uint64()) >> (64 - width) }

// edgy returns a number of at most width bits, often one near the limits of a byte.
func (s *sampler) edgy(width uint8) int64 {
	n := []int64{0, s.signed(8), 127, -128, 128, -129, s.signed(32), s.signed(32)}[s.IntN(8)]
	return n << (64 - width) >> (64 - width)
}

// register picks a general register of the given size, or a floating-point one for size 0.
func (s *sampler) register(r *Reg, size uint8) string {
	*r = Reg(s.IntN(16))
	if size == 0 {
		*r += X0
		return fmt.Sprintf("%%xmm%d", *r-X0)
	}
	return "%" + registerNames[size][*r]
}

func (s *sampler) operand(name string) string {
	i := &s.inst
	size := i.Size
	if name[0] == 'y' {
		return strings.Replace(s.operand("x"+name[1:]), "xmm", "ymm", 1)
	}
	if name[0] == 'x' {
		name, size = name[1:], 0
	}
	switch name {
	case "reg":
		return s.register(&i.Reg, size)
	case "aux":
		return s.register(&i.Aux, size)
	case "mask":
		i.Imm = s.Int64N(16)
		return fmt.Sprintf("%%xmm%d", i.Imm)
	case "r":
		return s.register(&i.RM.Base, size)
	case "*rm":
		return "*" + s.operand("rm")
	case "rm1", "rm2", "rm4":
		size = name[2] - '0'
		fallthrough
	case "rm":
		if s.IntN(3) == 0 {
			return s.register(&i.RM.Base, size)
		}
		return s.memory()
	case "mem":
		return s.memory()
	case "near":
		i.Imm = s.signed(8)
		return fmt.Sprintf(".%+d", i.Imm+2)
	case "far":
		i.Imm = (1000 + s.Int64N(1<<30)) * (s.signed(1) | 1)
		return fmt.Sprintf(".%+d", i.Imm+map[Op]int64{Jmp: 5, Jcc: 6, Call: 5}[i.Op])
	case "imm":
		i.Imm = s.edgy(8 * min(size, 4))
	case "imm64":
		i.Imm = s.signed(64)
	case "count":
		i.Imm = 1 + s.Int64N(7)
	default:
		return name
	}
	return fmt.Sprint("$", i.Imm)
}

func (s *sampler) memory() string {
	m := &s.inst.RM
	m.Memory, m.Disp = true, int32(s.edgy(32))
	base, index := s.register(&m.Base, 8), s.register(&m.Index, 8)
	kind := s.IntN(8)
	if kind == 0 {
		m.Base, base = RIP, "%rip"
	}
	if kind < 4 || m.Index == RSP {
		return fmt.Sprintf("%d(%s)", m.Disp, base)
	}
	if kind == 4 {
		m.Base, base = NoBase, ""
	}
	m.Scale = 1 << s.IntN(4)
	return fmt.Sprintf("%d(%s,%s,%d)", m.Disp, base, index, m.Scale)
}
