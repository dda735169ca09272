package text

import "quince/runtime/intrinsic"

const replacement = 0xFFFD

// FromUTF8 decodes bytes. Each maximal ill-formed part becomes U+FFFD, as the Encoding Standard says.
func FromUTF8(bytes []byte) Value {
	ascii := ASCIIPrefix(bytes)
	if ascii == len(bytes) {
		return FromLatin1(bytes)
	}
	if s, ok := narrowFromUTF8(bytes, ascii); ok {
		return s
	}
	v := New(len(bytes), true)
	units, n, all := v.UTF16(), 0, rune(0)
	for i := 0; i < len(bytes); n++ {
		c := rune(bytes[i])
		switch {
		case c < 0x80 && i+blockSize <= len(bytes) && bytes[i+1] < 0x80:
			run := widenASCII(units[n:], bytes[i:])
			i, n = i+run, n+run-1
			continue
		case c < 0x80:
			i++
		case c >= 0xC2 && c < 0xE0 && i+1 < len(bytes) && bytes[i+1]&0xC0 == 0x80:
			c, i = c&0x1F<<6|rune(bytes[i+1]&0x3F), i+2
		case c > 0xE0 && c < 0xED && i+2 < len(bytes) && bytes[i+1]&0xC0 == 0x80 && bytes[i+2]&0xC0 == 0x80:
			c, i = c&0xF<<12|rune(bytes[i+1]&0x3F)<<6|rune(bytes[i+2]&0x3F), i+3
		default:
			point, size := DecodeUTF8(bytes[i:])
			if c, i = point, i+size; c > 0xFFFF {
				units[n], c = uint16(0xD7C0+c>>10), 0xDC00|c&0x3FF
				n++
			}
		}
		units[n], all = uint16(c), all|c
	}
	if all <= 0xFF || 2*n < len(bytes) {
		return v.Sub(0, n).Copy()
	}
	return v.Finish(n)
}

// narrowFromUTF8 decodes bytes that are all Latin-1, of which the one at first is not ASCII.
func narrowFromUTF8(bytes []byte, first int) (Value, bool) {
	if bytes[first]&0xFE != 0xC2 {
		return 0, false
	}
	v := New(len(bytes), false)
	to, n := v.Latin1(), 0
	for i := 0; i < len(bytes); i, n = i+1, n+1 {
		run := copyASCII(to[n:], bytes[i:])
		if i, n = i+run, n+run; i == len(bytes) {
			break
		}
		c := bytes[i]
		if c >= 0x80 {
			if i++; c&0xFE != 0xC2 || i == len(bytes) || bytes[i]&0xC0 != 0x80 {
				return 0, false
			}
			c = c<<6 | bytes[i]&0x3F
		}
		to[n] = c
	}
	return v.Finish(n), true
}

// copyASCII copies leading ASCII, short of the last few bytes, and counts it. It may write a block more, but no more
// than there is in either slice.
//
//quince:inline always
func copyASCII(to, from []byte) (n int) {
	for last := min(len(to), len(from)) - blockSize; n <= last; n += blockSize {
		block := Load(&from[n])
		Store(&to[n], block)
		if run := Before(beyondASCII(block)); run < blockSize {
			return n + run
		}
	}
	return n
}

// widenASCII is copyASCII to units, of which there is room for as many as there are bytes.
//
//quince:inline always
func widenASCII(to []uint16, from []byte) (n int) {
	for ; n+blockSize <= len(from); n += blockSize {
		block := Load(&from[n])
		Store(&to[n], intrinsic.Shuffle(block, Table(widenLow)))
		Store(&to[n+8], intrinsic.Shuffle(block, Table(widenHigh)))
		if run := Before(beyondASCII(block)); run < blockSize {
			return n + run
		}
	}
	return n
}

// narrowASCII is copyASCII from units.
//
//quince:inline always
func narrowASCII(to []byte, from []uint16) (n int) {
	for last := min(len(to), len(from)) - blockSize; n <= last; n += 8 {
		block := Load(&from[n])
		Store(&to[n], intrinsic.Shuffle(block, Table(lowBytes)))
		if run := Before(intrinsic.Equal8(hasBits(block, 0xFF80, 0), intrinsic.Spread8(0))); run < blockSize {
			return n + run/2
		}
	}
	return n
}

// ASCIIPrefix counts the leading bytes that are below 0x80.
func ASCIIPrefix(bytes []byte) int {
	i := 0
	for i+2*blockSize <= len(bytes) && intrinsic.ByteMask(beyondASCII(intrinsic.OrBits(Load(&bytes[i]), Load(&bytes[i+blockSize])))) == 0 {
		i += 2 * blockSize
	}
	for i < len(bytes) && bytes[i] < 0x80 {
		i++
	}
	return i
}

// DecodeUTF8 returns the first code point of some bytes and how many it takes, or U+FFFD and the size
// of the ill-formed part.
func DecodeUTF8(bytes []byte) (c rune, size int) {
	c = rune(bytes[0])
	if c < 0x80 {
		return c, 1
	}
	if c < 0xC2 || c > 0xF4 {
		return replacement, 1
	}
	low, high := byte(0x80), byte(0xBF)
	switch c {
	case 0xE0:
		low = 0xA0
	case 0xED:
		high = 0x9F
	case 0xF0:
		low = 0x90
	case 0xF4:
		high = 0x8F
	}
	size = 2
	if c >= 0xF0 {
		size = 4
	} else if c >= 0xE0 {
		size = 3
	}
	c &= 0x7F >> uint(size)
	for i := 1; i < size; i++ {
		if i == len(bytes) || bytes[i] < low || bytes[i] > high {
			return replacement, i
		}
		c, low, high = c<<6|rune(bytes[i]&0x3F), 0x80, 0xBF
	}
	return c, size
}

