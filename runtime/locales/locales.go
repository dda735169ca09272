// Package locales reads the locales and options arguments of the toLocale methods. There is no locale
// data but English, so it also words the error for everything else. It imports core and text.
package locales

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

// First checks a locales argument, and returns its first tag in lower case, or undefined if it has none.
func First(locales Value) Value {
	if locales == layout.Undefined {
		return locales
	}
	if locales.IsString() {
		return checked(locales)
	}
	list, first := core.ToObject(locales), layout.Undefined
	for i := range core.LengthOf(list) {
		if !core.HasProperty(list, core.IntegerKey(i)) {
			continue
		}
		tag := core.GetAt(list, i)
		if !tag.IsString() && !tag.IsObject() {
			core.ThrowTypeError("Language ID should be string or object.")
		}
		if tag = checked(core.ToString(tag)); first == layout.Undefined {
			first = tag
		}
	}
	return first
}

func checked(tag Value) Value {
	var lower text.Builder
	v := text.ViewOf(tag)
	for start, end := 0, 0; start <= v.Length; start = end + 1 {
		for end = start; end < v.Length && numtext.DigitValue(uint32(v.At(end))) < 36; end++ {
			lower.AddUnit(v.At(end) | 0x20)
		}
		n := end - start
		if n == 0 || n > 8 || start == 0 && (n == 1 || n == 4 || v.At(0) <= '9') || end < v.Length && v.At(end) != '-' {
			core.ThrowRangeError("Invalid language tag: %s", tag)
		}
		if end < v.Length {
			lower.AddUnit('-')
		}
	}
	return lower.String()
}

// HasLanguage reports whether a result of First is a tag in one of some languages.
func HasLanguage(tag Value, languages string) bool {
	if tag == layout.Undefined {
		return false
	}
	if end := text.Index(tag, text.FromUnit('-'), 0); end >= 0 {
		tag = text.Substring(tag, 0, end)
	}
	return text.Position(tag, languages) >= 0
}

// Refuse throws for something that only the data of Intl could handle.
//
//quince:cold
func Refuse(what string, v Value) {
	core.ThrowRangeError("quince has no Intl, and does not support %s '%s'", text.FromASCII(what), v)
}

// Options converts an options argument to an object.
func Options(options Value) Value {
	if options == layout.Undefined {
		return core.Create(layout.Null)
	}
	return core.ToObject(options)
}

// Choice reads an option whose value is one of some words, and returns its place from 1 on, or 0 if it is absent.
func Choice(options, name Value, words, method string) int {
	v := core.Get(options, layout.Key(name))
	if v == layout.Undefined {
		return 0
	}
	v = core.ToString(v)
	place := text.Position(v, words)
	if place < 0 {
		core.ThrowRangeError("Value %s out of range for %s options property %s", v, text.FromASCII(method), name)
	}
	return place + 1
}

// CheckMatcher validates the localeMatcher option, which makes no difference with one locale.
func CheckMatcher(options Value, method string) {
	name := intrinsic.Text("localeMatcher")
	if v := core.Get(options, layout.Key(name)); v != layout.Undefined && !text.Is(core.ToString(v), "best fit") {
		Choice(options, name, "lookup", method)
	}
}
