package calendar

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

// Any text is no date, or one that survives being printed.
func FuzzDate(f *testing.F) {
	for _, text := range []string{"+275760-09-13T00:00:00.000Z", "Sun, 7 Mar 2021 2:30 pm (comment) GMT+0100", "12/31/99"} {
		f.Add([]byte(text))
	}
	var zone Zone
	require.True(f, zone.LoadRule([]byte("EST5EDT,M3.2.0,M11.1.0")))
	f.Fuzz(func(t *testing.T, text []byte) {
		if moment := Parse(text, &zone); !math.IsNaN(moment) {
			require.Equal(t, moment, Parse(AppendISO(make([]byte, 0, 32), int64(moment)), &zone))
		}
	})
}
