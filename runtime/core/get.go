package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// GetNamed reads a property whose key is no index.
//
//quince:inline
func GetNamed(v Value, key Key, cache *layout.Cache) Value {
	if intrinsic.Unlikely(!v.IsObject() || objectOf(v).Type != cache.Type) {
		return getAtSite(v, key, cache)
	}
	return *intrinsic.At[Value](objectOf(v), uintptr(cache.Offset))
}

// GetMethod is GetNamed for a property that is likely to be a prototype's or a built-in's.
//
//quince:inline
func GetMethod(v Value, key Key, cache *layout.Cache) Value {
	if intrinsic.Unlikely(!v.IsObject() || objectOf(v).Type != cache.NewType) {
		return getAtSite(v, key, cache)
	}
	return cache.Value
}

// GetStringMethod is GetMethod for a string.
//
//quince:inline
func GetStringMethod(s Value, key Key, cache *layout.Cache) Value {
	if intrinsic.Unlikely(cache.NewType == 0) {
		return getAtSite(s, key, cache)
	}
	return cache.Value
}

// HasTypedLength reports whether the length of a typed array is the built-in accessor's.
//
//quince:inline
func HasTypedLength(array Value, cache *layout.Cache) bool {
	return IsOriginal(array, lengthKey(), intrinsic.Builtin("get:%TypedArray%.prototype.length"), cache)
}

// GetLength is GetNamed for length.
//
//quince:inline
func GetLength(v Value, cache *layout.Cache) Value {
	if Is(v, layout.KindArray) && int32(ArrayOf(v).Length) >= 0 {
		return layout.Int(int32(ArrayOf(v).Length))
	}
	return getOtherLength(v, cache)
}

func getOtherLength(v Value, cache *layout.Cache) Value {
	if v.IsString() {
		return layout.Int(int32(text.Length(v)))
	}
	if IsTypedArray(v) && HasTypedLength(v, &typedLengthCaches[KindOf(v)-layout.FirstTypedKind]) {
		return Integer(TypedLength(TypedOf(v)))
	}
	return getAtSite(v, lengthKey(), cache)
}

//quince:noroots
var typedLengthCaches [layout.LastTypedKind - layout.FirstTypedKind + 1]layout.Cache

// IsOriginal reports whether reading a key of an object gives a certain built-in, without running a
// program's code. The cache is a variable of the caller's, used for this key only.
//
//quince:inline
func IsOriginal(object Value, key Key, original Value, cache *layout.Cache) bool {
	if intrinsic.Unlikely(objectOf(object).Type != cache.NewType) {
		return isOriginalSlowly(object, key, original, cache)
	}
	return cache.Value == original
}

// isOriginalSlowly takes a getter for the value of its property.
func isOriginalSlowly(object Value, key Key, original Value, cache *layout.Cache) bool {
	prepareToCache()
	switch e := resolveGet(object, key); e.handler() {
	case doConstant, doAccessor:
		watch(siteOf(cache), key)
		cache.NewType = objectOf(object).Type
		keep(&cache.Value, e.value)
		return e.value == original
	}
	return Peek(object, key) == original
}

// getAtSite makes the cheap tests that inline code has no room for. It needs no frame for them.
// Objects of one type tend to come in runs, so what it finds goes into the cache for the next time.
func getAtSite(v Value, key Key, cache *layout.Cache) Value {
	var t uint32
	if v.IsObject() {
		o := objectOf(v)
		if t = o.Type; o.Type == cache.Other {
			return *intrinsic.At[Value](o.Overflow, uintptr(cache.Offset))
		}
		if o.Type == cache.NewType {
			return cache.Value
		}
		if s := slotFor(cache, o.Type); s.Type == o.Type && cache.Site != 0 { // without one, nothing would empty the cache
			if s.offset < 0 {
				cache.Type, cache.Other, cache.Offset = 0, o.Type, uint32(-s.offset)
				return *intrinsic.At[Value](o.Overflow, uintptr(cache.Offset))
			}
			cache.Type, cache.Other, cache.Offset = o.Type, 0, uint32(s.offset)
			return *intrinsic.At[Value](o, uintptr(cache.Offset))
		}
	} else if t = cacheType(v); t == stringType && cache.NewType == stringType {
		return cache.Value
	}
	e := entryAt(t, key, cache)
	switch {
	case e == nil:
		return getMissed(v, key, cache)
	case e.handler() == doConstant:
		return favour(cache, v, e)
	case e.handler() <= doOverflow:
		return getAndNote(v, key, cache, *e)
	case e.handler() == doAccessor:
		return callAccessor(e.value, v, 0, undefined)
	}
	return loadIndirectly(v, key, *e)
}

