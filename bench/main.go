// Command bench builds each benchmark program, checks its output, and times it beside its peers:
//
//	go run ./bench [-runs 9] [-scale 1] [-only quince,node] [-counts=false] [-chart FILE] [NAME...]
//	go run ./bench [-runs 3] library [FAMILY[/OPERATION]...]
//	go run ./bench [-runs 3] builds [NAME...]
//
// It runs from the repository's root, on linux-amd64, and installs the packages and peers from npm the
// first time. A NAME is a program, or a group: `kernels`, `styles`, `packages`, `popular` or `tsc`. The
// second form times the built-ins and Node's modules, one operation at a time, and the third the compiler.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

type settings struct {
	runs               int
	scale, only, chart string
	counts             bool
}

func main() {
	log.SetFlags(0)
	var s settings
	flag.IntVar(&s.runs, "runs", 9, "how often each program runs; the best time counts")
	flag.StringVar(&s.scale, "scale", "1", "the programs' first argument")
	flag.StringVar(&s.only, "only", "", "the contenders to run, separated by commas (default all)")
	flag.BoolVar(&s.counts, "counts", true, "count arm64 instructions under qemu")
	flag.StringVar(&s.chart, "chart", "", "draw the speed-ups in this SVG `file`")
	flag.Parse()
	if err := s.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (s settings) run(names []string) error {
	if err := install(); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "quince-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	switch {
	case len(names) > 0 && names[0] == "library":
		return compareLibrary(names[1:], scratch, min(s.runs, 3))
	case len(names) > 0 && names[0] == "builds":
		return compareBuilds(names[1:], scratch, min(s.runs, 3))
	}
	programs, err := findPrograms(names)
	if err != nil {
		return err
	}
	chosen := slices.DeleteFunc(slices.Clone(contenders), func(c contender) bool {
		return s.only != "" && !slices.Contains(strings.Split(s.only, ","), c.name)
	})
	t := newTable(chosen, s.counts)
	for _, p := range programs {
		r := row{program: p.name, results: timeAll(p, chosen, scratch, s.scale, s.runs)}
		if s.counts && p.project == "" {
			r.quinceCount, r.cCount = countInstructions(p, scratch)
		}
		t.add(r)
	}
	load, _ := os.ReadFile("/proc/loadavg")
	t.finish(fmt.Sprintf("Seconds for the whole process at scale %s, best of %d. Load average %s.", s.scale, s.runs, strings.Join(strings.Fields(string(load))[:3], " ")))
	if t.wrong {
		return fmt.Errorf("quince did not build a program, or printed the wrong output")
	}
	if s.chart != "" {
		return os.WriteFile(s.chart, drawChart(t.bars), 0o644)
	}
	return nil
}
