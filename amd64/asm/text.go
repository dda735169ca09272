package asm

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// Text returns the first instruction of code in GNU syntax, and its length. A branch target or
// RIP-relative address is printed as label(distance from the instruction's start), or as
// ".+distance" if label is nil.
func Text(code []byte, label func(distance int64) string) (text string, length int) {
	if text, length = hashingText(code); length > 0 {
		return text, length
	}
	inst, err := x86asm.Decode(code, 64)
	if err != nil || inst.Op == 0 {
		return fmt.Sprintf(".byte %#02x", code[0]), 1
	}
	if label == nil {
		label = func(distance int64) string { return fmt.Sprintf(".%+d", distance) }
	}
	var operand, target string
	for n, arg := range inst.Args {
		switch arg := arg.(type) {
		case x86asm.Rel:
			return strings.ToLower(inst.Op.String()) + " " + label(int64(inst.Len)+int64(arg)), inst.Len
		case x86asm.Mem:
			arg.Disp = int64(int32(arg.Disp))
			// The decoder leaves RIP out of the operands of VEX instructions.
			if arg.Base == x86asm.RIP || arg.Base == 0 && arg.Scale == 0 {
				target = label(int64(inst.Len)+arg.Disp) + "(%rip)"
				arg, operand = x86asm.Mem{Base: x86asm.RIP}, "(%rip)"
			}
			if arg.Index == 0 {
				arg.Scale = 0
			}
			inst.Args[n] = arg
		}
	}
	text = strings.Replace(x86asm.GNUSyntax(inst, 0, nil), "movsxd", "movslq", 1)
	text = segment.ReplaceAllString(text, "")
	return strings.Replace(text, operand, target, 1), inst.Len
}

// Length returns the size of the first instruction of code.
func Length(code []byte) int {
	if _, length := hashingText(code); length > 0 {
		return length
	}
	inst, _ := x86asm.Decode(code, 64)
	return max(1, inst.Len)
}

// hashingText is Text for the SHA extensions, which the decoder lacks. For anything else its length is 0.
func hashingText(code []byte) (text string, length int) {
	var rex Reg
	if len(code) > 0 && code[0]&0xf0 == rexPresent {
		rex, code, length = Reg(code[0]), code[1:], 1
	}
	if len(code) < 4 || code[0] != 0x0f || code[2] < encodings[Sha1nexte].opcode || code[2] > encodings[Sha256msg2].opcode {
		return "", 0
	}
	operands := fmt.Sprintf("%%xmm%d,%%xmm%d", rex&rexB<<3|Reg(code[3]&7), rex&rexR<<1|Reg(code[3]>>3&7))
	switch code[1] {
	case 0x38:
		names := strings.Fields("sha1nexte sha1msg1 sha1msg2 sha256rnds2 sha256msg1 sha256msg2")
		return names[code[2]-encodings[Sha1nexte].opcode] + " " + operands, length + 4
	case 0x3a:
		return fmt.Sprintf("sha1rnds4 $%#x,%s", code[4], operands), length + 5
	}
	return "", 0
}

// segment matches what the decoder makes of a byte of a VEX prefix that is also a segment's. No code here has one.
var segment = regexp.MustCompile(`%[c-gs]s:`)
