package strings

// The methods that map characters to others: case, normalisation and well-formedness.

import (
	"quince/runtime/core"
	"quince/runtime/locales"
	"quince/runtime/text"
	"quince/runtime/unicode"
)

//quince:method String.prototype.toLowerCase 0
func ToLowerCase(this Value) Value { return changeCase(receiver(this, "toLowerCase"), false) }

//quince:method String.prototype.toUpperCase 0
func ToUpperCase(this Value) Value { return changeCase(receiver(this, "toUpperCase"), true) }

//quince:method String.prototype.toLocaleLowerCase 0
func ToLocaleLowerCase(this, locale Value) Value {
	return changeLocalCase(receiver(this, "toLocaleLowerCase"), locale, false)
}

//quince:method String.prototype.toLocaleUpperCase 0
func ToLocaleUpperCase(this, locale Value) Value {
	return changeLocalCase(receiver(this, "toLocaleUpperCase"), locale, true)
}

func changeLocalCase(s, locale Value, upper bool) Value {
	if tag := locales.First(locale); locales.HasLanguage(tag, "az el lt tr") { // only these have rules of their own
		locales.Refuse("the locale", tag)
	}
	return changeCase(s, upper)
}

func changeCase(s Value, upper bool) Value {
	first := byte('A')
	if upper {
		first = 'a'
	}
	if changed, ok := text.FlipASCII(s, first); ok {
		return changed
	}
	v := text.ViewOf(s)
	if v.IsWide() {
		return changeUnits(v.UTF16(), upper)
	}
	return changeUnits(v.Latin1(), upper)
}

func changeUnits[T unicode.Unit](units []T, upper bool) Value {
	room := make([]uint16, 0, len(units))
	if upper {
		return text.FromUTF16(unicode.AppendUpper(room, units))
	}
	return text.FromUTF16(unicode.AppendLower(room, units))
}

//quince:method String.prototype.normalize 0
func Normalize(this, name Value) Value {
	s, form := receiver(this, "normalize"), unicode.NFC
	if name != undefined {
		switch name = core.ToString(name); {
		case text.Is(name, "NFD"):
			form = unicode.NFD
		case text.Is(name, "NFKC"):
			form = unicode.NFKC
		case text.Is(name, "NFKD"):
			form = unicode.NFKD
		case !text.Is(name, "NFC"):
			core.ThrowRangeError("The normalization form should be one of NFC, NFD, NFKC, NFKD.")
		}
	}
	return normalized(s, form)
}

func normalized(s Value, form unicode.Form) Value {
	v := text.ViewOf(s)
	if v.IsWide() {
		return normalizeUnits(s, v.UTF16(), form)
	}
	return normalizeUnits(s, v.Latin1(), form)
}

func normalizeUnits[T unicode.Unit](s Value, units []T, form unicode.Form) Value {
	if unicode.IsPlainlyNormal(units, form) {
		return s
	}
	return text.FromUTF16(unicode.AppendNormalized(make([]uint16, 0, len(units)+8), units, form))
}

// loneSurrogate returns the position of the first one from start on, or -1.
func loneSurrogate(v text.View, start int) int {
	for v.IsWide() && start < v.Length {
		c, end := unicode.Next(v.UTF16(), start)
		if c&^0x7FF == 0xD800 {
			return start
		}
		start = end
	}
	return -1
}

//quince:method String.prototype.isWellFormed 0
func IsWellFormed(this Value) bool {
	return loneSurrogate(text.ViewOf(receiver(this, "isWellFormed")), 0) < 0
}

//quince:method String.prototype.toWellFormed 0
func ToWellFormed(this Value) Value {
	s := receiver(this, "toWellFormed")
	v := text.ViewOf(s)
	i := loneSurrogate(v, 0)
	if i < 0 {
		return s
	}
	result := text.New(v.Length, true)
	copy(result.UTF16(), v.UTF16())
	for ; i >= 0; i = loneSurrogate(v, i+1) {
		result.UTF16()[i] = 0xFFFD
	}
	return result.Finish(v.Length)
}
