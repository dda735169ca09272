package asm

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	golangasm "github.com/twitchyliquid64/golang-asm"
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/arm64"

	"quince/test/tools"
)

func immediateLabel(distance int64) string { return fmt.Sprint("#", distance) }

func TestSamplesCoverEveryOperation(t *testing.T) {
	ops := map[Op]bool{}
	for _, s := range samples() {
		ops[s.Op] = true
	}
	assert.Len(t, ops, int(opCount))
}

// Both the samples' own spelling and what Text prints must assemble to the words that we encode.
func TestAgainstLLVM(t *testing.T) {
	all := samples()
	var lines []string
	for _, s := range all {
		lines = append(lines, s.text, Text(s.Encode(), immediateLabel))
	}
	var stderr strings.Builder
	cmd := exec.Command(tools.Command(t, "llvm-mc"), "-triple=aarch64", "-mattr=+v8.3a,+sha2", "-show-encoding")
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(lines, "\n")+"\n"), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%.2000s", stderr.String())
	found := regexp.MustCompile(`encoding: \[(.*)\]`).FindAllStringSubmatch(string(out), -1)
	require.Equal(t, len(lines), len(found))
	for n, match := range found {
		word, err := hex.DecodeString(strings.NewReplacer("0x", "", ",", "").Replace(match[1]))
		require.NoError(t, err, lines[n])
		want, got := binary.LittleEndian.Uint32(word), all[n/2].Encode()
		// An alias such as mov can stand for several words with one meaning.
		if n%2 == 0 || Text(want, immediateLabel) != lines[n] {
			require.Equal(t, want, got, lines[n])
		}
	}
}

// tokens splits an instruction into words and numbers, dropping what disassemblers may leave out.
func tokens(text string) []string {
	var out []string
	for _, token := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,#[", r) }) {
		for _, part := range strings.Split(strings.ReplaceAll(token, "]", " ]"), " ") {
			if n, err := strconv.ParseUint(part, 0, 64); err == nil {
				part = fmt.Sprint(n)
			} else if f, err := strconv.ParseFloat(part, 64); err == nil {
				part = strconv.FormatFloat(f, 'f', -1, 64)
			}
			if part != "0" && part != "lsl" {
				out = append(out, strings.NewReplacer("ldur", "ldr", "stur", "str").Replace(part))
			}
		}
	}
	return out
}

func TestAgainstDisassembler(t *testing.T) {
	aliases := strings.Fields(`mov mvn cmp cmn tst neg negs ngc ngcs mul mneg smull umull smnegl umnegl lsl lsr asr ror
		sxtb sxth sxtw uxtb uxth ubfx sbfx bfxil bfm cset csetm cinc cinv cneg`)
	agreed := map[Op]bool{}
	for _, s := range samples() {
		text := Text(s.Encode(), immediateLabel)
		if mnemonic, _, _ := strings.Cut(text, " "); slices.Contains(aliases, mnemonic) && !strings.HasPrefix(s.text, mnemonic+" ") {
			continue
		}
		require.Equal(t, tokens(s.text), tokens(text), "%s became %s", s.text, text)
		agreed[s.Op] = true
	}
	assert.GreaterOrEqual(t, len(agreed), int(opCount)-2, "only movz and movn always print as an alias")
}

func TestAgainstGoAssembler(t *testing.T) {
	goOps := map[Op][2]obj.As{
		Add: {arm64.AADDW, arm64.AADD}, Subs: {arm64.ASUBSW, arm64.ASUBS}, Eor: {arm64.AEORW, arm64.AEOR}, Bic: {arm64.ABICW, arm64.ABIC},
		AddImm: {arm64.AADDW, arm64.AADD}, AndImm: {arm64.AANDW, arm64.AAND},
		LslImm: {arm64.ALSLW, arm64.ALSL}, AsrImm: {arm64.AASRW, arm64.AASR}, RorImm: {arm64.ARORW, arm64.AROR},
		Lsrv: {arm64.ALSRW, arm64.ALSR}, Sdiv: {arm64.ASDIVW, arm64.ASDIV}, Umulh: {arm64.AUMULH, arm64.AUMULH},
		Fadd: {arm64.AFADDS, arm64.AFADDD}, Fdiv: {arm64.AFDIVS, arm64.AFDIVD},
		LdrX: {arm64.AMOVD, arm64.AMOVD}, Ldrh: {arm64.AMOVHU, arm64.AMOVHU}, Ldrsw: {arm64.AMOVW, arm64.AMOVW}, LdrD: {arm64.AFMOVD, arm64.AFMOVD},
	}
	goReg := func(r Reg) int16 { return either(r >= V0, arm64.REG_F0+int16(r-V0), arm64.REG_R0+int16(r)) }
	builder, err := golangasm.NewBuilder("arm64", 1)
	require.NoError(t, err)
	builder.AddInstruction(builder.NewProg()) // the assembler takes the first for the function's heading
	var compared []sample
	for _, s := range samples() {
		as, ok := goOps[s.Op]
		if !ok || s.Mod > ROR || s.Mode != Offset || s.Rd == SP || s.Rn == SP || s.Rd == ZR || s.Rn == ZR {
			continue
		}
		if s.Op == AndImm && !s.Wide || s.Op >= LslImm && s.Op <= RorImm && s.Amount == 0 {
			continue // it takes some of these immediates from a register
		}
		p := builder.NewProg()
		p.As, p.Reg, p.To = either(s.Wide, as[1], as[0]), goReg(s.Rn), obj.Addr{Type: obj.TYPE_REG, Reg: goReg(s.Rd)}
		switch encodings[s.Op].form {
		case formArith, formLogical:
			p.From = obj.Addr{Type: obj.TYPE_SHIFT, Offset: int64(s.Mod)<<22 | int64(s.Rm)<<16 | int64(s.Amount)<<10}
		case formBinary, formFloatBinary:
			p.From = obj.Addr{Type: obj.TYPE_REG, Reg: goReg(s.Rm)}
		case formMemory:
			p.From, p.Reg = obj.Addr{Type: obj.TYPE_MEM, Reg: goReg(s.Rn), Offset: s.Imm}, 0
		default:
			p.From = obj.Addr{Type: obj.TYPE_CONST, Offset: s.Imm + int64(s.Amount)}
		}
		builder.AddInstruction(p)
		compared = append(compared, s)
	}
	require.Greater(t, len(compared), 1000)
	code := builder.Assemble()
	for n, s := range compared {
		require.Equal(t, binary.LittleEndian.Uint32(code[4*n:]), s.Encode(), s.text)
	}
}

