package modules

import (
	"encoding/json"
	"sort"
	"strings"

	"quince/front/source"
)

// A segment maps a column of generated code to a line and column of its source. All count from 0.
type segment struct{ column, sourceLine, sourceColumn int }

// mappedFile returns generated code as a file that reports the positions of the original.
func mappedFile(code string, sourceMap []byte, original *source.File) (*source.File, error) {
	var decoded struct{ Mappings string }
	if err := json.Unmarshal(sourceMap, &decoded); err != nil {
		return nil, err
	}
	lines, generated := decodeMappings(decoded.Mappings), &source.File{Text: code}
	return &source.File{Path: original.Path, Text: code, Origin: func(pos source.Pos) (*source.File, source.Pos) {
		line, column := generated.Position(pos)
		if line > len(lines) || len(lines[line-1]) == 0 {
			return original, 0 // one of esbuild's helpers
		}
		segments := lines[line-1]
		s := segments[max(0, sort.Search(len(segments), func(i int) bool { return segments[i].column >= column })-1)]
		return original, original.Offset(s.sourceLine+1, s.sourceColumn+1)
	}}, nil
}

// decodeMappings reads the "mappings" of a source map with one source (ECMA-426).
func decodeMappings(mappings string) (lines [][]segment) {
	var current segment
	for line := range strings.SplitSeq(mappings, ";") {
		var segments []segment
		current.column = 0
		for text := range strings.SplitSeq(line, ",") {
			if deltas := decodeVLQ(text); len(deltas) >= 4 {
				current = segment{current.column + deltas[0], current.sourceLine + deltas[2], current.sourceColumn + deltas[3]}
				segments = append(segments, current)
			}
		}
		lines = append(lines, segments)
	}
	return lines
}

func decodeVLQ(text string) (values []int) {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	const continues = 32
	value, shift := 0, 0
	for _, c := range text {
		digit := strings.IndexRune(alphabet, c)
		value, shift = value|digit&^continues<<shift, shift+5
		if digit&continues == 0 {
			values = append(values, (value>>1)*(1-2*(value&1)))
			value, shift = 0, 0
		}
	}
	return values
}
