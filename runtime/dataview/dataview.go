// Package dataview is DataView. It imports core, text, bigint and arraybuffer.
package dataview

import (
	"quince/runtime/arraybuffer"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Value is a JavaScript value.
type Value = layout.Value

const (
	undefined = layout.Undefined
	badOffset = "Start offset %s is outside the bounds of the buffer"
	badLength = "Invalid DataView length %s"
)

// A View is a DataView.
//
//quince:kind KindDataView
type View struct {
	layout.Object
	Contents      *layout.Counted // where a typed array has it
	Buffer        Value
	Start, Length uint32
	Tracks        bool // the length follows a resizable buffer's, and Length is 0
}

const viewWords = 6

// Of returns the struct of a DataView.
func Of(view Value) *View { return intrinsic.Untag[View](view) }

// Bytes views what a DataView covers now, which is nothing if it is out of bounds.
//
//quince:inline
func (v *View) Bytes() []byte {
	n, available := int(v.Length), int(v.Contents.Aux)-int(v.Start)
	if v.Tracks {
		n = max(available, 0)
	} else if n > available {
		n = 0
	}
	return intrinsic.Items[byte](v.Contents, layout.ItemsOffset+uintptr(v.Start), n)
}

func (v *View) requireInBounds(operation string) {
	if arraybuffer.Of(v.Buffer).Detached || int(v.Start)+int(v.Length) > int(v.Contents.Aux) {
		arraybuffer.ThrowOutOfBounds("", operation)
	}
}

// Construct is the DataView constructor.
//
//quince:constructor DataView 1
func Construct(newTarget, buffer, byteOffset, size Value) Value {
	core.RequireNew(newTarget, "DataView")
	if !core.Is(buffer, layout.KindArrayBuffer) {
		core.ThrowTypeError("First argument to DataView constructor must be an ArrayBuffer")
	}
	b, offset := arraybuffer.Of(buffer), core.ToIndex(byteOffset, badOffset)
	available := checkRange(b, offset, 0)
	length, tracks := available, size == undefined && b.MaxLength != arraybuffer.Fixed
	if tracks {
		length = 0
	} else if size != undefined {
		if length = core.ToIndex(size, badLength); length > available {
			core.ThrowRangeError(badLength, core.Integer(length))
		}
	}
	prototype := core.PrototypeFrom(newTarget, intrinsic.Builtin("DataView.prototype"))
	checkRange(b, offset, length)
	view := core.NewInstance(prototype, layout.KindDataView, viewWords)
	v := Of(view)
	v.Contents, v.Buffer, v.Start, v.Length, v.Tracks = b.Contents, buffer, uint32(offset), uint32(length), tracks
	b.AddView(view)
	return view
}

// checkRange throws unless a buffer has a range. It returns how many bytes there are from its start on.
func checkRange(b *arraybuffer.Buffer, offset, length int) int {
	b.RequireAttached("DataView constructor")
	available := int(b.Contents.Aux) - offset
	if available < 0 {
		core.ThrowRangeError(badOffset, core.Integer(offset))
	}
	if length > available {
		core.ThrowRangeError(badLength, core.Integer(length))
	}
	return available
}

//quince:inline
func thisView(this Value, method string) *View {
	if !core.Is(this, layout.KindDataView) {
		core.ThrowIncompatible(method, this)
	}
	return Of(this)
}

func thisInBounds(this Value, getter string) *View {
	v := thisView(this, getter)
	v.requireInBounds(getter)
	return v
}

// GetBuffer is the getter of DataView.prototype.buffer.
//
//quince:getter DataView.prototype.buffer
func GetBuffer(this Value) Value { return thisView(this, "get DataView.prototype.buffer").Buffer }

// ByteLength is the getter of DataView.prototype.byteLength.
//
//quince:getter DataView.prototype.byteLength
func ByteLength(this Value) Value {
	return core.Integer(len(thisInBounds(this, "get DataView.prototype.byteLength").Bytes()))
}

// ByteOffset is the getter of DataView.prototype.byteOffset.
//
//quince:getter DataView.prototype.byteOffset
func ByteOffset(this Value) Value {
	return core.Integer(int(thisInBounds(this, "get DataView.prototype.byteOffset").Start))
}

//quince:constant DataView.prototype.@toStringTag "DataView"
