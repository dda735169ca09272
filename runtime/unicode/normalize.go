package unicode

// Form is a normalisation form of UAX #15.
type Form uint8

// The forms. Each is a sum of two choices.
const (
	NFD  Form = 0
	NFC       = composed
	NFKD      = compatible
	NFKC      = composed | compatible

	composed   Form = 1
	compatible Form = 2
)

// The byte of normalRuns. While text is decomposed, each character carries it in its top 8 bits.
const (
	classMask    = 0x3F // the rank of the combining class, 0 for a starter
	decomposes   = 0x40
	followsFirst = 0x80 // may be the second of a composed pair
)

type marked uint32

func (m marked) char() rune    { return rune(m & 0xFFFFFF) }
func (m marked) class() marked { return m >> 24 & classMask }

// Hangul syllables are composed by arithmetic from a leading consonant, a vowel and an optional tail.
const (
	firstSyllable, syllables = 0xAC00, leads * vowels * tails
	firstLead, leads         = 0x1100, 19
	firstVowel, vowels       = 0x1161, 21
	noTail, tails            = 0x11A7, 28
)

// IsPlainlyNormal reports whether text has only characters too low for the form to change.
func IsPlainlyNormal[T Unit](text []T, form Form) bool {
	limit := rune(firstChanging)
	switch form {
	case NFC:
		limit = 0x300
	case NFD:
		limit = 0xC0
	}
	for _, c := range text {
		if rune(c) >= limit {
			return false
		}
	}
	return true
}

// A memo has what the tables last said of some characters, and of some pairs.
type memo struct {
	letters [32]letter
	pairs   [32]struct{ first, second, joined rune }
}

type letter struct {
	char, first, second rune // its canonical parts, or 0
	flags               byte
}

func (m *memo) letter(c rune) letter {
	l := &m.letters[c&31]
	if l.char != c {
		*l = letter{char: c, flags: runValue(normalRuns, c)}
		// Each record is a code point and its one or two parts.
		if l.flags&decomposes != 0 {
			if at := search(canonicalRecords, 9, c); field(canonicalRecords, at) == c {
				l.first, l.second = field(canonicalRecords, at+3), field(canonicalRecords, at+6)
			}
		}
	}
	return *l
}

// firstChanging is the least character that any form changes.
const firstChanging = 0xA0

// AppendNormalized appends text.normalize(form).
func AppendNormalized[T Unit](dst []uint16, text []T, form Form) []uint16 {
	var m memo
	chars := make([]marked, 0, 16)
	for i := 0; i < len(text); {
		// What is unchanged goes straight out, short of the last character, which a mark may follow.
		end := i
		for end < len(text) && text[end] < firstChanging {
			end++
		}
		if end-i > 1 {
			dst, chars = m.finish(dst, chars, form), chars[:0]
			for ; i < end-1; i++ {
				dst = append(dst, uint16(text[i]))
			}
		}
		var c rune
		c, i = Next(text, i)
		chars = m.decompose(chars, c, form)
	}
	return m.finish(dst, chars, form)
}

// finish appends some decomposed characters that nothing after them can change.
func (m *memo) finish(dst []uint16, chars []marked, form Form) []uint16 {
	if form&composed != 0 {
		chars = m.compose(chars)
	}
	for _, c := range chars {
		dst = AppendUTF16(dst, c.char())
	}
	return dst
}

// decompose appends the full decomposition of c, and keeps the marks in canonical order.
func (m *memo) decompose(chars []marked, c rune, form Form) []marked {
	if c < firstChanging {
		return append(chars, marked(c))
	}
	if n := marked(c - firstSyllable); n < syllables {
		chars = append(chars, firstLead+n/(vowels*tails), firstVowel+n/tails%vowels)
		if n%tails != 0 {
			chars = append(chars, noTail+n%tails)
		}
		return chars
	}
	l := m.letter(c)
	switch {
	case l.second != 0:
		return m.decompose(m.decompose(chars, l.first, form), l.second, form)
	case l.first != 0:
		return m.decompose(chars, l.first, form)
	case l.flags&decomposes != 0 && form&compatible != 0:
		// Each record is a code point and the offset of a count and that many parts.
		offset := field(compatibilityRecords, search(compatibilityRecords, 6, c)+3)
		for count, rest := varint(compatibilityPool[offset:]); count > 0; count-- {
			var part int
			part, rest = varint(rest)
			chars = m.decompose(chars, rune(part), form)
		}
		return chars
	}
	last := marked(c) | marked(l.flags)<<24
	chars = append(chars, last)
	for i := len(chars) - 1; last.class() != 0 && i > 0 && chars[i-1].class() > last.class(); i-- {
		chars[i-1], chars[i] = last, chars[i-1]
	}
	return chars
}

// compose joins, in place, each character to the last starter when nothing between them blocks it.
func (m *memo) compose(chars []marked) []marked {
	kept, starter := 0, -1
	for _, c := range chars {
		if starter >= 0 && c >= firstChanging && (starter == kept-1 || chars[kept-1].class() < c.class()) {
			first := chars[starter].char()
			pair := &m.pairs[(first+c.char())&31]
			if pair.first != first || pair.second != c.char() {
				pair.first, pair.second, pair.joined = first, c.char(), join(first, c)
			}
			if pair.joined != 0 {
				chars[starter] = marked(pair.joined)
				continue
			}
		}
		if c.class() == 0 {
			starter = kept
		}
		chars[kept] = c
		kept++
	}
	return chars[:kept]
}

// join returns the primary composite of a pair, or 0.
func join(first rune, next marked) rune {
	switch second := next.char(); {
	case uint32(first-firstLead) < leads && uint32(second-firstVowel) < vowels:
		return firstSyllable + ((first-firstLead)*vowels+second-firstVowel)*tails
	case uint32(first-firstSyllable) < syllables && (first-firstSyllable)%tails == 0 && uint32(second-noTail-1) < tails-1:
		return first + second - noTail
	case next>>24&followsFirst != 0:
		// Each record is a pair and its composite.
		for at := search(compositionRecords, 9, first); at >= 0 && field(compositionRecords, at) == first; at -= 9 {
			if field(compositionRecords, at+3) == second {
				return field(compositionRecords, at+6)
			}
		}
	}
	return 0
}
