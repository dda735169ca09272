package strings

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// The slots of a string iterator.
const (
	stringSlot = core.FirstStepperSlot + iota
	positionSlot
	iteratorSlots
)

//quince:method String.prototype.@iterator 0
func Iterate(this Value) Value {
	if this.IsNullish() {
		core.ThrowTypeError("String.prototype[Symbol.iterator] called on null or undefined")
	}
	s := core.ToString(this)
	it := core.NewStepper(intrinsic.Builtin("%StringIteratorPrototype%"), intrinsic.Builtin("%StringIteratorPrototype%.next"), intrinsic.Code(step), iteratorSlots)
	*core.Slot(it, stringSlot), *core.Slot(it, positionSlot) = s, layout.Int(0)
	return it
}

func step(it Value) Value {
	s, i := *core.Slot(it, stringSlot), int(core.Slot(it, positionSlot).Int())
	if i == text.Length(s) {
		return layout.Hole
	}
	character := text.FromCodePoint(core.CodePointAt(s, int32(i)))
	intrinsic.Init(core.Slot(it, positionSlot), layout.Int(int32(i+text.Length(character))))
	return character
}

//quince:object %StringIteratorPrototype% proto=%IteratorPrototype%

//quince:method %StringIteratorPrototype%.next 0
func Next(callee *layout.Function, this Value) Value {
	return core.StepperResult(callee, this, "String Iterator.prototype.next")
}

//quince:constant %StringIteratorPrototype%.@toStringTag "String Iterator"
