package numtext

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"

	"quince/test/nodeeval"
)

func samples(count int) []float64 {
	random := rand.New(rand.NewPCG(1, 2))
	values := []float64{math.MaxFloat64, 0.5, 1.5, 2.5, 0.05, 9.5, 99.5, 0.95, 1e21, 1e-6, 1e-7, 1e23, 999999.9999999}
	for e := -1074; e < 1024; e += 1 + 20000/count {
		x := math.Ldexp(1, e)
		values = append(values, x, math.Nextafter(x, 2*x))
	}
	for i := 1; len(values) < count; i++ {
		values = append(values,
			math.Float64frombits(random.Uint64N(infinityBits)),
			math.Float64frombits(uint64(i)),
			float64(random.IntN(1e6)+1)*math.Pow10(random.IntN(50)-25),
			math.Ldexp(float64(random.IntN(1e4)+1), random.IntN(90)-20),
			random.Float64()*math.Pow10(random.IntN(30)-8))
	}
	return values
}

func TestShortestAgreesWithStrconvAndReadsBack(t *testing.T) {
	unpad := strings.NewReplacer("e+0", "e+", "e-0", "e-")
	for _, x := range samples(300000) {
		want := unpad.Replace(strconv.FormatFloat(x, 'e', -1, 64))
		if got := string(AppendExponential(nil, x, -1)); got != want {
			require.Equal(t, want, got)
		}
		if got := StringToNumber(AppendNumber(nil, x)); got != x {
			require.Equal(t, x, got)
		}
	}
}

func TestDecimalsBesideMidpoints(t *testing.T) {
	for i, x := range samples(3000) {
		m, e := Split(math.Float64bits(x))
		midpoint := new(big.Float).SetUint64(2*m + 1)
		digits, exponent, _ := strings.Cut(midpoint.SetMantExp(midpoint, e-1).Text('e', 800), "e")
		for _, form := range []string{digits, digits + "1", digits[:17+i%30], "000" + digits[:770]} {
			text := form + "e" + exponent
			want, _ := strconv.ParseFloat(text, 64)
			require.Equal(t, want, StringToNumber([]byte(text)), text)
		}
	}
}

func TestFormatsAgreeWithNode(t *testing.T) {
	var inputs [][]any
	var got [][]string
	for i, x := range append(samples(20000), 0, 0, math.NaN(), math.Inf(1), math.Inf(1)) {
		if i%2 == 0 {
			x = -x
		}
		count, radix := i%101, 2+i%35
		if i%3 != 0 {
			count = i % 19
		}
		inputs = append(inputs, []any{nodeeval.Bits(x), count, radix})
		got = append(got, []string{
			string(AppendNumber(nil, x)), string(AppendFixed(nil, x, count)), string(AppendExponential(nil, x, count)),
			string(AppendPrecision(nil, x, max(count, 1))), string(AppendRadix(nil, x, radix)),
		})
	}
	want := nodeeval.Map[[]string](t, `([x, n, radix]) =>
		[String(x = fromBits(x)), x.toFixed(n), x.toExponential(n), x.toPrecision(n || 1), x.toString(radix)]`, inputs)
	for i := range want {
		require.Equal(t, want[i], got[i], inputs[i])
	}
}

func TestParsersAgreeWithNode(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := strings.Split("0|0|1|1|7|9|10110|12345678901234|00000000000|.|.|e|E|-|+| |\u00a0|\ufeff|\u0130|0x|0b|0O|f|z|_|Infinity|308|324", "|")
	var inputs [][]any
	var got [][]string
	for range 30000 {
		text, radix := "", random.IntN(2)*(random.IntN(40)-1)
		for range random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		units := utf16.Encode([]rune(text))
		inputs = append(inputs, []any{text, radix})
		got = append(got, []string{nodeeval.Bits(StringToNumber(units)), nodeeval.Bits(ParseFloat(units)), nodeeval.Bits(ParseInt(units, radix))})
	}
	want := nodeeval.Map[[]string](t, `([s, radix]) => [Number(s), parseFloat(s), parseInt(s, radix)].map(toBits)`, inputs)
	for i := range want {
		require.Equal(t, want[i], got[i], "%q", inputs[i])
	}
}

func BenchmarkAppendNumber(b *testing.B) {
	buffer := make([]byte, 0, MaxLength)
	for i := 0; b.Loop(); i++ {
		AppendNumber(buffer, float64(i)/7)
	}
}

func BenchmarkStringToNumber(b *testing.B) {
	text := []byte("12345.678901234567")
	for b.Loop() {
		StringToNumber(text)
	}
}
