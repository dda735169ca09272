package link

import (
	"debug/elf"
	"encoding/binary"

	"quince/link/debuginfo"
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

// An elfFile collects what a loader does not need: sections, symbols, and one table of their names.
// The image's sections come first, so that the index of each is elfIndex of its kind.
type elfFile struct {
	out     []byte
	headers []elf.Section64
	symbols []byte
	names   stringTable
}

func newELFFile(out []byte) *elfFile {
	return &elfFile{out: out, headers: []elf.Section64{{}}, symbols: make([]byte, elfSymbolSize), names: stringTable{0}}
}

func elfIndex(kind obj.Section) int { return 1 + int(kind) }

// describe adds the header of one of the image's sections.
func (f *elfFile) describe(m *image, kind obj.Section, offset uint64) {
	s, about := &m.sections[kind], elfSections[kind]
	f.headers = append(f.headers, elf.Section64{Name: f.names.add(about.name), Type: uint32(about.kind), Flags: uint64(about.flags),
		Addr: s.address, Off: offset, Size: s.size, Addralign: s.align})
}

// add appends a section that is not loaded, and returns its header.
func (f *elfFile) add(name string, kind elf.SectionType, align uint64, contents []byte) *elf.Section64 {
	f.out = pad(f.out, align)
	f.headers = append(f.headers, elf.Section64{Name: f.names.add(name), Type: uint32(kind),
		Off: uint64(len(f.out)), Size: uint64(len(contents)), Addralign: align})
	f.out = append(f.out, contents...)
	return &f.headers[len(f.headers)-1]
}

func (f *elfFile) addDWARF(sections []debuginfo.Section) {
	for _, s := range sections {
		f.add("."+s.Name, elf.SHT_PROGBITS, 1, s.Bytes)
	}
}

func (f *elfFile) addSymbol(name string, info byte, section int, address, size uint64) {
	le := binary.LittleEndian
	f.symbols = append(le.AppendUint32(f.symbols, f.names.add(name)), info, 0)
	f.symbols = le.AppendUint64(le.AppendUint64(le.AppendUint16(f.symbols, uint16(section)), address), size)
}

// addSymbols adds those of the image that have names.
func (f *elfFile) addSymbols(m *image, binding elf.SymBind, name func(*symbol) string) {
	for kind := range elfSections {
		info := elf.ST_INFO(binding, elf.STT_OBJECT)
		if obj.Section(kind) == obj.Text {
			info = elf.ST_INFO(binding, elf.STT_FUNC)
		}
		for _, s := range m.sections[kind].symbols {
			if m.isNamed(s) {
				f.addSymbol(name(s), info, elfIndex(s.section), s.address, uint64(s.size))
			}
		}
	}
}

// finish appends the symbols, so many of which are local, the names and the section headers.
func (f *elfFile) finish(header *elf.Header64, locals int) []byte {
	symbolsIndex := len(f.headers)
	symbols := f.add(".symtab", elf.SHT_SYMTAB, 8, f.symbols)
	symbols.Link, symbols.Info, symbols.Entsize = uint32(symbolsIndex+1), uint32(locals), elfSymbolSize
	names := f.add(".strtab", elf.SHT_STRTAB, 1, nil)
	names.Size = uint64(len(f.names))
	for i := range f.headers {
		if f.headers[i].Type == uint32(elf.SHT_RELA) {
			f.headers[i].Link = uint32(symbolsIndex)
		}
	}
	out := pad(append(f.out, f.names...), 8)
	header.Shoff, header.Shentsize = uint64(len(out)), elfSectionSize
	header.Shnum, header.Shstrndx = uint16(len(f.headers)), uint16(symbolsIndex+1)
	return appendStruct(out, f.headers)
}
