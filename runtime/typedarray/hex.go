package typedarray

// Uint8Array to and from hexadecimal, and what base64 shares with that.

import (
	"quince/runtime/arraybuffer"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/text"
)

func thisBytes(this Value, method string) *Array {
	if !core.Is(this, layout.KindUint8Array) {
		core.ThrowIncompatible(method, this)
	}
	return core.TypedOf(this)
}

func validBytes(t *Array, method string) []byte {
	return bytesOf(t, 0, arraybuffer.ValidLength(t, method))
}

// InputOf returns the characters of a string to decode, with 0xFF for any above it.
func InputOf(s Value) []byte {
	if !s.IsString() {
		core.ThrowTypeError("input argument must be a string")
	}
	v := text.ViewOf(s)
	if !v.IsWide() {
		return v.Latin1()
	}
	chars := make([]byte, v.Length)
	for i, unit := range v.UTF16() {
		chars[i] = byte(min(unit, 0xFF))
	}
	return chars
}

// progress makes the result of setFromHex and setFromBase64.
func progress(read, written int) Value {
	result := core.NewObject()
	core.Define(result, layout.Key(intrinsic.Text("read")), core.Integer(read))
	core.Define(result, layout.Key(intrinsic.Text("written")), core.Integer(written))
	return result
}

// HexText returns some bytes as a string of hexadecimal digits.
func HexText(bytes []byte) Value {
	v := text.New(2*len(bytes), false)
	chars := v.Latin1()
	for i, b := range bytes {
		chars[2*i], chars[2*i+1] = numtext.Digits[b>>4], numtext.Digits[b&15]
	}
	return v.Finish(2 * len(bytes))
}

// decodeHex fills as many bytes as there are pairs of digits for, and counts them.
func decodeHex(to, chars []byte) int {
	const message = "Input string must contain hex characters in even length"
	if len(chars)%2 != 0 {
		core.ThrowSyntaxError(message)
	}
	n := min(len(to), len(chars)/2)
	values := digitValues(&hexValues, "0123456789abcdef")
	for c := byte(10); c < 16; c++ {
		values['A'-10+c] = c
	}
	for i := range n {
		high, low := values[chars[2*i]], values[chars[2*i+1]]
		if high|low == noDigit {
			core.ThrowSyntaxError(message)
		}
		to[i] = high<<4 | low
	}
	return n
}

const noDigit = 0xFF

var hexValues [256]byte

// digitValues returns a table of the value of each character, and fills it at the first call.
func digitValues(table *[256]byte, digits string) *[256]byte {
	if table[0] == 0 {
		for i := range table {
			table[i] = noDigit
		}
		for i := range len(digits) {
			table[digits[i]] = byte(i)
		}
	}
	return table
}

// FromHex is Uint8Array.fromHex.
//
//quince:method Uint8Array.fromHex 1
func FromHex(s Value) Value {
	chars := InputOf(s)
	result := NewBytes(len(chars) / 2)
	decodeHex(Bytes(core.TypedOf(result)), chars)
	return result
}

// ToHex is Uint8Array.prototype.toHex.
//
//quince:method Uint8Array.prototype.toHex 0
func ToHex(this Value) Value {
	const method = "Uint8Array.prototype.toHex"
	return HexText(validBytes(thisBytes(this, method), method))
}

// SetFromHex is Uint8Array.prototype.setFromHex.
//
//quince:method Uint8Array.prototype.setFromHex 1
func SetFromHex(this, s Value) Value {
	const method = "Uint8Array.prototype.setFromHex"
	t, chars := thisBytes(this, method), InputOf(s)
	n := decodeHex(validBytes(t, method), chars)
	return progress(2*n, n)
}
