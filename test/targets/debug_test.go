package targets

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"debug/macho"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

func readDWARF(t *testing.T, system target.Target, file []byte) *dwarf.Data {
	var container interface{ DWARF() (*dwarf.Data, error) }
	var err error
	if system.OS == "darwin" {
		container, err = macho.NewFile(bytes.NewReader(file))
	} else {
		container, err = elf.NewFile(bytes.NewReader(file))
	}
	require.NoError(t, err)
	data, err := container.DWARF()
	require.NoError(t, err)
	return data
}

func TestEveryStatementHasAStop(t *testing.T) {
	text, err := os.ReadFile(sample)
	require.NoError(t, err)
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		for _, name := range []string{"a café #1 100%.ts", "a café #1 100%.mts"} { // traces name one by its path and one by its URL
			entry, err := filepath.EvalSymlinks(save(t, name, text))
			require.NoError(t, err)
			file := build(t, entry, system, quince.Options{Debug: true})
			data := readDWARF(t, system, file)
			unit, err := data.Reader().Next()
			require.NoError(t, err)
			lines, err := data.LineReader(unit)
			require.NoError(t, err)
			var stops []int
			for row := (dwarf.LineEntry{}); lines.Next(&row) == nil; {
				if assert.Equal(t, entry, row.File.Name); row.IsStmt {
					stops = append(stops, row.Line)
				}
			}
			assert.Subset(t, stops, []int{4, 7, 8, 12, 13, 14, 17, 18, 20, 22, 23, 24, 26, 28, 30})
			assert.NotContains(t, stops, 21)
			assertRunsAsSample(t, system, save(t, "sample", file))
		}
	})
}

func TestLLVMAcceptsTheDWARF(t *testing.T) {
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		for _, emit := range []quince.Emit{quince.Executable, quince.Object} {
			path := save(t, "sample", build(t, sample, system, quince.Options{Debug: true, Emit: emit}))
			assert.NotContains(t, quietly(t, "llvm-dwarfdump", "--verify", path), "warning")
			assert.Contains(t, quietly(t, "llvm-dwarfdump", "--debug-frame", path), "DW_CFA_offset")
		}
	})
}

// debug runs gdb's commands on a program that has not started. The first must set a breakpoint.
func debug(t *testing.T, system target.Target, path string, commands ...string) string {
	t.Helper()
	if target.Host().OS != "linux" || system.OS != "linux" {
		t.Skip("gdb does not support Apple silicon")
	}
	debugger, start := "gdb", "run word"
	if program := tools.Launch(t, system, path, "word"); system != target.Host() {
		folder, err := os.MkdirTemp("", "gdb") // a socket's path must be short
		require.NoError(t, err)
		defer os.RemoveAll(folder)
		socket := filepath.Join(folder, "socket")
		debugger, start = "gdb-multiarch", "target remote "+socket+"\ncontinue"
		tools.Command(t, debugger)
		program.Env = append(os.Environ(), "QEMU_GDB="+socket)
		require.NoError(t, program.Start())
		defer func() { _, _ = program.Process.Kill(), program.Wait() }() // gdb may have ended it
		require.Eventually(t, func() bool { _, err := os.Stat(socket); return err == nil }, time.Minute, 10*time.Millisecond)
	}
	script := save(t, "script", fmt.Appendf(nil, "set filename-display basename\n%s\n%s\n%s\nkill\n", commands[0], start, strings.Join(commands[1:], "\n")))
	outcome := tools.Run(t, exec.Command(tools.Command(t, debugger), "-nx", "-batch", "-x", script, path))
	require.Zero(t, outcome.Code, "%s%s", outcome.Stdout, outcome.Stderr)
	return outcome.Stdout
}

var sourceFrame = regexp.MustCompile(`(?m)^#\d+ +(?:0x\w+ in )?(.+) \(\) at sample.ts:(\d+)$`)

func sourceFrames(output string) (frames []string) {
	for _, frame := range sourceFrame.FindAllStringSubmatch(output, -1) {
		frames = append(frames, frame[1]+":"+frame[2])
	}
	return frames
}

func TestGDBShowsTheProgram(t *testing.T) {
	want := []string{"report:12", "Point.norm:8", "measure:18", "descend:18", "descend:20", "Object.<anonymous>:30"}
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		for name, o := range map[string]quince.Options{"optimised": {}, "not inlined": {Disable: []string{"inline"}}, "linked by lld": {Emit: quince.Object}} {
			if system.OS == "darwin" || o.Disable != nil && !tools.Thorough() { // it needs a runtime of its own
				continue
			}
			t.Run(name, func(t *testing.T) {
				o.Debug = true
				path := save(t, "sample", build(t, sample, system, o))
				if o.Emit == quince.Object {
					quietly(t, "ld.lld", path, "-o", path+".exe")
					path += ".exe"
				}
				output := debug(t, system, path, "break sample.ts:12", "backtrace", "next", "next")
				assert.Equal(t, want, sourceFrames(output), output)
				assert.Regexp(t, `(?s)12\t  const unused = 6 \* 7;\n.*13\t  console.log.*14\t  return n;\n`, output)
			})
		}
	})
}

// The steps go through prologues, epilogues and frameless code, of the program and of the runtime.
func TestBacktraceHoldsAtEveryInstruction(t *testing.T) {
	const steps = 300
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		path := save(t, "sample", build(t, sample, system, quince.Options{Debug: true}))
		output := debug(t, system, path, "break sample.ts:18", "delete", strings.Repeat("stepi\nbacktrace\n", steps))
		assert.Equal(t, steps, strings.Count(output, "Object.<anonymous> () at sample.ts:30\n"), output)
	})
}
