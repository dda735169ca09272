package regexp

import "quince/runtime/unicode"

// The functions here move through the subject for the matcher. Each returns a position, or -1 for failure.

func splitsPair[T unicode.Unit](subject []T, at int) bool {
	return at > 0 && at < len(subject) && unicode.IsTrail(rune(subject[at])) && unicode.IsLead(rune(subject[at-1]))
}

// span passes the units that are in a set, up to a limit.
func span[T unicode.Unit](p Program, set uint32, subject []T, at, limit int) int {
	for bitmap := p[set:]; at < limit; at++ {
		if c := uint32(subject[at]); c < 256 {
			if bitmap[c>>5]>>(c&31)&1 == 0 {
				break
			}
		} else if !p.inRanges(set, c) {
			break
		}
	}
	return at
}

// spanPoints passes up to most code points that are in a set. It also returns where the first least of
// them end, which is past the result if there are too few.
func spanPoints[T unicode.Unit](p Program, set uint32, subject []T, at int, least, most uint32) (floor, end int) {
	for count := uint32(0); ; count++ {
		if count <= least {
			floor = at + int(least-count)
		}
		if count == most || at == len(subject) {
			return floor, at
		}
		c, next := unicode.Next(subject, at)
		if !p.inSet(set, uint32(c)) {
			return floor, at
		}
		at = next
	}
}

// read returns the character beside a position, in the mode's direction, and the position beyond it.
func read[T unicode.Unit](subject []T, at int, mode uint32) (c rune, next int) {
	switch backward := mode&ModeBackward != 0; {
	case backward && at == 0 || !backward && at == len(subject):
		return 0, -1
	case mode&ModePoints != 0 && backward:
		return unicode.Previous(subject, at)
	case mode&ModePoints != 0:
		return unicode.Next(subject, at)
	case backward:
		return rune(subject[at-1]), at - 1
	}
	return rune(subject[at]), at + 1
}

// step passes one character that is in a set.
func step[T unicode.Unit](p Program, set, mode uint32, subject []T, at int) int {
	if c, next := read(subject, at, mode); p.inSet(set, uint32(c)) {
		return next
	}
	return -1
}

// advance passes characters that are in a set until a guard holds.
func advance[T unicode.Unit](p Program, set, mode, guard uint32, subject []T, at int) int {
	for at >= 0 && !p.bit(guard, slotAt(subject, at)) {
		if at < len(subject) && uint32(subject[at]) < 256 && p.bit(set, uint32(subject[at])) {
			at++
		} else {
			at = step(p, set, mode, subject, at)
		}
	}
	return at
}

// matchAgain passes a copy of subject[from:to]. A group that has not finished matches nothing.
func matchAgain[T unicode.Unit](subject []T, from, to, at int, mode uint32) int {
	if from < 0 || to < 0 {
		return at
	}
	if mode&ModeBackward != 0 {
		from, to = to, from
	}
	for from != to {
		var want, got rune
		want, from = read(subject, from, mode)
		if got, at = read(subject, at, mode); at < 0 {
			return -1
		}
		for c := want; c != got; {
			if mode&modeIgnoreCase == 0 {
				return -1
			}
			if c = unicode.OtherCase(c, mode&ModePoints != 0); c == want {
				return -1
			}
		}
	}
	return at
}
