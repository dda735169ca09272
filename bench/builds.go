package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
)

// compareBuilds times the command that builds each program, with the runtime cached, beside scriptc's.
func compareBuilds(names []string, scratch string, runs int) error {
	programs, err := findPrograms(names)
	if err != nil {
		return err
	}
	tool, output := filepath.Join(scratch, "quince"), filepath.Join(scratch, "program")
	if _, err := command("", "go", "build", "-o", tool, "./cmd/quince"); err != nil {
		return err
	}
	hello := program{name: "hello", group: "kernels", source: filepath.Join(scratch, "hello.ts")}
	if err := os.WriteFile(hello.source, []byte(`console.log("hello");`), 0o644); err != nil {
		return err
	}
	if err := os.Setenv("QUINCE_CACHE", filepath.Join(scratch, "cache")); err != nil {
		return err
	}
	best := func(tool string, p program, runs int) (fastest result, kib float64, err error) {
		for run := range runs {
			source := p.source
			if p.suitsScriptc() { // which would find its output in its cache
				if source, err = changedCopy(source, scratch); err != nil {
					return fastest, 0, err
				}
			}
			_, one, err := runOnce([]string{tool, "build", source, "-o", output})
			if err != nil {
				return one, 0, err
			}
			if run == 0 || one.seconds < fastest.seconds {
				fastest = one
			}
		}
		made, err := os.ReadFile(output)
		return fastest, float64(len(made)) / 1024, err
	}
	first, _, err := best(tool, hello, 1)
	if err != nil {
		return err
	}

	printCells("program", "seconds", "MiB", "KiB of output", "scriptc, seconds", "scriptc, KiB")
	fmt.Println("|---|--:|--:|--:|--:|--:|")
	means := ratios{}
	for _, p := range append([]program{hello}, programs...) {
		ours, size, err := best(tool, p, runs)
		if err != nil {
			return err
		}
		var theirs result
		var theirSize float64
		if p.suitsScriptc() {
			if theirs, theirSize, err = best(peers+".bin/scriptc", p, runs); err != nil {
				return err
			}
		}
		printCells(p.name, number("%.3f", ours.seconds), number("%.0f", float64(ours.peakKiB)/1024), number("%.0f", size),
			number("%.3f", theirs.seconds), number("%.0f", theirSize))
		if p.source != hello.source {
			means.add("scriptc's time over ours", theirs.seconds/ours.seconds)
			means.add("size over scriptc's", size/theirSize)
		}
	}
	fmt.Printf("\nBest of %d. The first build, which compiles the runtime, took %.1f s.\n", runs, first.seconds)
	means.print()
	return nil
}

// changedCopy saves a program of one file with a last statement that it has never had.
func changedCopy(source, folder string) (string, error) {
	text, err := os.ReadFile(source)
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, "changed"+filepath.Ext(source))
	return path, os.WriteFile(path, fmt.Appendf(text, "\nconsole.log(%q);\n", rand.Text()), 0o644)
}
