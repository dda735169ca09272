// Package source holds source text and turns byte offsets into the positions and diagnostics that
// users see. It imports nothing else from quince.
package source

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// Pos is a byte offset into a File's Text.
type Pos int32

// A File is one source text. It is safe for concurrent use and must not be copied.
type File struct {
	Path string
	Text string

	// Origin is set when Text was generated from another file. It gives the place in that file which
	// an offset came from; positions and errors then describe that place.
	Origin func(Pos) (*File, Pos)

	once       sync.Once
	lineStarts []Pos
	ascii      bool

	unitsOnce sync.Once
	units     []int32 // how many UTF-16 units precede each strideStart
}

// Position returns the line and column of an offset, both from 1. Columns count UTF-16 code units,
// as Node's do.
func (f *File) Position(pos Pos) (line, column int) {
	if f.Origin != nil {
		f, pos = f.Origin(pos)
	}
	line, start := f.lineOf(pos)
	before := f.Text[start:max(start, min(int(pos), len(f.Text)))]
	if f.ascii {
		return line, len(before) + 1
	}
	if len(before) > 2*stride {
		return line, f.unitsBefore(start+len(before)) - f.unitsBefore(start) + 1
	}
	return line, countUnits(before) + 1
}

// stride is the distance between the counts that keep columns cheap in a minified file.
const stride = 128

// strideStart returns the start of the first character at or after a multiple of stride.
func (f *File) strideStart(i int) int {
	at := i * stride
	for end := min(at+utf8.UTFMax-1, len(f.Text)); at < end && !utf8.RuneStart(f.Text[at]); {
		at++
	}
	return at
}

func (f *File) unitsBefore(offset int) int {
	f.unitsOnce.Do(func() {
		f.units = make([]int32, len(f.Text)/stride+1)
		for i := 1; i < len(f.units); i++ {
			f.units[i] = f.units[i-1] + int32(countUnits(f.Text[f.strideStart(i-1):f.strideStart(i)]))
		}
	})
	i := offset / stride
	if i > 0 && f.strideStart(i) > offset {
		i--
	}
	return int(f.units[i]) + countUnits(f.Text[min(offset, f.strideStart(i)):offset])
}

func countUnits(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// Offset is the inverse of Position for a file without an Origin. It clamps what is out of range.
func (f *File) Offset(line, column int) Pos {
	f.once.Do(f.indexLines)
	start := f.lineStarts[max(0, min(line, len(f.lineStarts))-1)]
	for i, r := range f.Text[start:] {
		if column <= 1 || strings.ContainsRune(lineTerminators, r) {
			return start + Pos(i)
		}
		column -= utf16.RuneLen(r)
	}
	return Pos(len(f.Text))
}

const lineTerminators = "\n\r\u2028\u2029"

// lineOf returns the number of the line that holds pos, and the offset at which it starts.
func (f *File) lineOf(pos Pos) (line, start int) {
	f.once.Do(f.indexLines)
	line = max(1, sort.Search(len(f.lineStarts), func(i int) bool { return f.lineStarts[i] > pos }))
	return line, int(f.lineStarts[line-1])
}

func (f *File) indexLines() {
	text := f.Text
	// A byte-order mark takes no column.
	first := len(text) - len(strings.TrimPrefix(text, "\ufeff"))
	f.lineStarts = append(make([]Pos, 0, len(text)/32+1), Pos(first))
	f.ascii = true
	for i := first; i < len(text); i++ {
		switch c := text[i]; {
		case c > '\r' && c < 0x80:
		case c == '\n', c == '\r' && !strings.HasPrefix(text[i+1:], "\n"):
			f.lineStarts = append(f.lineStarts, Pos(i+1))
		case c >= 0x80:
			f.ascii = false
			if strings.HasPrefix(text[i:], "\u2028") || strings.HasPrefix(text[i:], "\u2029") {
				f.lineStarts = append(f.lineStarts, Pos(i+3))
			}
		}
	}
}
