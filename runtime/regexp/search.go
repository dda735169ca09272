package regexp

import "quince/runtime/unicode"

// Matcher is the working memory of Exec, kept between calls so that matching does not allocate. Its
// zero value is ready, and one serves any number of programs.
type Matcher struct {
	// After a match, group i spans Captures[2*i] to Captures[2*i+1]; both are -1 if it took no part.
	// The slice may be longer than that, and the next Exec overwrites it.
	Captures []int32
	stack    []frame
}

// A stack that has grown past this many frames is dropped after the match.
const keptFrames = 1 << 16

// Exec finds the first match that starts at or after start, or only at start if sticky. It ignores the
// program's g and y flags. start is at most len(subject).
func Exec[T unicode.Unit](m *Matcher, p Program, subject []T, start int, sticky bool) bool {
	if first := p[firstAt]; first != 0 && !p.bit(first, slotAt(subject, 0)) {
		return false
	}
	m.reset(p)
	byCodePoint := p.Flags().ByCodePoint()
	if byCodePoint && splitsPair(subject, start) {
		start--
	}
	last, end := p.LastStart(len(subject), start, sticky), -1
	for ; start <= last; start++ {
		if p[windowAt] != 0 && start < last {
			if start = nextCandidate(p, subject, start, last); start > last {
				break
			}
		}
		if byCodePoint && splitsPair(subject, start) {
			continue
		}
		for end = run(m, p, subject, start); end == stackFull; end = run(m, p, subject, start) {
			m.stack = make([]frame, max(4*len(m.stack), 64))
			m.reset(p)
		}
		if end >= 0 {
			m.Captures[0], m.Captures[1] = int32(start), int32(end)
			break
		}
		if set := p[skipAt]; set != 0 && start < last {
			start = span(p, set, subject, start, len(subject))
		}
	}
	if cap(m.stack) > keptFrames {
		m.stack = nil
	}
	return end >= 0
}

//quince:inline
func (m *Matcher) reset(p Program) {
	registers := int(p[registersAt])
	if len(m.Captures) < registers {
		m.Captures = make([]int32, max(registers, 32))
	}
	for i := range registers {
		m.Captures[i] = -1
	}
}

// nextCandidate returns the first position from start on where the first few units allow a match, or
// one past last.
//
// The table has a byte for each slot, whose bit i says that a match may have such a unit at offset i.
// Reading a window backward and keeping the offsets that are still possible shows, usually after one
// unit, that no match starts in the rest of it (Navarro and Raffinot's BNDM). This serves literal
// prefixes, classes and alternatives alike.
func nextCandidate[T unicode.Unit](p Program, subject []T, start, last int) int {
	table, width := p[p[windowAt]:], int(min(p[minLengthAt], maxWindow))
	if width == 1 {
		for start <= last && offsetsOf(table, uint32(subject[start])) == 0 {
			start++
		}
		return start
	}
	for start <= last {
		i := start + width - 1
		possible := offsetsOf(table, uint32(subject[i]))
		if possible == 0 {
			start += width
			continue
		}
		for possible != 0 {
			if i == start {
				return start
			}
			i--
			possible = possible >> 1 & offsetsOf(table, uint32(subject[i]))
		}
		start = i + 1
	}
	return start
}

func offsetsOf(table []uint32, c uint32) uint8 {
	slot := slotOf(c)
	return uint8(table[slot>>2] >> (slot << 3 & 31))
}
