package regalloc

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/mach"
)

func TestRandomFunctionsKeepTheirDataFlow(t *testing.T) {
	var a Allocator
	for seed := range uint64(1500) {
		regs := machine([]int{5, 6, 13, 26}[seed%4])
		f := randomFunc(seed, regs, 2+int(seed%23))
		require.NoError(t, Check(f, regs, a.Allocate(f, regs)), "seed %d", seed)
	}
}

func TestReusedMemoryDoesNotChangeTheResult(t *testing.T) {
	var reused Allocator
	regs := machine(6)
	for seed := range uint64(100) {
		want := new(Allocator).Allocate(randomFunc(seed, regs, 12), regs)
		got := reused.Allocate(randomFunc(seed, regs, 12), regs)
		require.True(t, slices.Equal(want.Moves, got.Moves), "seed %d", seed)
	}
}

// A sample stores a root and a scalar for a call and uses both afterwards.
type sample struct {
	f     *mach.Func
	alloc *mach.Allocation
}

const sampleCall, sampleAdd = 1, 2

func newSample(regs *mach.Registers) sample {
	f := new(mach.Func)
	f.Reset()
	root, scalar, sum, temp := f.NewVReg(mach.Boxed), f.NewVReg(mach.Int), f.NewVReg(mach.Int), f.NewVReg(mach.Int)
	f.Append(mach.Instr{Op: mach.OpEntry}, mach.FixedDef(root, 0), mach.FixedDef(scalar, 1))
	f.Append(mach.Instr{Op: opWork, Flags: mach.IsCall})
	f.Append(mach.Instr{Op: opWork}, mach.Reuse(sum), mach.Use(scalar), mach.Use(root), mach.EarlyDef(temp))
	f.Append(mach.Instr{Op: mach.OpReturn}, mach.FixedUse(sum, 0))
	f.Blocks[f.NewBlock()].End = 4
	f.Analyze()
	return sample{f, new(Allocator).Allocate(f, regs)}
}

func TestCheckCatchesSabotage(t *testing.T) {
	regs := machine(6)
	operands := func(s sample) []mach.Operand { return s.f.Operands(&s.f.Instrs[sampleAdd]) }
	for name, test := range map[string]struct {
		sabotage func(sample)
		message  string
	}{
		"lost store":         {func(s sample) { s.alloc.Moves = slices.Delete(s.alloc.Moves, 1, 2) }, "not v2"},
		"lost reload":        {func(s sample) { s.alloc.Moves = slices.Delete(s.alloc.Moves, 2, 3) }, "not v2"},
		"shared slot":        {func(s sample) { s.alloc.Moves[1].To = s.alloc.Moves[0].To }, "stack map"},
		"slot past frame":    {func(s sample) { s.alloc.Slots-- }, "not the allocator's"},
		"root left out":      {func(s sample) { s.alloc.StackMaps[sampleCall] = nil }, "not v1"},
		"root of wrong kind": {func(s sample) { s.alloc.StackMaps[sampleCall][0].Kind = mach.Ptr }, "stack map"},
		"scalar as root":     {func(s sample) { s.alloc.StackMaps[sampleCall][0].Slot ^= 1 }, "stack map"},
		"two-address broken": {func(s sample) { operands(s)[0].Reg = 2 }, "does not reuse"},
		"temporary overlaps": {func(s sample) { operands(s)[3].Reg = operands(s)[2].Reg }, "cannot share"},
		"wrong class":        {func(s sample) { operands(s)[3].Reg = mach.FirstFloat }, "cannot be in"},
	} {
		s := newSample(regs)
		require.NoError(t, Check(s.f, regs, s.alloc))
		test.sabotage(s)
		assert.ErrorContains(t, Check(s.f, regs, s.alloc), test.message, name)
	}
}

