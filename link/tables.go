package link

import (
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"quince/obj"
	"quince/runtime/layout"
)

// A tableMaker fills a symbol that describes what else was kept.
type tableMaker struct {
	name    string
	section obj.Section
	fill    func(*linker, *contents)
}

var tables = []tableMaker{
	{"link.tables", obj.Data, (*linker).coreTables},
	{"link:sites", obj.ReadOnly, (*linker).indexSites},
	{"link:roots", obj.ReadOnly, (*linker).listRoots},
	{"link:objects", obj.ReadOnly, (*linker).listObjects},
	{"link:counts", obj.ReadOnly, (*linker).gatherCounts},
	{"link:stress", obj.ReadOnly, func(l *linker, c *contents) { c.word(uint64(l.options.Stress)) }},
	{"link:stats", obj.ReadOnly, func(l *linker, c *contents) {
		if c.word(0); l.options.Stats || l.options.Usage {
			c.setCount(1)
		}
	}},
}

func (l *linker) finishTables() {
	for _, t := range tables {
		if i, kept := l.isKept(t.name); kept && len(l.errs) == 0 {
			var c contents
			t.fill(l, &c)
			c.define(l.at(i), t.section)
			l.keepTargets(i)
			l.drain()
		}
	}
}

func (l *linker) coreTables(c *contents) {
	var shapes contents
	shapes.word(0)
	for _, i := range l.shapes {
		shapes.add(tagged(i, layout.TagSymbol))
	}
	strings, mask := l.stringTable()
	t := layout.Tables{StaticShapes: uintptr(1 + len(l.shapes)), StringMask: uintptr(mask)}
	*c = *cellOf(t)
	c.put(unsafe.Offsetof(t.Shapes), word{target: l.addCell(&shapes)})
	c.put(unsafe.Offsetof(t.Strings), word{target: strings})
}

// stringTable makes the hash table of static strings, which is at most two thirds full.
func (l *linker) stringTable() (table id, mask uint32) {
	slots := make([]id, 1<<bits.Len(uint(len(l.strings)*3/2)))
	mask = uint32(len(slots) - 1)
	c := contents{bytes: make([]byte, 4*len(slots))}
	for _, i := range l.strings {
		k := field32(l.at(i), unsafe.Offsetof(layout.Counted{}.Aux)) & mask
		for slots[k] != 0 {
			k = (k + 1) & mask
		}
		slots[k] = i
		c.relocs = append(c.relocs, reloc{offset: int32(4 * k), kind: obj.Rel32, target: i, addend: int64(4 * k)})
	}
	table = l.anonymous("link:strings")
	c.define(l.at(table), obj.ReadOnly)
	return table, mask
}

func (l *linker) listRoots(c *contents) {
	c.word(0)
	for _, i := range l.order {
		if s := l.symbols[i]; s.section >= obj.Data {
			for _, r := range s.roots {
				c.relative(i, int64(r.offset))
				c.half(r.run)
			}
		}
	}
	c.setCount(len(c.relocs))
}

func (l *linker) listObjects(c *contents) {
	c.word(0)
	for _, i := range l.holders {
		if l.object(l.at(i)).kind != layout.KindSymbol {
			c.relative(i, 0)
		}
	}
	c.setCount(len(c.relocs))
}

// gatherCounts puts the symbols of counters side by side, last in their section.
func (l *linker) gatherCounts(c *contents) {
	isCounts := func(i id) bool { return strings.HasPrefix(l.at(i).name, obj.CountsPrefix) }
	counts := slices.DeleteFunc(slices.Clone(l.order), func(i id) bool { return !isCounts(i) })
	if l.order = append(slices.DeleteFunc(l.order, isCounts), counts...); len(counts) > 0 {
		last := counts[len(counts)-1]
		c.relative(counts[0], 0)
		c.relative(last, int64(l.at(last).size))
	} else {
		c.half(4) // both are the second word
		c.half(0)
	}
	c.bytes = append(append(c.bytes, l.options.CountsFile...), 0)
}
