package core

// This file stores named properties, with no regard for what the language allows.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

const (
	attributeMask = layout.Plain | layout.IsAccessor | layout.IsLazy
	repMask       = 3 << layout.RepShift
)

// A place is Details with room for any offset. It is 0 for a property that does not exist.
type place uint64

func (p place) details() layout.Details { return layout.Details(p) }

func (p place) has(d layout.Details) bool { return layout.Details(p)&d != 0 }

func (p place) offset() uintptr { return uintptr(p >> layout.OffsetShift) }

func (p place) rep() layout.FieldRep { return layout.FieldRep(p >> layout.RepShift) }

// entry returns the position of a dictionary's entry.
func (p place) entry() int { return int(p.offset()-layout.ItemsOffset)/8 - 1 }

//quince:inline
func (p place) in(o *layout.Object) *Value {
	cell := intrinsic.Cast[layout.Header](o)
	if p.has(layout.InOverflow) {
		cell = intrinsic.Cast[layout.Header](o.Overflow)
	}
	return intrinsic.At[Value](cell, p.offset())
}

// FieldValue reads the slot that Field's details describe.
//
//quince:inline
func FieldValue(object Value, details layout.Details) Value {
	return *place(details).in(objectOf(object))
}

func entryPlace(d *layout.Counted, at int) place {
	return place(layout.ItemsOffset+8*(at+1))<<layout.OffsetShift | place(uint8(Items(d)[at+2])) | place(layout.InOverflow)
}

// findNamed looks for a stored property of o, whose shape is s.
func findNamed(o *layout.Object, s *layout.Shape, key Key) place {
	if s.Flags&layout.ShapeDictionary != 0 {
		if at := findEntry(o.Overflow, key); at != 0 {
			return entryPlace(o.Overflow, at)
		}
		return 0
	}
	for i := range int(s.Count) {
		if k, details := Field(s, i); k == key {
			return place(details)
		}
	}
	return 0
}

// readNamed returns what is stored at a place, after computing a lazy value.
func readNamed(o *layout.Object, key Key, p place) Value {
	v := *p.in(o)
	if !p.has(layout.IsLazy) {
		return v
	}
	lazy := intrinsic.Untag[layout.Lazy](v)
	result := intrinsic.FunctionAt[func(Value) Value](lazy.Code)(lazy.Data)
	if p = findNamed(o, shapeOf(o), key); p != 0 && *p.in(o) == v {
		replaceNamed(o, key, p, result, p.details()&layout.Plain)
	}
	return result
}

// DefineLazy adds a data property whose value is compute(data), at its first read. compute has no captures.
func DefineLazy(object Value, key Key, compute uintptr, data Value, attributes layout.Details) {
	lazy := intrinsic.Cast[layout.Lazy](gc.NewCell(uint32(layout.KindLazy), 3))
	lazy.Code = compute
	intrinsic.Init(&lazy.Data, data)
	Put(object, key, BoxCell(lazy), attributes|layout.IsLazy)
}

// NewAccessor pairs a getter and a setter, each a function or undefined, for Put with IsAccessor.
func NewAccessor(getter, setter Value) Value {
	a := intrinsic.Cast[layout.Accessor](gc.NewCell(uint32(layout.KindAccessor), 3))
	intrinsic.Init(&a.Getter, getter)
	intrinsic.Init(&a.Setter, setter)
	return BoxCell(a)
}

func accessorOf(v Value) *layout.Accessor { return intrinsic.Untag[layout.Accessor](v) }

// Put makes or replaces an own property and checks nothing. It is for ordinary properties of objects
// that the runtime has just made, and for private keys.
func Put(object Value, key Key, value Value, attributes layout.Details) {
	o := objectOf(object)
	materialize(o)
	if IsIndex(key) {
		putElement(o, uint32(key), value, attributes)
		return
	}
	if p := findNamed(o, shapeOf(o), key); p != 0 {
		replaceNamed(o, key, p, value, attributes)
	} else {
		addNamed(o, key, value, attributes)
	}
}

