package targets

import (
	"bytes"
	"crypto/sha256"
	"debug/macho"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

const (
	pageSize = 16 << 10

	loadDynamicLinker, loadUUID, loadSignature, loadBuildVersion = 0x0E, 0x1B, 0x1D, 0x32
	loadDyldInfo, loadMain                                       = 0x80000022, 0x80000028
)

// An executable is a Mach-O file, with the words of its load commands by kind.
type executable struct {
	*macho.File
	bytes    []byte
	commands map[uint32][]uint32
	segments []*macho.Segment
}

func parse(t *testing.T, file []byte) executable {
	f, err := macho.NewFile(bytes.NewReader(file))
	require.NoError(t, err)
	e := executable{File: f, bytes: file, commands: map[uint32][]uint32{}}
	for _, load := range f.Loads {
		words := make([]uint32, len(load.Raw())/4)
		_, err := binary.Decode(load.Raw(), binary.LittleEndian, words)
		require.NoError(t, err)
		assert.Zero(t, words[1]%8)
		e.commands[words[0]] = words[2:]
		if s, ok := load.(*macho.Segment); ok {
			e.segments = append(e.segments, s)
		}
	}
	return e
}

// checkLoadable applies the rules of XNU's bsd/kern/mach_loader.c and of dyld's mach_o/Header.cpp and Image.cpp.
func (e executable) checkLoadable(t *testing.T) {
	const wanted = macho.FlagPIE | macho.FlagDyldLink
	assert.Equal(t, wanted, e.Flags&wanted)
	for _, kind := range []uint32{loadDynamicLinker, loadUUID, loadSignature, loadBuildVersion, loadDyldInfo, loadMain} {
		require.Contains(t, e.commands, kind)
	}
	assert.NotEqual(t, make([]uint32, 4), e.commands[loadUUID])

	var memoryEnd, fileEnd uint64
	for _, s := range e.segments {
		assert.Zero(t, s.Addr%pageSize, s.Name)
		assert.Zero(t, s.Offset%pageSize, s.Name)
		assert.GreaterOrEqual(t, s.Addr, memoryEnd, s.Name)
		assert.GreaterOrEqual(t, s.Offset, fileEnd, s.Name)
		assert.True(t, s.Filesz <= s.Memsz || s.Memsz == 0 && s.Prot == 0, s.Name)
		assert.Equal(t, map[string]uint32{"__TEXT": 5, "__DATA_CONST": 3, "__DATA": 3, "__LINKEDIT": 1}[s.Name], s.Prot, s.Name)
		memoryEnd, fileEnd = s.Addr+s.Memsz, s.Offset+s.Filesz
	}
	zero, text, edit := e.segments[0], e.Segment("__TEXT"), e.segments[len(e.segments)-1]
	assert.Equal(t, [2]uint64{0, 1 << 32}, [2]uint64{zero.Addr, zero.Memsz})
	assert.Zero(t, text.Offset)
	assert.Equal(t, "__LINKEDIT", edit.Name)
	assert.EqualValues(t, len(e.bytes), fileEnd)

	for _, section := range e.Sections {
		if s := e.Segment(section.Seg); s.Memsz > 0 {
			assert.True(t, section.Addr >= s.Addr && section.Addr+section.Size <= s.Addr+s.Memsz, section.Name)
			assert.Zero(t, section.Addr%(1<<section.Align), section.Name)
			assert.True(t, section.Offset == 0 || uint64(section.Offset)-s.Offset == section.Addr-s.Addr, section.Name)
		}
	}
	code := e.Section("__text")
	assert.GreaterOrEqual(t, code.Offset, 32+e.Cmdsz)
	assert.Less(t, uint64(e.commands[loadMain][0]-code.Offset), code.Size)

	symbols, dynamic, info := e.commands[uint32(macho.LoadCmdSymtab)], e.Dysymtab, e.commands[loadDyldInfo]
	assert.Equal(t, [4]uint32{0, dynamic.Nlocalsym, dynamic.Iextdefsym + dynamic.Nextdefsym, symbols[1]},
		[4]uint32{dynamic.Ilocalsym, dynamic.Iextdefsym, dynamic.Iundefsym, dynamic.Iundefsym + dynamic.Nundefsym})
	end := uint32(edit.Offset)
	for _, part := range []struct{ at, size, align uint32 }{
		{info[2], info[3], 8}, {symbols[0], 16 * symbols[1], 8}, {dynamic.Indirectsymoff, 4 * dynamic.Nindirectsyms, 4},
		{symbols[2], symbols[3], 1}, {e.commands[loadSignature][0], e.commands[loadSignature][1], 16},
	} {
		assert.GreaterOrEqual(t, part.at, end, part)
		assert.Zero(t, part.at%part.align, part)
		end = part.at + part.size
	}
	assert.EqualValues(t, len(e.bytes), end)
}

// A codeDirectory is XNU's CS_CodeDirectory, as far as version 0x20400.
type codeDirectory struct {
	Magic, Length, Version, Flags, HashOffset, IdentOffset, SpecialSlots, CodeSlots, CodeLimit uint32
	HashSize, HashType, Platform, PageBits                                                     uint8
	Spare2, ScatterOffset, TeamOffset, Spare3                                                  uint32
	CodeLimit64, ExecBase, ExecLimit, ExecFlags                                                uint64
}

// checkSignature recomputes the hashes, and returns the fields that do not depend on the program.
func (e executable) checkSignature(t *testing.T) codeDirectory {
	at, size := e.commands[loadSignature][0], e.commands[loadSignature][1]
	var list struct{ Magic, Length, Count, Slot, Offset uint32 }
	var d codeDirectory
	_, err := binary.Decode(e.bytes[at:], binary.BigEndian, &list)
	require.NoError(t, err)
	require.Equal(t, [4]uint32{0xFADE0CC0, size, 1, 0}, [4]uint32{list.Magic, list.Length, list.Count, list.Slot})
	blob := e.bytes[at+list.Offset:]
	_, err = binary.Decode(blob, binary.BigEndian, &d)
	require.NoError(t, err)

	var hashes []byte
	for rest := e.bytes[:at]; len(rest) > 0; {
		n := min(len(rest), 1<<d.PageBits)
		sum := sha256.Sum256(rest[:n])
		hashes, rest = append(hashes, sum[:]...), rest[n:]
	}
	assert.True(t, bytes.Equal(hashes, blob[d.HashOffset:]), "the hashes")
	assert.Equal(t, [3]int{len(blob), len(hashes) / sha256.Size, int(at)}, [3]int{int(d.Length), int(d.CodeSlots), int(d.CodeLimit)})
	assert.Equal(t, e.Segment("__TEXT").Filesz, d.ExecLimit)
	assert.Regexp(t, "^[^\x00]+\x00+$", string(blob[d.IdentOffset:d.HashOffset]))
	d.Length, d.HashOffset, d.CodeSlots, d.CodeLimit, d.ExecLimit = 0, 0, 0, 0, 0
	return d
}

// A profile is what any linker's executable must have in common with ours.
type profile struct {
	Cpu                   macho.Cpu
	SubCpu, Platform      uint32
	Type                  macho.Type
	Libraries             []string
	Linker                []uint32
	Base                  uint64
	CodeFlags, SlotsFlags uint32
	Signature             codeDirectory
}

func (e executable) check(t *testing.T) profile {
	e.checkLoadable(t)
	libraries, err := e.ImportedLibraries()
	require.NoError(t, err)
	return profile{e.Cpu, e.SubCpu, e.commands[loadBuildVersion][0], e.Type, libraries, e.commands[loadDynamicLinker],
		e.Segment("__TEXT").Addr, e.Section("__text").Flags, e.Section("__got").Flags, e.checkSignature(t)}
}

func TestMachOIsLoadable(t *testing.T) {
	uuids := map[[4]uint32]bool{}
	for _, o := range []quince.Options{{}, {Strip: true}, {Debug: true}} {
		file := build(t, sample, darwin, o)
		e := parse(t, file)
		assert.Equal(t, codeDirectory{Magic: 0xFADE0C02, Version: 0x20400, Flags: 0x20002, IdentOffset: 88,
			HashSize: 32, HashType: 2, PageBits: 12, ExecFlags: 1}, e.check(t).Signature)
		assert.EqualValues(t, 0x10, e.Segment("__DATA_CONST").Flag, "SG_READ_ONLY, which only older linkers leave out")
		assert.True(t, bytes.Equal(file, build(t, sample, darwin, o)), "the same input gives the same bytes")
		uuids[[4]uint32(e.commands[loadUUID])] = true
		if target.Host() == darwin {
			quietly(t, "codesign", "--verify", "--strict", save(t, "sample", file))
		}
	}
	assert.Len(t, uuids, 3)
}

func TestHelloIsSmall(t *testing.T) {
	file := build(t, save(t, "hello.js", []byte(`console.log("hello")`)), darwin, quince.Options{})
	parse(t, file).check(t)
	assert.LessOrEqual(t, len(file), 64000)
	assert.Equal(t, tools.Outcome{Stdout: "hello\n"}, tools.Run(t, tools.Launch(t, darwin, save(t, "hello", file))))
}

func TestMachOIsLikeLLDs(t *testing.T) {
	theirs, err := os.ReadFile(linkWithLLD(t, save(t, "sample.o", build(t, sample, darwin, quince.Options{Emit: quince.Object}))))
	require.NoError(t, err)
	ours, lld := parse(t, build(t, sample, darwin, quince.Options{})), parse(t, theirs)
	assert.Equal(t, lld.check(t), ours.check(t))
	assert.Equal(t, lld.Flags, ours.Flags)
	want, _ := lld.ImportedSymbols()
	got, _ := ours.ImportedSymbols()
	assert.ElementsMatch(t, want, got)
}

func TestMachOIsLikeGos(t *testing.T) {
	if !tools.Thorough() && target.Host() != darwin {
		t.Skip("compiling Go's runtime for macOS is slow")
	}
	source := save(t, "main.go", []byte("package main\nfunc main() {}"))
	command := exec.Command(tools.Command(t, "go"), "build", "-o", "program", "main.go")
	command.Dir, command.Env = filepath.Dir(source), append(os.Environ(), "GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=0")
	require.Equal(t, tools.Outcome{}, tools.Run(t, command))
	theirs, err := os.ReadFile(filepath.Join(command.Dir, "program"))
	require.NoError(t, err)
	ours, gos := parse(t, build(t, sample, darwin, quince.Options{Debug: true})), parse(t, theirs)
	assert.Equal(t, gos.check(t), ours.check(t))
	require.Len(t, ours.segments, len(gos.segments))
	for i, s := range gos.segments {
		assert.Equal(t, s.Name, ours.segments[i].Name)
		assert.Equal(t, s.Memsz == 0, ours.segments[i].Memsz == 0, s.Name)
	}
}

func TestLLVMReadsMachO(t *testing.T) {
	file := build(t, sample, darwin, quince.Options{Disable: []string{"shake"}})
	path := save(t, "sample", file)
	headers := quietly(t, "llvm-objdump", "--macho", "--private-headers", "--bind", "--indirect-symbols", path)
	assert.Empty(t, regexp.MustCompile(`.*(Inconsistent|off.*past end|not aligned|cmd \?).*`).FindAllString(headers, -1))
	imported, err := parse(t, file).ImportedSymbols()
	require.NoError(t, err)
	slots := parse(t, file).Section("__got")
	assert.EqualValues(t, 8*len(imported), slots.Size)
	for _, name := range imported {
		address := regexp.MustCompile(`(?i)__got +0x(\w+) pointer +0 libSystem +` + regexp.QuoteMeta(name) + `\n`).FindStringSubmatch(headers)
		require.NotNil(t, address, name)
		assert.True(t, regexp.MustCompile(`(?i)0x0*`+address[1]+` +\d+ `+regexp.QuoteMeta(name)+`\n`).MatchString(headers), "the indirect symbol %s", name)
	}
}

func TestOnlyLibSystemEntersTheKernel(t *testing.T) {
	code, err := parse(t, build(t, sample, darwin, quince.Options{Disable: []string{"shake"}})).Section("__text").Data()
	require.NoError(t, err)
	const svc = 0xD4000001
	for at := 0; at < len(code); at += 4 {
		if word := binary.LittleEndian.Uint32(code[at:]); word == svc || word == svc|0x80<<5 {
			t.Fatalf("a system call at %#x", at)
		}
	}
}
