package tools

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

// StandIn is the source of the program that plays dyld and libSystem under qemu; see standin/standin.h.
//
//go:embed standin
var StandIn embed.FS

// CrossCompiler is the C compiler for arm64 Linux. Debian gives it this name on arm64 too.
const CrossCompiler = "aarch64-linux-gnu-gcc"

var loader struct {
	once sync.Once
	path string
	err  error
}

// standInLauncher returns the words that run a Mach-O executable on Linux.
func standInLauncher(t testing.TB) []string {
	t.Helper()
	emulator, compiler := Command(t, "qemu-aarch64"), Command(t, CrossCompiler)
	loader.once.Do(func() { loader.path, loader.err = buildStandIn(compiler, emulator) })
	if loader.err != nil {
		t.Fatal(loader.err)
	}
	return []string{emulator, "-cpu", "max", loader.path}
}

// buildStandIn compiles the stand-in, unless an earlier run of the tests has.
func buildStandIn(compiler, emulator string) (string, error) {
	sources, _ := fs.Glob(StandIn, "standin/*") // the pattern is sound
	key := sha256.New()
	fmt.Fprintln(key, emulator, runtime.GOARCH)
	for _, name := range sources {
		text, _ := StandIn.ReadFile(name) // it was just listed
		key.Write(text)
	}
	path := filepath.Join(os.TempDir(), fmt.Sprintf("quince-standin-%d-%x", os.Getuid(), key.Sum(nil)[:12]))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	folder, err := os.MkdirTemp("", "quince-standin-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	if err := os.CopyFS(folder, StandIn); err != nil {
		return "", err
	}
	units, _ := fs.Glob(StandIn, "standin/*.[cS]")
	command := exec.Command(compiler, append(units, "-static", "-O1", "-Wall", "-o", "loader", fmt.Sprintf("-DEMULATOR=%q", emulator))...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("compiling the stand-in for libSystem: %w\n%s", err, output)
	}
	return path, os.Rename(filepath.Join(folder, "loader"), path)
}
