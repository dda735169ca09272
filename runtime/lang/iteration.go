package lang

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// OpenIterator is GetIterator. If written is empty, an error describes the value instead.
func OpenIterator(iterable, written Value) (iterator, next Value) {
	method := undefined
	if !iterable.IsNullish() {
		method = core.Get(iterable, Key(intrinsic.Builtin("Symbol.iterator")))
	}
	if !core.IsCallable(method) {
		if written == layout.EmptyString {
			core.ThrowNotIterable(iterable)
		}
		core.ThrowTypeError("%s is not iterable", written)
	}
	it := core.IteratorFrom(iterable, method)
	return it.Object, it.Next
}

// Step is IteratorStepValue.
//
//quince:inline always
func Step(iterator, next Value) (value Value, more bool) {
	value = core.Iterator{Object: iterator, Next: next}.Step()
	return value, value != layout.Hole
}

// Skip is IteratorStep, which does not read the value.
func Skip(iterator, next Value) (more bool) {
	return core.Iterator{Object: iterator, Next: next}.Skip()
}

// CloseIterator is IteratorClose.
func CloseIterator(iterator Value) { core.Iterator{Object: iterator}.Close() }

// AbandonIterator is IteratorClose on the way out of an exception, which hides its own.
func AbandonIterator(iterator Value) {
	if intrinsic.Try(func() { CloseIterator(iterator) }) {
		core.TakeException()
	}
}

// Take returns an array of the first n values of an iterable, padded with undefined, and closes its iterator.
func Take(iterable Value, n int32, written Value) Value {
	iterator, next := OpenIterator(iterable, written)
	list, more := core.NewEmptyArray(int(n)), true
	for range n {
		value := undefined
		if more {
			if value, more = Step(iterator, next); !more {
				value = undefined
			}
		}
		core.Push(list, value)
	}
	if more {
		CloseIterator(iterator)
	}
	return list
}

// Item reads what Take returned.
func Item(list Value, index int32) Value { return core.ArrayItem(core.ArrayOf(list), uint32(index)) }

// AppendHole adds an elision to an array literal.
func AppendHole(array Value) {
	core.Set(array, Key(intrinsic.Text("length")), core.Integer(int(core.ArrayOf(array).Length)+1), true)
}

// AppendList adds the elements of one array literal to another.
func AppendList(array, list Value) {
	for i := range int32(core.ArrayOf(list).Length) {
		core.Push(array, Item(list, i))
	}
}

// AppendIterable is `...iterable` in an array literal.
func AppendIterable(array, iterable, written Value) {
	if core.IteratesByIndex(iterable) {
		core.PushAll(array, iterable)
		return
	}
	iterator, next := OpenIterator(iterable, written)
	core.Iterator{Object: iterator, Next: next}.Drain(array)
}

// An enumeration is the state of a for-in loop.
type enumeration struct {
	layout.Header
	object Value
	names  *layout.Counted
	// stable is the object's Type if all the names are in its shape, and so present while that stays.
	stable uint32
	next   uint32
}

// Enumerate starts a for-in loop.
func Enumerate(v Value) Value {
	if v.IsNullish() {
		return core.BoxCell(&enumeration{object: undefined, names: core.NewList(0)})
	}
	object := core.ToObject(v)
	names, stable := core.ForInNames(object), uint32(0)
	if core.HasOnlyFields(object) && names == core.ShapeOf(object).Names {
		stable = intrinsic.Untag[layout.Header](object).Type
	}
	return core.BoxCell(&enumeration{object: object, names: names, stable: stable})
}

// NextKey returns the next name that the object of a for-in loop still has.
//
//quince:inline
func NextKey(state Value) (name Value, more bool) {
	e := intrinsic.Untag[enumeration](state)
	if e.next == e.names.Count {
		return undefined, false
	}
	if intrinsic.Unlikely(intrinsic.Untag[layout.Header](e.object).Type != e.stable) {
		return nextPresent(e)
	}
	e.next++
	return core.Items(e.names)[e.next-1], true
}

func nextPresent(e *enumeration) (name Value, more bool) {
	for e.next < e.names.Count {
		name = core.Items(e.names)[e.next]
		e.next++
		if isPresent(e.object, core.StringKey(name)) {
			return name, true
		}
	}
	return undefined, false
}

// isPresent asks as V8 does: a proxy's "has" trap is not called.
func isPresent(object Value, key Key) bool {
	for ; object != layout.Null; object = core.GetPrototypeOf(object) {
		if core.HasOwn(object, key) {
			return true
		}
	}
	return false
}
