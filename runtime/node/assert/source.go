// Package assert is node:assert. Its Go reads the line of a failed assertion. It imports text, node and sys.
package assert

import (
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// SourceLine returns a line, counted from 1, of a file, or "" if there is none.
//
//quince:primitive
func SourceLine(path layout.Value, number float64) layout.Value {
	fd := sys.Open(node.Terminated(path), sys.OpenRead, 0)
	if fd < 0 {
		return layout.EmptyString
	}
	var line []byte
	for block := make([]byte, 1<<16); number >= 1; {
		n := sys.Read(fd, block)
		if n <= 0 {
			break
		}
		for _, c := range block[:n] {
			if c == '\n' {
				number--
			} else if number == 1 {
				line = append(line, c)
			}
		}
	}
	sys.Close(fd)
	return text.FromUTF8(line)
}
