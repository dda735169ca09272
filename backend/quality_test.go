package backend

import (
	"encoding/binary"
	"flag"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/ssa"
	"quince/target"
)

var update = flag.Bool("update", false, "rewrite the assembly in testdata")

var oneI32 = []ssa.Rep{ssa.I32}

func fib() *ssa.Func {
	b := newFunc("fib", oneI32, oneI32)
	n, result := b.params[0], b.Func.NewLocal(ssa.I32)
	b.Set(result, n)
	b.when(b.op(ssa.OpLe, b.Const(ssa.I32, 2), n), false, func() {
		self := calleeOf(b.Func)
		b.Set(result, b.op(ssa.OpAdd, b.Call(self, b.with(ssa.OpSub, n, 1)), b.Call(self, b.with(ssa.OpSub, n, 2))))
	})
	b.Return(b.Get(result))
	return b.finish()
}

// feistel is two rounds of Blowfish, on tables that start 16 bytes into an object.
func feistel() *ssa.Func {
	b := newFunc("feistel", []ssa.Rep{ssa.I64, ssa.I32, ssa.I32}, oneI32)
	round := func(l, r *ssa.Value) *ssa.Value {
		box := func(n int64, index *ssa.Value) *ssa.Value {
			return b.Load(ssa.I32, ssa.Access{Size: 4, Scale: 2}, 16+1024*n, b.params[0], index)
		}
		part := func(shift int64) *ssa.Value { return b.with(ssa.OpAnd, b.with(ssa.OpSar, l, shift), 255) }
		n := b.op(ssa.OpAdd, box(0, b.with(ssa.OpShr, l, 24)), box(1, part(16)))
		n = b.op(ssa.OpAdd, b.op(ssa.OpXor, n, box(2, part(8))), box(3, b.with(ssa.OpAnd, l, 255)))
		return b.op(ssa.OpXor, r, n)
	}
	b.Return(round(round(b.params[1], b.params[2]), b.params[1]))
	return b.finish()
}

// checksum has a loop with constants to hoist and a slow path that must cost it nothing.
func checksum() *ssa.Func {
	b := newFunc("checksum", []ssa.Rep{ssa.I64, ssa.I32, ssa.I32}, oneI32)
	sum := b.Func.NewLocal(ssa.I32)
	b.Set(sum, b.params[2])
	b.count(b.params[1], func(i *ssa.Value) {
		item := b.Load(ssa.I32, ssa.Access{Size: 4, Scale: 2}, 0, b.params[0], i)
		b.Set(sum, b.op(ssa.OpXor, b.with(ssa.OpMul, b.Get(sum), 16777619), item))
		b.when(b.with(ssa.OpLt, item, 0), true, func() {
			b.Set(sum, b.op(ssa.OpAdd, b.Get(sum), b.Call(&ssa.Callee{Name: "fib", Params: oneI32, Results: oneI32}, b.with(ssa.OpAnd, item, 7))))
		})
	})
	b.Return(b.Get(sum))
	return b.finish()
}

// twoEntries has a cycle that is not a natural loop.
func twoEntries() *ssa.Func {
	b := newFunc("twoEntries", oneI32, oneI32)
	n, steps := b.Func.NewLocal(ssa.I32), b.Func.NewLocal(ssa.I32)
	odd, even, done := b.NewBlock(), b.NewBlock(), b.NewBlock()
	b.Set(n, b.params[0])
	b.If(b.with(ssa.OpNe, b.with(ssa.OpAnd, b.params[0], 1), 0), odd, even)
	b.Enter(odd)
	b.Set(n, b.with(ssa.OpSub, b.Get(n), 3))
	b.Jump(even)
	b.Enter(even)
	b.Set(steps, b.op(ssa.OpAdd, b.Get(steps), b.Get(n)))
	b.If(b.with(ssa.OpLt, b.Get(n), 5), done, odd)
	b.Enter(done)
	b.Return(b.Get(steps))
	return b.finish()
}

