package facts

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"quince/runtime/numeric"
	"quince/ssa"
)

var samples = []float64{
	0, math.Copysign(0, -1), 1, -1, 2, 3, 7, -7, 31, 32, 255, 0.5, -0.5, -0.25, 1.5, -2.5, 1e-200, -1e-200, 5e-324, 1e200, -1e200,
	math.MaxInt32, math.MinInt32, 1 << 31, 1<<32 - 1, 1 << 32, MaxInteger, -MaxInteger, MaxInteger - 1, 1e308, infinity, -infinity, math.NaN(),
}

func holds(t Type, x float64) bool {
	switch {
	case x != x:
		return t.Has(NaN)
	case x == 0 && math.Signbit(x):
		return t.Has(NegZero)
	}
	return t.Has(Ranged) && t.Lo <= x && x <= t.Hi && (t.Has(Fraction) || x == math.Trunc(x))
}

// around returns a number and a type that holds it.
func around(r *rand.Rand) (float64, Type) {
	x := samples[r.IntN(len(samples))]
	t := Constant(x)
	for range r.IntN(3) {
		t = t.Union(Constant(samples[r.IntN(len(samples))]))
	}
	return x, t
}

func TestRangesHoldTheResults(t *testing.T) {
	i32 := numeric.ToInt32
	binary := map[ssa.Op]func(x, y float64) float64{
		ssa.OpJSAdd: func(x, y float64) float64 { return x + y },
		ssa.OpJSSub: func(x, y float64) float64 { return x - y },
		ssa.OpJSMul: func(x, y float64) float64 { return x * y },
		ssa.OpJSDiv: func(x, y float64) float64 { return x / y },
		ssa.OpJSMod: math.Mod,
		ssa.OpJSPow: numeric.Pow,
		ssa.OpJSAnd: func(x, y float64) float64 { return float64(i32(x) & i32(y)) },
		ssa.OpJSOr:  func(x, y float64) float64 { return float64(i32(x) | i32(y)) },
		ssa.OpJSXor: func(x, y float64) float64 { return float64(i32(x) ^ i32(y)) },
		ssa.OpJSShl: func(x, y float64) float64 { return float64(i32(x) << (i32(y) & 31)) },
		ssa.OpJSSar: func(x, y float64) float64 { return float64(i32(x) >> (i32(y) & 31)) },
		ssa.OpJSShr: func(x, y float64) float64 { return float64(uint32(i32(x)) >> (i32(y) & 31)) },
	}
	functions := map[string]func(x, y float64) float64{
		"floor": func(x, _ float64) float64 { return math.Floor(x) },
		"ceil":  func(x, _ float64) float64 { return math.Ceil(x) },
		"trunc": func(x, _ float64) float64 { return math.Trunc(x) },
		"round": func(x, _ float64) float64 { return numeric.Round(x) },
		"abs":   func(x, _ float64) float64 { return math.Abs(x) },
		"sqrt":  func(x, _ float64) float64 { return math.Sqrt(x) },
		"sin":   func(x, _ float64) float64 { return numeric.Sin(x) },
		"min":   func(x, y float64) float64 { return min(x, y) },
		"max":   func(x, y float64) float64 { return max(x, y) },
	}
	r := rand.New(rand.NewPCG(3, 4))
	for range 100000 {
		x, tx := around(r)
		y, ty := around(r)
		check := func(name any, got Type, want float64) {
			if !holds(got, want) {
				require.Failf(t, "unsound", "%v of %v in %v and %v in %v is %v, not in %v", name, x, tx, y, ty, want, got)
			}
		}
		for op, do := range binary {
			check(op, Arithmetic(op, tx, ty), do(x, y))
		}
		for name, do := range functions {
			got, _ := mathFunction(name, arguments{tx, ty})
			check(name, got, do(x, y))
		}
		check("neg", Negate(tx), -x)
		check("<", ordered(tx, ty, true, false, x < y), x)
		check("<=", ordered(tx, ty, false, false, x <= y), x)
		check(">", ordered(tx, ty, true, true, y < x), x)
		check(">=", ordered(tx, ty, false, true, y <= x), x)
		if x == y {
			check("===", equalTo(tx, ty), x)
		} else {
			check("!==", differentFrom(tx, ty), x)
		}
		if x != 0 && x == x {
			check("truthy", truthy(tx), x)
		} else {
			check("falsy", falsy(tx), x)
		}
	}
}
