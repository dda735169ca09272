package typedarray

// Uint8Array to and from base64.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

const (
	sharedDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

	badCharacter = "Found a character that cannot be part of a valid base64 string."
	badRemainder = "The base64 input terminates with a single character, excluding padding (=)."
)

func alphabet(url bool) string {
	if url {
		return sharedDigits + "-_"
	}
	return sharedDigits + "+/"
}

// Base64Text returns some bytes as a string in base64 or base64url.
func Base64Text(bytes []byte, url, padded bool) Value {
	digits, room := alphabet(url), (len(bytes)+2)/3*4
	v := text.New(room, false)
	chars := v.Latin1()
	n := encodeBlocks(chars, bytes, url)
	bytes, n = bytes[12*n:], 16*n
	for ; len(bytes) >= 3; bytes, n = bytes[3:], n+4 {
		bits := uint32(bytes[0])<<16 | uint32(bytes[1])<<8 | uint32(bytes[2])
		chars[n], chars[n+1], chars[n+2], chars[n+3] = digits[bits>>18], digits[bits>>12&63], digits[bits>>6&63], digits[bits&63]
	}
	if len(bytes) != 0 {
		bits := uint32(bytes[0]) << 16
		if len(bytes) == 2 {
			bits |= uint32(bytes[1]) << 8
		}
		for i := range uint(len(bytes) + 1) {
			chars[n] = digits[bits>>(18-6*i)&63]
			n++
		}
	}
	for ; padded && n < room; n++ {
		chars[n] = '='
	}
	return v.Finish(n)
}

// A decoder is FromBase64's options and state.
type decoder struct {
	url, strict, stopsBeforePartial bool
	to                              []byte
	read, written                   int
}

var standardValues, urlValues [256]byte

func skipSpace(chars []byte, i int) int {
	for i < len(chars) && (chars[i] == ' ' || chars[i]-'\t' <= '\r'-'\t' && chars[i] != '\v') {
		i++
	}
	return i
}

// decodeWhole decodes what it can of the digits quickly.
func (d *decoder) decodeWhole(chars []byte) {
	blocks := DecodeBlocks(d.to[d.written:], chars[d.read:], d.url)
	d.read, d.written = d.read+16*blocks, d.written+12*blocks
}

func (d *decoder) decode(chars []byte) {
	table := &standardValues
	if d.url {
		table = &urlValues
	}
	values := digitValues(table, alphabet(d.url))
	for d.decodeWhole(chars); d.written < len(d.to); d.decodeWhole(chars) {
		bits, count, i := uint32(0), 0, d.read
		for ; count < 4; count, i = count+1, i+1 {
			if i = skipSpace(chars, i); i == len(chars) || chars[i] == '=' {
				d.finish(chars, i, bits, count)
				return
			}
			if values[chars[i]] == noDigit {
				core.ThrowSyntaxError(badCharacter)
			}
			if count > len(d.to)-d.written {
				return
			}
			bits = bits<<6 | uint32(values[chars[i]])
		}
		d.emit(bits, count)
		d.read = i
	}
}

// emit writes the whole bytes of so many digits.
func (d *decoder) emit(bits uint32, count int) {
	for i := 1; i < count; i++ {
		d.to[d.written] = byte(bits >> uint(6*count-8*i))
		d.written++
	}
}

// finish handles the end of the digits, at position i, with a group of fewer than four.
func (d *decoder) finish(chars []byte, i int, bits uint32, count int) {
	padding := 0
	for ; i < len(chars) && chars[i] == '=' && count >= 2 && count+padding < 4; padding++ {
		i = skipSpace(chars, i+1)
	}
	switch complete := count == 0 || count+padding == 4; {
	case i < len(chars):
		core.ThrowSyntaxError(badCharacter)
	case !complete && d.stopsBeforePartial:
		return
	case !complete && padding != 0:
		core.ThrowSyntaxError(badCharacter)
	case !complete && (d.strict || count == 1):
		core.ThrowSyntaxError(badRemainder)
	case d.strict && bits&(1<<uint(6*count%8)-1) != 0:
		core.ThrowSyntaxError("The base64 input terminates with non-zero padding bits.")
	}
	d.emit(bits, count)
	d.read = i
}

// option reads a property of an options argument.
func option(options, name Value) Value {
	if options == undefined {
		return undefined
	}
	if !options.IsObject() {
		core.ThrowTypeError("invalid_argument")
	}
	return core.Get(options, layout.Key(name))
}

func isWord(v Value, word string) bool { return v.IsString() && text.Is(v, word) }

func usesURL(options Value) bool {
	v := option(options, intrinsic.Text("alphabet"))
	if v != undefined && !isWord(v, "base64") && !isWord(v, "base64url") {
		core.ThrowTypeError("invalid option %s", v)
	}
	return isWord(v, "base64url")
}

func newDecoder(options Value) decoder {
	d := decoder{url: usesURL(options)}
	v := option(options, intrinsic.Text("lastChunkHandling"))
	d.strict, d.stopsBeforePartial = isWord(v, "strict"), isWord(v, "stop-before-partial")
	if v != undefined && !d.strict && !d.stopsBeforePartial && !isWord(v, "loose") {
		core.ThrowTypeError("invalid option %s", v)
	}
	return d
}

// FromBase64 is Uint8Array.fromBase64.
//
//quince:method Uint8Array.fromBase64 1
func FromBase64(s, options Value) Value {
	chars, d := InputOf(s), newDecoder(options)
	// There is room to spare, so that decoding never stops for want of it.
	t := core.TypedOf(NewBytes(len(chars)/4*3 + 3))
	d.to = Bytes(t)
	d.decode(chars)
	t.Length, t.Contents.Aux = uint32(d.written), uint32(d.written)
	return core.Box(t)
}

// ToBase64 is Uint8Array.prototype.toBase64.
//
//quince:method Uint8Array.prototype.toBase64 0
func ToBase64(this, options Value) Value {
	const method = "Uint8Array.prototype.toBase64"
	t, url := thisBytes(this, method), usesURL(options)
	padded := !core.Truthy(option(options, intrinsic.Text("omitPadding")))
	return Base64Text(validBytes(t, method), url, padded)
}

// SetFromBase64 is Uint8Array.prototype.setFromBase64.
//
//quince:method Uint8Array.prototype.setFromBase64 1
func SetFromBase64(this, s, options Value) Value {
	const method = "Uint8Array.prototype.setFromBase64"
	t, chars, d := thisBytes(this, method), InputOf(s), newDecoder(options)
	d.to = validBytes(t, method)
	d.decode(chars)
	return progress(d.read, d.written)
}
