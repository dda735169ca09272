package regexp

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// The checker and the compiler agree on any pattern, and a match lies within its subject.
func FuzzPattern(f *testing.F) {
	f.Add(`(?<a>x|[^\d\p{L}])+?\k<a>(?<!y{2,3})$`, "iu", "xxy")
	f.Add(`[[a-z]--[\q{ab|c}]](?i:\b.)*\1`, "vms", "ab c")
	f.Fuzz(func(t *testing.T, pattern, letters, text string) {
		const short = 6 // backtracking may take exponential time in any engine
		flags, ok := ParseFlags([]byte(letters))
		if !ok {
			return
		}
		program, problem := Compile(units(pattern), flags)
		require.Equal(t, problem, Check(units(pattern), flags))
		var m Matcher
		if subject := units(text[:min(len(text), short)]); problem == "" && len(pattern) < 8*short && Exec(&m, program, subject, 0, false) {
			require.True(t, 0 <= m.Captures[0] && m.Captures[0] <= m.Captures[1] && int(m.Captures[1]) <= len(subject))
		}
	})
}
