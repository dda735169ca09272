package arrays

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Sorting numbers with no comparisons. Their bits are mapped in place to unsigned keys in the same
// order, with -0 before 0 and NaN last, sorted by radix, and mapped back.

// SortNumbers sorts a packed array by a comparator such as (a, b) => a - b, if no program can tell
// that it was not called: the elements are numbers, and those that tie are the same. It also takes one
// that subtracts fields.
//
//quince:primitive
func SortNumbers(array, compare Value) bool {
	a, order := core.ArrayOf(array), core.FunctionOf(compare).About.Flags&layout.OrderFlags
	n := int(a.Packed)
	if order == 0 || n <= fewKeys {
		return false
	}
	if order == layout.FlagByFields {
		return sortByFields(array, intrinsic.Cast[layout.FieldOrder](core.FunctionOf(compare).About))
	}
	if a.Elements.Kind() == layout.KindI32s {
		SortSigned(items[uint32](a.Elements)[:n], 32)
	} else if !sortDoubles(array, make([]uint64, n)) {
		return false
	}
	if order == layout.FlagDescending {
		reverseItems(a.Elements, n)
	}
	return true
}

func sortDoubles(array Value, keys []uint64) bool {
	const negativeZero = 1 << 63
	for i := range keys {
		v := core.ArrayItem(core.ArrayOf(array), uint32(i))
		x := core.Float(v) // NaN for anything but a number
		if keys[i] = intrinsic.Float64Bits(x); x != x || keys[i] == negativeZero {
			return false
		}
	}
	SortFloats(keys, 64, 0x7FF<<52)
	for i, key := range keys {
		core.StoreItem(array, uint32(i), core.Number(intrinsic.Float64From(key)))
	}
	return true
}

type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

// SortSigned sorts integers of so many bits.
func SortSigned[T unsigned](keys []T, bits uint) {
	sign := T(1) << (bits - 1)
	for i := range keys {
		keys[i] ^= sign
	}
	SortUnsigned(keys)
	for i := range keys {
		keys[i] ^= sign
	}
}

// SortFloats sorts floats of so many bits, given those of infinity.
func SortFloats[T unsigned](keys []T, bits uint, infinity T) {
	top := (bits - 1) & 63
	sign := T(1) << top
	for i, x := range keys {
		if x&^sign > infinity {
			x &^= sign
		}
		keys[i] = x ^ (-(x >> top) | sign)
	}
	SortUnsigned(keys)
	for i, key := range keys {
		keys[i] = key ^ (key>>top - 1 | sign)
	}
}

// fewKeys is how many keys insertion sorts faster than counting does.
const fewKeys = 32

// SortUnsigned sorts keys as they are.
func SortUnsigned[T unsigned](keys []T) {
	if len(keys) <= fewKeys {
		insertKeys(keys)
		return
	}
	sortByRadix(keys, make([]T, len(keys)))
}

func insertKeys[T unsigned](keys []T) {
	for i := 1; i < len(keys); i++ {
		key, j := keys[i], i
		for ; j > 0 && key < keys[j-1]; j-- {
			keys[j] = keys[j-1]
		}
		keys[j] = key
	}
}

// sortByRadix deals the keys into buckets by the top eight bits of their distance from the least, and
// sorts each bucket likewise. Each level uses up eight bits, so there are at most eight.
func sortByRadix[T unsigned](keys, spare []T) {
	least, greatest := keys[0], keys[0]
	for _, key := range keys {
		least, greatest = min(least, key), max(greatest, key)
	}
	shift := uint(0)
	for uint64(greatest-least)>>shift > 0xFF {
		shift++
	}
	shift &= 63
	var ends [256]uint32
	for _, key := range keys {
		ends[uint64(key-least)>>shift]++
	}
	total := uint32(0)
	for i := range ends {
		total, ends[i] = total+ends[i], total
	}
	for _, key := range keys {
		end := &ends[uint64(key-least)>>shift]
		spare[*end] = key
		*end++
	}
	copy(keys, spare[:len(keys)])
	if shift == 0 {
		return
	}
	start := uint32(0)
	for i := range ends {
		if bucket := keys[start:ends[i]]; len(bucket) > fewKeys {
			sortByRadix(bucket, spare)
		} else if len(bucket) > 1 {
			insertKeys(bucket)
		}
		start = ends[i]
	}
}
