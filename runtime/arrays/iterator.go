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
	targetSlot = core.FirstStepperSlot + iota // undefined once it is done
	indexSlot                                 // a number's raw bits, which the collector takes for a small double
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
	iterator := core.NewStepper(prototype, intrinsic.Builtin("%ArrayIteratorPrototype%.next"), intrinsic.Code(step), iteratorSlots)
	intrinsic.Init(core.Slot(iterator, targetSlot), o)
	intrinsic.Init(core.Slot(iterator, indexSlot), 0)
	intrinsic.Init(core.Slot(iterator, yieldSlot), layout.Int(variant))
	return iterator
}

//quince:alias Array.prototype.@iterator Array.prototype.values

// Next is %ArrayIteratorPrototype%.next.
//
//quince:method %ArrayIteratorPrototype%.next 0
func Next(callee *layout.Function, this Value) Value {
	return core.StepperResult(callee, this, "Array Iterator.prototype.next")
}

func step(iterator Value) Value {
	o, index := *core.Slot(iterator, targetSlot), int(*core.Slot(iterator, indexSlot))
	if o == undefined || !isPacked(o, index+1) && index >= iteratedLength(o) {
		intrinsic.Init(core.Slot(iterator, targetSlot), undefined)
		return hole
	}
	intrinsic.Init(core.Slot(iterator, indexSlot), Value(index+1))
	yields := core.Slot(iterator, yieldSlot).Int()
	if yields == yieldKeys {
		return core.Integer(index)
	}
	v := core.GetByInteger(o, index)
	if yields == yieldValues {
		return v
	}
	pair := newUnfilled(layout.KindValues, 2)
	intrinsic.Init(&items[Value](pair)[0], core.Integer(index))
	intrinsic.Init(&items[Value](pair)[1], v)
	return core.NewArray(pair, 2)
}

func iteratedLength(o Value) int {
	if core.IsTypedArray(o) {
		return arraybuffer.ValidLength(core.TypedOf(o), "Array Iterator.prototype.next")
	}
	return core.LengthOf(o)
}

//quince:constant %ArrayIteratorPrototype%.@toStringTag "Array Iterator"
