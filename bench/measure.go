package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"time"

	"quince"
	"quince/measure"
)

// A contender turns a program into the command that runs it. It returns no command if it sits one out.
type contender struct {
	name    string
	prepare func(p program, output string) ([]string, error)
}

var contenders = []contender{
	{"quince", func(p program, output string) ([]string, error) { return []string{output}, build(p, "", output) }},
	{"profiled", func(p program, output string) ([]string, error) {
		if p.group != "packages" && p.group != "tsc" {
			return nil, nil
		}
		if err := train(p, output+".json"); err != nil {
			return nil, err
		}
		return []string{output}, build(p, "", output, output+".json")
	}},
	{"node", func(p program, _ string) ([]string, error) { return []string{node, "--no-warnings", p.source}, nil }},
	{"bun", func(p program, _ string) ([]string, error) {
		return []string{peers + "@oven/bun-linux-x64/bin/bun", p.source}, nil
	}},
	{"scriptc", func(p program, output string) ([]string, error) {
		if !p.suitsScriptc() {
			return nil, nil
		}
		_, err := command("", peers+".bin/scriptc", "build", p.source, "-o", output)
		return []string{output}, err
	}},
	{"c", func(p program, output string) ([]string, error) {
		if p.inC() == "" {
			return nil, nil
		}
		return []string{output}, compileC("gcc", p, output, "-march=x86-64-v3")
	}},
}

var compiler quince.Compiler

// train records a profile of a short run: a driver at a small scale, or tsc on a project that is not timed.
func train(p program, path string) error {
	args := []string{"0.05"}
	if p.project != "" {
		args = []string{"-p", "bench/tsc/errors", "--outDir", path + ".out"}
	}
	recorded, _, err := measure.Profile(measure.Program{Compiler: &compiler, Entry: p.source, Args: args}, nil, nil, nil)
	if err != nil {
		return err
	}
	return os.WriteFile(path, recorded.Encode(), 0o644)
}

func build(p program, target, output string, profiles ...string) error {
	result, err := compiler.Build(p.source, quince.Options{Target: target, Profiles: profiles})
	if err != nil {
		return err
	}
	return result.WriteFile(output)
}

func compileC(compiler string, p program, output string, flags ...string) error {
	_, err := command("", compiler, append(flags, "-O3", "-fno-math-errno", "-ffp-contract=off", p.inC(), "-lm", "-o", output)...)
	return err
}

// A result is the best of a contender's runs. It is zero if the contender sat out.
type result struct {
	seconds float64
	peakKiB int64
	failed  bool
}

const timeLimit = time.Minute

// timeAll runs the contenders in turn, again and again, so that noise meets them all alike.
func timeAll(p program, contenders []contender, scratch, scale string, runs int) []result {
	results := make([]result, len(contenders))
	commands := make([][]string, len(contenders))
	fail := func(i int, err error) {
		log.Printf("%s on %s: %v", contenders[i].name, p.name, err)
		results[i], commands[i] = result{failed: true}, nil
	}
	for i, c := range contenders {
		var err error
		if commands[i], err = c.prepare(p, filepath.Join(scratch, p.name+"."+c.name)); err != nil {
			fail(i, err)
		}
	}
	expected, err := p.expected(scale)
	for run := range runs {
		for i, argv := range commands {
			if argv == nil {
				continue
			}
			output, one, runErr := runOnce(append(argv, p.arguments(scale, scratch)...))
			// The C version of encipher has other tables.
			if runErr == nil && !bytes.Equal(output, expected) && (contenders[i].name != "c" || p.source != encipher) {
				runErr = fmt.Errorf("printed\n%s", output)
			}
			if runErr = errors.Join(err, runErr); runErr != nil {
				fail(i, runErr)
			} else if run == 0 || one.seconds < results[i].seconds {
				results[i] = one
			}
		}
	}
	return results
}

func runOnce(argv []string) ([]byte, result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	// A child's peak memory starts at its parent's, so a small process stands between.
	cmd := exec.CommandContext(ctx, "time", append([]string{"-f", "%M"}, argv...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	var diagnostics bytes.Buffer
	cmd.Stderr = &diagnostics
	start := time.Now()
	output, err := cmd.Output()
	seconds := time.Since(start).Seconds()
	if err != nil {
		return nil, result{}, fmt.Errorf("%w\n%s", err, &diagnostics)
	}
	return output, result{seconds: seconds, peakKiB: lastNumber(diagnostics.Bytes())}, nil
}

var trailingNumber = regexp.MustCompile(`(\d+)\s*$`)

func lastNumber(text []byte) int64 {
	match := trailingNumber.FindSubmatch(text)
	if match == nil {
		return 0
	}
	n, _ := strconv.ParseInt(string(match[1]), 10, 64)
	return n
}

// countScale suits an emulator.
const countScale = "0.01"

// countInstructions returns how many arm64 instructions quince's and C's versions of a program execute.
func countInstructions(p program, scratch string) (quinceCount, cCount int64) {
	plugin, executable := filepath.Join(scratch, "count.so"), filepath.Join(scratch, "arm64")
	count := func(err error) int64 {
		if err == nil && !exists(plugin) {
			_, err = command("", "gcc", "-shared", "-fPIC", "bench/c/count.c", "-o", plugin)
		}
		var output []byte
		if err == nil {
			output, err = exec.Command("qemu-aarch64", "-cpu", "neoverse-n1", "-plugin", plugin, executable, countScale).CombinedOutput()
		}
		if err != nil {
			log.Printf("counting %s: %v", p.name, err)
			return 0
		}
		return lastNumber(bytes.TrimSpace(regexp.MustCompile(`instructions=\d+`).Find(output)))
	}
	quinceCount = count(build(p, "linux-arm64", executable))
	if p.inC() != "" {
		cCount = count(compileC("aarch64-linux-gnu-gcc", p, executable, "-static"))
	}
	return quinceCount, cCount
}
