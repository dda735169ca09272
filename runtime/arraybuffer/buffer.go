// Package arraybuffer is ArrayBuffer, and what every view of one needs to know. It imports core,
// text and gc.
//
// A buffer and its views all point to one cell of contents, whose Aux counts the bytes in use.
// Detaching a buffer, or resizing it within that cell, only changes the count. One that outgrows its
// cell hands the new one to its views.
package arraybuffer

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

const (
	undefined = layout.Undefined

	// maxBytes is the greatest length of a buffer.
	maxBytes = 1<<32 - 1
	// maxReserved is the greatest maxByteLength. The bytes past maxBytes cannot be had.
	maxReserved = 1 << 40
	// Fixed is the MaxLength of a buffer that cannot be resized.
	Fixed = -1
)

// A Buffer is an ArrayBuffer.
//
//quince:kind KindArrayBuffer
type Buffer struct {
	layout.Object
	Contents  *layout.Counted
	MaxLength int
	Detached  bool
	viewCount uint32
	views     *layout.Counted // KindWeakValues, or nil
}

const bufferWords = 6

// Of returns the struct of an ArrayBuffer.
func Of(buffer Value) *Buffer { return intrinsic.Untag[Buffer](buffer) }

// Bytes views the bytes in use of a cell of contents.
//
//quince:inline always
func Bytes(contents *layout.Counted) []byte {
	return intrinsic.Items[byte](contents, layout.ItemsOffset, int(contents.Aux))
}

// ThrowTooLarge throws the RangeError for contents that cannot be allocated.
//
//quince:cold
func ThrowTooLarge() { core.ThrowRangeError("Array buffer allocation failed") }

// NewContents allocates so many zero bytes.
//
//quince:inline
func NewContents(n int) *layout.Counted {
	if n > maxBytes {
		ThrowTooLarge()
	}
	contents := gc.NewCounted(uint32(layout.KindWords), uint32((n+7)/8), uintptr(n))
	contents.Aux = uint32(n)
	return contents
}

// CopyContents allocates contents with a copy of some bytes.
func CopyContents(bytes []byte) *layout.Counted {
	contents := gc.NewUnfilled(uint32(layout.KindWords), uint32((len(bytes)+7)/8), uintptr(len(bytes)))
	contents.Aux = uint32(len(bytes))
	copy(Bytes(contents), bytes)
	return contents
}

// Wrap makes an ArrayBuffer of fixed length that owns some contents.
func Wrap(contents *layout.Counted) Value {
	return wrap(intrinsic.Builtin("ArrayBuffer.prototype"), contents, Fixed)
}

func wrap(prototype Value, contents *layout.Counted, maxLength int) Value {
	buffer := core.NewInstance(prototype, layout.KindArrayBuffer, bufferWords)
	Of(buffer).Contents, Of(buffer).MaxLength = contents, maxLength
	return buffer
}

// New makes an ArrayBuffer of zeros. maxLength is at least length, or Fixed.
func New(length, maxLength int) Value {
	return allocate(intrinsic.Builtin("ArrayBuffer.prototype"), length, maxLength)
}

func allocate(prototype Value, length, maxLength int) Value {
	if maxLength > maxReserved {
		ThrowTooLarge()
	}
	return wrap(prototype, NewContents(length), maxLength)
}

// Detach empties a buffer and all its views for good.
func (b *Buffer) Detach() {
	core.ViewMask = 0
	b.Detached, b.Contents.Aux, b.Contents.Count = true, 0, 0
	b.MaxLength = min(b.MaxLength, 0)
}

// RequireAttached throws the TypeError for an operation on a buffer that is detached.
func (b *Buffer) RequireAttached(operation string) {
	if b.Detached {
		core.ThrowTypeError("Cannot perform %s on a detached ArrayBuffer", text.FromASCII(operation))
	}
}

// IsOutOfBounds reports whether the buffer of a typed array is detached or too short for it.
//
//quince:inline
func IsOutOfBounds(t *layout.TypedArray) bool {
	return t.Buffer != undefined &&
		(Of(t.Buffer).Detached || (int(t.Start)+int(t.Length))<<(core.ElementShift(t.Kind())&3) > int(t.Contents.Aux))
}

// ValidLength returns the length of a typed array, or throws for an operation on one out of bounds.
func ValidLength(t *layout.TypedArray, operation string) int {
	if IsOutOfBounds(t) {
		ThrowOutOfBounds("", operation)
	}
	return core.TypedLength(t)
}

// ThrowOutOfBounds throws the TypeError for an operation, named in two parts, on a view that its buffer no longer covers.
//
//quince:cold
func ThrowOutOfBounds(holder, operation string) {
	core.ThrowTypeError("Cannot perform %s%s on a detached or out-of-bounds ArrayBuffer", text.FromASCII(holder), text.FromASCII(operation))
}
