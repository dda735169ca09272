package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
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
	bars       []bar
	ratios     ratios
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
	return &table{contenders: contenders, counts: counts, ratios: ratios{}}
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
	if number("%.2f", speedup) != "" {
		t.bars = append(t.bars, bar{r.program, speedup})
	}
	t.ratios.add("speed-up over the faster of Node and Bun", speedup)
	t.ratios.add("speed-up with a profile", jit/byName["profiled"].seconds)
	t.ratios.add("time over C's", byName["quince"].seconds/byName["c"].seconds)
	t.ratios.add("arm64 instructions over C's", float64(r.quinceCount)/float64(r.cCount))
	t.ratios.add("peak memory over Bun's", float64(byName["quince"].peakKiB)/float64(byName["bun"].peakKiB))
	cells = append(cells, number("%.2f", speedup), number("%.1f", float64(byName["quince"].peakKiB)/1024), number("%.1f", float64(byName["bun"].peakKiB)/1024))
	if t.counts {
		cells = append(cells, number("%.1f", float64(r.quinceCount)/1e6), number("%.1f", float64(r.cCount)/1e6))
	}
	printCells(cells...)
}

func (t *table) finish(method string) {
	fmt.Println("\n" + method)
	t.ratios.print()
	if t.counts {
		fmt.Printf("The arm64 columns are millions of instructions at scale %s, counted under qemu.\n", countScale)
	}
}

// ratios gathers figures by what they compare.
type ratios map[string][]float64

func (r ratios) add(name string, ratio float64) {
	if number("%f", ratio) != "" {
		r[name] = append(r[name], ratio)
	}
}

func (r ratios) print() {
	for _, name := range slices.Sorted(maps.Keys(r)) {
		sum := 0.0
		for _, ratio := range r[name] {
			sum += math.Log(ratio)
		}
		fmt.Printf("Geometric mean of %s: %.2f.\n", name, math.Exp(sum/float64(len(r[name]))))
	}
}
