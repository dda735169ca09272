package strings

// LocaleCompare follows the Unicode Collation Algorithm with CLDR's root order, which English uses. Each
// character becomes elements with three weights: its letter, its accent and its case. All the letters
// are compared first, then the accents, then the cases.
//
//	"a" < "A" < "á" < "b"
//
// The order here covers the Latin, Greek and Cyrillic alphabets, common punctuation and the unified Han
// ideographs. Any other character is equal to itself, and an error where its place would decide.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/locales"
	"quince/runtime/text"
	"quince/runtime/unicode"
)

const (
	punctuation = "\t\n\v\f\r\u0085 _‗-‐‒–—―,;:!¡?¿.·'‹›\"«»()[]{}‖§¶@*/\\&#%‰†‡•‣‧"
	symbols     = "`´^¯¨¸°©®←→↑↓+±÷×<=>¬|¦~−¤¢$£¥€"
	letters     = "abcdefghiıjklmnŋopqĸrstŧuvwxyzþαβγδεζηθικλμνξοπρστυφχψωабвгдђеєжзѕиійјклљмнњопрстћуфхцчџшщъыьэюя"
	// accents ends with two that only variants use.
	accents = "\u0332\u0313\u0314\u0301\u0300\u0306\u0302\u030c\u030a\u0342\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304" +
		"\u0335\u0305\u0309\u030f\u0310\u0311\u031b\u0321\u0322\u0323\u0324\u0325\u0326\u032d\u032e\u0330\u0331\u0345" +
		"\ue000\ue001\ue002\ue003"
	// variants has characters that sort as others do, each followed by those and a bar.
	variants = "æa\ue000e|œo\ue000e|ßs\ue000s|øo\u0338|đd\u0335|ðd\ue000|ħh\u0335|łl\u0335|ŀl\ue000|ſs\ue001|ґг\ue000|ςσ|" +
		"‘'\ue000|’'\ue001|‚'\ue002|‛'\ue003|“\"\ue000|”\"\ue001|„\"\ue002|‟\"\ue003|"
)

// The ranges of primary weights, after those of punctuation.
const (
	firstSymbol  = 0x100
	otherSymbols = 0x1000    // plus a code point; among themselves and the known ones, the order is unknown
	firstDigit   = 0x200000  // and above the digits, the lengths of numbers
	firstLetter  = 0x1000000 //
	otherLetters = 0x2000000 // plus a code point
)

// Tertiary weights. Upper case adds upperCase.
const (
	plainForm = 1 + iota
	otherForm
	upperCase
)

type element struct {
	primary             uint32
	secondary, tertiary uint16
}

type collator struct {
	levels                                       int // of the three
	numeric, upperFirst, caseLevel, noSeparators bool
}

// place returns the position of c among the characters of a list, or -1, and the rest of the list.
func place(list string, c rune) (position int, rest string) {
	for ; len(list) > 0; position++ {
		found, size := text.DecodeUTF8(intrinsic.Bytes(list))
		if list = list[size:]; found == c {
			return position, list
		}
	}
	return -1, list
}

func primaryOf(c rune) uint32 {
	if c >= '0' && c <= '9' {
		return firstDigit + uint32(c-'0')
	}
	if i, _ := place(punctuation, c); i >= 0 {
		return 1 + uint32(i)
	}
	if i, _ := place(symbols, c); i >= 0 {
		return firstSymbol + uint32(i)
	}
	if i, _ := place(letters, c); i >= 0 {
		return firstLetter + uint32(i)
	}
	if unicode.IsIDContinue(c) {
		return otherLetters + uint32(c)
	}
	return otherSymbols + uint32(c)
}

var asciiPrimaries [0x80]uint32

// asciiPrimary is 0 for a control character, which is ignored.
//
//quince:inline
func asciiPrimary(c uint16) uint32 {
	if intrinsic.Unlikely(asciiPrimaries['a'] == 0) {
		fillASCIIPrimaries()
	}
	return asciiPrimaries[c]
}

//quince:cold
func fillASCIIPrimaries() {
	for c := '\t'; c < 0x7F; c++ {
		if c <= '\r' || c >= ' ' {
			asciiPrimaries[c] = primaryOf(unicode.Lower(c))
		}
	}
}

func isIgnored(c rune) bool {
	return c >= 0x80 && c < 0xA0 && c != 0x85 || c == 0xAD || c >= 0x200B && c <= 0x200F || c>>4 == 0xFE0 || c == 0xFEFF
}

