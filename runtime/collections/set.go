package collections

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// NewSet makes an empty Set.
func NewSet() Value {
	return core.NewInstance(intrinsic.Builtin("Set.prototype"), layout.KindSet, tableWords)
}

// AddValues calls a new set's adder with each value of an iterable.
func AddValues(object, iterable, adder Value) {
	if adder == intrinsic.Builtin("Set.prototype.add") && core.Is(object, layout.KindSet) && core.IteratesByIndex(iterable) {
		tableOf(object).addItems(iterable)
		return
	}
	core.Iterate(iterable, func(v Value) bool {
		core.Call1(adder, object, v)
		return true
	})
}

//quince:constructor Set 0
func ConstructSet(newTarget, iterable Value) Value {
	core.RequireNew(newTarget, "Set")
	object := core.NewInstance(core.PrototypeFrom(newTarget, intrinsic.Builtin("Set.prototype")), layout.KindSet, tableWords)
	if !iterable.IsNullish() {
		if adder := Adder(object, intrinsic.Text("add")); adder != intrinsic.Builtin("Set.prototype.add") || !copyInto(object, iterable) {
			AddValues(object, iterable, adder)
		}
	}
	return object
}

// SetHas is Set.prototype.has.
//
//quince:method Set.prototype.has 1
func SetHas(this, v Value) bool { return receiver(this, layout.KindSet, "Set.prototype.has").has(v) }

// SetAdd is Set.prototype.add.
//
//quince:method Set.prototype.add 1
func SetAdd(this, v Value) Value {
	receiver(this, layout.KindSet, "Set.prototype.add").insert(v)
	return this
}

//quince:method Set.prototype.delete 1
func SetDelete(this, v Value) bool {
	return receiver(this, layout.KindSet, "Set.prototype.delete").remove(v)
}

//quince:method Set.prototype.clear 0
func SetClear(this Value) { receiver(this, layout.KindSet, "Set.prototype.clear").clear() }

func iterateSet(this Value, method string, part int32) Value {
	receiver(this, layout.KindSet, method)
	return newIterator(this, intrinsic.Builtin("%SetIteratorPrototype%"), intrinsic.Builtin("%SetIteratorPrototype%.next"), part)
}

//quince:method Set.prototype.entries 0
func SetEntries(this Value) Value { return iterateSet(this, "Set.prototype.entries", entriesPart) }

//quince:method Set.prototype.forEach 1
func SetForEach(this, callback, callbackThis Value) {
	receiver(this, layout.KindSet, "Set.prototype.forEach")
	forEach(this, callback, callbackThis)
}

//quince:getter Set.prototype.size
func SetSize(this Value) int32 {
	return int32(receiver(this, layout.KindSet, "get Set.prototype.size").size)
}

//quince:method Set.prototype.values 0
func SetValues(this Value) Value { return iterateSet(this, "Set.prototype.values", keysPart) }

//quince:alias Set.prototype.keys Set.prototype.values
//quince:constant Set.prototype.@toStringTag "Set"
//quince:alias Set.prototype.@iterator Set.prototype.values

// addItems adds the elements of an array. It makes room for many at once, and gives back what duplicates leave empty.
func (t *table) addItems(array Value) {
	const mostAtOnce = 1 << 16
	if n := min(core.ArrayOf(array).Packed, mostAtOnce); t.capacity == 0 && n > leastCapacity {
		t.rebuild(t, 1<<uint(32-intrinsic.LeadingZeros32(n-1)))
	}
	for i := int32(0); uint32(i) < core.ArrayOf(array).Length; i++ {
		t.insert(core.GetIndex(array, i))
	}
	if t.size < t.capacity/4 && t.capacity > 64 {
		t.rebuild(t, 64<<uint(32-intrinsic.LeadingZeros32(t.size/64)))
	}
}
