package unicode

// Most tables are records of one size, sorted by their first field. A field is three bytes, least
// significant first.

func field(table string, at int) rune {
	return rune(table[at]) | rune(table[at+1])<<8 | rune(table[at+2])<<16
}

// search returns the offset of the last record whose key is at most c, or else of the first record.
func search(table string, size int, c rune) (at int) {
	for count := len(table) / size; count > 1; count -= count >> 1 {
		if middle := at + count>>1*size; field(table, middle) <= c {
			at = middle
		}
	}
	return at
}

// runValue reads a table of runs: the first code point of each, and one byte.
func runValue(table string, c rune) byte { return table[search(table, 4, c)+3] }

// varint reads a number stored seven bits to the byte and returns what follows it.
func varint(data string) (n int, rest string) {
	for shift := uint(0); ; shift += 7 {
		b := data[0]
		n, data = n|int(b&0x7F)<<shift, data[1:]
		if b < 0x80 {
			return n, data
		}
	}
}

// IsIDStart reports whether c has the property ID_Start. JavaScript also allows $ and _.
func IsIDStart(c rune) bool {
	if c < 0x80 {
		return uint32(c|0x20-'a') < 26
	}
	return runValue(identifierRuns, c)&1 != 0
}

// IsIDContinue reports whether c has the property ID_Continue, which ZWJ and ZWNJ do. JavaScript also
// allows $.
func IsIDContinue(c rune) bool {
	if c < 0x80 {
		return uint32(c|0x20-'a') < 26 || uint32(c-'0') < 10 || c == '_'
	}
	return runValue(identifierRuns, c)&2 != 0
}

// Width returns the columns that Node counts for c on a terminal: 0 for controls and combining marks,
// 2 for East Asian wide characters and emoji, and otherwise 1.
func Width(c rune) int { return int(runValue(widthRuns, c)) }
