package layout

// Flags in the Type of a heap string.
const (
	// Interned marks the one flat string with its text that serves as a key. Its hash is set.
	Interned = 1 << 8
	// Wide marks a rope or slice of UTF-16 units.
	Wide = 1 << 9
	// Extensible marks a flat cell that is no string itself, only the base of slices. Aux counts the
	// characters in use, and concatenation may write more after them.
	Extensible = 1 << 10
)

// MaxStringLength is the length of Node's longest string.
const MaxStringLength = 1<<29 - 24

// A Rope is a concatenation that has not been carried out. Reading it turns it into a Slice.
//
//quince:kind KindRope
type Rope struct {
	Header
	Length      uint32 // where a flat string has its Count
	Depth       uint32 // of the chain of left children
	Left, Right Value
}

// A Slice is a part of a flat string.
//
//quince:kind KindSlice
type Slice struct {
	Header
	Length uint32
	Hash   uint32 // or 0
	Base   *Counted
	Start  uintptr
}

// HashText returns the hash of a string, which is never 0 and does not depend on the width of its
// units. It folds each unit to a byte and mixes those eight at a time.
func HashText[T byte | uint16](units []T) uint32 {
	h, word := uint64(len(units)), uint64(0)
	for i, c := range units {
		word |= uint64(byte(c)+byte(uint16(c)>>8)*167) << (8 * (uint(i) & 7))
		if i&7 == 7 {
			h, word = HashStep(h, word), 0
		}
	}
	return HashEnd(h, word)
}

// HashStep mixes eight bytes into a hash.
func HashStep(h, word uint64) uint64 {
	h = (h ^ word) * 0x9E3779B97F4A7C15
	return h ^ h>>32
}

// HashEnd mixes in the last zero to seven bytes and finishes a hash.
func HashEnd(h, word uint64) uint32 {
	return uint32(HashStep(h, word)*0xD6E8FEB86659FD93>>32) | 1<<31
}
