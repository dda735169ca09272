// Package weak is WeakMap, WeakSet, WeakRef and FinalizationRegistry, on the collector's two weak kinds
// of cell. It imports core, gc, jobs and collections.
package weak

import (
	"quince/gc"
	"quince/runtime/collections"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Value is a JavaScript value.
type Value = layout.Value

const (
	undefined = layout.Undefined
	hole      = layout.Hole
)

// A table is open-addressed by identity hash. A key is 0 if its pair was never used, and Hole if it was
// deleted or has died.
//
//quince:kind KindWeakMap KindWeakSet
type table struct {
	layout.Object
	pairs *layout.Counted // KindEphemerons, or nil
	used  int
}

const tableWords = 4

// canBeHeld is CanBeHeldWeakly.
//
//quince:inline
func canBeHeld(v Value) bool {
	return v.IsObject() || v.IsSymbol() && core.SymbolOf(v).Flags&layout.SymbolRegistered == 0
}

// probe returns the position of a key, or else of the pair to put it in.
func (t *table) probe(key Value) int {
	items, free := core.Items(t.pairs), -1
	for i := int(uint64(core.IdentityHash(key)) * uint64(len(items)) >> (32 - layout.HashShift)); ; i += 2 {
		i &= len(items) - 2
		switch {
		case items[i] == key:
			return i
		case items[i] == 0 && free >= 0:
			return free
		case items[i] == 0:
			return i
		case items[i] == hole && free < 0:
			free = i
		}
	}
}

// find returns the position of any value, or -1.
func (t *table) find(key Value) int {
	if t.pairs != nil && canBeHeld(key) {
		if i := t.probe(key); core.Items(t.pairs)[i] == key {
			return i
		}
	}
	return -1
}

func (t *table) put(key, value Value) {
	if t.pairs == nil || 4*t.used >= int(t.pairs.Count) {
		t.rebuild()
	}
	t.store(key, value)
}

func (t *table) store(key, value Value) {
	i, items := t.probe(key), core.Items(t.pairs)
	if items[i] == 0 {
		t.used++
	}
	items[i], items[i+1] = key, value
}

//quince:cold
func (t *table) rebuild() {
	var old []Value
	if t.pairs != nil {
		old = core.Items(t.pairs)
	}
	live, size := 0, 16
	for i := 0; i < len(old); i += 2 {
		if old[i].IsCell() {
			live++
		}
	}
	for size < 6*live {
		size *= 2
	}
	t.pairs, t.used = gc.NewCounted(uint32(layout.KindEphemerons), uint32(size), 8*uintptr(size)), 0
	for i := 0; i < len(old); i += 2 {
		if old[i].IsCell() {
			t.store(old[i], old[i+1])
		}
	}
}

func (t *table) remove(key Value) bool {
	i := t.find(key)
	if i >= 0 {
		core.Items(t.pairs)[i], core.Items(t.pairs)[i+1] = hole, undefined
	}
	return i >= 0
}

func (t *table) get(key, otherwise Value) Value {
	if i := t.find(key); i >= 0 {
		return core.Items(t.pairs)[i+1]
	}
	return otherwise
}

//quince:inline always
func receiver[T any](this Value, kind layout.Kind, method string) *T {
	if !core.Is(this, kind) {
		core.ThrowIncompatible(method, this)
	}
	return intrinsic.Untag[T](this)
}

func requireKey(key Value) {
	if !canBeHeld(key) {
		core.ThrowTypeError("Invalid value used as weak map key")
	}
}

//quince:constructor WeakMap 0
func ConstructMap(newTarget, iterable Value) Value {
	core.RequireNew(newTarget, "WeakMap")
	object := core.NewInstance(core.PrototypeFrom(newTarget, intrinsic.Builtin("WeakMap.prototype")), layout.KindWeakMap, tableWords)
	if !iterable.IsNullish() {
		collections.AddEntries(object, iterable, collections.Adder(object, intrinsic.Text("set")))
	}
	return object
}

//quince:method WeakMap.prototype.delete 1
func MapDelete(this, key Value) bool {
	return receiver[table](this, layout.KindWeakMap, "WeakMap.prototype.delete").remove(key)
}

//quince:method WeakMap.prototype.get 1
func MapGet(this, key Value) Value {
	return receiver[table](this, layout.KindWeakMap, "WeakMap.prototype.get").get(key, undefined)
}

//quince:method WeakMap.prototype.set 2
func MapSet(this, key, value Value) Value {
	t := receiver[table](this, layout.KindWeakMap, "WeakMap.prototype.set")
	requireKey(key)
	t.put(key, value)
	return this
}

//quince:method WeakMap.prototype.has 1
func MapHas(this, key Value) bool {
	return receiver[table](this, layout.KindWeakMap, "WeakMap.prototype.has").find(key) >= 0
}

//quince:method WeakMap.prototype.getOrInsert 2
func GetOrInsert(this, key, value Value) Value {
	t := receiver[table](this, layout.KindWeakMap, "WeakMap.prototype.getOrInsert")
	requireKey(key)
	value = t.get(key, value)
	t.put(key, value)
	return value
}

//quince:method WeakMap.prototype.getOrInsertComputed 2
func GetOrInsertComputed(this, key, callback Value) Value {
	t := receiver[table](this, layout.KindWeakMap, "WeakMap.prototype.getOrInsertComputed")
	requireKey(key)
	core.RequireCallable(callback)
	value := t.get(key, hole)
	if value == hole {
		value = core.Call1(callback, undefined, key)
		t.put(key, value)
	}
	return value
}

//quince:constant WeakMap.prototype.@toStringTag "WeakMap"

//quince:constructor WeakSet 0
func ConstructSet(newTarget, iterable Value) Value {
	core.RequireNew(newTarget, "WeakSet")
	object := core.NewInstance(core.PrototypeFrom(newTarget, intrinsic.Builtin("WeakSet.prototype")), layout.KindWeakSet, tableWords)
	if !iterable.IsNullish() {
		collections.AddValues(object, iterable, collections.Adder(object, intrinsic.Text("add")))
	}
	return object
}

//quince:method WeakSet.prototype.delete 1
func SetDelete(this, v Value) bool {
	return receiver[table](this, layout.KindWeakSet, "WeakSet.prototype.delete").remove(v)
}

//quince:method WeakSet.prototype.has 1
func SetHas(this, v Value) bool {
	return receiver[table](this, layout.KindWeakSet, "WeakSet.prototype.has").find(v) >= 0
}

//quince:method WeakSet.prototype.add 1
func SetAdd(this, v Value) Value {
	t := receiver[table](this, layout.KindWeakSet, "WeakSet.prototype.add")
	if !canBeHeld(v) {
		core.ThrowTypeError("Invalid value used in weak set")
	}
	t.put(v, undefined)
	return this
}

//quince:constant WeakSet.prototype.@toStringTag "WeakSet"
