package unicode

// A table of shifts has two fields for each run: its first code point, and a signed distance times four
// plus a pattern. The distance applies at even offsets into the run. At odd ones, pattern 0 applies it
// too, pattern 1 applies none and pattern 2 applies its opposite.
func shifted(table string, c rune) rune {
	at := search(table, 6, c)
	entry := field(table, at+3) << 8 >> 8
	distance := entry >> 2
	return c + distance - distance*(entry&3)*((c-field(table, at))&1)
}

// Lower returns the simple lower-case mapping of c.
func Lower(c rune) rune {
	if c < 0x100 {
		return rune(LowerLatin1(byte(c)))
	}
	return shifted(lowerShifts, c)
}

// LowerLatin1 is Lower for Latin-1, which it maps to itself. It is also the full mapping.
func LowerLatin1(c byte) byte {
	if c-'A' < 26 || c-0xC0 < 0x1F && c != 0xD7 {
		return c + 0x20
	}
	return c
}

// UpperLatin1 returns the upper case of c, unless that is not one Latin-1 character (µ, ß and ÿ).
func UpperLatin1(c byte) (upper byte, ok bool) {
	if c-'a' < 26 || c-0xE0 < 0x1F && c != 0xF7 {
		return c - 0x20, true
	}
	return c, c != 0xB5 && c != 0xDF && c != 0xFF
}

// Upper returns the simple upper-case mapping of c.
func Upper(c rune) rune {
	if upper, ok := UpperLatin1(byte(c)); ok && c < 0x100 {
		return rune(upper)
	}
	return shifted(upperShifts, c)
}

// Fold returns the simple case folding of c.
func Fold(c rune) rune { return shifted(foldShifts, c) }

func cycleTable(folding bool) string {
	if folding {
		return foldCycleShifts
	}
	return upperCycleShifts
}

// OtherCase steps around the ring of characters that match c in a regular expression that ignores case.
// With the u or v flag they are those with the same folding; otherwise, the same upper case.
func OtherCase(c rune, folding bool) rune { return shifted(cycleTable(folding), c) }

// SkipCaseless returns a code point from c on, such that none before it has an OtherCase but itself.
func SkipCaseless(c rune, folding bool) rune {
	table := cycleTable(folding)
	switch at := search(table, 6, c); {
	case field(table, at+3) != 0:
		return c
	case at+6 < len(table):
		return field(table, at+6)
	}
	return MaxRune + 1
}

// flipped changes the case of the 26 letters from first on, without a branch.
func flipped(c, first byte) byte { return c ^ byte((uint32(c-first)-26)>>26)&0x20 }

// AppendUpper appends text.toUpperCase(), which is at most three times as long.
func AppendUpper[T Unit](dst []uint16, text []T) []uint16 {
	for i := 0; i < len(text); {
		if c := text[i]; c < 0x80 {
			dst, i = append(dst, uint16(flipped(byte(c), 'a'))), i+1
			continue
		}
		var c rune
		c, i = Next(text, i)
		if c >= 0xDF {
			// Each record is a code point and its two or three replacements.
			if at := search(longUpperRecords, 12, c); field(longUpperRecords, at) == c {
				for part := at + 3; part < at+12 && field(longUpperRecords, part) != 0; part += 3 {
					dst = append(dst, uint16(field(longUpperRecords, part)))
				}
				continue
			}
		}
		dst = AppendUTF16(dst, Upper(c))
	}
	return dst
}

// AppendLower appends text.toLowerCase(), which is at most twice as long.
func AppendLower[T Unit](dst []uint16, text []T) []uint16 {
	for i := 0; i < len(text); {
		if c := text[i]; c < 0x80 {
			dst, i = append(dst, uint16(flipped(byte(c), 'A'))), i+1
			continue
		}
		var c rune
		switch c, i = Next(text, i); {
		case c == 'İ':
			dst = append(dst, 'i', 0x307)
		case c == 'Σ' && casedBeside(text, i-1, false) && !casedBeside(text, i, true):
			dst = append(dst, 'ς')
		default:
			dst = AppendUTF16(dst, Lower(c))
		}
	}
	return dst
}

// casedBeside reports whether the nearest character after or before i that is not Case_Ignorable is Cased.
func casedBeside[T Unit](text []T, i int, after bool) bool {
	const cased, ignorable = 1, 2
	for after && i < len(text) || !after && i > 0 {
		var c rune
		if after {
			c, i = Next(text, i)
		} else {
			c, i = Previous(text, i)
		}
		if flags := runValue(casedRuns, c); flags&ignorable == 0 {
			return flags == cased
		}
	}
	return false
}
