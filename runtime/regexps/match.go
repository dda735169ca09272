package regexps

// match, matchAll, search and split.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/regexp"
	"quince/runtime/text"
)

// readFlags returns the flags property of any object, as text and as the bits of the letters in it.
func readFlags(object Value) (letters Value, flags regexp.Flags) {
	letters = core.ToString(get(object, intrinsic.Text("flags")))
	for i := range len(regexp.FlagLetters) {
		if text.Index(letters, text.FromUnit(uint16(regexp.FlagLetters[i])), 0) >= 0 {
			flags |= 1 << uint(i)
		}
	}
	return letters, flags
}

// passEmpty returns the text that a result of exec matched, and moves lastIndex on if there is none.
func passEmpty(object, s, result Value, flags regexp.Flags) Value {
	matched := core.ToString(core.GetAt(result, 0))
	if matched == layout.EmptyString {
		setLastIndex(object, advance(text.ViewOf(s), lastIndex(object), flags.ByCodePoint()))
	}
	return matched
}

//quince:method RegExp.prototype.@match 1
func Match(this, subject Value) Value {
	requireObject(this, "RegExp.prototype.@@match")
	s := core.ToString(subject)
	if !isUnpatched(this) {
		return matchSlowly(this, s)
	}
	p, v := patternOf(this), text.ViewOf(s)
	if !p.is(regexp.Global) {
		return Exec(this, s)
	}
	setLastIndex(this, 0)
	if !p.find(s, v, 0, p.is(regexp.Sticky)) {
		return null
	}
	matches := core.NewEmptyArray(8)
	for more := true; more; more = p.findNext(s, v) {
		core.Push(matches, capture(v, last.spans, 0))
	}
	return matches
}

func matchSlowly(object, s Value) Value {
	_, flags := readFlags(object)
	if flags&regexp.Global == 0 {
		return callExec(object, s)
	}
	setLastIndex(object, 0)
	matches := null
	for result := callExec(object, s); result != null; result = callExec(object, s) {
		if matches == null {
			matches = core.NewEmptyArray(8)
		}
		core.Push(matches, passEmpty(object, s, result, flags))
	}
	return matches
}

// The slots of a RegExp String Iterator. Its matcher is undefined once it is done.
const (
	matcherSlot = iota
	subjectSlot
	flagsSlot
	iteratorSlots
)

//quince:method RegExp.prototype.@matchAll 1
func MatchAll(this, subject Value) Value {
	requireObject(this, "RegExp.prototype.@@matchAll")
	s := core.ToString(subject)
	var copied Value
	var flags regexp.Flags
	if copiesPlainly(this) {
		copied, flags = newRegExp(patternOf(this)), patternOf(this).flags
	} else {
		constructor := core.SpeciesConstructor(this, intrinsic.Builtin("RegExp"))
		var letters Value
		letters, flags = readFlags(this)
		copied = core.Construct(constructor, constructor, this, letters)
	}
	setLastIndex(copied, lastIndex(this))
	prototype := intrinsic.Builtin("%RegExpStringIteratorPrototype%")
	it := core.NewBranded(prototype, prototype, iteratorSlots)
	*core.Slot(it, matcherSlot), *core.Slot(it, subjectSlot), *core.Slot(it, flagsSlot) = copied, s, layout.Int(int32(flags))
	return it
}

//quince:object %RegExpStringIteratorPrototype% proto=%IteratorPrototype%

//quince:method %RegExpStringIteratorPrototype%.next 0
func Next(this Value) Value {
	if !core.HasBrand(this, intrinsic.Builtin("%RegExpStringIteratorPrototype%")) {
		core.ThrowIncompatible("%RegExpStringIterator%.prototype.next", this)
	}
	object, s, flags := *core.Slot(this, matcherSlot), *core.Slot(this, subjectSlot), regexp.Flags(*core.Slot(this, flagsSlot))
	result := null
	if object != undefined {
		result = callExec(object, s)
	}
	if result == null || flags&regexp.Global == 0 {
		*core.Slot(this, matcherSlot) = undefined
	} else {
		passEmpty(object, s, result, flags)
	}
	if result == null {
		return core.NewResult(undefined, true)
	}
	return core.NewResult(result, false)
}

