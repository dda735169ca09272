// Package collections is Map and Set, their iterators, and the ordered hash table under them. It
// imports core, text and sys.
package collections

// Entries lie in order of insertion, and those of a bucket are chained through links. A deleted entry
// leaves its chain at once and keeps its position, with Hole for a key, until the table is rebuilt.
//
// Keys are made canonical first, so that only long strings and BigInts need more than a comparison of
// bits. Hashes never depend on addresses. They start out cheap and fixed; a table that grows a chain too
// long for chance switches to hashes with a random seed, so no choice of keys makes it quadratic.

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

const (
	undefined = layout.Undefined
	hole      = layout.Hole
)

//quince:kind KindMap KindSet
type table struct {
	layout.Object
	entries *layout.Counted // for each its key, and in a Map its value; nil while the capacity is 0
	index   *layout.Counted // the links, one for each entry, then twice as many buckets
	epoch   *epoch          // nil until something iterates

	capacity, used uint32 // used counts deleted entries too
	size           uint32
	first          uint32 // no entry before it is live
	shift          uint8  // from a hash to its bucket
	wide           uint8  // 1 if entries have values
	seeded         bool
}

const tableWords = 8

// A link has an entry's hash, and one more than the position of the next in its bucket, or 0.
type link struct{ hash, next uint32 }

const (
	leastCapacity = 4
	mostCapacity  = 1 << 24 // V8's
	longestChain  = 24
)

func tableOf(object Value) *table { return intrinsic.Untag[table](object) }

//quince:inline always
func (t *table) key(i uint32) *Value {
	return intrinsic.At[Value](t.entries, layout.ItemsOffset+8*uintptr(i)<<(t.wide&1))
}

// value is for the entries of a Map.
//
//quince:inline always
func (t *table) value(i uint32) *Value {
	return intrinsic.At[Value](t.entries, layout.ItemsOffset+16*uintptr(i)+8)
}

//quince:inline always
func (t *table) link(i uint32) *link {
	return intrinsic.At[link](t.index, layout.ItemsOffset+8*uintptr(i))
}

//quince:inline always
func (t *table) bucket(hash uint32) *uint32 {
	return intrinsic.At[uint32](t.index, layout.ItemsOffset+8*uintptr(t.capacity)+4*uintptr(hash>>(t.shift&31)))
}

const golden = 0x9E3779B97F4A7C15

// hashOf returns the canonical form of a key, and a hash whose top bits are the best.
//
//quince:inline always
func (t *table) hashOf(key Value) (Value, uint32) {
	if !t.seeded {
		switch tag := key.Tag(); {
		case tag-layout.TagInt <= layout.TagShort-layout.TagInt:
			return key, uint32(uint64(key) * golden >> 32)
		case tag == layout.TagObject:
			return key, core.IdentityHash(key) << layout.HashShift
		case tag == layout.TagString:
			return key, text.Hash(key) * (golden >> 32)
		case key.IsDouble():
			if i := int32(core.Float(key)); float64(i) == core.Float(key) {
				return layout.Int(i), uint32(uint64(layout.Int(i)) * golden >> 32)
			}
		}
	}
	return t.hashSlowly(key)
}

// canonical gives each number one form. -0 becomes 0.
func canonical(key Value) Value {
	if !key.IsDouble() {
		return key
	}
	x := core.Float(key)
	if i := int32(x); float64(i) == x {
		return layout.Int(i)
	}
	return core.Canonical(x)
}

var seed [2]uint64

func (t *table) hashSlowly(key Value) (Value, uint32) {
	key = canonical(key)
	var h uint64
	switch key.Tag() {
	case layout.TagObject, layout.TagSymbol:
		return key, core.IdentityHash(key) << layout.HashShift
	case layout.TagString:
		v := text.ViewOf(key)
		for i := range v.Length {
			h = t.mix(h, uint64(v.At(i)))
		}
	case layout.TagBigInt:
		cell := intrinsic.Untag[layout.Counted](key)
		h = uint64(cell.Aux)
		for _, limb := range intrinsic.Items[uint64](cell, layout.ItemsOffset, int(cell.Count)) {
			h = t.mix(h, limb)
		}
	default:
		h = t.mix(0, uint64(key))
	}
	return key, uint32(t.mix(h, 1) >> 32)
}

//quince:inline
func (t *table) mix(h, word uint64) uint64 {
	x, y := h^word^0xD6E8FEB86659FD93, uint64(golden)
	if t.seeded {
		x, y = x^seed[0], seed[1]
	}
	return x*y ^ intrinsic.MulHigh64(x, y)
}

// probe returns one more than the position of a canonical key, or 0. The table has some capacity.
//
//quince:inline always
func (t *table) probe(key Value, hash uint32) uint32 {
	for at := *t.bucket(hash); at != 0; at = t.link(at - 1).next {
		if other := *t.key(at - 1); other == key || t.link(at-1).hash == hash && sameContents(key, other) {
			return at
		}
	}
	return 0
}