// favour returns a constant, and lets the site's inline path serve it from now on if the site is watched already.
//
//quince:inline always
func favour(cache *layout.Cache, v Value, e *entry) Value {
	if cache.NewType != 0 && v.IsObject() && (e.value == cache.Value || !mayBeYoung(e.value)) {
		cache.NewType = objectOf(v).Type
		intrinsic.Init(&cache.Value, e.value)
	}
	return e.value
}

//quince:cold
func getAndNote(v Value, key Key, cache *layout.Cache, e entry) Value {
	noteSlot(cache, key, e)
	return load(v, key, e)
}

// entryAt returns what a site has learnt about a type, or nil.
//
//quince:inline always
func entryAt(t uint32, key Key, cache *layout.Cache) *entry {
	if cache.Site&megamorphic != 0 {
		if s := sharedFor(t, key); s.holds(t, key) {
			return &s.entry
		}
		return nil
	}
	switch entries := &sites[cache.Site].entries; t {
	case entries[0].Type:
		return &entries[0]
	case entries[1].Type:
		return &entries[1]
	case entries[2].Type:
		return &entries[2]
	case entries[3].Type:
		return &entries[3]
	}
	return nil
}

// Get reads a property of any value (GetV).
func Get(v Value, key Key) Value {
	if IsIndex(key) {
		return getByIndex(v, uint32(key))
	}
	t := cacheType(v)
	if s := sharedFor(t, key); s.holds(t, key) {
		return load(v, key, s.entry)
	}
	return getUnshared(v, key)
}

// getUnshared keeps the keys of dictionaries, which are many, out of the megamorphic table.
func getUnshared(v Value, key Key) Value {
	if v.IsObject() && isPlainDictionary(objectOf(v)) {
		return getFromDictionary(v, v, key, 0)
	}
	return getMissed(v, key, nil)
}

//quince:inline
func isPlainDictionary(o *layout.Object) bool {
	return o.Kind() < layout.FirstExoticKind && shapeOf(o).Flags&(layout.ShapeDictionary|layout.ShapePrototype) == layout.ShapeDictionary
}

//quince:inline always
func load(v Value, key Key, e entry) Value {
	switch e.handler() {
	case doInline:
		return *intrinsic.At[Value](objectOf(v), e.operand())
	case doConstant:
		return e.value
	case doOverflow:
		return *intrinsic.At[Value](objectOf(v).Overflow, e.operand())
	case doAccessor:
		return callAccessor(e.value, v, 0, undefined)
	}
	return loadIndirectly(v, key, e)
}

func loadIndirectly(v Value, key Key, e entry) Value {
	switch e.handler() {
	case doDictionary:
		return getFromDictionary(v, v, key, int(e.operand()))
	case doHolder:
		return getFromDictionary(v, e.value, key, int(e.operand()))
	case doOwnAccessor:
		return callGetter(FieldValue(v, layout.Details(e.value)), v)
	case doArrayLength:
		return Integer(int(ArrayOf(v).Length))
	case doStringLength:
		return layout.Int(int32(text.Length(v)))
	}
	return getUncached(v, key)
}

// findHinted is findEntry with a guess at the answer.
//
//quince:inline
func findHinted(d *layout.Counted, key Key, hint int) int {
	if hint < int(d.Count) && Items(d)[hint] == Value(key) {
		return hint
	}
	return findEntry(d, key)
}

func getFromDictionary(receiver, holder Value, key Key, hint int) Value {
	d := objectOf(holder).Overflow
	at := findHinted(d, key, hint)
	switch {
	case at == 0:
		return GetFor(ShapeOf(holder).Prototype, key, receiver)
	case layout.Details(Items(d)[at+2])&(layout.IsAccessor|layout.IsLazy) == 0:
		return Items(d)[at+1]
	case layout.Details(Items(d)[at+2])&layout.IsAccessor != 0:
		return callGetter(Items(d)[at+1], receiver)
	}
	return GetFor(holder, key, receiver)
}

func hintOf(p place) uintptr {
	if p == 0 || p.entry() >= 1<<(32-handlerBits) {
		return 0
	}
	return uintptr(p.entry())
}

