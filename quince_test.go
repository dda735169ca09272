package quince

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func entry(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "main.js")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

const sample = `class Point { constructor(x) { this.x = x; } }
const make = (x) => new Point(x), all = { make };
console.log(all[process.argv[2] ?? "make"](1.5).x);`

func TestBuildsAreReproducible(t *testing.T) {
	path, first := entry(t, sample), t.TempDir()
	var outputs [][]byte
	for _, folder := range []string{first, t.TempDir(), first} {
		result, err := (&Compiler{Cache: folder}).Build(path, Options{Target: "linux-arm64", Disable: []string{shaking}})
		require.NoError(t, err)
		outputs = append(outputs, result.Output)
	}
	assert.True(t, string(outputs[0]) == string(outputs[1]), "two compilations of the runtime differ")
	assert.True(t, string(outputs[0]) == string(outputs[2]), "the cached runtime differs")
}

func TestMistakeIsADiagnostic(t *testing.T) {
	_, err := Build(entry(t, "let a;\nlet a;"), Options{Target: "linux-arm64"})
	var diagnostic *Diagnostic
	require.ErrorAs(t, err, &diagnostic)
	assert.Contains(t, diagnostic.Error(), "main.js:2:5: ")
}

// BenchmarkWarmBuild includes opening the cached runtime, and keeps every built-in.
func BenchmarkWarmBuild(b *testing.B) {
	path, options := entry(b, sample), Options{Target: "linux-arm64", Disable: []string{shaking}}
	result, err := Build(path, options)
	require.NoError(b, err)
	for b.Loop() {
		_, err = Build(path, options)
		require.NoError(b, err)
	}
	b.ReportMetric(float64(len(result.Output)), "bytes")
}
