package test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"quince"
	"quince/measure"
	"quince/target"
	"quince/test/tools"
)

func saved(t *testing.T, name, source string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(source), 0o644))
	return path
}

func runFor(t *testing.T, entry string, o quince.Options, system target.Target, args ...string) tools.Outcome {
	executable := filepath.Join(t.TempDir(), "program")
	command := tools.Launch(t, system, executable, args...)
	o.Target, o.Verify = system.String(), true
	result, err := compiler.Build(entry, o)
	require.NoError(t, err)
	tools.Write(t, executable, result.Output)
	command.Dir, command.Env = filepath.Dir(entry), append(os.Environ(), "TZ=UTC")
	return tools.Run(t, command)
}

func eachTarget(t *testing.T, test func(*testing.T, target.Target)) {
	for _, name := range []string{"linux-arm64", "linux-amd64"} {
		system, err := target.Parse(name, "")
		require.NoError(t, err)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, system)
		})
	}
}

func kernels(t *testing.T) []string {
	entries, err := filepath.Glob("../bench/kernels/*.ts")
	require.NoError(t, err)
	require.Len(t, entries, 17)
	return entries
}

func executed(t *testing.T, entry string, o quince.Options, args ...string) float64 {
	system, err := target.Parse(o.Target, "")
	require.NoError(t, err)
	tools.Launch(t, system, "")
	report, err := measure.Count(measure.Program{Compiler: &compiler, Entry: entry, Options: o, Args: args})
	require.NoError(t, err)
	return float64(report.Instructions)
}

// read returns a file's text, or "" if there is no such file.
func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if !os.IsNotExist(err) {
		require.NoError(t, err)
	}
	return string(data)
}

var compiler quince.Compiler
