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
	limit := rune(0xA0)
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

// AppendNormalized appends text.normalize(form).
func AppendNormalized[T Unit](dst []uint16, text []T, form Form) []uint16 {
	chars := make([]marked, 0, len(text)+len(text)/4)
	for i := 0; i < len(text); {
		var c rune
		c, i = Next(text, i)
		chars = decompose(chars, c, form)
	}
	if form&composed != 0 {
		chars = compose(chars)
	}
	for _, m := range chars {
		dst = AppendUTF16(dst, m.char())
	}
	return dst
}

// decompose appends the full decomposition of c, and keeps the marks in canonical order.
func decompose(chars []marked, c rune, form Form) []marked {
	if c < 0xA0 {
		return append(chars, marked(c))
	}
	if n := marked(c - firstSyllable); n < syllables {
		chars = append(chars, firstLead+n/(vowels*tails), firstVowel+n/tails%vowels)
		if n%tails != 0 {
			chars = append(chars, noTail+n%tails)
		}
		return chars
	}
	flags := runValue(normalRuns, c)
	if flags&decomposes != 0 {
		// Each record is a code point and its one or two parts.
		if at := search(canonicalRecords, 9, c); field(canonicalRecords, at) == c {
			chars = decompose(chars, field(canonicalRecords, at+3), form)
			if second := field(canonicalRecords, at+6); second != 0 {
				chars = decompose(chars, second, form)
			}
			return chars
		}
		if form&compatible != 0 {
			// Each record is a code point and the offset of a count and that many parts.
			offset := field(compatibilityRecords, search(compatibilityRecords, 6, c)+3)
			for count, rest := varint(compatibilityPool[offset:]); count > 0; count-- {
				var part int
				part, rest = varint(rest)
				chars = decompose(chars, rune(part), form)
			}
			return chars
		}
	}
	m := marked(c) | marked(flags)<<24
	chars = append(chars, m)
	for i := len(chars) - 1; m.class() != 0 && i > 0 && chars[i-1].class() > m.class(); i-- {
		chars[i-1], chars[i] = m, chars[i-1]
	}
	return chars
}

// compose joins, in place, each character to the last starter when nothing between them blocks it.
func compose(chars []marked) []marked {
	kept, starter := 0, -1
	for _, m := range chars {
		if starter >= 0 && (starter == kept-1 || chars[kept-1].class() < m.class()) {
			if joined := join(chars[starter].char(), m); joined != 0 {
				chars[starter] = marked(joined)
				continue
			}
		}
		if m.class() == 0 {
			starter = kept
		}
		chars[kept] = m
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
