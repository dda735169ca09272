package crypto

import (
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
	if len(into) > len(pool)/8 {
		sys.Random(into)
		return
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
	const form, digits = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx", "0123456789abcdef"
	var uuid [len(form)]byte
	random(uuid[:])
	for i := range len(form) {
		switch form[i] {
		case 'x':
			uuid[i] = digits[uuid[i]&15]
		case 'y':
			uuid[i] = digits[8|uuid[i]&3]
		default:
			uuid[i] = form[i]
		}
	}
	return text.FromLatin1(uuid[:])
}
