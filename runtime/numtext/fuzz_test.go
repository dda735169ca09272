package numtext

import (
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

// The decimal that starts a text is what strconv makes of it, and any number survives being printed.
func FuzzNumber(f *testing.F) {
	for _, text := range []string{"1.7976931348623158e308", " 0x1f ", "-.5e-324x", "Infinity", "9007199254740993"} {
		f.Add([]byte(text), uint8(10))
	}
	f.Fuzz(func(t *testing.T, text []byte, radix uint8) {
		if got, length := ScanDecimal(text); length > 0 {
			want, _ := strconv.ParseFloat(string(text[:length]), 64) // out of range, it gives an infinity
			require.Equal(t, want, got)
		}
		for _, x := range []float64{StringToNumber(text), ParseFloat(text), ParseInt(text, int(radix))} {
			back := StringToNumber(AppendNumber(make([]byte, 0, MaxLength), x))
			require.True(t, back == x || math.IsNaN(x) && math.IsNaN(back))
		}
	})
}
