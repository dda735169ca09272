package arrays

// The steps that the specification's algorithms take on any object.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// element returns what an object has at an index, or Hole if it has no such property.
func element(o Value, index int) Value {
	if core.IsFastArray(o) && index < maxLength {
		return core.ArrayItem(core.ArrayOf(o), uint32(index))
	}
	if !core.HasProperty(o, core.IntegerKey(index)) {
		return hole
	}
	return core.GetAt(o, index)
}

// put assigns an element, or deletes it if v is Hole.
func put(o Value, index int, v Value) {
	if v == hole {
		core.Delete(o, core.IntegerKey(index), true)
	} else {
		core.SetAt(o, index, v, true)
	}
}

// define is CreateDataPropertyOrThrow for an index.
func define(o Value, index int, v Value) { core.Define(o, core.IntegerKey(index), v) }

func setLength(o Value, length int) {
	core.Set(o, layout.Key(intrinsic.Text("length")), core.Integer(length), true)
}

// moveElements copies n elements and holes within an object, the last first if downward.
func moveElements(o Value, to, from, n int, downward bool) {
	for i := range n {
		if downward {
			i = n - 1 - i
		}
		put(o, to+i, element(o, from+i))
	}
}

// defineRange defines, from an index of one object on, the elements that another has among n from start.
func defineRange(to Value, at int, from Value, start, n int) {
	if n >= sparseLength && core.IsOriginalArray(to) && to != from {
		if entries := sparseEntries(from, n); entries != nil {
			for e := 0; e < len(entries); e += layout.EntryItems {
				if i := entryIndex(entries, e) - start; uint(i) < uint(n) {
					define(to, at+i, entries[e+1])
				}
			}
			return
		}
		if core.IsFastArray(from) {
			n = min(n, used(core.ArrayOf(from))-start)
		}
	}
	for i := range n {
		if v := element(from, start+i); v != hole {
			define(to, at+i, v)
		}
	}
}

// sparseLength is the length from which a range is worth treating as sparse.
const sparseLength = 1 << 16

// sparseEntries returns, in no order, the entries of the dictionary that has all the elements of an
// array, if they are plain data and fewer than the n indices that would otherwise be visited.
func sparseEntries(o Value, n int) []Value {
	if n < sparseLength || core.KindOf(o) != layout.KindArray || core.IndexedPrototypes || core.ArrayOf(o).Overflow == nil {
		return nil
	}
	store := intrinsic.Untag[layout.Counted](core.Items(core.ArrayOf(o).Overflow)[layout.ElementsItem])
	if store == nil || store.Kind() != layout.KindValues || int(store.Aux) > n {
		return nil
	}
	entries := core.Items(store)[layout.FirstEntry:][:layout.EntryItems*store.Aux]
	for e := 0; e < len(entries); e += layout.EntryItems {
		if entries[e] != hole && layout.Details(entries[e+2])&(layout.IsAccessor|layout.IsLazy) != 0 {
			return nil
		}
	}
	return entries
}

// entryIndex returns the index of the entry that starts at e, or -1 if it has been deleted.
func entryIndex(entries []Value, e int) int {
	if entries[e] == hole {
		return -1
	}
	return int(uint32(entries[e]))
}

func checkSafeLength(length int) {
	if length > core.MaxSafeInteger {
		core.ThrowTypeError("Invalid array length")
	}
}
