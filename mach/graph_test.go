package mach

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func graph(blocks int, edges ...[2]int32) *Func {
	f := new(Func)
	f.Reset()
	for range blocks {
		f.NewBlock()
	}
	for _, e := range edges {
		f.AddEdge(e[0], e[1])
	}
	return f
}

// reaches reports whether a path from the entry gets to block b without passing through avoid.
func reaches(f *Func, b, avoid int32) bool {
	seen := map[int32]bool{avoid: true}
	var visit func(int32) bool
	visit = func(at int32) bool {
		if seen[at] {
			return false
		}
		seen[at] = true
		return at == b || slices.ContainsFunc(f.Blocks[at].Succs, visit)
	}
	return visit(0)
}

func TestRandomGraphs(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		n := 2 + r.Int32N(14)
		f := graph(int(n))
		for b := int32(1); b < n; b++ {
			f.AddEdge(r.Int32N(b), b)
			f.Blocks[b].Cold = r.IntN(6) == 0
		}
		for range r.Int32N(n) {
			f.AddEdge(r.Int32N(n), 1+r.Int32N(n-1))
		}
		f.Analyze()
		require.Len(t, f.Order, int(n))
		for a := range n {
			for b := range n {
				require.Equal(t, !reaches(f, b, a), f.Dominates(a, b), "seed %d", seed)
				if f.Dominates(a, b) {
					require.LessOrEqual(t, slices.Index(f.Order, a), slices.Index(f.Order, b), "seed %d", seed)
					require.True(t, !f.Blocks[a].Cold || f.Blocks[b].Cold, "seed %d", seed)
				}
			}
		}
		for l, loop := range f.Loops {
			outside := func(b int32) bool { return !f.InLoop(b, int32(l)) }
			body, start := slices.DeleteFunc(slices.Clone(f.Order), outside), slices.Index(f.Order, loop.Header)
			require.Equal(t, body, f.Order[start:start+len(body)], "seed %d", seed)
		}
	}
}

func TestFrequenciesOfNestedLoops(t *testing.T) {
	const outer, inner, slow, latch, exit = 1, 2, 3, 4, 5
	f := graph(6, [][2]int32{{0, outer}, {outer, inner}, {inner, inner}, {inner, slow}, {inner, latch}, {slow, latch}, {latch, outer}, {latch, exit}}...)
	f.Blocks[slow].Cold = true
	f.Analyze()
	assert.Equal(t, []Loop{{Header: inner, Parent: 1}, {Header: outer, Parent: -1}}, f.Loops)
	for b, want := range []float32{1, loopTrips, loopTrips * loopTrips, 0, loopTrips, 1} {
		assert.InDelta(t, want, f.Blocks[b].Freq, 0.01, "block %d", b)
	}
}
