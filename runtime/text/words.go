package text

import "quince/runtime/ascii"

// Position returns the place of a string among some words that spaces separate, or -1.
func Position(s Value, words string) int {
	for place := 0; words != ""; place++ {
		word, rest := ascii.Cut(words, ' ')
		if Is(s, word) {
			return place
		}
		words = rest
	}
	return -1
}
