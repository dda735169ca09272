// Package buffer is Buffer and node:buffer. Its Go makes, converts, searches and reads bytes; its
// TypeScript checks arguments. It imports core, text, node, arraybuffer and typedarray.
//
// Buffer is laid out in the executable as the language's built-ins are, and shaken method by method.
// A buffer has contents of its own rather than a part of a pool.
package buffer

import (
	"quince/runtime/arraybuffer"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/node/inspect"
	"quince/runtime/support"
	"quince/runtime/symbols"
	"quince/runtime/text"
	"quince/runtime/typedarray"
)

// Value is a JavaScript value.
type Value = layout.Value

var shape *layout.Shape

func bufferShape() *layout.Shape {
	if shape == nil {
		// The key is in the registry of symbols, which the executable has no static form of.
		prototype, key := intrinsic.Builtin("Buffer.prototype"), symbols.For(text.FromASCII("nodejs.util.inspect.custom"))
		addInspector(prototype, layout.Key(key))
		shape = core.WithPrototype(core.ShapeOf(typedarray.NewBytes(0)), prototype)
	}
	return shape
}

//quince:when inspect.ShownKeys
func addInspector(prototype Value, key layout.Key) {
	if !core.HasOwn(prototype, key) {
		core.DefineOwnProperty(prototype, key, core.DataDescriptor(intrinsic.Builtin("Buffer.prototype.inspect"), layout.Plain), false)
	}
}

// NewBuffer makes a Buffer of zeros.
//
//quince:primitive
func NewBuffer(size int) Value {
	return core.Box(typedarray.NewView(bufferShape(), arraybuffer.NewContents(size), size))
}

// Copy makes a Buffer with a copy of some bytes.
func Copy(bytes []byte) Value {
	return core.Box(typedarray.NewView(bufferShape(), arraybuffer.CopyContents(bytes), len(bytes)))
}

// CopyToBuffer makes a Buffer with a copy of a part of a view.
//
//quince:primitive
func CopyToBuffer(view Value, start, end int) Value { return Copy(node.Range(view, start, end-start)) }

// AsBuffer turns a new Uint8Array into a Buffer.
//
//quince:primitive
func AsBuffer(array Value) Value {
	bufferShape()
	core.SetPrototypeOf(array, intrinsic.Builtin("Buffer.prototype"), true)
	return array
}

// bytesOf views the receiver of a method.
//
//quince:inline
func bytesOf(this Value) []byte {
	if core.Is(this, layout.KindUint8Array) {
		if t := core.TypedOf(this); !t.Tracks && t.Start+t.Length <= t.Contents.Aux {
			return intrinsic.Items[byte](t.Contents, layout.ItemsOffset+uintptr(t.Start), int(t.Length))
		}
	}
	return otherBytes(this)
}

//quince:cold
func otherBytes(this Value) []byte {
	if !node.IsView(this) {
		node.ThrowInvalidType(`The "this" argument must be an instance of Buffer or Uint8Array`, this)
	}
	return node.Bytes(this)
}

// ByteCount returns the size of a view.
//
//quince:primitive
func ByteCount(view Value) int { return len(bytesOf(view)) }

// IsUint8Array reports whether v is a Uint8Array or a Buffer.
//
//quince:primitive
func IsUint8Array(v Value) bool { return core.Is(v, layout.KindUint8Array) }

// Subarray makes a Buffer that shares a part of another's bytes.
//
//quince:method Buffer.prototype.subarray 2 attrs=wec
//quince:method Buffer.prototype.slice 2 attrs=wec
func Subarray(this, start, end Value) Value {
	if !core.Is(this, layout.KindUint8Array) {
		core.ThrowIncompatible("Buffer.prototype.subarray", this)
	}
	size := len(bytesOf(this))
	first, last := core.RelativeIndex(start, size, 0), core.RelativeIndex(end, size, size)
	whole := core.TypedOf(this)
	owner := typedarray.BufferOf(whole)
	part := typedarray.NewView(bufferShape(), whole.Contents, max(last-first, 0))
	part.Buffer, part.Start, part.Resizable = owner, whole.Start+uint32(first), whole.Resizable
	arraybuffer.Of(owner).AddView(core.Box(part))
	return core.Box(part)
}

// CopyBytes copies as much of a part of source as fits, and returns how much that was.
//
//quince:primitive
func CopyBytes(target Value, at int, source Value, start, end int) int {
	return copy(node.Range(target, at, end-start), node.Range(source, start, end-start))
}

// FillBytes repeats a pattern, which is not empty, over a part of a view.
//
//quince:primitive
func FillBytes(view Value, start, end int, pattern Value) {
	bytes := node.Range(view, start, end-start)
	for done := copy(bytes, node.Bytes(pattern)); done < len(bytes); {
		done += copy(bytes[done:], bytes[:done])
	}
}

func commonPrefix(a, b []byte) int {
	n, i := min(len(a), len(b)), 0
	for i+32 <= n && (*word(a, i)^*word(b, i))|(*word(a, i+8)^*word(b, i+8))|(*word(a, i+16)^*word(b, i+16))|(*word(a, i+24)^*word(b, i+24)) == 0 {
		i += 32
	}
	return i + int(support.Mismatch(intrinsic.Address(&a[i]), intrinsic.Address(&b[i]), uintptr(n-i)))
}

// CompareBytes returns -1, 0 or 1.
//
//quince:primitive
func CompareBytes(x, y Value) int32 {
	a, b := bytesOf(x), bytesOf(y)
	difference := len(a) - len(b)
	if i := commonPrefix(a, b); i < min(len(a), len(b)) {
		difference = int(a[i]) - int(b[i])
	}
	return int32(max(-1, min(difference, 1)))
}

// ReverseUnits reverses the bytes of each unit of some size.
//
//quince:primitive
func ReverseUnits(view Value, size int) {
	bytes := bytesOf(view)
	for ; len(bytes) >= 8; bytes = bytes[8:] {
		const lowBytes = 0x00FF00FF00FF00FF
		switch w := word(bytes, 0); size {
		case 2:
			*w = *w&lowBytes<<8 | *w>>8&lowBytes
		case 4:
			*w = intrinsic.ReverseBytes64(*w<<32 | *w>>32)
		default:
			*w = intrinsic.ReverseBytes64(*w)
		}
	}
	for ; len(bytes) >= size; bytes = bytes[size:] {
		for i, j := 0, size-1; i < j; i, j = i+1, j-1 {
			bytes[i], bytes[j] = bytes[j], bytes[i]
		}
	}
}

// word views eight bytes. The pointer is good until the next allocation.
//
//quince:inline always
func word(bytes []byte, i int) *uint64 {
	return intrinsic.Pointer[uint64](intrinsic.Address(&bytes[i]))
}

// SpacedHex previews the first bytes of a view.
//
//quince:primitive
func SpacedHex(view Value, most int) Value { return inspect.SpacedHex(node.Range(view, 0, most)) }
