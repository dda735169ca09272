package link

import (
	"encoding/binary"

	"quince/obj"
)

func fits(n int64, bits int) bool { return n>>(bits-1) == n>>63 }

// relocate writes target into the field at an address, and reports whether it fits.
func relocate(kind obj.RelocKind, field []byte, at, target uint64) bool {
	le := binary.LittleEndian
	distance := int64(target - at)
	switch kind {
	case obj.Abs64:
		le.PutUint64(field, target)
		return true
	case obj.Rel32:
		le.PutUint32(field, uint32(distance))
		return fits(distance, 32)
	case obj.ARM64Branch:
		le.PutUint32(field, le.Uint32(field)&^(1<<26-1)|uint32(distance>>2)&(1<<26-1))
		return fits(distance, 28) && distance%4 == 0
	case obj.ARM64Page:
		pages := int64(target>>12) - int64(at>>12)
		le.PutUint32(field, le.Uint32(field)&0x9F00001F|uint32(pages&3)<<29|uint32(pages>>2)&(1<<19-1)<<5)
		return fits(pages, 21)
	case obj.ARM64Low12:
		instruction := le.Uint32(field)
		scale := offsetScale(instruction)
		le.PutUint32(field, instruction&^(0xFFF<<10)|uint32(target&0xFFF)>>scale<<10)
		return target&(1<<scale-1) == 0
	}
	return false
}

// isTransfer reports whether an arm64 instruction is a load or store with a 12-bit offset.
func isTransfer(instruction uint32) bool { return instruction&0x3B000000 == 0x39000000 }

// offsetScale returns the shift that an arm64 instruction applies to its 12-bit immediate.
func offsetScale(instruction uint32) uint32 {
	const vector128 = 1<<26 | 1<<23
	switch {
	case !isTransfer(instruction):
		return 0
	case instruction&vector128 == vector128:
		return 4
	}
	return instruction >> 30
}
