package golower

import (
	"encoding/binary"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
	"unsafe"

	gossa "golang.org/x/tools/go/ssa"

	"quince/obj"
	"quince/runtime/layout"
)

const (
	formatsSymbol = "gc.Formats"
	// maxFormatWords is how far into a struct a Format can place a reference.
	maxFormatWords = 8 * int32(unsafe.Sizeof(layout.Format{}.Pointers))
)

// formats is the table that tells the collector where the references in a cell are.
type formats struct {
	table []layout.Format
	index map[layout.Format]uint32
	kinds map[*types.TypeName]layout.Kind
}

// readTypeDirectives finds the structs that describe kinds, and the other names for boxed types.
func (c *compiler) readTypeDirectives() {
	c.shapes.boxed = map[*types.TypeName]bool{}
	c.formats = formats{make([]layout.Format, layout.KindCount), map[layout.Format]uint32{}, map[*types.TypeName]layout.Kind{}}
	var kinds *types.Scope
	for known := -1; known < len(c.shapes.boxed); {
		known = len(c.shapes.boxed)
		for _, p := range c.Packages {
			if p.Path == layoutPath {
				kinds = p.Types.Scope()
			}
			specs(p, func(spec *ast.TypeSpec, _ *ast.CommentGroup) {
				if c.shapes.isBoxed(p.Info.TypeOf(spec.Type)) {
					c.shapes.boxed[p.Info.Defs[spec.Name].(*types.TypeName)] = true
				}
			})
		}
	}
	for _, p := range c.Packages {
		specs(p, func(spec *ast.TypeSpec, doc *ast.CommentGroup) {
			if names, ok := Directive(doc, "kind"); ok {
				c.describeKinds(p.Info.Defs[spec.Name].(*types.TypeName), strings.Fields(names), kinds)
			}
		})
	}
}

// describeKinds gives a struct's format to kinds, each written as a name or as a range First..Last.
func (c *compiler) describeKinds(name *types.TypeName, ranges []string, kinds *types.Scope) {
	pos := name.Pos()
	defer c.catch(&pos)
	if !isCell(name.Type()) {
		refuse("%s has a kind, but does not start with a layout.Header", name.Name())
	}
	lookUp := func(text string) layout.Kind {
		kind, ok := kinds.Lookup(strings.TrimPrefix(text, "layout.")).(*types.Const)
		if !ok {
			refuse("layout declares no kind %s", text)
		}
		n, _ := constant.Int64Val(kind.Val())
		return layout.Kind(n)
	}
	format := formatOf(c.shapes.usable(name.Type()))
	for i, text := range ranges {
		ends := strings.Split(text, "..")
		if i == 0 {
			c.formats.kinds[name] = lookUp(ends[0])
		}
		for kind := lookUp(ends[0]); kind <= lookUp(ends[len(ends)-1]); kind++ {
			if old := c.formats.table[kind]; old.Words != 0 && old != format {
				refuse("another struct describes %s", text)
			}
			c.formats.table[kind] = format
		}
	}
}

func formatOf(s *shape) layout.Format {
	format := layout.Format{Words: uint32(roundUp(s.size, 8) / 8)}
	for _, root := range s.roots(nil, 0) {
		first := root.Offset / 8
		if first+root.Words > maxFormatWords {
			refuse("a struct in the heap may have references only in its first %d words", maxFormatWords)
		}
		for word := first; word < first+root.Words; word++ {
			if root.Boxed {
				format.Values |= 1 << word
			} else {
				format.Pointers |= 1 << word
			}
		}
	}
	return format
}

// recordType returns the header's Type for a kind of record. A format that is new joins the table,
// which happens only in assignFormats.
func (f *formats) recordType(kind layout.Kind, s *shape) uint32 {
	format := formatOf(s)
	if f.index[format] == 0 {
		f.index[format] = uint32(len(f.table))
		f.table = append(f.table, format)
	}
	return uint32(kind) | f.index[format]<<layout.ShapeShift
}

// cellType returns the header's Type for a new struct that is a cell.
func (c *compiler) cellType(t types.Type) uint32 {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if kind, ok := c.formats.kinds[named.Obj()]; ok {
			return uint32(kind)
		}
	}
	return c.formats.recordType(layout.KindRecord, c.shapes.usable(t))
}

// storeType returns the header's Type for a counted cell that holds values of a shape, and the size
// of what its Count counts.
func (c *compiler) storeType(s *shape) (cellType uint32, unit int64) {
	for s.item != nil {
		s = s.item
	}
	switch {
	case !s.hasRoots:
		return uint32(layout.KindWords), 8
	case s == boxedShape:
		return uint32(layout.KindValues), 8
	}
	return c.formats.recordType(layout.KindRecords, s), s.size
}

// assignFormats numbers the formats of all that is allocated, in an order that never varies, and
// defines the table.
func (c *compiler) assignFormats() {
	for _, f := range c.Funcs {
		c.assignFormatsIn(f)
	}
	table, _ := binary.Append(nil, binary.LittleEndian, c.formats.table) // it has a fixed size
	c.define(&obj.Symbol{Name: formatsSymbol, Section: obj.ReadOnly, Align: 8, Bytes: table})
}

func (c *compiler) assignFormatsIn(f *Func) {
	var pos token.Pos
	defer c.catch(&pos)
	for instruction := range instructions(f.source) {
		pos = instruction.Pos()
		switch i := instruction.(type) {
		case *gossa.Alloc:
			if t := element(i.Type()); f.onHeap[i] && isCell(t) {
				c.cellType(t)
			} else if f.onHeap[i] {
				c.storeType(c.shapes.of(t))
			}
		case *gossa.MakeSlice:
			c.storeType(c.shapes.of(element(i.Type())))
		case *gossa.Call:
			if builtinName(i) == "append" {
				c.storeType(c.shapes.of(element(i.Type())))
			}
		}
	}
}
