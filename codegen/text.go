package codegen

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"quince/obj"
)

// SymbolText returns symbol+addend as GNU syntax spells it.
func SymbolText(name string, addend int64) string {
	isSpecial := func(r rune) bool {
		return !(r == '_' || r == '.' || r == '$' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z')
	}
	if strings.ContainsFunc(name, isSpecial) {
		name = strconv.Quote(name)
	}
	if addend != 0 {
		return fmt.Sprintf("%s%+d", name, addend)
	}
	return name
}

// text disassembles the symbol that was just emitted, so it shows what will really run. A label is
// named after its offset.
func (e *Emitter) text(symbol *obj.Symbol) string {
	type line struct {
		offset int32
		text   string
	}
	var lines []line
	labelled := map[int32]bool{}
	label := func(offset int32) string {
		labelled[offset] = true
		return fmt.Sprintf(".L%x", offset)
	}

	relocs, sites, end := symbol.Relocs, symbol.Sites, e.final(e.poolStart)
	for offset := int32(0); offset < end; {
		for len(relocs) > 0 && relocs[0].Offset < offset {
			relocs = relocs[1:]
		}
		text, length := e.machine.Text(symbol.Bytes[offset:], offset, relocs, func(distance int64) string {
			return label(offset + int32(distance))
		})
		if len(sites) > 0 && sites[0].Return == offset+int32(length) {
			if sites[0].Landing != 0 {
				text += "\t/* unwinds to " + label(sites[0].Landing) + " */"
			}
			sites = sites[1:]
		}
		lines = append(lines, line{offset, text})
		offset += int32(length)
	}
	for _, entry := range e.pool {
		start := e.final(e.labels[entry.label])
		lines = append(lines, line{-1, fmt.Sprint(".balign ", entry.size)})
		for i := range int32(len(entry.table)) {
			to := start + int32(binary.LittleEndian.Uint32(symbol.Bytes[start+4*i:]))
			lines = append(lines, line{start + 4*i, ".long " + label(to) + " - " + label(start)})
		}
		for i, word := range entry.words[:entry.size/8] {
			lines = append(lines, line{start + 8*int32(i), fmt.Sprintf(".quad %#x", word)})
		}
	}

	var out strings.Builder
	fmt.Fprintf(&out, "%s:\n", SymbolText(symbol.Name, 0))
	for _, l := range lines {
		if labelled[l.offset] {
			fmt.Fprintf(&out, "%s:\n", label(l.offset))
		}
		fmt.Fprintf(&out, "\t%s\n", l.text)
	}
	return out.String()
}
