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
		if i+8 <= len(bytes) {
			run := copyASCII(&to[n], &bytes[i])
			if i, n = i+run, n+run; run == 8 {
				i, n = i-1, n-1
				continue
			}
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

// copyASCII copies eight bytes, and returns how many at their start are ASCII.
//
//quince:inline always
func copyASCII(to, from *byte) int {
	word := wordOf(from)
	*intrinsic.Pointer[uint64](intrinsic.Address(to)) = word
	return intrinsic.TrailingZeros64(word&highBits) >> 3
}

const highBits = 0x8080808080808080

// wordOf reads eight bytes.
//
//quince:inline always
func wordOf[T any](first *T) uint64 { return *intrinsic.Pointer[uint64](intrinsic.Address(first)) }

// ASCIIPrefix counts the leading bytes that are below 0x80.
func ASCIIPrefix(bytes []byte) int {
	i := 0
	for i+16 <= len(bytes) && (wordOf(&bytes[i])|wordOf(&bytes[i+8]))&highBits == 0 {
		i += 16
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
		for ; len(rest) >= 8; rest = rest[8:] {
			size += intrinsic.OnesCount64(wordOf(&rest[0]) & highBits)
		}
		for _, c := range rest {
			size += int(c >> 7)
		}
		return v.Length + size
	}
	// Four units at once: each takes a byte, one more from 0x80 on, and a third from 0x800 on. A pair of
	// surrogates takes two less than its units would alone.
	const ones, tops = 0x0001000100010001, 0x8000800080008000
	units, i := v.UTF16(), 0
	for ; i+4 < len(units); i += 4 {
		w := wordOf(&units[i])
		second, third := (w&^tops+(0x8000-0x80)*ones|w)&tops, (w&^tops+(0x8000-0x800)*ones|w)&tops
		others := (w&(0xFC00*ones) ^ 0xD800*ones) | (wordOf(&units[i+1])&(0xFC00*ones) ^ 0xDC00*ones)
		unpaired := (others&^tops + 0x7FFF*ones | others) & tops
		size += int((second>>15+third>>15+unpaired>>14)*ones>>48) - 4
	}
	for ; i < len(units); i++ {
		if size += utf8Size(rune(units[i])); i+1 < len(units) && units[i]&0xFC00 == 0xD800 && units[i+1]&0xFC00 == 0xDC00 {
			size -= 2
		}
	}
	return size
}

// EncodeUTF8 writes as many whole characters as fit, with U+FFFD for a lone surrogate. It returns the
// units read and the bytes written.
func (v View) EncodeUTF8(to []byte) (read, written int) {
	if !v.IsWide() {
		read = ASCIIPrefix(v.Latin1()[:min(v.Length, len(to))])
		written = copy(to, v.Latin1()[:read])
		// Eight more units follow, so what is written ahead of them is written over.
		for units := v.Latin1(); read+8 <= len(units) && written+20 <= len(to); {
			run := copyASCII(&to[written], &units[read])
			if read, written = read+run, written+run; run < 8 {
				to[written], to[written+1] = 0xC0|units[read]>>6, 0x80|units[read]&0x3F
				read, written = read+1, written+2
			}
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
			written++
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
