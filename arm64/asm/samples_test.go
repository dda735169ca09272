package asm

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
)

// syntax spells every operation. A row covers consecutive operations, where "-" skips one, and
// names their operands for sampler.operand to fill.
var syntax = []struct {
	first     Op
	mnemonics string
	operands  string
}{
	{Add, "add adds sub subs", "Rd Rn Rm shift"},
	{Add, "add - sub", "Dsp Nsp extend"},
	{Adds, "adds - subs", "Rd Nsp extend"},
	{And, "and ands orr eor bic bics orn eon", "Rd Rn Rm rotate"},
	{AddImm, "add - sub", "Dsp Nsp imm12"},
	{AddsImm, "adds - subs", "Rd Nsp imm12"},
	{AndImm, "and - orr eor", "Dsp Rn mask"},
	{AndsImm, "ands", "Rd Rn mask"},
	{Movz, "movz movn movk", "Rd imm16 half"},
	{LslImm, "lsl lsr asr ror", "Rd Rn amount"},
	{Ubfx, "ubfx sbfx bfxil ubfiz sbfiz bfi", "Rd Rn amount width"},
	{Extr, "extr", "Rd Rn Rm amount"},
	{Lslv, "lsl lsr asr ror sdiv udiv adc adcs sbc sbcs", "Rd Rn Rm"},
	{Umulh, "umulh smulh", "Xd Xn Xm"},
	{Madd, "madd msub", "Rd Rn Rm Ra"},
	{Smaddl, "smaddl smsubl umaddl umsubl", "Xd Wn Wm Xa"},
	{Clz, "clz cls rbit rev16 rev", "Rd Rn"},
	{Csel, "csel csinc csinv csneg", "Rd Rn Rm cond"},
	{Ccmp, "ccmp ccmn", "Rn Rm flags cond"},
	{CcmpImm, "ccmp ccmn", "Rn imm5 flags cond"},
	{Ldrb, "ldrb ldrh ldr - ldrsb - ldrsh - - - - - strb strh str", "Wd address"},
	{LdrX, "ldr - ldrsb - ldrsh ldrsw - - - - - - str", "Xd address"},
	{LdrS, "ldr - - - - - - str", "Sd address"},
	{LdrD, "ldr - - - - - - str", "Dd address"},
	{LdrQ, "ldr - - - - - - str", "Qd address"},
	{LdpW, "ldp - - - - stp", "Wd Wa pair"},
	{LdpX, "ldp - - - - stp", "Xd Xa pair"},
	{LdpS, "ldp - - - - stp", "Sd Sa pair"},
	{LdpD, "ldp - - - - stp", "Dd Da pair"},
	{LdpQ, "ldp - - - - stp", "Qd Qa pair"},
	{LdrLitX, "ldr", "Xd label"},
	{LdrLitD, "ldr", "Dd label"},
	{Adr, "adr adrp", "Xd label"},
	{B, "b bl", "label"},
	{BCond, "b.", "cond label"},
	{Cbz, "cbz cbnz", "Rn label"},
	{Tbz, "tbz tbnz", "bit label"},
	{Br, "br blr", "Xn"},
	{Svc, "svc brk", "imm16"},
	{Ret, "ret nop", ""},
	{Fadd, "fadd fsub fmul fnmul fdiv fmin fmax", "Fd Fn Fm"},
	{Fmadd, "fmadd", "Fd Fn Fm Fa"},
	{Fmov, "fmov fabs fneg fsqrt frintn frintp frintm frintz frinta", "Fd Fn"},
	{Fcvt, "fcvt", "Fd Gn"},
	{Fcmp, "fcmp", "Fn Fm"},
	{FcmpZero, "fcmp", "Fn zero"},
	{Fccmp, "fccmp", "Fn Fm flags cond"},
	{Fcsel, "fcsel", "Fd Fn Fm cond"},
	{FmovImm, "fmov", "Fd float"},
	{FmovToFloat, "fmov", "Fd Rn"},
	{FmovToInt, "fmov", "Rd Fn"},
	{Scvtf, "scvtf ucvtf", "Dd Rn"},
	{ScvtfS, "scvtf ucvtf", "Sd Rn"},
	{Fcvtzs, "fcvtzs fcvtzu fcvtms fcvtps fcvtns fcvtas", "Rd Dn"},
	{Fjcvtzs, "fjcvtzs", "Wd Dn"},
	{Cnt, "cnt", "8d 8n"},
	{Addv, "addv", "Bd 8n"},
	{MovQ, "mov", "6d 6n"},
	{ZeroQ, "movi", "2d none"},
	{Dup, "dup", "6d Wn"},
	{Cmeq, "cmeq", "6d 6n 6m"},
	{Shrn4, "shrn", "8d 4n four"},
	{Dup8H, "dup", "4d Wn"},
	{Dup4S, "dup", "sd Wn"},
	{Dup2D, "dup", "2d Xn"},
	{Add16B, "add sub and orr eor", "6d 6n 6m"},
	{Add8H, "add sub mul", "4d 4n 4m"},
	{Add4S, "add sub mul ushl sshl", "sd sn sm"},
	{Neg4S, "neg", "sd sn"},
	{Uqsub16B, "uqsub cmgt", "6d 6n 6m"},
	{Cmeq8H, "cmeq", "4d 4n 4m"},
	{Tbl, "tbl", "6d table 6m"},
	{Shl4S, "shl ushr", "sd sn lane"},
	{Sha1h, "sha1h", "Sd Sn"},
	{Sha1c, "sha1c sha1p sha1m", "Qd Sn sm"},
	{Sha256h, "sha256h sha256h2", "Qd Qn sm"},
	{Sha1su0, "sha1su0 sha256su1", "sd sn sm"},
	{Sha1su1, "sha1su1 sha256su0", "sd sn"},
	{FaddV, "fadd fsub fmul fdiv", "fd fn fm"},
	{FsqrtV, "fsqrt", "fd fn"},
}

