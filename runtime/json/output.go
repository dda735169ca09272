package json

// Text is written as Latin-1 to memory outside the heap, which is kept between calls, and copied once at
// the end. A call that runs inside another's toJSON writes after the outer one's text. What does not fit
// Latin-1 goes to a builder, after everything written before it.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/numtext"
	"quince/runtime/sys"
	"quince/runtime/text"
)

var memory struct{ start, at, end uintptr }

const (
	// slack is the room that every reservation has besides what it asks for.
	slack = 64
	// Memory above keptSize is given back after a call.
	keptSize = 4 << 20
)

// An output is the text of one call.
type output struct {
	offset uintptr // of its text in memory
	wide   text.Builder
}

//quince:inline always
func (o *output) reserve(n int) {
	if memory.at+uintptr(n)+slack > memory.end {
		o.makeRoom(uintptr(n))
	}
}

//quince:cold
func (o *output) makeRoom(n uintptr) {
	used := memory.at - memory.start
	text.CheckLength(int(used-o.offset) + o.wide.Length())
	resize((2*(used+n+slack) + sys.MaxPage) &^ (sys.MaxPage - 1))
}

func resize(size uintptr) {
	used := memory.at - memory.start
	memory.start = sys.Remap(memory.start, memory.end-memory.start, size)
	memory.at, memory.end = memory.start+used, memory.start+size
}

//quince:inline always
func put(c byte) {
	*intrinsic.Pointer[byte](memory.at) = c
	memory.at++
}

// putWord writes n characters, the first in the lowest byte.
//
//quince:inline always
func putWord(chars uint64, n uintptr) {
	*intrinsic.Pointer[uint64](memory.at) = chars
	memory.at += n
}

// room is for a function that appends at most slack bytes.
//
//quince:inline always
func room() []byte { return intrinsic.Memory[byte](memory.at, slack)[:0] }

func (o *output) written() []byte {
	return intrinsic.Memory[byte](memory.start+o.offset, int(memory.at-memory.start-o.offset))
}

func (o *output) flush() {
	o.wide.AddLatin1(o.written())
	memory.at = memory.start + o.offset
}

func (o *output) result() Value {
	if o.wide.Length() == 0 {
		return text.FromLatin1(o.written())
	}
	o.flush()
	return o.wide.String()
}

func (o *output) release() {
	if memory.at = memory.start + o.offset; o.offset == 0 && memory.end-memory.start > keptSize {
		resize(keptSize)
	}
}

// add writes a string as it is.
func (o *output) add(s Value) {
	o.reserve(text.Length(s))
	if v := text.ViewOf(s); v.IsWide() {
		o.flush()
		o.wide.AddView(v)
	} else {
		memory.at += uintptr(copy(intrinsic.Memory[byte](memory.at, v.Length), v.Latin1()))
	}
}

// quote is QuoteJSONString. It leaves most of slack unused.
//
//quince:inline
func (o *output) quote(s Value) {
	n := uint(text.Length(s))
	if chars, ok := text.ShortChars(s); ok && special(chars|^uint64(0)<<(8*n&63)) == 0 {
		putWord('"'|chars<<8|'"'<<8<<(8*n&63), uintptr(n)+2)
	} else if low, high, ok := text.FlatWords(s); ok && special(high)<<((128-8*n)&63) == 0 && (n <= 8 || special(low) == 0) {
		at := memory.at
		*intrinsic.Pointer[byte](at), *intrinsic.Pointer[uint64](at + 1), *intrinsic.Pointer[uint64](at + 9) = '"', low, high
		*intrinsic.Pointer[byte](at + 1 + uintptr(n)), memory.at = '"', at+uintptr(n)+2
	} else {
		o.quoteView(text.ViewOf(s))
	}
}

// Keys repeat, so the text of recent ones is kept: in quotes, with a colon, and its length in the last byte.
var (
	labelled [512]Value
	labels   [len(labelled)][3]uint64
)

