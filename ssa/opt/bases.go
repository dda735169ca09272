package opt

import (
	"slices"

	"quince/ssa"
)

const maxBases = 8 // for one loop, each of which takes a register

// HoistBases adds up the fixed parts of an address once, before a loop.
//
// A Go slice is a cell and an offset, so its item i is at cell + (offset + i<<3), which takes two operations and a
// load. With the sum in a register it takes only the load. If a CPU's addresses have an index or an offset but not both,
// the same goes for an array's element, which comes after a header.
//
// The sum points into a cell, so it is made again after each safepoint, which must be cold. It hides which cell is
// accessed, so this runs after the passes that care.
func HoistBases(f *ssa.Func, indexExcludesOffset bool) {
	bodies, loops := findLoops(f)
	for _, loop := range slices.Backward(bodies) {
		h := baseHoister{loopBody: loop, loops: loops, sums: map[baseSum]ssa.Local{}, takesOffsets: indexExcludesOffset}
		if !loop.Header.Cold && h.findSafepoints() {
			for _, b := range loop.blocks {
				if !b.Cold && (loops[b.ID] == loop.Loop || len(h.safepoints) == 0 && !indexExcludesOffset) {
					h.hoistFrom(b)
				}
			}
		}
	}
	f.PromoteLocals()
}

type baseHoister struct {
	*loopBody
	loops        ssa.Loops
	takesOffsets bool
	safepoints   []*ssa.Value
	sums         map[baseSum]ssa.Local
}

// A baseSum is cell + term<<scale + offset. The cell or the term may be nil.
type baseSum struct {
	cell, term *ssa.Value
	scale      uint8
	offset     int64
}

func (h *baseHoister) findSafepoints() bool {
	for _, b := range h.blocks {
		for _, v := range b.Values {
			if !v.Effects().Has(ssa.Allocates) {
				continue
			} else if !b.Cold || b.Kind == ssa.Try || v.Rep == ssa.Tuple || len(h.safepoints) == 32 {
				return false
			}
			h.safepoints = append(h.safepoints, v)
		}
	}
	return !slices.ContainsFunc(h.blocks, func(b *ssa.Block) bool { return len(h.safepoints) > 0 && makesHotCall(b) })
}

func (h *baseHoister) isFixed(v *ssa.Value) bool {
	return v.Op != ssa.OpConst && !h.loops.Contains(h.Loop, v.Block)
}

func (h *baseHoister) hoistFrom(b *ssa.Block) {
	for i := 0; i < len(b.Values) && len(h.sums) < maxBases; i++ {
		v := b.Values[i]
		first := len(v.Args) - 2
		if v.Op != ssa.OpLoad && (v.Op != ssa.OpStore || first == 0) || first < 0 || v.Args[first].Rep != ssa.Ptr {
			continue
		}
		cell, index, scale := v.Args[first], v.Args[first+1], v.Access.Scale
		sum := baseSum{cell: cell}
		if sum.term, index = h.splitIndex(index); sum.term != nil {
			sum.scale = scale
		}
		if scale == 0 && sum.term != nil && index != nil && index.Op == ssa.OpShl && index.Args[1].Op == ssa.OpConst && uint64(index.Args[1].AuxInt) <= 3 {
			index, scale = index.Args[0], uint8(index.Args[1].AuxInt)
		}
		if h.takesOffsets && index != nil && index.Op != ssa.OpConst && (scale == 0 || 1<<scale == v.Access.Size) {
			sum.offset = v.AuxInt
		}
		address := []*ssa.Value{nil, index}
		switch {
		case h.isFixed(cell) && (sum.offset != 0 || sum.term != nil && (index != nil || v.AuxInt != 0)):
			address[0] = h.read(sum, b, i)
		case h.takesOffsets && v.AuxInt != 0 && h.isFixed(v.Args[first+1]):
			sum, scale = baseSum{term: v.Args[first+1], scale: v.Access.Scale, offset: v.AuxInt}, 0
			address = []*ssa.Value{cell, h.read(sum, b, i)}
		default:
			continue
		}
		v.Args = append(v.Args[:first], slices.DeleteFunc(address, func(a *ssa.Value) bool { return a == nil })...)
		if v.AuxInt, v.Access.Scale = v.AuxInt-sum.offset, scale; len(v.Args) == first+1 {
			v.Access.Scale = 0
		}
		i++
	}
}

// splitIndex returns the fixed term of an index, or nil, and the other term, or nil.
func (h *baseHoister) splitIndex(v *ssa.Value) (term, rest *ssa.Value) {
	switch {
	case v.Rep != ssa.I64:
	case h.isFixed(v):
		return v, nil
	case v.Op == ssa.OpAdd && h.isFixed(v.Args[0]):
		return v.Args[0], v.Args[1]
	case v.Op == ssa.OpAdd && h.isFixed(v.Args[1]):
		return v.Args[1], v.Args[0]
	}
	return nil, v
}

// read returns a sum as it is before b.Values[at].
func (h *baseHoister) read(sum baseSum, b *ssa.Block, at int) (value *ssa.Value) {
	local, made := h.sums[sum]
	if !made {
		local = b.Func.NewLocal(ssa.I64)
		h.sums[sum] = local
		set := func(b *ssa.Builder) { b.Set(local, sum.emit(b)) }
		h.preheader.Prepend(len(h.preheader.Values), b.Values[at].Pos, set)
		for _, v := range h.safepoints {
			if sum.cell != nil {
				v.Block.Prepend(slices.Index(v.Block.Values, v)+1, v.Pos, set)
			}
		}
	}
	b.Prepend(at, b.Values[at].Pos, func(b *ssa.Builder) { value = b.Get(local) })
	return value
}

func (s baseSum) emit(b *ssa.Builder) *ssa.Value {
	total := s.term
	if total != nil && total.Rep.Bits() == 32 {
		total = b.Emit(ssa.OpZeroExtend, ssa.I64, total)
	}
	if s.scale != 0 {
		total = b.Emit(ssa.OpShl, ssa.I64, total, b.Const(ssa.I64, int64(s.scale)))
	}
	if s.cell != nil {
		if address := b.Emit(ssa.OpAddress, ssa.I64, s.cell); total == nil {
			total = address
		} else {
			total = b.Emit(ssa.OpAdd, ssa.I64, address, total)
		}
	}
	if s.offset != 0 {
		total = b.Emit(ssa.OpAdd, ssa.I64, total, b.Const(ssa.I64, s.offset))
	}
	return total
}
