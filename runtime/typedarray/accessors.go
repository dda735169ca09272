package typedarray

import (
	"quince/runtime/arraybuffer"
	"quince/runtime/arrays"
	"quince/runtime/core"
	"quince/runtime/text"
)

const holder = "%TypedArray%.prototype."

//quince:cold
func throwIncompatible(this Value, method string) {
	core.ThrowTypeError("Method %s%s called on incompatible receiver %s", text.FromASCII(holder), text.FromASCII(method), this)
}

//quince:inline
func thisArray(this Value) *Array {
	if !core.IsTypedArray(this) {
		core.ThrowTypeError("this is not a typed array.")
	}
	return core.TypedOf(this)
}

// validLength returns the length of t, or throws on behalf of a method if it is out of bounds.
func validLength(t *Array, method string) int {
	if t.Buffer == undefined {
		return int(t.Length)
	}
	if arraybuffer.IsOutOfBounds(t) {
		arraybuffer.ThrowOutOfBounds(holder, method)
	}
	return core.TypedLength(t)
}

// validate is ValidateTypedArray. It also returns the length.
//
//quince:inline
func validate(this Value, method string) (*Array, int) {
	t := thisArray(this)
	return t, validLength(t, method)
}

//quince:inline
func thisOfGetter(this Value, getter string) *Array {
	if !core.IsTypedArray(this) {
		core.ThrowIncompatible(getter, this)
	}
	return core.TypedOf(this)
}

// GetBuffer is the getter of %TypedArray%.prototype.buffer.
//
//quince:getter %TypedArray%.prototype.buffer
func GetBuffer(this Value) Value {
	return BufferOf(thisOfGetter(this, "get TypedArray.prototype.buffer"))
}

// ByteLength is the getter of %TypedArray%.prototype.byteLength.
//
//quince:getter %TypedArray%.prototype.byteLength
func ByteLength(this Value) Value {
	return core.Integer(len(Bytes(thisOfGetter(this, "get TypedArray.prototype.byteLength"))))
}

// ByteOffset is the getter of %TypedArray%.prototype.byteOffset.
//
//quince:getter %TypedArray%.prototype.byteOffset
func ByteOffset(this Value) Value {
	t := thisOfGetter(this, "get TypedArray.prototype.byteOffset")
	if arraybuffer.IsOutOfBounds(t) {
		return core.Integer(0)
	}
	return core.Integer(int(t.Start) << shiftOf(t.Kind()))
}

// Length is the getter of %TypedArray%.prototype.length.
//
//quince:getter %TypedArray%.prototype.length
func Length(this Value) Value {
	return core.Integer(core.TypedLength(thisOfGetter(this, "get TypedArray.prototype.length")))
}

// NewIterator is keys, entries and values, as variants 0, 1 and 2.
//
//quince:method %TypedArray%.prototype.entries 0 variant=1
//quince:method %TypedArray%.prototype.keys 0 variant=0
//quince:method %TypedArray%.prototype.values 0 variant=2
func NewIterator(this Value, variant int32) Value {
	if arraybuffer.IsOutOfBounds(thisArray(this)) {
		names := [...]string{"keys", "entries", "values"}
		core.ThrowTypeError("Cannot perform %s%s on a detached ArrayBuffer", text.FromASCII(holder), text.FromASCII(names[variant]))
	}
	return arrays.NewIterator(this, variant)
}

// Tag is the getter of %TypedArray%.prototype[Symbol.toStringTag].
//
//quince:getter %TypedArray%.prototype.@toStringTag
func Tag(this Value) Value {
	if !core.IsTypedArray(this) {
		return undefined
	}
	return nameOf(core.KindOf(this))
}

//quince:alias %TypedArray%.prototype.@iterator %TypedArray%.prototype.values
