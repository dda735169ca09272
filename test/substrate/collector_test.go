package substrate

import (
	"bufio"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/link"
	"quince/target"
	"quince/test/tools"
)

func TestScenarios(t *testing.T) {
	scenarios := []struct {
		name         string
		size, stress int
	}{
		{"graph", 600000, 0}, {"graph", 1000, 1}, {"graph", 30000, 97},
		{"weak", 30000, 0}, {"weak", 100, 1},
		{"chain", 200000, 0}, {"chain", 100, 1},
		{"shapes", 20000, 0}, {"shapes", 100, 1},
		{"queue", 24, 0}, {"queue", 24, 1009},
		{"deep", 500000, 0}, {"deep", 1000, 31},
		{"buffers", 200, 0}, {"buffers", 20, 1},
		{"unwind", 1000, 0}, {"unwind", 10, 1},
	}
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		for _, s := range scenarios {
			t.Run(fmt.Sprintf("%s/stress=%d", s.name, s.stress), func(t *testing.T) {
				output, status := build(t, system, link.Options{Stress: s.stress}).run(t, s.name, strconv.Itoa(s.size))
				assert.Equal(t, "done\n", output)
				assert.Zero(t, status)
			})
		}
	})
}

func TestVerifierFindsAMissingBarrier(t *testing.T) {
	output, status := build(t, target.Host(), link.Options{Stress: 1000}).run(t, "unbarred", "0")
	assert.Contains(t, output, "a store lacked the write barrier")
	assert.Equal(t, 134, status)
}

func TestStats(t *testing.T) {
	output, _ := build(t, target.Host(), link.Options{Stats: true}).run(t, "churn", "200")
	var allocations, bytes, minor, major, moved int
	_, err := fmt.Sscanf(output, "done\nallocations=%d bytes=%d minor=%d major=%d moved=%d\n", &allocations, &bytes, &minor, &major, &moved)
	require.NoError(t, err, output)
	assert.Equal(t, 200<<15+1, allocations)
	assert.Equal(t, 200<<20+16+8*1024, bytes)
	assert.Greater(t, minor, 200/32)
	assert.GreaterOrEqual(t, moved, 1024*minor)
}

// memory runs a scenario and returns the most megabytes that it had resident, and those at its end.
func memory(t *testing.T, args ...string) (peak, last int) {
	needsLinux(t, "/proc")
	command := native(t).command(t, args...)
	input, err := command.StdinPipe()
	require.NoError(t, err)
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	line, _ := bufio.NewReader(output).ReadString('\n')
	require.Equal(t, "done\n", line)
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
	require.NoError(t, err)
	require.NoError(t, input.Close())
	require.NoError(t, command.Wait())
	megabytes := func(field string) int {
		kilobytes, err := strconv.Atoi(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]))
		require.NoError(t, err)
		return kilobytes >> 10
	}
	return megabytes("VmHWM"), megabytes("VmRSS")
}

func TestGarbageTakesLittleMemory(t *testing.T) {
	for _, scenario := range []string{"churn", "buffers"} {
		peak, _ := memory(t, scenario, "1000")
		assert.Less(t, peak, 16, scenario)
	}
}

func TestMemoryIsGivenBack(t *testing.T) {
	peak, last := memory(t, "ebb", "150")
	assert.Greater(t, peak, 140)
	assert.Less(t, last, 24)
}

func TestOutOfMemory(t *testing.T) {
	needsLinux(t, "a limit on addresses")
	limited := append(program{"sh", "-c", `ulimit -v 200000 && exec "$@"`, "sh"}, native(t)...)
	output, _ := limited.run(t, "hoard", "60")
	assert.Equal(t, "done\n", output)
	output, status := limited.run(t, "hoard", "1000")
	assert.Equal(t, "quince: JavaScript heap out of memory\n", output)
	assert.Equal(t, 134, status)
}

func BenchmarkCollector(b *testing.B) {
	for _, args := range [][]string{{"churn", "2000"}, {"buffers", "5000"}, {"trees", "100"}, {"hoard", "250"}, {"hoard", "2500"}} {
		b.Run(args[0]+args[1], func(b *testing.B) {
			p := native(b)
			for b.Loop() {
				output, _ := p.run(b, args...)
				require.Equal(b, "done\n", output)
			}
		})
	}
}
