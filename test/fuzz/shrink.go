package main

import "strings"

// shrink makes a program as small as it can while it still fails. Each marked part in turn is taken out, or gives
// way to one of its own parts.
func shrink(p program, fails func(program) bool) program {
	for changed := true; changed; {
		changed = false
		for _, kind := range [...][3]string{{openStatement, closeStatement, ""}, {openNumber, closeNumber, "1"}} {
			for at := 0; ; {
				start, end := nextPart(string(p), at, kind[0], kind[1])
				if start < 0 {
					break
				}
				at = start + len(kind[0])
				for _, text := range append([]string{kind[2]}, parts(string(p[at:end]), kind[0], kind[1])...) {
					if smaller := p[:start] + program(text) + p[end:]; fails(smaller) {
						p, at, changed = smaller, start, true
						break
					}
				}
			}
		}
	}
	return p
}

// nextPart finds the first marked part from an offset on, marks included. Its start is -1 if there is none.
func nextPart(text string, from int, opening, closing string) (start, end int) {
	if start = strings.Index(text[from:], opening); start < 0 {
		return -1, 0
	}
	start += from
	for depth, at := 0, start; ; at++ {
		if strings.HasPrefix(text[at:], opening) {
			depth++
		} else if strings.HasPrefix(text[at:], closing) {
			if depth--; depth == 0 {
				return start, at + len(closing)
			}
		}
	}
}

// parts lists the outermost marked parts of a text.
func parts(text, opening, closing string) (list []string) {
	for start, end := nextPart(text, 0, opening, closing); start >= 0; start, end = nextPart(text, end, opening, closing) {
		list = append(list, text[start:end])
	}
	return list
}
