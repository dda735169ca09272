// Command fuzz writes programs that are hard on the optimiser, and compares what Node and quince make of them.
//
//	go run ./test/fuzz [-from SEED] [-count N]
//
// A seed always gives the same program, so a run resumes from the seed that the last one names. Each program is
// built in every mode, and every tenth for arm64 too. A failure is shrunk, and saved with Node's output as a case.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A batch is a run of seeds.
type batch struct {
	node, keep  string
	from, count uint64
	modes       []mode
	limit       time.Duration
	out         io.Writer
}

func main() {
	log.SetFlags(0)
	debug.SetGCPercent(800) // little outlives a build
	b := batch{modes: append(hostModes, arm64Mode), out: os.Stdout}
	flag.StringVar(&b.node, "node", cmp.Or(os.Getenv("QUINCE_NODE"), "node"), "the `path` of Node 26")
	flag.StringVar(&b.keep, "keep", "", "shrink each failure, and save it in this `folder`")
	flag.Uint64Var(&b.from, "from", 1, "the first `seed`")
	flag.Uint64Var(&b.count, "count", 100, "how many programs")
	flag.DurationVar(&b.limit, "limit", 24*time.Hour, "start no program after so long")
	flag.Func("modes", "the modes, with commas between (default all)", func(names string) error {
		b.modes = slices.DeleteFunc(b.modes, func(m mode) bool { return !slices.Contains(strings.Split(names, ","), m.name) })
		return nil
	})
	show := flag.Bool("print", false, "only print the first program")
	flag.Parse()
	if *show {
		fmt.Println(generate(b.from).typeScript())
	} else if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

func (b batch) run() error {
	var taken, failures atomic.Uint64
	var group errgroup.Group
	start := time.Now()
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			w, err := newWorker(b.node)
			if err != nil {
				return err
			}
			defer w.stop()
			for time.Since(start) < b.limit {
				n := taken.Add(1) - 1
				if n >= b.count {
					break
				}
				if failed, err := b.try(w, b.from+n); err != nil {
					return err
				} else if failed {
					failures.Add(1)
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	done := min(taken.Load(), b.count)
	if fmt.Fprintf(b.out, "%d programs; go on with -from %d\n", done, b.from+done); failures.Load() > 0 {
		return fmt.Errorf("%d of them failed", failures.Load())
	}
	return nil
}

func (b batch) try(w *worker, seed uint64) (failed bool, err error) {
	p := generate(seed)
	want, err := w.run(p)
	if err != nil || want.Invalid != "" {
		fmt.Fprintf(b.out, "seed %d: Node cannot run it: %s\n", seed, want.Invalid)
		return true, err
	}
	for _, m := range b.modes {
		if m.name == arm64Mode.name && seed%10 != 0 {
			continue
		}
		if problem := w.difference(p, want, m); problem != "" {
			if fmt.Fprintf(b.out, "seed %d, %s: %.400s\n", seed, m.name, problem); b.keep != "" {
				err = w.saveShrunk(p, m, filepath.Join(b.keep, fmt.Sprint("seed_", seed)))
			}
			return true, err
		}
	}
	return false, nil
}

func (w *worker) shrunk(p program, m mode) program {
	return shrink(p, func(smaller program) bool {
		want, err := w.run(smaller)
		return err == nil && want.Invalid == "" && w.difference(smaller, want, m) != ""
	})
}

func (w *worker) saveShrunk(p program, m mode, stem string) error {
	p = w.shrunk(p, m)
	want, err := w.run(p)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(stem), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(stem+".ts", []byte(p.typeScript()+"\n"), 0o644); err != nil {
		return err
	}
	return os.WriteFile(stem+".out", []byte(want.Output), 0o644)
}
