package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

// sliceSize picks about 130 of the suite's tests.
const sliceSize = 250

func TestFixedSlice(t *testing.T) {
	root := tools.Test262(t)
	known, err := readFailures("failures.txt")
	require.NoError(t, err)
	names, err := findTests(root, nil, func(name string) bool { return inSample(name, sliceSize) })
	require.NoError(t, err)
	for _, system := range target.All {
		if system.OS != target.Host().OS {
			continue
		}
		t.Run(system.String(), func(t *testing.T) {
			tools.Launch(t, system, "")
			r := runner{root: root, options: quince.Options{Target: system.String()}}
			results, err := r.runAll(t.Context(), names)
			require.NoError(t, err)
			broken, mended := known.compare(results)
			assert.Empty(t, broken)
			assert.Empty(t, mended, "these pass now: take them off failures.txt")
		})
	}
}

// The runner must fail what fails, in every way that a test can.
func TestVerdicts(t *testing.T) {
	tools.Launch(t, target.Host(), "")
	const negative = "/*---\nnegative:\n  phase: %\n  type: TypeError\n---*/\n"
	early, late := strings.Replace(negative, "%", "parse", 1), strings.Replace(negative, "%", "runtime", 1)
	root := t.TempDir()
	tools.WriteTree(t, root, map[string]string{
		"harness/assert.js":          "",
		"harness/sta.js":             "function Test262Error() {}",
		"harness/doneprintHandle.js": "function $DONE() { print('Test262:AsyncTestComplete'); }",
		"test/pass/plain.js":         "1",
		"test/pass/module.js":        "/*---\nflags: [module]\n---*/\nnew Test262Error; export {}",
		"test/pass/early.js":         early + "let let",
		"test/pass/late.js":          late + "null.x",
		"test/pass/async.js":         "/*---\nflags: [async]\n---*/\n$DONE()",
		"test/fail/throws.js":        "throw 1",
		"test/fail/strict.js":        "undeclared = 1",
		"test/fail/early.js":         early + "1",
		"test/fail/late.js":          late + "missing",
		"test/fail/async.js":         "/*---\nflags: [async]\n---*/\n",
		"failures.txt":               "pass/plain.js\nfail/throws.js\n",
	})
	var out strings.Builder
	list := filepath.Join(root, "failures.txt")
	assert.ErrorContains(t, run([]string{"-suite", root, "-failures", list, "-shrink"}, &out), "4 tests fail")
	assert.Regexp(t, `fail +0 +5 .*\npass +5 +0 `, out.String())
	known, err := readFailures(list)
	require.NoError(t, err)
	assert.Equal(t, failures{"fail/throws.js": ""}, known)
}
