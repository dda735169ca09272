package jslower

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// symbols hands out names that are unique in the program. Those of the program's functions never
// have a colon, which leaves every prefixed name to the compiler and the linker.
type symbols struct {
	prefix string // starts every name
	taken  map[string]int
}

func newSymbols(prefix string) *symbols {
	return &symbols{prefix: prefix, taken: map[string]int{rootName: 1, "_start": 1}}
}

func (s *symbols) unique(name string) string {
	s.taken[name]++
	if n := s.taken[name]; n > 1 {
		return name + "#" + strconv.Itoa(n)
	}
	return name
}

// cloneSuffix is what the names of a function's clones end with. Bundlers rename functions in the same way.
var cloneSuffix = regexp.MustCompile(`\$(\d+)$`)

// function returns the symbol of a function, given its name in stack traces.
func (s *symbols) function(shown string) string {
	name := strings.Map(symbolCharacter, strings.TrimPrefix(shown, "new "))
	if strings.Contains(name, "$") {
		name = cloneSuffix.ReplaceAllString(name, "_$1")
	}
	switch {
	case name == "":
		name = "anonymous"
	case 'a' <= name[0] && name[0] <= 'z' && strings.Contains(name, "."):
		// The runtime's symbols look like this.
		s.taken[name] = max(1, s.taken[name])
	}
	return s.unique(s.prefix + name)
}

func symbolCharacter(r rune) rune {
	switch {
	case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '$' || r == '.':
		return r
	case r == '<' || r == '>':
		return -1
	}
	return '_'
}

func fileStem(path string) string {
	name := filepath.Base(path)
	return strings.Map(symbolCharacter, strings.TrimSuffix(name, filepath.Ext(name)))
}
