package opt

import "quince/ssa"

// emit adds the vector loop, and lets the loop itself go on from where that ends.
func (z *vectorizer) emit(bytes int64) {
	size, rep := int64(z.kernel.Size), z.counter.Rep
	e := z.open(bytes / size)
	count := e.Emit(ssa.OpAnd, rep, e.Emit(ssa.OpSub, rep, e.end, e.start), e.Const(rep, -bytes/size))
	span := e.Emit(ssa.OpMul, ssa.I64, e.wide(count), e.word(size))
	args := []*ssa.Value{e.Emit(ssa.OpSub, ssa.I64, e.word(0), span)}
	for _, in := range z.inputs {
		args = append(args, e.argument(in, size, span))
	}
	e.keepApart(z.inputs, args[1:], bytes)
	e.EmitAux(ssa.OpVectorLoop, ssa.None, &z.kernel, 0, args...)
	end := e.Emit(ssa.OpAdd, rep, e.start, count)
	e.Jump(e.join)
	z.counter.Args[z.Header.PredIndex(e.join)] = e.join.NewPhi(rep, e.start, end)
}

func (e *entrance) word(n int64) *ssa.Value { return e.Const(ssa.I64, n) }

func (e *entrance) wide(v *ssa.Value) *ssa.Value {
	if v.Rep.Bits() == 64 {
		return v
	}
	return e.Emit(ssa.OpZeroExtend, ssa.I64, v)
}

// argument returns an input as an integer, or the address that is a span past its first element.
func (e *entrance) argument(in input, size int64, span *ssa.Value) *ssa.Value {
	if in.scalar != nil {
		v := e.first(in.scalar)
		if v.Rep.IsFloat() {
			return e.Emit(ssa.OpBitcast, map[ssa.Rep]ssa.Rep{ssa.F32: ssa.I32, ssa.F64: ssa.I64}[v.Rep], v)
		}
		return v
	}
	index, _ := e.extremes(in.index, true)
	base := e.first(in.base)
	if base.Rep.IsRoot() {
		base = e.Emit(ssa.OpAddress, ssa.I64, base)
	}
	distance := e.Emit(ssa.OpAdd, ssa.I64, span, e.Emit(ssa.OpMul, ssa.I64, e.wide(index), e.word(size)))
	return e.plus(e.Emit(ssa.OpAdd, ssa.I64, base, distance), in.offset)
}

// keepApart refuses if a lane may write what another lane of the same vector touches. Cells are the same or
// disjoint, so the same place in two of them needs no test.
func (e *entrance) keepApart(inputs []input, addresses []*ssa.Value, bytes int64) {
	for i, x := range inputs {
		for j, y := range inputs[:i] {
			if x.base == nil || y.base == nil || !x.written && !y.written ||
				x.base.Rep == ssa.Ptr && y.base.Rep == ssa.Ptr && x.offset == y.offset && x.index == y.index {
				continue
			}
			gap := e.Emit(ssa.OpSub, ssa.I64, addresses[i], addresses[j])
			far := e.Emit(ssa.OpLtU, ssa.Bool, e.word(2*(bytes-1)), e.Emit(ssa.OpAdd, ssa.I64, gap, e.word(bytes-1)))
			e.Guard(e.Emit(ssa.OpOr, ssa.Bool, far, e.Emit(ssa.OpEq, ssa.Bool, gap, e.word(0))), e.refusal)
		}
	}
}
