package link

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/library/builtins"
	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
)

// code returns a function that keeps the targets.
func code(name string, targets ...string) *obj.Symbol {
	s := &obj.Symbol{Name: name, Bytes: []byte{0x90, 0xC3}}
	for _, target := range targets {
		s.Relocs = append(s.Relocs, obj.Reloc{Kind: obj.Keep, Target: target})
	}
	return s
}

// archive packs directives, each above a function named after its second word, with more symbols.
func archive(t testing.TB, directives string, symbols ...*obj.Symbol) *Archive {
	var m builtins.Manifest
	for line := range strings.Lines(directives) {
		if words := strings.Fields(line); len(words) > 1 {
			name := "f." + words[1]
			require.NoError(t, m.Declare("//quince:"+strings.TrimSpace(line), &builtins.Function{Symbol: name, Go: words[0] == "lazy"}))
			if !slices.ContainsFunc(symbols, func(s *obj.Symbol) bool { return s.Name == name }) {
				symbols = append(symbols, code(name))
			}
		}
	}
	require.NoError(t, m.Finish())
	data, err := Pack(symbols, &m)
	require.NoError(t, err)
	a, err := Open(data)
	require.NoError(t, err)
	return a
}

var amd64 = Options{Arch: "amd64", Entry: "entry"}

// An executable is a linked file, for reading as if it were loaded.
type executable struct {
	*elf.File
	symbols map[string]elf.Symbol
}

func linked(t *testing.T, a *Archive, o Options, program ...*obj.Symbol) executable {
	data, err := Link(a, program, o)
	require.NoError(t, err)
	file, err := elf.NewFile(bytes.NewReader(data))
	require.NoError(t, err)
	symbols, err := file.Symbols()
	require.NoError(t, err)
	e := executable{file, map[string]elf.Symbol{}}
	for _, s := range symbols {
		e.symbols[s.Name] = s
	}
	return e
}

func (e executable) word(address uint64) uint64 {
	var word [8]byte
	for _, p := range e.Progs {
		if address-p.Vaddr < p.Filesz {
			_, _ = p.ReadAt(word[:], int64(address-p.Vaddr)) // the segment may end within the word
		}
	}
	return binary.LittleEndian.Uint64(word[:])
}

func (e executable) withPrefix(prefix string) (names []string) {
	for name := range e.symbols {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			names = append(names, rest)
		}
	}
	return names
}

func pointer(name, target string, addend int64) *obj.Symbol {
	return &obj.Symbol{Name: name, Section: obj.Data, Bytes: make([]byte, 8), Relocs: []obj.Reloc{{Kind: obj.Abs64, Target: target, Addend: addend}}}
}

func TestFileHoldsWhatIsReachable(t *testing.T) {
	a := archive(t, "", code("f.used", "f.deep", "zeros"), code("f.deep", "f.used"), code("f.unused", "nowhere"),
		&obj.Symbol{Name: "zeros", Section: obj.Zero, Size: 1 << 20, Align: 64})
	e := linked(t, a, amd64, code("entry", "f.used", "p"), pointer("p", "zeros", 24))
	assert.ElementsMatch(t, []string{"used", "deep"}, e.withPrefix("f."))
	assert.Equal(t, e.symbols["entry"].Value, e.Entry)
	assert.Zero(t, e.symbols["zeros"].Value%64)
	assert.Equal(t, e.symbols["zeros"].Value+24, e.word(e.symbols["p"].Value))

	text, data := e.Progs[0], e.Progs[1]
	assert.Equal(t, elf.PF_R|elf.PF_X, text.Flags)
	assert.Equal(t, elf.PF_R|elf.PF_W, data.Flags)
	assert.Less(t, (text.Vaddr+text.Memsz-1)/elfPage, data.Vaddr/elfPage)
	assert.Equal(t, data.Off%elfPage, data.Vaddr%elfPage)
	assert.EqualValues(t, 8, data.Filesz)
}

