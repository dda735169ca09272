package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"quince/cache"
	"quince/target"
	"quince/test/tools"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"quince": main}) }

func TestCommandLine(t *testing.T) {
	if _, err := target.Parse("", ""); err != nil {
		t.Skip(err)
	}
	runScripts(t, "testdata")
}

func TestForeignTarget(t *testing.T) {
	tools.Launch(t, foreignTarget(), "")
	runScripts(t, "testdata/foreign")
}

func foreignTarget() target.Target {
	if target.Host() == target.LinuxARM64 {
		return target.LinuxAMD64
	}
	return target.LinuxARM64
}

func runScripts(t *testing.T, folder string) {
	testscript.Run(t, testscript.Params{
		Dir: folder,
		Setup: func(env *testscript.Env) error {
			self, err := os.Executable()
			if err != nil {
				return err
			}
			// testscript runs the command by the name that its test binary is called with.
			path := filepath.Join(env.WorkDir, ".tmp", "quince")
			env.Setenv("QUINCE", path)
			env.Setenv("QUINCE_CACHE", cache.Folder())
			env.Setenv("FOREIGN", foreignTarget().String())
			return os.Symlink(self, path)
		},
	})
}
