package backend

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"

	"quince/ssa"
	"quince/target"
)

func TestTaggedSymbolsAndHugeOffsets(t *testing.T) {
	b := newFunc("main", nil, nil)
	out, heap := b.Addr(ssa.I64, "output"), b.Addr(ssa.I64, "heap")
	boxed := b.EmitAux(ssa.OpTag, ssa.Boxed, nil, 0xfffc, b.EmitAux(ssa.OpAddr, ssa.Ptr, "heap", 16))
	b.store(b.op(ssa.OpSub, b.Emit(ssa.OpAddress, ssa.I64, boxed), heap), 0, out)
	for i, offset := range []int64{1<<31 - 8, -1 << 31, 1 << 40} {
		b.store(b.Const(ssa.I64, offset), 8, heap)
		base := b.op(ssa.OpSub, out, b.load(8, heap))
		b.store(b.Const(ssa.I64, offset), offset, base, b.with(ssa.OpAdd, b.load(0, heap), 8+8*int64(i)))
	}
	b.Return()
	main := b.finish()
	forEachTarget(t, func(t *testing.T, on target.Target) {
		requireSameAsInterpreter(t, on, []*ssa.Func{main}, func(int) string { return "" })
	})
}

func TestCPUIDReportsWhatTheCodeNeeds(t *testing.T) {
	const fma, bmi2 = 1 << 12, 1 << 8 // in ECX of leaf 1 and EBX of leaf 7
	b := newFunc("main", nil, nil)
	for i, leaf := range []int64{7, 1} {
		tuple := b.Emit(ssa.OpCPUID, ssa.Tuple, b.Const(ssa.I32, leaf))
		b.store(b.EmitAux(ssa.OpResult, ssa.I32, nil, int64(i), tuple), 4*int64(i), b.Addr(ssa.I64, "output"))
	}
	b.Return()
	out := execute(t, target.LinuxAMD64, []*ssa.Func{b.finish()})
	assert.NotZero(t, binary.LittleEndian.Uint32(out)&bmi2)
	assert.NotZero(t, binary.LittleEndian.Uint32(out[4:])&fma)
}
