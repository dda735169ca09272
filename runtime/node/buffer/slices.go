package buffer

// The methods, one to an encoding, on which Node builds toString and write. Some packages call them.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/text"
)

//quince:cold
func throwCoded(prototype Value, code, message string) {
	core.Throw(node.CodedError(prototype, text.FromASCII(code), text.FromASCII(message)))
}

func position(v Value, fallback int) int {
	if v == layout.Undefined {
		return fallback
	}
	at := core.ToInteger(v)
	if at < 0 {
		throwCoded(intrinsic.Builtin("RangeError.prototype"), "ERR_OUT_OF_RANGE", "Index out of range")
	}
	return at
}

// SliceText returns the text of a part of a buffer.
//
//quince:method Buffer.prototype.asciiSlice 0 variant=3 attrs=wec
//quince:method Buffer.prototype.base64Slice 0 variant=4 attrs=wec
//quince:method Buffer.prototype.base64urlSlice 0 variant=5 attrs=wec
//quince:method Buffer.prototype.latin1Slice 0 variant=2 attrs=wec
//quince:method Buffer.prototype.hexSlice 0 variant=6 attrs=wec
//quince:method Buffer.prototype.ucs2Slice 0 variant=1 attrs=wec
//quince:method Buffer.prototype.utf8Slice 0 variant=0 attrs=wec
func SliceText(variant int32, this, start, end Value) Value {
	return DecodeBytes(this, position(start, 0), position(end, len(bytesOf(this))), variant)
}

// WriteSlice writes as much of a string as fits in a part of a buffer.
//
//quince:method Buffer.prototype.asciiWrite 0 variant=3 attrs=wec
//quince:method Buffer.prototype.base64Write 0 variant=4 attrs=wec
//quince:method Buffer.prototype.base64urlWrite 0 variant=5 attrs=wec
//quince:method Buffer.prototype.latin1Write 0 variant=2 attrs=wec
//quince:method Buffer.prototype.hexWrite 0 variant=6 attrs=wec
//quince:method Buffer.prototype.ucs2Write 0 variant=1 attrs=wec
//quince:method Buffer.prototype.utf8Write 0 variant=0 attrs=wec
func WriteSlice(variant int32, this, s, offset, length Value) Value {
	if !s.IsString() {
		throwCoded(intrinsic.Builtin("TypeError.prototype"), "ERR_INVALID_ARG_TYPE", "argument must be a string")
	}
	size, at := len(bytesOf(this)), position(offset, 0)
	if at > size {
		throwCoded(intrinsic.Builtin("RangeError.prototype"), "ERR_BUFFER_OUT_OF_BOUNDS", `"offset" is outside of buffer bounds`)
	}
	return core.Integer(WriteText(this, s, at, position(length, size), variant))
}
