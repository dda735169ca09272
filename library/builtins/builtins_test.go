package builtins

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/runtime/layout"
	"quince/ssa"
)

func declare(directives string) (*Manifest, error) {
	var m Manifest
	for line := range strings.Lines(directives) {
		if err := m.Declare("//quince:"+strings.TrimSpace(line), &Function{Symbol: "p.f", Go: true}); err != nil {
			return nil, err
		}
	}
	return &m, m.Finish()
}

func TestManifest(t *testing.T) {
	m, err := declare(`method %Proto%.@iterator 0
		inline always
		setter List.prototype.size
		constructor List 1 parent=%Base% kind=array variant=2
		getter List.prototype.size
		alias %Proto% List.prototype
		constant List.prototype.@toStringTag "A list"
		constant List.LEAST -Infinity attrs=e`)
	require.NoError(t, err)

	list := m.Lookup("List")
	assert.Equal(t, Object{Path: "List", Kind: layout.KindFunction, Proto: "%Base%", Name: "List", Code: "p.f$boxed2", Length: 1,
		Flags: layout.FlagStrict | layout.FlagConstructor | layout.FlagMakesThis,
		Properties: []Property{
			{Key: "prototype", Target: "List.prototype", Keep: true},
			{Key: "LEAST", Form: Constant, Attributes: layout.Enumerable, Bits: 0xFFF0 << 48},
		}}, *list)
	assert.Equal(t, Object{Path: "List.prototype", Kind: layout.KindArray, Proto: "Object.prototype",
		Properties: []Property{
			{Key: "constructor", Target: "List", Attributes: layout.Hidden},
			{Key: "@iterator", Target: "%Proto%.@iterator", Attributes: layout.Hidden},
			{Key: "size", Form: Accessor, Target: "get:List.prototype.size", Setter: "set:List.prototype.size", Attributes: layout.Configurable},
			{Key: "@toStringTag", Form: Text, Target: "A list", Attributes: layout.Configurable},
		}}, *m.Lookup("%Proto%"))
	assert.Equal(t, "[Symbol.iterator]", m.Lookup("List.prototype.@iterator").Name)
	assert.Equal(t, "get size", m.Lookup("get:List.prototype.size").Name)

	global, _ := m.Property(Global, "List")
	assert.Equal(t, ssa.Property{Builtin: "List"}, global)
	_, found := m.Property(Global, "%Proto%")
	assert.False(t, found)
}

func TestMistakes(t *testing.T) {
	for directives, message := range map[string]string{
		"method f":                   "a word is missing",
		"method f one":               "invalid syntax",
		"method f 1 kind=array":      `unknown option "kind"`,
		"object o kind=map":          `unknown kind "map"`,
		"object o attrs=x":           "unknown attribute 'x'",
		`constant c "open`:           "a string is malformed",
		"object o\nmethod o 1":       "the built-in o is declared twice",
		"constant c 1\nconstant c 2": "the built-in property c is declared twice",
	} {
		_, err := declare(directives)
		assert.ErrorContains(t, err, message, directives)
	}
	assert.ErrorContains(t, new(Manifest).Declare("//quince:getter a.b", nil), "it must stand above a function")
}