//quince:inline always
func (o *output) label(key Value) {
	slot := uint64(key) * 0x9E3779B97F4A7C15 >> 55
	if intrinsic.Unlikely(labelled[slot] != key) {
		o.learnLabel(key, slot)
		return
	}
	*intrinsic.Pointer[[3]uint64](memory.at) = labels[slot]
	memory.at += uintptr(labels[slot][2] >> 56)
}

func (o *output) learnLabel(key Value, slot uint64) {
	start, wide := len(o.written()), o.wide.Length()
	o.quote(key)
	put(':')
	if n := len(o.written()) - start; n < 24 && wide == o.wide.Length() {
		labelled[slot], labels[slot] = key, *intrinsic.Pointer[[3]uint64](memory.at - uintptr(n))
		labels[slot][2] = labels[slot][2]<<8>>8 | uint64(n)<<56
	}
}

func (o *output) quoteView(v text.View) {
	o.reserve(v.Length)
	put('"')
	if v.IsWide() {
		o.escapeUTF16(v)
	} else {
		o.escapeLatin1(v)
	}
	put('"')
}

//quince:inline always
func (o *output) escapeLatin1(v text.View) {
	for i := 0; i < v.Length; {
		for ; i+16 <= v.Length; i, memory.at = i+16, memory.at+16 {
			block := text.Load(&v.Latin1()[i])
			intrinsic.StoreVector(memory.at, block)
			if intrinsic.ByteMask(specialBytes(block)) != 0 {
				plain := text.Before(specialBytes(block))
				i, memory.at = i+plain, memory.at+uintptr(plain)
				break
			}
		}
		if i == v.Length {
			break
		}
		n := min(v.Length-i, 8)
		chars := v.Chars(i, n)
		plain := min(intrinsic.TrailingZeros64(special(chars))>>3, n)
		putWord(chars, uintptr(plain))
		if i += plain; intrinsic.Unlikely(plain < n) {
			o.reserve(v.Length - i)
			putEscape(uint16(v.Latin1()[i]))
			i++
		}
	}
}

// specialBytes is special for a vector.
//
//quince:inline always
func specialBytes(block text.Vector) text.Vector {
	controls := intrinsic.Equal8(intrinsic.Excess8(block, intrinsic.Spread8(' '-1)), intrinsic.Spread8(0))
	return intrinsic.OrBits(controls, intrinsic.OrBits(intrinsic.Equal8(block, intrinsic.Spread8('"')), intrinsic.Equal8(block, intrinsic.Spread8('\\'))))
}

func (o *output) escapeUTF16(v text.View) {
	units := v.UTF16()
	for i := 0; i < len(units); {
		for ; i < len(units) && units[i] <= 0xFF && !needsEscape(units[i]); i++ {
			put(byte(units[i]))
		}
		end := i
		for end < len(units) {
			if !needsEscape(units[end]) {
				end++
			} else if _, size := v.CodePointAt(end); size == 2 {
				end += 2
			} else {
				break
			}
		}
		if end > i {
			o.flush()
			o.wide.AddView(v.Sub(i, end))
		}
		if i = end + 1; end < len(units) {
			o.reserve(len(units) - end)
			putEscape(units[end])
		}
	}
}

// needsEscape holds for any surrogate, though a pair does not.
//
//quince:inline
func needsEscape(c uint16) bool { return c < ' ' || c == '"' || c == '\\' || c&^0x7FF == 0xD800 }

func putEscape(c uint16) {
	put('\\')
	for i := range len(escapedUnits) {
		if uint16(escapedUnits[i]) == c {
			put(escapeLetters[i])
			return
		}
	}
	put('u')
	for shift := 12; shift >= 0; shift -= 4 {
		put(numtext.Digits[c>>uint(shift)&15])
	}
}

// Quote returns a string in JSON.
func Quote(s Value) Value { return Stringify(s, undefined, undefined) }
