// Package debuginfo writes DWARF 4. Placed functions go in; out come sections that give a debugger the
// frame of every function, and the lines, names and inlined calls of those that have source. It imports obj.
package debuginfo

import (
	"encoding/binary"

	"quince/obj"
)

// A Program is one run of code.
type Program struct {
	Arch          string
	Address, Size uint64
	Functions     []Function // in order of address
}

// A Function is a part of a Program.
type Function struct {
	Name          string // shown if there is no Source
	Address, Size uint64
	Frames        []obj.Frame
	Source        *obj.Source // may be nil
	Outermost     bool        // it has no caller to show
}

// A Section lists, for the sake of an object file, the fields that depend on where things go.
type Section struct {
	Name      string // such as debug_info
	Bytes     []byte
	Addresses []uint32 // the offsets of 64-bit addresses of code
	Links     []Link
}

// A Link is a 32-bit field that holds an offset in a section.
type Link struct {
	At      uint32
	Section int // an index in the result of Encode
}

const (
	abbreviations = iota
	entries
	lines
	ranges
	frames
	// Sections is how many sections Encode returns.
	Sections
)

const version = 4

// Encode returns the sections.
func (p *Program) Encode() []Section {
	w := writer{Program: p, files: map[string]uint64{}}
	w.sections = []Section{
		abbreviations: {Name: "debug_abbrev", Bytes: abbreviationTable}, entries: {Name: "debug_info"},
		lines: {Name: "debug_line"}, ranges: {Name: "debug_ranges"}, frames: {Name: "debug_frame"},
	}
	w.listFiles()
	w.writeLines(&w.sections[lines])
	w.writeEntries(&w.sections[entries])
	w.writeFrames(&w.sections[frames])
	return w.sections
}

type writer struct {
	*Program
	sections []Section
	paths    []string
	files    map[string]uint64 // 1 + the index in paths
}

func (w *writer) listFiles() {
	for _, f := range w.Functions {
		if f.Source == nil {
			continue
		}
		for _, scope := range f.Source.Scopes {
			if scope.File != "" && w.files[scope.File] == 0 {
				w.paths = append(w.paths, scope.File)
				w.files[scope.File] = uint64(len(w.paths))
			}
		}
	}
}

func (s *Section) put(bytes ...byte) { s.Bytes = append(s.Bytes, bytes...) }

func (s *Section) put16(n uint16) { s.Bytes = binary.LittleEndian.AppendUint16(s.Bytes, n) }

func (s *Section) put32(n uint32) { s.Bytes = binary.LittleEndian.AppendUint32(s.Bytes, n) }

func (s *Section) put64(n uint64) { s.Bytes = binary.LittleEndian.AppendUint64(s.Bytes, n) }

func (s *Section) text(text string) { s.Bytes = append(append(s.Bytes, text...), 0) }

func (s *Section) unsigned(n uint64) { s.Bytes = binary.AppendUvarint(s.Bytes, n) }

func (s *Section) signed(n int64) {
	for ; n < -64 || n >= 64; n >>= 7 {
		s.put(byte(n) | 0x80)
	}
	s.put(byte(n) & 0x7F)
}

func (s *Section) offset() uint32 { return uint32(len(s.Bytes)) }

func (s *Section) address(address uint64) {
	s.Addresses = append(s.Addresses, s.offset())
	s.put64(address)
}

func (s *Section) link(section int, offset uint32) {
	s.Links = append(s.Links, Link{s.offset(), section})
	s.put32(offset)
}

// measured writes the length of what write adds, and then that.
func (s *Section) measured(write func()) {
	s.put32(0)
	start := s.offset()
	write()
	binary.LittleEndian.PutUint32(s.Bytes[start-4:], s.offset()-start)
}
