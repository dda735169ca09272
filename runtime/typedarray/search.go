package typedarray

import (
	"quince/runtime/arrays"
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Includes is %TypedArray%.prototype.includes.
//
//quince:method %TypedArray%.prototype.includes 1
func Includes(this, v, position Value) bool {
	t, length := validate(this, "includes")
	if length == 0 {
		return false
	}
	from := core.RelativeIndex(position, length, 0)
	switch {
	case v == undefined:
		return max(from, core.TypedLength(t)) < length
	case core.StrictEqual(v, v):
		return search(t, v, from, length, false) >= 0
	}
	return isFloat(t.Kind()) && scan(t, from, length, false, func(x Value) bool { return !core.StrictEqual(x, x) }) >= 0
}

// IndexOf is %TypedArray%.prototype.indexOf.
//
//quince:method %TypedArray%.prototype.indexOf 1
func IndexOf(this, v, position Value) Value {
	t, length := validate(this, "indexOf")
	if length == 0 {
		return layout.Int(-1)
	}
	return core.Integer(search(t, v, core.RelativeIndex(position, length, 0), length, false))
}

// LastIndexOf is %TypedArray%.prototype.lastIndexOf.
//
//quince:method %TypedArray%.prototype.lastIndexOf 1
func LastIndexOf(this Value, count int32, v, position Value) Value {
	t, length := validate(this, "lastIndexOf")
	return core.Integer(search(t, v, 0, arrays.BackwardEnd(length, count, position), true))
}

// scan returns the first or last index from start up to end of an element that passes, or -1.
func scan(t *Array, start, end int, backward bool, passes func(x Value) bool) int {
	end = min(end, core.TypedLength(t))
	for i := start; i < end; i++ {
		index := i
		if backward {
			index = start + end - 1 - i
		}
		if passes(core.TypedGet(t, index)) {
			return index
		}
	}
	return -1
}

// search is scan for an element that is === v.
func search(t *Array, v Value, start, end int, backward bool) int {
	n := min(end, core.TypedLength(t)) - start
	if n <= 0 || holdsBigInts(t.Kind()) && !v.IsBigInt() || !holdsBigInts(t.Kind()) && !v.IsNumber() {
		return -1
	}
	i := -1
	switch x := core.Float(v); t.Kind() {
	case layout.KindInt8Array:
		i = arrays.FindInteger(run[int8](t, start, n), x, backward)
	case layout.KindUint8Array, layout.KindUint8ClampedArray:
		if b := uint8(int64(x)); float64(b) == x && !backward {
			i = text.ViewOfBytes(t.Contents, int(t.Start)+start, n).IndexUnit(uint16(b), 0)
		} else {
			i = arrays.FindInteger(run[uint8](t, start, n), x, backward)
		}
	case layout.KindInt16Array:
		i = arrays.FindInteger(run[int16](t, start, n), x, backward)
	case layout.KindUint16Array:
		i = arrays.FindInteger(run[uint16](t, start, n), x, backward)
	case layout.KindInt32Array:
		i = arrays.FindInteger(run[int32](t, start, n), x, backward)
	case layout.KindUint32Array:
		i = arrays.FindInteger(run[uint32](t, start, n), x, backward)
	case layout.KindFloat32Array:
		if float64(float32(x)) == x {
			i = arrays.Find(run[float32](t, start, n), float32(x), backward)
		}
	case layout.KindFloat64Array:
		i = arrays.Find(run[float64](t, start, n), x, backward)
	case layout.KindFloat16Array:
		return scan(t, start, end, backward, func(item Value) bool { return core.Float(item) == x })
	default:
		// The BigInt may not fit, and then matches nothing, even if its low bits do.
		probe := allocate(classOf(t.Kind()).shape, 1)
		if core.TypedSet(probe, 0, v); core.StrictEqual(v, core.TypedGet(probe, 0)) {
			i = arrays.Find(run[uint64](t, start, n), run[uint64](probe, 0, 1)[0], backward)
		}
	}
	if i < 0 {
		return -1
	}
	return start + i
}