func TestMistakesAreNamed(t *testing.T) {
	_, err := Link(nil, []*obj.Symbol{code("entry", "middle"), code("middle", "builtin:Missing")}, amd64)
	assert.EqualError(t, err, "internal error: undefined symbol builtin:Missing, referred to by middle < entry")
	_, err = Link(archive(t, "", code("entry")), []*obj.Symbol{code("entry")}, amd64)
	assert.EqualError(t, err, "internal error: the symbol entry is defined twice")

	data, err := Pack([]*obj.Symbol{code("entry")}, nil)
	require.NoError(t, err)
	for length := range data {
		_, err := Open(data[:length])
		assert.Error(t, err, length)
	}
}

func TestARM64Relocations(t *testing.T) {
	for _, c := range []struct {
		kind          obj.RelocKind
		before, after uint32
		target        uint64
		fits          bool
	}{
		{obj.ARM64Branch, 0x94000000, 0x97FFFFFF, 0x400FFC, true}, // bl .-4
		{obj.ARM64Branch, 0x14000000, 0, 0x401000 + 1<<27, false},
		{obj.ARM64Page, 0x90000003, 0xB0000023, 0x406123, true},  // adrp x3, .+5 pages
		{obj.ARM64Page, 0x90000003, 0xF0FFFFE3, 0x400FFF, true},  // adrp x3, .-1 page
		{obj.ARM64Low12, 0x91000020, 0x91048C20, 0x406123, true}, // add x0, x1, #0x123
		{obj.ARM64Low12, 0xF9400020, 0xF9409020, 0x406120, true}, // ldr x0, [x1, #0x120]
		{obj.ARM64Low12, 0x3DC00020, 0x3DC04820, 0x406120, true}, // ldr q0, [x1, #0x120]
		{obj.ARM64Low12, 0x39800020, 0x39848C20, 0x406123, true}, // ldrsb x0, [x1, #0x123]
		{obj.ARM64Low12, 0xF9400020, 0, 0x406124, false},
	} {
		field := binary.LittleEndian.AppendUint32(nil, c.before)
		if assert.Equal(t, c.fits, relocate(c.kind, field, 0x401000, c.target), c); c.fits {
			assert.Equal(t, c.after, binary.LittleEndian.Uint32(field), c)
		}
	}
}

func TestConditions(t *testing.T) {
	a := archive(t, "when trigger", code("f.trigger", "g.behind"), code("g.behind"), code("trigger"), pointer("p", "weak:trigger", 0))
	without := linked(t, a, amd64, code("entry", "f.trigger", "p"))
	assert.Empty(t, without.withPrefix("g."))
	assert.EqualValues(t, 0xC3, byte(without.word(without.symbols["f.trigger"].Value)))
	assert.Zero(t, without.word(without.symbols["p"].Value))

	with := linked(t, a, amd64, code("entry", "f.trigger", "p", "later"), code("later", "trigger"))
	assert.Equal(t, []string{"behind"}, with.withPrefix("g."))
	assert.Equal(t, with.symbols["trigger"].Value, with.word(with.symbols["p"].Value))
}

const world = `
	object Object.prototype
	object Function.prototype
	object Math
	method Math.max 2
	method Math.min 2
	constant Math.PI 3.5
	method Math.@iterator 0
	alias Math.least Math.min
	getter Math.size
	method parseInt 2
	lazy Buffer
	alias globalThis global`

