package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"quince/cache"
)

// failures maps each test that is known to fail to the reason why it is not counted, if there is one.
type failures map[string]string

func readFailures(path string) (failures, error) {
	text, err := os.ReadFile(path)
	known := failures{}
	for line := range strings.Lines(string(text)) {
		if name, excuse, _ := strings.Cut(strings.TrimSpace(line), " # "); name != "" {
			known[name] = excuse
		}
	}
	return known, err
}

// compare returns the tests that fail and are not listed, and those that pass and are.
func (known failures) compare(results []result) (broken, mended []string) {
	for _, r := range results {
		if _, listed := known[r.name]; r.failure != "" && !listed {
			broken = append(broken, r.name+": "+r.failure)
		} else if r.failure == "" && listed {
			mended = append(mended, r.name)
		}
	}
	return broken, mended
}

// updateFailures reads the list afresh, since a run is long enough for it to have changed.
func updateFailures(path string, results []result, grow bool) error {
	known, err := readFailures(path)
	if err != nil {
		return err
	}
	for _, r := range results {
		if _, listed := known[r.name]; r.failure == "" {
			delete(known, r.name)
		} else if listed || grow {
			known[r.name] = cmp.Or(r.excuse, known[r.name])
		}
	}
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(known)) {
		text = append(text, strings.TrimSuffix(name+" # "+known[name], " # ")+"\n"...)
	}
	return cache.Replace(path, text, 0o666)
}

func printTable(out io.Writer, results []result, depth int) {
	type row struct{ passed, failed, excused int }
	const total = "total"
	rows, width := map[string]*row{total: {}}, len(total)
	var folders []string
	for _, r := range results {
		parts := strings.Split(r.name, "/")
		folder := strings.Join(parts[:min(depth, len(parts)-1)], "/")
		if rows[folder] == nil {
			rows[folder], folders, width = &row{}, append(folders, folder), max(width, len(folder))
		}
		for _, counts := range []*row{rows[folder], rows[total]} {
			switch {
			case r.failure == "":
				counts.passed++
			case r.excuse == "":
				counts.failed++
			default:
				counts.excused++
			}
		}
	}
	fmt.Fprintf(out, "%-*s %7s %7s %7s %12s\n", width, "folder", "passed", "failed", "share", "not counted")
	for _, folder := range append(folders, total) {
		r := rows[folder]
		share := 100 * float64(r.passed) / float64(max(1, r.passed+r.failed))
		fmt.Fprintf(out, "%-*s %7d %7d %6.1f%% %12d\n", width, folder, r.passed, r.failed, share, r.excused)
	}
}
