package ssa_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/ssa"
)

var (
	allocating = &ssa.Callee{Name: "allocate", Effects: ssa.Effects{Traits: ssa.Allocates | ssa.Required}}
	throwing   = &ssa.Callee{Name: "fail", Results: []ssa.Rep{ssa.I64}, Effects: ssa.AnyEffects}
)

func build(body func(b *ssa.Builder, cell, word *ssa.Value)) *ssa.Func {
	f := ssa.NewFunc("f")
	f.Params, f.Results = []ssa.Rep{ssa.Ptr, ssa.I64}, []ssa.Rep{ssa.I64}
	b := ssa.NewBuilder(f)
	body(b, b.EmitAux(ssa.OpParam, ssa.Ptr, nil, 0), b.EmitAux(ssa.OpParam, ssa.I64, nil, 1))
	return f
}

func TestVerifyRejects(t *testing.T) {
	for want, body := range map[string]func(b *ssa.Builder, cell, word *ssa.Value){
		"does not fit its signature": func(b *ssa.Builder, _, word *ssa.Value) {
			b.Return(b.Emit(ssa.OpAdd, ssa.I64, word, b.Float(1)))
		},
		"malformed return": func(b *ssa.Builder, cell, _ *ssa.Value) { b.Return(cell) },
		"does not dominate": func(b *ssa.Builder, _, word *ssa.Value) {
			then, after := b.NewBlock(), b.NewBlock()
			b.If(b.Emit(ssa.OpEq, ssa.Bool, word, word), then, after)
			b.Enter(then)
			sum := b.Emit(ssa.OpAdd, ssa.I64, word, word)
			b.Jump(after)
			b.Enter(after)
			b.Return(sum)
		},
		"dominate its use in b2": func(b *ssa.Builder, _, _ *ssa.Value) {
			landing := b.NewBlock()
			b.Landing = landing
			result := b.Call(throwing)
			b.Return(result)
			b.Enter(landing)
			b.Return(result)
		},
		"lives across a safepoint": func(b *ssa.Builder, cell, word *ssa.Value) {
			inner := b.Emit(ssa.OpAdd, ssa.I64, b.Emit(ssa.OpAddress, ssa.I64, cell), word)
			b.Call(allocating)
			b.Return(b.Load(ssa.I64, ssa.Word(ssa.I64, ssa.HeapAll), 0, inner))
		},
	} {
		assert.ErrorContains(t, ssa.Verify(build(body)), want)
	}
}

func TestLocalsBecomePhis(t *testing.T) {
	f := build(func(b *ssa.Builder, _, word *ssa.Value) {
		counter, constant := b.Func.NewLocal(ssa.I64), b.Func.NewLocal(ssa.I64)
		head, done := b.NewBlock(), b.NewBlock()
		b.Set(constant, word)
		b.Jump(head)
		b.Enter(head)
		b.Guard(b.Emit(ssa.OpLt, ssa.Bool, b.Get(counter), b.Get(constant)), done)
		b.Set(counter, b.Emit(ssa.OpAdd, ssa.I64, b.Get(counter), b.Get(constant)))
		b.Jump(head)
		b.Enter(done)
		b.Return(b.Get(counter))
	})
	f.PromoteLocals()
	require.NoError(t, ssa.Verify(f))
	phis := f.Blocks[1].Phis
	require.Len(t, phis, 1, "a local that the loop does not write needs no phi")
	assert.True(t, phis[0].Args[0].IsConst(0))
	assert.Equal(t, ssa.OpAdd, phis[0].Args[1].Op)

	loops := f.Loops(f.Dominators())
	assert.Equal(t, f.Blocks[1], loops[2].Header)
	assert.Nil(t, loops[3])
}