func utf8Size(c rune) int {
	switch {
	case c < 0x80:
		return 1
	case c < 0x800:
		return 2
	case c < 0x10000:
		return 3
	}
	return 4
}

// UTF8Length counts the bytes that EncodeUTF8 needs.
func (v View) UTF8Length() int {
	size := 0
	if !v.IsWide() {
		rest := v.Latin1()[ASCIIPrefix(v.Latin1()):]
		for ; len(rest) >= blockSize; rest = rest[blockSize:] {
			size += countSet(beyondASCII(Load(&rest[0])))
		}
		for _, c := range rest {
			size += int(c >> 7)
		}
		return v.Length + size
	}
	// Each unit takes three bytes, but one less below 0x800 and another less below 0x80. A pair of surrogates takes two
	// less than its units would alone.
	units, i := v.UTF16(), 0
	for ; i+8 < len(units); i += 8 {
		block := Load(&units[i])
		pairs := intrinsic.AndBits(hasBits(block, 0xFC00, 0xD800), hasBits(Load(&units[i+1]), 0xFC00, 0xDC00))
		size += 24 - (countSet(intrinsic.OrBits(hasBits(block, 0xF800, 0), pairs))+countSet(intrinsic.OrBits(hasBits(block, 0xFF80, 0), pairs)))>>1
	}
	for ; i < len(units); i++ {
		if size += utf8Size(rune(units[i])); i+1 < len(units) && units[i]&0xFC00 == 0xD800 && units[i+1]&0xFC00 == 0xDC00 {
			size -= 2
		}
	}
	return size
}

// spareBytes is the room that encoding keeps from copyASCII, so that whatever that writes ahead is written over: by whole
// characters, of which the last may start just before its end.
const spareBytes = 4

// EncodeUTF8 writes as many whole characters as fit, with U+FFFD for a lone surrogate. It returns the
// units read and the bytes written.
func (v View) EncodeUTF8(to []byte) (read, written int) {
	if !v.IsWide() {
		read = ASCIIPrefix(v.Latin1()[:min(v.Length, len(to))])
		written = copy(to, v.Latin1()[:read])
		for units := v.Latin1(); read+blockSize < len(units) && written+spareBytes < len(to); read, written = read+1, written+2 {
			run := copyASCII(to[written:len(to)-spareBytes], units[read:len(units)-1])
			if read, written = read+run, written+run; units[read] < 0x80 {
				break
			}
			to[written], to[written+1] = 0xC0|units[read]>>6, 0x80|units[read]&0x3F
		}
	} else {
		read, written = encodeWhileRoomy(to, v.UTF16())
	}
	for read < v.Length && written < len(to) {
		if c := v.At(read); c < 0x80 {
			to[written] = byte(c)
			read, written = read+1, written+1
			continue
		}
		c, units := v.CodePointAt(read)
		if c&^0x7FF == 0xD800 {
			c = replacement
		}
		size := utf8Size(c)
		if written+size > len(to) {
			break
		}
		for i := size - 1; i > 0; i-- {
			to[written+i] = 0x80 | byte(c&0x3F)
			c >>= 6
		}
		to[written] = byte(uint32(0xF00)>>uint(size)) | byte(c)
		read, written = read+units, written+size
	}
	return read, written
}

// encodeWhileRoomy is EncodeUTF8 short of the last unit and the last few bytes, so that it checks neither.
func encodeWhileRoomy(to []byte, units []uint16) (read, written int) {
	for ; read+1 < len(units) && written+4 <= len(to); read++ {
		switch c := uint32(units[read]); {
		case c < 0x80:
			to[written] = byte(c)
			if written++; units[read+1] < 0x80 {
				run := narrowASCII(to[written:max(written, len(to)-spareBytes)], units[read+1:])
				read, written = read+run, written+run
			}
		case c < 0x800:
			to[written], to[written+1] = byte(0xC0|c>>6), byte(0x80|c&0x3F)
			written += 2
		case c&0xFC00 == 0xD800 && units[read+1]&0xFC00 == 0xDC00:
			read++
			c = (c-0xD7C0)<<10 | uint32(units[read])&0x3FF
			to[written], to[written+1], to[written+2], to[written+3] = byte(0xF0|c>>18), byte(0x80|c>>12&0x3F), byte(0x80|c>>6&0x3F), byte(0x80|c&0x3F)
			written += 4
		default:
			if c&0xF800 == 0xD800 {
				c = replacement
			}
			to[written], to[written+1], to[written+2] = byte(0xE0|c>>12), byte(0x80|c>>6&0x3F), byte(0x80|c&0x3F)
			written += 3
		}
	}
	return read, written
}

// UTF8 returns s in UTF-8, in new memory that has room for one more byte.
func UTF8(s Value) []byte {
	v := ViewOf(s)
	size := v.UTF8Length()
	bytes := make([]byte, size, size+1)
	v.EncodeUTF8(bytes)
	return bytes
}
