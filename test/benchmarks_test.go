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
	styles, err := filepath.Glob("../bench/styles/*.[jt]s")
	require.NoError(t, err)
	for _, entry := range append(kernels(t), styles...) {
		entry, _ = filepath.Abs(entry)
		t.Run(filepath.Base(entry), func(t *testing.T) {
			t.Parallel()
			checkBenchmark(t, entry, strings.TrimSuffix(entry, filepath.Ext(entry))+".out")
		})
	}
}

// withPackages copies a folder of bench to where it finds the installed packages, and returns the copy.
func withPackages(t *testing.T, folder string) string {
	installed, root := filepath.Dir(tools.Package(t, "acorn")), t.TempDir()
	require.NoError(t, os.Symlink(installed, filepath.Join(root, "node_modules")))
	sources, err := filepath.Glob(filepath.Join(folder, "*.mjs"))
	require.NoError(t, err)
	for _, source := range sources {
		require.NoError(t, os.WriteFile(filepath.Join(root, filepath.Base(source)), []byte(read(t, source)), 0o644))
	}
	return root
}

func TestPackages(t *testing.T) {
	for _, folder := range []string{"../bench/packages", "../bench/packages/popular"} {
		root := withPackages(t, folder)
		outputs, err := filepath.Glob(folder + "/*.out")
		require.NoError(t, err)
		require.NotEmpty(t, outputs)
		for _, output := range outputs {
			name := strings.TrimSuffix(filepath.Base(output), ".out")
			if name == "encipher" { // it has a test of its own
				continue
			}
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				checkBenchmark(t, filepath.Join(root, name+".mjs"), output)
			})
		}
	}
}

// With no time to spend, each operation runs once on its small input and prints its result.
func TestLibraryBenchmarks(t *testing.T) {
	entries, err := filepath.Glob("../bench/library/*.mjs")
	require.NoError(t, err)
	require.NotEmpty(t, entries)
	for _, entry := range entries {
		if entry, _ = filepath.Abs(entry); filepath.Base(entry) == "timing.mjs" {
			continue
		}
		t.Run(filepath.Base(entry), func(t *testing.T) {
			t.Parallel()
			node := exec.Command(tools.Node(t), entry, "0")
			node.Env = append(os.Environ(), "TZ=UTC")
			want := tools.Run(t, node)
			require.NotEmpty(t, want.Stdout)
			assert.Equal(t, want, runFor(t, entry, quince.Options{}, target.Host(), "0"))
		})
	}
}
