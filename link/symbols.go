package link

import (
	"fmt"
	"strings"

	"quince/obj"
)

// An id is a symbol's index. Those of the archive come first, and 0 is no symbol.
type id = int32

// A symbol is an obj.Symbol that refers to others by id. Its slices may view an archive.
type symbol struct {
	name string
	traits
	bytes    []byte
	relocs   []reloc
	mentions []id // the static strings with the mentioned names
	roots    []root
	chunks   []chunk
	frames   []obj.Frame
	source   *obj.Source // never in an archive

	keptBy  id
	sameAs  *symbol // another name for that symbol's address
	address uint64
}

// traits are the fields of a symbol that an archive stores as they are.
type traits struct {
	defined  bool
	reflects obj.Reflection
	section  obj.Section
	align    int32
	size     int64
	sites    id    // the data symbol that describes this code's call sites
	when     id    // the symbol without which this function does nothing
	object   int32 // of a built-in: 1 + its index in the archive's objects
}

type reloc struct {
	addend int64
	offset int32
	target id
	kind   obj.RelocKind
	_      [7]byte
}

// A root is an entry of the table of data roots, with its offset still relative to its symbol.
type root struct {
	offset int32
	run    uint32 // see run
}

// run packs the length of a run of roots with whether they are boxed.
func run(r obj.Root) uint32 {
	if r.Boxed {
		return uint32(r.Words)<<1 | 1
	}
	return uint32(r.Words) << 1
}

// A table holds the symbols of an archive, which it unpacks as they are asked for, and further ones.
type table struct {
	archive *Archive
	symbols []*symbol
	ids     map[string]id
	spare   []symbol
}

func newTable(archive *Archive, expected int) *table {
	if archive == nil {
		archive = &Archive{}
	}
	n := max(1, len(archive.symbols))
	return &table{archive: archive, symbols: make([]*symbol, n, n+2*expected), ids: make(map[string]id, 2*expected)}
}

func (t *table) allocate() *symbol {
	if len(t.spare) == 0 {
		t.spare = make([]symbol, 128)
	}
	s := &t.spare[0]
	t.spare = t.spare[1:]
	return s
}

func (t *table) at(i id) *symbol {
	if t.symbols[i] == nil {
		t.symbols[i] = t.allocate()
		t.archive.unpack(i, t.symbols[i])
	}
	return t.symbols[i]
}

// find returns the id of a name, or 0 if nothing has used the name.
func (t *table) find(name string) id {
	if i := t.ids[name]; i != 0 {
		return i
	}
	return t.archive.find(name)
}

// intern returns the id of a name, whose symbol is undefined if it is new.
func (t *table) intern(name string) id {
	i := t.find(name)
	if i == 0 {
		i = t.anonymous(name)
		t.ids[name] = i
	}
	return i
}

// anonymous adds an undefined symbol that cannot be found by its name.
func (t *table) anonymous(name string) id {
	s := t.allocate()
	s.name = name
	t.symbols = append(t.symbols, s)
	return id(len(t.symbols) - 1)
}

// define adds symbols.
func (t *table) define(symbols []*obj.Symbol) error {
	for _, from := range symbols {
		s := t.at(t.intern(from.Name))
		if s.defined {
			return fmt.Errorf("internal error: the symbol %s is defined twice", from.Name)
		}
		s.fill(from.Section, max(from.Align, leastAlign(from.Section)), from.Bytes)
		s.reflects, s.frames, s.source = from.Reflects, from.Frames, from.Source
		if from.Section == obj.Zero {
			s.size = from.Size
		}
		s.relocs = t.internRelocs(from.Relocs)
		s.mentions = make([]id, len(from.Mentions))
		for i, name := range from.Mentions {
			s.mentions[i] = t.intern(obj.StringPrefix + name)
		}
		s.roots = nil
		for _, r := range from.Roots {
			s.roots = append(s.roots, root{r.Offset, run(r)})
		}
		t.encodeSites(s, from.Sites)
	}
	return nil
}

func (t *table) internRelocs(from []obj.Reloc) []reloc {
	relocs := make([]reloc, len(from))
	for i, r := range from {
		relocs[i] = reloc{addend: r.Addend, offset: r.Offset, target: t.intern(r.Target), kind: r.Kind}
	}
	return relocs
}

// leastAlign lets arm64 fold the address of any datum into a scaled load.
func leastAlign(section obj.Section) int32 {
	if section == obj.Text {
		return 1
	}
	return 8
}

// fill defines s with the given contents.
func (s *symbol) fill(section obj.Section, align int32, bytes []byte) {
	s.defined, s.section, s.align, s.bytes, s.size = true, section, align, bytes, int64(len(bytes))
}

// isLinkers reports whether the linker made s, which then has no place in the symbol table.
func (s *symbol) isLinkers() bool { return s.section != obj.Text && strings.Contains(s.name, ":") }
