package link

// A Mach-O executable has these segments, each of whole pages, in the same order in the file and in
// memory. The names and numbers are those of <mach-o/loader.h> and <mach-o/nlist.h>.
//
//	__PAGEZERO     the low 4 GiB, which the kernel requires to be empty
//	__TEXT         the load commands, code and constants
//	__DATA_CONST   the addresses of libSystem's functions; dyld binds them and then protects them
//	__DATA         data and zeros
//	__DWARF        with Options.Debug; it is not mapped
//	__LINKEDIT     what to bind, the symbols, and the signature of all that comes before it

import (
	"debug/macho"

	"quince/link/debuginfo"
	"quince/obj"
)

// machOOrder lists an executable's sections as its load commands do.
var machOOrder = [...]obj.Section{obj.Text, obj.ReadOnly, imports, obj.Data, obj.Zero}

const (
	dynamicLinker = "/usr/lib/dyld"
	libSystem     = "/usr/lib/libSystem.B.dylib"
	// otherCommandsSize counts the commands of an executable that are not segments.
	otherCommandsSize = 48 + 24 + 80 + 32 + 24 + 24 + 56 + 24 + 16
)

// machO writes a position-independent, signed executable for macOS.
func (m *image) machO() ([]byte, error) {
	text, constants, got := &m.sections[obj.Text], &m.sections[obj.ReadOnly], &m.sections[imports]
	data, zero := &m.sections[obj.Data], &m.sections[obj.Zero]
	segments, sections := 5, len(machOOrder)
	if m.options.Debug {
		segments, sections = segments+1, sections+debuginfo.Sections
	}
	text.place(machOBase + uint64(machOHeaderSize+segments*machOSegmentSize+sections*machOSectionSize+otherCommandsSize+machOSpare))
	constants.place(text.end())
	got.place(alignUp(constants.end(), machOPage))
	data.place(alignUp(got.end(), machOPage))
	zero.place(data.end())
	end := alignUp(zero.end(), machOPage)

	size := alignUp(data.end(), machOPage) - machOBase
	out := make([]byte, size, size+size/64+uint64(64*len(text.symbols))+4096)
	var headers [imports + 1]macho.Section64
	for _, kind := range machOOrder {
		offset := uint64(0)
		if s := &m.sections[kind]; kind != obj.Zero {
			offset = s.address - machOBase
			if _, err := m.write(s, out[offset:]); err != nil {
				return nil, err
			}
		}
		headers[kind] = m.machOSection(kind, offset)
	}

	var c loadCommands
	mapped := func(name string, from, to uint64, protection, flags uint32) segment {
		return segment{name, from, to - from, from - machOBase, min(to, machOBase+size) - from, protection, flags}
	}
	c.addSegment(segment{name: "__PAGEZERO", size: machOBase})
	c.addSegment(mapped("__TEXT", machOBase, got.address, protectRead|protectExecute, 0), headers[obj.Text], headers[obj.ReadOnly])
	c.addSegment(mapped("__DATA_CONST", got.address, data.address, protectRead|protectWrite, readOnlyAfterBinding), headers[imports])
	c.addSegment(mapped("__DATA", data.address, end, protectRead|protectWrite, 0), headers[obj.Data], headers[obj.Zero])
	if m.options.Debug {
		var headers []macho.Section64
		for _, s := range m.dwarf() {
			headers = append(headers, machODebugSection(s, end+uint64(len(out))-size, len(out)))
			out = append(out, s.Bytes...)
		}
		out = pad(out, machOPage)
		c.addSegment(segment{name: "__DWARF", address: end, offset: size, fileSize: uint64(len(out)) - size}, headers...)
	}

	editAt := uint64(len(out))
	var rest loadCommands
	out = pad(appendBindings(out, got.symbols), 8)
	rest.add(commandDyldInfo, [10]uint32{2: uint32(editAt), 3: uint32(uint64(len(out)) - editAt)})
	out = pad(m.executableSymbols().appendTo(out, &rest, len(got.symbols)), 16)
	rest.add(commandDynamicLinker, uint32(12), []byte(dynamicLinker+"\x00"))
	rest.addBuildVersion()
	const ownStack, timestamp, version = 0, 2, 1 << 16
	rest.add(commandMain, [2]uint64{m.entry.address - machOBase, ownStack})
	rest.add(macho.LoadCmdDylib, [4]uint32{24, timestamp, version, version}, []byte(libSystem+"\x00"))
	rest.add(commandUUID, [16]byte{})
	uuidFromEnd := 16 + 16
	rest.add(commandSignature, [2]uint32{uint32(len(out)), uint32(signatureSize(len(out)))})

	editSize := uint64(len(out)+signatureSize(len(out))) - editAt
	c.addSegment(segment{"__LINKEDIT", end, alignUp(editSize, machOPage), editAt, editSize, protectRead, 0})
	c.bytes, c.count = append(c.bytes, rest.bytes...), c.count+rest.count
	c.writeTo(out, macho.TypeExec, macho.FlagNoUndefs|macho.FlagDyldLink|macho.FlagTwoLevel|macho.FlagPIE)
	return sign(out, machOHeaderSize+len(c.bytes)-uuidFromEnd, got.address-machOBase), nil
}

// appendBindings adds the program for dyld that fills the third segment with addresses in the first library.
func appendBindings(out []byte, slots []*symbol) []byte {
	const done, setLibrary, setSymbol, setType, setSegment, bind = 0x00, 0x10, 0x40, 0x50, 0x70, 0x90
	const pointer, offset = 1, 0
	out = append(out, setLibrary|1, setType|pointer, setSegment|2, offset)
	for _, slot := range slots {
		out = append(append(append(out, setSymbol), importedName(slot)...), 0, bind)
	}
	return append(out, done)
}

func (m *image) executableSymbols() *machOSymbols {
	var t machOSymbols
	for i, kind := range machOOrder {
		for _, s := range m.sections[kind].symbols {
			if m.isNamed(s) && s != m.entry {
				t.add("_"+privateName(s), inSection, byte(1+i), 0, s.address)
			}
		}
	}
	t.addMain(m.entry.address)
	for _, slot := range m.sections[imports].symbols {
		const firstLibrary = 1 << 8
		t.add(importedName(slot), external, 0, firstLibrary, 0)
	}
	return &t
}
