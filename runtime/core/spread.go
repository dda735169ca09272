package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// NewSpread is `{...source}`, with inline slots for so many more properties.
func NewSpread(source Value, more int32) Value {
	slots := int(more)
	if source.IsObject() {
		slots += int(ShapeOf(source).Count)
	}
	slots = min(max(slots, 1)+3, maxNamedFields) &^ 3
	target := NewWithShape(RootShape(intrinsic.Builtin("Object.prototype"), layout.KindObject, layout.ObjectWords, slots))
	CopyDataProperties(target, source, nil)
	return target
}

// CopyDataProperties is ECMA-262 7.3.25, for an ordinary target.
//
// When a copy only adds all the fields of one shared shape to another, the resulting shape is kept in
// the megamorphic table, under the source's type for a key. The next such copy just moves the values.
func CopyDataProperties(target, source Value, excluded []Key) {
	if source.IsNullish() {
		return
	}
	source = ToObject(source)
	simple := len(excluded) == 0 && HasOnlyFields(source)
	from, before := ShapeOf(source), ShapeOf(target)
	t, key := before.Type^forDefine, indexKey(from.Type)
	if e := sharedFor(t, key); simple && e.holds(t, key) {
		copyFields(objectOf(target), objectOf(source), shapeByType(uint32(e.value)), from)
		return
	}
	EachEnumerable(source, excluded, func(key Key, value Value) { Define(target, key, value) })
	if after := ShapeOf(target); simple && from.Count != 0 && after.Count-before.Count == from.Count && hasPlainFields(from) &&
		after.Flags&layout.ShapeDictionary == 0 {
		prepareToCache()
		share(key, key, entry{before.Type, doInline, Value(after.Type)}, forDefine)
	}
}

func hasPlainFields(s *layout.Shape) bool {
	for i := range int(s.Count) {
		if key, details := Field(s, i); details&attributeMask != layout.Plain || Value(key).IsSymbol() {
			return false
		}
	}
	return true
}

// copyFields gives target a shape whose last fields are those of the source, whose shape is from.
func copyFields(target, source *layout.Object, to, from *layout.Shape) {
	for last := lastField(to); last.has(layout.InOverflow) && !overflowHolds(target, last.offset()); {
		growOverflow(target)
	}
	target.Type = to.Type
	for i, first := 0, int(to.Count-from.Count); i < int(from.Count); i++ {
		_, read := Field(from, i)
		_, written := Field(to, first+i)
		*place(written).in(target) = *place(read).in(source)
	}
}
