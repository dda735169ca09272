// Package chacha stretches a key into the stream of ChaCha20 (RFC 8439), with a nonce of zeros. It is written in the
// runtime's subset of Go and imports only intrinsic.
package chacha

import "quince/runtime/intrinsic"

// Stride is the size of four blocks, which are made at once and come out interleaved word by word.
const Stride = 256

var (
	lanes   = [4]uint32{0, 1, 2, 3}
	turns16 = [4]uint32{0x01000302, 0x05040706, 0x09080B0A, 0x0D0C0F0E}
	turns8  = [4]uint32{0x02010003, 0x06050407, 0x0A09080B, 0x0E0D0C0F}
)

type vector = intrinsic.Vector

//quince:inline always
func load(words *[4]uint32) vector { return intrinsic.LoadVector(intrinsic.Address(words)) }

//quince:inline always
func spread(word uint32) vector { return intrinsic.Spread32(word) }

//quince:inline always
func quarterRound(a, b, c, d vector) (vector, vector, vector, vector) {
	a = intrinsic.Add32(a, b)
	d = intrinsic.Shuffle(intrinsic.XorBits(d, a), load(&turns16))
	c = intrinsic.Add32(c, d)
	b = intrinsic.XorBits(b, c)
	b = intrinsic.OrBits(intrinsic.ShiftLeft32(b, 12), intrinsic.ShiftRight32(b, 20))
	a = intrinsic.Add32(a, b)
	d = intrinsic.Shuffle(intrinsic.XorBits(d, a), load(&turns8))
	c = intrinsic.Add32(c, d)
	b = intrinsic.XorBits(b, c)
	return a, intrinsic.OrBits(intrinsic.ShiftLeft32(b, 7), intrinsic.ShiftRight32(b, 25)), c, d
}

// Fill writes the start of the stream over some whole strides. A key must serve only once.
func Fill(out []byte, key *[8]uint32) {
	start := [16]uint32{0x61707865, 0x3320646E, 0x79622D32, 0x6B206574}
	copy(start[4:], key[:])
	for ; len(out) >= Stride; out, start[12] = out[Stride:], start[12]+4 {
		counters := intrinsic.Add32(spread(start[12]), load(&lanes))
		x0, x1, x2, x3, x4, x5, x6, x7 := spread(start[0]), spread(start[1]), spread(start[2]), spread(start[3]), spread(start[4]), spread(start[5]), spread(start[6]), spread(start[7])
		x8, x9, x10, x11, x12, x13, x14, x15 := spread(start[8]), spread(start[9]), spread(start[10]), spread(start[11]), counters, spread(start[13]), spread(start[14]), spread(start[15])
		for range 10 {
			x0, x4, x8, x12 = quarterRound(x0, x4, x8, x12)
			x1, x5, x9, x13 = quarterRound(x1, x5, x9, x13)
			x2, x6, x10, x14 = quarterRound(x2, x6, x10, x14)
			x3, x7, x11, x15 = quarterRound(x3, x7, x11, x15)
			x0, x5, x10, x15 = quarterRound(x0, x5, x10, x15)
			x1, x6, x11, x12 = quarterRound(x1, x6, x11, x12)
			x2, x7, x8, x13 = quarterRound(x2, x7, x8, x13)
			x3, x4, x9, x14 = quarterRound(x3, x4, x9, x14)
		}
		to := intrinsic.Address(&out[0])
		finishRow(to, &start, 0, x0, x1, x2, x3)
		finishRow(to, &start, 4, x4, x5, x6, x7)
		finishRow(to, &start, 8, x8, x9, x10, x11)
		finishRow(to, &start, 12, intrinsic.Add32(x12, load(&lanes)), x13, x14, x15)
	}
	clear(start[:])
}

// finishRow adds to four words what they started as, and stores them.
//
//quince:inline always
func finishRow(to uintptr, start *[16]uint32, first uintptr, a, b, c, d vector) {
	intrinsic.StoreVector(to+16*first, intrinsic.Add32(a, spread(start[first])))
	intrinsic.StoreVector(to+16*first+16, intrinsic.Add32(b, spread(start[first+1])))
	intrinsic.StoreVector(to+16*first+32, intrinsic.Add32(c, spread(start[first+2])))
	intrinsic.StoreVector(to+16*first+48, intrinsic.Add32(d, spread(start[first+3])))
}
