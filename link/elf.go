package link

import (
	"debug/elf"
	"encoding/binary"

	"quince/obj"
)

// The file is two segments with no padding between them: headers, code and constants, and then
// writable data. The second is mapped one page further on, so that no page is writable and executable.
const (
	elfBase     = 0x400000
	elfPage     = 1 << 16 // the largest that arm64 kernels use
	elfSegments = 3

	elfHeaderSize  = 64
	elfSegmentSize = 56
	elfSectionSize = 64
	elfSymbolSize  = 24
)

var elfSections = [...]struct {
	name  string
	kind  elf.SectionType
	flags elf.SectionFlag
}{
	obj.Text:     {".text", elf.SHT_PROGBITS, elf.SHF_ALLOC | elf.SHF_EXECINSTR},
	obj.ReadOnly: {".rodata", elf.SHT_PROGBITS, elf.SHF_ALLOC},
	obj.Data:     {".data", elf.SHT_PROGBITS, elf.SHF_ALLOC | elf.SHF_WRITE},
	obj.Zero:     {".bss", elf.SHT_NOBITS, elf.SHF_ALLOC | elf.SHF_WRITE},
}

func elfOffset(kind obj.Section, address uint64) uint64 {
	if kind >= obj.Data {
		return address - elfBase - elfPage
	}
	return address - elfBase
}

// elf writes a static executable for Linux.
func (m *image) elf() ([]byte, error) {
	text, constants, data, zero := &m.sections[obj.Text], &m.sections[obj.ReadOnly], &m.sections[obj.Data], &m.sections[obj.Zero]
	text.place(elfBase + elfHeaderSize + elfSegments*elfSegmentSize)
	constants.place(text.end())
	data.place(constants.end() + elfPage)
	zero.place(data.end())

	size := elfOffset(obj.Data, data.end())
	out := make([]byte, size, size+uint64(64*len(text.symbols))+1024)
	for kind := range obj.Zero {
		s := &m.sections[kind]
		if _, err := m.write(s, out[elfOffset(kind, s.address):]); err != nil {
			return nil, err
		}
	}

	header := m.elfHeader(elf.ET_EXEC)
	header.Entry, header.Phoff, header.Phentsize, header.Phnum = m.entry.address, elfHeaderSize, elfSegmentSize, elfSegments
	if !m.options.Strip {
		f := newELFFile(out)
		for kind := range elfSections {
			f.describe(m, obj.Section(kind), elfOffset(obj.Section(kind), m.sections[kind].address))
		}
		f.addDWARF(m.dwarf())
		f.addSymbols(m, elf.STB_GLOBAL, func(s *symbol) string { return s.name })
		out = f.finish(&header, 1)
	}
	segments := [elfSegments]elf.Prog64{
		{Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_R | elf.PF_X), Vaddr: elfBase, Paddr: elfBase,
			Filesz: constants.end() - elfBase, Memsz: constants.end() - elfBase, Align: elfPage},
		{Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_R | elf.PF_W), Off: elfOffset(obj.Data, data.address),
			Vaddr: data.address, Paddr: data.address, Filesz: data.size, Memsz: zero.end() - data.address, Align: elfPage},
		{Type: uint32(elf.PT_GNU_STACK), Flags: uint32(elf.PF_R | elf.PF_W)},
	}
	if segments[1].Memsz == 0 {
		segments[1] = elf.Prog64{}
	}
	appendStruct(appendStruct(out[:0], &header), &segments)
	return out, nil
}

func appendStruct(out []byte, fixedSize any) []byte {
	out, err := binary.Append(out, binary.LittleEndian, fixedSize)
	if err != nil {
		panic(err)
	}
	return out
}

func (m *image) elfHeader(kind elf.Type) elf.Header64 {
	return elf.Header64{
		Ident: [elf.EI_NIDENT]byte{0x7F, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)},
		Type:  uint16(kind), Machine: uint16(m.machine.elf), Version: uint32(elf.EV_CURRENT), Ehsize: elfHeaderSize,
	}
}
