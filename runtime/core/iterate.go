package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// IteratesByIndex reports whether iterating v is the same as reading its length and elements by index.
//
//quince:inline
func IteratesByIndex(v Value) bool {
	if intrinsic.Unlikely(!v.IsObject() || objectOf(v).Type != arrayType() || IterationPatched) {
		return Is(v, layout.KindArray) && inheritsIteration(v)
	}
	return true
}

func inheritsIteration(array Value) bool {
	s := ShapeOf(array)
	return !IterationPatched && s.Prototype == intrinsic.Builtin("Array.prototype") && s.Flags&layout.ShapeDictionary == 0 && hasOnlyStrings(s)
}

// An Iterator is an Iterator Record.
type Iterator struct{ Object, Next Value }

// ThrowNotIterable throws the TypeError for a value that has no Symbol.iterator.
//
//quince:cold
func ThrowNotIterable(v Value) {
	ThrowTypeError("%t is not iterable (cannot read property Symbol(Symbol.iterator))", v)
}

// GetIterator is ECMA-262 7.4.4, for synchronous iteration.
func GetIterator(v Value) Iterator {
	method := Get(v, Key(intrinsic.Builtin("Symbol.iterator")))
	if !IsCallable(method) {
		ThrowNotIterable(v)
	}
	return IteratorFrom(v, method)
}

// IteratorFrom is GetIteratorFromMethod.
func IteratorFrom(v, method Value) Iterator {
	object := Call0(method, v)
	RequireIterator(object)
	return Iterator{object, Get(object, Key(intrinsic.Text("next")))}
}

// RequireIterator throws unless what a Symbol.iterator method returned is an object.
func RequireIterator(v Value) {
	if !v.IsObject() {
		ThrowTypeError("Result of the Symbol.iterator method is not an object")
	}
}

// RequireResult throws unless what an iterator returned is an object.
//
//quince:inline
func RequireResult(result Value) {
	if !result.IsObject() {
		throwBadResult(result)
	}
}

//quince:cold
func throwBadResult(result Value) { ThrowTypeError("Iterator result %s is not an object", result) }

// Step is IteratorStepValue: the next value, or Hole at the end.
func (it Iterator) Step() Value {
	if it.isStepper() {
		return takeStep(it.Object)
	}
	if it.IsGenerator() {
		return intrinsic.Untag[Generator](it.Object).step()
	}
	result := Call0(it.Next, it.Object)
	RequireResult(result)
	return valueOfResult(result)
}

// valueOfResult returns the value of an iterator's result, or Hole if it is done.
func valueOfResult(result Value) Value {
	if IsDone(result) {
		return hole
	}
	return ResultValue(result)
}

// IsDone is IteratorComplete.
func IsDone(result Value) bool { return Truthy(Get(result, Key(intrinsic.Text("done")))) }

// ResultValue is IteratorValue.
func ResultValue(result Value) Value { return Get(result, Key(intrinsic.Text("value"))) }

// Skip is IteratorStep: it reports whether there was a value, and does not read it.
func (it Iterator) Skip() bool {
	result := Call0(it.Next, it.Object)
	RequireResult(result)
	return !IsDone(result)
}

// Drain appends the remaining values to an array that no program has seen yet, and returns that.
func (it Iterator) Drain(array Value) Value {
	for v := it.Step(); v != hole; v = it.Step() {
		Push(array, v)
	}
	return array
}

// RequireEntry throws unless what an iterator gave can be a key and a value.
func RequireEntry(entry Value) {
	if !entry.IsObject() {
		ThrowTypeError("Iterator value %s is not an entry object", entry)
	}
}

// Close is IteratorClose with a normal completion.
func (it Iterator) Close() {
	if method := Method(it.Object, Key(intrinsic.Text("return"))); method != undefined {
		RequireResult(Call0(method, it.Object))
	}
}

// CloseAndThrow is IteratorClose with a throw completion.
func (it Iterator) CloseAndThrow(exception Value) {
	if intrinsic.Try(func() { it.Close() }) {
		TakeException()
	}
	Throw(exception)
}

// Each visits the remaining values until visit returns false. It closes the iterator then, and if visit throws.
func (it Iterator) Each(visit func(v Value) bool) {
	for v := it.Step(); v != hole; v = it.Step() {
		more := false
		if intrinsic.Try(func() { more = visit(v) }) {
			it.CloseAndThrow(TakeException())
		}
		if !more {
			it.Close()
			return
		}
	}
}

// Iterate is Each for any iterable, and needs no iterator for an array.
func Iterate(iterable Value, visit func(v Value) bool) {
	if !IteratesByIndex(iterable) {
		GetIterator(iterable).Each(visit)
		return
	}
	for i := uint32(0); i < ArrayOf(iterable).Length && visit(getByIndex(iterable, i)); {
		i++
	}
}

// PushAll appends the values of an iterable to an array that no program has seen yet, as `...` does.
func PushAll(array, iterable Value) {
	if !IteratesByIndex(iterable) {
		GetIterator(iterable).Drain(array)
		return
	}
	to, from := ArrayOf(array), ArrayOf(iterable)
	if total := int(to.Length) + int(from.Packed); isFast(to) && total > int(to.Elements.Count) && total < maxDense {
		Reshape(to, to.Elements.Kind(), max(total, int(to.Length)*3/2))
	}
	for i := appendPacked(to, from); i < from.Length; i++ {
		if i < from.Packed {
			Push(array, storeItem(from.Elements, i))
		} else {
			Push(array, getByIndex(iterable, i))
		}
	}
}

// NewResult is CreateIteratorResultObject.
func NewResult(value Value, done bool) Value {
	result := NewWithShape(intrinsic.Pointer[layout.Shape](intrinsic.Linked(`shape:0"value"0"done"`)))
	slots := intrinsic.Items[Value](objectOf(result), 8*layout.ObjectWords, 2)
	intrinsic.Init(&slots[0], value)
	intrinsic.Init(&slots[1], layout.Bool(done))
	return result
}
