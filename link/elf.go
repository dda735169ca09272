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
func (m *image) elf(machine elf.Machine, strip bool) ([]byte, error) {
	text, constants, data, zero := &m.sections[obj.Text], &m.sections[obj.ReadOnly], &m.sections[obj.Data], &m.sections[obj.Zero]
	text.place(elfBase + elfHeaderSize + elfSegments*elfSegmentSize)
	constants.place(text.end())
	data.place(constants.end() + elfPage)
	zero.place(data.end())

	size := elfOffset(obj.Data, data.end())
	out := make([]byte, size, size+uint64(64*len(text.symbols))+1024)
	for kind := range obj.Zero {
		s := &m.sections[kind]
		if err := m.write(s, out[elfOffset(kind, s.address):]); err != nil {
			return nil, err
		}
	}

	header := elf.Header64{
		Ident: [elf.EI_NIDENT]byte{0x7F, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)},
		Type:  uint16(elf.ET_EXEC), Machine: uint16(machine), Version: uint32(elf.EV_CURRENT), Entry: m.entry.address,
		Ehsize: elfHeaderSize, Phoff: elfHeaderSize, Phentsize: elfSegmentSize, Phnum: elfSegments,
	}
	if !strip {
		out = m.appendELFSections(out, &header)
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

// appendELFSections adds the symbol table, one table of names for symbols and sections, and the
// section headers.
func (m *image) appendELFSections(out []byte, header *elf.Header64) []byte {
	names := []byte{0}
	name := func(text string) uint32 {
		names = append(append(names, text...), 0)
		return uint32(len(names) - len(text) - 1)
	}
	le := binary.LittleEndian
	headers := []elf.Section64{{}}
	out = pad(out, 8)
	symbolsAt := uint64(len(out))
	out = append(out, make([]byte, elfSymbolSize)...)
	for kind, about := range elfSections {
		s := &m.sections[kind]
		info := elf.ST_INFO(elf.STB_GLOBAL, elf.STT_OBJECT)
		if obj.Section(kind) == obj.Text {
			info = elf.ST_INFO(elf.STB_GLOBAL, elf.STT_FUNC)
		}
		for _, sym := range s.symbols {
			if !sym.isLinkers() {
				out = append(le.AppendUint32(out, name(sym.name)), info, 0)
				out = le.AppendUint16(out, uint16(len(headers)))
				out = le.AppendUint64(le.AppendUint64(out, sym.address), uint64(sym.size))
			}
		}
		headers = append(headers, elf.Section64{Name: name(about.name), Type: uint32(about.kind), Flags: uint64(about.flags),
			Addr: s.address, Off: elfOffset(obj.Section(kind), s.address), Size: s.size, Addralign: s.align})
	}
	namesAt, namesIndex := uint64(len(out)), len(headers)+1
	headers = append(headers,
		elf.Section64{Name: name(".symtab"), Type: uint32(elf.SHT_SYMTAB), Off: symbolsAt, Size: namesAt - symbolsAt,
			Link: uint32(namesIndex), Info: 1, Addralign: 8, Entsize: elfSymbolSize},
		elf.Section64{Name: name(".strtab"), Type: uint32(elf.SHT_STRTAB), Off: namesAt, Addralign: 1})
	headers[namesIndex].Size = uint64(len(names))
	out = pad(append(out, names...), 8)
	header.Shoff, header.Shentsize = uint64(len(out)), elfSectionSize
	header.Shnum, header.Shstrndx = uint16(len(headers)), uint16(namesIndex)
	return appendStruct(out, headers)
}
