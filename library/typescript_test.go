package library

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/jslower"
	"quince/front/modules"
)

func TestMistakesInTypeScriptHavePositions(t *testing.T) {
	for text, message := range map[string]string{
		"export function f() {\n  $missing(1);\n}": "runtime/tiny/a.ts:2:3",
		"\n//quince:method f 1\nconst f = 1;":      "runtime/tiny/a.ts:2:1",
		"\n\n//quince:export Thing\nf();":          "runtime/tiny/a.ts:3:1",
	} {
		files := tinyRuntime("")
		files["runtime/tiny/a.ts"] = &fstest.MapFile{Data: []byte(text)}
		_, err := Load(files, amd64, "")
		assert.ErrorContains(t, err, message)
	}
}

func TestModulesListTheirExports(t *testing.T) {
	graph, err := modules.LoadAll(fstest.MapFS{
		"a.ts": {Data: []byte("//quince:module os extra\nexport const b = 1;\nexport default { a() {}, b };")},
	}, []string{"a.ts"})
	require.NoError(t, err)
	lib, err := jslower.OpenLibrary(graph, typeScriptPrefix)
	require.NoError(t, err)
	assert.Equal(t, map[string][]string{"os": {"a", "b", "extra"}}, lib.Exports)
}

func TestOnlyStatelessBuiltinsAreLoweredAgain(t *testing.T) {
	library, err := Load(os.DirFS(".."), amd64, "")
	require.NoError(t, err)
	const path = "Promise.prototype.finally"
	program := library.LowerBuiltin(path)
	require.NotNil(t, program)
	assert.Greater(t, len(program.Funcs), 1)
	for _, f := range program.Funcs {
		assert.True(t, strings.HasPrefix(f.Name, typeScriptPrefix+path+":"), f.Name)
	}
	assert.True(t, library.IsTypeScript("setTimeout"))
	assert.Nil(t, library.LowerBuiltin("setTimeout"))
	assert.Nil(t, library.LowerBuiltin("Promise.prototype.then"))
	assert.Contains(t, library.Modules()["timers"], "setImmediate")
}