//quince:cold
func sameContents(a, b Value) bool {
	if a.Tag() == layout.TagString && b.Tag() == layout.TagString {
		return text.Equal(a, b)
	}
	return core.StrictEqual(a, b)
}

// find is probe for any key and table.
//
//quince:inline always
func (t *table) find(key Value) uint32 {
	if t.size == 0 {
		return 0
	}
	return t.probe(t.hashOf(key))
}

func (t *table) has(key Value) bool { return t.find(key) != 0 }

// insert returns the position of a key, which it adds if need be. A new entry's value is for the caller to set.
//
//quince:inline always
func (t *table) insert(key Value) uint32 {
	key, hash := t.hashOf(key)
	if t.size != 0 {
		if at := t.probe(key, hash); at != 0 {
			return at - 1
		}
	}
	return t.add(key, hash)
}

func (t *table) add(key Value, hash uint32) uint32 {
	if t.used == t.capacity {
		t.grow()
	}
	i, bucket := t.used, t.bucket(hash)
	*t.key(i), *t.link(i) = key, link{hash, *bucket}
	*bucket = i + 1
	t.used, t.size = i+1, t.size+1
	if i&7 == 7 && !t.seeded && t.isLongChain(i+1) {
		t.reseed()
	}
	return i
}

func (t *table) isLongChain(at uint32) bool {
	length := 0
	for ; at != 0; at = t.link(at - 1).next {
		length++
	}
	return length > longestChain
}

//quince:cold
func (t *table) reseed() {
	if seed[1] == 0 {
		sys.Random(intrinsic.Memory[byte](intrinsic.Address(&seed), 16))
		seed[1] |= 1
	}
	t.seeded = true
	clear(intrinsic.Items[uint64](t.index, layout.ItemsOffset, int(t.index.Count)))
	for i := range t.used {
		if key := *t.key(i); key != hole {
			_, hash := t.hashSlowly(key)
			*t.link(i) = link{hash, *t.bucket(hash)}
			*t.bucket(hash) = i + 1
		}
	}
}

//quince:cold
func (t *table) grow() {
	capacity := t.capacity
	switch {
	case t.size == mostCapacity && t.wide == 1:
		core.ThrowRangeError("Map maximum size exceeded")
	case t.size == mostCapacity:
		core.ThrowRangeError("Set maximum size exceeded")
	case t.size < capacity/2:
	case capacity <= 1<<10 && t.size == capacity:
		capacity *= 4
	default:
		capacity *= 2
	}
	t.rebuild(t, max(capacity, leastCapacity))
}

// rebuild gives t the live entries of a table, which may be itself, in new cells.
func (t *table) rebuild(from *table, capacity uint32) {
	if from == t && t.epoch != nil && t.size != t.used {
		t.endEpoch(t.deleted(), false)
	}
	wide := t.wide & 1
	entries := core.NewList(int(capacity << wide))
	index := gc.NewCounted(uint32(layout.KindWords), 2*capacity, 16*uintptr(capacity))
	if from.size != 0 {
		// Allocating the index may have made the entries old, so these stores take the barrier.
		items, links := core.Items(entries), intrinsic.Items[link](index, layout.ItemsOffset, int(capacity))
		buckets := intrinsic.Items[uint32](index, layout.ItemsOffset+8*uintptr(capacity), 2*int(capacity))
		shift, n := uint(intrinsic.LeadingZeros32(capacity))&31, uint32(0)
		for i := from.first; i < from.used; i++ {
			if key := *from.key(i); key != hole {
				if items[n<<wide] = key; wide == 1 {
					items[2*n+1] = *from.value(i)
				}
				hash := from.link(i).hash
				links[n] = link{hash, buckets[hash>>shift]}
				n++
				buckets[hash>>shift] = n
			}
		}
	}
	t.entries, t.index, t.seeded = entries, index, from.seeded
	t.capacity, t.size, t.used, t.first = capacity, from.size, from.size, 0
	t.shift = uint8(intrinsic.LeadingZeros32(capacity))
}

func (t *table) remove(key Value) bool {
	if t.size == 0 {
		return false
	}
	key, hash := t.hashOf(key)
	at := t.probe(key, hash)
	if at == 0 {
		return false
	}
	from := t.bucket(hash)
	for *from != at {
		from = &t.link(*from - 1).next
	}
	*from = t.link(at - 1).next
	intrinsic.Init(t.key(at-1), hole)
	if t.wide == 1 {
		intrinsic.Init(t.value(at-1), undefined)
	}
	for t.first < t.used && *t.key(t.first) == hole {
		t.first++
	}
	if t.size--; t.size < t.capacity/16 && t.capacity > 64 {
		t.rebuild(t, t.capacity/4)
	}
	return true
}

func (t *table) clear() {
	if t.epoch != nil && t.used != 0 {
		t.endEpoch(nil, true)
	}
	t.entries, t.index = nil, nil
	t.capacity, t.used, t.size, t.first = 0, 0, 0, 0
}
