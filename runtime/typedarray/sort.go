package typedarray

import (
	"quince/runtime/arrays"
	"quince/runtime/core"
	"quince/runtime/layout"
)

// TypedSort is sort with no comparator.
//
//quince:primitive
func TypedSort(array Value) {
	t := core.TypedOf(array)
	switch n := core.TypedLength(t); t.Kind() {
	case layout.KindInt8Array:
		arrays.SortSigned(run[uint8](t, 0, n), 8)
	case layout.KindInt16Array:
		arrays.SortSigned(run[uint16](t, 0, n), 16)
	case layout.KindInt32Array:
		arrays.SortSigned(run[uint32](t, 0, n), 32)
	case layout.KindBigInt64Array:
		arrays.SortSigned(run[uint64](t, 0, n), 64)
	case layout.KindUint16Array:
		arrays.SortUnsigned(run[uint16](t, 0, n))
	case layout.KindUint32Array:
		arrays.SortUnsigned(run[uint32](t, 0, n))
	case layout.KindBigUint64Array:
		arrays.SortUnsigned(run[uint64](t, 0, n))
	case layout.KindFloat16Array:
		arrays.SortFloats(run[uint16](t, 0, n), 16, 0x1F<<10)
	case layout.KindFloat32Array:
		arrays.SortFloats(run[uint32](t, 0, n), 32, 0xFF<<23)
	case layout.KindFloat64Array:
		arrays.SortFloats(run[uint64](t, 0, n), 64, 0x7FF<<52)
	default:
		arrays.SortUnsigned(run[uint8](t, 0, n))
	}
}
