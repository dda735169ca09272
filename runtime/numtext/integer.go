// Package numtext converts between doubles and text as ECMAScript does. Text comes in as Latin-1 bytes
// or UTF-16 units, and goes out as ASCII appended to the caller's slice; nothing is allocated if that
// has room. It is written in the runtime's subset of Go and imports only intrinsic and unicode.
package numtext

import (
	"quince/runtime/intrinsic"
	"quince/runtime/unicode"
)

// Unit is a code unit of a JavaScript string.
type Unit = unicode.Unit

// The most bytes that one call appends.
const (
	MaxLength       = 25   // AppendNumber, AppendInt, AppendUint
	MaxDigitsLength = 128  // AppendFixed, AppendExponential, AppendPrecision
	MaxRadixLength  = 1100 // AppendRadix
)

const digitPairs = "00010203040506070809101112131415161718192021222324252627282930313233343536373839404142434445464748495051525354555657585960616263646566676869707172737475767778798081828384858687888990919293949596979899"

// DecimalLength returns how many decimal digits n has.
func DecimalLength(n uint64) int {
	n |= 1
	guess := (64 - intrinsic.LeadingZeros64(n)) * 1233 >> 12
	if n >= powersOf5[guess]<<(uint(guess)&63) {
		guess++
	}
	return guess
}

// PutDigits fills dst with the last len(dst) decimal digits of n, padded with zeros.
func PutDigits(dst []byte, n uint64) {
	i := len(dst)
	for ; i >= 2; i -= 2 {
		rest := n / 100
		pair := (n - rest*100) * 2
		dst[i-2], dst[i-1] = digitPairs[pair], digitPairs[pair+1]
		n = rest
	}
	if i == 1 {
		dst[0] = '0' + byte(n%10)
	}
}

// AppendPadded appends n in decimal, with leading zeros up to width digits.
func AppendPadded(dst []byte, n uint64, width int) []byte {
	start := len(dst)
	end := start + max(width, DecimalLength(n))
	if end-start <= 8 && start+8 <= cap(dst) { // with no branch on the length, which is hard to foresee
		d, chars := dst[start:start+8], eightDigits(n)>>(uint(64-8*(end-start))&63)
		d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7] = byte(chars), byte(chars>>8), byte(chars>>16), byte(chars>>24), byte(chars>>32), byte(chars>>40), byte(chars>>48), byte(chars>>56)
		return dst[:end]
	}
	for cap(dst) < end {
		dst = append(dst[:cap(dst)], 0)
	}
	dst = dst[:end]
	PutDigits(dst[start:], n)
	return dst
}

// AppendUint appends n in decimal.
func AppendUint(dst []byte, n uint64) []byte { return AppendPadded(dst, n, 0) }

// AppendInt appends n in decimal.
func AppendInt(dst []byte, n int64) []byte {
	if n < 0 {
		dst, n = append(dst, '-'), -n
	}
	return AppendPadded(dst, uint64(n), 0)
}

const eightZeros = 0x3030303030303030

// eightDigits returns those of a number below 10^8, the first in the lowest byte. It divides all the lanes of a word at once.
//
//quince:inline
func eightDigits(n uint64) uint64 {
	high := uint64(uint32(n) / 10000)
	fours := high | (n-10000*high)<<32
	hundreds := fours * 10486 >> 20 & 0x7F0000007F
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000F000F000F000F
	return tens | (twos-10*tens)<<8 | eightZeros
}
