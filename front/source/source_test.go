package source

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPositionsCountLinesAndUTF16Units(t *testing.T) {
	for text, want := range map[string][2]int{
		"@": {1, 1}, "\ufeff@": {1, 1}, "ab\ncd@": {2, 3}, "a\r\n\r\n@": {3, 1}, "a\rb\r @": {3, 2},
		"a\u2028b\u2029@": {3, 1}, "é😀@": {1, 4},
		"é\n" + strings.Repeat("é😀x", 200) + "@": {2, 801},
	} {
		file, pos := &File{Text: text}, Pos(strings.Index(text, "@"))
		line, column := file.Position(pos)
		assert.Equal(t, want, [2]int{line, column}, "%q", text)
		assert.Equal(t, pos, file.Offset(line, column), "%q", text)
	}
}

func TestErrorShowsTheLineAndACaret(t *testing.T) {
	long := strings.Repeat("x", 500)
	for text, want := range map[string]string{
		"one\r\n\ttwo @ 2\r\nthree": "a.js:2:6: bad\n\ttwo @ 2\n\t    ^",
		"'日本' @":                    "a.js:1:6: bad\n'日本' @\n       ^",
		"\x1b[2J@":                  "a.js:1:5: bad\n\ufffd[2J@\n    ^",
		long + "@" + long:           "a.js:1:501: bad\n..." + long[:80] + "@" + long[:79] + "...\n" + strings.Repeat(" ", 83) + "^",
	} {
		file := &File{Path: "a.js", Text: text}
		assert.EqualError(t, file.Errorf(Pos(strings.Index(text, "@")), "bad"), want)
	}
	assert.EqualError(t, (&File{Path: "a.js", Text: "x\n"}).Errorf(2, "end"), "a.js:2:1: end\n\n^")
}