type sample struct {
	Inst
	text string
}

// samples returns instructions of every operation with random operands, each spelt without the
// help of the encoder.
func samples() []sample {
	s := sampler{Rand: rand.New(rand.NewPCG(1, 2))}
	var all []sample
	for _, row := range syntax {
		for n, mnemonic := range strings.Fields(row.mnemonics) {
			for round := 0; round < 120 && mnemonic != "-"; round++ {
				s.inst, s.regs = Inst{Op: row.first + Op(n), Wide: s.IntN(2) == 0}, s.Perm(32)
				var operands []string
				for _, name := range strings.Fields(row.operands) {
					operands = append(operands, s.operand(name))
				}
				text := mnemonic + " " + strings.Join(operands, ", ")
				if s.inst.Op == BCond {
					text = mnemonic + strings.Join(operands, " ")
				}
				all = append(all, sample{s.inst, strings.TrimSpace(text)})
			}
		}
	}
	return all
}

type sampler struct {
	*rand.Rand
	inst Inst
	regs []int // distinct, since loads that write one register twice are unpredictable
}

var modifierNames = strings.Fields("lsl lsr asr ror uxtb uxth uxtw uxtx sxtb sxth sxtw sxtx")

func pick[T any](s *sampler, choices ...T) T { return choices[s.IntN(len(choices))] }

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func (s *sampler) signed(width int) int64 { return s.Int64() << 1 >> (64 - width) }

func (s *sampler) operand(name string) string {
	i := &s.inst
	size := either(i.Wide, 64, 32)
	switch name {
	case "Dsp":
		return s.orSP(s.operand("Rd"), &i.Rd)
	case "Nsp":
		return s.orSP(s.operand("Rn"), &i.Rn)
	case "shift", "rotate":
		i.Mod = Modifier(s.IntN(either(name == "shift", 3, 4)))
		return modifierNames[i.Mod] + " " + s.operand("amount")
	case "extend":
		i.Mod, i.Amount = pick(s, UXTB, UXTH, SXTB, SXTH, SXTW, either(i.Wide, UXTW, SXTW), either(i.Wide, SXTX, SXTW)), uint8(s.IntN(5))
		return fmt.Sprintf("%s, %s #%d", s.operand(either(i.Mod == SXTX, "Xm", "Wm")), modifierNames[i.Mod], i.Amount)
	case "amount":
		i.Amount = uint8(s.IntN(size))
		return fmt.Sprint("#", i.Amount)
	case "lane":
		i.Amount = uint8(1 + s.IntN(31))
		return fmt.Sprint("#", i.Amount)
	case "table":
		return "{" + s.operand("6n") + "}"
	case "half":
		i.Amount = uint8(s.IntN(size) &^ 15)
		return fmt.Sprint("lsl #", i.Amount)
	case "bit":
		return s.operand("Rn") + ", " + s.bit()
	case "flags":
		i.Flags = uint8(s.IntN(16))
		return fmt.Sprint("#", i.Flags)
	case "cond":
		i.Cond = Cond(s.IntN(14))
		return strings.Fields("eq ne cs cc mi pl vs vc hi ls ge lt gt le")[i.Cond]
	case "zero":
		return "#0.0"
	case "float":
		f := math.Ldexp(float64(16+s.IntN(16))/16, s.IntN(8)-3) * pick(s, 1., -1.)
		i.Imm = int64(math.Float64bits(f))
		return fmt.Sprintf("#%.8f", f)
	case "label":
		i.Imm = s.signed(28) &^ 3
		if i.Op == Adr {
			i.Imm = s.signed(21)
		} else if i.Op == Adrp {
			i.Imm = s.signed(21) << 12
		}
		for !i.Op.Reaches(i.Imm) {
			i.Imm = i.Imm >> 3 << 2
		}
		return fmt.Sprint("#", i.Imm)
	case "address", "pair":
		return s.address(name == "pair")
	case "mask":
		i.Imm = int64(s.mask(size))
		return fmt.Sprintf("#%#x", uint64(i.Imm))
	case "imm12":
		i.Imm = 1 + s.Int64N(4095)
		if s.IntN(2) == 0 {
			i.Imm <<= 12
			return fmt.Sprintf("#%d, lsl #12", i.Imm>>12)
		}
	case "imm5":
		i.Imm = s.Int64N(32)
	case "imm16":
		i.Imm = s.Int64N(1 << 16)
	case "width":
		i.Imm = 1 + s.Int64N(int64(size)-int64(i.Amount))
	case "four":
		return "#4"
	case "none":
	default:
		return s.register(name[0], strings.IndexByte("dnma", name[1]))
	}
	return fmt.Sprint("#", i.Imm)
}

