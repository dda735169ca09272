package link

import (
	"fmt"
	"slices"

	"quince/link/debuginfo"
	"quince/obj"
)

// imports is the section of the words that macOS's loader fills with addresses in libSystem.
const imports = obj.Zero + 1

// An image is the kept symbols by section, for a writer to place and relocate.
type image struct {
	*table
	machine  *machine
	options  Options
	sections [imports + 1]section
	entry    *symbol
}

type section struct {
	symbols              []*symbol
	address, size, align uint64
}

func (s *section) end() uint64 { return s.address + s.size }

func (l *linker) image() *image {
	m := &image{table: l.table, machine: l.machine, options: l.options, entry: l.at(l.order[0])}
	moves := l.options.OS == darwin || l.options.Object
	for _, i := range l.order {
		s := l.symbols[i]
		if s.sameAs != nil {
			continue
		}
		if moves && s.section == obj.ReadOnly && slices.ContainsFunc(s.relocs, m.isAddress) {
			s.section = obj.Data
		}
		m.sections[s.section].symbols = append(m.sections[s.section].symbols, s)
	}
	if l.options.Arch == "arm64" {
		m.addVeneers()
	}
	return m
}

func (m *image) target(r *reloc) *symbol {
	s := m.symbols[r.target]
	if s.sameAs != nil {
		return s.sameAs
	}
	return s
}

// isAddress reports whether r makes a word that depends on where the image is loaded. Nothing else does.
func (m *image) isAddress(r reloc) bool { return r.kind == obj.Abs64 && m.target(&r) != &absent }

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

// A reference is a relocation that an object leaves to the next linker.
type reference struct {
	*reloc
	from, to *symbol
	field    []byte
}

// write copies a placed section to out and relocates it. In an object it relocates only what does not
// depend on where the sections go, and returns the rest.
func (m *image) write(s *section, out []byte) (left []reference, err error) {
	for _, sym := range s.symbols {
		bytes := out[sym.address-s.address:][:len(sym.bytes)]
		copy(bytes, sym.bytes)
		for i := range sym.relocs {
			r := &sym.relocs[i]
			if r.kind == obj.Keep {
				continue
			}
			target, at := m.target(r), sym.address+uint64(r.offset)
			if target == &absent {
				if !relocateAbsent(r, bytes) {
					return nil, outOfRange(sym, m.symbols[r.target])
				}
				continue
			}
			isNear := target.section == sym.section && (r.kind == obj.Rel32 || r.kind == obj.ARM64Branch)
			if m.options.Object && !isNear {
				left = append(left, reference{r, sym, target, bytes[r.offset:]})
				continue
			}
			value := target.address + uint64(r.addend)
			if m.options.OS == darwin && r.kind == obj.Abs64 {
				value -= at // the entry adds it back
			}
			if !relocate(r.kind, bytes[r.offset:], at, value) {
				return nil, outOfRange(sym, target)
			}
		}
	}
	return left, nil
}

func outOfRange(from, to *symbol) error {
	return fmt.Errorf("the reference from %s to %s is out of range or misaligned; the program may be too large", from.name, to.name)
}

// isNamed reports whether a symbol belongs in the symbol table.
func (m *image) isNamed(s *symbol) bool { return !m.options.Strip && !s.isLinkers() }

// privateName keeps the program's entry apart from C's main, where a file has both.
func privateName(s *symbol) string {
	if s.name == Main {
		return "program.main"
	}
	return s.name
}

// dwarf returns the sections that describe the placed code to a debugger, if they are wanted.
func (m *image) dwarf() []debuginfo.Section {
	if !m.options.Debug {
		return nil
	}
	text := &m.sections[obj.Text]
	program := debuginfo.Program{Arch: m.options.Arch, Address: text.address, Size: text.size}
	for _, s := range text.symbols {
		program.Functions = append(program.Functions, debuginfo.Function{
			Name: s.name, Address: s.address, Size: uint64(s.size), Frames: s.frames, Source: s.source,
			Outermost: s == m.entry || s.name == runtimeStart,
		})
	}
	return program.Encode()
}

// A stringTable holds names that end in zeros, for a file to refer to by offset.
type stringTable []byte

func (t *stringTable) add(name string) uint32 {
	*t = append(append(*t, name...), 0)
	return uint32(len(*t) - len(name) - 1)
}
