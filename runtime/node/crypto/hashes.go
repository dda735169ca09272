// Package crypto has the primitives of node:crypto. The state of a hash is a Uint8Array that holds a
// digest.State. It imports core, text, sys, digest, node, buffer and typedarray.
package crypto

import (
	"quince/runtime/core"
	"quince/runtime/digest"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/node/buffer"
	"quince/runtime/sys"
	"quince/runtime/typedarray"
)

// Value is a JavaScript value.
type Value = layout.Value

// A hash that is keyed is an HMAC (RFC 2104). Its outer state has had only the key.
type hash struct {
	inner, outer digest.State
	keyed        bool
}

func hashOf(state Value) *hash {
	return intrinsic.At[hash](core.TypedOf(state).Contents, layout.ItemsOffset)
}

var pair [2]hash

func (h *hash) setKey(key []byte) {
	algorithm := h.inner.Algorithm()
	var pad [128]byte
	if len(key) > algorithm.BlockSize() {
		h.inner.Write(key)
		key = h.inner.AppendSum(nil)
		h.inner.Reset(algorithm)
	}
	copy(pad[:], key)
	for i := range len(pad) {
		pad[i] ^= 0x36
	}
	h.inner.Write(pad[:algorithm.BlockSize()])
	for i := range len(pad) {
		pad[i] ^= 0x36 ^ 0x5C
	}
	h.outer.Reset(algorithm)
	h.outer.Write(pad[:algorithm.BlockSize()])
	h.keyed = true
}

// sum writes the digest over a slice with room for it.
func (h *hash) sum(room []byte) []byte {
	sum := h.inner.AppendSum(room[:0])
	if !h.keyed {
		return sum
	}
	outer := h.outer
	outer.Write(sum)
	return outer.AppendSum(room[:0])
}

// hasAsked says that the processor has been asked for its instructions, which is slow in a virtual machine.
var hasAsked bool

// NewHash starts a hash with a digest.Algorithm, or an HMAC if there is a key.
//
//quince:primitive
func NewHash(algorithm int32, key Value) Value {
	state := typedarray.NewBytes(int(intrinsic.Address(&pair[1]) - intrinsic.Address(&pair[0])))
	if !hasAsked {
		if hasAsked = true; sys.HasSHA() {
			digest.UseInstructions()
		}
	}
	if hashOf(state).inner.Reset(digest.Algorithm(algorithm)); key != layout.Undefined {
		hashOf(state).setKey(node.Bytes(key))
	}
	return state
}

// UpdateHash adds bytes, or a string in UTF-8.
//
//quince:primitive
func UpdateHash(state, data Value) { hashOf(state).inner.Write(node.Bytes(data)) }

var sumRoom [64]byte

// HashSum returns the digest so far, in a Buffer.
//
//quince:primitive
func HashSum(state Value) Value { return buffer.Copy(hashOf(state).sum(sumRoom[:])) }

// StretchKey is PBKDF2 (RFC 8018), given a new HMAC that has the password for its key.
//
//quince:primitive
func StretchKey(state, salt Value, rounds, length int) Value {
	key := buffer.NewBuffer(length)
	for out, block := node.Bytes(key), uint32(1); len(out) > 0; block++ {
		h, number := *hashOf(state), [4]byte{byte(block >> 24), byte(block >> 16), byte(block >> 8), byte(block)}
		h.inner.Write(node.Bytes(salt))
		h.inner.Write(number[:])
		part := out[:min(len(out), h.inner.Algorithm().Size())]
		clear(part)
		for range rounds {
			sum := h.sum(sumRoom[:])
			for i := range part {
				part[i] ^= sum[i]
			}
			h.inner = hashOf(state).inner
			h.inner.Write(sum)
		}
		out = out[len(part):]
	}
	return key
}

// SameBytes compares two views of one length, in a time that does not depend on their contents.
//
//quince:primitive
func SameBytes(a, b Value) bool {
	others, differences := node.Bytes(b), byte(0)
	for i, c := range node.Range(a, 0, len(others)) {
		differences |= c ^ others[i]
	}
	return differences == 0
}

var stateKey Value

// SetHashState keeps a state in an object, out of programs' reach.
//
//quince:primitive
func SetHashState(object, state Value) { core.Put(object, core.HiddenKey(&stateKey), state, 0) }

// HashState returns what SetHashState kept, or undefined.
//
//quince:primitive
func HashState(v Value) Value {
	if state := core.GetHidden(v, core.HiddenKey(&stateKey)); state != layout.Hole {
		return state
	}
	return layout.Undefined
}
