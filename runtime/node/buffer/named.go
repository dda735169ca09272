package buffer

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/node"
	"quince/runtime/text"
)

// EncodeAs returns the bytes of a string in the encoding with a name, or throws. It links no Buffer.
func EncodeAs(s, name Value) []byte {
	encoding := int32(unknown)
	if name.IsString() {
		encoding = encodingOf(name)
	}
	if encoding == unknown {
		message := core.Format("Unknown encoding: %s", name)
		core.Throw(node.CodedError(intrinsic.Builtin("TypeError.prototype"), text.FromASCII("ERR_UNKNOWN_ENCODING"), message))
	}
	bytes := make([]byte, encodedSize(s, encoding))
	return bytes[:encode(bytes, s, encoding)]
}
