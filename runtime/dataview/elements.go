package dataview

// GetViewValue and SetViewValue (ECMA-262 25.3.1.5 and 6), on the bits of an element. Both targets are
// little-endian and allow unaligned access.

import (
	"quince/runtime/bigint"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numeric"
)

const outside = "Offset is outside the bounds of the DataView"

// locate checks the receiver of a method and converts its first argument.
//
//quince:inline always
func locate(this, position Value, method string) (*View, int) {
	v := thisView(this, method)
	if intrinsic.Unlikely(!position.IsInt() || position.Int() < 0) {
		return v, core.ToIndex(position, outside)
	}
	return v, int(uint32(position))
}

// offsetOf returns where in its contents a view has the element of a size at an index.
//
//quince:inline always
func offsetOf(v *View, index, size int, method string) uintptr {
	if intrinsic.Unlikely(index+size > int(v.Length&core.ViewMask)) {
		requireInside(v, index+size, method)
	}
	return uintptr(v.Start) + uintptr(index)
}

//quince:cold
func requireInside(v *View, end int, method string) {
	if end > len(v.Bytes()) {
		v.requireInBounds(method)
		core.ThrowRangeError(outside)
	}
}

type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

// ordered reverses the bytes of an element unless littleEndian is truthy.
//
//quince:inline always
func ordered[T unsigned](bits T, size int, littleEndian Value) T {
	if core.Truthy(littleEndian) {
		return bits
	}
	return T(intrinsic.ReverseBytes64(uint64(bits)) >> (64 - 8*uint(size)))
}

//quince:inline always
func get[T unsigned](this, position, littleEndian Value, size int, method string) T {
	v, index := locate(this, position, method)
	at := offsetOf(v, index, size, method)
	return ordered(*intrinsic.InBuffer[T](v.Contents, layout.ItemsOffset+at), size, littleEndian)
}

//quince:inline always
func set[T unsigned](v *View, index int, bits T, littleEndian Value, size int, method string) {
	at := offsetOf(v, index, size, method)
	*intrinsic.InBuffer[T](v.Contents, layout.ItemsOffset+at) = ordered(bits, size, littleEndian)
}

// GetInt8 is DataView.prototype.getInt8.
//
//quince:method DataView.prototype.getInt8 1
//quince:inline
func GetInt8(this, position Value) int32 {
	return int32(int8(get[uint8](this, position, layout.True, 1, "DataView.prototype.getInt8")))
}

// SetInt8 is DataView.prototype.setInt8.
//
//quince:method DataView.prototype.setInt8 2
//quince:inline
func SetInt8(this, position, value Value) {
	const method = "DataView.prototype.setInt8"
	v, index := locate(this, position, method)
	set(v, index, uint8(core.ToInt32(value)), layout.True, 1, method)
}

// GetUint8 is DataView.prototype.getUint8.
//
//quince:method DataView.prototype.getUint8 1
//quince:inline
func GetUint8(this, position Value) int32 {
	return int32(get[uint8](this, position, layout.True, 1, "DataView.prototype.getUint8"))
}

// SetUint8 is DataView.prototype.setUint8.
//
//quince:method DataView.prototype.setUint8 2
//quince:inline
func SetUint8(this, position, value Value) {
	const method = "DataView.prototype.setUint8"
	v, index := locate(this, position, method)
	set(v, index, uint8(core.ToInt32(value)), layout.True, 1, method)
}

// GetInt16 is DataView.prototype.getInt16.
//
//quince:method DataView.prototype.getInt16 1
//quince:inline
func GetInt16(this, position, littleEndian Value) int32 {
	return int32(int16(get[uint16](this, position, littleEndian, 2, "DataView.prototype.getInt16")))
}

// SetInt16 is DataView.prototype.setInt16.
//
//quince:method DataView.prototype.setInt16 2
//quince:inline
func SetInt16(this, position, value, littleEndian Value) {
	const method = "DataView.prototype.setInt16"
	v, index := locate(this, position, method)
	set(v, index, uint16(core.ToInt32(value)), littleEndian, 2, method)
}

// GetUint16 is DataView.prototype.getUint16.
//
//quince:method DataView.prototype.getUint16 1
//quince:inline
func GetUint16(this, position, littleEndian Value) int32 {
	return int32(get[uint16](this, position, littleEndian, 2, "DataView.prototype.getUint16"))
}

// SetUint16 is DataView.prototype.setUint16.
//
//quince:method DataView.prototype.setUint16 2
//quince:inline
func SetUint16(this, position, value, littleEndian Value) {
	const method = "DataView.prototype.setUint16"
	v, index := locate(this, position, method)
	set(v, index, uint16(core.ToInt32(value)), littleEndian, 2, method)
}