//quince:constant %RegExpStringIteratorPrototype%.@toStringTag "RegExp String Iterator"

//quince:method RegExp.prototype.@search 1
func Search(this, subject Value) Value {
	requireObject(this, "RegExp.prototype.@@search")
	s := core.ToString(subject)
	if hasOriginalExec(this) {
		if p := patternOf(this); p.find(s, text.ViewOf(s), 0, p.is(regexp.Sticky)) {
			return layout.Int(last.spans[0])
		}
		return layout.Int(-1)
	}
	before := core.Get(this, lastIndexKey())
	if !core.SameValue(before, layout.Int(0)) {
		setLastIndex(this, 0)
	}
	result := callExec(this, s)
	if !core.SameValue(core.Get(this, lastIndexKey()), before) {
		core.Set(this, lastIndexKey(), before, true)
	}
	if result == null {
		return layout.Int(-1)
	}
	return get(result, intrinsic.Text("index"))
}

// SplitLimit converts the second argument of split.
//
//quince:inline
func SplitLimit(limit Value) int {
	if limit == undefined {
		return 1<<32 - 1
	}
	return int(uint32(core.ToInt32(limit)))
}

//quince:method RegExp.prototype.@split 2
func Split(this, subject, limit Value) Value {
	requireObject(this, "RegExp.prototype.@@split")
	s := core.ToString(subject)
	if limit.IsObject() || !copiesPlainly(this) {
		return splitSlowly(this, s, limit)
	}
	p, v, most, parts := patternOf(this), text.ViewOf(s), SplitLimit(limit), core.NewEmptyArray(8)
	if most == 0 || v.Length == 0 && p.find(s, v, 0, true) {
		return parts
	}
	done := 0
	for start := 0; start < v.Length && p.find(s, v, start, false) && int(last.spans[0]) < v.Length; {
		if int(last.spans[1]) == done {
			start = advance(v, start, p.flags.ByCodePoint())
			continue
		}
		if !addPart(parts, v.Sub(done, int(last.spans[0])).String(), most) {
			return parts
		}
		for i := 1; i < last.groups; i++ {
			if !addPart(parts, capture(v, last.spans, i), most) {
				return parts
			}
		}
		done = int(last.spans[1])
		start = done
	}
	core.Push(parts, text.Substring(s, done, v.Length))
	return parts
}

// addPart reports whether there is room for more.
func addPart(parts, part Value, most int) bool {
	core.Push(parts, part)
	return int(core.ArrayOf(parts).Length) < most
}

func splitSlowly(object, s, limit Value) Value {
	constructor := core.SpeciesConstructor(object, intrinsic.Builtin("RegExp"))
	letters, flags := readFlags(object)
	if flags&regexp.Sticky == 0 {
		letters = text.Concat(letters, text.FromUnit('y'))
	}
	splitter := core.Construct(constructor, constructor, object, letters)
	v, most, parts := text.ViewOf(s), SplitLimit(limit), core.NewEmptyArray(8)
	if most == 0 || v.Length == 0 && callExec(splitter, s) != null {
		return parts
	}
	done := 0
	for start := 0; start < v.Length; {
		setLastIndex(splitter, start)
		result, end := callExec(splitter, s), done
		if result != null {
			end = min(lastIndex(splitter), v.Length)
		}
		if end == done {
			start = advance(v, start, flags.ByCodePoint())
			continue
		}
		if !addPart(parts, text.Substring(s, done, start), most) {
			return parts
		}
		for i, n := 1, core.LengthOf(result); i < n; i++ {
			if !addPart(parts, core.GetAt(result, i), most) {
				return parts
			}
		}
		done, start = end, end
	}
	core.Push(parts, text.Substring(s, done, v.Length))
	return parts
}
