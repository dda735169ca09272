package arraybuffer

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

const (
	badLength       = "Invalid array buffer length"
	badMaxLength    = "Invalid array buffer max length"
	badResizeLength = "ArrayBuffer.prototype.resize: Invalid length parameter"
)

// Construct is the ArrayBuffer constructor.
//
//quince:constructor ArrayBuffer 1
func Construct(newTarget, size, options Value) Value {
	core.RequireNew(newTarget, "ArrayBuffer")
	length, maxLength := core.ToIndex(size, badLength), Fixed
	if options.IsObject() {
		if limit := core.Get(options, layout.Key(intrinsic.Text("maxByteLength"))); limit != undefined {
			if maxLength = core.ToIndex(limit, badMaxLength); length > maxLength {
				core.ThrowRangeError(badMaxLength)
			}
		}
	}
	return allocate(core.PrototypeFrom(newTarget, intrinsic.Builtin("ArrayBuffer.prototype")), length, maxLength)
}

// IsView is ArrayBuffer.isView.
//
//quince:method ArrayBuffer.isView 1
func IsView(v Value) bool { return core.IsTypedArray(v) || core.Is(v, layout.KindDataView) }

// Species is the getter of ArrayBuffer[Symbol.species].
//
//quince:getter ArrayBuffer.@species
func Species(this Value) Value { return this }

//quince:inline
func thisBuffer(this Value, method string) *Buffer {
	if !core.Is(this, layout.KindArrayBuffer) {
		core.ThrowIncompatible(method, this)
	}
	return Of(this)
}

func thisAttached(this Value, method string) *Buffer {
	b := thisBuffer(this, method)
	b.RequireAttached(method)
	return b
}

// ByteLength is the getter of ArrayBuffer.prototype.byteLength.
//
//quince:getter ArrayBuffer.prototype.byteLength
func ByteLength(this Value) Value {
	return core.Integer(int(thisBuffer(this, "get ArrayBuffer.prototype.byteLength").Contents.Aux))
}

// Slice is ArrayBuffer.prototype.slice.
//
//quince:method ArrayBuffer.prototype.slice 2
func Slice(this, start, end Value) Value {
	const method = "ArrayBuffer.prototype.slice"
	b := thisAttached(this, method)
	length := int(b.Contents.Aux)
	from := core.RelativeIndex(start, length, 0)
	n := max(core.RelativeIndex(end, length, length)-from, 0)
	constructor := core.SpeciesConstructor(this, intrinsic.Builtin("ArrayBuffer"))
	if constructor == intrinsic.Builtin("ArrayBuffer") && !b.Detached && from+n <= int(b.Contents.Aux) {
		return Wrap(CopyContents(Bytes(b.Contents)[from : from+n]))
	}
	result := core.Construct(constructor, constructor, core.Integer(n))
	to := Bytes(thisAttached(result, method).Contents)
	switch {
	case result == this:
		core.ThrowTypeError("ArrayBuffer subclass returned this from species constructor")
	case len(to) < n:
		core.ThrowTypeError("Derived ArrayBuffer constructor created a buffer which was too small")
	}
	b.RequireAttached(method)
	if bytes := Bytes(b.Contents); from < len(bytes) {
		copy(to[:n], bytes[from:])
	}
	return result
}

// MaxByteLength is the getter of ArrayBuffer.prototype.maxByteLength.
//
//quince:getter ArrayBuffer.prototype.maxByteLength
func MaxByteLength(this Value) Value {
	b := thisBuffer(this, "get ArrayBuffer.prototype.maxByteLength")
	return core.Integer(max(b.MaxLength, int(b.Contents.Aux)))
}

// Resizable is the getter of ArrayBuffer.prototype.resizable.
//
//quince:getter ArrayBuffer.prototype.resizable
func Resizable(this Value) bool {
	return thisBuffer(this, "get ArrayBuffer.prototype.resizable").MaxLength != Fixed
}

// Resize is ArrayBuffer.prototype.resize.
//
//quince:method ArrayBuffer.prototype.resize 1
func Resize(this, size Value) {
	const method = "ArrayBuffer.prototype.resize"
	b := thisBuffer(this, method)
	if b.MaxLength == Fixed {
		core.ThrowIncompatible(method, this)
	}
	length := core.ToIndex(size, badResizeLength)
	b.RequireAttached(method)
	if length > b.MaxLength {
		core.ThrowRangeError(badResizeLength)
	}
	b.resize(length)
}

// Transfer is ArrayBuffer.prototype.transfer.
//
//quince:method ArrayBuffer.prototype.transfer 0
func Transfer(this, size Value) Value {
	const method = "ArrayBuffer.prototype.transfer"
	b := thisBuffer(this, method)
	return b.transfer(size, b.MaxLength, method)
}

// TransferToFixedLength is ArrayBuffer.prototype.transferToFixedLength.
//
//quince:method ArrayBuffer.prototype.transferToFixedLength 0
func TransferToFixedLength(this, size Value) Value {
	const method = "ArrayBuffer.prototype.transferToFixedLength"
	return thisBuffer(this, method).transfer(size, Fixed, method)
}

// transfer is ArrayBufferCopyAndDetach. It has to copy, since the old views keep the old contents.
func (b *Buffer) transfer(size Value, maxLength int, method string) Value {
	length := int(b.Contents.Aux)
	if size != undefined {
		length = core.ToIndex(size, badLength)
	}
	b.RequireAttached(method)
	if maxLength != Fixed && length > maxLength {
		core.ThrowRangeError(badLength)
	}
	result := New(length, maxLength)
	copy(Bytes(Of(result).Contents), Bytes(b.Contents))
	b.Detach()
	return result
}

// Detached is the getter of ArrayBuffer.prototype.detached.
//
//quince:getter ArrayBuffer.prototype.detached
func Detached(this Value) bool {
	return thisBuffer(this, "get ArrayBuffer.prototype.detached").Detached
}

//quince:constant ArrayBuffer.prototype.@toStringTag "ArrayBuffer"
