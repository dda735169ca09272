package core

// A property access is resolved once for each type of object, into an entry that says what to do.
// Entries are kept at three levels: a site's layout.Cache, which inline code reads; up to four in the
// site's record; and a megamorphic table keyed by type and key, which also serves computed keys.
//
// An entry that rests on a prototype, because it found the key there or relies on its absence, is never
// checked when it is used. Instead its site watches the key's bucket, and any change to that key on any
// prototype empties the bucket's sites. Megamorphic entries remember the bucket's version.
//
// All of this lies outside the heap. Words that may point into the nursery are logged and updated after
// the next minor collection; a major one, which moves old cells and frees shape ids, empties everything.

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

type entry struct {
	Type  uint32
	how   uint32 // a handler, and above it an offset or a dictionary's likely position
	value Value
}

// The handlers. Those from doConstant on rest on prototypes.
const (
	doInline = iota
	doOverflow
	doOwnAccessor // value has the details
	doTypedField  // likewise
	doDictionary  // for a store, value has the details that the property must have
	doArrayLength
	doStringLength
	doUncached
	doConstant
	doAccessor  // value is the getter or setter
	doHolder    // value is the prototype whose volatile property it is
	doAddInline // value has the new type
	doAddOverflow

	handlerBits = 4
)

func (e entry) handler() uint32 { return e.how & (1<<handlerBits - 1) }

func (e entry) operand() uintptr { return uintptr(e.how >> handlerBits) }

func newEntry(handler uint32, operand uintptr, value Value) entry {
	return entry{0, handler | uint32(operand)<<handlerBits, value}
}

type site struct {
	entries  [4]entry
	cache    uintptr
	next     uint32 // in the bucket that it watches
	count    uint8
	watching bool
}

type bucket struct{ first, version uint32 }

type sharedEntry struct {
	entry
	key             Key
	bucket, version uint32
}

const (
	maxSites    = 1 << 17
	megamorphic = 1 << 31 // in a Cache's Site, once its record is full
	bucketCount = 1 << 11
	sharedBits  = 14
	maxYoung    = 1024

	// What a megamorphic entry is for, as a difference from the type of its objects.
	forGet    = 0
	forTest   = 0x40 // whether a key is present, or whether an object is an instance of the key
	forSet    = 0x80
	forDefine = 0xC0
)

//quince:noroots
var sites [maxSites]site

//quince:noroots
var shared [1 << sharedBits]sharedEntry

var (
	lastSite   uint32
	sharedUsed bool
	buckets    [bucketCount]bucket

	young        [maxYoung]Value
	youngPlaces  [maxYoung]struct{ address, bits uintptr }
	youngCount   int
	sharedMisses int // that were not cached, for want of room in the log
)

func bucketOf(key Key) uint32 { return KeyHash(key) & (bucketCount - 1) }

//quince:inline always
func sharedFor(cellType uint32, key Key) *sharedEntry {
	return &shared[(uint64(key)^uint64(cellType)<<17)*0x9E3779B97F4A7C15>>(64-sharedBits)]
}

//quince:inline always
func (e *sharedEntry) holds(cellType uint32, key Key) bool {
	return e.key == key && e.Type == cellType && (e.handler() < doConstant || buckets[e.bucket].version == e.version)
}

// prepareToCache makes room for one entry. It may collect, so it comes before the entry is resolved.
func prepareToCache() {
	gc.AfterMinor, gc.AfterMajor = updateYoung, clearCaches
	if youngCount > maxYoung-4 || sharedMisses > 4*maxYoung {
		gc.Collect(false)
	}
	if lastSite == maxSites-1 {
		clearCaches()
	}
}

//quince:inline always
func mayBeYoung(v Value) bool {
	return v.IsCell() && intrinsic.Untag[layout.Header](v).Info&layout.Watched == 0
}