func TestLogicalImmediatesAreExactlyTheRotatedRuns(t *testing.T) {
	masks := map[uint64]bool{}
	for element := 2; element <= 64; element *= 2 {
		for ones := 1; ones < element; ones++ {
			var mask uint64
			for at := 0; at < 64; at += element {
				mask |= (1<<ones - 1) << at
			}
			for rotation := range element {
				masks[bits.RotateLeft64(mask, rotation)] = true
			}
		}
	}
	require.Len(t, masks, 5334)
	for mask := range masks {
		for bit := range 65 {
			if near := mask ^ 1<<bit; FitsLogical(near, true) != masks[near] {
				t.Fatalf("FitsLogical(%#x) = %v", near, !masks[near])
			}
		}
	}
}

func TestConstants(t *testing.T) {
	for value, length := range map[uint64]int{
		0: 1, 0xffff0000: 1, 0xfffffffe: 1, 0xffff1234: 1, 1<<64 - 1: 1, 0xfff9 << 48: 1, 0x5555555555555555: 1, 0x0f0f0f0f: 1,
		0x12345678: 2, 0xffffffff12345678: 2, 0x5555123455555555: 2, 0x00ff00ff12345678: 3, 0x123456789abcdef1: 4,
	} {
		assert.Equal(t, length, ConstantLength(value), "%#x", value)
	}
	s := sampler{Rand: rand.New(rand.NewPCG(3, 4))}
	for range 3000 {
		want := pick(&s, 0, 1<<64-1, 1<<32-1, s.mask(64), s.mask(32))
		for range s.IntN(5) {
			want ^= s.Uint64N(1<<16) << (16 * s.IntN(4))
		}
		var got uint64
		for _, word := range AppendConstant(nil, X0+3, want) {
			fields := strings.Fields(strings.NewReplacer("#", "", ",", "").Replace(Text(word, nil)))
			var shift uint64
			if n := len(fields); fields[n-2] == "lsl" {
				shift, _ = strconv.ParseUint(fields[n-1], 0, 8)
				fields = fields[:n-2]
			}
			imm, err := strconv.ParseUint(fields[len(fields)-1], 0, 64)
			require.NoError(t, err)
			require.Contains(t, []string{"mov", "orr", "movk"}, fields[0])
			got = either(fields[0] == "movk", got&^(0xffff<<shift), 0) | imm<<shift
			got = either(fields[1] == "w3", uint64(uint32(got)), got)
		}
		require.Equal(t, want, got)
	}
}

func TestOperandsThatDoNotFitPanic(t *testing.T) {
	for _, inst := range []Inst{
		{Op: AddImm, Imm: 4097}, {Op: AddImm, Imm: -1}, {Op: AddImm, Rn: ZR}, {Op: Orr, Rn: SP}, {Op: AndImm, Imm: 5},
		{Op: LslImm, Amount: 32}, {Op: Ubfx, Amount: 30, Imm: 3}, {Op: LdrX, Imm: 257}, {Op: LdrX, Mode: Indexed, Amount: 2},
		{Op: LdrD}, {Op: StpX, Imm: 512}, {Op: Tbz, Imm: 1 << 15}, {Op: B, Imm: 2}, {Op: FmovImm, Rd: V0},
	} {
		assert.Panics(t, func() { inst.Encode() }, "%+v", inst)
	}
}

func BenchmarkEncode(b *testing.B) {
	all := samples()
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		all[n%len(all)].Encode()
	}
}
