// Package substrate tests the collector, the stack walker and the OS layer as they really run: compiled
// by quince, under the scenarios in testdata, with none of the JavaScript runtime above them.
package substrate

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"quince/library"
	"quince/link"
	"quince/target"
	"quince/test/tools"
)

func sources() (fstest.MapFS, error) {
	folders := map[string]string{"runtime/start": "testdata"}
	for _, folder := range []string{"gc", "runtime/ascii", "runtime/chacha", "runtime/frames", "runtime/intrinsic", "runtime/layout", "runtime/support", "runtime/sys"} {
		folders[folder] = "../../" + folder
	}
	files := fstest.MapFS{}
	for folder, from := range folders {
		names, _ := filepath.Glob(filepath.Join(from, "*.go"))
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			files[folder+"/"+filepath.Base(name)] = &fstest.MapFile{Data: text}
		}
	}
	return files, nil
}

var libraries sync.Map // from a target to a function that compiles it once

func compile(system target.Target) (*library.Library, error) {
	once, _ := libraries.LoadOrStore(system, sync.OnceValues(func() (*library.Library, error) {
		files, err := sources()
		if err != nil {
			return nil, err
		}
		return library.Load(files, library.Config{Target: system, Verify: true}, "")
	}))
	return once.(func() (*library.Library, error))()
}

// A program is the scenarios, linked: the command that runs them.
type program []string

func build(t testing.TB, system target.Target, o link.Options) program {
	t.Helper()
	compiled, err := compile(system)
	require.NoError(t, err)
	o.OS, o.Arch = system.OS, system.Arch
	executable, err := link.Link(compiled.Archive, nil, o)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "scenarios")
	tools.Write(t, path, executable)
	return tools.Launch(t, system, path).Args
}

func native(t testing.TB) program { return build(t, target.Host(), link.Options{}) }

func (p program) command(t testing.TB, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, p[0], append(p[1:len(p):len(p)], args...)...)
}

// run returns both outputs, in their order, and the exit status.
func (p program) run(t testing.TB, args ...string) (string, int) {
	t.Helper()
	command := p.command(t, args...)
	output, err := command.CombinedOutput()
	require.NotNil(t, command.ProcessState, err)
	return string(output), command.ProcessState.ExitCode()
}

func needsLinux(t *testing.T, what string) {
	if target.Host().OS != "linux" {
		t.Skip("only Linux has", what)
	}
}
