package jslower

import (
	"fmt"
	"strings"

	"quince/runtime/layout"
	"quince/ssa"
)

func fileURL(path string) string {
	url := []byte("file://")
	for _, c := range []byte(path) {
		if layout.IsEscapedInURL(c) {
			url = fmt.Appendf(url, "%%%02X", c)
		} else {
			url = append(url, c)
		}
	}
	return string(url)
}

// marked returns a text that has paths or file URLs, with layout.RootMark wherever those have the root.
func (p *program) marked(text string) string {
	if p.root == "" {
		return text
	}
	root, mark := strings.TrimSuffix(p.root, "/"), string(layout.RootMark)
	switch {
	case text == p.root:
		return mark
	case root == "": // a slash in a message need not start a path
		if rest, isURL := strings.CutPrefix(text, "file:///"); isURL {
			return "file://" + mark + "/" + rest
		} else if strings.HasPrefix(text, "/") {
			return mark + text
		}
		return text
	case strings.HasPrefix(text, root+"/"):
		return mark + text[len(root):]
	}
	return strings.NewReplacer(fileURL(root)+"/", "file://"+mark+"/", " "+root+"/", " "+mark+"/", "'"+root+"/", "'"+mark+"/").Replace(text)
}

// located gives such a text as the running program is to see it.
func (l *lowerer) located(text string) *ssa.Value {
	if marked := l.marked(text); marked != text {
		return l.runtime("core.Located", l.Text(marked))
	}
	return l.Text(text)
}
