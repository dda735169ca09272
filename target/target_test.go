package target

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	for _, want := range All {
		got, err := Parse(want.String(), "")
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for cpu, want := range map[string]bool{"neoverse-n1": false, "neoverse-v1": true} {
		got, err := Parse("linux-arm64", cpu)
		require.NoError(t, err)
		assert.Equal(t, want, got.FloatToJS, cpu)
	}
}

func TestParseNamesTheChoices(t *testing.T) {
	_, err := Parse("plan9-mips", "")
	assert.ErrorContains(t, err, `unsupported target "plan9-mips": choose from linux-arm64`)
	_, err = Parse("linux-amd64", "apple-m1")
	assert.EqualError(t, err, `unknown CPU "apple-m1" for linux-amd64: choose from x86-64-v3`)
}
