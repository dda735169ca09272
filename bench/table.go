package main

import (
	"fmt"
	"math"
	"strings"
)

type row struct {
	program             string
	results             []result // by contender
	quinceCount, cCount int64
}

// A table prints Markdown, a row at a time.
type table struct {
	contenders []contender
	counts     bool
	speedups   []float64
	wrong      bool
}

func printCells(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func newTable(contenders []contender, counts bool) *table {
	cells := []string{"program"}
	for _, c := range contenders {
		cells = append(cells, c.name)
	}
	cells = append(cells, "speed-up", "quince MiB", "bun MiB")
	if counts {
		cells = append(cells, "arm64 quince", "arm64 c")
	}
	printCells(cells...)
	fmt.Println("|---|" + strings.Repeat("--:|", len(cells)-1))
	return &table{contenders: contenders, counts: counts}
}

func number(format string, x float64) string {
	if x == 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return ""
	}
	return fmt.Sprintf(format, x)
}

func (t *table) add(r row) {
	cells := []string{r.program}
	byName := map[string]result{}
	jit := math.Inf(1)
	for i, c := range t.contenders {
		result := r.results[i]
		byName[c.name] = result
		if result.failed {
			cells = append(cells, "failed")
			continue
		}
		cells = append(cells, number("%.3f", result.seconds))
		if c.name == "node" || c.name == "bun" {
			jit = min(jit, result.seconds)
		}
	}
	t.wrong = t.wrong || byName["quince"].failed
	speedup := jit / byName["quince"].seconds
	if text := number("%.2f", speedup); text != "" {
		t.speedups = append(t.speedups, speedup)
	}
	cells = append(cells, number("%.2f", speedup), number("%.1f", float64(byName["quince"].peakKiB)/1024), number("%.1f", float64(byName["bun"].peakKiB)/1024))
	if t.counts {
		cells = append(cells, number("%.1f", float64(r.quinceCount)/1e6), number("%.1f", float64(r.cCount)/1e6))
	}
	printCells(cells...)
}

func (t *table) finish(method string) {
	fmt.Println("\n" + method)
	if len(t.speedups) > 0 {
		sum := 0.0
		for _, s := range t.speedups {
			sum += math.Log(s)
		}
		fmt.Printf("Speed-up is over the faster of Node and Bun; its geometric mean is %.2f.\n", math.Exp(sum/float64(len(t.speedups))))
	}
	if t.counts {
		fmt.Printf("The arm64 columns are millions of instructions at scale %s, counted under qemu.\n", countScale)
	}
}
