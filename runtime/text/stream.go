package text

// These let output be written without linking the allocator into a program that has no other use for it.

// Settle prepares s for EncodeFrom. A program that never allocates has no ropes.
//
//quince:when gc.refill
func Settle(s Value) {
	if !isShort(s) {
		ViewOf(s)
	}
}

// EncodeFrom is View.EncodeUTF8 for the units of a settled string from start on. There must be room
// for ten bytes.
func EncodeFrom(s Value, start int, to []byte) (read, written int) {
	if !isShort(s) {
		return leafView(s).Sub(start, Length(s)).EncodeUTF8(to)
	}
	for i := start; i < shortLength(s); i++ {
		c := uint8(s >> (uint(8*i) & 63))
		if c >= 0x80 {
			to[written] = 0xC0 | c>>6
			c, written = c&0xBF, written+1
		}
		to[written] = c
		written++
	}
	return shortLength(s) - start, written
}
