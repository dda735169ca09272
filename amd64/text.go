package amd64

import (
	"quince/amd64/asm"
	"quince/codegen"
	"quince/obj"
)

// Text implements codegen.Encoder.
func (Machine) Text(code []byte, offset int32, relocs []obj.Reloc, label func(distance int64) string) (string, int) {
	_, length := asm.Text(code, nil)
	if end := offset + int32(length); len(relocs) > 0 && relocs[0].Offset < end {
		r := relocs[0]
		label = func(int64) string { return codegen.SymbolText(r.Target, r.Addend+int64(end-r.Offset)) }
	}
	return asm.Text(code, label)
}

// Length implements codegen.Encoder.
func (Machine) Length(code []byte) int32 { return int32(asm.Length(code)) }