func appendElements(elements []element, c rune, form uint16) []element {
	lower, tertiary := unicode.Lower(c), form
	if lower != c {
		tertiary += upperCase
	}
	if c < 0x80 {
		if primary := asciiPrimary(uint16(c)); primary != 0 {
			elements = append(elements, element{primary, 1, tertiary})
		}
		return elements
	}
	if i, _ := place(accents, c); i >= 0 {
		if n := len(elements) - 1; c == 0x306 && n >= 0 && elements[n].primary == primaryOf('и') {
			elements[n].primary = primaryOf('й')
			return elements
		}
		return append(elements, element{0, 2 + uint16(i), plainForm})
	}
	for rest := variants; len(rest) > 0; _, rest = place(rest, '|') {
		if first, size := text.DecodeUTF8(intrinsic.Bytes(rest)); first == lower {
			for rest = rest[size:]; rest[0] != '|'; rest = rest[size:] {
				first, size = text.DecodeUTF8(intrinsic.Bytes(rest))
				elements = appendElements(elements, first, tertiary+otherForm-plainForm)
			}
			return elements
		}
	}
	if isIgnored(c) {
		return elements
	}
	primary := primaryOf(lower)
	if compatible := normalized(text.FromCodePoint(c), unicode.NFKD); unknown(primary) != 0 && core.CodePointAt(compatible, 0) != c {
		return appendText(elements, compatible, otherForm)
	}
	return append(elements, element{primary, 1, tertiary})
}

func appendText(elements []element, s Value, form uint16) []element {
	for v, i := text.ViewOf(s), 0; i < v.Length; {
		c, units := v.CodePointAt(i)
		elements, i = appendElements(elements, c, form), i+units
	}
	return elements
}

func isDigit(e element) bool { return e.primary-firstDigit < 10 }

func (k collator) elements(s Value) []element {
	all := appendText(make([]element, 0, text.Length(s)+2), normalized(s, unicode.NFD), plainForm)
	if !k.numeric && !k.noSeparators {
		return all
	}
	kept := make([]element, 0, len(all)+2)
	for i := 0; i < len(all); i++ {
		switch {
		case k.numeric && isDigit(all[i]):
			for all[i].primary == firstDigit && i+1 < len(all) && isDigit(all[i+1]) {
				i++
			}
			start := i
			for i+1 < len(all) && isDigit(all[i+1]) {
				i++
			}
			kept = append(append(kept, element{primary: firstDigit + 10 + uint32(min(i-start, 1<<23))}), all[start:i+1]...)
		case k.noSeparators && all[i].primary-1 < firstSymbol-1:
			for i+1 < len(all) && all[i+1].primary == 0 {
				i++
			}
		default:
			kept = append(kept, all[i])
		}
	}
	return kept
}

// The level that compares case alone.
const caseOnly = 3

func (k collator) weight(e element, level int) uint32 {
	isUpper := e.tertiary > upperCase
	switch {
	case level == 0:
		return e.primary
	case level == 1:
		return uint32(e.secondary)
	case e.tertiary == 0 || level == caseOnly && e.primary == 0:
		return 0
	case level == caseOnly && isUpper != k.upperFirst:
		return 2
	case level == caseOnly:
		return 1
	case k.upperFirst && !isUpper:
		return 16 + uint32(e.tertiary)
	}
	return uint32(e.tertiary)
}

// unknown returns the character of a primary weight that is not in the order, or 0.
func unknown(primary uint32) rune {
	switch {
	case primary >= otherLetters:
		return rune(primary - otherLetters)
	case primary >= otherSymbols && primary < firstDigit:
		return rune(primary - otherSymbols)
	}
	return 0
}

// requireOrder throws unless it is certain that the lower of two primary weights comes first.
func requireOrder(low, high uint32) {
	isHan := func(c rune) bool { return c >= 0x4E00 && c <= 0x9FA5 }
	a, b := unknown(low), unknown(high)
	switch {
	case low == 0 || a == 0 && b == 0:
	case low < firstDigit && high >= firstDigit, isHan(b) && (a == 0 || isHan(a)):
	case a == 0 && high >= otherLetters && b >= 0x530 && b&^0x3FF != 0x1C00 && b < 0xA000: // a later script
	case b != 0:
		locales.Refuse("collating", text.FromCodePoint(b))
	default:
		locales.Refuse("collating", text.FromCodePoint(a))
	}
}

