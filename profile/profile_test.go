package profile

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// What a release has written must open, whole, in every later one: a file here is never rewritten.
func TestStoredProfilesOpenWhole(t *testing.T) {
	stored, err := os.ReadFile("testdata/version1.json")
	require.NoError(t, err)
	for _, start := range []string{"", "\ufeff\r\n"} {
		p, err := Decode(append([]byte(start), stored...))
		require.NoError(t, err)
		assert.JSONEq(t, string(stored), string(p.Encode()))
	}
}

func TestRunsMerge(t *testing.T) {
	p, where := New(), Target{Own, "main.js", "f"}
	p.Add(where, Function{1, map[string]Site{"a": {Count: 2, Taken: 1, Kinds: []string{"int32"}, Shapes: 1, Slot: 2}, "b": {Count: 1, Slot: 3}}})
	other := New()
	other.Add(where, Function{4, map[string]Site{"a": {Count: 3, Kinds: []string{"string", "int32"}, Shapes: 2, Slot: 1}}})
	p.Merge(other)
	assert.Equal(t, Function{5, map[string]Site{"a": {Count: 5, Taken: 1, Kinds: []string{"int32", "string"}, Shapes: 2}, "b": {Count: 1, Slot: 3}}},
		p.Packages[Own]["main.js"]["f"])
}

func TestDamageIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		``:                 "damaged at byte 0",
		`{"format": "quin`: "damaged at byte 16",
		`{"nodes": []}`:    "not a quince profile",
		`{"format": "quince-profile", "version": 2, "packages": 7}`: "it has version 2, and this quince reads up to version 1",
		`{"format": "quince-profile", "version": 1, "packages": 7}`: "it is damaged: ",
	} {
		_, err := Decode([]byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}

func FuzzDecode(f *testing.F) {
	stored, err := os.ReadFile("testdata/version1.json")
	require.NoError(f, err)
	f.Add(stored)
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := Decode(data); err == nil {
			again, err := Decode(p.Encode())
			require.NoError(t, err)
			assert.Equal(t, p.Encode(), again.Encode())
		}
	})
}
