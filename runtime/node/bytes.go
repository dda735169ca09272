package node

import (
	"quince/runtime/core"
	"quince/runtime/dataview"
	"quince/runtime/layout"
	"quince/runtime/text"
	"quince/runtime/typedarray"
)

// IsView reports whether v is a typed array or a DataView.
func IsView(v Value) bool { return core.IsTypedArray(v) || core.Is(v, layout.KindDataView) }

// Bytes views the contents of a typed array or a DataView, or encodes a string in UTF-8.
func Bytes(v Value) []byte {
	switch {
	case v.IsString():
		return text.UTF8(v)
	case core.IsTypedArray(v):
		return typedarray.Bytes(core.TypedOf(v))
	case core.Is(v, layout.KindDataView):
		return dataview.Of(v).Bytes()
	}
	return nil
}

// Range is Bytes from an offset, limited to what there is.
func Range(v Value, offset, length int) []byte {
	bytes := Bytes(v)
	bytes = bytes[max(min(offset, len(bytes)), 0):]
	return bytes[:max(min(length, len(bytes)), 0)]
}

// Terminated is a copy of Bytes with a zero after it.
func Terminated(v Value) []byte {
	bytes := Bytes(v)
	if !v.IsString() {
		bytes = bytes[:len(bytes):len(bytes)]
	}
	return append(bytes, 0)
}
