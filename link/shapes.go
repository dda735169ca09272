package link

import (
	"unsafe"

	"quince/obj"
	"quince/runtime/layout"
)

// The shapes of new arrays and of functions that have only their length and name.
const (
	arrayShape    = "shape.Array"
	functionShape = "shape.Function"
)

// startShape gives the symbol i the next shape id, and returns its cell and the Type of its objects.
func (l *linker) startShape(i id, kind layout.Kind, shape layout.Shape, prototype id) (*contents, uint32) {
	l.shapes = append(l.shapes, i)
	shape.Header, shape.Prototype = sized[layout.Shape](layout.KindShape), layout.Null
	shape.Type = uint32(len(l.shapes))<<layout.ShapeShift | uint32(kind)
	c := cellOf(shape)
	if prototype != 0 {
		c.put(unsafe.Offsetof(shape.Prototype), tagged(prototype, layout.TagObject))
	}
	return c, shape.Type
}

func (l *linker) builtin(path string) id { return l.intern(obj.BuiltinPrefix + path) }

// makeSharedShape defines a shape that code names.
func (l *linker) makeSharedShape(i id, s *symbol) {
	var c *contents
	switch s.name {
	case arrayShape:
		c, _ = l.startShape(i, layout.KindArray, layout.Shape{Base: layout.ArrayWords}, l.builtin("Array.prototype"))
	case functionShape:
		shape := layout.Shape{Base: layout.FunctionWords, Flags: layout.ShapeLazyFunction}
		c, _ = l.startShape(i, layout.KindFunction, shape, l.builtin("Function.prototype"))
	default:
		c = l.literalShape(i, obj.ShapeFields(s.name))
	}
	c.define(s, obj.Data)
}

func (l *linker) literalShape(i id, fields []obj.Field) *contents {
	n := uint8(len(fields))
	shape := layout.Shape{Count: n, Used: n, Base: layout.ObjectWords, Inline: uint8(layout.LiteralSlots(len(fields)))}
	c, _ := l.startShape(i, layout.KindObject, shape, l.builtin("Object.prototype"))
	var items []word
	for k, f := range fields {
		items = append(items, l.literal(f.Name), details(layout.LiteralField(k, layout.FieldRep(f.Rep))))
	}
	if n > 0 {
		c.put(unsafe.Offsetof(shape.Fields), l.addValues(layout.KindValues, len(fields), items))
	}
	return c
}

func details(d layout.Details) word { return bits64(layout.Int(int32(d))) }

// sharedType returns the Type of the objects of a named shape, which it keeps.
func (l *linker) sharedType(name string, by id) uint32 {
	i := l.intern(name)
	l.keep(i, by)
	l.drain()
	return field32(l.at(i), unsafe.Offsetof(layout.Shape{}.Type))
}
