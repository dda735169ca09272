package core

// The tests that speculative code makes of objects. None runs a program's code or throws.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// ViewMask is all ones until a buffer is first detached or resized, and then 0. Typed code masks a typed
// array's Length with it, and so needs no look at the buffer while no program has done either.
var ViewMask = ^uint32(0)

// PeekMethod returns what reading a key would give, or Hole if that would do more than read.
//
//quince:inline
func PeekMethod(v Value, key Key, cache *layout.Cache) Value {
	if intrinsic.Unlikely(!v.IsObject() || objectOf(v).Type != cache.NewType) {
		return peekAtSite(v, key, cache)
	}
	return cache.Value
}

// PeekStringMethod is PeekMethod for a string.
//
//quince:inline
func PeekStringMethod(s Value, key Key, cache *layout.Cache) Value {
	if intrinsic.Unlikely(cache.NewType == 0) {
		return peekAtSite(s, key, cache)
	}
	return cache.Value
}

// peekAtSite makes the cheap tests, which need no frame.
func peekAtSite(v Value, key Key, cache *layout.Cache) Value {
	if e := entryAt(cacheType(v), key, cache); e != nil && e.handler() == doConstant {
		return favour(cache, v, e)
	}
	return peekSlowly(v, key, cache)
}

//quince:cold
func peekSlowly(v Value, key Key, cache *layout.Cache) Value {
	if v.IsNullish() {
		return hole
	}
	var e entry
	if known := entryAt(cacheType(v), key, cache); known != nil {
		e = *known
	} else {
		prepareToCache()
		e = learn(v, key, cache)
	}
	switch e.handler() {
	case doInline, doOverflow, doConstant:
		return load(v, key, e)
	}
	return hole
}

// HasFields reports whether v is an object that has each of a group's keys as a data property in the
// inline slot that the group notes. The first object that has them all decides the slots for good.
//
// The group is a cache, followed by a 32-bit offset for each key. Its description is the count of its
// keys, a mask of those that must be writable, and the keys.
//
//quince:inline
func HasFields(v Value, group *layout.Cache, description uintptr) bool {
	if !v.IsObject() {
		return false
	}
	if t := objectOf(v).Type; intrinsic.Unlikely(t != group.Type) && t != group.NewType {
		return hasFieldsToo(objectOf(v), group, description)
	}
	return true
}

// hasFieldsToo makes the cheap tests, which need no frame.
func hasFieldsToo(o *layout.Object, group *layout.Cache, description uintptr) bool {
	if o.Type == group.Other {
		return false
	}
	e := sharedFor(o.Type, Key(description)) // no key has such bits
	if e.key != Key(description) || e.Type != o.Type || group.Site == 0 {
		return learnFields(o, group, description)
	}
	if e.how != doInline {
		group.Other = o.Type
		return false
	}
	group.Type, group.NewType = o.Type, group.Type
	return true
}

//quince:cold
func learnFields(o *layout.Object, group *layout.Cache, description uintptr) bool {
	prepareToCache()
	siteOf(group)
	e := sharedFor(o.Type, Key(description))
	e.Type, e.how, sharedUsed = o.Type, doUncached, true
	intrinsic.Init(&e.key, Key(description))
	if matchFields(o, group, description) {
		e.how = doInline
	}
	return e.how == doInline
}

func matchFields(o *layout.Object, group *layout.Cache, description uintptr) bool {
	s, header := shapeOf(o), intrinsic.Memory[uint64](description, 2)
	if s.Flags&(layout.ShapeDictionary|layout.ShapePrototype) != 0 || o.Kind() >= layout.FirstExoticKind {
		return false
	}
	keys := intrinsic.Memory[Key](description+16, int(header[0]))
	offsets := intrinsic.Memory[uint32](intrinsic.Address(group)+layout.CacheSize, len(keys))
	for i, key := range keys {
		p := findNamed(o, s, key)
		if p == 0 || p.has(layout.InOverflow|layout.IsAccessor|layout.IsLazy) || offsets[i] != 0 && offsets[i] != uint32(p.offset()) ||
			header[1]>>uint(i)&1 != 0 && (!p.has(layout.Writable) || p.rep() != layout.FieldBoxed) {
			return false
		}
	}
	for i, key := range keys {
		offsets[i] = uint32(findNamed(o, s, key).offset())
	}
	return true
}
