package link

import (
	"debug/elf"
	"encoding/binary"

	"quince/obj"
)

const elfRelocationSize = 24

// elfObject writes a relocatable object for Linux. It holds the whole program and needs no library. It
// exports a weak _start, for a linker that is given nothing else, and main, for C's start files.
//
// Relocations refer to sections, and the symbol of section i is symbol i.
func (m *image) elfObject() ([]byte, error) {
	f := newELFFile(make([]byte, elfHeaderSize))
	relocations := map[int][]elf.Rela64{}
	refer := func(from int, at uint64, kind uint32, to int, addend uint64) {
		relocations[from] = append(relocations[from], elf.Rela64{Off: at, Info: elf.R_INFO(uint32(to), kind), Addend: int64(addend)})
	}
	var sectionNames []string
	for kind, about := range elfSections {
		m.sections[kind].place(0)
		sectionNames = append(sectionNames, about.name)
	}
	for kind := range obj.Zero + 1 {
		s := &m.sections[kind]
		f.out = pad(f.out, s.align)
		offset := len(f.out)
		if f.describe(m, kind, uint64(offset)); kind == obj.Zero {
			break
		}
		f.out = append(f.out, make([]byte, s.size)...)
		left, err := m.write(s, f.out[offset:])
		if err != nil {
			return nil, err
		}
		for _, r := range left {
			refer(elfIndex(kind), r.from.address+uint64(r.offset), m.elfRelocation(r), elfIndex(r.to.section), r.to.address+uint64(r.addend))
		}
	}

	dwarf, firstDWARF := m.dwarf(), len(f.headers)
	f.addDWARF(dwarf)
	for i, s := range dwarf {
		sectionNames = append(sectionNames, "."+s.Name)
		for _, at := range s.Addresses {
			refer(firstDWARF+i, uint64(at), m.machine.absolute64, elfIndex(obj.Text), binary.LittleEndian.Uint64(s.Bytes[at:]))
		}
		for _, link := range s.Links {
			refer(firstDWARF+i, uint64(link.At), m.machine.absolute32, firstDWARF+link.Section, uint64(binary.LittleEndian.Uint32(s.Bytes[link.At:])))
		}
	}

	for i, name := range sectionNames {
		f.addSymbol("", elf.ST_INFO(elf.STB_LOCAL, elf.STT_SECTION), 1+i, 0, 0)
		if list := relocations[1+i]; len(list) > 0 {
			header := f.add(".rela"+name, elf.SHT_RELA, 8, appendStruct(nil, list))
			header.Flags, header.Info, header.Entsize = uint64(elf.SHF_INFO_LINK), uint32(1+i), elfRelocationSize
		}
	}
	f.add(".note.GNU-stack", elf.SHT_PROGBITS, 1, nil) // the stack is not executable
	f.addSymbols(m, elf.STB_LOCAL, privateName)
	locals := len(f.symbols) / elfSymbolSize
	f.addSymbol(startSymbol, elf.ST_INFO(elf.STB_WEAK, elf.STT_FUNC), elfIndex(obj.Text), m.entry.address, uint64(m.entry.size))
	if i := m.find(mainSymbol); i != 0 {
		f.addSymbol("main", elf.ST_INFO(elf.STB_GLOBAL, elf.STT_FUNC), elfIndex(obj.Text), m.at(i).address, uint64(m.at(i).size))
	}
	header := m.elfHeader(elf.ET_REL)
	out := f.finish(&header, locals)
	appendStruct(out[:0], &header)
	return out, nil
}

// lowRelocations are for the low 12 bits of an address, by the shift that a load or store applies.
var lowRelocations = [...]elf.R_AARCH64{
	elf.R_AARCH64_LDST8_ABS_LO12_NC, elf.R_AARCH64_LDST16_ABS_LO12_NC, elf.R_AARCH64_LDST32_ABS_LO12_NC,
	elf.R_AARCH64_LDST64_ABS_LO12_NC, elf.R_AARCH64_LDST128_ABS_LO12_NC,
}

func (m *image) elfRelocation(r reference) uint32 {
	switch r.kind {
	case obj.Abs64:
		return m.machine.absolute64
	case obj.Rel32:
		return m.machine.relative32
	case obj.ARM64Page:
		return uint32(elf.R_AARCH64_ADR_PREL_PG_HI21)
	}
	// Branches stay within the code, so this is obj.ARM64Low12.
	if instruction := binary.LittleEndian.Uint32(r.field); isTransfer(instruction) {
		return uint32(lowRelocations[offsetScale(instruction)])
	}
	return uint32(elf.R_AARCH64_ADD_ABS_LO12_NC)
}