func TestShaking(t *testing.T) {
	maxMentionsSize := code("f.Math.max")
	maxMentionsSize.Mentions = []string{"size"}
	a := archive(t, world, maxMentionsSize)
	const math = "Math.max Math.min Math.@iterator Math.size"
	for _, c := range []struct {
		refers, mentions string
		reflects         obj.Reflection
		all              bool
		kept             string
	}{
		{refers: "Math"},
		{mentions: "min Math"},
		{refers: "Math", mentions: "min", kept: "Math.min"},
		{refers: "Math", mentions: "least", kept: "Math.min"},
		{refers: "Math.least", kept: "Math.min"},
		{refers: "Math", mentions: "max", kept: "Math.max Math.size"},
		{refers: "Math Symbol.iterator", kept: "Math.@iterator"},
		{refers: "Math", reflects: obj.Everything, kept: math},
		{refers: "%names%global", mentions: "Buffer", reflects: obj.Everything, kept: "Buffer"},
		{refers: "%names%global", mentions: "Math min", kept: "Math.min"},
		{refers: "%names%Math", mentions: "min", reflects: obj.Everything, kept: "Math.min"},
		{refers: "Math", reflects: obj.Listed | obj.Inherited, kept: "Math.size"},
		{refers: "global", mentions: "parseInt", kept: "parseInt"},
		{refers: "%names%global", mentions: "globalThis", reflects: obj.Everything, kept: math + " parseInt Buffer"},
		{refers: "%names%global global", reflects: obj.Everything, kept: math + " parseInt Buffer"},
		{refers: "%names%global", all: true, kept: math + " parseInt Buffer"},
	} {
		entry := code("entry")
		for _, path := range strings.Fields(c.refers) {
			entry.Relocs = append(entry.Relocs, obj.Reloc{Kind: obj.Keep, Target: obj.BuiltinPrefix + path})
		}
		entry.Mentions, entry.Reflects = strings.Fields(c.mentions), c.reflects
		e := linked(t, a, Options{Arch: "amd64", Entry: "entry", KeepAll: c.all}, entry)
		assert.ElementsMatch(t, strings.Fields(c.kept), e.withPrefix("f."), "%+v", c)
	}
}

func TestProperty(t *testing.T) {
	a := archive(t, world)
	for path, want := range map[[2]string]ssa.Property{
		{"global", "Math"}: {Builtin: "Math"}, {"Math", "least"}: {Builtin: "Math.min"}, {"Math", "size"}: {}, {"global", "Buffer"}: {},
		{"Math", "@iterator"}: {Builtin: "Math.@iterator"}, {"Math", "PI"}: {IsNumber: true, Number: 3.5},
	} {
		got, found := a.Property(path[0], path[1])
		assert.True(t, found, path)
		assert.Equal(t, want, got, path)
	}
	for _, path := range [][2]string{{"Math", "parseInt"}, {"Math", "unheard"}, {"Unheard", "max"}} {
		_, found := a.Property(path[0], path[1])
		assert.False(t, found, path)
	}
}

func TestStaticStringsAreFoundByHash(t *testing.T) {
	texts := map[string][]uint16{"café olé": {'c', 'a', 'f', 0xE9, ' ', 'o', 'l', 0xE9}, "\U0001F600\xED\xA0\x80": {0xD83D, 0xDE00, 0xD800}}
	for i := range 100 {
		texts[fmt.Sprintf("string%c", 'A'+i)] = []uint16{'s', 't', 'r', 'i', 'n', 'g', uint16('A' + i)}
	}
	program := []*obj.Symbol{code("entry", "link.tables")}
	for text := range texts {
		program[0].Relocs = append(program[0].Relocs, obj.Reloc{Kind: obj.Keep, Target: "p." + text})
		program = append(program, pointer("p."+text, obj.StringPrefix+text, 0))
	}
	e := linked(t, nil, amd64, program...)
	tables := e.symbols["link.tables"].Value
	table, mask := e.word(tables+16), e.word(tables+24)
	for text, units := range texts {
		cell, hash := e.word(e.symbols["p."+text].Value), uint64(layout.HashText(units))
		assert.Equal(t, hash<<32|uint64(len(units)), e.word(cell+8), text)
		assert.Equal(t, units[0] > 0xFF, layout.Kind(e.word(cell)) == layout.KindUTF16, text)
		for i := hash; table+uint64(int32(e.word(table+4*(i&mask)))) != cell; i++ {
			require.NotZero(t, int32(e.word(table+4*(i&mask))), text)
		}
	}
}

