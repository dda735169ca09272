package main

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A timing is one line from a program in bench/library; see timing.mjs there.
type timing struct {
	operation, size, result string
	nanoseconds             float64
}

// slowRatio is how many times slower than Node an operation may be.
const slowRatio = 1.5

// compareLibrary prints how long quince takes over each operation, as a multiple of Node's time. A choice
// is a family, perhaps followed by a slash and a part of some operations' names.
func compareLibrary(choices []string, scratch string, runs int) error {
	if len(choices) == 0 {
		sources, _ := filepath.Glob("bench/library/*.mjs")
		for _, source := range sources {
			if family := strings.TrimSuffix(filepath.Base(source), ".mjs"); family != "timing" {
				choices = append(choices, family)
			}
		}
	}
	printCells("family", "operation", "small, ns", "÷ Node", "large, µs", "÷ Node")
	fmt.Println("|---|---|--:|--:|--:|--:|")
	var failures []error
	var logSum, count, slow float64
	for _, choice := range choices {
		family, operations, _ := strings.Cut(choice, "/")
		ours, nodes, err := timeFamily(family, operations, scratch, runs)
		failures = append(failures, err)
		for i := 0; i+1 < len(ours); i += 2 {
			cells := []string{family, ours[i].operation}
			for j, unit := range []float64{1, 1000} {
				ratio := ours[i+j].nanoseconds / nodes[i+j].nanoseconds
				text := fmt.Sprintf("%.2f", ratio)
				if logSum, count = logSum+math.Log(ratio), count+1; ratio > slowRatio {
					text, slow = "**"+text+"**", slow+1
				}
				cells = append(cells, fmt.Sprintf("%.0f", ours[i+j].nanoseconds/unit), text)
			}
			printCells(cells...)
		}
	}
	fmt.Printf("\nProcessor time, best of %d. The ratios' geometric mean is %.2f, and %.0f of %.0f are over %g.\n", runs, math.Exp(logSum/count), slow, count, slowRatio)
	return errors.Join(failures...)
}

// timeFamily returns the best timings of quince and of Node, which correspond.
func timeFamily(family, operations, scratch string, runs int) (ours, nodes []timing, err error) {
	source, executable := "bench/library/"+family+".mjs", filepath.Join(scratch, family)
	if err := build(program{source: source}, "", executable); err != nil {
		return nil, nil, err
	}
	const seconds = "0.04"
	for range runs {
		if ours, err = improve(ours, executable, seconds, operations); err != nil {
			return nil, nil, err
		}
		if nodes, err = improve(nodes, node, source, seconds, operations); err != nil {
			return nil, nil, err
		}
	}
	if !slices.EqualFunc(ours, nodes, func(a, b timing) bool { return a.result == b.result }) {
		return nil, nil, fmt.Errorf("%s: quince's results are not Node's:\n%v\n%v", family, ours, nodes)
	}
	return ours, nodes, nil
}

// improve runs a family once more, and returns the best timings so far.
func improve(best []timing, name string, args ...string) ([]timing, error) {
	output, err := command("", name, args...)
	if err != nil {
		return nil, err
	}
	var timings []timing
	for line := range strings.Lines(string(output)) {
		fields := strings.Split(line, "\t")
		if len(fields) != 4 {
			return nil, fmt.Errorf("%s printed %q", name, line)
		}
		t := timing{operation: fields[0], size: fields[1], result: fields[3]}
		if t.nanoseconds, err = strconv.ParseFloat(fields[2], 64); err != nil {
			return nil, err
		}
		if i := len(timings); i < len(best) {
			t.nanoseconds = min(t.nanoseconds, best[i].nanoseconds)
		}
		timings = append(timings, t)
	}
	return timings, nil
}
