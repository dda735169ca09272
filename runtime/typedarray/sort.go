package typedarray

// The default order. The elements' bits are mapped in place to unsigned keys in the same order, with
// -0 before 0 and NaN last, sorted by radix, and mapped back.

import (
	"quince/runtime/core"
	"quince/runtime/layout"
)

type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

// TypedSort is sort with no comparator.
//
//quince:primitive
func TypedSort(array Value) {
	t := core.TypedOf(array)
	switch n := core.TypedLength(t); t.Kind() {
	case layout.KindInt8Array:
		sortSigned(run[uint8](t, 0, n), 8)
	case layout.KindInt16Array:
		sortSigned(run[uint16](t, 0, n), 16)
	case layout.KindInt32Array:
		sortSigned(run[uint32](t, 0, n), 32)
	case layout.KindBigInt64Array:
		sortSigned(run[uint64](t, 0, n), 64)
	case layout.KindUint16Array:
		sortKeys(run[uint16](t, 0, n))
	case layout.KindUint32Array:
		sortKeys(run[uint32](t, 0, n))
	case layout.KindBigUint64Array:
		sortKeys(run[uint64](t, 0, n))
	case layout.KindFloat16Array:
		sortFloats(run[uint16](t, 0, n), 16, 0x1F<<10)
	case layout.KindFloat32Array:
		sortFloats(run[uint32](t, 0, n), 32, 0xFF<<23)
	case layout.KindFloat64Array:
		sortFloats(run[uint64](t, 0, n), 64, 0x7FF<<52)
	default:
		sortKeys(run[uint8](t, 0, n))
	}
}

func sortSigned[T unsigned](keys []T, bits uint) {
	sign := T(1) << (bits - 1)
	for i := range keys {
		keys[i] ^= sign
	}
	sortKeys(keys)
	for i := range keys {
		keys[i] ^= sign
	}
}

func sortFloats[T unsigned](keys []T, bits uint, infinity T) {
	top := (bits - 1) & 63
	sign := T(1) << top
	for i, x := range keys {
		if x&^sign > infinity {
			x &^= sign
		}
		keys[i] = x ^ (-(x >> top) | sign)
	}
	sortKeys(keys)
	for i, key := range keys {
		keys[i] = key ^ (key>>top - 1 | sign)
	}
}

// fewKeys is how many keys insertion sorts faster than counting does.
const fewKeys = 32

func sortKeys[T unsigned](keys []T) {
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
