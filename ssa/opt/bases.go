package opt

import (
	"slices"

	"quince/ssa"
)

// HoistBases adds a cell's address to an offset in it once, before a loop in which no cell can move.
//
// A Go slice is a cell and an offset, so its item i is at cell + (offset + i<<3), which takes two
// operations and a load. With the sum in a register it takes only the load. The result hides which
// cell is accessed, so this runs after the passes that care.
func HoistBases(f *ssa.Func) {
	bodies, loops := findLoops(f)
	for _, loop := range slices.Backward(bodies) {
		if loop.Header.Cold || slices.ContainsFunc(loop.blocks, hasSafepoint) {
			continue
		}
		fixed := func(v *ssa.Value) bool { return v.Op != ssa.OpConst && !loops.Contains(loop.Loop, v.Block) }
		preheader := ssa.NewBuilder(f)
		preheader.Enter(loop.preheader)
		sums := map[[2]*ssa.Value]*ssa.Value{}
		for _, b := range loop.blocks {
			for _, v := range b.Values {
				first := len(v.Args) - 2
				if b.Cold || v.Op != ssa.OpLoad && (v.Op != ssa.OpStore || first == 0) || first < 0 || v.Access.Scale != 0 {
					continue
				}
				cell := v.Args[first]
				offset, rest := splitOffset(v.Args[first+1], fixed)
				if cell.Rep != ssa.Ptr || !fixed(cell) || offset == nil || rest == nil && v.AuxInt == 0 {
					continue
				}
				key := [2]*ssa.Value{cell, offset}
				if sums[key] == nil {
					sums[key] = preheader.Emit(ssa.OpAdd, ssa.I64, preheader.Emit(ssa.OpAddress, ssa.I64, cell), offset)
				}
				v.Args = append(v.Args[:first], sums[key])
				if rest == nil {
					continue
				}
				if rest.Op == ssa.OpShl && rest.Args[1].Op == ssa.OpConst && uint64(rest.Args[1].AuxInt) <= 3 {
					rest, v.Access.Scale = rest.Args[0], uint8(rest.Args[1].AuxInt)
				}
				v.Args = append(v.Args, rest)
			}
		}
	}
}

func hasSafepoint(b *ssa.Block) bool {
	return slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v.Effects().Has(ssa.Allocates) })
}

// splitOffset returns the fixed term of an offset, or nil, and the other term, or nil.
func splitOffset(v *ssa.Value, fixed func(*ssa.Value) bool) (offset, rest *ssa.Value) {
	switch {
	case v.Rep != ssa.I64:
	case fixed(v):
		return v, nil
	case v.Op == ssa.OpAdd && fixed(v.Args[0]):
		return v.Args[0], v.Args[1]
	case v.Op == ssa.OpAdd && fixed(v.Args[1]):
		return v.Args[1], v.Args[0]
	}
	return nil, nil
}
