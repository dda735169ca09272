package quince

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// layers lists the packages from the lowest up. One imports only those before it, or under the same name.
var layers = strings.Fields(`
	runtime parallel cache census profile target obj
	ssa ssa/opt ssa/facts ssa/observe ssa/speculate ssa/lower ssa/patterns ssa/explain internal/tamper ssa/passes
	front/source front/syntax front/scope front/modules front/jslower front/golower
	mach regalloc codegen arm64 amd64 backend library/builtins link library . measure cmd test bench tools`)

func layerOf(path string) int {
	if path == "quince/gc" { // it lies between the runtime's leaves and the rest
		path = "quince/runtime"
	}
	for path = strings.TrimPrefix(strings.TrimPrefix(path, "quince"), "/"); ; path = path[:max(0, strings.LastIndex(path, "/"))] {
		if at := slices.Index(layers, path); at >= 0 {
			return at
		} else if path == "" {
			return slices.Index(layers, ".")
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		for _, imported := range words[1:] {
			if imported == "quince" || strings.HasPrefix(imported, "quince/") {
				assert.LessOrEqual(t, layerOf(imported), layerOf(words[0]), "%s imports %s", words[0], imported)
			}
		}
	}
}
