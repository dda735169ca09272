package regexps

// The accessors and functions that turn patterns and flags into text.

import (
	"quince/runtime/ascii"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/regexp"
	"quince/runtime/text"
	"quince/runtime/unicode"
)

// flagNames is in the order of regexp.FlagLetters.
var flagNames = [...]Value{
	intrinsic.Text("hasIndices"), intrinsic.Text("global"), intrinsic.Text("ignoreCase"), intrinsic.Text("multiline"),
	intrinsic.Text("dotAll"), intrinsic.Text("unicode"), intrinsic.Text("unicodeSets"), intrinsic.Text("sticky"),
}

// isPrototype checks the receiver of an accessor, which is a regular expression or else RegExp.prototype.
func isPrototype(this, name Value) bool {
	if !core.Is(this, layout.KindRegExp) && this != intrinsic.Builtin("RegExp.prototype") {
		core.ThrowTypeError("RegExp.prototype.%s getter called on non-RegExp object", name)
	}
	return core.KindOf(this) != layout.KindRegExp
}

//quince:getter RegExp.prototype.hasIndices variant=0
//quince:getter RegExp.prototype.global variant=1
//quince:getter RegExp.prototype.ignoreCase variant=2
//quince:getter RegExp.prototype.multiline variant=3
//quince:getter RegExp.prototype.dotAll variant=4
//quince:getter RegExp.prototype.unicode variant=5
//quince:getter RegExp.prototype.unicodeSets variant=6
//quince:getter RegExp.prototype.sticky variant=7
func HasFlag(variant int32, this Value) Value {
	if isPrototype(this, flagNames[variant]) {
		return undefined
	}
	return layout.Bool(patternOf(this).is(1 << uint(variant)))
}

//quince:getter RegExp.prototype.flags
func AllFlags(this Value) Value {
	if !this.IsObject() {
		core.ThrowTypeError("RegExp.prototype.flags getter called on non-object %s", this)
	}
	if isUnpatched(this) {
		return flagsText(patternOf(this).flags)
	}
	flags := regexp.Flags(0)
	for i := range flagNames {
		if core.Truthy(get(this, flagNames[i])) {
			flags |= 1 << uint(i)
		}
	}
	return flagsText(flags)
}

func flagsText(flags regexp.Flags) Value {
	var room [len(regexp.FlagLetters)]byte
	letters := room[:0]
	for i := range len(regexp.FlagLetters) {
		if flags>>uint(i)&1 != 0 {
			letters = append(letters, regexp.FlagLetters[i])
		}
	}
	return text.FromLatin1(letters)
}

// Parts returns the source and the flags that a regular expression was made with, and runs no program's code.
func Parts(object Value) (source, flags Value) {
	return EscapedSource(object), flagsText(patternOf(object).flags)
}

// EscapedSource is EscapeRegExpPattern.
//
//quince:getter RegExp.prototype.source
func EscapedSource(this Value) Value {
	if isPrototype(this, intrinsic.Text("source")) || patternOf(this).source == layout.EmptyString {
		return text.FromASCII("(?:)")
	}
	var b text.Builder
	v, inClass, escaped := text.ViewOf(patternOf(this).source), false, false
	for i := range v.Length {
		c := v.At(i)
		breaks := unicode.IsLineTerminator(rune(c))
		if !escaped && (breaks || c == '/' && !inClass) {
			b.AddUnit('\\')
		}
		if breaks {
			addEscaped(&b, rune(c))
		} else {
			b.AddUnit(c)
		}
		if !escaped && (c == '[' || c == ']') {
			inClass = c == '['
		}
		escaped = !escaped && c == '\\'
	}
	return b.String()
}

// addEscaped appends what follows the backslash in an escape for a unit.
func addEscaped(b *text.Builder, c rune) {
	letter, digits := 'x', 2
	if c >= '\t' && c <= '\r' {
		letter, digits = rune("tnvfr"[c-'\t']), 0
	} else if c > 0xFF {
		letter, digits = 'u', 4
	}
	for b.AddUnit(uint16(letter)); digits > 0; digits-- {
		b.AddUnit(uint16(numtext.Digits[c>>uint(4*digits-4)&15]))
	}
}

//quince:method RegExp.prototype.toString 0
func ToString(this Value) Value {
	requireObject(this, "RegExp.prototype.toString")
	source := core.ToString(get(this, intrinsic.Text("source")))
	return core.Format("/%s/%s", source, core.ToString(get(this, intrinsic.Text("flags"))))
}

//quince:method RegExp.escape 1
func Escape(s Value) Value {
	if !s.IsString() {
		core.ThrowTypeError("input argument must be a string")
	}
	var b text.Builder
	for v, i := text.ViewOf(s), 0; i < v.Length; {
		c, units := v.CodePointAt(i)
		switch {
		case ascii.Contains(`^$\.*+?()[]{}|/`, c):
			b.AddUnit('\\')
			b.AddUnit(uint16(c))
		case i == 0 && numtext.DigitValue(uint32(c)) < 36, ascii.Contains(",-=<>#&!%:;@~'`\"", c), unicode.IsSpace(c), c&^0x7FF == 0xD800:
			b.AddUnit('\\')
			addEscaped(&b, c)
		default:
			b.AddCodePoint(c)
		}
		i += units
	}
	return b.String()
}
