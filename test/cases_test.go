// Package test runs whole programs through the compiler; see cases/README.md.
package test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

var (
	stress = flag.Int("stress", 0, "collect and verify the heap at every `N`th allocation")
	debug  = flag.Bool("g", false, "build every case for a debugger, and not only a sample")
)

// A program is a case. Its expectations are in the files at stem.
type program struct{ name, entry, stem string }

func findCases(t *testing.T) []program {
	var cases []program
	require.NoError(t, filepath.WalkDir("cases", func(path string, _ fs.DirEntry, err error) error {
		stem, isOutput := strings.CutSuffix(path, ".out")
		if !isOutput {
			return err
		}
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(stem), "cases/"), "/main")
		for _, start := range []string{stem, filepath.Join(stem, "main")} {
			for _, extension := range []string{".js", ".ts", ".cjs", ".mjs"} {
				if _, err := os.Stat(start + extension); err == nil {
					cases = append(cases, program{name, start + extension, stem})
					return nil
				}
			}
		}
		return fmt.Errorf("%s has no program", path)
	}))
	return cases
}

func TestCases(t *testing.T) {
	cases := findCases(t)
	for _, system := range target.All {
		for _, p := range cases {
			if !runsOn(system, p) {
				continue
			}
			t.Run(system.String()+"/"+p.name, func(t *testing.T) {
				t.Parallel()
				withDWARF := *debug || system.OS == "darwin" && p.inSample()
				p.check(t, system, quince.Options{GCStress: *stress, Debug: withDWARF})
			})
		}
	}
}

// runsOn picks only a sample for macOS's stand-in, which runs the same code as linux-arm64 but for the OS layer.
func runsOn(system target.Target, p program) bool {
	return system.OS == target.Host().OS || tools.Thorough() || p.inSample()
}

func (p program) inSample() bool { return crc32.ChecksumIEEE([]byte(p.name))%8 == 0 }

func (p program) check(t *testing.T, system target.Target, o quince.Options) {
	got := runFor(t, p.entry, o, system)

	code := 0
	if text := read(t, p.stem+".code"); text != "" {
		var err error
		code, err = strconv.Atoi(strings.TrimSpace(text))
		require.NoError(t, err)
	}
	assert.Equal(t, code, got.Code, "the exit code; standard error:\n%s", got.Stderr)
	assert.Equal(t, read(t, p.stem+".out"), got.Stdout, "standard output")
	wanted, rest := read(t, p.stem+".err"), got.Stderr
	if wanted == "" && code == 0 && got.Code == 0 {
		assert.Empty(t, got.Stderr, "standard error")
	}
	for line := range strings.Lines(wanted) {
		line = strings.TrimSuffix(line, "\n")
		assert.Contains(t, rest, line, "standard error")
		_, rest, _ = strings.Cut(rest, line)
	}
}
