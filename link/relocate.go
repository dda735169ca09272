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

// relocateAbsent makes a symbol's reference to address 0 hold wherever the code is loaded, and reports
// whether it could. An instruction that computes the address becomes one that has it as a constant. One
// that reads or calls it is never run.
func relocateAbsent(r *reloc, bytes []byte) bool {
	le, field := binary.LittleEndian, bytes[r.offset:]
	switch r.kind {
	case obj.ARM64Branch:
		return true
	case obj.ARM64Page:
		const movz = 0xD2800000
		le.PutUint32(field, movz|uint32(r.addend&0xF000)<<5|le.Uint32(field)&31)
		return uint64(r.addend) < 1<<16
	case obj.Rel32:
		const wide, lea, fromRIP, moveConstant, toRegister = 0x48, 0x8D, 5, 0xC7, 0xC0
		if start := bytes[max(0, r.offset-3):r.offset]; len(start) == 3 && start[0]&^7 == wide && start[1] == lea && start[2]&0xC7 == fromRIP {
			start[0], start[1], start[2] = wide|start[0]>>2&1, moveConstant, toRegister|start[2]>>3&7
			le.PutUint32(field, uint32(r.addend+4))
		}
		return true
	}
	return relocate(r.kind, field, 0, uint64(r.addend))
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
