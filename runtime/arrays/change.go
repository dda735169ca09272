package arrays

// The methods that change an array in place.

import (
	"quince/runtime/core"
	"quince/runtime/layout"
)

// CopyWithin is Array.prototype.copyWithin.
//
//quince:method Array.prototype.copyWithin 2
func CopyWithin(this, target, start, end Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	to, from := core.RelativeIndex(target, length, 0), core.RelativeIndex(start, length, 0)
	n := min(core.RelativeIndex(end, length, length)-from, length-to)
	switch {
	case n <= 0:
	case isStored(o, length):
		moveItems(core.ArrayOf(o).Elements, to, from, n)
	default:
		moveElements(o, to, from, n, from < to && to < from+n)
	}
	return o
}

// Fill is Array.prototype.fill.
//
//quince:method Array.prototype.fill 1
func Fill(this, v, start, end Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	from, to := core.RelativeIndex(start, length, 0), core.RelativeIndex(end, length, length)
	if from < to && !fillItems(o, from, to, v) {
		for i := from; i < to; i++ {
			core.SetAt(o, i, v, true)
		}
	}
	return o
}

// Pop is Array.prototype.pop.
//
//quince:method Array.prototype.pop 0
func Pop(this Value) Value {
	if core.IsFastArray(this) {
		return core.Pop(this)
	}
	o := core.ToObject(this)
	length, last := core.LengthOf(o), undefined
	if length != 0 {
		length--
		last = core.GetAt(o, length)
		put(o, length, hole)
	}
	setLength(o, length)
	return last
}

// Push is Array.prototype.push.
//
//quince:method Array.prototype.push 1
func Push(this Value, args []Value) Value {
	if !core.IsFastArray(this) || core.ArrayOf(this).Length > maxRoom {
		return pushToAny(core.ToObject(this), args)
	}
	for _, v := range args {
		core.Push(this, v)
	}
	return layout.Int(int32(core.ArrayOf(this).Length))
}

func pushToAny(o Value, args []Value) Value {
	length := core.LengthOf(o)
	if length+len(args) > core.MaxSafeInteger {
		core.ThrowTypeError("Pushing %s elements on an array-like of length %s is disallowed, as the total surpasses 2**53-1",
			core.Integer(len(args)), core.Integer(length))
	}
	for i, v := range args {
		core.SetAt(o, length+i, v, true)
	}
	setLength(o, length+len(args))
	return core.Integer(length + len(args))
}

// ReverseElements is Array.prototype.reverse.
//
//quince:method Array.prototype.reverse 0
func ReverseElements(this Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	if isStored(o, length) {
		reverseItems(core.ArrayOf(o).Elements, length)
		return o
	}
	for i, j := 0, length-1; i < j; i, j = i+1, j-1 {
		if lower, upper := element(o, i), element(o, j); lower != hole || upper != hole {
			put(o, i, upper)
			put(o, j, lower)
		}
	}
	return o
}

// Shift is Array.prototype.shift.
//
//quince:method Array.prototype.shift 0
func Shift(this Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	if length == 0 {
		if !core.IsFastArray(o) {
			setLength(o, 0)
		}
		return undefined
	}
	if a := core.ArrayOf(o); core.KindOf(o) == layout.KindArray && int(a.Packed) == length {
		first := core.ArrayItem(a, 0)
		if length > 16*shortMove && isNarrow(a.Elements.Kind()) { // the compiler gives no array that it follows here such a store
			core.Reshape(a, layout.KindValues, length+length/2)
		}
		if length > shortMove && !isNarrow(a.Elements.Kind()) {
			trimFront(a, 1)
			a.Packed, a.Length = uint32(length-1), uint32(length-1)
		} else {
			moveItems(a.Elements, 0, 1, length-1)
			core.Pop(o)
		}
		return first
	}
	first := core.GetAt(o, 0)
	replace(o, length, 0, 1, nil)
	return first
}

// Unshift is Array.prototype.unshift.
//
//quince:method Array.prototype.unshift 1
func Unshift(this Value, args []Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	checkSafeLength(length + len(args))
	replace(o, length, 0, 0, args)
	return core.Integer(length + len(args))
}

// replace puts values in the place of n elements of an object of a length.
func replace(o Value, length, start, n int, values []Value) {
	if core.IsFastArray(o) && length < maxRoom {
		// The holes at the end need no moving.
		if a := core.ArrayOf(o); int(a.Length) == length && start+n <= used(a) {
			holes := length - used(a)
			a.Length -= uint32(holes)
			replaceItems(o, start, n, values)
			a.Length += uint32(holes)
			return
		}
	}
	newLength := length - n + len(values)
	if newLength != length {
		moveElements(o, start+len(values), start+n, length-start-n, newLength > length)
	}
	for i := length; i > newLength; i-- {
		put(o, i-1, hole)
	}
	for i, v := range values {
		core.SetAt(o, start+i, v, true)
	}
	setLength(o, newLength)
}

// spliceRange reads the arguments of splice or toSpliced: where to cut, how much, and what to insert.
func spliceRange(args []Value, length int) (start, n int, values []Value) {
	start = core.RelativeIndex(core.Argument(args, 0), length, 0)
	switch len(args) {
	case 0:
	case 1:
		n = length - start
	default:
		n, values = max(0, min(core.ToInteger(args[1]), length-start)), args[2:]
	}
	checkSafeLength(length - n + len(values))
	return start, n, values
}

// Splice is Array.prototype.splice.
//
//quince:method Array.prototype.splice 2
func Splice(this Value, args []Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	start, n, values := spliceRange(args, length)
	removed := sliceOf(o, start, n)
	replace(o, length, start, n, values)
	return removed
}
