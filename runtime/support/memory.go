// Package support holds what Go's own operations compile to: copy, clear, append, make, comparing
// strings and panic. The Go front end calls these functions by name, so any package may use those
// operations. It imports only layout, intrinsic, sys and gc.
package support

import "quince/runtime/intrinsic"

func word(at uintptr) *uint64 { return intrinsic.Pointer[uint64](at) }

func half(at uintptr) *uint32 { return intrinsic.Pointer[uint32](at) }

func octet(at uintptr) *byte { return intrinsic.Pointer[byte](at) }

// Move copies n bytes, which may overlap. A short run is covered by pieces that overlap each other,
// all read before any is written.
func Move(to, from, n uintptr) {
	switch {
	case n > 32:
		moveLong(to, from, n)
	case n > 16:
		first, last := intrinsic.LoadVector(from), intrinsic.LoadVector(from+n-16)
		intrinsic.StoreVector(to, first)
		intrinsic.StoreVector(to+n-16, last)
	case n >= 8:
		*word(to), *word(to + n - 8) = *word(from), *word(from + n - 8)
	case n >= 4:
		*half(to), *half(to + n - 4) = *half(from), *half(from + n - 4)
	case n > 0:
		*octet(to), *octet(to + n/2), *octet(to + n - 1) = *octet(from), *octet(from + n/2), *octet(from + n - 1)
	}
}

// A block is 32 bytes.

//quince:inline always
func loadBlock(at uintptr) (low, high intrinsic.Vector) {
	return intrinsic.LoadVector(at), intrinsic.LoadVector(at + 16)
}

//quince:inline always
func storeBlock(at uintptr, low, high intrinsic.Vector) {
	intrinsic.StoreVector(at, low)
	intrinsic.StoreVector(at+16, high)
}

//quince:inline always
func moveBlock(to, from uintptr) {
	low, high := loadBlock(from)
	storeBlock(to, low, high)
}

//quince:inline always
func moveLong(to, from, n uintptr) {
	last := n - 32
	headLow, headHigh := loadBlock(from)
	tailLow, tailHigh := loadBlock(from + last)
	if to-from >= n {
		for i := 32 - to&15; i < last; i += 32 {
			moveBlock(to+i, from+i)
		}
	} else {
		for i := last - (to+n)&15 - 16; int(i) > 0; i -= 32 {
			moveBlock(to+i, from+i)
		}
	}
	storeBlock(to, headLow, headHigh)
	storeBlock(to+last, tailLow, tailHigh)
}

// Clear zeroes n bytes.
func Clear(at, n uintptr) {
	switch end := at + n; {
	case n > 32:
		zeros := intrinsic.Spread32(0)
		for ; at < end-32; at += 32 {
			storeBlock(at, zeros, zeros)
		}
		storeBlock(end-32, zeros, zeros)
	case n > 16:
		*word(at), *word(at + 8), *word(end - 16), *word(end - 8) = 0, 0, 0, 0
	case n >= 8:
		*word(at), *word(end - 8) = 0, 0
	case n >= 4:
		*half(at), *half(end - 4) = 0, 0
	case n > 0:
		*octet(at), *octet(at + n/2), *octet(end - 1) = 0, 0, 0
	}
}

func start(s string) uintptr { return intrinsic.Address(&intrinsic.Bytes(s)[0]) }

// Mismatch returns how many of the n bytes at two addresses are the same before the first that differs.
//
//quince:inline
func Mismatch(x, y, n uintptr) uintptr {
	i := uintptr(0)
	for ; i+8 <= n; i += 8 {
		if difference := *word(x + i) ^ *word(y + i); difference != 0 {
			return i + uintptr(intrinsic.TrailingZeros64(difference))/8
		}
	}
	for i < n && *octet(x + i) == *octet(y + i) {
		i++
	}
	return i
}

// Equal is x == y.
func Equal(x, y string) bool {
	return len(x) == len(y) && Mismatch(start(x), start(y), uintptr(len(x))) == uintptr(len(x))
}

// Compare returns a number that is negative if x < y, positive if x > y, and otherwise zero.
func Compare(x, y string) int {
	n := uintptr(min(len(x), len(y)))
	if i := Mismatch(start(x), start(y), n); i < n {
		return int(x[i]) - int(y[i])
	}
	return len(x) - len(y)
}
