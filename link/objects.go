package link

import (
	"encoding/binary"
	"strings"
	"unsafe"

	"quince/library/builtins"
	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
)

// finishObjects lays out the kept built-ins, now that their properties are known. What that keeps
// besides is only strings and the objects' own parts.
func (l *linker) finishObjects() {
	if len(l.errs) > 0 {
		return
	}
	for _, i := range l.holders {
		s := l.at(i)
		if o := l.object(s); o.kind == layout.KindSymbol {
			l.symbolCell(o).define(s, obj.Data)
		} else {
			l.objectCell(i, o).define(s, obj.Data)
		}
		l.keepTargets(i)
		l.drain()
	}
}

func field32(s *symbol, offset uintptr) uint32 { return binary.LittleEndian.Uint32(s.bytes[offset:]) }

func (l *linker) symbolCell(o *object) *contents {
	description, _ := units(l.at(o.name).name[len(obj.StringPrefix):])
	cell := layout.Symbol{Header: sized[layout.Symbol](layout.KindSymbol), Hash: layout.HashText(description)}
	c := cellOf(cell)
	c.put(unsafe.Offsetof(cell.Description), l.text(o.name))
	return c
}

// objectCell makes a plain function, or a dictionary with a shape of its own.
func (l *linker) objectCell(i id, o *object) *contents {
	c := l.internalSlots(o)
	words := uintptr(len(c.bytes) / 8)
	entries := l.entries(o)
	var cellType uint32
	if o.kind == layout.KindFunction && len(entries) == 0 && !o.frozen && o.flags&layout.FlagConstructor == 0 &&
		o.proto == l.builtin("Function.prototype") {
		cellType = l.sharedType(functionShape, i)
	} else {
		cellType = l.holderShape(i, o, words)
		items := append(append(make([]word, layout.FirstEntry), l.lengthAndName(o)...), entries...)
		count := (len(items) - layout.FirstEntry) / layout.EntryItems
		c.put(unsafe.Offsetof(layout.Object{}.Overflow), l.addValues(layout.KindValues, count, items))
	}
	copy(c.bytes, cellOf(staticHeader(cellType, words)).bytes)
	return c
}

// internalSlots returns the struct of an object's kind, without its header and overflow.
func (l *linker) internalSlots(o *object) *contents {
	switch o.kind {
	case layout.KindFunction:
		info := layout.FunctionInfo{Header: sized[layout.FunctionInfo](layout.KindRecord), Length: o.length, Flags: o.flags}
		about := cellOf(info)
		about.put(unsafe.Offsetof(info.Name), l.text(o.name))
		var f layout.Function
		c := cellOf(f)
		c.put(unsafe.Offsetof(f.Code), word{target: o.code})
		c.put(unsafe.Offsetof(f.About), word{target: l.addCell(about)})
		return c
	case layout.KindArray:
		var a layout.Array
		c := cellOf(a)
		c.put(unsafe.Offsetof(a.Elements), l.addValues(layout.KindHoleyValues, layout.Elsewhere, nil))
		return c
	}
	c := cellOf(layout.Object{})
	if o.kind == layout.KindBoxed || o.kind == layout.KindStringObject {
		c.add(bits64(o.primitive))
	}
	return c
}

func (l *linker) holderShape(holder id, o *object, words uintptr) uint32 {
	shape := layout.Shape{Flags: layout.HolderFlags, Base: uint8(words)}
	if o.frozen {
		shape.Flags |= layout.ShapeNotExtensible
	}
	if l.options.Sealed && ssa.IsSealed(strings.TrimPrefix(l.at(holder).name, obj.BuiltinPrefix)) {
		shape.Flags |= layout.ShapeSealed
	}
	i := l.anonymous("cell:")
	c, cellType := l.startShape(i, o.kind, shape, o.proto)
	if holder == l.find(obj.BuiltinPrefix+"Array.prototype") {
		c.put(unsafe.Offsetof(shape.Instances), word{target: l.intern(arrayShape)})
	}
	c.define(l.at(i), obj.Data)
	l.keep(i, holder)
	return cellType
}

func (l *linker) lengthAndName(o *object) []word {
	if o.kind != layout.KindFunction {
		return nil
	}
	d := details(layout.Configurable)
	if o.frozen {
		d = details(0)
	}
	return []word{l.literal("length"), bits64(layout.Int(int32(o.length))), d, l.literal("name"), l.text(o.name), d}
}

// entries returns the key, value and details of each kept property.
func (l *linker) entries(o *object) []word {
	var items []word
	for k, p := range view(l.archive.properties, o.properties) {
		if !l.keptProperty[int(o.properties.start)+k] {
			continue
		}
		key := tagged(p.key, layout.TagSymbol)
		if !p.isSymbol {
			key = l.text(p.key)
		}
		value, form := l.slot(&p)
		items = append(items, key, value, details(p.attributes|form))
	}
	return items
}

// slot returns what a property's slot holds, and the details that say how to read it.
func (l *linker) slot(p *property) (word, layout.Details) {
	switch p.form {
	case builtins.Constant:
		return bits64(p.bits), 0
	case builtins.Text:
		return l.text(p.target), 0
	case builtins.Accessor:
		pair := layout.Accessor{Header: sized[layout.Accessor](layout.KindAccessor)}
		c := cellOf(pair)
		c.put(unsafe.Offsetof(pair.Getter), l.value(p.target))
		c.put(unsafe.Offsetof(pair.Setter), l.value(p.setter))
		return tagged(l.addCell(c), layout.TagSymbol), layout.IsAccessor
	case builtins.Lazy:
		lazy := layout.Lazy{Header: sized[layout.Lazy](layout.KindLazy), Data: layout.Undefined}
		c := cellOf(lazy)
		c.put(unsafe.Offsetof(lazy.Code), word{target: p.target})
		return tagged(l.addCell(c), layout.TagSymbol), layout.IsLazy
	}
	return l.value(p.target), 0
}

// value boxes a built-in. No symbol gives undefined.
func (l *linker) value(i id) word {
	switch {
	case i == 0:
		return bits64(layout.Undefined)
	case l.object(l.at(i)).kind == layout.KindSymbol:
		return tagged(i, layout.TagSymbol)
	}
	return tagged(i, layout.TagObject)
}
