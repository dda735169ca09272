package typedarray

// Copying runs of elements into a typed array. Between unlike kinds they pass, a block at a time,
// through doubles, so that each kind needs one loop to read and one to write.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numeric"
	"quince/runtime/typed"
)

// block holds the elements in passage. Nothing that uses it runs a program's code.
var block [256]float64

func isFloat(kind layout.Kind) bool {
	return kind >= layout.KindFloat16Array && kind <= layout.KindFloat64Array
}

// keepsBits reports whether converting an element from one kind to another leaves its bytes as they are.
func keepsBits(to, from layout.Kind) bool {
	return to == from || shiftOf(to) == shiftOf(from) && !isFloat(to) && !isFloat(from) &&
		(to != layout.KindUint8ClampedArray || from != layout.KindInt8Array)
}

// copyElements converts n elements of one typed array into another. The two runs may overlap.
func copyElements(to *Array, at int, from *Array, start, n int) {
	requireSameContent(to, from)
	if keepsBits(to.Kind(), from.Kind()) {
		copy(bytesOf(to, at, n), bytesOf(from, start, n))
		return
	}
	if to.Contents == from.Contents {
		from, start = cloneOf(from, start, n), 0
	}
	for done := 0; done < n; done += len(block) {
		values := block[:min(len(block), n-done)]
		read(values, from, start+done)
		write(to, at+done, values)
	}
}

func read(values []float64, t *Array, start int) {
	switch n := len(values); t.Kind() {
	case layout.KindInt8Array:
		core.Widen(values, run[int8](t, start, n))
	case layout.KindUint8Array, layout.KindUint8ClampedArray:
		core.Widen(values, run[uint8](t, start, n))
	case layout.KindInt16Array:
		core.Widen(values, run[int16](t, start, n))
	case layout.KindUint16Array:
		core.Widen(values, run[uint16](t, start, n))
	case layout.KindInt32Array:
		core.Widen(values, run[int32](t, start, n))
	case layout.KindUint32Array:
		core.Widen(values, run[uint32](t, start, n))
	case layout.KindFloat32Array:
		core.Widen(values, run[float32](t, start, n))
	case layout.KindFloat16Array:
		for i, bits := range run[uint16](t, start, n) {
			values[i] = numeric.Float16From(bits)
		}
	default:
		copy(values, run[float64](t, start, n))
	}
}

func truncate[T uint8 | uint16 | uint32](to []T, values []float64) {
	for i, x := range values {
		to[i] = T(typed.Truncate(x))
	}
}

func write(t *Array, at int, values []float64) {
	switch n := len(values); t.Kind() {
	case layout.KindInt8Array, layout.KindUint8Array:
		truncate(run[uint8](t, at, n), values)
	case layout.KindInt16Array, layout.KindUint16Array:
		truncate(run[uint16](t, at, n), values)
	case layout.KindInt32Array, layout.KindUint32Array:
		truncate(run[uint32](t, at, n), values)
	case layout.KindUint8ClampedArray:
		to := run[uint8](t, at, n)
		for i, x := range values {
			to[i] = numeric.ToUint8Clamp(x)
		}
	case layout.KindFloat16Array:
		to := run[uint16](t, at, n)
		for i, x := range values {
			to[i] = numeric.Float16Bits(x)
		}
	case layout.KindFloat32Array:
		to := run[float32](t, at, n)
		for i, x := range values {
			to[i] = float32(x)
		}
	default:
		copy(run[float64](t, at, n), values)
	}
}

// assign stores the first n elements of an array-like object in a typed array.
func assign(t *Array, at int, list Value, n int) {
	if core.KindOf(list) == t.Kind() && n <= core.TypedLength(core.TypedOf(list)) && core.TypedOf(list).Contents != t.Contents {
		copyElements(t, at, core.TypedOf(list), 0, max(0, min(n, core.TypedLength(t)-at)))
		return
	}
	done := 0
	if a := core.ArrayOf(list); a.Kind() == layout.KindArray && !holdsBigInts(t.Kind()) && at+n <= core.TypedLength(t) {
		done = assignNumbers(t, at, a.Elements, min(n, int(a.Packed)))
	}
	for i := done; i < n; i++ {
		core.TypedSet(t, at+i, core.GetAt(list, i))
	}
}

// assignNumbers stores the leading numbers among n items of an array's store, and counts them.
func assignNumbers(t *Array, at int, store *layout.Counted, n int) int {
	if store.Kind() <= layout.KindU32s && keepsBits(t.Kind(), layout.KindInt32Array) {
		return copy(run[int32](t, at, n), intrinsic.Items[int32](store, layout.ItemsOffset, n))
	}
	for done := 0; done < n; done += len(block) {
		values := block[:min(len(block), n-done)]
		switch store.Kind() {
		case layout.KindI32s:
			core.Widen(values, intrinsic.Items[int32](store, layout.ItemsOffset, n)[done:][:len(values)])
		case layout.KindU32s:
			core.Widen(values, intrinsic.Items[uint32](store, layout.ItemsOffset, n)[done:][:len(values)])
		default:
			for i, v := range core.Items(store)[done:][:len(values)] {
				if !v.IsNumber() {
					return done
				}
				values[i] = core.Float(v)
			}
		}
		write(t, at+done, values)
	}
	return n
}
