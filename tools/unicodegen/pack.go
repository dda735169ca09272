package main

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"
)

type table struct {
	name string
	data []byte
}

func (d *database) tables() []table {
	maps.DeleteFunc(d.Canonical, func(c rune, _ []rune) bool { return c >= 0xAC00 && c <= 0xD7A3 }) // Hangul is arithmetic
	compatibility, pool := packCompatibility(d.Compatibility)
	var compositions [][]rune
	second := map[rune]bool{}
	for c, parts := range d.Canonical {
		if len(parts) == 2 && !d.Excluded.has(c) {
			compositions, second[parts[1]] = append(compositions, []rune{parts[0], parts[1], c}), true
		}
	}
	slices.SortFunc(compositions, slices.Compare)
	maps.DeleteFunc(d.SpecialUpper, func(_ rune, to []rune) bool { return len(to) == 1 })
	return []table{
		{"identifierRuns", packFlags(d.property("ID_Start"), d.property("ID_Continue"))},
		{"casedRuns", packFlags(d.property("Cased"), d.property("Case_Ignorable"))},
		{"widthRuns", packRuns(func(c rune) int { return d.Widths[c] })},
		{"lowerShifts", packShifts(d.Lower.simple)},
		{"upperShifts", packShifts(d.Upper.simple)},
		{"foldShifts", packShifts(d.Fold.simple)},
		{"foldCycleShifts", packShifts(cycles(d.Fold.simple))},
		{"upperCycleShifts", packShifts(cycles(d.legacyCanonicalize))},
		{"longUpperRecords", packMapping(d.SpecialUpper, 3)},
		{"normalRuns", packRuns(func(c rune) int {
			return d.Classes[c] | bit(d.Canonical[c] != nil || d.Compatibility[c] != nil)<<6 | bit(second[c])<<7
		})},
		{"canonicalRecords", packMapping(d.Canonical, 2)},
		{"compatibilityRecords", compatibility},
		{"compatibilityPool", pool},
		{"compositionRecords", appendFields(nil, slices.Concat(compositions...)...)},
		{"propertyEntries", packProperties(d.Properties)},
		{"sequenceEntries", d.packSequences()},
	}
}

// legacyCanonicalize is Canonicalize without the u or v flag (ECMA-262 22.2.2.7.3).
func (d *database) legacyCanonicalize(c rune) rune {
	upper := d.Upper.simple(c)
	if c > 0xFFFF || len(d.SpecialUpper[c]) > 1 || c >= 128 && upper < 128 {
		return c
	}
	return upper
}

// cycles links the code points that have the same canonical form in a ring.
func cycles(canonical func(rune) rune) func(rune) rune {
	members := map[rune][]rune{}
	for c := range rune(codePoints) {
		members[canonical(c)] = append(members[canonical(c)], c)
	}
	return func(c rune) rune {
		ring := members[canonical(c)]
		return ring[(slices.Index(ring, c)+1)%len(ring)]
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func appendFields(data []byte, fields ...rune) []byte {
	for _, field := range fields {
		data = append(data, byte(field), byte(field>>8), byte(field>>16))
	}
	return data
}

func appendVarint(data []byte, n int) []byte { return binary.AppendUvarint(data, uint64(n)) }

func appendSized(data, content []byte) []byte {
	return append(appendVarint(data, len(content)), content...)
}

func packRuns(value func(rune) int) (data []byte) {
	for c := range rune(codePoints) {
		if c == 0 || value(c) != value(c-1) {
			data = append(appendFields(data, c), byte(value(c)))
		}
	}
	return data
}

func packFlags(first, second set) []byte {
	return packRuns(func(c rune) int { return bit(first.has(c)) | bit(second.has(c))<<1 })
}

// packShifts covers the code points greedily with the longest run of any pattern.
func packShifts(to func(rune) rune) (data []byte) {
	for start := rune(0); start < codePoints; {
		shift, best, bestEnd := to(start)-start, 0, start
		for pattern, oddShift := range []rune{shift, 0, -shift} {
			end := start
			for end < codePoints && to(end)-end == [2]rune{shift, oddShift}[(end-start)&1] {
				end++
			}
			if end > bestEnd {
				best, bestEnd = pattern, end
			}
		}
		data, start = appendFields(data, start, shift<<2|rune(best)), bestEnd
	}
	return data
}

func packMapping(m mapping, width int) (data []byte) {
	for _, c := range slices.Sorted(maps.Keys(m)) {
		data = appendFields(appendFields(data, c), append(m[c], make([]rune, width-len(m[c]))...)...)
	}
	return data
}

func packCompatibility(m mapping) (records, pool []byte) {
	offsets := map[string]rune{}
	for _, c := range slices.Sorted(maps.Keys(m)) {
		if _, ok := offsets[string(m[c])]; !ok {
			offsets[string(m[c])] = rune(len(pool))
			pool = appendVarint(pool, len(m[c]))
			for _, part := range m[c] {
				pool = appendVarint(pool, int(part))
			}
		}
		records = appendFields(records, c, offsets[string(m[c])])
	}
	return records, pool
}

// packDifference encodes the boundaries that are in just one of two sets.
func packDifference(a, b set) (data []byte) {
	all, last := slices.Concat(a, b), rune(0)
	slices.Sort(all)
	for i := 0; i < len(all); i++ {
		if i+1 < len(all) && all[i] == all[i+1] {
			i++
		} else {
			data, last = appendVarint(data, int(all[i]-last)), all[i]
		}
	}
	return data
}

func packProperties(properties []property) (data []byte) {
	var offsets []int
	for i, p := range properties {
		base, best := 0, packDifference(p.Set, nil)
		for j, earlier := range properties[:i] {
			if candidate := packDifference(p.Set, earlier.Set); len(candidate)+2 < len(best) {
				base, best = offsets[j]+1, candidate
			}
		}
		offsets = append(offsets, len(data))
		data = appendSized(data, []byte(p.Kind+strings.Join(p.Names, ",")))
		data = appendSized(data, append(appendVarint(nil, base), best...))
	}
	return data
}

func (d *database) packSequences() (data []byte) {
	for _, property := range d.Sequences {
		var content []byte
		var previous []rune
		for _, text := range slices.Sorted(slices.Values(property.Strings)) {
			sequence, shared := []rune(text), 0
			for shared < len(previous) && previous[shared] == sequence[shared] {
				shared++
			}
			content = append(content, byte(shared<<4|len(sequence)))
			for _, c := range sequence[shared:] {
				content = appendVarint(content, int(c^0x1F000))
			}
			previous = sequence
		}
		data = appendSized(appendSized(data, []byte("b"+property.Name)), content)
	}
	return data
}
