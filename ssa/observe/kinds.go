package observe

import (
	"maps"
	"slices"

	"quince/runtime/layout"
)

// The names under which profiles store sorts. A name that is not here, from a later version, counts as "other".

const builtinName = "builtin"

var sortNames = func() map[string]layout.Sorts {
	names := map[string]layout.Sorts{
		"undefined": layout.SortUndefined | layout.SortHole, "null": layout.SortNull, "boolean": layout.SortFalse | layout.SortTrue,
		"int32": layout.SortInt32 | layout.SortUntagged, "uint32": layout.SortUint32,
		"double": layout.SortWide | layout.SortFraction | layout.SortNegZero | layout.SortNaN,
		"string": layout.SortInterned | layout.SortString, "symbol": layout.SortSymbol, "bigint": layout.SortBigInt,
	}
	other := layout.SortObjects
	for name, kind := range map[string]layout.Kind{
		"object": layout.KindObject, "function": layout.KindFunction, "array": layout.KindArray, "Map": layout.KindMap, "Set": layout.KindSet,
		"DataView": layout.KindDataView, "Int8Array": layout.KindInt8Array, "Uint8Array": layout.KindUint8Array,
		"Uint8ClampedArray": layout.KindUint8ClampedArray, "Int16Array": layout.KindInt16Array, "Uint16Array": layout.KindUint16Array,
		"Int32Array": layout.KindInt32Array, "Uint32Array": layout.KindUint32Array, "Float32Array": layout.KindFloat32Array,
		"Float64Array": layout.KindFloat64Array,
	} {
		names[name] = layout.SortOfKind(kind)
		other &^= names[name]
	}
	names["other"] = other
	return names
}()

var storeNames = map[string]uint64{
	"int32": 1 << layout.KindI32s, "uint32": 1 << layout.KindU32s, "double": 1 << layout.KindF64s,
	"value": 1<<layout.KindStrings | 1<<layout.KindObjects | 1<<layout.KindValues, "holey": 1<<layout.KindHoleyF64s | 1<<layout.KindHoleyValues,
}

func namesOf[T ~uint64](set T, names map[string]T) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(names)), func(name string) bool { return set&names[name] == 0 })
}

func setOf[T ~uint64](list []string, names map[string]T) (set T) {
	for _, name := range list {
		if bits, ok := names[name]; ok {
			set |= bits
		} else if name != builtinName {
			set |= names["other"]
		}
	}
	return set
}
