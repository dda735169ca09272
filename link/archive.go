package link

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"maps"
	"math/bits"
	"slices"
	"unsafe"

	"quince/library/builtins"
	"quince/obj"
)

// An Archive is the compiled runtime. Its tables view the bytes that Pack wrote, so opening it costs
// nothing and a link reads only what the program reaches. It is safe for concurrent use.
type Archive struct {
	symbols    []packed
	index      []indexEntry // a hash table of names, probed linearly
	relocs     []reloc
	mentions   []id
	roots      []root
	chunks     []chunk
	frames     []obj.Frame
	objects    []object
	properties []property
	bytes      []byte
}

// A span is a part of one of an archive's tables.
type span struct{ start, length uint32 }

func view[T any](all []T, s span) []T { return all[s.start : s.start+s.length : s.start+s.length] }

func store[T any](all *[]T, items []T) span {
	s := span{uint32(len(*all)), uint32(len(items))}
	*all = append(*all, items...)
	return s
}

type packed struct {
	traits
	name, bytes, relocs, mentions, roots, chunks, frames span
}

type indexEntry struct {
	name   span
	symbol id
}

// Pack makes an archive of symbols and built-ins. The manifest may be nil.
func Pack(symbols []*obj.Symbol, manifest *builtins.Manifest) ([]byte, error) {
	t := newTable(nil, len(symbols))
	a := &Archive{}
	if manifest != nil {
		a.declare(t, manifest)
	}
	if err := t.define(symbols); err != nil {
		return nil, err
	}
	a.symbols = make([]packed, len(t.symbols))
	for i, s := range t.symbols[1:] {
		a.symbols[1+i] = packed{s.traits, a.storeText(s.name), store(&a.bytes, s.bytes), store(&a.relocs, s.relocs),
			store(&a.mentions, s.mentions), store(&a.roots, s.roots), store(&a.chunks, s.chunks), store(&a.frames, s.frames)}
	}
	a.index = make([]indexEntry, 2<<bits.Len(uint(len(t.ids))))
	for _, name := range slices.Sorted(maps.Keys(t.ids)) {
		i := t.ids[name]
		entry := indexEntry{a.symbols[i].name, i}
		if t.symbols[i].name != name {
			entry.name = a.storeText(name)
		}
		*a.probe(name) = entry
	}
	var out []byte
	for _, table := range a.tables() {
		out = table.appendTo(out)
	}
	return out, nil
}

var errDamaged = errors.New("the compiled runtime is damaged")

// Open views what Pack wrote. The bytes must not change afterwards.
func Open(data []byte) (*Archive, error) {
	if uintptr(unsafe.Pointer(unsafe.SliceData(data)))%8 != 0 {
		data = append(make([]byte, 0, len(data)+16), data...)
	}
	a := &Archive{}
	for _, table := range a.tables() {
		var complete bool
		if data, complete = table.viewFrom(data); !complete {
			return nil, errDamaged
		}
	}
	return a, nil
}

// A flatTable is stored as its length in bytes, its memory, and padding to 8 bytes.
type flatTable interface {
	appendTo(out []byte) []byte
	viewFrom(data []byte) (rest []byte, complete bool)
}

type flat[T any] struct{ items *[]T }

func (a *Archive) tables() []flatTable {
	return []flatTable{flat[packed]{&a.symbols}, flat[indexEntry]{&a.index}, flat[reloc]{&a.relocs},
		flat[id]{&a.mentions}, flat[root]{&a.roots}, flat[chunk]{&a.chunks}, flat[object]{&a.objects},
		flat[obj.Frame]{&a.frames}, flat[property]{&a.properties}, flat[byte]{&a.bytes}}
}

func (f flat[T]) appendTo(out []byte) []byte {
	size := len(*f.items) * int(unsafe.Sizeof(*new(T)))
	out = binary.LittleEndian.AppendUint64(out, uint64(size))
	out = append(out, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*f.items))), size)...)
	return pad(out, 8)
}

func (f flat[T]) viewFrom(data []byte) ([]byte, bool) {
	if len(data) < 8 {
		return nil, false
	}
	size, data := binary.LittleEndian.Uint64(data), data[8:]
	if size > uint64(len(data)&^7) {
		return nil, false
	}
	if size > 0 {
		*f.items = unsafe.Slice((*T)(unsafe.Pointer(&data[0])), size/uint64(unsafe.Sizeof(*new(T))))
	}
	return data[alignUp(size, 8):], true
}

func alignUp(n, to uint64) uint64 { return (n + to - 1) &^ (to - 1) }

func pad(out []byte, to uint64) []byte {
	return append(out, make([]byte, alignUp(uint64(len(out)), to)-uint64(len(out)))...)
}

func (a *Archive) storeText(text string) span { return store(&a.bytes, []byte(text)) }

func (a *Archive) text(s span) string {
	return unsafe.String(unsafe.SliceData(view(a.bytes, s)), s.length)
}

// probe returns the entry of the index that has a name, or the empty one where it belongs.
func (a *Archive) probe(name string) *indexEntry {
	for i := crc32.ChecksumIEEE(unsafe.Slice(unsafe.StringData(name), len(name))); ; i++ {
		if e := &a.index[i&uint32(len(a.index)-1)]; e.symbol == 0 || a.text(e.name) == name {
			return e
		}
	}
}

func (a *Archive) find(name string) id {
	if len(a.index) == 0 {
		return 0
	}
	return a.probe(name).symbol
}

func (a *Archive) unpack(i id, s *symbol) {
	p := &a.symbols[i]
	s.name, s.traits, s.bytes = a.text(p.name), p.traits, view(a.bytes, p.bytes)
	s.relocs, s.mentions = view(a.relocs, p.relocs), view(a.mentions, p.mentions)
	s.roots, s.chunks, s.frames = view(a.roots, p.roots), view(a.chunks, p.chunks), view(a.frames, p.frames)
}
