// Package digest computes MD5 (RFC 1321), SHA-1 and SHA-2 (FIPS 180-4) over streams of bytes. It is
// written in the runtime's subset of Go and imports only intrinsic.
package digest

// Algorithm names a hash function.
type Algorithm uint8

// The algorithms.
const (
	MD5 Algorithm = iota
	SHA1
	SHA224
	SHA256
	SHA384
	SHA512
)

var sizes = [...]uint8{MD5: 16, SHA1: 20, SHA224: 28, SHA256: 32, SHA384: 48, SHA512: 64}

// Size returns the length of a digest in bytes.
func (a Algorithm) Size() int { return int(sizes[a]) }

// BlockSize returns the length of a block in bytes, which HMAC needs.
func (a Algorithm) BlockSize() int { return 16 * a.wordSize() }

func (a Algorithm) wordSize() int {
	if a >= SHA384 {
		return 8
	}
	return 4
}

// State is a hash in progress. It has no pointers and may be copied. Reset prepares it.
type State struct {
	words     [8]uint64
	length    uint64
	pending   [128]byte
	algorithm Algorithm
}

// Algorithm returns what the state was last reset to.
func (s *State) Algorithm() Algorithm { return s.algorithm }

// Reset starts a hash of no bytes.
func (s *State) Reset(a Algorithm) {
	s.algorithm, s.length = a, 0
	switch a {
	case MD5, SHA1:
		s.words = [8]uint64{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0}
	case SHA224, SHA384: // only the lower half of a word counts where words have 32 bits
		copy(s.words[:], squareRoots[8:])
	case SHA256:
		for i := range s.words {
			s.words[i] = squareRoots[i] >> 32
		}
	case SHA512:
		copy(s.words[:], squareRoots[:])
	}
}

// Write adds data to the hash.
func (s *State) Write(data []byte) {
	size := s.algorithm.BlockSize()
	held := int(s.length) & (size - 1)
	s.length += uint64(len(data))
	if held > 0 {
		taken := copy(s.pending[held:size], data)
		if held+taken < size {
			return
		}
		s.compress(s.pending[:size])
		data = data[taken:]
	}
	whole := len(data) &^ (size - 1)
	s.compress(data[:whole])
	copy(s.pending[:], data[whole:])
}

func (s *State) compress(blocks []byte) {
	for ; len(blocks) > 0; blocks = blocks[s.algorithm.BlockSize():] {
		switch {
		case s.algorithm == MD5:
			compressMD5(&s.words, blocks)
		case s.algorithm >= SHA384:
			compressSHA512(&s.words, blocks)
		case s.algorithm == SHA1 && hasInstructions:
			instructSHA1(&s.words, blocks)
			return
		case s.algorithm == SHA1:
			compressSHA1(&s.words, blocks)
		case hasInstructions:
			instructSHA256(&s.words, blocks)
			return
		default:
			compressSHA256(&s.words, blocks)
		}
	}
}

// AppendSum appends the digest of what has been written, and leaves the state as it is.
func (s *State) AppendSum(dst []byte) []byte {
	a, final := s.algorithm, *s
	word, lengthSize := a.wordSize(), 2*a.wordSize()
	var padding [128 + 16]byte
	padding[0] = 0x80
	count := (-int(s.length)-lengthSize-1)&(a.BlockSize()-1) + 1 + lengthSize
	for i := range 8 {
		padding[count-8+i] = a.byteOf(s.length*8, 8, i)
	}
	final.Write(padding[:count])
	for i := range a.Size() {
		dst = append(dst, a.byteOf(final.words[i/word], word, i%word))
	}
	return dst
}

// byteOf returns the ith byte of a number of that size, in the algorithm's byte order.
func (a Algorithm) byteOf(n uint64, size, i int) byte {
	if a != MD5 {
		i = size - 1 - i
	}
	return byte(n >> uint(8*i))
}

func bigEndian32(b []byte) uint32 {
	return uint32(b[0])<<24 | uint32(b[1])<<16 | uint32(b[2])<<8 | uint32(b[3])
}

func left32(x uint32, n uint) uint32  { return x<<n | x>>(32-n) }
func right32(x uint32, n uint) uint32 { return x>>n | x<<(32-n) }
func right64(x uint64, n uint) uint64 { return x>>n | x<<(64-n) }

func accumulate(words *[8]uint64, results [8]uint64) {
	for i := range words {
		words[i] += results[i]
	}
}