// bit picks a bit in the half of the register that the instruction's width names.
func (s *sampler) bit() string {
	s.inst.Amount = uint8(s.IntN(32) + either(s.inst.Wide, 32, 0))
	return fmt.Sprint("#", s.inst.Amount)
}

func (s *sampler) orSP(text string, r *Reg) string {
	if *r == ZR || s.IntN(8) == 0 {
		*r = SP
		return either(text[0] == 'x', "sp", "wsp")
	}
	return text
}

func (s *sampler) register(kind byte, field int) string {
	i, n := &s.inst, s.regs[field]
	r := [...]*Reg{&i.Rd, &i.Rn, &i.Rm, &i.Ra}[field]
	if choice := map[byte]string{'R': "XW", 'F': "DS", 'G': "SD", 'f': "2s"}[kind]; choice != "" {
		kind = either(i.Wide, choice[0], choice[1])
	}
	prefix := strings.ToLower(string(kind))
	if kind == 'X' || kind == 'W' {
		*r = X0 + Reg(n)
		return prefix + either(n == 31, "zr", fmt.Sprint(n))
	}
	*r = V0 + Reg(n)
	if lanes := map[byte]string{'8': "8b", '6': "16b", '2': "2d", '4': "8h", 's': "4s"}[kind]; lanes != "" {
		return fmt.Sprintf("v%d.%s", n, lanes)
	}
	return fmt.Sprint(prefix, n)
}

func (s *sampler) mask(size int) uint64 {
	element := size >> s.IntN(bits.Len(uint(size))-1)
	mask := uint64(1)<<(1+s.IntN(element-1)) - 1
	for ; element < 64; element *= 2 {
		mask |= mask << element
	}
	return bits.RotateLeft64(mask, s.IntN(64)) >> (64 - size)
}

func (s *sampler) address(pair bool) string {
	i, log2 := &s.inst, s.inst.Op.SizeLog2()
	base := s.orSP(s.operand("Xn"), &i.Rn)
	i.Mode, i.Imm = pick(s, Offset, either(pair, Offset, Indexed), PreIndex, PostIndex), s.signed(9)
	if pair {
		i.Imm = s.signed(7) << log2
	} else if i.Mode == Offset && s.IntN(2) == 0 {
		i.Imm = s.Int64N(4096) << log2
	}
	if i.Mode == Indexed {
		i.Imm, i.Mod, i.Amount = 0, pick(s, LSL, UXTW, SXTW, SXTX), pick(s, 0, log2)
		text := "[" + base + ", " + s.operand(either(i.Mod == LSL || i.Mod == SXTX, "Xm", "Wm"))
		if i.Amount != 0 {
			return fmt.Sprintf("%s, %s #%d]", text, modifierNames[i.Mod], i.Amount)
		}
		return text + either(i.Mod == LSL, "]", ", "+modifierNames[i.Mod]+"]")
	}
	return fmt.Sprintf(map[Mode]string{Offset: "[%s, #%d]", PreIndex: "[%s, #%d]!", PostIndex: "[%s], #%d"}[i.Mode], base, i.Imm)
}
