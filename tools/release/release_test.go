package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/target"
	"quince/test/tools"
)

func TestVersionIsChecked(t *testing.T) {
	assert.ErrorContains(t, release("../..", "1.0 -X other", t.TempDir()), "such as 1.2.3")
}

func TestEachWayToInstall(t *testing.T) {
	if !tools.Thorough() {
		t.Skip("it builds the compiler for every host; set QUINCE_REQUIRE_TOOLS=1")
	}
	const version = "0.0.0-test"
	root, _ := filepath.Abs("../..")
	dist, away, host := t.TempDir(), t.TempDir(), target.Host()
	require.NoError(t, release(root, version, dist))
	t.Setenv("QUINCE_CACHE", t.TempDir())
	run := func(t *testing.T, folder, name string, args ...string) string {
		command := exec.Command(name, args...)
		command.Dir = folder
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
	unpack := func(system target.Target) string {
		name := fmt.Sprintf("quince-%s-%v", version, system)
		run(t, away, "tar", "-xzf", filepath.Join(dist, name+".tar.gz"))
		return filepath.Join(away, name)
	}
	own := unpack(host)
	example := filepath.Join(own, "examples", "hello.ts")

	t.Run("checksums", func(t *testing.T) {
		sums, err := os.ReadFile(filepath.Join(dist, "SHA256SUMS"))
		require.NoError(t, err)
		require.Equal(t, 1+2*len(target.All), strings.Count(string(sums), "\n"))
		for line := range strings.Lines(string(sums)) {
			data, err := os.ReadFile(filepath.Join(dist, strings.Fields(line)[1]))
			require.NoError(t, err)
			assert.Equal(t, strings.Fields(line)[0], fmt.Sprintf("%x", sha256.Sum256(data)))
		}
	})
	t.Run("archive", func(t *testing.T) {
		assert.Equal(t, "quince "+version+"\n", run(t, own, "./quince", "--version"))
		assert.Equal(t, "hello, archive\n", run(t, own, "./quince", "run", example, "archive"))
	})
	t.Run("npm", func(t *testing.T) {
		project := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(project, "package.json"), []byte("{}"), 0o644))
		run(t, project, tools.Command(t, "npm"), "install", "--offline", "--no-audit", "--no-fund",
			filepath.Join(dist, "npm-quince-"+version+".tgz"), filepath.Join(dist, "npm-quince-"+platformOf(host)+"-"+version+".tgz"))
		launcher := filepath.Join(project, "node_modules", ".bin", "quince")
		assert.Equal(t, "hello, npm\n", run(t, project, launcher, "run", example, "npm"))
		assert.Equal(t, 1, tools.Run(t, exec.Command(launcher, "run", "missing.ts")).Code)
	})
	t.Run("go install", func(t *testing.T) {
		clone, bin := t.TempDir(), t.TempDir()
		t.Setenv("GOBIN", bin)
		run(t, away, tools.Command(t, "git"), "clone", "--quiet", "file://"+root, clone)
		run(t, clone, "go", "install", "-trimpath", "./cmd/quince")
		assert.Equal(t, "hello, clone\n", run(t, away, filepath.Join(bin, "quince"), "run", example, "clone"))
	})
	t.Run("every host writes the same bytes", func(t *testing.T) {
		foreign := map[string]target.Target{"amd64": target.LinuxARM64, "arm64": target.LinuxAMD64}[host.Arch]
		var outputs []string
		for _, system := range []target.Target{host, foreign} {
			folder := unpack(system)
			source := `const x = Math.sin(0.1) * 3.3 + 1.7; console.log(x, (x / 0) | 0, 2 ** 53 >> 1, NaN | 0, 1e21 % 7, __filename);`
			require.NoError(t, os.WriteFile(filepath.Join(folder, "folded.cjs"), []byte(source), 0o644))
			command := tools.Launch(t, system, filepath.Join(folder, "quince"), "build", "folded.cjs", "--root", ".", "--target", "darwin-arm64")
			run(t, folder, command.Path, command.Args[1:]...)
			data, err := os.ReadFile(filepath.Join(folder, "folded"))
			require.NoError(t, err)
			outputs = append(outputs, fmt.Sprintf("%x", sha256.Sum256(data)))
		}
		assert.Equal(t, outputs[0], outputs[1])
	})
}
