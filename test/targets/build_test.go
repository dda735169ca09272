// Package targets tests the files that quince writes for each system, as other programs see them:
// loaders, linkers and debuggers. See docs/targets.md.
package targets

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

const (
	sample       = "testdata/sample.ts"
	sampleOutput = "TypeError static heap objects 3.141592653589793\nnorm 2\nnorm 4\n3 word\n"
)

var (
	compiler quince.Compiler
	darwin   = target.DarwinARM64
)

func build(t *testing.T, entry string, system target.Target, o quince.Options) []byte {
	t.Helper()
	o.Target = system.String()
	result, err := compiler.Build(entry, o)
	require.NoError(t, err)
	return result.Output
}

func save(t *testing.T, name string, contents []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	tools.Write(t, path, contents)
	return path
}

func assertRunsAsSample(t *testing.T, system target.Target, path string) {
	t.Helper()
	assert.Equal(t, tools.Outcome{Stdout: sampleOutput}, tools.Run(t, tools.Launch(t, system, path, "word")))
}

// quietly runs a tool that must succeed with no complaint, and returns its output.
func quietly(t *testing.T, tool string, args ...string) string {
	t.Helper()
	outcome := tools.Run(t, exec.Command(tools.Command(t, tool), args...))
	require.Zero(t, outcome.Code, "%s%s", outcome.Stdout, outcome.Stderr)
	require.Empty(t, outcome.Stderr)
	return outcome.Stdout
}
