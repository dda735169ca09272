package opt

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"quince/ssa"
)

// evaluate runs a function of one block of pure operations.
func evaluate(f *ssa.Func, inputs []int64) (int64, bool) {
	values := map[*ssa.Value]int64{}
	for _, v := range f.Entry().Values {
		switch v.Op {
		case ssa.OpParam:
			values[v] = ssa.Normalize(v.Rep, inputs[v.AuxInt])
		case ssa.OpConst:
			values[v] = v.AuxInt
		default:
			var args []int64
			for _, a := range v.Args {
				args = append(args, values[a])
			}
			result, ok := ssa.Fold(v, args...)
			if !ok {
				return 0, false
			}
			values[v] = result
		}
	}
	return values[f.Entry().Controls[0]], true
}

func edgy(r *rand.Rand) int64 {
	switch r.IntN(5) {
	case 0:
		return r.Int64N(70) - 3
	case 1:
		return 1<<r.IntN(64) - r.Int64N(2)
	case 2:
		return []int64{math.MinInt32, math.MaxInt32, math.MinInt64, math.MaxInt64, -1, 1000, 1000000007}[r.IntN(7)]
	}
	return int64(r.Uint64()) >> r.IntN(64)
}

func randomExpression(r *rand.Rand) *ssa.Func {
	f := ssa.NewFunc("f")
	f.Params = []ssa.Rep{ssa.I32, ssa.I32, ssa.I64, ssa.I64}
	b := ssa.NewBuilder(f)
	var params []*ssa.Value
	for i, rep := range f.Params {
		params = append(params, b.EmitAux(ssa.OpParam, rep, nil, int64(i)))
	}
	binary := []ssa.Op{
		ssa.OpAdd, ssa.OpSub, ssa.OpMul, ssa.OpDiv, ssa.OpDivU, ssa.OpRem, ssa.OpRemU, ssa.OpAnd, ssa.OpOr, ssa.OpXor,
		ssa.OpShl, ssa.OpShr, ssa.OpSar, ssa.OpRotateRight,
	}
	var expr func(rep ssa.Rep, depth int) *ssa.Value
	expr = func(rep ssa.Rep, depth int) *ssa.Value {
		switch pick := r.IntN(10); {
		case depth == 0:
			return params[rep.Bits()/16-2+r.IntN(2)]
		case pick == 0 && rep == ssa.I32:
			return b.Emit(ssa.OpNarrow, rep, expr(ssa.I64, depth-1))
		case pick == 0:
			return b.EmitAux([]ssa.Op{ssa.OpZeroExtend, ssa.OpSignExtend}[r.IntN(2)], rep, nil, 32, expr(ssa.I32, depth-1))
		case pick == 1:
			test := b.Emit(ssa.OpEq+ssa.Op(r.IntN(6)), ssa.Bool, expr(rep, depth-1), b.Const(rep, edgy(r)))
			if r.IntN(2) == 0 {
				test = b.Not(test)
			}
			return b.Emit(ssa.OpSelect, rep, test, expr(rep, depth-1), b.Const(rep, edgy(r)))
		case pick == 2:
			x, n := expr(rep, depth-1), r.Int64N(int64(rep.Bits())+1)
			return b.Emit(ssa.OpOr, rep, b.Emit(ssa.OpShl, rep, x, b.Const(rep, n)), b.Emit(ssa.OpShr, rep, x, b.Const(rep, int64(rep.Bits())-n)))
		case pick < 5:
			return b.Emit(binary[r.IntN(len(binary))], rep, expr(rep, depth-1), expr(rep, depth-1))
		}
		return b.Emit(binary[r.IntN(len(binary))], rep, expr(rep, depth-1), b.Const(rep, edgy(r)))
	}
	result := expr(f.Params[2*r.IntN(2)], 1+r.IntN(3))
	f.Results = []ssa.Rep{result.Rep}
	b.Return(result)
	return f
}

func TestSimplifyKeepsResults(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	shrunk := 0
	for range 20000 {
		original := randomExpression(r)
		f, _ := original.Clone("f")
		Simplify(f)
		RemoveDeadCode(f)
		require.NoError(t, ssa.Verify(f))
		if f.Size() < original.Size() {
			shrunk++
		}
		for range 12 {
			inputs := []int64{edgy(r), edgy(r), edgy(r), edgy(r)}
			if want, ok := evaluate(original, inputs); ok {
				if got, _ := evaluate(f, inputs); got != want {
					require.Equal(t, want, got, "on %v\n%v\n%v", inputs, original, f)
				}
			}
		}
	}
	require.Greater(t, shrunk, 1000)
}

func TestReassociateKeepsResults(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	changed := 0
	for range 2000 {
		original := ssa.NewFunc("f")
		original.Params, original.Results = []ssa.Rep{ssa.I32, ssa.I32, ssa.I32}, []ssa.Rep{ssa.I32}
		b := ssa.NewBuilder(original)
		var values []*ssa.Value
		for i, rep := range original.Params {
			values = append(values, b.EmitAux(ssa.OpParam, rep, nil, int64(i)))
		}
		for range 12 {
			op := []ssa.Op{ssa.OpAdd, ssa.OpAdd, ssa.OpXor, ssa.OpXor, ssa.OpMul}[r.IntN(5)]
			values = append(values, b.Emit(op, ssa.I32, values[len(values)-1], values[r.IntN(len(values))]))
		}
		b.Return(values[len(values)-1])
		f, _ := original.Clone("f")
		before := f.String()
		Reassociate(f)
		require.NoError(t, ssa.Verify(f))
		if f.String() != before {
			changed++
		}
		inputs := []int64{edgy(r), edgy(r), edgy(r)}
		want, _ := evaluate(original, inputs)
		got, _ := evaluate(f, inputs)
		require.Equal(t, want, got, "on %v\n%v\n%v", inputs, original, f)
	}
	require.Greater(t, changed, 200)
}