func (k collator) compareLevel(a, b []element, level int) int32 {
	for {
		var x, y uint32
		for ; x == 0 && len(a) > 0; a = a[1:] {
			x = k.weight(a[0], level)
		}
		for ; y == 0 && len(b) > 0; b = b[1:] {
			y = k.weight(b[0], level)
		}
		if x != y && level == 0 {
			requireOrder(min(x, y), max(x, y))
		}
		if x != y || x == 0 {
			return sign(int(x) - int(y))
		}
	}
}

func sign(n int) int32 { return int32(max(-1, min(n, 1))) }

func (k collator) compare(s, t Value) int32 {
	a, b := k.elements(s), k.elements(t)
	for level := range k.levels {
		if order := k.compareLevel(a, b, level); order != 0 {
			return order
		}
	}
	if k.caseLevel {
		return k.compareLevel(a, b, caseOnly)
	}
	return 0
}

// latinPrimaries has, for the characters met so far, the primary weight of those that have just one, or several.
var latinPrimaries [0x180]uint32

const several = 1<<32 - 1

//quince:inline
func solePrimary(c uint16) uint32 {
	if int(c) >= len(latinPrimaries) {
		return several
	}
	if latinPrimaries[c] == 0 {
		learnPrimary(c)
	}
	return latinPrimaries[c]
}

//quince:cold
func learnPrimary(c uint16) {
	latinPrimaries[c] = several
	if e := (collator{}).elements(text.FromUnit(c)); len(e) > 0 && unknown(e[0].primary) == 0 && (len(e) == 1 || len(e) == 2 && e[1].primary == 0) {
		latinPrimaries[c] = e[0].primary
	}
}

// compareSimply needs no elements, as long as each character is one letter and no accent decides.
func compareSimply(s, t Value) (order int32, ok bool) {
	m, n, accented := text.Length(s), text.Length(t), false
	for i := text.NarrowPrefix(s, t); i < max(m, n); i++ {
		var x, y uint16
		var a, b uint32
		if i < m {
			x = text.At(s, i)
			a = solePrimary(x)
		}
		if i < n {
			y = text.At(t, i)
			b = solePrimary(y)
		}
		switch {
		case a == several || b == several:
			return 0, false
		case a != b:
			return sign(int(a) - int(b)), true
		case x != y && x|y >= 0x80:
			accented = true
		case order == 0:
			order = sign(int(y) - int(x))
		}
	}
	return order, !accented
}

func newCollator(locale, options Value) (k collator) {
	const method = "String.prototype.localeCompare"
	if tag := locales.First(locale); tag != undefined {
		k.numeric = text.Index(tag, text.FromASCII("-u-kn"), 0) >= 0 && text.Index(tag, text.FromASCII("-kn-false"), 0) < 0
		if !locales.HasLanguage(tag, "en und de fr id it ms nl pt") || !k.numeric && text.Index(tag, text.FromASCII("-u-"), 0) >= 0 {
			locales.Refuse("the locale", tag)
		}
	}
	options = locales.Options(options)
	locales.Choice(options, intrinsic.Text("usage"), "sort search", method)
	locales.CheckMatcher(options, method)
	if numeric := core.Get(options, layout.Key(intrinsic.Text("numeric"))); numeric != undefined {
		k.numeric = core.Truthy(numeric)
	}
	k.upperFirst = locales.Choice(options, intrinsic.Text("caseFirst"), "upper lower false", method) == 1
	switch k.levels = locales.Choice(options, intrinsic.Text("sensitivity"), "base accent variant case", method); k.levels {
	case 0:
		k.levels = 3
	case 4:
		k.levels, k.caseLevel = 1, true
	}
	k.noSeparators = core.Truthy(core.Get(options, layout.Key(intrinsic.Text("ignorePunctuation"))))
	return k
}

//quince:method String.prototype.localeCompare 1
func LocaleCompare(this, that, locale, options Value) int32 {
	s, t, k := receiver(this, "localeCompare"), core.ToString(that), collator{levels: 3}
	if locale != undefined || options != undefined {
		k = newCollator(locale, options)
	}
	if k.levels == 3 && !k.numeric && !k.upperFirst && !k.noSeparators {
		if order, ok := compareSimply(s, t); ok {
			return order
		}
	}
	return k.compare(s, t)
}
