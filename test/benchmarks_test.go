package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

// checkBenchmark runs a program natively at full size against its recorded output, and under an
// emulator at a small size against Node's.
func checkBenchmark(t *testing.T, entry, expected string) {
	eachTarget(t, func(t *testing.T, system target.Target) {
		want, scale := read(t, expected), "1"
		if system.Arch != runtime.GOARCH {
			scale = "0.02"
			want = tools.Run(t, exec.Command(tools.Node(t), entry, scale)).Stdout
		}
		require.NotEmpty(t, want)
		got := runFor(t, entry, quince.Options{}, system, scale)
		assert.Equal(t, tools.Outcome{Stdout: want}, got)
	})
}

func TestKernels(t *testing.T) {
	entries, err := filepath.Glob("../bench/kernels/*.ts")
	require.NoError(t, err)
	require.NotEmpty(t, entries)
	for _, entry := range entries {
		entry, _ = filepath.Abs(entry)
		t.Run(filepath.Base(entry), func(t *testing.T) {
			t.Parallel()
			checkBenchmark(t, entry, strings.TrimSuffix(entry, ".ts")+".out")
		})
	}
}

func TestPackages(t *testing.T) {
	installed := filepath.Dir(tools.Package(t, "acorn"))
	outputs, err := filepath.Glob("../bench/packages/*.out")
	require.NoError(t, err)
	require.NotEmpty(t, outputs)
	for _, output := range outputs {
		source := read(t, strings.TrimSuffix(output, ".out")+".mjs")
		if source == "" {
			continue
		}
		t.Run(filepath.Base(output), func(t *testing.T) {
			t.Parallel()
			entry := saved(t, "driver.mjs", source)
			require.NoError(t, os.Symlink(installed, filepath.Join(filepath.Dir(entry), "node_modules")))
			checkBenchmark(t, entry, output)
		})
	}
}
