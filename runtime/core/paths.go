package core

import (
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// Located returns a text with the executable's folder in place of each layout.RootMark.
func Located(s Value) Value {
	locate(&s)
	return s
}

var executablePath [sys.MaxPath]byte

//quince:when option:root
func locate(s *Value) {
	folder := executablePath[:max(0, sys.ExecutablePath(executablePath[:]))]
	for len(folder) > 0 && folder[len(folder)-1] != '/' {
		folder = folder[:len(folder)-1]
	}
	var out []byte
	for _, c := range text.UTF8(*s) {
		if c != layout.RootMark {
			out = append(out, c)
			continue
		}
		inURL := len(out) > 1 && out[len(out)-1] == '/' && out[len(out)-2] == '/'
		for _, c := range folder[:max(0, len(folder)-1)] {
			if inURL && layout.IsEscapedInURL(c) {
				out = append(out, '%', "0123456789ABCDEF"[c>>4], "0123456789ABCDEF"[c&15])
			} else {
				out = append(out, c)
			}
		}
	}
	if len(out) == 0 && *s != layout.EmptyString { // the executable is in the top folder
		out = append(out, '/')
	}
	*s = text.FromUTF8(out)
}
