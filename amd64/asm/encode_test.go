package asm

import (
	"debug/elf"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	golangasm "github.com/twitchyliquid64/golang-asm"
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"quince/test/tools"
)

// text prints the sample's encoding as the samples spell it, with RIP's displacement as a number.
func (s sample) text(code []byte) (string, int) {
	if s.RM.Base != RIP {
		return Text(code, nil)
	}
	_, length := Text(code, nil)
	return Text(code, func(distance int64) string { return fmt.Sprint(distance - int64(length)) })
}

// requireSame checks that code holds the samples in turn. Instructions have several encodings, so
// it compares their disassembly, and requires ours to be no longer but for the forms special to RAX.
func requireSame(t *testing.T, all []sample, code []byte) {
	for _, s := range all {
		ours := s.Append(nil)
		got, _ := s.text(ours)
		want, length := s.text(code)
		require.Equal(t, want, got, s.String())
		if s.RM != R(RAX) && s.Op != Movaps && s.Op != StoreImm {
			require.LessOrEqual(t, len(ours), length, s.String())
		}
		code = code[length:]
	}
}

func TestSamplesCoverEveryOperation(t *testing.T) {
	ops := map[Op]bool{}
	for _, s := range samples() {
		ops[s.Op] = true
	}
	assert.Len(t, ops, int(opCount))
}

// Both the samples' own spelling and what Text prints must assemble to what we encode.
func TestAgainstLLVM(t *testing.T) {
	var all []sample
	var source strings.Builder
	for _, s := range samples() {
		printed, _ := s.text(s.Append(nil))
		fmt.Fprintf(&source, "%s\n%s\n", s, printed)
		all = append(all, s, s)
	}
	path := filepath.Join(t.TempDir(), "samples.o")
	cmd := exec.Command(tools.Command(t, "llvm-mc"), "-triple=x86_64-linux", "-filetype=obj", "-o", path)
	cmd.Stdin = strings.NewReader(source.String())
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%.500s", out)
	file, err := elf.Open(path)
	require.NoError(t, err)
	defer file.Close()
	code, err := file.Section(".text").Data()
	require.NoError(t, err)
	requireSame(t, all, code)
}

var number = regexp.MustCompile(`(^|[$*])-?(0x[0-9a-f]+|[0-9]+)`)

func TestAgainstDisassembler(t *testing.T) {
	for _, s := range samples() {
		// Disassemblers choose the sign and base of numbers, and leave out zeros and counts of one.
		canonical := func(operands string) string {
			var out []string
			for _, operand := range strings.Split(strings.ReplaceAll(operands, ",1)", ")"), ",") {
				if operand == "$1" || operand == "$0x1" {
					continue
				}
				out = append(out, number.ReplaceAllStringFunc(operand, func(text string) string {
					digits := strings.TrimLeft(text, "$*")
					n, err := strconv.ParseInt(digits, 0, 64)
					if err != nil {
						u, _ := strconv.ParseUint(digits, 0, 64)
						n = int64(u)
					}
					if text[0] == '$' {
						return fmt.Sprint("$", uint64(n)<<(64-8*min(s.Size, 8)))
					}
					return strings.TrimSuffix(text, digits) + strings.TrimPrefix(fmt.Sprint(n), "0")
				}))
			}
			return strings.Join(out, ",")
		}
		code := s.Append(nil)
		text, length := s.text(code)
		require.Len(t, code, length, s.String())
		mnemonic, operands, _ := strings.Cut(text, " ")
		require.Contains(t, []string{s.mnemonic, s.mnemonic[:len(s.mnemonic)-1], s.mnemonic + "q"}, mnemonic, "%s became %s", s, text)
		require.Equal(t, canonical(strings.Join(s.operands, ",")), canonical(operands), "%s became %s", s, text)
	}
}

