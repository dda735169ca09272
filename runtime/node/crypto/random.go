package crypto

import (
	"quince/runtime/chacha"
	"quince/runtime/intrinsic"
	"quince/runtime/node"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// Small requests share a call of the system. Bytes are wiped as they are handed out.
var (
	pool   [4096]byte
	pooled int
)

func random(into []byte) {
	if len(into) > len(pool)/8 { // the kernel makes its own stream the same way, but with no vectors
		var key [8]uint32
		random(intrinsic.Memory[byte](intrinsic.Address(&key), 32))
		chacha.Fill(into, &key)
		clear(key[:])
		into = into[len(into)/chacha.Stride*chacha.Stride:]
	}
	if len(into) > pooled {
		sys.Random(pool[:])
		pooled = len(pool)
	}
	pooled -= len(into)
	copy(into, pool[pooled:])
	clear(pool[pooled:][:len(into)])
}

//quince:primitive
func FillRandom(view Value, offset, length int) { random(node.Range(view, offset, length)) }

// RandomBelow returns an integer under a limit that is at most 2^48, each as likely as any other.
//
//quince:primitive
func RandomBelow(limit int) int {
	for {
		var bytes [6]byte
		random(bytes[:])
		n := 0
		for i := range len(bytes) {
			n = n<<8 | int(bytes[i])
		}
		if n < 1<<48-1<<48%limit {
			return n % limit
		}
	}
}

// NewUUID returns a random one, of version 4 (RFC 9562).
//
//quince:primitive
func NewUUID() Value {
	const digits, places = "0123456789abcdef", "\x00\x02\x04\x06\x09\x0b\x0e\x10\x13\x15\x18\x1a\x1c\x1e\x20\x22"
	var bytes [len(places)]byte
	random(bytes[:])
	bytes[6], bytes[8] = 0x40|bytes[6]&0x0F, 0x80|bytes[8]&0x3F
	v := text.New(36, false)
	uuid := v.Latin1()
	uuid[8], uuid[13], uuid[18], uuid[23] = '-', '-', '-', '-'
	for i, b := range bytes[:] {
		uuid[places[i]], uuid[places[i]+1] = digits[b>>4], digits[b&15]
	}
	return v.Finish(len(uuid))
}
