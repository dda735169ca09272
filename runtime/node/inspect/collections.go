package inspect

import (
	"quince/runtime/collections"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
	"quince/runtime/weak"
)

// IteratedClass returns "Map" or "Set" for one of their iterators, and otherwise undefined.
//
//quince:primitive
func IteratedClass(v Value) Value {
	switch {
	case core.HasBrand(v, intrinsic.Builtin("%MapIteratorPrototype%.next")):
		return text.FromASCII("Map")
	case core.HasBrand(v, intrinsic.Builtin("%SetIteratorPrototype%.next")):
		return text.FromASCII("Set")
	}
	return layout.Undefined
}

// YieldsPairs reports whether a Map's or Set's iterator yields entries.
//
//quince:primitive
func YieldsPairs(iterator Value) bool {
	_, pairs := collections.Preview(iterator)
	return pairs
}

// eachEntry visits the entries of a collection, or those that its iterator has yet to yield, until
// visit returns false. An entry without a value has Hole for one.
func eachEntry(v Value, visit func(key, value Value) bool) {
	switch kind := core.KindOf(v); kind {
	case layout.KindMap:
		collections.Each(v, visit)
	case layout.KindSet:
		collections.Each(v, func(key, _ Value) bool { return visit(key, layout.Hole) })
	case layout.KindWeakMap:
		weak.Each(v, visit)
	case layout.KindWeakSet:
		weak.Each(v, func(key, _ Value) bool { return visit(key, layout.Hole) })
	default:
		rest, pairs := collections.Preview(v)
		for i := range core.LengthOf(rest) {
			key, value := core.GetAt(rest, i), layout.Hole
			if pairs {
				key, value = core.GetAt(key, 0), core.GetAt(key, 1)
			}
			if !visit(key, value) {
				return
			}
		}
	}
}

// PeekEntries lists the first entries of a collection or its iterator. Keys and values alternate if there are both.
//
//quince:primitive
func PeekEntries(v Value, most float64) Value {
	list := core.NewEmptyArray(8)
	eachEntry(v, func(key, value Value) bool {
		if most--; most < 0 {
			return false
		}
		if core.Push(list, key); value != layout.Hole {
			core.Push(list, value)
		}
		return true
	})
	return list
}

// CountEntries counts the entries of a collection or its iterator.
//
//quince:primitive
func CountEntries(v Value) int32 {
	if core.Is(v, layout.KindMap) || core.Is(v, layout.KindSet) {
		return collections.Size(v)
	}
	count := int32(0)
	eachEntry(v, func(_, _ Value) bool {
		count++
		return true
	})
	return count
}
