package opt

import (
	"quince/ssa"
)

// address folds constants into the offset of a load or store.
func (s *simplifier) address(v *ssa.Value) {
	at := 0
	if v.Op == ssa.OpStore {
		at = 1
	}
	absorb := func(offset int64) bool {
		if offset < -1<<24 || offset > 1<<24 {
			return false
		}
		v.AuxInt += offset
		return true
	}
	for {
		base := v.Args[at]
		if base.Op == ssa.OpPointer && base.Args[0].Op == ssa.OpAddr {
			v.Args[at] = base.Args[0]
			continue
		}
		if len(v.Args) == at+1 {
			if base.Op != ssa.OpAdd || base.Args[0].Rep.IsRoot() || base.Args[1].Rep.IsRoot() {
				return
			}
			v.Args[at], v.Access.Scale = base.Args[0], 0
			v.Args = append(v.Args, base.Args[1])
			continue
		}
		index, scale := v.Args[at+1], v.Access.Scale
		wide := index.Rep.Bits() == 64
		var constant int64
		withConstant := len(index.Args) == 2 && index.Args[1].Op == ssa.OpConst
		if withConstant {
			constant = index.Args[1].AuxInt
		}
		switch {
		case base.IsConst(0) && scale == 0 && wide:
			v.Args = append(v.Args[:at], index)
		case index.Op == ssa.OpConst && (wide || index.AuxInt >= 0) && absorb(index.AuxInt<<scale):
			v.Args, v.Access.Scale = v.Args[:at+1], 0
		case index.Op == ssa.OpZeroExtend:
			v.Args[at+1] = index.Args[0]
		case withConstant && index.Op == ssa.OpShl && wide && uint64(constant) <= uint64(3-scale):
			v.Args[at+1], v.Access.Scale = index.Args[0], scale+uint8(constant)
		case withConstant && !index.Args[0].Rep.IsRoot() && addsWithoutWrapping(index) && absorb(constant<<scale):
			v.Args[at+1] = index.Args[0]
		case base.Op == ssa.OpAdd && base.Args[1].Op == ssa.OpConst && !base.Args[0].Rep.IsRoot() && absorb(base.Args[1].AuxInt):
			v.Args[at] = base.Args[0]
		default:
			return
		}
	}
}

// addsWithoutWrapping reports whether an index with a constant operand is the exact sum of the two.
func addsWithoutWrapping(index *ssa.Value) bool {
	x, c := index.Args[0], index.Args[1].AuxInt
	switch {
	case index.Op == ssa.OpOr:
		return c >= 0 && possibleBits(x, 0)&uint64(c) == 0
	case index.Op == ssa.OpAdd:
		return index.Rep.Bits() == 64 || c >= 0 && possibleBits(x, 0) < 1<<31
	}
	return false
}
