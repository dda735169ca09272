package strings

// The methods that read units, find substrings and cut them out.

import (
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/regexps"
	"quince/runtime/text"
	"quince/runtime/unicode"
)

//quince:method String.prototype.at 1
func At(this, position Value) Value {
	s, i := receiver(this, "at"), core.ToInteger(position)
	if i < 0 {
		i += text.Length(s)
	}
	if uint(i) >= uint(text.Length(s)) {
		return undefined
	}
	return text.FromUnit(text.At(s, i))
}

//quince:method String.prototype.charAt 1
func CharAt(this, position Value) Value {
	s, i := receiver(this, "charAt"), core.ToInteger(position)
	if uint(i) >= uint(text.Length(s)) {
		return layout.EmptyString
	}
	return text.FromUnit(text.At(s, i))
}

//quince:method String.prototype.charCodeAt 1
func CharCodeAt(this, position Value) Value {
	s, i := receiver(this, "charCodeAt"), core.ToInteger(position)
	if uint(i) >= uint(text.Length(s)) {
		return layout.NaN
	}
	return layout.Int(int32(text.At(s, i)))
}

//quince:method String.prototype.codePointAt 1
func CodePointAt(this, position Value) Value {
	s, i := receiver(this, "codePointAt"), core.ToInteger(position)
	if uint(i) >= uint(text.Length(s)) {
		return undefined
	}
	return layout.Int(core.CodePointAt(s, int32(i)))
}

// clamped converts a position and limits it to 0..length. undefined gives the fallback.
//
//quince:inline
func clamped(position Value, length, fallback int) int {
	if position == undefined {
		return fallback
	}
	return max(0, min(core.ToInteger(position), length))
}

//quince:method String.prototype.slice 2
func Slice(this, from, to Value) Value {
	s := receiver(this, "slice")
	n := text.Length(s)
	start, end := core.RelativeIndex(from, n, 0), core.RelativeIndex(to, n, n)
	return text.Substring(s, start, max(start, end))
}

//quince:method String.prototype.substring 2
func Substring(this, from, to Value) Value {
	s := receiver(this, "substring")
	n := text.Length(s)
	start, end := clamped(from, n, 0), clamped(to, n, n)
	return text.Substring(s, min(start, end), max(start, end))
}

//quince:method String.prototype.substr 2
func Substr(this, from, length Value) Value {
	s := receiver(this, "substr")
	start := core.RelativeIndex(from, text.Length(s), 0)
	left := text.Length(s) - start
	return text.Substring(s, start, start+clamped(length, left, left))
}

//quince:method String.prototype.indexOf 1
func IndexOf(this, wanted, position Value) int32 {
	s, needle := receiver(this, "indexOf"), core.ToString(wanted)
	return int32(text.Index(s, needle, clamped(position, text.Length(s), 0)))
}

//quince:method String.prototype.lastIndexOf 1
func LastIndexOf(this, wanted, position Value) int32 {
	s, needle := receiver(this, "lastIndexOf"), core.ToString(wanted)
	start := text.Length(s)
	if x := core.ToNumber(position); x == x {
		start = clamped(core.Number(x), start, 0)
	}
	return int32(text.ViewOf(s).LastIndex(text.ViewOf(needle), start))
}

// plainNeedle converts the argument of a method that refuses regular expressions.
//
//quince:inline
func plainNeedle(v Value, method string) Value {
	if v.IsString() {
		return v
	}
	return convertNeedle(v, method)
}

//quince:cold
func convertNeedle(v Value, method string) Value {
	if regexps.IsRegExp(v) {
		core.ThrowTypeError("First argument to String.prototype.%s must not be a regular expression", text.FromASCII(method))
	}
	return core.ToString(v)
}

//quince:method String.prototype.includes 1
func Includes(this, wanted, position Value) bool {
	s, needle := receiver(this, "includes"), plainNeedle(wanted, "includes")
	return text.Index(s, needle, clamped(position, text.Length(s), 0)) >= 0
}

//quince:method String.prototype.startsWith 1
func StartsWith(this, wanted, position Value) bool {
	s, needle := receiver(this, "startsWith"), plainNeedle(wanted, "startsWith")
	return text.HasAt(s, needle, clamped(position, text.Length(s), 0))
}

//quince:method String.prototype.endsWith 1
func EndsWith(this, wanted, position Value) bool {
	s, needle := receiver(this, "endsWith"), plainNeedle(wanted, "endsWith")
	n := text.Length(s)
	return text.HasAt(s, needle, clamped(position, n, n)-text.Length(needle))
}

//quince:method String.prototype.trim 0
func Trim(this Value) Value { return trimmed(receiver(this, "trim"), true, true) }

//quince:method String.prototype.trimStart 0
//quince:alias String.prototype.trimLeft String.prototype.trimStart
func TrimStart(this Value) Value { return trimmed(receiver(this, "trimLeft"), true, false) }

//quince:method String.prototype.trimEnd 0
//quince:alias String.prototype.trimRight String.prototype.trimEnd
func TrimEnd(this Value) Value { return trimmed(receiver(this, "trimRight"), false, true) }

func trimmed(s Value, left, right bool) Value {
	start, end := 0, text.Length(s)
	for left && start < end && unicode.IsSpace(rune(text.At(s, start))) {
		start++
	}
	for right && start < end && unicode.IsSpace(rune(text.At(s, end-1))) {
		end--
	}
	return text.Substring(s, start, end)
}
