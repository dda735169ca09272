package intrinsic

// A Vector is sixteen bytes in a register. Only these functions may look into one, and it is never stored in a
// struct or an array. The number in a function's name is the bits in each of its lanes.
type Vector float64

// LoadVector reads sixteen bytes at any alignment.
func LoadVector(address uintptr) Vector { panic(compiledOnly) }

// StoreVector writes sixteen bytes at any alignment. On the host, whatever made the vector has panicked already.
func StoreVector(address uintptr, v Vector) {}

// Spread8 has the low byte of c in every lane.
func Spread8(c uint32) Vector { panic(compiledOnly) }

// Spread32 has c in every lane.
func Spread32(c uint32) Vector { panic(compiledOnly) }

// ByteMask takes the result of a comparison. Byte i, if set, sets the 1<<MaskShift bits from i<<MaskShift on.
func ByteMask(v Vector) uint64 { panic(compiledOnly) }

// AndBits is a & b.
func AndBits(a, b Vector) Vector { panic(compiledOnly) }

// XorBits is a ^ b.
func XorBits(a, b Vector) Vector { panic(compiledOnly) }

// OrBits is a | b.
func OrBits(a, b Vector) Vector { panic(compiledOnly) }

// Add8 is a + b.
func Add8(a, b Vector) Vector { panic(compiledOnly) }

// Add32 is a + b.
func Add32(a, b Vector) Vector { panic(compiledOnly) }

// Excess8 is a - b without sign, or 0 where that is negative.
func Excess8(a, b Vector) Vector { panic(compiledOnly) }

// Multiply16 is the low half of a * b.
func Multiply16(a, b Vector) Vector { panic(compiledOnly) }

// Equal8 sets every bit of the lanes where a == b, and clears the others.
func Equal8(a, b Vector) Vector { panic(compiledOnly) }

// Equal16 is like Equal8.
func Equal16(a, b Vector) Vector { panic(compiledOnly) }

// Greater8 is like Equal8, for a > b with sign.
func Greater8(a, b Vector) Vector { panic(compiledOnly) }

// Shuffle has table[i] for each index below 16, and 0 for each from 128 on. It takes no others.
func Shuffle(table, indices Vector) Vector { panic(compiledOnly) }

// ShiftLeft32 takes a constant from 1 to 31.
func ShiftLeft32(v Vector, count uint32) Vector { panic(compiledOnly) }

// ShiftRight32 is like ShiftLeft32, and shifts in zeros.
func ShiftRight32(v Vector, count uint32) Vector { panic(compiledOnly) }

// The rest need a processor for which sys.HasSHA holds.

// SHA1Rounds does four rounds with some words of the schedule. before is what abcd was four rounds ago, which gives
// e. The stage is a constant from 0 to 3, and k has that stage's addend in every lane.
func SHA1Rounds(abcd, before, words, k Vector, stage uint32) Vector { panic(compiledOnly) }

// SHA1Schedule returns the four words of the schedule that follow sixteen.
func SHA1Schedule(w0, w1, w2, w3 Vector) Vector { panic(compiledOnly) }

// SHA256First returns x after four rounds, given their words plus their constants.
func SHA256First(x, y, words Vector) Vector { panic(compiledOnly) }

// SHA256Second returns y after the same rounds, given also what SHA256First returned.
func SHA256Second(x, y, words, first Vector) Vector { panic(compiledOnly) }

// SHA256Schedule is like SHA1Schedule.
func SHA256Schedule(w0, w1, w2, w3 Vector) Vector { panic(compiledOnly) }
