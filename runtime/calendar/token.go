package calendar

import "quince/runtime/unicode"

// A token's kind is one of these, or else the symbol that it is: one of : - + . )
const (
	endToken = iota
	numberToken
	spaceToken
	ignoredToken // text in parentheses, or other punctuation
	wordToken    // one with no meaning
	monthToken   // the value is from 1
	halfDayToken // AM or PM; the value is in hours
	zoneToken    // the value is in hours
	timeToken    // T
)

type token struct {
	kind   byte
	value  int
	length int
}

func (t token) isSign() bool { return t.kind == '+' || t.kind == '-' }
func (t token) isZ() bool    { return t.kind == zoneToken && t.length == 1 }

func (t token) isNumber(length, least, most int) bool {
	return t.kind == numberToken && t.length == length && t.value >= least && t.value <= most
}

// The value of a number is that of its first nine digits after any zeros.
const keptDigits = 9

// milliseconds reads a number as the digits after a point.
func (t token) milliseconds() int {
	n := t.value * 100
	for range min(t.length, keptDigits) - 1 {
		n /= 10
	}
	return n
}

// scan returns the token at the start of text. As in V8, a NUL ends the text.
func scan[T unicode.Unit](text []T) (t token) {
	if len(text) == 0 || text[0] == 0 {
		return t
	}
	switch c := text[0]; {
	case c-'0' < 10:
		for t.kind = numberToken; t.length < len(text) && text[t.length]-'0' < 10; t.length++ {
			if t.value < 1e8 {
				t.value = t.value*10 + int(text[t.length]-'0')
			}
		}
	case c == ':' || c == '-' || c == '+' || c == '.' || c == ')':
		return token{kind: byte(c), length: 1}
	case isWordUnit(rune(c)):
		prefix := 0
		for ; t.length < len(text) && isWordUnit(rune(text[t.length])); t.length++ {
			if t.length < 3 {
				prefix = prefix<<16 | int(text[t.length]|0x20)
			}
		}
		t.kind, t.value = classify(prefix, t.length)
	case unicode.IsSpace(rune(c)):
		return token{kind: spaceToken, length: 1}
	default:
		t.kind = ignoredToken
		for depth := 0; t.length == 0 || depth > 0 && t.length < len(text) && text[t.length] != 0; t.length++ {
			if text[t.length] == '(' {
				depth++
			} else if text[t.length] == ')' {
				depth--
			}
		}
	}
	return t
}

func isWordUnit(c rune) bool {
	return c >= 'A' && (!unicode.IsSpace(c) || unicode.IsLineTerminator(c))
}

func prefixOf(word string) (prefix int) {
	for i := range len(word) {
		prefix = prefix<<16 | int(word[i]|0x20)
	}
	return prefix
}

var keywords = [...]struct {
	word  string
	kind  byte
	value int8
}{
	{"t", timeToken, 0}, {"z", zoneToken, 0}, {"gmt", zoneToken, 0}, {"utc", zoneToken, 0}, {"ut", zoneToken, 0},
	{"am", halfDayToken, 0}, {"pm", halfDayToken, 12},
	{"edt", zoneToken, -4}, {"est", zoneToken, -5}, {"cdt", zoneToken, -5}, {"cst", zoneToken, -6},
	{"mdt", zoneToken, -6}, {"mst", zoneToken, -7}, {"pdt", zoneToken, -7}, {"pst", zoneToken, -8},
}

// classify knows a month by its first three letters, and other words only whole.
func classify(prefix, length int) (kind byte, value int) {
	for i := range keywords {
		if k := &keywords[i]; len(k.word) == length && prefixOf(k.word) == prefix {
			return k.kind, int(k.value)
		}
	}
	for month := range 12 {
		if prefixOf(monthNames[3*month:3*month+3]) == prefix {
			return monthToken, month + 1
		}
	}
	return wordToken, 0
}
