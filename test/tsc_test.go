package test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

// TypeScript's own compiler gives the diagnostics, files and exit code that it gives under Node.
func TestTypeScriptCompiler(t *testing.T) {
	t.Parallel()
	typescript, node := tools.Package(t, "typescript"), tools.Node(t)
	entry := filepath.Join(typescript, "lib", "_tsc.js")

	// The projects reach for ../packages/node_modules.
	root := t.TempDir()
	projects, output, executable := filepath.Join(root, "tsc"), filepath.Join(root, "out"), filepath.Join(root, "program")
	require.NoError(t, os.CopyFS(projects, os.DirFS("../bench/tsc")))
	require.NoError(t, os.Symlink(filepath.Dir(filepath.Dir(typescript)), filepath.Join(root, "packages")))

	result, err := compiler.Build(entry, quince.Options{})
	require.NoError(t, err)
	tools.Write(t, executable, result.Output)

	for _, c := range []struct {
		project     string
		code, files int
	}{{"errors", 2, 6}, {"rxjs", 0, 1004}} {
		t.Run(c.project, func(t *testing.T) {
			compile := func(command *exec.Cmd) (tools.Outcome, map[string]string) {
				command.Args, command.Dir = append(command.Args, "-p", c.project, "--pretty", "--outDir", output), projects
				return tools.Run(t, command), takeFiles(t, output)
			}
			want, wantFiles := compile(exec.Command(node, entry))
			require.Equal(t, c.code, want.Code, want.Stdout)
			require.Len(t, wantFiles, c.files)
			got, gotFiles := compile(tools.Launch(t, target.Host(), executable))
			assert.Equal(t, want, got)
			assert.Equal(t, wantFiles, gotFiles)
		})
	}
}

// takeFiles reads the files under a folder, and removes it.
func takeFiles(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = read(t, path)
		}
		return err
	}))
	require.NoError(t, os.RemoveAll(folder))
	return files
}
