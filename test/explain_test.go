package test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/ssa/explain"
)

// kept lists the kinds of cost that a function has inside its loops.
func kept(t *testing.T, entry, function string, o quince.Options) (kinds []explain.Kind) {
	for _, e := range explained(t, entry, function, o) {
		if e.InLoop && e.Reason != "" && !slices.Contains(kinds, e.Kind) {
			kinds = append(kinds, e.Kind)
		}
	}
	return kinds
}

func explained(t *testing.T, entry, function string, o quince.Options) (entries []explain.Entry) {
	o.Explain, o.Func, o.Target = true, function, "linux-arm64"
	result, err := compiler.Build(entry, o)
	require.NoError(t, err)
	text, err := json.Marshal(result.Explanation())
	require.NoError(t, err)
	var report explain.Report
	require.NoError(t, json.Unmarshal(text, &report))
	require.NotEmpty(t, report.Functions)
	for _, f := range report.Functions {
		entries = append(entries, f.Entries...)
	}
	return entries
}

func TestExplanationNamesTheCause(t *testing.T) {
	entry := saved(t, "main.js", summing+"new WeakRef(points);\n")
	find := func(o quince.Options, kind explain.Kind) explain.Entry {
		entries := explained(t, entry, "total", o)
		at := slices.IndexFunc(entries, func(e explain.Entry) bool { return e.Kind == kind && e.Place.Line == 4 })
		require.GreaterOrEqual(t, at, 0, "%v", entries)
		return entries[at]
	}
	access := find(quince.Options{Disable: []string{"speculate"}}, explain.DynamicProperty)
	assert.True(t, access.InLoop)
	assert.Contains(t, access.Reason, "reaches code that the analysis does not follow")
	assert.EqualValues(t, 9, access.Cause.Line)
	assert.Regexp(t, `from .*a test of .*twin`, find(quince.Options{}, explain.Guess).Detail)

	entry = saved(t, "main.js", summing)
	assert.Empty(t, find(quince.Options{}, explain.DirectProperty).Reason)
	assert.Empty(t, find(quince.Options{}, explain.CheckRemoved).Reason)
}
