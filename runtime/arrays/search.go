package arrays

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// FromEnd resolves an index that counts from the end if it is negative.
func FromEnd(index, length int) int {
	if index < 0 {
		return length + index
	}
	return index
}

// At is Array.prototype.at.
//
//quince:method Array.prototype.at 1
func At(this, position Value) Value {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	index := FromEnd(core.ToInteger(position), length)
	if uint(index) >= uint(length) {
		return undefined
	}
	return core.GetByInteger(o, index)
}

// Includes is Array.prototype.includes.
//
//quince:method Array.prototype.includes 1
func Includes(this, v, position Value) bool {
	o := core.ToObject(this)
	length := core.LengthOf(o)
	if length == 0 {
		return false
	}
	from := core.RelativeIndex(position, length, 0)
	// Only NaN and a hole tell this from indexOf.
	if v != undefined && core.StrictEqual(v, v) && (core.IsFastArray(o) || sparseEntries(o, length-from) != nil) {
		return search(o, v, from, length, false) >= 0
	}
	for i := from; i < length; i++ {
		if core.SameValueZero(v, core.GetByInteger(o, i)) {
			return true
		}
	}
	return false
}

// IndexOf is Array.prototype.indexOf.
//
//quince:method Array.prototype.indexOf 1
func IndexOf(this, v, position Value) Value {
	o := ToObject(this, intrinsic.Text("Array.prototype.indexOf"))
	length := core.LengthOf(o)
	if length == 0 {
		return layout.Int(-1)
	}
	return core.Integer(search(o, v, core.RelativeIndex(position, length, 0), length, false))
}

// LastIndexOf is Array.prototype.lastIndexOf.
//
//quince:method Array.prototype.lastIndexOf 1
func LastIndexOf(this Value, count int32, v, position Value) Value {
	o := core.ToObject(this)
	return core.Integer(search(o, v, 0, BackwardEnd(core.LengthOf(o), count, position), true))
}

// BackwardEnd returns the end of the range that lastIndexOf searches, given its count of arguments.
func BackwardEnd(length int, count int32, position Value) int {
	if length == 0 || count < 2 {
		return length
	}
	return max(0, min(FromEnd(core.ToInteger(position), length)+1, length))
}

// search returns the first or last index from start up to end of an element that is === v, or -1.
func search(o, v Value, start, end int, backward bool) int {
	if !core.IsFastArray(o) {
		return searchAny(o, v, start, end, backward)
	}
	a := core.ArrayOf(o)
	if end = min(end, used(a)); start >= end {
		return -1
	}
	if i := searchStore(a.Elements, v, start, end, backward); i >= 0 {
		return start + i
	}
	return -1
}

func searchAny(o, v Value, start, end int, backward bool) int {
	if entries := sparseEntries(o, end-start); entries != nil {
		found := -1
		for e := 0; e < len(entries); e += layout.EntryItems {
			if i := entryIndex(entries, e); start <= i && i < end && (found < 0 || i > found == backward) && core.StrictEqual(v, entries[e+1]) {
				found = i
			}
		}
		return found
	}
	for i := start; i < end; i++ {
		index := i
		if backward {
			index = start + end - 1 - i
		}
		if core.StrictEqual(v, element(o, index)) {
			return index
		}
	}
	return -1
}

// searchStore is search in a store. Its result counts from start.
func searchStore(store *layout.Counted, v Value, start, end int, backward bool) int {
	kind := store.Kind()
	if !v.IsNumber() {
		if !holdsCells(kind) {
			return -1
		}
		run := items[Value](store)[start:end]
		if v.Tag() != layout.TagString && !v.IsBigInt() {
			return Find(run, v, backward)
		}
		return findEqualCell(run, v, backward)
	}
	switch x := core.Float(v); kind {
	case layout.KindI32s:
		return FindInteger(items[int32](store)[start:end], x, backward)
	case layout.KindU32s:
		return FindInteger(items[uint32](store)[start:end], x, backward)
	default:
		// Every tagged value reads as NaN, and so equals no double.
		run, tagged := items[Value](store)[start:end], layout.Int(int32(x))
		if !holdsCells(kind) || float64(int32(x)) != x {
			return Find(items[float64](store)[start:end], x, backward)
		}
		if backward {
			i := len(run) - 1
			for i >= 0 && run[i] != tagged && intrinsic.Float64From(uint64(run[i])) != x {
				i--
			}
			return i
		}
		for i, item := range run {
			if item == tagged || intrinsic.Float64From(uint64(item)) == x {
				return i
			}
		}
		return -1
	}
}

// findEqualCell finds a long string or a BigInt. Equal ones have equal counts.
func findEqualCell(run []Value, v Value, backward bool) int {
	tag, count := v.Tag(), intrinsic.Untag[layout.Counted](v).Count
	for i := range run {
		if backward {
			i = len(run) - 1 - i
		}
		item := run[i]
		if item == v || item.Tag() == tag && intrinsic.Untag[layout.Counted](item).Count == count && isSameCell(item, v) {
			return i
		}
	}
	return -1
}

func isSameCell(a, b Value) bool {
	if a.IsBigInt() {
		return core.StrictEqual(a, b)
	}
	return text.Equal(a, b)
}

// FindInteger is Find for a number that the items may be unable to hold.
func FindInteger[T int8 | uint8 | int16 | uint16 | int32 | uint32](run []T, x float64, backward bool) int {
	if n := T(int64(x)); float64(n) == x {
		return Find(run, n, backward)
	}
	return -1
}

// Find returns the first or last position of x in a run, or -1.
func Find[T comparable](run []T, x T, backward bool) int {
	if backward {
		i := len(run) - 1
		for i >= 0 && run[i] != x {
			i--
		}
		return i
	}
	i := 0
	for i+4 <= len(run) && run[i] != x && run[i+1] != x && run[i+2] != x && run[i+3] != x {
		i += 4
	}
	for ; i < len(run); i++ {
		if run[i] == x {
			return i
		}
	}
	return -1
}
