package collections

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// An epoch is a time during which positions in a table keep their meaning. One that has ended says
// how to carry a position over to the next. Only cursors keep old epochs alive.
type epoch struct {
	layout.Header
	next    *epoch
	deleted []uint32 // the positions that were squeezed out, in order
	cleared bool
}

func (t *table) endEpoch(deleted []uint32, cleared bool) {
	old, next := t.epoch, &epoch{}
	old.next, old.deleted, old.cleared = next, deleted, cleared
	t.epoch = next
}

func (t *table) deleted() []uint32 {
	positions := make([]uint32, 0, t.used-t.size)
	for i := range t.used {
		if *t.key(i) == hole {
			positions = append(positions, i)
		}
	}
	return positions
}

// carry returns where a position of an epoch is now.
//
//quince:cold
func (e *epoch) carry(at uint32) uint32 {
	for ; e.next != nil; e = e.next {
		before := uint32(0)
		for int(before) < len(e.deleted) && e.deleted[before] < at {
			before++
		}
		if at -= before; e.cleared {
			at = 0
		}
	}
	return at
}

func (t *table) currentEpoch() *epoch {
	if t.epoch == nil {
		t.epoch = &epoch{}
	}
	return t.epoch
}

// seek returns the first live position from one of an epoch on, or t.used.
//
//quince:inline
func (t *table) seek(e *epoch, at uint32) uint32 {
	if e != t.epoch {
		at = e.carry(at)
	}
	for at = max(at, t.first); at < t.used && *t.key(at) == hole; {
		at++
	}
	return at
}

// entry returns a key and its value, which in a Set is the key again.
//
//quince:inline
func (t *table) entry(i uint32) (key, value Value) {
	return *t.key(i), core.Items(t.entries)[i<<(t.wide&1)+uint32(t.wide)]
}

// Each visits the entries of a Map or Set, which may change meanwhile, until visit returns false.
// It reports whether it came to the end.
func Each(object Value, visit func(key, value Value) bool) bool {
	t := tableOf(object)
	e := t.currentEpoch()
	for i := t.seek(e, 0); i < t.used; i = t.seek(e, i+1) {
		if e = t.epoch; !visit(t.entry(i)) {
			return false
		}
	}
	return true
}

func forEach(object, callback, receiver Value) {
	requireCallback(callback)
	Each(object, func(key, value Value) bool {
		core.Call3(callback, receiver, value, key, object)
		return true
	})
}

func requireCallback(callback Value) {
	if !core.IsCallable(callback) {
		core.ThrowTypeError("%t is not a function", callback)
	}
}

// The slots of an iterator. Its table is undefined once it is done.
const (
	tableSlot = core.FirstStepperSlot + iota
	epochSlot
	positionSlot
	partSlot
	iteratorSlots
)

// What an iterator gives.
const (
	keysPart = iota
	valuesPart
	entriesPart
)

func newIterator(object, prototype, next Value, part int32) Value {
	e := tableOf(object).currentEpoch()
	it := core.NewStepper(prototype, next, intrinsic.Code(step), iteratorSlots)
	*core.Slot(it, tableSlot), *core.Slot(it, epochSlot) = object, core.BoxCell(e)
	*core.Slot(it, positionSlot), *core.Slot(it, partSlot) = layout.Int(0), layout.Int(part)
	return it
}

func step(it Value) Value {
	if *core.Slot(it, tableSlot) == undefined {
		return hole
	}
	t, e := tableOf(*core.Slot(it, tableSlot)), intrinsic.Untag[epoch](*core.Slot(it, epochSlot))
	i := t.seek(e, uint32(*core.Slot(it, positionSlot)))
	if i >= t.used {
		*core.Slot(it, tableSlot), *core.Slot(it, epochSlot) = undefined, undefined
		return hole
	}
	if e != t.epoch {
		*core.Slot(it, epochSlot) = core.BoxCell(t.epoch)
	}
	intrinsic.Init(core.Slot(it, positionSlot), layout.Int(int32(i+1)))
	key, value := t.entry(i)
	switch core.Slot(it, partSlot).Int() {
	case keysPart:
		return key
	case valuesPart:
		return value
	}
	pair := [...]Value{key, value}
	return core.NewArrayOf(pair[:])
}

// Preview returns an array of what a Map or Set iterator has yet to give, and whether those are
// entries. The array is undefined for any other value.
func Preview(it Value) (rest Value, areEntries bool) {
	if !core.HasBrand(it, intrinsic.Builtin("%MapIteratorPrototype%.next")) && !core.HasBrand(it, intrinsic.Builtin("%SetIteratorPrototype%.next")) {
		return undefined, false
	}
	copied := core.NewBranded(layout.Null, undefined, iteratorSlots)
	for i := range iteratorSlots {
		*core.Slot(copied, i) = *core.Slot(it, i)
	}
	rest = core.NewEmptyArray(4)
	for v := step(copied); v != hole; v = step(copied) {
		core.Push(rest, v)
	}
	return rest, core.Slot(it, partSlot).Int() == entriesPart
}

//quince:object %MapIteratorPrototype% proto=%IteratorPrototype%
//quince:object %SetIteratorPrototype% proto=%IteratorPrototype%

//quince:method %MapIteratorPrototype%.next 0
func NextOfMap(callee *layout.Function, this Value) Value {
	return core.StepperResult(callee, this, "Map Iterator.prototype.next")
}

//quince:method %SetIteratorPrototype%.next 0
func NextOfSet(callee *layout.Function, this Value) Value {
	return core.StepperResult(callee, this, "Set Iterator.prototype.next")
}

//quince:constant %MapIteratorPrototype%.@toStringTag "Map Iterator"
//quince:constant %SetIteratorPrototype%.@toStringTag "Set Iterator"
