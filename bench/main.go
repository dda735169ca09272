// Command bench builds each benchmark program, checks its output, and times it beside its peers:
//
//	go run ./bench [-runs 9] [-scale 1] [-only quince,node] [-counts=false] [NAME...]
//	go run ./bench [-runs 3] library [FAMILY[/OPERATION]...]
//
// It runs from the repository's root, on linux-amd64, and installs the packages and peers from npm the
// first time. A NAME is a program, or a group: `kernels`, `packages`, `popular` or `tsc`. The second form
// times the built-ins and Node's modules, one operation at a time.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 9, "how often each program runs; the best time counts")
	scale := flag.String("scale", "1", "the programs' first argument")
	only := flag.String("only", "", "the contenders to run, separated by commas (default all)")
	counts := flag.Bool("counts", true, "count arm64 instructions under qemu")
	flag.Parse()
	if err := run(flag.Args(), *runs, *scale, *only, *counts); err != nil {
		log.Fatal(err)
	}
}

func run(names []string, runs int, scale, only string, counts bool) error {
	if err := install(); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "quince-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if len(names) > 0 && names[0] == "library" {
		return compareLibrary(names[1:], scratch, min(runs, 3))
	}
	programs, err := findPrograms(names)
	if err != nil {
		return err
	}
	chosen := slices.DeleteFunc(slices.Clone(contenders), func(c contender) bool {
		return only != "" && !slices.Contains(strings.Split(only, ","), c.name)
	})
	t := newTable(chosen, counts)
	for _, p := range programs {
		r := row{program: p.name, results: measure(p, chosen, scratch, scale, runs)}
		if counts && p.project == "" {
			r.quinceCount, r.cCount = countInstructions(p, scratch)
		}
		t.add(r)
	}
	load, _ := os.ReadFile("/proc/loadavg")
	t.finish(fmt.Sprintf("Seconds for the whole process at scale %s, best of %d. Load average %s.", scale, runs, strings.Join(strings.Fields(string(load))[:3], " ")))
	if t.wrong {
		return fmt.Errorf("quince did not build a program, or printed the wrong output")
	}
	return nil
}
