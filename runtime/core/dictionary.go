package core

// A dictionary is a KindValues cell with entries in order of insertion (see layout.FirstEntry). A
// deleted entry keeps its position, with Hole for a key, until the dictionary is rebuilt. Small and
// static dictionaries are searched in order; the others have an open-addressed index of positions.
// Named properties and sparse elements both use it.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

const maxUnindexed = 8

func newDictionary(room int) *layout.Counted {
	d := NewList(layout.FirstEntry + layout.EntryItems*room)
	if room > maxUnindexed {
		size := uintptr(1) << uint(64-intrinsic.LeadingZeros64(uint64(2*room-1)))
		index := gc.NewCounted(uint32(layout.KindWords), uint32(size/2), 4*size)
		Items(d)[layout.IndexItem] = BoxCell(index)
	}
	return d
}

// entriesEnd returns the position after the last entry. An entry's position is that of its key.
func entriesEnd(d *layout.Counted) int { return layout.FirstEntry + layout.EntryItems*int(d.Aux) }

func liveEntries(d *layout.Counted) int { return int(d.Aux) - int(Items(d)[layout.DeletedItem]) }

//quince:inline always
func indexOf(d *layout.Counted) []uint32 {
	index := listOf(Items(d)[layout.IndexItem])
	return intrinsic.Items[uint32](index, layout.ItemsOffset, 2*int(index.Count))
}

// findEntry returns the position of the entry with a key, or 0.
func findEntry(d *layout.Counted, key Key) int {
	items := Items(d)
	if items[layout.IndexItem] == 0 {
		for at, end := layout.FirstEntry, entriesEnd(d); at < end; at += layout.EntryItems {
			if items[at] == Value(key) {
				return at
			}
		}
		return 0
	}
	index := indexOf(d)
	for i := int(KeyHash(key)); ; i++ {
		if at := int(index[i&(len(index)-1)]); at == 0 || items[at] == Value(key) {
			return at
		}
	}
}

// findSpelt is findEntry for a string in the heap, which it need not intern. It gives up on a dictionary with no index.
func findSpelt(d *layout.Counted, s Value) int {
	if Items(d)[layout.IndexItem] == 0 {
		return 0
	}
	hash := text.Hash(s)
	for i := int(hash); ; i++ {
		at := int(indexOf(d)[i&(len(indexOf(d))-1)])
		if key := Items(d)[at]; at == 0 || key.Tag() == layout.TagString && listOf(key).Aux == hash && text.Equal(key, s) {
			return at
		}
	}
}

func isFull(d *layout.Counted) bool { return entriesEnd(d) == int(d.Count) }

// appendEntry adds a new key to a dictionary that has room.
func appendEntry(d *layout.Counted, key Key, value Value, details layout.Details) {
	items, at := Items(d), entriesEnd(d)
	items[at], items[at+1] = Value(key), value
	intrinsic.Init(&items[at+2], layout.Int(int32(details)))
	d.Aux++
	if items[layout.IndexItem] != 0 {
		index, i := indexOf(d), int(KeyHash(key))
		for index[i&(len(index)-1)] != 0 {
			i++
		}
		index[i&(len(index)-1)] = uint32(at)
	}
}

// rebuild returns a dictionary with the live entries of d and room for as many again.
func rebuild(d *layout.Counted) *layout.Counted {
	fresh, items := newDictionary(max(4, 2*liveEntries(d))), Items(d)
	Items(fresh)[layout.ElementsItem] = items[layout.ElementsItem]
	for at := layout.FirstEntry; at < entriesEnd(d); at += layout.EntryItems {
		if items[at] != hole {
			appendEntry(fresh, Key(items[at]), items[at+1], layout.Details(items[at+2]))
		}
	}
	return fresh
}

// removeEntry deletes an entry, and returns d or a smaller dictionary to use instead.
func removeEntry(d *layout.Counted, at int) *layout.Counted {
	items := Items(d)
	items[at], items[at+1] = hole, undefined
	items[layout.DeletedItem]++
	if d.Aux > 32 && 4*liveEntries(d) < int(d.Aux) {
		return rebuild(d)
	}
	return d
}

// restrictEntries takes attributes from every entry but the private ones.
func restrictEntries(d *layout.Counted, lost layout.Details) {
	items := Items(d)
	for at := layout.FirstEntry; at < entriesEnd(d); at += layout.EntryItems {
		if !IsPrivate(Key(items[at])) {
			items[at+2] &^= Value(lost)
		}
	}
}

// makeDictionary moves the named properties of o, which has a shared shape, to a dictionary.
func makeDictionary(o *layout.Object) {
	s := shapeOf(o)
	d := newDictionary(int(s.Count) + max(int(s.Count)/2, 4))
	if o.Overflow != nil {
		Items(d)[layout.ElementsItem] = Items(o.Overflow)[layout.ElementsItem]
	}
	for i := range int(s.Count) {
		key, details := Field(s, i)
		appendEntry(d, key, *place(details).in(o), details&attributeMask)
	}
	base := s
	for base.Parent != nil && base.Step&stepKind == stepAdd {
		base = base.Parent
	}
	o.Type = child(base, 0, stepDictionary).Type
	o.Overflow = d
	fill(intrinsic.Items[Value](o, 8*uintptr(s.Base), int(s.Used)), undefined)
}