func TestCheckCatchesEveryRootLeftOut(t *testing.T) {
	regs := machine(6)
	tried, caught := 0, 0
	for seed := range uint64(60) {
		f := randomFunc(seed, regs, 8)
		alloc := new(Allocator).Allocate(f, regs)
		for i, roots := range alloc.StackMaps {
			if len(roots) > 0 {
				alloc.StackMaps[i] = roots[1:]
				if tried++; Check(f, regs, alloc) != nil {
					caught++
				}
				alloc.StackMaps[i] = roots
			}
		}
	}
	// A few roots flow only into phis that nothing uses.
	assert.Greater(t, caught, tried*3/4)
	assert.Greater(t, tried, 50)
}

// loopWithCall builds a loop that sums into a root and may branch to a call, and returns the number
// of moves that touch memory in its entry, header, call block and latch.
func loopWithCall(t *testing.T, cold bool) (traffic [4]int) {
	f, regs := new(mach.Func), machine(13)
	f.Reset()
	const entry, header, call, latch, skip, back, exit = 0, 1, 2, 3, 4, 5, 6
	for range 7 {
		f.NewBlock()
	}
	for _, e := range [][2]int32{{entry, header}, {header, call}, {header, skip}, {call, latch}, {skip, latch}, {latch, back}, {latch, exit}, {back, header}} {
		f.AddEdge(e[0], e[1])
	}
	start, limit, sum, next := f.NewVReg(mach.Boxed), f.NewVReg(mach.Int), f.NewVReg(mach.Boxed), f.NewVReg(mach.Boxed)
	f.Blocks[header].Phis = []mach.Phi{{V: sum, Args: []mach.VReg{start, next}}}
	f.Blocks[call].Cold = cold
	for b := range f.Blocks {
		f.Blocks[b].Start = int32(len(f.Instrs))
		switch b {
		case entry:
			f.Append(mach.Instr{Op: mach.OpEntry}, mach.FixedDef(start, 0), mach.FixedDef(limit, 1))
		case header:
			f.Append(mach.Instr{Op: opWork}, mach.Use(sum))
		case call:
			f.Append(mach.Instr{Op: opWork, Flags: mach.IsCall})
		case latch:
			f.Append(mach.Instr{Op: opWork}, mach.Def(next), mach.Use(sum))
			f.Append(mach.Instr{Op: opWork}, mach.Use(next), mach.Use(limit))
		case exit:
			f.Append(mach.Instr{Op: mach.OpReturn}, mach.FixedUse(next, 0))
		}
		if len(f.Blocks[b].Succs) == 1 {
			f.Append(mach.Instr{Op: mach.OpJump})
		}
		f.Blocks[b].End = int32(len(f.Instrs))
	}
	f.Analyze()
	alloc := new(Allocator).Allocate(f, regs)
	require.NoError(t, Check(f, regs, alloc))
	assert.Len(t, alloc.StackMaps[f.Blocks[call].Start], 1)
	for _, m := range alloc.Moves {
		b := slices.IndexFunc(f.Blocks, func(b mach.Block) bool { return m.Before < b.End })
		require.True(t, m.From.IsSlot() || m.To.IsSlot(), "a copy between registers: %+v", m)
		traffic[b]++
	}
	return traffic
}

func TestColdCallCostsTheHotPathNothing(t *testing.T) {
	assert.Equal(t, [4]int{0, 0, 4, 0}, loopWithCall(t, true))
}

func TestInvariantIsStoredBeforeTheLoop(t *testing.T) {
	assert.Equal(t, [4]int{1, 0, 3, 0}, loopWithCall(t, false))
}

func BenchmarkAllocate(b *testing.B) {
	for _, blocks := range []int{10, 1000, 20000} {
		b.Run(fmt.Sprint(blocks), func(b *testing.B) {
			var a Allocator
			regs := machine(26)
			f := randomFunc(3, regs, blocks)
			for b.Loop() {
				f.Analyze()
				a.Allocate(f, regs)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(f.Instrs)), "ns/instr")
		})
	}
}
