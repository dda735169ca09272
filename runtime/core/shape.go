package core

// Shared shapes form trees. A root is the empty shape of a prototype's instances, and every other
// shape is its parent plus one step: a new property, other attributes, other flags or another
// prototype. A child keeps its parent alive but not the reverse: one weak table, keyed by parent and
// step, finds the children. Objects that take the same steps therefore meet in the same shape.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// The steps from a shape to a child. The low byte of a step holds attributes or flags.
const (
	stepAdd        = iota << 8 // the edge is the key
	stepAttributes             // likewise
	stepPrototype              // the edge is the prototype
	stepFlags
	stepRestrict // every property loses the attributes
	stepBoxed
	stepDictionary

	stepKind = 0xFF00
)

const (
	// An object becomes a dictionary when it has this many properties and gets another by name, or by
	// a computed key, or by a computed key when its shape has this many children. Typed code relies on
	// an object staying in shapes while it gets fewer than maxNamedFields properties by name.
	maxNamedFields = layout.MaxLiteralProperties
	maxKeyedFields = 32
	maxChildren    = 1024

	// A prototype's first instances get more inline slots than they are likely to need. Later ones get
	// as many as the first ones used, under the same shapes.
	trialInstances = 32
	trialSlots     = 96
)

func tables() *layout.Tables {
	return intrinsic.Pointer[layout.Tables](intrinsic.Linked("link.tables"))
}

func shapeCell(v Value) *layout.Shape { return intrinsic.Untag[layout.Shape](v) }

//quince:inline
func shapeByType(cellType uint32) *layout.Shape {
	id := uintptr(cellType >> layout.ShapeShift)
	if static := tables().StaticShapes; id >= static {
		return shapeCell(Items(gc.Shapes)[id-static])
	}
	return shapeCell(*intrinsic.Pointer[Value](tables().Shapes + 8*id))
}

//quince:inline
func shapeOf(o *layout.Object) *layout.Shape { return shapeByType(o.Type) }

// ShapeOf returns the shape of an object.
//
//quince:inline
func ShapeOf(object Value) *layout.Shape { return shapeOf(objectOf(object)) }

// nextShape is where the search for a free id goes on.
var nextShape int

// newShape returns a shape with a fresh id and nothing else.
func newShape(kind layout.Kind) *layout.Shape {
	for gc.Shapes == nil || nextShape == int(gc.Shapes.Count) || Items(gc.Shapes)[nextShape].IsCell() {
		if gc.Shapes == nil || nextShape == int(gc.Shapes.Count) {
			findShapeRoom()
		} else {
			nextShape++
		}
	}
	s := new(layout.Shape)
	s.Type = (gc.FirstShape+uint32(nextShape))<<layout.ShapeShift | uint32(kind)
	Items(gc.Shapes)[nextShape] = BoxCell(s)
	return s
}

// findShapeRoom starts the search for ids again if many have been freed, and otherwise adds more.
//
//quince:cold
func findShapeRoom() {
	gc.FirstShape = uint32(tables().StaticShapes)
	old, size := gc.Shapes, uint32(128)
	if old != nil {
		limit := 1<<(32-layout.ShapeShift) - gc.FirstShape
		if old.Count == limit {
			if gc.Collect(true); old.Aux == 0 {
				gc.OutOfMemory()
			}
		}
		if old.Count == limit || 2*old.Aux >= old.Count {
			old.Aux, nextShape = 0, 0
			return
		}
		size = min(2*old.Count, limit)
	}
	table := gc.NewCounted(uint32(layout.KindWeakValues), size, 8*uintptr(size))
	if old != nil {
		copy(Items(table), Items(old))
		table.Aux = old.Aux
	}
	gc.Shapes = table
}

