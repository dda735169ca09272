package arrays

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Sorting objects by their numeric fields. While those are plain data and not NaN, the comparator is an
// order and runs no other code, so every stable sort gives the same result.

// sortByFields reports whether the elements of a packed array allowed it.
func sortByFields(array Value, order *layout.FieldOrder) bool {
	store, n, fields := core.ArrayOf(array).Elements, int(core.ArrayOf(array).Packed), 0
	for fields < layout.MaxOrderKeys && order.Keys[fields] != undefined {
		fields++
	}
	if store.Kind() != layout.KindValues {
		return false
	}
	keys := make([]uint64, fields*n)
	for i := range fields {
		if !readKeys(keys[i*n:(i+1)*n], core.Items(store), order.Keys[i], -(order.Descending >> uint(i) & 1)) {
			return false
		}
	}
	ranks, unsorted := make([]uint64, n), core.NewList(n)
	for i := range ranks {
		ranks[i] = uint64(i)
		core.Items(unsorted)[i] = core.Items(store)[i]
	}
	refine(ranks, keys, n)
	for i, position := range ranks {
		core.Items(store)[i] = core.Items(unsorted)[uint32(position)]
	}
	return true
}

// readKeys maps a field of each object to an unsigned key in the same order, with some bits flipped.
func readKeys(keys []uint64, objects []Value, name Value, flip uint64) bool {
	known, details := uint32(0), layout.Details(0)
	for i := range keys {
		v, field := objects[i], undefined
		switch {
		case name.IsInt():
			if core.Is(v, layout.KindArray) && uint32(name) < core.ArrayOf(v).Packed {
				field = core.ArrayItem(core.ArrayOf(v), uint32(name))
			}
		case v.IsObject():
			if t := intrinsic.Untag[layout.Header](v).Type; t != known {
				known, details = t, dataField(v, core.Key(name))
			}
			if details != 0 {
				field = core.FieldValue(v, details)
			}
		}
		x := core.Float(field) + 0 // -0 ties with 0
		if !field.IsNumber() || x != x {
			return false
		}
		bits := intrinsic.Float64Bits(x)
		keys[i] = bits ^ (-(bits >> 63) | 1<<63) ^ flip
	}
	return true
}

// dataField returns the details of a data property that every object of this one's type has, or 0.
func dataField(object Value, name core.Key) layout.Details {
	s := core.ShapeOf(object)
	if core.KindOf(object) >= layout.FirstExoticKind || s.Flags&layout.ShapeDictionary != 0 {
		return 0
	}
	for i := range int(s.Count) {
		if key, details := core.Field(s, i); key == name && details&(layout.IsAccessor|layout.IsLazy) == 0 {
			return details
		}
	}
	return 0
}

// refine sorts ascending positions, which are the low halves of words, by keys that come n to a field. The high
// halves take the top 32 bits in which those keys differ, and each run that ties on them is refined again.
func refine(ranks, keys []uint64, n int) {
	least, greatest := ^uint64(0), uint64(0)
	for _, position := range ranks {
		least, greatest = min(least, keys[uint32(position)]), max(greatest, keys[uint32(position)])
	}
	if least == greatest {
		if len(keys) > n {
			refine(ranks, keys[n:], n)
		}
		return
	}
	shift := uint(max(32-intrinsic.LeadingZeros64(greatest-least), 0)) & 63
	for i, position := range ranks {
		ranks[i] = (keys[uint32(position)]-least)>>shift<<32 | uint64(uint32(position))
	}
	SortUnsigned(ranks)
	for start, end := 0, 1; start < len(ranks); start, end = end, end+1 {
		for end < len(ranks) && ranks[end]>>32 == ranks[start]>>32 {
			end++
		}
		if end-start > 1 {
			refine(ranks[start:end], keys, n)
		}
	}
}
