package buffer

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/text"
	"quince/runtime/typedarray"
)

// The encodings, numbered as in encodings.ts.
const (
	unknown = iota - 1
	utf8
	utf16
	latin1
	ascii
	base64
	base64URL
	hex
)

var encodingNames = [...]struct {
	name     string
	encoding int32
}{
	{"utf8", utf8}, {"utf-8", utf8}, {"hex", hex}, {"base64", base64}, {"latin1", latin1}, {"binary", latin1}, {"ascii", ascii},
	{"base64url", base64URL}, {"utf16le", utf16}, {"utf-16le", utf16}, {"ucs2", utf16}, {"ucs-2", utf16},
}

// EncodingOf returns the number of an encoding's name, in any case, or -1.
//
//quince:primitive
func EncodingOf(name Value) int32 {
	length := text.Length(name)
	for i := range encodingNames {
		known, same := encodingNames[i].name, 0
		for len(known) == length && same < length && lower(text.At(name, same)) == uint16(known[same]) {
			same++
		}
		if same == len(known) {
			return encodingNames[i].encoding
		}
	}
	return unknown
}

func lower(c uint16) uint16 {
	if c-'A' < 26 {
		return c | 0x20
	}
	return c
}

// DecodeBytes returns the text of a part of a view.
//
//quince:primitive
func DecodeBytes(view Value, start, end int, encoding int32) Value {
	bytes := bytesOf(view)
	end = min(end, len(bytes))
	bytes = bytes[min(start, end):end]
	switch encoding {
	case utf8:
		return text.FromUTF8(bytes)
	case latin1:
		return text.FromLatin1(bytes)
	case hex:
		return typedarray.HexText(bytes)
	case base64, base64URL:
		return typedarray.Base64Text(bytes, encoding == base64URL, encoding == base64)
	case ascii:
		v := text.New(len(bytes), false)
		chars, i := v.Latin1(), 0
		for ; i+8 <= len(bytes); i += 8 {
			*word(chars, i) = *word(bytes, i) & 0x7F7F7F7F7F7F7F7F
		}
		for ; i < len(bytes); i++ {
			chars[i] = bytes[i] & 0x7F
		}
		return v.Finish(len(bytes))
	}
	v := text.New(len(bytes)/2, true)
	copy(unitBytes(v.UTF16()), bytes)
	return v.Finish(len(bytes) / 2)
}

// unitBytes views UTF-16 as its little-endian bytes. The view is good until the next allocation.
//
//quince:inline always
func unitBytes(units []uint16) []byte {
	return intrinsic.Memory[byte](intrinsic.Address(&units[0]), 2*len(units))
}

// EncodedSize is Buffer.byteLength: exact, unless the text is faulty base64 or hexadecimal.
//
//quince:primitive
func EncodedSize(s Value, encoding int32) int {
	n := text.Length(s)
	switch encoding {
	case utf16:
		return 2 * n
	case latin1, ascii:
		return n
	case hex:
		return n / 2
	case base64, base64URL:
		for range 2 {
			if n > 0 && text.At(s, n-1) == '=' {
				n--
			}
		}
		return n * 3 / 4
	}
	return text.ViewOf(s).UTF8Length()
}

// narrow copies the low bytes of a string's units.
func narrow(to []byte, v text.View) int {
	if !v.IsWide() {
		return copy(to, v.Latin1())
	}
	units := v.UTF16()[:min(len(to), v.Length)]
	for i, unit := range units {
		to[i] = byte(unit)
	}
	return len(units)
}

// encode writes as much of a string as fits, and counts the bytes.
func encode(to []byte, s Value, encoding int32) int {
	v := text.ViewOf(s)
	switch encoding {
	case utf8:
		_, written := v.EncodeUTF8(to)
		return written
	case latin1, ascii:
		return narrow(to, v)
	case hex:
		return fromHex(to, typedarray.InputOf(s))
	case base64, base64URL:
		return fromBase64(to, typedarray.InputOf(s))
	}
	n := min(len(to)/2, v.Length)
	if v.IsWide() {
		return copy(to[:2*n], unitBytes(v.UTF16()))
	}
	for i, c := range v.Latin1()[:n] {
		to[2*i], to[2*i+1] = c, 0
	}
	return 2 * n
}

// EncodeText makes a Buffer of a string.
//
//quince:primitive
func EncodeText(s Value, encoding int32) Value {
	buffer := NewBuffer(EncodedSize(s, encoding))
	written := encode(bytesOf(buffer), s, encoding)
	core.TypedOf(buffer).Length = uint32(written)
	return buffer
}

// Encode returns the bytes of a string in the encoding with a name. It links no Buffer.
func Encode(s, name Value) []byte {
	encoding := EncodingOf(core.ToString(name))
	if encoding == unknown {
		core.Throw(node.CodedError(intrinsic.Builtin("TypeError.prototype"), text.FromASCII("ERR_UNKNOWN_ENCODING"), core.Format("Unknown encoding: %s", name)))
	}
	bytes := make([]byte, EncodedSize(s, encoding))
	return bytes[:encode(bytes, s, encoding)]
}

// WriteText writes as much of a string as fits in a part of a view, and counts the bytes.
//
//quince:primitive
func WriteText(view, s Value, offset, length int, encoding int32) int {
	return encode(node.Range(view, offset, length), s, encoding)
}

// EncodeUTF8 returns a Uint8Array.
//
//quince:primitive
func EncodeUTF8(s Value) Value {
	array := typedarray.NewBytes(EncodedSize(s, utf8))
	encode(bytesOf(array), s, utf8)
	return array
}

// EncodeInto is TextEncoder's method of that name.
//
//quince:primitive
func EncodeInto(s, array Value) Value {
	read, written := text.ViewOf(s).EncodeUTF8(bytesOf(array))
	result := core.NewObject()
	core.Define(result, layout.Key(intrinsic.Text("read")), core.Integer(read))
	core.Define(result, layout.Key(intrinsic.Text("written")), core.Integer(written))
	return result
}

// AreASCII reports whether no byte of a view has its top bit set.
//
//quince:primitive
func AreASCII(view Value) bool {
	bytes := bytesOf(view)
	return text.ASCIIPrefix(bytes) == len(bytes)
}

// AreUTF8 reports whether the bytes of a view are well-formed UTF-8.
//
//quince:primitive
func AreUTF8(view Value) bool {
	for bytes := bytesOf(view); len(bytes) > 0; {
		size := 0
		if bytes[0] < 0x80 {
			size = text.ASCIIPrefix(bytes)
		} else if c, n := text.DecodeUTF8(bytes); c != 0xFFFD || n == 3 && bytes[0] == 0xEF {
			size = n
		} else {
			return false
		}
		bytes = bytes[size:]
	}
	return true
}

// IsLatin1Text reports whether every unit of a string is below 256.
//
//quince:primitive
func IsLatin1Text(s Value) bool {
	v := text.ViewOf(s)
	for i := 0; v.IsWide() && i < v.Length; i++ {
		if v.At(i) > 0xFF {
			return false
		}
	}
	return true
}
