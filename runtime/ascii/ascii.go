// Package ascii searches the runtime's own Go strings, for which it has no package strings. It imports nothing.
package ascii

// Index returns the place of a character in a list of them, or -1.
func Index(list string, c rune) int {
	for i := range len(list) {
		if rune(list[i]) == c {
			return i
		}
	}
	return -1
}

// Contains reports whether a list has a character.
func Contains(list string, c rune) bool { return Index(list, c) >= 0 }

// Cut returns what precedes and follows the first separator. Without one, all precedes it.
func Cut(s string, separator rune) (before, after string) {
	if i := Index(s, separator); i >= 0 {
		return s[:i], s[i+1:]
	}
	return s, ""
}

// HasPrefix reports whether some bytes start with a text.
func HasPrefix(bytes []byte, prefix string) bool {
	for i := range len(prefix) {
		if i == len(bytes) || bytes[i] != prefix[i] {
			return false
		}
	}
	return true
}
