package source

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// An Error is a diagnostic at a place in a file.
type Error struct {
	File    *File
	Pos     Pos
	Message string
}

// Errorf returns a diagnostic at pos.
func (f *File) Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{File: f, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Error returns "file:line:col: message", the source line and a caret, on three lines.
func (e *Error) Error() string {
	line, column := e.File.Position(e.Pos)
	return fmt.Sprintf("%s:%d:%d: %s\n%s", e.File.Path, line, column, e.Message, e.File.Excerpt(e.Pos))
}

// excerptReach is how many characters Excerpt shows on each side of the caret.
const excerptReach = 80

// Excerpt returns the line that holds pos, clipped if it is long, and a second line with a caret.
func (f *File) Excerpt(pos Pos) string {
	if f.Origin != nil {
		f, pos = f.Origin(pos)
	}
	_, start := f.lineOf(pos)
	at := max(start, min(int(pos), len(f.Text)))
	rest := f.Text[at:]
	if end := strings.IndexAny(rest, lineTerminators); end >= 0 {
		rest = rest[:end]
	}
	before, after := []rune(f.Text[start:at]), []rune(rest)
	if len(before) > excerptReach {
		before = append([]rune("..."), before[len(before)-excerptReach:]...)
	}
	if len(after) > excerptReach {
		after = append(after[:excerptReach], []rune("...")...)
	}
	var indent strings.Builder
	for _, r := range before {
		switch kind := width.LookupRune(r).Kind(); {
		case r == '\t':
			indent.WriteByte('\t')
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			indent.WriteString("  ")
		default:
			indent.WriteByte(' ')
		}
	}
	return strings.Map(printable, string(before)+string(after)) + "\n" + indent.String() + "^"
}

// printable keeps control characters in the source from acting on the terminal.
func printable(r rune) rune {
	if r != '\t' && unicode.IsControl(r) {
		return unicode.ReplacementChar
	}
	return r
}
