package link

import (
	"debug/macho"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"quince/obj"
)

// machOObject writes a relocatable object for macOS. It holds the whole program, exports main and needs
// only libSystem. It does not let a linker split its sections, since references within one are resolved.
func (m *image) machOObject() ([]byte, error) {
	end := uint64(0)
	for kind := range obj.Zero {
		m.sections[kind].place(end)
		end = m.sections[kind].end()
	}
	dwarf := m.dwarf()
	const otherCommands = 24 + 24 + 80
	start := uint64(machOHeaderSize + machOSegmentSize + (int(obj.Zero)+1+len(dwarf))*machOSectionSize + otherCommands)
	out := make([]byte, start+end)

	// Zeros come last in memory, as they take no room in the file.
	var debugHeaders []macho.Section64
	for _, s := range dwarf {
		debugHeaders = append(debugHeaders, machODebugSection(s, uint64(len(out))-start, len(out)))
		out = append(out, s.Bytes...)
	}
	fileSize := uint64(len(out)) - start
	m.sections[obj.Zero].place(fileSize)

	var headers []macho.Section64
	var references [obj.Zero][]reference
	for kind := range obj.Zero {
		s := &m.sections[kind]
		headers = append(headers, m.machOSection(kind, start+s.address))
		var err error
		if references[kind], err = m.write(s, out[start+s.address:]); err != nil {
			return nil, err
		}
	}
	headers = append(append(headers, m.machOSection(obj.Zero, 0)), debugHeaders...)

	symbols, index := m.objectSymbols(slices.Concat(references[:]...))
	relocations := make([]machORelocations, len(headers))
	for kind, list := range references {
		for _, r := range slices.Backward(list) {
			if !relocations[kind].refer(r, uint32(r.from.address-headers[kind].Addr)+uint32(r.offset), index) {
				return nil, outOfRange(r.from, r.to)
			}
		}
	}
	for i, s := range dwarf {
		for _, at := range slices.Backward(s.Addresses) {
			const textSection = 1
			relocations[int(obj.Zero)+1+i].add(at, macho.ARM64_RELOC_UNSIGNED, textSection, wholeWord)
		}
	}
	out = pad(out, 8)
	for i, list := range relocations {
		if len(list) > 0 {
			headers[i].Reloff, headers[i].Nreloc = uint32(len(out)), uint32(len(list))
			out = appendStruct(out, list)
		}
	}

	var c loadCommands
	c.addSegment(segment{size: m.sections[obj.Zero].end(), offset: start, fileSize: fileSize,
		protection: protectRead | protectWrite | protectExecute}, headers...)
	c.addBuildVersion()
	out = symbols.appendTo(out, &c, 0)
	c.writeTo(out, macho.TypeObj, 0)
	return out, nil
}

// objectSymbols returns a table with the symbols that have names or that references need.
func (m *image) objectSymbols(references []reference) (*machOSymbols, map[*symbol]uint32) {
	index := map[*symbol]uint32{}
	for _, r := range references {
		index[r.from], index[r.to] = 0, 0
	}
	var t machOSymbols
	for kind := range obj.Zero + 1 {
		for _, s := range m.sections[kind].symbols {
			name := "l" + strconv.Itoa(int(t.count())) // a linker leaves such a name out of its output
			if m.isNamed(s) && s != m.entry {
				name = "_" + privateName(s)
			} else if _, needed := index[s]; !needed {
				continue
			}
			index[s] = t.add(name, inSection, byte(1+kind), 0, s.address)
		}
	}
	t.addMain(m.entry.address)
	for _, slot := range slices.SortedFunc(slices.Values(m.sections[imports].symbols), func(a, b *symbol) int { return strings.Compare(a.name, b.name) }) {
		index[slot] = t.add(importedName(slot), external, 0, 0, 0)
	}
	return &t, index
}

// machORelocations are entries of <mach-o/reloc.h>: an offset, and then these bits with a symbol and a type.
type machORelocations [][2]uint32

const (
	fromPC    = 1 << 24
	halfWord  = 2 << 25
	wholeWord = 3 << 25
	toSymbol  = 1 << 27
)

func (list *machORelocations) add(at uint32, kind macho.RelocTypeARM64, symbol, bits uint32) {
	*list = append(*list, [2]uint32{at, uint32(kind)<<28 | bits | symbol&(1<<24-1)})
}

// refer adds the entries for r, which is at an offset in its section, and reports whether they can say it.
func (list *machORelocations) refer(r reference, at uint32, index map[*symbol]uint32) bool {
	if r.kind == obj.Abs64 || r.kind == obj.Rel32 { // on macOS both count from their own place
		size, addend := uint32(wholeWord), r.addend-int64(r.offset)
		if r.kind == obj.Rel32 {
			size = halfWord
			binary.LittleEndian.PutUint32(r.field, uint32(addend))
		} else {
			binary.LittleEndian.PutUint64(r.field, uint64(addend))
		}
		list.add(at, macho.ARM64_RELOC_SUBTRACTOR, index[r.from], size|toSymbol)
		list.add(at, macho.ARM64_RELOC_UNSIGNED, index[r.to], size|toSymbol)
		return true
	}
	if r.addend != 0 {
		list.add(at, macho.ARM64_RELOC_ADDEND, uint32(r.addend), halfWord)
	}
	page, low := macho.ARM64_RELOC_PAGE21, macho.ARM64_RELOC_PAGEOFF12
	if r.to.section == imports {
		page, low = macho.ARM64_RELOC_GOT_LOAD_PAGE21, macho.ARM64_RELOC_GOT_LOAD_PAGEOFF12
	}
	if r.kind == obj.ARM64Page {
		list.add(at, page, index[r.to], halfWord|toSymbol|fromPC)
	} else { // branches stay within the code
		list.add(at, low, index[r.to], halfWord|toSymbol)
	}
	return fits(r.addend, 24)
}
