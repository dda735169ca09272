package library

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/ssa"
	"quince/target"
)

func TestWholeRuntimeCompiles(t *testing.T) {
	for _, system := range target.All {
		compiled, err := Compile(os.DirFS(".."), Config{Target: system, Verify: true})
		require.NoError(t, err)
		data, err := compiled.encode()
		require.NoError(t, err)
		library, ok := open(data)
		require.True(t, ok)
		for name, callee := range compiled.callees {
			require.Equal(t, callee, library.Callee(name))
			if callee.Inline {
				require.Equal(t, compiled.Body(callee.Name).String(), library.Body(callee.Name).String())
				require.NoError(t, ssa.Verify(library.Body(callee.Name)))
			}
		}
	}
}

func tinyRuntime(source string) fstest.MapFS {
	return fstest.MapFS{
		"gc/gc.go":             {Data: []byte("package gc")},
		"runtime/tiny/tiny.go": {Data: []byte("package tiny\n" + source)},
	}
}

var amd64 = Config{Target: target.LinuxAMD64}

func TestInlining(t *testing.T) {
	library, err := Load(tinyRuntime(`
func Outer(x int) int { return Inner(x) + 1 }
func Inner(x int) int { return x ^ 5 }
//quince:cold
func Rare(x int) int { return x }
//quince:inline
func Ping(x int) int { if x > 9 { return Pong(x/3) }; return x }
//quince:inline
func Pong(x int) int { return Ping(x) + 1 }
//quince:primitive
func Long(x int) int { `+strings.Repeat("x = x*x + 1; ", 30)+`return x }`), amd64, "")
	require.NoError(t, err)
	assert.True(t, library.Callee("tiny.Outer").AlwaysInline)
	assert.NotContains(t, library.Body("tiny.Outer").String(), "call")
	assert.NotNil(t, library.Body("tiny.Ping"))
	assert.Nil(t, library.Body("tiny.Rare"))
	assert.Nil(t, library.Body("tiny.Long"))
	assert.Equal(t, "tiny.Long", library.Callee("$long").Name)
	for _, name := range []string{"", "tiny.Lon", "zzz"} {
		assert.Nil(t, library.Callee(name))
	}
}

func TestBadDeclarationHasItsPosition(t *testing.T) {
	_, err := Load(tinyRuntime("//quince:method f 1\nfunc f(s string) {}"), amd64, "")
	assert.EqualError(t, err, "runtime/tiny/tiny.go:2:1: a built-in cannot take a string")
}

func TestKeptArgumentsAreNotInTheFrame(t *testing.T) {
	compiled, err := Compile(fstest.MapFS{
		"gc/gc.go":                {Data: []byte("package gc")},
		"runtime/layout/value.go": {Data: []byte("package layout; type Value uint64")},
		"runtime/core/core.go": {Data: []byte(`package core
import "quince/runtime/layout"
func RestArguments(first, count int32, a, b, c, d layout.Value) layout.Value { return a }
var kept []layout.Value
//quince:method keeps 0
func keeps(args []layout.Value) { kept = args }
//quince:method reads 0
func reads(args []layout.Value) layout.Value { return args[0] }`)},
	}, amd64)
	require.NoError(t, err)
	inFrame := map[string]bool{}
	for _, f := range compiled.Funcs {
		inFrame[f.Name] = strings.Contains(f.String(), "= slot")
	}
	assert.Subset(t, inFrame, map[string]bool{"core.keeps$boxed": false, "core.reads$boxed": true})
}

func TestCache(t *testing.T) {
	folder := t.TempDir()
	// The key does not cover the source, so a changed one shows whether the cache was used.
	loads := func(name string, config Config, folder string) bool {
		library, err := Load(tinyRuntime("func "+name+"() {}"), config, folder)
		require.NoError(t, err)
		return library.Callee("tiny."+name) != nil
	}
	require.True(t, loads("First", amd64, folder))
	assert.False(t, loads("Second", amd64, folder), "the cache was not used")
	for _, other := range []Config{{Target: target.LinuxARM64}, {Target: amd64.Target, Verify: true}, {Target: amd64.Target, Disable: []string{"hoist"}}} {
		assert.True(t, loads("Other", other, folder), "%v shares a file", other)
	}

	path := cachePath(folder, amd64)
	sound, err := os.ReadFile(path)
	require.NoError(t, err)
	flipped := []byte(string(sound))
	flipped[len(flipped)/2] ^= 1
	for _, damaged := range [][]byte{nil, sound[:5], sound[:len(sound)-1], flipped} {
		require.NoError(t, os.Remove(path))
		require.NoError(t, os.WriteFile(path, damaged, 0o644))
		assert.True(t, loads("Repaired", amd64, folder))
		assert.False(t, loads("Later", amd64, folder), "the file was not replaced")
	}
	assert.True(t, loads("Unwritable", amd64, filepath.Join(path, "under a file")))
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		_, err := Load(os.DirFS(".."), amd64, "")
		require.NoError(b, err)
	}
}
