package typedarray

// Base64, sixteen digits at a time.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/text"
)

// An alphabet in vectors. A digit is its value plus an offset, which is the same for each range of values; and
// likewise back, by the digit's upper four bits.
type vectorAlphabet struct {
	toDigits, toValues string
	last               uint32 // the digit for 63, which shares its upper bits with others
}

var (
	standardVectors = vectorAlphabet{
		"\x47\xfc\xfc\xfc\xfc\xfc\xfc\xfc\xfc\xfc\xfc\xed\xf0\x41\x00\x00", "\x00\x00\x13\x04\xbf\xbf\xb9\xb9\x00\x00\x00\x00\x00\x00\x00\x00", '/',
	}
	urlVectors = vectorAlphabet{
		"\x47\xfc\xfc\xfc\xfc\xfc\xfc\xfc\xfc\xfc\xfc\xef\x20\x41\x00\x00", "\x00\x00\x11\x04\xbf\xbf\xb9\xb9\x00\x00\x00\x00\x00\x00\x00\x00", '_',
	}
)

func vectorsOf(url bool) *vectorAlphabet {
	if url {
		return &urlVectors
	}
	return &standardVectors
}

// digitsOf numbers the ranges 0 for small letters, 1 to 12 for each value from 52 on, and 13 for capitals.
//
//quince:inline always
func digitsOf(values, offsets text.Vector) text.Vector {
	capitals := intrinsic.AndBits(intrinsic.Greater8(intrinsic.Spread8(26), values), intrinsic.Spread8(13))
	return intrinsic.Add8(values, intrinsic.Shuffle(offsets, intrinsic.OrBits(intrinsic.Excess8(values, intrinsic.Spread8(51)), capitals)))
}

// encodeBlocks encodes groups of twelve bytes, short of the last few, and counts them.
func encodeBlocks(to, bytes []byte, url bool) int {
	// Bytes x, y and z become the 16-bit lanes xy and yz, each of which has two digits.
	const spread = "\x01\x00\x02\x01\x04\x03\x05\x04\x07\x06\x08\x07\x0a\x09\x0b\x0a"
	order, offsets, count := text.Table(spread), text.Table(vectorsOf(url).toDigits), max(len(bytes)-4, 0)/12
	for i := range count {
		lanes := intrinsic.Shuffle(text.Load(&bytes[12*i]), order)
		odd := intrinsic.Multiply16(intrinsic.AndBits(lanes, intrinsic.Spread32(0x003F03F0)), intrinsic.Spread32(0x01000010))
		even := intrinsic.Multiply16(intrinsic.AndBits(lanes, intrinsic.Spread32(0x0FC0FC00)), intrinsic.Spread32(0x00100001))
		text.Store(&to[16*i], digitsOf(intrinsic.OrBits(intrinsic.ShiftRight32(even, 10), odd), offsets))
	}
	return count
}

// DecodeBlocks decodes groups of sixteen digits for as long as they come and there is room, and counts them.
func DecodeBlocks(to, chars []byte, url bool) int {
	const gather = "\x02\x01\x00\x06\x05\x04\x0a\x09\x08\x0e\x0d\x0c\x80\x80\x80\x80"
	alphabet, count := vectorsOf(url), min(len(chars)/16, len(to)/12)
	order, toDigits, toValues, last := text.Table(gather), text.Table(alphabet.toDigits), text.Table(alphabet.toValues), intrinsic.Spread8(alphabet.last)
	var bytes [2]uint64
	for i := range count {
		digits := text.Load(&chars[16*i])
		offsets := intrinsic.Shuffle(toValues, intrinsic.AndBits(intrinsic.ShiftRight32(digits, 4), intrinsic.Spread8(15)))
		values := intrinsic.AndBits(intrinsic.OrBits(intrinsic.Add8(digits, offsets), intrinsic.Equal8(digits, last)), intrinsic.Spread8(63))
		// What is no digit does not come back as itself.
		if intrinsic.ByteMask(intrinsic.Equal8(digitsOf(values, toDigits), digits)) != 1<<(16<<intrinsic.MaskShift)-1 {
			return i
		}
		firsts := intrinsic.Spread32(0x003F003F)
		pairs := intrinsic.OrBits(intrinsic.ShiftLeft32(intrinsic.AndBits(values, firsts), 6), intrinsic.AndBits(intrinsic.ShiftRight32(values, 8), firsts))
		text.Store(&bytes[0], intrinsic.Shuffle(intrinsic.OrBits(intrinsic.ShiftLeft32(pairs, 12), intrinsic.ShiftRight32(pairs, 16)), order))
		*intrinsic.Pointer[uint64](intrinsic.Address(&to[12*i])) = bytes[0]
		*intrinsic.Pointer[uint32](intrinsic.Address(&to[12*i+8])) = uint32(bytes[1])
	}
	return count
}
