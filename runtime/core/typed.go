package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numeric"
	"quince/runtime/text"
)

func isTypedKind(kind layout.Kind) bool {
	return uint8(kind-layout.FirstTypedKind) <= uint8(layout.LastTypedKind-layout.FirstTypedKind)
}

// IsTypedArray reports whether v is a typed array of any kind.
//
//quince:inline
func IsTypedArray(v Value) bool { return v.IsObject() && isTypedKind(intrinsic.KindOf(v)) }

// TypedOf returns the struct of a typed array.
func TypedOf(array Value) *layout.TypedArray { return intrinsic.Untag[layout.TypedArray](array) }

// ElementShift returns the base-2 logarithm of the size of a typed array's element.
func ElementShift(kind layout.Kind) uint {
	const shifts = 0x333212211000 // a digit for each kind, the first lowest
	return uint(uint64(shifts) >> (4 * uint(kind-layout.FirstTypedKind) & 63) & 3)
}

// TypedLength returns the present length of a typed array: 0 if its buffer is detached or too short for it.
//
//quince:inline
func TypedLength(t *layout.TypedArray) int {
	available := int(t.Contents.Aux>>(ElementShift(t.Kind())&31)) - int(t.Start)
	if t.Tracks {
		return max(available, 0)
	}
	if int(t.Length) > available {
		return 0
	}
	return int(t.Length)
}

//quince:inline
func hasIndex(t *layout.TypedArray, index int) bool {
	if intrinsic.Unlikely(uint(index) >= uint(t.Length&ViewMask)) {
		return uint(index) < uint(TypedLength(t))
	}
	return true
}

func typedItem[T any](t *layout.TypedArray, index int, size uintptr) *T {
	return intrinsic.At[T](t.Contents, layout.ItemsOffset+size*(uintptr(t.Start)+uintptr(index)))
}

// TypedGet returns an element of a typed array, or undefined if the index is out of range.
func TypedGet(t *layout.TypedArray, index int) Value {
	if !hasIndex(t, index) {
		return undefined
	}
	switch t.Kind() {
	case layout.KindUint8Array, layout.KindUint8ClampedArray:
		return layout.Int(int32(*typedItem[uint8](t, index, 1)))
	case layout.KindInt8Array:
		return layout.Int(int32(*typedItem[int8](t, index, 1)))
	case layout.KindInt16Array:
		return layout.Int(int32(*typedItem[int16](t, index, 2)))
	case layout.KindUint16Array:
		return layout.Int(int32(*typedItem[uint16](t, index, 2)))
	case layout.KindInt32Array:
		return layout.Int(*typedItem[int32](t, index, 4))
	case layout.KindUint32Array:
		return Integer(int(*typedItem[uint32](t, index, 4)))
	case layout.KindFloat64Array:
		return Canonical(*typedItem[float64](t, index, 8))
	case layout.KindFloat32Array:
		return Canonical(float64(*typedItem[float32](t, index, 4)))
	case layout.KindFloat16Array:
		return Canonical(numeric.Float16From(*typedItem[uint16](t, index, 2)))
	}
	return bigInts().From64(*typedItem[uint64](t, index, 8), t.Kind() == layout.KindBigInt64Array)
}

// TypedSet is TypedArraySetElement: it converts v, and then stores it if the index is in range.
func TypedSet(t *layout.TypedArray, index int, v Value) {
	kind := t.Kind()
	if kind >= layout.KindBigInt64Array {
		if bits := bigInts().To64(v); uint(index) < uint(TypedLength(t)) {
			*typedItem[uint64](t, index, 8) = bits
		}
		return
	}
	if !v.IsNumber() {
		v = Plus(v)
	}
	if !hasIndex(t, index) {
		return
	}
	switch kind {
	case layout.KindInt8Array, layout.KindUint8Array:
		*typedItem[uint8](t, index, 1) = uint8(ToInt32(v))
	case layout.KindInt32Array, layout.KindUint32Array:
		*typedItem[int32](t, index, 4) = ToInt32(v)
	case layout.KindInt16Array, layout.KindUint16Array:
		*typedItem[uint16](t, index, 2) = uint16(ToInt32(v))
	case layout.KindFloat64Array:
		*typedItem[float64](t, index, 8) = Float(v)
	case layout.KindFloat32Array:
		*typedItem[float32](t, index, 4) = float32(Float(v))
	case layout.KindUint8ClampedArray:
		*typedItem[uint8](t, index, 1) = numeric.ToUint8Clamp(Float(v))
	default:
		*typedItem[uint16](t, index, 2) = numeric.Float16Bits(Float(v))
	}
}

// SetElementOfView is TypedSet for any number as the key, and a value that is a number already.
//
//quince:cold
func SetElementOfView(t *layout.TypedArray, key float64, number Value) {
	if index := int(key); float64(index) == key {
		TypedSet(t, index, number)
	}
}

// typedIndex reports whether a key is a canonical numeric string, and gives its index or -1.
//
//quince:when builtin:%TypedArray%.prototype
func typedIndex(key Key) (index int, numeric bool) {
	if IsIndex(key) {
		return int(uint32(key)), true
	}
	s := Value(key)
	if !s.IsString() || s == layout.EmptyString {
		return -1, false
	}
	if c := text.At(s, 0); c-'0' > 9 && c != '-' && c != 'I' && c != 'N' {
		return -1, false
	}
	return -1, text.Is(s, "-0") || text.Equal(s, text.FromNumber(text.ToNumber(s)))
}

// defineTyped is the numeric case of a typed array's [[DefineOwnProperty]] (ECMA-262 10.4.5.3).
//
//quince:when builtin:%TypedArray%.prototype
func defineTyped(t *layout.TypedArray, key Key, index int, d Descriptor, throws bool) bool {
	if uint(index) >= uint(TypedLength(t)) {
		return Refuse(throws, "Invalid typed array index")
	}
	if d.IsAccessor() || d.Has&^d.Attributes&layout.Plain != 0 {
		return Refuse(throws, "Cannot redefine property: %s", KeyValue(key))
	}
	if d.Has&HasValue != 0 {
		TypedSet(t, index, d.Value)
	}
	return true
}
