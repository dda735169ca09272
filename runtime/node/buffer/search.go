package buffer

import (
	"quince/runtime/intrinsic"
	"quince/runtime/node"
)

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// findBytes returns the first or last place from start on, or up to it, where the bytes before end hold
// a needle. That is a view or the value of one byte. Only multiples of step are places.
//
//quince:primitive
func findBytes(view, needle Value, start, end, step int, forwards bool) int {
	var one [1]byte
	wanted := one[:]
	if needle.IsNumber() {
		one[0] = byte(needle.Int())
	} else {
		wanted = node.Bytes(needle)
	}
	bytes := node.Range(view, 0, end)
	if !forwards {
		for at := min(start, len(bytes)-len(wanted)) &^ (step - 1); at >= 0; at -= step {
			if bytes[at] == wanted[0] && commonPrefix(bytes[at:], wanted) == len(wanted) {
				return at
			}
		}
		return -1
	}
	at := index(bytes, wanted, start&^(step-1))
	for at > 0 && at&(step-1) != 0 {
		at = index(bytes, wanted, at+1)
	}
	return at
}

// index compares the needle's first and last bytes with eight places at once, and looks closer only
// where both agree.
func index(bytes, needle []byte, at int) int {
	span := len(needle) - 1
	places := len(bytes) - span
	first, last := uint64(needle[0])*lowBits, uint64(needle[span])*lowBits
	for at < places {
		for ; at+8 <= places; at += 8 {
			differences := (*word(bytes, at) ^ first) | (*word(bytes, at+span) ^ last)
			if zeros := (differences - lowBits) &^ differences & highBits; zeros != 0 {
				at += intrinsic.TrailingZeros64(zeros) >> 3
				break
			}
		}
		if at < places && bytes[at] == needle[0] && (span == 0 || commonPrefix(bytes[at:], needle) > span) {
			return at
		}
		at++
	}
	return -1
}