func TestSamples(t *testing.T) {
	samples := []*ssa.Func{fib(), feistel(), checksum(), twoEntries()}
	b := newFunc("main", nil, nil)
	heap := b.Addr(ssa.I64, "heap")
	b.count(b.Const(ssa.I64, 600), func(i *ssa.Value) {
		b.store(b.with(ssa.OpMul, i, -0x61c8864680b583eb), 0, heap, b.with(ssa.OpShl, i, 3))
	})
	for i, f := range samples {
		args := []*ssa.Value{heap, b.Const(ssa.I32, 99), b.Const(ssa.I32, 15)}
		b.store(b.Call(calleeOf(f), args[3-len(f.Params):]...), 8*int64(i), b.Addr(ssa.I64, "output"))
	}
	b.Return()
	main := b.finish()

	forEachTarget(t, func(t *testing.T, on target.Target) {
		var got string
		for _, f := range samples {
			text, err := Assembly(f, on)
			require.NoError(t, err)
			got += text + "\n"
		}
		path := filepath.Join("testdata", on.Arch+".txt")
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
		}
		want, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(want), got)
		requireSameAsInterpreter(t, on, append(samples, main), func(word int) string { return "from a sample" })
	})
}

// Every sort of branch, table and literal has to reach over more than a megabyte here.
func TestDistantLabels(t *testing.T) {
	b := newFunc("main", nil, nil)
	out := b.Addr(ssa.I64, "output")
	b.count(b.Const(ssa.I64, 12), func(i *ssa.Value) {
		next, long := b.NewBlock(), b.NewBlock()
		place := b.with(ssa.OpShl, i, 3)
		b.store(b.op(ssa.OpMul, b.Emit(ssa.OpIntToFloat, ssa.F64, i), b.Float(math.Pi)), 128, out, place)
		b.Guard(b.with(ssa.OpNe, i, 0), next)
		b.Guard(b.with(ssa.OpEq, b.with(ssa.OpAnd, i, 8), 0), next)
		b.Guard(b.with(ssa.OpNe, i, 7), next)
		b.Switch(i, []int64{1, 2, 3, 4, 5}, []*ssa.Block{next, long, next, long, next}, long)
		b.Enter(long)
		x := i
		for range 270_000 {
			x = b.op(ssa.OpAdd, x, i)
		}
		b.store(x, 0, out, place)
		b.Jump(next)
		b.Enter(next)
	})
	b.Return()
	main := b.finish()
	forEachTarget(t, func(t *testing.T, on target.Target) {
		requireSameAsInterpreter(t, on, []*ssa.Func{main}, func(int) string { return "" })
	})
}

func TestFloatToJSNeedsTheInstruction(t *testing.T) {
	cases := []struct {
		x    float64
		want int32
	}{{-1.9, -1}, {1<<32 + 5, 5}, {1 << 31, math.MinInt32}, {1e300, 0}, {math.NaN(), 0}}
	b := newFunc("main", nil, nil)
	for i, c := range cases {
		b.store(b.Emit(ssa.OpFloatToJS, ssa.I32, b.Float(c.x)), 4*int64(i), b.Addr(ssa.I64, "output"))
	}
	b.Return()
	main := b.finish()

	_, err := Compile(main, target.LinuxARM64)
	require.EqualError(t, err, "main: the target has no instruction for ftojs")
	out := execute(t, target.DarwinARM64, []*ssa.Func{main})
	for i, c := range cases {
		assert.Equal(t, c.want, int32(binary.LittleEndian.Uint32(out[4*i:])), c.x)
	}
}

func TestSitesHaveLocations(t *testing.T) {
	b := newFunc("f", nil, nil)
	b.Func.Origin = ssa.Origin{Function: "f", File: "a.js"}
	for _, line := range []int32{3, 3, 8} {
		b.Pos = ssa.Pos{Line: line, Column: 1}
		b.Call(&ssa.Callee{Name: "g"})
	}
	b.Return()
	f := b.finish()
	forEachTarget(t, func(t *testing.T, on target.Target) {
		code, err := Compile(f, on)
		require.NoError(t, err)
		var lines []int32
		for _, site := range code.Sites {
			lines = append(lines, site.Locations[0].Line)
		}
		assert.Equal(t, []int32{3, 3, 8}, lines)
	})
}
