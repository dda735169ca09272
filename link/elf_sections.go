package link

import (
	"debug/elf"
	"encoding/binary"

	"quince/link/debuginfo"
	"quince/obj"
)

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
