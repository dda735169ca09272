package jslower_test

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/golower"
	"quince/front/jslower"
	"quince/front/modules"
	"quince/ssa"
	"quince/test/tools"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// signatures is as much of the runtime as lowering needs.
type signatures struct {
	ssa.Runtime
	callees map[string]*ssa.Callee
}

func (s signatures) Callee(name string) *ssa.Callee { return s.callees[name] }

var loadSignatures = sync.OnceValues(func() (signatures, error) {
	s := signatures{callees: map[string]*ssa.Callee{}}
	program, err := golower.Lower(os.DirFS("../.."), golower.Config{OS: "linux", Arch: "arm64"})
	if err == nil {
		for _, f := range program.Funcs {
			s.callees[f.Name] = f.Callee
		}
	}
	return s, err
})

func lower(t testing.TB, graph *modules.Graph) (*ssa.Program, error) {
	runtime, err := loadSignatures()
	require.NoError(t, err)
	return jslower.Lower(graph, runtime, jslower.Options{})
}

func verify(t *testing.T, program *ssa.Program, what string) {
	names := map[string]bool{}
	for _, f := range program.Funcs {
		require.NoError(t, ssa.Verify(f), what)
		require.False(t, names[f.Name], "%s has two functions named %s", what, f.Name)
		names[f.Name] = true
	}
}

func loadText(t *testing.T, name, text string) *modules.Graph {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	graph, err := modules.Load(path, modules.Options{})
	require.NoError(t, err)
	return graph
}

// The programs are among the cases that package test runs.
func TestGoldenIR(t *testing.T) {
	goldens, err := filepath.Glob("testdata/*.ssa")
	require.NoError(t, err)
	require.NotEmpty(t, goldens)
	for _, golden := range goldens {
		name := strings.TrimSuffix(filepath.Base(golden), ".ssa")
		t.Run(name, func(t *testing.T) {
			graph, err := modules.Load("../../test/cases/lowering/"+name+".mjs", modules.Options{})
			require.NoError(t, err)
			program, err := lower(t, graph)
			require.NoError(t, err)
			verify(t, program, name)
			var text strings.Builder
			for _, f := range program.Funcs {
				text.WriteString(f.String())
			}
			if *update {
				require.NoError(t, os.WriteFile(golden, []byte(text.String()), 0o666))
			}
			want, err := os.ReadFile(golden)
			require.NoError(t, err)
			assert.Equal(t, string(want), text.String())
		})
	}
}

func TestSymbolsAreReadableAndUnique(t *testing.T) {
	program, err := lower(t, loadText(t, "app.mjs", `
		function main() {}
		class Body { advance() {} get mass() {} }
		class core { Add() {} }
		export const f = [() => {}, () => {}, function main() {}, { "a: b"() {} }]`))
	require.NoError(t, err)
	var names []string
	for _, f := range program.Funcs {
		names = append(names, f.Name)
	}
	assert.Equal(t, []string{
		"main", "module:app", "main#2", "Body", "Body.advance", "get_mass", "core", "core.Add#2",
		"anonymous", "anonymous#2", "main#3", "Object.a__b",
	}, names)
}

func TestBadRegExpIsACompileError(t *testing.T) {
	_, err := lower(t, loadText(t, "a.js", "function f() {\n  return /(/g }"))
	assert.ErrorContains(t, err, "a.js:2:10: Invalid regular expression: /(/g: Unterminated group")
}

func TestWarnsOfRunTimeCode(t *testing.T) {
	graph := loadText(t, "a.js", `eval("1"); Function("return this"); new Function(process.title); (eval => eval("1"))`)
	_, err := lower(t, graph)
	require.NoError(t, err)
	require.Len(t, graph.Warnings, 2)
	assert.ErrorContains(t, graph.Warnings[0], "a.js:1:1: eval will throw")
	assert.ErrorContains(t, graph.Warnings[1], "a.js:1:41: Function will throw")
}

func TestHugeLiteralsAreData(t *testing.T) {
	for name, item := range map[string]string{"[": "{a: [1, -2, 'x']},", "{": "k: 1,"} {
		program, err := lower(t, loadText(t, "a.mjs", "export default "+name+strings.Repeat(item, 5000)+map[string]string{"[": "]", "{": "}"}[name]))
		require.NoError(t, err)
		operations := 0
		for _, block := range program.Funcs[1].Blocks {
			for _, v := range block.Values {
				if v.Op != ssa.OpConst && v.Op != ssa.OpString {
					operations++
				}
			}
		}
		assert.Less(t, operations, 10, item)
	}
}

func TestEveryTenthOfTest262Verifies(t *testing.T) {
	seen, lowered := 0, 0
	require.NoError(t, filepath.WalkDir(filepath.Join(tools.Test262(t), "test", "language"), func(path string, _ fs.DirEntry, err error) error {
		if seen++; err != nil || seen%10 != 0 || !strings.HasSuffix(path, ".js") {
			return err
		}
		if graph, err := modules.Load(path, modules.Options{Script: true}); err == nil {
			if program, err := lower(t, graph); err == nil {
				verify(t, program, path)
				lowered++
			}
		}
		return nil
	}))
	assert.Greater(t, lowered, 1000)
}

func BenchmarkTypeScriptCompiler(b *testing.B) {
	graph, err := modules.Load(filepath.Join(tools.Package(b, "typescript"), "lib", "_tsc.js"), modules.Options{})
	require.NoError(b, err)
	_, err = lower(b, graph)
	require.NoError(b, err)
	for b.Loop() {
		_, _ = lower(b, graph)
	}
}
