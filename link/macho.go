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
	"encoding/binary"
	"math/bits"
	"strings"

	"quince/link/debuginfo"
	"quince/obj"
)

const (
	machOBase = 1 << 32
	machOPage = 16 << 10

	machOHeaderSize  = 32
	machOSegmentSize = 72
	machOSectionSize = 80
	machOSymbolSize  = 16
	// machOSpare is room for a tool such as install_name_tool to add a load command.
	machOSpare = 32

	protectRead, protectWrite, protectExecute = 1, 2, 4
	readOnlyAfterBinding                      = 0x10 // SG_READ_ONLY

	debugSection = 0x02000000 // S_ATTR_DEBUG

	inSection, external = 0x0E, 0x01 // N_SECT, N_EXT

	commandDynamicLinker = 0x0E
	commandUUID          = 0x1B
	commandSignature     = 0x1D
	commandBuildVersion  = 0x32
	commandDyldInfo      = 0x80000022 // LC_DYLD_INFO_ONLY
	commandMain          = 0x80000028

	platformMacOS = 1
	oldestMacOS   = 11 << 16 // the first for Apple silicon
)

var machOSections = [...]struct {
	segment, name string
	flags         uint32
}{
	obj.Text:     {"__TEXT", "__text", 0x80000400}, // S_ATTR_PURE_INSTRUCTIONS, S_ATTR_SOME_INSTRUCTIONS
	obj.ReadOnly: {"__TEXT", "__const", 0},
	obj.Data:     {"__DATA", "__data", 0},
	obj.Zero:     {"__DATA", "__bss", 1},       // S_ZEROFILL
	imports:      {"__DATA_CONST", "__got", 6}, // S_NON_LAZY_SYMBOL_POINTERS
}

func machOName(name string) (padded [16]byte) {
	copy(padded[:], name)
	return padded
}

func (m *image) machOSection(kind obj.Section, offset uint64) macho.Section64 {
	s, about := &m.sections[kind], machOSections[kind]
	return macho.Section64{Name: machOName(about.name), Seg: machOName(about.segment), Addr: s.address, Size: s.size,
		Offset: uint32(offset), Align: uint32(bits.TrailingZeros64(s.align)), Flags: about.flags}
}

func machODebugSection(s debuginfo.Section, address uint64, offset int) macho.Section64 {
	return macho.Section64{Name: machOName("__" + s.Name), Seg: machOName("__DWARF"), Addr: address,
		Size: uint64(len(s.Bytes)), Offset: uint32(offset), Flags: debugSection}
}

// loadCommands is the start of a file.
type loadCommands struct {
	bytes []byte
	count uint32
}

// add appends a command that is made of fixed-size fields.
func (c *loadCommands) add(kind macho.LoadCmd, fields ...any) {
	var body []byte
	for _, field := range fields {
		body = appendStruct(body, field)
	}
	body = pad(body, 8)
	c.bytes = append(appendStruct(c.bytes, [2]uint32{uint32(kind), uint32(8 + len(body))}), body...)
	c.count++
}

type segment struct {
	name                            string
	address, size, offset, fileSize uint64
	protection, flags               uint32
}

func (c *loadCommands) addSegment(s segment, sections ...macho.Section64) {
	c.add(macho.LoadCmdSegment64, machOName(s.name), [4]uint64{s.address, s.size, s.offset, s.fileSize},
		[4]uint32{s.protection, s.protection, uint32(len(sections)), s.flags}, sections)
}

func (c *loadCommands) addBuildVersion() {
	const tools = 0
	c.add(commandBuildVersion, [4]uint32{platformMacOS, oldestMacOS, oldestMacOS, tools})
}

// writeTo puts the header and the commands at the start of a file.
func (c *loadCommands) writeTo(out []byte, kind macho.Type, flags uint32) {
	appendStruct(out[:0], macho.FileHeader{Magic: macho.Magic64, Cpu: macho.CpuArm64, Type: kind,
		Ncmd: c.count, Cmdsz: uint32(len(c.bytes)), Flags: flags})
	copy(out[machOHeaderSize:], c.bytes)
}

// machOSymbols is a symbol table: the local symbols, then the exported, then the imported.
type machOSymbols struct {
	entries        []byte
	names          stringTable
	locals, export uint32
}

func (t *machOSymbols) count() uint32 { return uint32(len(t.entries) / machOSymbolSize) }

func (t *machOSymbols) add(name string, kind, section byte, description uint16, address uint64) uint32 {
	if len(t.names) == 0 {
		t.names.add(" ") // offset 0 means no name
	}
	le := binary.LittleEndian
	t.entries = append(le.AppendUint32(t.entries, t.names.add(name)), kind, section)
	t.entries = le.AppendUint64(le.AppendUint16(t.entries, description), address)
	return t.count() - 1
}

// addMain ends the local symbols, and exports the entry.
func (t *machOSymbols) addMain(address uint64) {
	t.locals, t.export = t.count(), 1
	t.add("_main", inSection|external, 1, 0, address)
}

func importedName(slot *symbol) string { return "_" + strings.TrimPrefix(slot.name, gotPrefix) }

// appendTo adds the table to a file, with the indirect symbols of so many imports, and its commands.
func (t *machOSymbols) appendTo(out []byte, c *loadCommands, indirect int) []byte {
	out = pad(out, 8)
	entriesAt, firstImport := uint32(len(out)), t.locals+t.export
	out = append(out, t.entries...)
	var dynamic [18]uint32
	copy(dynamic[:], []uint32{0, t.locals, t.locals, t.export, firstImport, t.count() - firstImport})
	if indirect > 0 {
		dynamic[12], dynamic[13] = uint32(len(out)), uint32(indirect)
	}
	for i := range uint32(indirect) {
		out = binary.LittleEndian.AppendUint32(out, firstImport+i)
	}
	names := pad(t.names, 8)
	c.add(macho.LoadCmdSymtab, [4]uint32{entriesAt, t.count(), uint32(len(out)), uint32(len(names))})
	c.add(macho.LoadCmdDysymtab, dynamic)
	return append(out, names...)
}
