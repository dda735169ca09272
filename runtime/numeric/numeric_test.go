package numeric

import (
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/test/nodeeval"
)

var edges = []float64{0, 0.5, 1, 2, 3, 22, 710, 745, 65520, 1e9, 0x1p-24, 0x1p-25, 0x1p52, 0x1p63, 0.49999999999999994,
	math.Pi, math.Pi / 2, 6381956970095103 * 0x1p797, 5e-324, math.MaxFloat64, math.Inf(1), math.NaN()}

// Words at which the approximations change their method.
var thresholds = []uint64{0x3FD62E42, 0x3FF0A2B2, 0x4043687A, 0x40862E42, 0x408633CE, 0x3FDA827A, 0x3FD2BEC3, 0x3FF6A09D,
	0x3FF6147A, 0x3FF6B851, 0x3FE921FB, 0x3FF921FB, 0x4002D97C, 0x413921FB, 0x3FE59428, 0x3FD33333, 0x3FE90000, 0x3FEF3333,
	0x40000000, 0x41B00000, 0x3FF00000, 0x3FE00000, 0x3E300000, 0x3E400000, 0x3E200000, 0x3C900000, 0x40080000}

func sample(random *rand.Rand) (x float64) {
	switch random.IntN(8) {
	case 0:
		x = math.Float64frombits(random.Uint64N(infinityBits))
	case 1:
		x = math.Ldexp(random.Float64(), random.IntN(140)-70)
	case 2:
		x = float64(random.IntN(200)) / float64(1+random.IntN(2))
	case 3:
		x = float64(float64(random.IntN(1<<random.IntN(40)))*(math.Pi/2)) + math.Ldexp(random.Float64(), -random.IntN(70))
	case 4:
		x = math.Float64frombits((thresholds[random.IntN(len(thresholds))]-3)<<32 + random.Uint64N(6<<32))
	case 5:
		x = random.Float64() * 760
	default:
		x = random.Float64() * 3
	}
	return x * float64(1-2*random.IntN(2))
}

func TestAgreesWithNode(t *testing.T) {
	count := 12000
	if n, err := strconv.Atoi(os.Getenv("QUINCE_SAMPLES")); err == nil {
		count = n
	}
	random := rand.New(rand.NewPCG(5, 6))
	var pairs [][2]float64
	for _, x := range edges {
		for _, y := range edges {
			pairs = append(pairs, [2]float64{x, y}, [2]float64{-x, y}, [2]float64{x, -y}, [2]float64{-x, -y})
		}
	}
	for i := range count {
		x, y := sample(random), sample(random)
		if i%4 == 0 { // a power anywhere in range, subnormals included
			y = (float64(random.Float64()*1460) - 748) / Log(math.Abs(x))
		}
		pairs = append(pairs, [2]float64{x, y})
	}
	unary := map[string]func(float64) float64{
		"sin": Sin, "cos": Cos, "tan": Tan, "asin": Asin, "acos": Acos, "atan": Atan, "sinh": Sinh, "cosh": Cosh,
		"tanh": Tanh, "asinh": Asinh, "acosh": Acosh, "atanh": Atanh, "exp": Exp, "expm1": Expm1, "log": Log,
		"log1p": Log1p, "log2": Log2, "log10": Log10, "cbrt": Cbrt, "round": Round,
		"f16round": func(x float64) float64 { return Float16From(Float16Bits(x)) },
	}
	functions := map[string]func(x, y float64) float64{
		"x ** y": Pow, "x % y": Remainder, "Math.atan2(x, y)": Atan2, "Math.hypot(x, y)": Hypot2,
		"Math.hypot(x, y, 1.1)":      func(x, y float64) float64 { return Hypot([]float64{x, y, 1.1}) },
		"Math.hypot(x, y, 1.1, x)":   func(x, y float64) float64 { return Hypot([]float64{x, y, 1.1, x}) },
		"x | 0":                      func(x, _ float64) float64 { return float64(ToInt32(x)) },
		"Uint8ClampedArray.of(x)[0]": func(x, _ float64) float64 { return float64(ToUint8Clamp(x)) },
	}
	for name, f := range unary {
		functions["Math."+name+"(x)"] = func(x, _ float64) float64 { return f(x) }
	}
	var names []string
	list := ""
	for name := range functions {
		names, list = append(names, name), list+name+","
	}
	var inputs [][2]string
	for _, pair := range pairs {
		inputs = append(inputs, [2]string{nodeeval.Bits(pair[0]), nodeeval.Bits(pair[1])})
	}
	want := nodeeval.Map[[]string](t, "([x, y]) => (x = fromBits(x), y = fromBits(y), ["+list+"].map(toBits))", inputs)
	for j, name := range names {
		for i, pair := range pairs {
			if got := nodeeval.Bits(functions[name](pair[0], pair[1])); got != want[i][j] {
				t.Errorf("%s of %v: bits %s, want %s", name, pair, got, want[i][j])
				break
			}
		}
	}
}

func TestRemainderAgreesWithMod(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 20000 {
		x, y := sample(random), sample(random)
		require.Equal(t, nodeeval.Bits(math.Mod(x, y)), nodeeval.Bits(Remainder(x, y)), "%v %% %v", x, y)
	}
}

func TestSum(t *testing.T) {
	total := func(values ...float64) string {
		var sum Sum
		for _, x := range values {
			sum.Add(x)
		}
		return strconv.FormatFloat(sum.Total(), 'g', -1, 64)
	}
	assert.Equal(t, "-0", total())
	assert.Equal(t, "0", total(1, -1))
	assert.Equal(t, "NaN", total(math.Inf(1), math.Inf(-1)))
	assert.Equal(t, "1e+308", total(1e308, 1e308, -1e308))
	assert.Equal(t, "-Inf", total(-1e308, -1e308))
	assert.Equal(t, "1.0000000000000002", total(1, 0x1p-53, 5e-324))
	random := rand.New(rand.NewPCG(9, 10))
	for range 200 {
		exact, values := new(big.Float).SetPrec(2200), []float64{0}
		for range 1 << random.IntN(13) {
			x := sample(random)
			values = append(values, x)
			exact.Add(exact, big.NewFloat(x))
		}
		want, _ := exact.Float64()
		require.Equal(t, strconv.FormatFloat(want, 'g', -1, 64), total(values...))
	}
}

func TestRandomIsUniform(t *testing.T) {
	var random Random
	random.Seed(0)
	var buckets [10]int
	for range 100000 {
		buckets[int(random.Next()*10)]++
	}
	for _, count := range buckets {
		assert.InDelta(t, 10000, count, 400)
	}
}
