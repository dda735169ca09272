package digest

// SHA-1 and SHA-256 by the processor's own instructions. This runs only in compiled programs.

import "quince/runtime/intrinsic"

var (
	hasInstructions bool
	constants256    [64]uint32
)

// UseInstructions is for a processor that has them.
func UseInstructions() {
	hasInstructions = true
	for i := range constants256 {
		constants256[i] = uint32(cubeRoots[i] >> 32)
	}
}

const (
	swappedWords  = "\x03\x02\x01\x00\x07\x06\x05\x04\x0b\x0a\x09\x08\x0f\x0e\x0d\x0c"
	reversedBytes = "\x0f\x0e\x0d\x0c\x0b\x0a\x09\x08\x07\x06\x05\x04\x03\x02\x01\x00"
)

//quince:inline always
func vectorAt[T any](first *T) intrinsic.Vector {
	return intrinsic.LoadVector(intrinsic.Address(first))
}

//quince:inline always
func loadBlock(block []byte, order string) (w0, w1, w2, w3 intrinsic.Vector) {
	indices := vectorAt(&intrinsic.Bytes(order)[0])
	return intrinsic.Shuffle(vectorAt(&block[0]), indices), intrinsic.Shuffle(vectorAt(&block[16]), indices),
		intrinsic.Shuffle(vectorAt(&block[32]), indices), intrinsic.Shuffle(vectorAt(&block[48]), indices)
}

func instructSHA256(words *[8]uint64, blocks []byte) {
	var lanes [8]uint32
	for i := range lanes {
		lanes[i] = uint32(words[intrinsic.SHA256Lanes[i]-'0'])
	}
	x, y := vectorAt(&lanes[0]), vectorAt(&lanes[4])
	for ; len(blocks) > 0; blocks = blocks[64:] {
		w0, w1, w2, w3 := loadBlock(blocks, swappedWords)
		oldX, oldY := x, y
		for i := 0; i < len(constants256); i += 4 {
			sums := intrinsic.Add32(w0, vectorAt(&constants256[i]))
			first := intrinsic.SHA256First(x, y, sums)
			x, y = first, intrinsic.SHA256Second(x, y, sums, first)
			w0, w1, w2, w3 = w1, w2, w3, intrinsic.SHA256Schedule(w0, w1, w2, w3)
		}
		x, y = intrinsic.Add32(x, oldX), intrinsic.Add32(y, oldY)
	}
	intrinsic.StoreVector(intrinsic.Address(&lanes[0]), x)
	intrinsic.StoreVector(intrinsic.Address(&lanes[4]), y)
	for i := range lanes {
		words[intrinsic.SHA256Lanes[i]-'0'] = uint64(lanes[i])
	}
}

func instructSHA1(words *[8]uint64, blocks []byte) {
	var lanes [8]uint32
	order, flip := swappedWords, 0
	if intrinsic.SHAReversed {
		order, flip = reversedBytes, 3
	}
	for i := range 5 {
		lanes[i^flip] = uint32(words[i])
	}
	abcd, e := vectorAt(&lanes[0]), vectorAt(&lanes[4])
	for ; len(blocks) > 0; blocks = blocks[64:] {
		w0, w1, w2, w3 := loadBlock(blocks, order)
		old, before := abcd, intrinsic.OrBits(intrinsic.ShiftLeft32(e, 2), intrinsic.ShiftRight32(e, 30))
		for i := range 20 {
			var next intrinsic.Vector
			switch {
			case i < 5:
				next = intrinsic.SHA1Rounds(abcd, before, w0, intrinsic.Spread32(sha1Stage0), 0)
			case i < 10:
				next = intrinsic.SHA1Rounds(abcd, before, w0, intrinsic.Spread32(sha1Stage1), 1)
			case i < 15:
				next = intrinsic.SHA1Rounds(abcd, before, w0, intrinsic.Spread32(sha1Stage2), 2)
			default:
				next = intrinsic.SHA1Rounds(abcd, before, w0, intrinsic.Spread32(sha1Stage3), 3)
			}
			abcd, before = next, abcd
			w0, w1, w2, w3 = w1, w2, w3, intrinsic.SHA1Schedule(w0, w1, w2, w3)
		}
		abcd = intrinsic.Add32(abcd, old)
		e = intrinsic.Add32(e, intrinsic.OrBits(intrinsic.ShiftLeft32(before, 30), intrinsic.ShiftRight32(before, 2)))
	}
	intrinsic.StoreVector(intrinsic.Address(&lanes[0]), abcd)
	intrinsic.StoreVector(intrinsic.Address(&lanes[4]), e)
	for i := range 5 {
		words[i] = uint64(lanes[i^flip])
	}
}