// copyShape returns a new shape that describes the same objects as s.
func copyShape(s *layout.Shape) *layout.Shape {
	c := newShape(layout.Kind(s.Type))
	c.Prototype, c.Fields, c.Learner = s.Prototype, s.Fields, s.Learner
	c.Flags, c.Count, c.Base, c.Inline, c.Used = s.Flags, s.Count, s.Base, s.Inline, s.Used
	return c
}

// nullInstances lists the empty shapes that have no prototype.
var nullInstances *layout.Shape

// firstInstance starts the list of the empty shapes with a prototype, which is an object or null.
func firstInstance(prototype Value) *layout.Shape {
	if prototype == null {
		return nullInstances
	}
	return ShapeOf(prototype).Instances
}

func addRoot(prototype Value, kind layout.Kind, words, slots int) *layout.Shape {
	s := newShape(kind)
	s.Prototype, s.Base, s.Inline = prototype, uint8(words), uint8(slots)
	link := &nullInstances
	if prototype != null {
		MakePrototype(prototype)
		link = &ShapeOf(prototype).Instances
	}
	for *link != nil {
		link = &(*link).Next
	}
	*link = s
	return s
}

// RootShape returns the empty shape of the objects with a prototype (an object or null), a kind, a
// struct of so many words and so many inline slots. It lives as long as the prototype.
func RootShape(prototype Value, kind layout.Kind, words, slots int) *layout.Shape {
	for s := firstInstance(prototype); s != nil; s = s.Next {
		if layout.Kind(s.Type) == kind && int(s.Base) == words && int(s.Inline) == slots && s.Learner == nil {
			return s
		}
	}
	return addRoot(prototype, kind, words, slots)
}

// learningShape returns the shape of one more ordinary instance of a prototype. Once its Countdown
// is 0, its Inline no longer changes.
func learningShape(prototype Value) *layout.Shape {
	s := firstInstance(prototype)
	for s != nil && s.Learner == nil {
		s = s.Next
	}
	if s == nil {
		s = addRoot(prototype, layout.KindObject, layout.ObjectWords, trialSlots)
		s.Learner, s.Countdown = s, trialInstances
	}
	if s.Countdown != 0 {
		if s.Countdown--; s.Countdown == 0 {
			s.Inline = s.Peak
		}
	}
	return s
}

// transitions is the open-addressed, weak table of all shapes that have a parent.
var (
	transitions     *layout.Counted
	transitionsUsed int
)

func transitionHash(parent *layout.Shape, edge Value, step uint32) int {
	hash := uint32(0)
	if edge.IsObject() {
		hash = IdentityHash(edge)
	} else {
		hash = KeyHash(Key(edge))
	}
	return int(hash + uint32(uint64(parent.Type+step<<16)*0x9E3779B97F4A7C15>>32))
}

func findChild(parent *layout.Shape, edge Value, step uint32) *layout.Shape {
	if parent.Children == 0 {
		return nil
	}
	items := Items(transitions)
	for i := transitionHash(parent, edge, step); ; i++ {
		item := items[i&(len(items)-1)]
		if item == 0 {
			return nil
		}
		if item != hole {
			if s := shapeCell(item); s.Parent == parent && s.Edge == edge && s.Step == step {
				return s
			}
		}
	}
}

func insertChild(s *layout.Shape) {
	items := Items(transitions)
	i := transitionHash(s.Parent, s.Edge, s.Step)
	for items[i&(len(items)-1)] != 0 {
		i++
	}
	items[i&(len(items)-1)] = BoxCell(s)
	transitionsUsed++
	s.Parent.Children = min(s.Parent.Children+1, maxChildren)
}

// rebuildTransitions makes room, drops the dead, and counts each shape's children again.
//
//quince:cold
func rebuildTransitions() {
	old, size := transitions, 128
	for old != nil && size < 4*(transitionsUsed-int(old.Aux)) {
		size *= 2
	}
	transitions = gc.NewCounted(uint32(layout.KindWeakValues), uint32(size), 8*uintptr(size))
	transitionsUsed = 0
	if old == nil {
		return
	}
	for _, item := range Items(old) {
		if item.IsCell() {
			shapeCell(item).Parent.Children = 0
		}
	}
	for _, item := range Items(old) {
		if item.IsCell() {
			insertChild(shapeCell(item))
		}
	}
}

