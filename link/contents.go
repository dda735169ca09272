package link

import (
	"encoding/binary"

	"quince/obj"
)

// contents collects the bytes of a symbol that the linker makes.
type contents struct {
	bytes  []byte
	relocs []reloc
}

func (c *contents) word(w uint64) { c.bytes = binary.LittleEndian.AppendUint64(c.bytes, w) }

func (c *contents) half(h uint32) { c.bytes = binary.LittleEndian.AppendUint32(c.bytes, h) }

// relative adds the 32-bit distance from itself to an offset in a symbol.
func (c *contents) relative(target id, offset int64) {
	c.relocs = append(c.relocs, reloc{offset: int32(len(c.bytes)), kind: obj.Rel32, target: target, addend: offset})
	c.half(0)
}

// A word is a constant, or the address of a symbol plus that constant.
type word struct {
	target id
	bits   uint64
}

// put writes w at an offset that exists already.
func (c *contents) put(offset uintptr, w word) {
	if w.target == 0 {
		binary.LittleEndian.PutUint64(c.bytes[offset:], w.bits)
		return
	}
	c.relocs = append(c.relocs, reloc{offset: int32(offset), kind: obj.Abs64, target: w.target, addend: int64(w.bits)})
}

func (c *contents) add(w word) {
	c.word(0)
	c.put(uintptr(len(c.bytes)-8), w)
}

// setCount fills the first word of a table.
func (c *contents) setCount(n int) { c.put(0, word{bits: uint64(n)}) }

// define makes c the contents of s.
func (c *contents) define(s *symbol, section obj.Section) {
	s.fill(section, 8, c.bytes)
	s.relocs = c.relocs
}
