package tools

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"quince/target"
)

// Launch returns the command that runs an executable for a target, under qemu if it must. On Linux, one
// for macOS runs with a stand-in for libSystem.
func Launch(t testing.TB, system target.Target, path string, args ...string) *exec.Cmd {
	t.Helper()
	words, err := system.Launcher()
	switch host := target.Host(); {
	case err == nil:
	case system.OS == host.OS:
		missing(t, err.Error())
	case host.OS == "linux":
		words = standInLauncher(t)
	default:
		t.Skip(err) // no tool would help
	}
	words = append(append(words, path), args...)
	return exec.Command(words[0], words[1:]...)
}

// An Outcome is what a program did.
type Outcome struct {
	Stdout, Stderr string
	Code           int // -1 after a signal, which Stderr then names
}

// patience is how long a program may run before it counts as hung.
const patience = time.Minute

// Run runs a command to its end.
func Run(t testing.TB, command *exec.Cmd) Outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop()
	err := command.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || !exit.Exited()) {
		stderr.WriteString(err.Error())
	}
	return Outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// Write saves an executable. No process starts meanwhile, since one that inherited the open file
// would make running it fail with "text file busy".
func Write(t testing.TB, path string, executable []byte) {
	t.Helper()
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, executable, 0o755); err != nil {
		t.Fatal(err)
	}
}

// OnEveryTarget runs a test for each target, side by side.
func OnEveryTarget(t *testing.T, test func(*testing.T, target.Target)) {
	for _, system := range target.All {
		t.Run(system.String(), func(t *testing.T) {
			t.Parallel()
			test(t, system)
		})
	}
}

// WriteTree saves texts under a folder, by their paths.
func WriteTree(t testing.TB, root string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	}
}
