package test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

var update = flag.Bool("update", false, "rewrite the table of instruction counts")

const (
	countsTable = "../bench/counts.txt"
	countsScale = "0.01"
)

var forARM64 = quince.Options{Target: target.LinuxARM64.String()}

func TestInstructionCountsDoNotRise(t *testing.T) {
	tools.Launch(t, target.LinuxARM64, "")
	old, table := read(t, countsTable), "# arm64 instructions at scale "+countsScale+"; go test ./test -run InstructionCounts -update\n"
	for _, entry := range kernels(t) {
		name, count := strings.TrimSuffix(filepath.Base(entry), ".ts"), executed(t, entry, forARM64, countsScale)
		if table += fmt.Sprintf("%-8s %10.0f\n", name, count); !*update {
			assert.Less(t, count, 1.02*numberAfter(t, `(?m)^`+name+` +`, old), name)
		}
	}
	if *update {
		require.NoError(t, os.WriteFile(countsTable, []byte(table), 0o644))
	}
}

func numberAfter(t *testing.T, prefix, text string) float64 {
	match := regexp.MustCompile(prefix + `(\d+)`).FindStringSubmatch(text)
	require.NotNil(t, match, "no %s in %s", prefix, text)
	n, _ := strconv.ParseFloat(match[1], 64)
	return n
}

func TestCountsAreTheEmulators(t *testing.T) {
	t.Parallel()
	emulator, plugin := tools.Command(t, "qemu-aarch64"), filepath.Join(t.TempDir(), "count.so")
	require.Zero(t, tools.Run(t, exec.Command(tools.Command(t, "gcc"), "-shared", "-fPIC", "../bench/c/count.c", "-o", plugin)).Code)
	for _, name := range []string{"matmul", "trees", "regex", "async"} {
		entry, executable := "../bench/kernels/"+name+".ts", filepath.Join(t.TempDir(), name)
		result, err := compiler.Build(entry, forARM64)
		require.NoError(t, err)
		tools.Write(t, executable, result.Output)
		got := tools.Run(t, exec.Command(emulator, "-plugin", plugin, executable, countsScale))
		counted := executed(t, entry, forARM64, countsScale)
		assert.InEpsilon(t, numberAfter(t, "instructions=", got.Stdout+got.Stderr), counted, 0.01, name)
		assert.Equal(t, counted, executed(t, entry, forARM64, countsScale), "%s counts the same again", name)
	}
}
