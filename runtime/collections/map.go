package collections

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

//quince:inline always
func receiver(this Value, kind layout.Kind, method string) *table {
	if !core.Is(this, kind) {
		core.ThrowIncompatible(method, this)
	}
	return tableOf(this)
}

// Size counts the entries of a Map or Set.
func Size(object Value) int32 { return int32(tableOf(object).size) }

func newMap(prototype Value) Value {
	object := core.NewInstance(prototype, layout.KindMap, tableWords)
	tableOf(object).wide = 1
	return object
}

// NewMap makes an empty Map.
func NewMap() Value { return newMap(intrinsic.Builtin("Map.prototype")) }

// Adder returns the method that a new collection takes its first contents through.
func Adder(object, name Value) Value {
	method := core.Get(object, layout.Key(name))
	if !core.IsCallable(method) {
		core.ThrowTypeError("'%s' returned for property '%s' of object '%s' is not a function", method, name, object)
	}
	return method
}

// AddEntries is AddEntriesFromIterable (ECMA-262 24.1.1.2).
func AddEntries(object, iterable, adder Value) {
	core.Iterate(iterable, func(entry Value) bool {
		core.RequireEntry(entry)
		core.Call2(adder, object, core.GetAt(entry, 0), core.GetAt(entry, 1))
		return true
	})
}

// copyInto fills a new collection from one of the same class, if iterating that would have no other effect.
func copyInto(object, source Value) bool {
	if !source.IsObject() || tableOf(source).Type != tableOf(object).Type || core.IterationPatched || tableOf(object).capacity != 0 {
		return false
	}
	if prototype := core.ShapeOf(source); prototype.Count != 0 || core.ShapeOf(prototype.Prototype).Flags&layout.ShapeBuiltin == 0 {
		return false
	}
	tableOf(object).copyFrom(tableOf(source))
	return true
}

func (t *table) copyFrom(from *table) {
	if from.size != 0 {
		t.rebuild(from, from.capacity)
	}
}

//quince:constructor Map 0
func ConstructMap(newTarget, iterable Value) Value {
	core.RequireNew(newTarget, "Map")
	object := newMap(core.PrototypeFrom(newTarget, intrinsic.Builtin("Map.prototype")))
	if !iterable.IsNullish() {
		if adder := Adder(object, intrinsic.Text("set")); adder != intrinsic.Builtin("Map.prototype.set") || !copyInto(object, iterable) {
			AddEntries(object, iterable, adder)
		}
	}
	return object
}

//quince:method Map.groupBy 2
func GroupBy(items, callback Value) Value {
	if items.IsNullish() {
		core.ThrowTypeError("Map.groupBy called on null or undefined")
	}
	core.RequireCallable(callback)
	groups, count := NewMap(), 0
	core.Iterate(items, func(item Value) bool {
		key := core.Call2(callback, undefined, item, core.Integer(count))
		group := MapGet(groups, key)
		if group == undefined {
			group = core.NewEmptyArray(4)
			MapSet(groups, key, group)
		}
		core.Push(group, item)
		count++
		return true
	})
	return groups
}

//quince:getter Map.@species
//quince:getter Set.@species
func Species(this Value) Value { return this }

// MapGet is Map.prototype.get.
//
//quince:method Map.prototype.get 1
func MapGet(this, key Value) Value {
	t := receiver(this, layout.KindMap, "Map.prototype.get")
	if at := t.find(key); at != 0 {
		return *t.value(at - 1)
	}
	return undefined
}

// MapSet is Map.prototype.set.
//
//quince:method Map.prototype.set 2
func MapSet(this, key, value Value) Value {
	t := receiver(this, layout.KindMap, "Map.prototype.set")
	i := t.insert(key)
	*t.value(i) = value
	return this
}

// MapHas is Map.prototype.has.
//
//quince:method Map.prototype.has 1
func MapHas(this, key Value) bool {
	return receiver(this, layout.KindMap, "Map.prototype.has").has(key)
}

//quince:method Map.prototype.delete 1
func MapDelete(this, key Value) bool {
	return receiver(this, layout.KindMap, "Map.prototype.delete").remove(key)
}

//quince:method Map.prototype.clear 0
func MapClear(this Value) { receiver(this, layout.KindMap, "Map.prototype.clear").clear() }

func iterateMap(this Value, method string, part int32) Value {
	receiver(this, layout.KindMap, method)
	return newIterator(this, intrinsic.Builtin("%MapIteratorPrototype%"), intrinsic.Builtin("%MapIteratorPrototype%.next"), part)
}

//quince:method Map.prototype.entries 0
func MapEntries(this Value) Value { return iterateMap(this, "Map.prototype.entries", entriesPart) }

//quince:method Map.prototype.forEach 1
func MapForEach(this, callback, callbackThis Value) {
	receiver(this, layout.KindMap, "Map.prototype.forEach")
	forEach(this, callback, callbackThis)
}

//quince:method Map.prototype.keys 0
func MapKeys(this Value) Value { return iterateMap(this, "Map.prototype.keys", keysPart) }

//quince:getter Map.prototype.size
func MapSize(this Value) int32 {
	return int32(receiver(this, layout.KindMap, "get Map.prototype.size").size)
}

//quince:method Map.prototype.values 0
func MapValues(this Value) Value { return iterateMap(this, "Map.prototype.values", valuesPart) }

//quince:method Map.prototype.getOrInsert 2
func GetOrInsert(this, key, value Value) Value {
	t := receiver(this, layout.KindMap, "Map.prototype.getOrInsert")
	size := t.size
	i := t.insert(key)
	if t.size != size {
		*t.value(i) = value
	}
	return *t.value(i)
}

//quince:method Map.prototype.getOrInsertComputed 2
func GetOrInsertComputed(this, key, callback Value) Value {
	const method = "Map.prototype.getOrInsertComputed"
	t := receiver(this, layout.KindMap, method)
	if !core.IsCallable(callback) {
		core.ThrowTypeError("%s is not a function", text.FromASCII(method))
	}
	if at := t.find(key); at != 0 {
		return *t.value(at - 1)
	}
	value := core.Call1(callback, undefined, canonical(key))
	MapSet(this, key, value)
	return value
}

//quince:constant Map.prototype.@toStringTag "Map"
//quince:alias Map.prototype.@iterator Map.prototype.entries
