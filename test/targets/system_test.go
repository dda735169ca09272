package targets

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

// The expected output is Node's.
func TestSystemsActAlike(t *testing.T) {
	want, err := os.ReadFile("testdata/system.out")
	require.NoError(t, err)
	zone := "Asia/Kolkata"
	if _, err := time.LoadLocation(zone); err != nil {
		zone = "IST-5:30"
	}
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		program := tools.Launch(t, system, save(t, "system", build(t, "testdata/system.js", system, quince.Options{})))
		command := exec.Command("sh", append([]string{"-c", `ulimit -Sn 256 && exec "$@"`, "sh"}, program.Args...)...)
		command.Dir, command.Env = t.TempDir(), append(os.Environ(), "GIVEN=yes", "TZ="+zone)
		assert.Equal(t, tools.Outcome{Stdout: string(want)}, tools.Run(t, command))
	})
}

func TestTerminal(t *testing.T) {
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		program := tools.Launch(t, system, save(t, "terminal", build(t, "testdata/terminal.js", system, quince.Options{})))
		const session = `stty rows 11 cols 77; (IFS='|'; $PROGRAM); stty -a | tr ' ' '\n' | grep -cx -e icanon -e echo -e isig -e icrnl`
		args := []string{"-qec", session, os.DevNull}
		if target.Host() == darwin {
			args = []string{"-q", os.DevNull, "sh", "-c", session}
		}
		command := exec.Command(tools.Command(t, "script"), args...)
		command.Env = append(os.Environ(), "SHELL=/bin/sh", "PROGRAM="+strings.Join(program.Args, "|"))
		keys, err := command.StdinPipe()
		require.NoError(t, err)
		screen, err := command.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, command.Start())
		defer time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() }).Stop()

		var lines []string
		for scanner := bufio.NewScanner(screen); scanner.Scan(); {
			if lines = append(lines, scanner.Text()); len(lines) == 1 {
				_, err = io.WriteString(keys, "\x03") // a signal, were the terminal not raw
				require.NoError(t, err)
			}
		}
		require.NoError(t, command.Wait())
		assert.Equal(t, []string{"77 11 true", "3", "4"}, lines, "the size, the key, and how many modes are back on")
	})
}
