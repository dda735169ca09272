package core

// The integer-keyed properties of an ordinary object are in item 0 of its Overflow, in one of two
// forms. A dense store is a KindHoleyValues of data properties that share their attributes: its Aux
// has those that they lack. A sparse one is a dictionary.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

const (
	// A dense store turns sparse rather than grow to this many items for each element, and a sparse one
	// turns dense at half of that.
	maxSpread = 16
	// maxDense is the greatest capacity of any store.
	maxDense = 1 << 30
)

//quince:inline
func elementsOf(o *layout.Object) *layout.Counted {
	if o.Overflow == nil {
		return nil
	}
	return listOf(Items(o.Overflow)[layout.ElementsItem])
}

func setElements(o *layout.Object, store *layout.Counted) {
	if o.Overflow == nil {
		o.Overflow = NewList(1)
	}
	Items(o.Overflow)[layout.ElementsItem] = BoxCell(store)
}

func isDense(store *layout.Counted) bool { return store.Kind() == layout.KindHoleyValues }

func newHoles(n int) *layout.Counted {
	store := gc.NewUnfilled(uint32(layout.KindHoleyValues), uint32(n), 8*uintptr(n))
	fill(Items(store), hole)
	return store
}

// ownElement returns what is stored for an index, or Hole, and its attributes.
func ownElement(o *layout.Object, index uint32) (Value, layout.Details) {
	if o.Kind() == layout.KindArray && isFast(intrinsic.Cast[layout.Array](o)) {
		return ArrayItem(intrinsic.Cast[layout.Array](o), index), layout.Plain
	}
	switch store := elementsOf(o); {
	case store == nil:
	case isDense(store):
		if index < store.Count {
			return Items(store)[index], layout.Plain &^ layout.Details(store.Aux)
		}
	default:
		if at := findEntry(store, indexKey(index)); at != 0 {
			return Items(store)[at+1], layout.Details(Items(store)[at+2])
		}
	}
	return hole, 0
}

// staysDense reports whether a store should grow to take an index, when a gap so wide is always allowed.
func staysDense(store *layout.Counted, index uint32, gap int) bool {
	elements := 0
	if store != nil && int(index) > gap {
		for _, v := range Items(store) {
			if v != hole {
				elements++
			}
		}
	}
	return index < maxDense && int(index) <= maxSpread*elements+gap
}

// grownCapacity returns the size of a new store that has an index: 4, 16, 34, and so on by halves.
func grownCapacity(index uint32) int {
	if index < 4 {
		return 4
	}
	return min(int(index)+int(index)/2+10, maxDense)
}

// putElement makes or replaces an element.
func putElement(o *layout.Object, index uint32, value Value, attributes layout.Details) {
	if o.Kind() == layout.KindArray {
		a := intrinsic.Cast[layout.Array](o)
		if attributes == layout.Plain && isFast(a) && storeInArray(a, index, value) {
			return
		}
		moveElementsOut(a)
		a.Length = max(a.Length, index+1)
	}
	if shapeOf(o).Flags&layout.ShapePrototype != 0 {
		refuseIfSealed(shapeOf(o))
		IndexedPrototypes = true
	}
	store := elementsOf(o)
	if store == nil || isDense(store) {
		lacking := uint32(0)
		if store != nil {
			lacking = store.Aux
		}
		if attributes == layout.Plain&^layout.Details(lacking) && putDense(o, store, index, value) {
			return
		}
		store = makeSparse(store)
		setElements(o, store)
	}
	if at := findEntry(store, indexKey(index)); at != 0 {
		Items(store)[at+1], Items(store)[at+2] = value, layout.Int(int32(attributes))
		return
	}
	appendEntry(store, indexKey(index), value, attributes)
	if isFull(store) {
		growSparse(o, store)
	}
}

func putDense(o *layout.Object, store *layout.Counted, index uint32, value Value) bool {
	if store == nil || index >= store.Count {
		if !staysDense(store, index, 128) {
			return false
		}
		larger := newHoles(grownCapacity(index))
		if store != nil {
			copy(Items(larger), Items(store))
			larger.Aux = store.Aux
		}
		store = larger
		setElements(o, store)
	}
	Items(store)[index] = value
	return true
}

// makeSparse returns a dictionary with the elements of a dense store, or of none, and room for more.
func makeSparse(dense *layout.Counted) *layout.Counted {
	d := newDictionary(4)
	if dense == nil {
		return d
	}
	for i, v := range Items(dense) {
		if v != hole {
			if appendEntry(d, indexKey(uint32(i)), v, layout.Plain&^layout.Details(dense.Aux)); isFull(d) {
				d = rebuild(d)
			}
		}
	}
	return d
}

// growSparse replaces a full dictionary of elements by a larger one, or by a dense store.
func growSparse(o *layout.Object, d *layout.Counted) {
	items, last, plain := Items(d), uint32(0), true
	for at := layout.FirstEntry; at < entriesEnd(d); at += layout.EntryItems {
		if items[at] != hole {
			last = max(last, uint32(items[at]))
			plain = plain && layout.Details(items[at+2]) == layout.Plain
		}
	}
	if !plain || int(last) >= min(maxSpread/2*liveEntries(d), maxDense) {
		setElements(o, rebuild(d))
		return
	}
	dense := newHoles(grownCapacity(last))
	for at := layout.FirstEntry; at < entriesEnd(d); at += layout.EntryItems {
		if items[at] != hole {
			Items(dense)[uint32(items[at])] = items[at+1]
		}
	}
	const unusual = layout.ShapePrototype | layout.ShapeNotExtensible | layout.ShapeFixedLength
	if o.Kind() == layout.KindArray && shapeOf(o).Flags&unusual == 0 {
		intrinsic.Cast[layout.Array](o).Elements = dense
		Items(o.Overflow)[layout.ElementsItem] = 0
		return
	}
	setElements(o, dense)
}

// removeElement deletes an element that exists.
func removeElement(o *layout.Object, index uint32) {
	if o.Kind() == layout.KindArray && isFast(intrinsic.Cast[layout.Array](o)) {
		makeHole(intrinsic.Cast[layout.Array](o), index)
	} else if store := elementsOf(o); isDense(store) {
		Items(store)[index] = hole
	} else {
		setElements(o, removeEntry(store, findEntry(store, indexKey(index))))
	}
}

// truncateElements deletes the elements from an index up to end, last first, and stops at one that is
// not configurable. It returns the index after that one, or from.
func truncateElements(o *layout.Object, from, end uint32) uint32 {
	store := elementsOf(o)
	if store == nil {
		return from
	}
	if isDense(store) {
		end = min(end, store.Count)
	}
	if isDense(store) || end-from <= store.Aux {
		for ; end > from; end-- {
			if v, attributes := ownElement(o, end-1); v != hole {
				if attributes&layout.Configurable == 0 {
					return end
				}
				removeElement(o, end-1)
			}
		}
		return from
	}
	items := Items(store)
	for at := layout.FirstEntry; at < entriesEnd(store); at += layout.EntryItems {
		if items[at] != hole && layout.Details(items[at+2])&layout.Configurable == 0 {
			from = max(from, uint32(items[at])+1)
		}
	}
	for at := layout.FirstEntry; at < entriesEnd(store); at += layout.EntryItems {
		if items[at] != hole && uint32(items[at]) >= from {
			items[at] = hole
			items[layout.DeletedItem]++
		}
	}
	setElements(o, rebuild(store))
	return from
}
