// Package test runs whole programs through the compiler; see cases/README.md.
package test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

var (
	rewritePending = flag.Bool("pending", false, "rewrite "+pendingFile+" with the cases that fail")
	stress         = flag.Int("stress", 0, "collect and verify the heap at every `N`th allocation")
	debug          = flag.Bool("g", false, "build every case for a debugger, and not only a sample")
)

const pendingFile = "cases/pending.txt"

var compiler quince.Compiler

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
	pending := map[string]bool{}
	for _, name := range strings.Fields(read(t, pendingFile)) {
		pending[name] = true
		assert.True(t, slices.ContainsFunc(cases, func(p program) bool { return p.name == name }), "%s lists %s, which is no case", pendingFile, name)
	}
	var mutex sync.Mutex
	fails := map[string]bool{} // of the cases that ran
	if *rewritePending {
		t.Cleanup(func() {
			maps.Copy(pending, fails)
			maps.DeleteFunc(pending, func(_ string, listed bool) bool { return !listed })
			lines := append(slices.Sorted(maps.Keys(pending)), "")
			require.NoError(t, os.WriteFile(pendingFile, []byte(strings.Join(lines, "\n")), 0o644))
		})
	}
	for _, system := range target.All {
		for _, p := range cases {
			if !runsOn(system, p) {
				continue
			}
			t.Run(system.String()+"/"+p.name, func(t *testing.T) {
				t.Parallel()
				var problems complaints
				p.check(t, &problems, system)
				switch failed := len(problems) > 0; {
				case *rewritePending:
					mutex.Lock()
					defer mutex.Unlock()
					fails[p.name] = fails[p.name] || failed
				case failed && pending[p.name]:
					t.Skip("pending:", strings.Join(problems, ""))
				case failed:
					t.Error(strings.Join(problems, ""))
				case pending[p.name]:
					t.Errorf("it passes now: take it out of %s", pendingFile)
				}
			})
		}
	}
}

// runsOn picks only a sample for macOS's stand-in, which runs the same code as linux-arm64 but for the OS layer.
func runsOn(system target.Target, p program) bool {
	return system.OS == target.Host().OS || tools.Thorough() || p.inSample()
}

func (p program) inSample() bool { return crc32.ChecksumIEEE([]byte(p.name))%8 == 0 }

// complaints collects failed assertions, which in a pending case are not failures.
type complaints []string

func (c *complaints) Errorf(format string, args ...any) {
	*c = append(*c, fmt.Sprintf(format, args...))
}

func (p program) check(t *testing.T, problems *complaints, system target.Target) {
	executable := filepath.Join(t.TempDir(), "program")
	command := tools.Launch(t, system, executable)
	withDWARF := *debug || system.OS == "darwin" && p.inSample()
	result, err := compiler.Build(p.entry, quince.Options{Target: system.String(), Verify: true, GCStress: *stress, Debug: withDWARF})
	if !assert.NoError(problems, err) {
		return
	}
	command.Dir, command.Env = filepath.Dir(p.entry), append(os.Environ(), "TZ=UTC")
	tools.Write(t, executable, result.Output)
	got := tools.Run(t, command)

	code := 0
	if text := read(t, p.stem+".code"); text != "" {
		code, err = strconv.Atoi(strings.TrimSpace(text))
		require.NoError(t, err)
	}
	assert.Equal(problems, code, got.Code, "the exit code; standard error:\n%s", got.Stderr)
	assert.Equal(problems, read(t, p.stem+".out"), got.Stdout, "standard output")
	wanted, rest := read(t, p.stem+".err"), got.Stderr
	if wanted == "" && code == 0 && got.Code == 0 {
		assert.Empty(problems, got.Stderr, "standard error")
	}
	for line := range strings.Lines(wanted) {
		line = strings.TrimSuffix(line, "\n")
		assert.Contains(problems, rest, line, "standard error")
		_, rest, _ = strings.Cut(rest, line)
	}
}

// read returns a file's text, or "" if there is no such file.
func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if !os.IsNotExist(err) {
		require.NoError(t, err)
	}
	return string(data)
}