// largeRuntime has 2 MB of code in 5,000 functions, and 1,500 built-ins.
func largeRuntime(t testing.TB) *Archive {
	var directives strings.Builder
	directives.WriteString(world + "\n")
	for i := range 1500 {
		fmt.Fprintf(&directives, "method Math.method%d 1\n", i)
	}
	const count = 5000
	symbols := make([]*obj.Symbol, count)
	for i := range symbols {
		s := &obj.Symbol{Name: fmt.Sprint("g.", i), Bytes: make([]byte, 400), Align: 16, Mentions: []string{fmt.Sprint("name", i)}}
		for k := range int32(12) {
			s.Relocs = append(s.Relocs, obj.Reloc{Offset: 32 * k, Kind: obj.Rel32, Target: fmt.Sprint("g.", (i*int(k)+1)%count)})
			s.Sites = append(s.Sites, obj.Site{Return: 32*k + 4, Roots: []obj.Root{{Offset: -8 * (k%3 + 1), Words: 1}}})
		}
		s.Relocs = append(s.Relocs, obj.Reloc{Kind: obj.Keep, Target: fmt.Sprint(obj.StringPrefix, "a message ", i/2)})
		symbols[i] = s
	}
	return archive(t, directives.String(), symbols...)
}

var reachesAll = []*obj.Symbol{code("entry", "g.0", "builtin:global", "link.tables", "link:sites", "link:objects")}

func TestSameInputGivesSameBytes(t *testing.T) {
	o := Options{Arch: "amd64", Entry: "entry", KeepAll: true}
	first, err := Link(largeRuntime(t), reachesAll, o)
	require.NoError(t, err)
	second, err := Link(largeRuntime(t), reachesAll, o)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(first, second))
}

func BenchmarkLink(b *testing.B) {
	a := largeRuntime(b)
	b.ReportAllocs()
	for b.Loop() {
		_, err := Link(a, reachesAll, Options{Arch: "amd64", Entry: "entry", KeepAll: true})
		require.NoError(b, err)
	}
}

func TestAbsentAddressIsAConstant(t *testing.T) {
	for _, c := range []struct {
		reloc
		before, after string
	}{
		{reloc{kind: obj.Rel32, offset: 3, addend: 72 - 4}, "\x4C\x8D\x15\x00\x00\x00\x00", "\x49\xC7\xC2\x48\x00\x00\x00"}, // lea to mov $72, %r10
		{reloc{kind: obj.ARM64Page, addend: 0x1048}, "\x0B\x00\x00\x90", "\x0B\x00\x82\xD2"},                                // adrp to mov x11, #0x1000
		{reloc{kind: obj.ARM64Low12, addend: 0x1048}, "\x6B\x01\x00\x91", "\x6B\x21\x01\x91"},                               // add x11, x11, #0x48
	} {
		code := []byte(c.before)
		assert.True(t, relocateAbsent(&c.reloc, code))
		assert.Equal(t, []byte(c.after), code)
	}
}

func TestFarCallsGoThroughVeneers(t *testing.T) {
	function := func(name, callee string, size int) *obj.Symbol {
		s := &obj.Symbol{Name: name, Align: 4, Bytes: make([]byte, size), Relocs: []obj.Reloc{{Kind: obj.ARM64Branch, Target: callee}}}
		binary.LittleEndian.PutUint32(s.Bytes, 0x94000000) // bl
		return s
	}
	e := linked(t, nil, Options{Arch: "arm64", Entry: "entry"},
		function("entry", "a", 4), function("a", "b", 50<<20), function("b", "c", 50<<20), function("c", "last", 50<<20), function("last", "entry", 4))
	require.Greater(t, e.symbols["last"].Value-e.symbols["entry"].Value, uint64(branchReach))
	for from, to := range map[string]string{"entry": "a", "a": "b", "b": "c", "c": "last", "last": "entry"} {
		at := e.symbols[from].Value
		at += uint64(int64(int32(e.word(at))<<6>>6) * 4)
		if page, add := uint32(e.word(at)), uint32(e.word(at+4)); page&0x9F00001F == 0x90000010 { // adrp x16
			assert.EqualValues(t, 0xD61F0200, uint32(e.word(at+8)), "br x16")
			at = at&^0xFFF + uint64(int64(int32(page<<8)>>13<<2|int32(page>>29&3))<<12) + uint64(add>>10&0xFFF)
		}
		assert.Equal(t, e.symbols[to].Value, at, "%s calls %s", from, to)
	}
}
