package arrays

import (
	"quince/runtime/arraybuffer"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

//quince:object %ArrayIteratorPrototype% proto=%IteratorPrototype%

// What an iterator yields. These are also the variants of the methods that make one.
const (
	yieldKeys = iota
	yieldEntries
	yieldValues
)

// The slots of an iterator.
const (
	targetSlot = iota // undefined once it is done
	indexSlot         // a number's raw bits, which the collector takes for a small double
	yieldSlot
	iteratorSlots
)

// NewIterator is CreateArrayIterator. It serves keys, entries and values, as variants 0, 1 and 2.
//
//quince:method Array.prototype.keys 0 variant=0
//quince:method Array.prototype.entries 0 variant=1
//quince:method Array.prototype.values 0 variant=2
func NewIterator(this Value, variant int32) Value {
	o, prototype := core.ToObject(this), intrinsic.Builtin("%ArrayIteratorPrototype%")
	iterator := core.NewBranded(prototype, prototype, iteratorSlots)
	intrinsic.Init(core.Slot(iterator, targetSlot), o)
	intrinsic.Init(core.Slot(iterator, indexSlot), 0)
	intrinsic.Init(core.Slot(iterator, yieldSlot), layout.Int(variant))
	return iterator
}

//quince:alias Array.prototype.@iterator Array.prototype.values

//quince:method %ArrayIteratorPrototype%.next 0
func next(this Value) Value {
	if !core.HasBrand(this, intrinsic.Builtin("%ArrayIteratorPrototype%")) {
		core.ThrowIncompatible("Array Iterator.prototype.next", this)
	}
	o, index := *core.Slot(this, targetSlot), int(*core.Slot(this, indexSlot))
	if o == undefined || index >= iteratedLength(o) {
		intrinsic.Init(core.Slot(this, targetSlot), undefined)
		return core.NewResult(undefined, true)
	}
	intrinsic.Init(core.Slot(this, indexSlot), Value(index+1))
	v := core.Integer(index)
	switch core.Slot(this, yieldSlot).Int() {
	case yieldValues:
		v = core.GetAt(o, index)
	case yieldEntries:
		pair := [2]Value{v, core.GetAt(o, index)}
		v = core.NewArrayOf(pair[:])
	case yieldKeys:
	}
	return core.NewResult(v, false)
}

func iteratedLength(o Value) int {
	if core.IsTypedArray(o) {
		return arraybuffer.ValidLength(core.TypedOf(o), "Array Iterator.prototype.next")
	}
	return core.LengthOf(o)
}

//quince:constant %ArrayIteratorPrototype%.@toStringTag "Array Iterator"
