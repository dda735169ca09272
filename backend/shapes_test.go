package backend

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"quince/ssa"
	"quince/target"
)

// shapes are the sorts of function in which a careless algorithm is quadratic. Each changes x in n
// steps, and may leave through done.
var shapes = map[string]func(b builder, x ssa.Local, n int64, done *ssa.Block){
	"guards": func(b builder, x ssa.Local, n int64, done *ssa.Block) {
		exit := b.NewColdBlock()
		for i := range n {
			b.Set(x, b.with(ssa.OpMul, b.with(ssa.OpAdd, b.Get(x), i), 7))
			b.Guard(b.with(ssa.OpNe, b.with(ssa.OpAnd, b.Get(x), 31), 5), exit)
		}
		b.Jump(done)
		b.Enter(exit)
		b.Set(x, b.op(ssa.OpNot, b.Get(x)))
	},
	"try": func(b builder, x ssa.Local, n int64, done *ssa.Block) {
		landing := b.NewBlock()
		b.Landing = landing
		for i := range n {
			throw := b.Bool(i == n*3/4)
			b.Set(x, b.with(ssa.OpAdd, b.Call(safepoint, b.Addr(ssa.I64, b.Func.Name+".sites"), throw, b.Get(x)), i))
		}
		b.Landing = nil
		b.Jump(done)
		b.Enter(landing)
		b.Set(x, b.op(ssa.OpNeg, b.Get(x)))
	},
	"loops": func(b builder, x ssa.Local, n int64, _ *ssa.Block) {
		for k := range n {
			b.count(b.params[0], func(i *ssa.Value) { b.Set(x, b.op(ssa.OpAdd, b.with(ssa.OpXor, b.Get(x), k*0x10001), i)) })
		}
	},
	"dispatch": func(b builder, x ssa.Local, n int64, _ *ssa.Block) {
		b.count(b.Const(ssa.I64, n), func(i *ssa.Value) {
			next, values, arms := b.NewBlock(), []int64{}, []*ssa.Block{}
			for k := range n {
				values, arms = append(values, k*(1+k/(n/2)*100)), append(arms, b.NewBlock())
			}
			b.Switch(i, values, arms, next)
			for k, arm := range arms {
				b.Enter(arm)
				b.Set(x, b.with(ssa.OpAdd, b.with(ssa.OpMul, b.Get(x), 3), int64(k)))
				b.Jump(next)
			}
			b.Enter(next)
		})
	},
	"pressure": func(b builder, x ssa.Local, n int64, _ *ssa.Block) {
		var values []*ssa.Value
		for i := range n {
			values = append(values, b.with(ssa.OpXor, b.Get(x), i))
		}
		for _, v := range values {
			b.Set(x, b.op(ssa.OpSub, v, b.with(ssa.OpMul, b.Get(x), 11)))
		}
	},
}

func shape(name string, n int64) *ssa.Func {
	b := newFunc(name, []ssa.Rep{ssa.I64}, []ssa.Rep{ssa.I64})
	x, done := b.Func.NewLocal(ssa.I64), b.NewBlock()
	b.Set(x, b.params[0])
	// The stack check, as the runtime writes it.
	b.when(b.op(ssa.OpLtU, b.Emit(ssa.OpStackPointer, ssa.I64), b.Addr(ssa.I64, "stack")), true, b.Unreachable)
	shapes[name](b, x, n, done)
	b.Jump(done)
	b.Enter(done)
	b.Return(b.Get(x))
	return b.finish()
}

func TestLargeShapes(t *testing.T) {
	names := slices.Sorted(maps.Keys(shapes))
	var funcs []*ssa.Func
	b := newFunc("main", nil, nil)
	for i, name := range names {
		funcs = append(funcs, shape(name, 200))
		b.store(b.Call(calleeOf(funcs[i]), b.Const(ssa.I64, 3)), 8*int64(i), b.Addr(ssa.I64, "output"))
	}
	b.Return()
	funcs = append(funcs, b.finish())
	forEachTarget(t, func(t *testing.T, on target.Target) {
		requireSameAsInterpreter(t, on, funcs, func(word int) string { return names[word] })
	})
}

// The time per step should be about the same at both sizes.
func BenchmarkShapes(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		for _, n := range []int64{2000, 20000} {
			f := shape(name, n)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					_, err := Compile(f, target.LinuxARM64)
					require.NoError(b, err)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(int64(b.N)*n), "ns/step")
			})
		}
	}
}