// GetInt32 is DataView.prototype.getInt32.
//
//quince:method DataView.prototype.getInt32 1
//quince:inline
func GetInt32(this, position, littleEndian Value) int32 {
	return int32(get[uint32](this, position, littleEndian, 4, "DataView.prototype.getInt32"))
}

// SetInt32 is DataView.prototype.setInt32.
//
//quince:method DataView.prototype.setInt32 2
//quince:inline
func SetInt32(this, position, value, littleEndian Value) {
	const method = "DataView.prototype.setInt32"
	v, index := locate(this, position, method)
	set(v, index, uint32(core.ToInt32(value)), littleEndian, 4, method)
}

// GetUint32 is DataView.prototype.getUint32.
//
//quince:method DataView.prototype.getUint32 1
//quince:inline
func GetUint32(this, position, littleEndian Value) Value {
	return core.Integer(int(get[uint32](this, position, littleEndian, 4, "DataView.prototype.getUint32")))
}

// SetUint32 is DataView.prototype.setUint32.
//
//quince:method DataView.prototype.setUint32 2
//quince:inline
func SetUint32(this, position, value, littleEndian Value) {
	const method = "DataView.prototype.setUint32"
	v, index := locate(this, position, method)
	set(v, index, uint32(core.ToInt32(value)), littleEndian, 4, method)
}

// GetFloat16 is DataView.prototype.getFloat16.
//
//quince:method DataView.prototype.getFloat16 1
func GetFloat16(this, position, littleEndian Value) Value {
	return core.Canonical(numeric.Float16From(get[uint16](this, position, littleEndian, 2, "DataView.prototype.getFloat16")))
}

// SetFloat16 is DataView.prototype.setFloat16.
//
//quince:method DataView.prototype.setFloat16 2
func SetFloat16(this, position, value, littleEndian Value) {
	const method = "DataView.prototype.setFloat16"
	v, index := locate(this, position, method)
	set(v, index, numeric.Float16Bits(core.ToNumber(value)), littleEndian, 2, method)
}

// GetFloat32 is DataView.prototype.getFloat32.
//
//quince:method DataView.prototype.getFloat32 1
//quince:inline
func GetFloat32(this, position, littleEndian Value) Value {
	return core.Canonical(float64(intrinsic.Float32From(get[uint32](this, position, littleEndian, 4, "DataView.prototype.getFloat32"))))
}

// SetFloat32 is DataView.prototype.setFloat32.
//
//quince:method DataView.prototype.setFloat32 2
//quince:inline
func SetFloat32(this, position, value, littleEndian Value) {
	const method = "DataView.prototype.setFloat32"
	v, index := locate(this, position, method)
	set(v, index, intrinsic.Float32Bits(float32(core.ToNumber(value))), littleEndian, 4, method)
}

// GetFloat64 is DataView.prototype.getFloat64.
//
//quince:method DataView.prototype.getFloat64 1
//quince:inline
func GetFloat64(this, position, littleEndian Value) Value {
	return core.Canonical(intrinsic.Float64From(get[uint64](this, position, littleEndian, 8, "DataView.prototype.getFloat64")))
}

// SetFloat64 is DataView.prototype.setFloat64.
//
//quince:method DataView.prototype.setFloat64 2
//quince:inline
func SetFloat64(this, position, value, littleEndian Value) {
	const method = "DataView.prototype.setFloat64"
	v, index := locate(this, position, method)
	set(v, index, intrinsic.Float64Bits(core.ToNumber(value)), littleEndian, 8, method)
}

// GetBigInt64 is DataView.prototype.getBigInt64.
//
//quince:method DataView.prototype.getBigInt64 1
func GetBigInt64(this, position, littleEndian Value) Value {
	return bigint.From64(get[uint64](this, position, littleEndian, 8, "DataView.prototype.getBigInt64"), true)
}

// SetBigInt64 is DataView.prototype.setBigInt64.
//
//quince:method DataView.prototype.setBigInt64 2
func SetBigInt64(this, position, value, littleEndian Value) {
	const method = "DataView.prototype.setBigInt64"
	v, index := locate(this, position, method)
	set(v, index, bigint.To64(value), littleEndian, 8, method)
}

// GetBigUint64 is DataView.prototype.getBigUint64.
//
//quince:method DataView.prototype.getBigUint64 1
func GetBigUint64(this, position, littleEndian Value) Value {
	return bigint.From64(get[uint64](this, position, littleEndian, 8, "DataView.prototype.getBigUint64"), false)
}

// SetBigUint64 is DataView.prototype.setBigUint64.
//
//quince:method DataView.prototype.setBigUint64 2
func SetBigUint64(this, position, value, littleEndian Value) {
	const method = "DataView.prototype.setBigUint64"
	v, index := locate(this, position, method)
	set(v, index, bigint.To64(value), littleEndian, 8, method)
}
