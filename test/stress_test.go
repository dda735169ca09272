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

// Each optimisation gives values another representation or place, so the collector meets each on and off. The cases
// hold values of every kind in locals, parameters, captures, fields, arrays and suspended frames.
func TestCollectorUnderEachSwitch(t *testing.T) {
	switches := [][]string{nil, quince.Optimizations()}
	if tools.Thorough() { // each compiles the runtime again
		switches = append(switches, []string{"heap", "speculate"}, []string{"clones", "scalars", "inline"})
	}
	for _, name := range []string{"gc/every_kind_held", "gc/every_representation", "optimizer/partial_escapes"} {
		entry, _ := filepath.Abs("cases/" + name + ".js")
		for _, disable := range switches {
			t.Run(fmt.Sprint(name, len(disable)), func(t *testing.T) {
				t.Parallel()
				got := runFor(t, entry, quince.Options{Stats: true, GCStress: 5, Disable: disable}, target.Host())
				assert.Equal(t, read(t, "cases/"+name+".out"), got.Stdout)
				assert.Regexp(t, `minor=[1-9]\d* major=[1-9]\d* moved=[1-9]`, got.Stderr, "UNVERIFIED: nothing moved")
			})
		}
	}
}
