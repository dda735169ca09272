package link

import (
	"encoding/binary"
	"fmt"

	"quince/obj"
)

// An image is the kept symbols by section, for a writer to place and relocate.
type image struct {
	*table
	sections [obj.Zero + 1]section
	entry    *symbol
	// absolute lists the words that hold addresses, boxed or not. Nothing else depends on where the
	// image is loaded.
	absolute []uint64
}

type section struct {
	symbols              []*symbol
	address, size, align uint64
}

func (s *section) end() uint64 { return s.address + s.size }

func (l *linker) image() *image {
	m := &image{table: l.table, entry: l.at(l.order[0])}
	for _, i := range l.order {
		s := l.symbols[i]
		if s.sameAs == nil {
			m.sections[s.section].symbols = append(m.sections[s.section].symbols, s)
		}
	}
	return m
}

// place gives the symbols of a section their addresses, from the first aligned one at or after start.
func (s *section) place(start uint64) {
	s.align = 1
	for _, sym := range s.symbols {
		s.align = max(s.align, uint64(sym.align))
	}
	s.address = alignUp(start, s.align)
	next := s.address
	for _, sym := range s.symbols {
		sym.address = alignUp(next, uint64(sym.align))
		next = sym.address + uint64(sym.size)
	}
	s.size = next - s.address
}

// write copies a placed section to out and relocates it.
func (m *image) write(s *section, out []byte) error {
	for _, sym := range s.symbols {
		bytes := out[sym.address-s.address:][:len(sym.bytes)]
		copy(bytes, sym.bytes)
		for i := range sym.relocs {
			r := &sym.relocs[i]
			if r.kind == obj.Keep {
				continue
			}
			target, at := m.symbols[r.target], sym.address+uint64(r.offset)
			if target.sameAs != nil {
				target = target.sameAs
			}
			if r.kind == obj.Abs64 && target != &absent {
				m.absolute = append(m.absolute, at)
			}
			if !relocate(r.kind, bytes[r.offset:], at, target.address+uint64(r.addend)) {
				return fmt.Errorf("the reference from %s to %s is out of range or misaligned; the program may be too large", sym.name, target.name)
			}
		}
	}
	return nil
}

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

// offsetScale returns the shift that an arm64 instruction applies to its 12-bit immediate.
func offsetScale(instruction uint32) uint32 {
	const vector128 = 1<<26 | 1<<23
	switch {
	case instruction&0x3B000000 != 0x39000000: // not a load or store
		return 0
	case instruction&vector128 == vector128:
		return 4
	}
	return instruction >> 30
}
