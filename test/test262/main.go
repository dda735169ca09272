// Command test262 runs Ecma's conformance suite through the compiler, and prints a table by folder.
//
//	go run ./test/test262 [flags] [FOLDER | FILE | PATTERN]...
//
// Arguments are relative to the suite's test folder, and a * in one matches any text. The run fails
// if a test fails that failures.txt does not list, or passes although it is listed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"
)

func main() {
	debug.SetGCPercent(800) // little outlives a build
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "test262:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	flags := flag.NewFlagSet("test262", flag.ExitOnError)
	var r runner
	flags.StringVar(&r.root, "suite", os.Getenv("QUINCE_TEST262"), "the `folder` that holds test262's harness/ and test/")
	flags.StringVar(&r.options.Target, "target", "", "the target, if not this system")
	flags.BoolVar(&r.options.Verify, "verify", false, "check the compiler's work after every pass")
	flags.BoolVar(&r.options.VerifyFacts, "verify-facts", false, "make each program test its proven facts")
	flags.IntVar(&r.options.GCStress, "gc-stress", 0, "collect at every `N`th allocation")
	flags.Func("disable", "optimisations to turn off, with commas between", func(names string) error {
		r.options.Disable = strings.Split(names, ",")
		return nil
	})
	flags.BoolVar(&r.oneMode, "one-mode", false, "run each test once, rather than both sloppy and strict")
	flags.StringVar(&r.keep, "keep", "", "leave each failed test's sources and executable in this `folder`")
	sample := flags.Int("sample", 1, "run a fixed one in `N` of the tests")
	tenth := flags.Bool("tenth", false, "the same as -sample 10")
	depth := flags.Int("depth", 2, "how many levels of folders the table shows")
	verbose := flags.Bool("v", false, "show why listed tests fail too")
	limit := flags.Duration("limit", 24*time.Hour, "start no test after so long")
	listPath := flags.String("failures", "test/test262/failures.txt", "the `file` that lists the known failures")
	only := flags.String("only", "", "run only the `listed` or the unlisted tests")
	shrink := flags.Bool("shrink", false, "take the tests that now pass off the list")
	accept := flags.Bool("accept", false, "shrink, and also list the new failures; for tests that have never passed")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if r.root == "" {
		return errors.New("name the suite with -suite or QUINCE_TEST262")
	}
	if *tenth {
		*sample = 10
	}
	known, err := readFailures(*listPath)
	if err != nil {
		return err
	}
	names, err := findTests(r.root, flags.Args(), func(name string) bool {
		_, listed := known[name]
		return inSample(name, *sample) && (*only == "" || listed == (*only == "listed"))
	})
	if err != nil {
		return err
	}
	stop, cancel := context.WithTimeout(context.Background(), *limit)
	defer cancel()
	results, err := r.runAll(stop, names)
	if err != nil {
		return err
	}

	broken, mended := known.compare(results)
	for _, result := range results {
		if _, listed := known[result.name]; result.failure != "" && (*verbose || !listed) {
			fmt.Fprintf(out, "FAIL %s: %s\n", result.name, result.failure)
		}
	}
	printTable(out, results, *depth)
	if *shrink || *accept {
		if err := updateFailures(*listPath, results, *accept); err != nil {
			return err
		}
		mended = nil
	}
	switch {
	case len(results) < len(names):
		return fmt.Errorf("time ran out after %d of %d tests", len(results), len(names))
	case len(broken) > 0 && !*accept:
		return fmt.Errorf("%d tests fail that %s does not list", len(broken), *listPath)
	case len(mended) > 0:
		return fmt.Errorf("%d listed tests pass, such as %s: run again with -shrink", len(mended), mended[0])
	}
	return nil
}
