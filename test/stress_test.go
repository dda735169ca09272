package test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

var statistics = regexp.MustCompile(`allocations=(\d+) bytes=\d+ minor=(\d+) major=(\d+) moved=\d+\n$`)

// counts returns the allocations and the collections that --stats reported.
func counts(t *testing.T, got tools.Outcome) (allocations, collections int) {
	match := statistics.FindStringSubmatch(got.Stderr)
	require.NotNil(t, match, got.Stderr)
	number := func(i int) int { n, _ := strconv.Atoi(match[i]); return n }
	return number(1), number(2) + number(3)
}

// TestCasesUnderStress runs the language's cases with a few hundred collections each, or one at every
// allocation if a case makes fewer.
func TestCasesUnderStress(t *testing.T) {
	const wanted = 300
	for _, p := range findCases(t) {
		if !isAboutLanguage(p.name) {
			continue
		}
		entry, _ := filepath.Abs(p.entry)
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			eachTarget(t, func(t *testing.T, system target.Target) {
				allocations, _ := counts(t, runFor(t, entry, quince.Options{Stats: true}, system))
				every := max(1, allocations/wanted)
				got := runFor(t, entry, quince.Options{Stats: true, GCStress: every}, system)
				assert.Equal(t, read(t, p.stem+".out"), got.Stdout)
				_, collections := counts(t, got)
				assert.GreaterOrEqual(t, collections, min(allocations, 200), fmt.Sprint("at every ", every))
			})
		})
	}
}