func TestAgainstGoAssembler(t *testing.T) {
	goOps := map[string]obj.As{}
	for n, name := range x86.Anames[obj.A_ARCHSPECIFIC:] {
		goOps[strings.ToLower(name)] = obj.ABaseAMD64 + obj.A_ARCHSPECIFIC + obj.As(n)
	}
	goReg := func(r Reg) int16 {
		if r >= X0 {
			return x86.REG_X0 + int16(r-X0)
		}
		return x86.REG_AX + int16(r)
	}
	reg := func(r Reg) obj.Addr { return obj.Addr{Type: obj.TYPE_REG, Reg: goReg(r)} }
	builder, err := golangasm.NewBuilder("amd64", 1)
	require.NoError(t, err)
	var compared []sample
	for _, s := range samples() {
		as, ok := goOps[s.mnemonic]
		if !ok || s.Op >= Load256 || s.RM.Base >= RIP || strings.HasPrefix(s.mnemonic, "cmp") {
			continue
		}
		p := builder.NewProg()
		rm := reg(s.RM.Base)
		if s.RM.Memory {
			rm.Type, rm.Offset = obj.TYPE_MEM, int64(s.RM.Disp)
			if s.RM.Scale != 0 {
				rm.Index, rm.Scale = goReg(s.RM.Index), int16(s.RM.Scale)
			}
		}
		switch op := s.Op; {
		case op <= Cmp, op == Mov, op == Lea, op == Imul, op >= Lzcnt && op <= Popcnt, op == Ucomis, op == LoadFloat:
			p.From, p.To = rm, reg(s.Reg)
		case op <= CmpTo, op == Store, op == StoreFloat:
			p.From, p.To = reg(s.Reg), rm
		case op <= CmpImm, op >= RolImm && op <= SarImm:
			p.From, p.To = obj.Addr{Type: obj.TYPE_CONST, Offset: s.Imm}, rm
		case op >= Adds && op <= Xorps, op == Andn, op == Mulx, op == Sqrts:
			p.From, p.RestArgs, p.To = rm, []obj.Addr{reg(s.Aux)}, reg(s.Reg)
		case op >= Shlx && op <= Bextr:
			p.From, p.RestArgs, p.To = reg(s.Aux), []obj.Addr{rm}, reg(s.Reg)
		default:
			continue
		}
		p.As = as
		builder.AddInstruction(p)
		compared = append(compared, s)
	}
	require.Greater(t, len(compared), 3000)
	requireSame(t, compared, builder.Assemble())
}

func TestConstantsTakeTheirShortestForm(t *testing.T) {
	for imm, want := range map[int64][]byte{
		1<<32 - 1: {0xb9, 0xff, 0xff, 0xff, 0xff},
		-2:        {0x48, 0xc7, 0xc1, 0xfe, 0xff, 0xff, 0xff},
		1 << 32:   {0x48, 0xb9, 0, 0, 0, 0, 1, 0, 0, 0},
	} {
		assert.Equal(t, want, Inst{Op: MovImm, Size: 8, Reg: RCX, Imm: imm}.Append(nil))
	}
	assert.Equal(t, []byte{0x83, 0xe1, 0xf0}, Inst{Op: AndImm, Size: 4, RM: R(RCX), Imm: 0xfffffff0}.Append(nil))
}

func TestNops(t *testing.T) {
	for n := range 32 {
		code := AppendNops(nil, n)
		require.Len(t, code, n)
		for len(code) > 0 {
			text, length := Text(code, nil)
			require.Regexp(t, `nop|^xchg %ax,%ax$`, text)
			code = code[length:]
		}
	}
}

func TestOperandsThatDoNotFitPanic(t *testing.T) {
	for _, inst := range []Inst{
		{Op: Add}, {Op: Imul, Size: 1}, {Op: AddImm, Size: 8, Imm: 1 << 31}, {Op: AddImm, Size: 1, Imm: 256}, {Op: JmpShort, Imm: 128},
		{Op: Lea, Size: 8}, {Op: Adds, Size: 8}, {Op: Mov, Size: 8, RM: Indexed(RAX, RSP, 1, 0)}, {Op: Mov, Size: 8, RM: Indexed(RAX, RCX, 3, 0)},
	} {
		assert.Panics(t, func() { inst.Append(nil) }, "%+v", inst)
	}
}

func BenchmarkAppend(b *testing.B) {
	all, code := samples(), make([]byte, 0, 16)
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		all[n%len(all)].Append(code)
	}
}
