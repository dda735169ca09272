// Package tools finds what tests need beyond Go. A missing tool skips the test with a reason, or
// fails it when QUINCE_REQUIRE_TOOLS=1.
package tools

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Thorough reports whether every tool must be there, and tests that would take a sample run in full.
func Thorough() bool { return os.Getenv("QUINCE_REQUIRE_TOOLS") == "1" }

func missing(t testing.TB, what string) {
	t.Helper()
	if Thorough() {
		t.Fatalf("required, but missing: %s", what)
	}
	t.Skipf("missing: %s", what)
}

// Command returns the path of a program on PATH.
func Command(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(t, name+" on PATH")
	}
	return path
}

func under(t testing.TB, variable, meaning, name string) string {
	t.Helper()
	root := os.Getenv(variable)
	path := filepath.Join(root, name)
	if _, err := os.Stat(path); root == "" || err != nil {
		missing(t, meaning+" (set "+variable+")")
	}
	return path
}

// Node returns the path of Node 26.
func Node(t testing.TB) string {
	t.Helper()
	return under(t, "QUINCE_NODE", "Node 26", "")
}

// Package returns the folder of an installed npm package.
func Package(t testing.TB, name string) string {
	t.Helper()
	return under(t, "QUINCE_NPM", "a folder with the npm package "+name+" installed", filepath.Join("node_modules", name))
}

// Test262 returns the folder that holds test262's harness/ and test/.
func Test262(t testing.TB) string {
	t.Helper()
	return filepath.Dir(under(t, "QUINCE_TEST262", "an unpacked test262", "harness"))
}
