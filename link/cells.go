package link

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
)

func bits64(v layout.Value) word { return word{bits: uint64(v)} }

func tagged(target id, tag uint64) word { return word{target, tag << layout.TagShift} }

func staticHeader(cellType uint32, words uintptr) layout.Header {
	return layout.Header{Type: cellType, Info: uint32(words) | layout.Watched}
}

// sized returns the header of a static cell that is just a T.
func sized[T any](kind layout.Kind) layout.Header {
	return staticHeader(uint32(kind), unsafe.Sizeof(*new(T))/8)
}

// cellOf starts a cell with the bytes of a struct whose pointers are nil.
func cellOf[T any](fields T) *contents {
	return &contents{bytes: append([]byte(nil), unsafe.Slice((*byte)(unsafe.Pointer(&fields)), unsafe.Sizeof(fields))...)}
}

// addCell makes a symbol of a cell that only one other refers to.
func (l *linker) addCell(c *contents) id {
	i := l.anonymous("cell:")
	c.define(l.at(i), obj.Data)
	return i
}

// addValues makes a counted cell of values.
func (l *linker) addValues(kind layout.Kind, aux int, items []word) word {
	c := cellOf(layout.Counted{Header: staticHeader(uint32(kind), 0), Count: uint32(len(items)), Aux: uint32(aux)})
	for _, w := range items {
		c.add(w)
	}
	return word{target: l.addCell(c)}
}

// text returns the value of the string with the given symbol, which a short one does not need.
func (l *linker) text(i id) word {
	if short, isShort := ssa.ShortString(l.at(i).name[len(obj.StringPrefix):]); isShort {
		return bits64(short)
	}
	return tagged(i, layout.TagString)
}

func (l *linker) literal(text string) word { return l.text(l.intern(obj.StringPrefix + text)) }

// units decodes WTF-8, and reports whether any unit is outside Latin-1.
func units(text string) (decoded []uint16, wide bool) {
	decoded = make([]uint16, 0, len(text))
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		if size == 1 && len(text) >= 3 && text[0] == 0xED { // a lone surrogate
			decoded, size = append(decoded, 0xD000|uint16(text[1]&0x3F)<<6|uint16(text[2]&0x3F)), 3
		} else {
			decoded = utf16.AppendRune(decoded, c)
		}
		wide, text = wide || c > 0xFF, text[size:]
	}
	return decoded, wide
}

func (l *linker) makeString(i id, s *symbol) {
	decoded, wide := units(s.name[len(obj.StringPrefix):])
	kind := layout.KindLatin1
	if wide {
		kind = layout.KindUTF16
	}
	bytes := cellOf(layout.Counted{Header: staticHeader(uint32(kind)|layout.Interned, 0),
		Count: uint32(len(decoded)), Aux: layout.HashText(decoded)}).bytes
	for _, u := range decoded {
		if bytes = append(bytes, byte(u)); wide {
			bytes = append(bytes, byte(u>>8))
		}
	}
	s.fill(obj.ReadOnly, 8, pad(bytes, 8))
	l.strings = append(l.strings, i)
}

func makeText(s *symbol) {
	text := s.name[len(textPrefix):]
	s.fill(obj.ReadOnly, 1, append(binary.AppendUvarint(nil, uint64(len(text))), text...))
}