// child returns the shape that a step leads to from a shared shape.
func child(parent *layout.Shape, edge Value, step uint32) *layout.Shape {
	if s := findChild(parent, edge, step); s != nil {
		return s
	}
	s := copyShape(parent)
	s.Parent, s.Edge, s.Step = parent, edge, step
	switch operand := layout.Details(uint8(step)); step & stepKind {
	case stepAdd:
		appendField(s, Key(edge), operand)
	case stepPrototype:
		s.Prototype = edge
	case stepFlags:
		s.Flags = layout.ShapeFlags(step)
	case stepDictionary:
		s.Flags |= layout.ShapeDictionary
		s.Fields, s.Count, s.Used = nil, 0, 0
	default:
		rewriteFields(s, Key(edge), step&stepKind, operand)
	}
	if transitions == nil || 2*transitionsUsed >= int(transitions.Count) {
		rebuildTransitions()
	}
	insertChild(s)
	return s
}

// WithPrototype returns the shape that differs from a shared one only in its prototype, an object.
func WithPrototype(s *layout.Shape, prototype Value) *layout.Shape {
	MakePrototype(prototype)
	return child(s, prototype, stepPrototype)
}

// Field returns the key and the details of property i of a shared shape.
//
//quince:inline
func Field(s *layout.Shape, i int) (Key, layout.Details) {
	items := Items(s.Fields)
	return Key(items[2*i]), layout.Details(items[2*i+1])
}

func ownFields(s *layout.Shape, room int) {
	fields := NewList(2 * room)
	if s.Count != 0 {
		copy(Items(fields), Items(s.Fields)[:2*int(s.Count)])
	}
	fields.Aux = uint32(s.Count)
	s.Fields = fields
}

func appendField(s *layout.Shape, key Key, details layout.Details) {
	n := int(s.Count)
	if n == 0 || int(s.Fields.Aux) != n || int(s.Fields.Count) == 2*n {
		ownFields(s, n+max(n/2, 3))
	}
	inline := s.Inline
	if s.Learner != nil {
		inline = s.Learner.Inline
	}
	if s.Used < inline {
		details |= 8 * (layout.Details(s.Base) + layout.Details(s.Used)) << layout.OffsetShift
		s.Used++
		if s.Learner != nil {
			s.Learner.Peak = max(s.Learner.Peak, s.Used)
		}
	} else {
		details |= layout.InOverflow | layout.Details(layout.ItemsOffset+8*(1+n-int(s.Used)))<<layout.OffsetShift
	}
	Items(s.Fields)[2*n], Items(s.Fields)[2*n+1] = Value(key), layout.Int(int32(details))
	s.Fields.Aux++
	s.Count++
}

func rewriteFields(s *layout.Shape, changed Key, step uint32, operand layout.Details) {
	ownFields(s, int(s.Count))
	for i := range int(s.Count) {
		key, details := Field(s, i)
		switch {
		case step == stepBoxed:
			details &^= repMask
		case step == stepRestrict && !IsPrivate(key):
			details &^= operand
		case step == stepAttributes && key == changed:
			details = details&^(attributeMask|repMask) | operand
		}
		Items(s.Fields)[2*i+1] = layout.Int(int32(details))
	}
}

// changeFlags sets and clears flags in the shape of o.
func changeFlags(o *layout.Object, set, cleared layout.ShapeFlags) {
	s := shapeOf(o)
	flags := s.Flags&^cleared | set
	if s.Flags&layout.ShapePrototype != 0 {
		s.Flags = flags
	} else if flags != s.Flags {
		o.Type = child(s, 0, stepFlags|uint32(flags)).Type
	}
}
