package substrate

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/link"
	"quince/target"
	"quince/test/tools"
)

func countTo(n int) string {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintln(&lines, i)
	}
	return lines.String()
}

func TestOutputKeepsItsOrder(t *testing.T) {
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		output, _ := build(t, system, link.Options{}).run(t, "interleave", "20000")
		assert.Equal(t, countTo(20000)+"done\n", output)
	})
}

func TestOutputAppearsWhileComputing(t *testing.T) {
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		command := build(t, system, link.Options{}).command(t, "spin", "1000")
		output, err := command.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, command.Start())
		last := ""
		for lines := bufio.NewScanner(output); last != "999" && lines.Scan(); {
			last = lines.Text()
		}
		assert.Equal(t, "999", last)
		require.NoError(t, command.Process.Signal(syscall.SIGTERM))
		assert.EqualError(t, command.Wait(), "signal: terminated")
	})
}

func TestOutputSurvivesACrash(t *testing.T) {
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		output, status := build(t, system, link.Options{}).run(t, "crash", "1000")
		output, _, _ = strings.Cut(output, "qemu: ")
		assert.Equal(t, countTo(1000), output)
		assert.Equal(t, -1, status)
	})
}

func TestClosedPipeIsIgnored(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	command := native(t).command(t, "interleave", "1000")
	command.Stdout = writer
	assert.NoError(t, command.Run())
}

func TestOldCPUGetsAMessage(t *testing.T) {
	needsLinux(t, "qemu's user mode")
	emulator := tools.Command(t, "qemu-x86_64")
	p := build(t, target.LinuxAMD64, link.Options{})
	output, status := program{emulator, "-cpu", "core2duo", p[len(p)-1]}.run(t, "churn", "1")
	assert.Contains(t, output, "needs an x86-64-v3 CPU")
	assert.Equal(t, 1, status)
}
