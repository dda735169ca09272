package strings

// The methods that take a pattern: a string, or an object with a method of the same name.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/regexps"
	"quince/runtime/text"
)

// protocol returns a pattern's method for a well-known symbol, or undefined.
//
//quince:inline
func protocol(pattern, symbol Value, cache *layout.Cache) Value {
	if !pattern.IsObject() {
		return undefined
	}
	method := core.GetMethod(pattern, layout.Key(symbol), cache)
	if method == layout.Null {
		return undefined
	}
	return method
}

var matchCache, matchAllCache, searchCache, replaceCache, splitCache layout.Cache

//quince:method String.prototype.match 1
func Match(this, pattern Value) Value {
	requireReceiver(this, "match")
	return applyPattern(this, pattern, intrinsic.Builtin("Symbol.match"), &matchCache, undefined)
}

//quince:method String.prototype.matchAll 1
func MatchAll(this, pattern Value) Value {
	requireReceiver(this, "matchAll")
	requireGlobal(pattern, "matchAll", "The .flags property of the argument to String.prototype.%s cannot be null or undefined")
	return applyPattern(this, pattern, intrinsic.Builtin("Symbol.matchAll"), &matchAllCache, text.FromUnit('g'))
}

//quince:method String.prototype.search 1
func Search(this, pattern Value) Value {
	requireReceiver(this, "search")
	return applyPattern(this, pattern, intrinsic.Builtin("Symbol.search"), &searchCache, undefined)
}

func applyPattern(this, pattern, symbol Value, cache *layout.Cache, flags Value) Value {
	if method := protocol(pattern, symbol, cache); method != undefined {
		return core.Call1(method, pattern, this)
	}
	s := core.ToString(this)
	return core.Invoke(regexps.Create(pattern, flags), layout.Key(symbol), s)
}

func requireGlobal(pattern Value, method, withoutFlags string) {
	if !regexps.IsRegExp(pattern) {
		return
	}
	flags := core.Get(pattern, layout.Key(intrinsic.Text("flags")))
	if flags.IsNullish() {
		core.ThrowTypeError(withoutFlags, text.FromASCII(method))
	}
	if text.Index(core.ToString(flags), text.FromUnit('g'), 0) < 0 {
		core.ThrowTypeError("String.prototype.%s called with a non-global RegExp argument", text.FromASCII(method))
	}
}

//quince:method String.prototype.replace 2
func Replace(this, pattern, replacement Value) Value {
	requireReceiver(this, "replace")
	return replacePattern(this, pattern, replacement, false)
}

//quince:method String.prototype.replaceAll 2
func ReplaceAll(this, pattern, replacement Value) Value {
	requireReceiver(this, "replaceAll")
	requireGlobal(pattern, "replaceAll", "String.prototype.%s called on null or undefined")
	return replacePattern(this, pattern, replacement, true)
}

func replacePattern(this, pattern, replacement Value, all bool) Value {
	if method := protocol(pattern, intrinsic.Builtin("Symbol.replace"), &replaceCache); method != undefined {
		return core.Call2(method, pattern, this, replacement)
	}
	return replaceText(core.ToString(this), core.ToString(pattern), replacement, all)
}

func replaceText(s, wanted, replacement Value, all bool) Value {
	calls := core.IsCallable(replacement)
	if !calls {
		replacement = core.ToString(replacement)
	}
	subject, needle := text.ViewOf(s), text.ViewOf(wanted)
	start := subject.Index(needle, 0)
	if start < 0 {
		return s
	}
	var b text.Builder
	done, plain := 0, !calls && regexps.IsPlain(replacement)
	if plain && !all {
		return core.Concat3(text.Substring(s, 0, start), replacement, text.Substring(s, start+needle.Length, subject.Length))
	}
	b.Reserve(subject.Length+16, false)
	for start >= 0 {
		b.AddView(subject.Sub(done, start))
		switch {
		case plain:
			b.Add(replacement)
		case calls:
			b.Add(core.ToString(core.Call3(replacement, undefined, wanted, core.Integer(start), s)))
		default:
			regexps.Substitute(&b, replacement, subject, start, wanted)
		}
		done = start + needle.Length
		if start = max(done, start+1); !all || start > subject.Length {
			break
		}
		start = subject.Index(needle, start)
	}
	b.AddView(subject.Sub(done, subject.Length))
	return b.String()
}

//quince:method String.prototype.split 2
func Split(this, separator, limit Value) Value {
	requireReceiver(this, "split")
	if method := protocol(separator, intrinsic.Builtin("Symbol.split"), &splitCache); method != undefined {
		return core.Call2(method, separator, this, limit)
	}
	s, most, wanted := core.ToString(this), regexps.SplitLimit(limit), core.ToString(separator)
	if wanted == layout.EmptyString {
		return units(s, min(most, text.Length(s)))
	}
	parts := core.NewEmptyArray(min(most, text.Length(s)+1, 10))
	subject, needle, done := text.ViewOf(s), text.ViewOf(wanted), 0
	for ; most > 0 && separator != undefined; most-- {
		start := subject.Index(needle, done)
		if start < 0 {
			break
		}
		core.Push(parts, subject.Sub(done, start).String())
		done = start + needle.Length
	}
	if most > 0 {
		core.Push(parts, text.Substring(s, done, subject.Length))
	}
	return parts
}

// units returns an array of the first n units of s.
func units(s Value, n int) Value {
	list, subject := core.NewList(n), text.ViewOf(s)
	for i := range n {
		unit := text.FromUnit(subject.At(i))
		core.Items(list)[i] = unit
	}
	return core.NewArray(list, uint32(n))
}
