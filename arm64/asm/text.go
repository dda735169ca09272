package asm

import (
	"encoding/binary"
	"fmt"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"
)

// Text returns the instruction in GNU syntax. A PC-relative operand is printed as label(distance in
// bytes), or as ".+distance" if label is nil.
func Text(word uint32, label func(distance int64) string) string {
	if word&^0x3ff == encodings[Fjcvtzs].bits {
		rd := fmt.Sprint("w", word&31)
		if word&31 == 31 {
			rd = "wzr"
		}
		return fmt.Sprintf("fjcvtzs %s, d%d", rd, word>>5&31)
	}
	inst, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, word))
	if err != nil {
		return fmt.Sprintf(".inst %#08x", word)
	}
	text := strings.TrimSpace(arm64asm.GNUSyntax(inst))
	if inst.Op == arm64asm.FCMP && strings.HasSuffix(text, "#0") {
		return text + ".0"
	}
	for _, arg := range inst.Args {
		if distance, ok := arg.(arm64asm.PCRel); ok {
			text = text[:strings.LastIndexByte(text, ' ')+1]
			if label == nil {
				return text + fmt.Sprintf(".%+d", int64(distance))
			}
			return text + label(int64(distance))
		}
	}
	return text
}
