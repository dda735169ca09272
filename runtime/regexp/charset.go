package regexp

import "quince/runtime/unicode"

// charset lists, in order, the code points at which membership changes: the start and the end,
// exclusive, of each range.
type charset []rune

const endOfCodePoints = unicode.MaxRune + 1

var (
	everything  = [...]rune{0, endOfCodePoints}
	notNewline  = [...]rune{0, '\n', '\n' + 1, '\r', '\r' + 1, 0x2028, 0x202A, endOfCodePoints}
	digits      = [...]rune{'0', '9' + 1}
	words       = [...]rune{'0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1}
	foldedWords = [...]rune{'0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1, 0x17F, 0x180, 0x212A, 0x212B}
	spaces      = [...]rune{
		'\t', '\r' + 1, ' ', ' ' + 1, 0xA0, 0xA1, 0x1680, 0x1681, 0x2000, 0x200B, 0x2028, 0x202A,
		0x202F, 0x2030, 0x205F, 0x2060, 0x3000, 0x3001, 0xFEFF, 0xFF00,
	}
)

// rank counts the boundaries up to c. It is odd if c is a member.
func (s charset) rank(c rune) int {
	low, high := 0, len(s)
	for low < high {
		if middle := (low + high) >> 1; s[middle] <= c {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func (s charset) overlaps(start, end rune) bool {
	i := s.rank(start)
	return i&1 == 1 || i < len(s) && s[i] < end
}

// add puts the range from first to last into s, in place.
func (s charset) add(first, last rune) charset {
	from, to := s.rank(first-1)&^1, (s.rank(last+1)+1)&^1 // the ranges that it touches
	start, end := first, last+1
	if from < to {
		start, end = min(start, s[from]), max(end, s[to-1])
	} else {
		s = append(s, 0, 0)
		copy(s[from+2:], s[from:])
		to += 2
	}
	s[from], s[from+1] = start, end
	return s[:from+2+copy(s[from+2:], s[to:])]
}

// An operation is a truth table: bit 1 is for members of only the left set, bit 2 for only the right,
// and bit 3 for both.
type operation uint8

const (
	union        operation = 0b1110
	intersection operation = 0b1000
	difference   operation = 0b0010
)

func combine(a, b charset, op operation) charset {
	result := make(charset, 0, len(a)+len(b))
	for i, j := 0, 0; i < len(a) || j < len(b); {
		c := min(a.at(i), b.at(j))
		if a.at(i) == c {
			i++
		}
		if b.at(j) == c {
			j++
		}
		if int(op>>uint(i&1|j&1<<1))&1 != len(result)&1 {
			result = append(result, c)
		}
	}
	return result
}

func (s charset) at(i int) rune {
	if i < len(s) {
		return s[i]
	}
	return endOfCodePoints + 1
}

func (s charset) complement() charset { return combine(everything[:], s, difference) }

// withOtherCases adds the characters that match a member when case is ignored.
func (s charset) withOtherCases(folding bool) charset {
	result := append(make(charset, 0, len(s)+4), s...)
	for i := 0; i < len(s); i += 2 {
		for c := unicode.SkipCaseless(s[i], folding); c < s[i+1]; c = unicode.SkipCaseless(c+1, folding) {
			for other := unicode.OtherCase(c, folding); other < s[i] || other >= s[i+1]; other = unicode.OtherCase(other, folding) {
				result = result.add(other, other)
			}
		}
	}
	return result
}
