package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"time"
)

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