//quince:cold
func getMissed(v Value, key Key, cache *layout.Cache) Value {
	if v.IsNullish() {
		throwNullishRead(v, KeyValue(key))
	}
	prepareToCache()
	e := learn(v, key, cache)
	if e.how == uncachedOnce {
		return getUncached(v, key)
	}
	return load(v, key, e)
}

// learn resolves a read, and remembers how if it can. It comes after prepareToCache.
func learn(v Value, key Key, cache *layout.Cache) entry {
	e := resolveGet(v, key)
	if e.how == uncachedOnce {
		return e
	}
	if e.Type = cacheType(v); remember(cache, key, e, forGet) && (v.IsObject() || v.IsString() && e.handler() == doConstant) {
		switch e.handler() {
		case doInline:
			cache.Type, cache.Other, cache.Offset = e.Type, 0, uint32(e.operand())
		case doConstant:
			cache.NewType = e.Type
			keep(&cache.Value, e.value)
		}
	}
	return e
}

// uncachedOnce is the entry of an access that changes what the next one will find.
const uncachedOnce = doUncached | 1<<handlerBits

// isExotic reports whether o, whose shape is s, does more for a named key than look in its storage.
func isExotic(o *layout.Object, s *layout.Shape, key Key) bool {
	switch kind := o.Kind(); {
	case kind == layout.KindArray, kind == layout.KindStringObject:
		return key == lengthKey()
	case s.Flags&layout.ShapeLazyFunction != 0:
		return key == lengthKey() || key == nameKey() || key == prototypeKey()
	}
	return isProxyKind(o.Kind()) || endsLookup(o, key)
}

func fieldEntry(p place) entry {
	if p.has(layout.InOverflow) {
		return newEntry(doOverflow, p.offset(), 0)
	}
	return newEntry(doInline, p.offset(), 0)
}

// resolveGet says how to read a named key of a value. It neither allocates nor changes anything.
func resolveGet(v Value, key Key) entry {
	holder := v
	if !v.IsObject() {
		if v.IsString() && key == lengthKey() {
			return entry{how: doStringLength}
		}
		holder = primitivePrototype(v)
	}
	for ; holder != null; holder = ShapeOf(holder).Prototype {
		o, s := objectOf(holder), ShapeOf(holder)
		if isExotic(o, s, key) {
			if holder == v && o.Kind() == layout.KindArray {
				return entry{how: doArrayLength}
			}
			return entry{how: doUncached}
		}
		switch p := findNamed(o, s, key); {
		case s.Flags&(layout.ShapeDictionary|layout.ShapePrototype) == layout.ShapeDictionary:
			return newEntry(doDictionary, hintOf(p), 0)
		case p == 0:
		case p.has(layout.IsLazy):
			return entry{how: uncachedOnce}
		case s.Flags&layout.ShapePrototype == 0:
			if p.has(layout.IsAccessor) {
				return newEntry(doOwnAccessor, 0, Value(p))
			}
			return fieldEntry(p)
		case p.has(layout.IsVolatile):
			return newEntry(doHolder, hintOf(p), holder)
		case !p.has(layout.IsAccessor):
			return newEntry(doConstant, 0, *p.in(o))
		case accessorOf(*p.in(o)).Getter != undefined:
			return newEntry(doAccessor, 0, accessorOf(*p.in(o)).Getter)
		default:
			return newEntry(doConstant, 0, undefined)
		}
	}
	return newEntry(doConstant, 0, undefined)
}

// Peek returns the value of a data property, own or inherited, or else undefined. It runs no program's code.
func Peek(object Value, key Key) Value {
	for ; object != null && !IsProxy(object); object = ShapeOf(object).Prototype {
		if v, attributes := ownProperty(objectOf(object), key, true); attributes&layout.IsAccessor != 0 {
			break
		} else if v != hole {
			return v
		}
	}
	return undefined
}

// GetGlobal reads a property of the global object as a variable.
//
//quince:inline
func GetGlobal(key Key, cache *layout.Cache, underTypeof bool) Value {
	if cache.NewType != 0 {
		return cache.Value
	}
	return getGlobalSlowly(key, cache, underTypeof)
}

func getGlobalSlowly(key Key, cache *layout.Cache, underTypeof bool) Value {
	global := intrinsic.Builtin("%names%global")
	known := &sites[cache.Site&^megamorphic].entries[0]
	if known.Type != 0 && known.handler() >= doConstant || HasProperty(global, key) {
		return getAtSite(global, key, cache)
	}
	if !underTypeof {
		ThrowReferenceError("%s is not defined", Value(key))
	}
	return undefined
}