// addedShape returns the shape that has one more property than the shared shape s, or nil if the
// object should become a dictionary.
func addedShape(s *layout.Shape, key Key, attributes layout.Details, maxFields uint8) *layout.Shape {
	if next := findChild(s, Value(key), stepAdd|uint32(attributes)); next != nil {
		return next
	}
	if s.Count >= maxFields || s.Children == maxChildren && maxFields == maxKeyedFields {
		return nil
	}
	return child(s, Value(key), stepAdd|uint32(attributes))
}

func lastField(s *layout.Shape) place {
	_, details := Field(s, int(s.Count)-1)
	return place(details)
}

func addNamed(o *layout.Object, key Key, value Value, attributes layout.Details) {
	s := shapeOf(o)
	if s.Flags&layout.ShapeDictionary == 0 {
		if next := addedShape(s, key, attributes, maxNamedFields); next != nil {
			addField(o, next, value)
			return
		}
		makeDictionary(o)
	}
	if isFull(o.Overflow) {
		o.Overflow = rebuild(o.Overflow)
	}
	appendEntry(o.Overflow, key, value, attributes)
	if s.Flags&layout.ShapePrototype != 0 {
		prototypeChanged(s, key)
	}
}

// addField moves o to a shape with one more property.
func addField(o *layout.Object, next *layout.Shape, value Value) {
	p := lastField(next)
	if p.has(layout.InOverflow) && !overflowHolds(o, p.offset()) {
		growOverflow(o)
	}
	o.Type = next.Type
	*p.in(o) = value
}

//quince:inline
func overflowHolds(o *layout.Object, offset uintptr) bool {
	return o.Overflow != nil && offset < layout.ItemsOffset+8*uintptr(o.Overflow.Count)
}

func growOverflow(o *layout.Object) {
	if o.Overflow == nil {
		o.Overflow = NewList(4)
		return
	}
	larger := NewList(2*int(o.Overflow.Count) + 2)
	copy(Items(larger), Items(o.Overflow))
	o.Overflow = larger
}

// fitField returns v in the form that a field keeps, if it can.
//
//quince:inline
func fitField(rep layout.FieldRep, v Value) (Value, bool) {
	switch rep {
	case layout.FieldInt:
		i, ok := AsInt32(v)
		return layout.Int(i), ok
	case layout.FieldDouble:
		return Double(Float(v)), v.IsNumber()
	}
	return v, true
}

// replaceNamed changes the value and the attributes of the property at a place.
func replaceNamed(o *layout.Object, key Key, p place, value Value, attributes layout.Details) {
	s, same := shapeOf(o), p.details()&attributeMask == attributes
	if isConstructorLink(o, key) {
		invalidate(key)
	}
	switch {
	case s.Flags&layout.ShapePrototype != 0:
		if same && (p.has(layout.IsVolatile) || *p.in(o) == value) {
			attributes = p.details() &^ layout.InOverflow & 0xFF
		} else {
			if same && p.has(layout.WasWritten) && !p.has(layout.IsAccessor) {
				attributes |= layout.IsVolatile
			}
			attributes |= layout.WasWritten
			prototypeChanged(s, key)
		}
		fallthrough
	case s.Flags&layout.ShapeDictionary != 0:
		Items(o.Overflow)[p.entry()+2] = layout.Int(int32(attributes))
	case !same:
		o.Type = child(s, Value(key), stepAttributes|uint32(attributes)).Type
	default:
		if fitted, ok := fitField(p.rep(), value); ok {
			value = fitted
		} else {
			o.Type = child(s, 0, stepBoxed).Type
		}
	}
	*p.in(o) = value
}

// isConstructorLink reports whether `new` may have cached the property. Stores to it are never cached.
func isConstructorLink(o *layout.Object, key Key) bool {
	return key == prototypeKey() && o.Kind() == layout.KindFunction
}

func removeNamed(o *layout.Object, key Key, p place) {
	s := shapeOf(o)
	if s.Flags&layout.ShapeDictionary == 0 {
		if s.Parent != nil && s.Step&stepKind == stepAdd && s.Edge == Value(key) {
			*p.in(o) = undefined
			o.Type = s.Parent.Type
			return
		}
		makeDictionary(o)
	}
	o.Overflow = removeEntry(o.Overflow, findEntry(o.Overflow, key))
	if s.Flags&layout.ShapePrototype != 0 {
		prototypeChanged(s, key)
	}
}
