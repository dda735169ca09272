package syntax

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/source"
	"quince/test/tools"
)

func readFile(t testing.TB, path string) *source.File {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return &source.File{Path: path, Text: string(text)}
}

func compilerSource(t testing.TB) *source.File {
	return readFile(t, filepath.Join(tools.Package(t, "typescript"), "lib", "_tsc.js"))
}

func TestParsesPublishedTypeScript(t *testing.T) {
	for _, name := range []string{"typescript", "rxjs"} {
		files := 0
		require.NoError(t, filepath.WalkDir(tools.Package(t, name), func(path string, _ fs.DirEntry, err error) error {
			if err == nil && strings.HasSuffix(path, ".ts") {
				_, err := Parse(readFile(t, path), Options{Goal: Module, TypeScript: true, Ambient: strings.HasSuffix(path, ".d.ts")})
				assert.NoError(t, err)
				files++
			}
			return err
		}))
		assert.Greater(t, files, 90)
	}
}

func TestParsesTheTypeScriptCompilerInBothLanguages(t *testing.T) {
	for _, typeScript := range []bool{false, true} {
		_, err := Parse(compilerSource(t), Options{Goal: CommonJS, TypeScript: typeScript})
		assert.NoError(t, err)
	}
}

func BenchmarkParse(b *testing.B) {
	file := compilerSource(b)
	b.SetBytes(int64(len(file.Text)))
	b.ReportAllocs()
	for b.Loop() {
		_, err := Parse(file, Options{Goal: CommonJS})
		require.NoError(b, err)
	}
}
