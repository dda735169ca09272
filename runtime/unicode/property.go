package unicode

// The tables of properties are lists of entries. An entry is a label and a content, each after its
// length. A label is a letter for the kind (binary, general category, script) and the spellings, between
// commas. A script's entry is followed by one for its extensions.

func readEntry(entries string) (label, content, rest string) {
	length, entries := varint(entries)
	label = entries[:length]
	length, entries = varint(entries[length:])
	return label, entries[:length], entries[length:]
}

// findEntry returns the entries from the one with this kind and name on, or none.
func findEntry(entries string, kind byte, name []byte) string {
	for len(entries) > 0 {
		label, _, rest := readEntry(entries)
		if label[0] == kind && isListed(name, label[1:]) {
			break
		}
		entries = rest
	}
	return entries
}

func isListed(name []byte, list string) bool {
	matched := 0
	for i := 0; i <= len(list); i++ {
		switch {
		case i == len(list) || list[i] == ',':
			if matched == len(name) {
				return true
			}
			matched = 0
		case matched < len(name) && list[i] == name[matched]:
			matched++
		default:
			matched = len(name) + 1
		}
	}
	return false
}

// Property returns the code points of \p{name=value}, or of \p{value} if name is empty, as the sorted
// list of those at which membership changes: the start and the end, exclusive, of each range.
func Property(name, value []byte) (boundaries []rune, ok bool) {
	var entries string
	switch {
	case len(name) == 0:
		if entries = findEntry(propertyEntries, 'g', value); len(entries) == 0 {
			entries = findEntry(propertyEntries, 'b', value)
		}
	case isListed(name, "gc,General_Category"):
		entries = findEntry(propertyEntries, 'g', value)
	case isListed(name, "sc,Script"):
		entries = findEntry(propertyEntries, 's', value)
	case isListed(name, "scx,Script_Extensions"):
		if entries = findEntry(propertyEntries, 's', value); len(entries) > 0 {
			_, _, entries = readEntry(entries)
		}
	}
	if len(entries) == 0 {
		return nil, false
	}
	return readSet(entries), true
}

// readSet decodes a content: one more than the offset of a similar set's entry, or 0, and then the gaps
// between the boundaries that are in only one of the two sets.
func readSet(entries string) []rune {
	_, content, _ := readEntry(entries)
	offset, content := varint(content)
	var base []rune
	if offset > 0 {
		base = readSet(propertyEntries[offset-1:])
	}
	set := make([]rune, 0, len(base)+len(content))
	for c := rune(0); len(content) > 0; {
		var gap int
		gap, content = varint(content)
		for c += rune(gap); len(base) > 0 && base[0] < c; base = base[1:] {
			set = append(set, base[0])
		}
		if len(base) > 0 && base[0] == c {
			base = base[1:]
		} else {
			set = append(set, c)
		}
	}
	return append(set, base...)
}

// StringProperty returns the members of a property of strings, such as RGI_Emoji.
func StringProperty(name []byte) (members [][]rune, ok bool) {
	all := isListed(name, "RGI_Emoji")
	for entries := sequenceEntries; len(entries) > 0; {
		var label, content string
		if label, content, entries = readEntry(entries); all || isListed(name, label[1:]) {
			members = appendSequences(members, content)
		}
	}
	return members, len(members) > 0
}

// Each sequence starts with a byte that has its length and, above that, how much it shares with the
// previous one. The rest of its code points follow, with the bits of the emoji block flipped.
func appendSequences(members [][]rune, content string) [][]rune {
	var previous []rune
	for len(content) > 0 {
		sequence := make([]rune, content[0]&15)
		i := copy(sequence, previous[:content[0]>>4])
		for content = content[1:]; i < len(sequence); i++ {
			var c int
			c, content = varint(content)
			sequence[i] = rune(c ^ 0x1F000)
		}
		members, previous = append(members, sequence), sequence
	}
	return members
}