// keep stores a value outside the heap.
func keep(word *Value, v Value) {
	intrinsic.Init(word, v)
	if mayBeYoung(v) {
		young[youngCount] = v
		youngPlaces[youngCount].address = intrinsic.Address(word)
		youngPlaces[youngCount].bits = uintptr(v)
		youngCount++
	}
}

func updateYoung() {
	for i := range youngCount {
		if word := intrinsic.Pointer[uintptr](youngPlaces[i].address); *word == youngPlaces[i].bits {
			*word = uintptr(young[i])
		}
		young[i] = 0
	}
	youngCount, sharedMisses = 0, 0
}

func clearCaches() {
	for ; lastSite > 0; lastSite-- {
		s := &sites[lastSite]
		s.empty()
		intrinsic.Pointer[layout.Cache](s.cache).Site = 0
		s.watching = false
	}
	if sharedUsed {
		clear(intrinsic.Memory[uint64](intrinsic.Address(&shared), 4*len(shared)))
	}
	clearSlots()
	clear(buckets[:])
	clear(young[:youngCount])
	sharedUsed, youngCount, sharedMisses = false, 0, 0
}

func (s *site) empty() {
	cache := intrinsic.Pointer[layout.Cache](s.cache)
	cache.Type, cache.NewType, cache.Other = 0, 0, 0
	intrinsic.Init(&cache.Value, 0)
	for ; s.count > 0; s.count-- {
		s.entries[s.count-1].Type = 0
	}
}

func (b *bucket) invalidate() {
	for i := b.first; i != 0; i = sites[i].next {
		sites[i].empty()
		sites[i].watching = false
	}
	b.first = 0
	if b.version++; b.version == 0 {
		clearCaches()
	}
}

// invalidate forgets what rests on a key of any prototype.
func invalidate(key Key) { buckets[bucketOf(key)].invalidate() }

// invalidateAll forgets what rests on any prototype.
func invalidateAll() {
	for i := range buckets {
		buckets[i].invalidate()
	}
}

// siteOf returns the index of a cache's record, which it makes if need be.
func siteOf(cache *layout.Cache) uint32 {
	if cache.Site == 0 {
		lastSite++
		cache.Site = lastSite
		sites[lastSite].cache = intrinsic.Address(cache)
	}
	return cache.Site &^ megamorphic
}

func watch(index uint32, key Key) {
	if s := &sites[index]; !s.watching {
		b := &buckets[bucketOf(key)]
		s.next, s.watching, b.first = b.first, true, index
	}
}

// remember keeps an entry for a site, or with a nil cache in the megamorphic table. It reports whether
// the site took it.
func remember(cache *layout.Cache, key Key, e entry, purpose uint32) bool {
	if cache != nil && cache.Site&megamorphic == 0 {
		index := siteOf(cache)
		if s := &sites[index]; int(s.count) < len(s.entries) {
			kept := &s.entries[s.count]
			kept.Type, kept.how = e.Type, e.how
			keep(&kept.value, e.value)
			if s.count++; e.handler() >= doConstant {
				watch(index, key)
			}
			return true
		}
		cache.Site |= megamorphic
	}
	share(key, key, e, purpose)
	return false
}

// share puts an entry, which may rest on a watched key, in the megamorphic table.
func share(key, watched Key, e entry, purpose uint32) {
	if youngCount > maxYoung*3/4 {
		sharedMisses++
		return
	}
	kept := sharedFor(e.Type^purpose, key)
	kept.Type, kept.how, kept.bucket = e.Type^purpose, e.how, bucketOf(watched)
	kept.version = buckets[kept.bucket].version
	keep(&kept.value, e.value)
	keep((*Value)(&kept.key), Value(key))
	sharedUsed = true
}

const stringType = 1

// cacheType returns the type of an object, or a number that stands for a primitive's prototype.
//
//quince:inline always
func cacheType(v Value) uint32 {
	switch {
	case v.IsObject():
		return objectOf(v).Type
	case v.IsString():
		return stringType
	case v.IsNumber():
		return 2
	case v.IsNullish():
		return 3
	}
	return uint32(v.Tag() & 15)
}
