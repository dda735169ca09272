package opt

import (
	"math"
	"slices"

	"quince/ssa"
)

// A vectorEntrance builds the way into a loop that has been found to vectorise. It counts in 64 bits.
type vectorEntrance struct {
	*ssa.Builder
	*vectorizer
	edge int // of the header, from outside
}

func (z *vectorizer) emit(bytes int64) {
	e := vectorEntrance{ssa.NewBuilder(z.Header.Func), z, z.Header.PredIndex(z.preheader)}
	scalar, after := e.NewBlock(), e.NewBlock()
	z.preheader.MoveEnd(after)
	e.Enter(z.preheader)
	e.Pos = z.counter.Pos

	size, start := int64(z.kernel.Size), z.counter.Args[e.edge]
	first := e.wide(start, false)
	count := e.Emit(ssa.OpAnd, ssa.I64, e.iterations(first, bytes/size, scalar), e.word(-bytes/size))
	end := e.Emit(ssa.OpAdd, ssa.I64, first, count)
	args := []*ssa.Value{e.Emit(ssa.OpMul, ssa.I64, count, e.word(-size))}
	for _, in := range z.inputs {
		args = append(args, e.argument(in, end))
	}
	e.keepApart(args[1:], bytes, scalar)
	e.EmitAux(ssa.OpVectorLoop, ssa.None, &z.kernel, 0, args...)
	if start.Rep.Bits() == 32 {
		end = e.Emit(ssa.OpNarrow, start.Rep, end)
	}
	e.Jump(after)
	e.Enter(scalar)
	e.Jump(after)
	z.counter.Args[e.edge] = after.NewPhi(z.counter.Rep, end, start)
}

func (e vectorEntrance) word(n int64) *ssa.Value { return e.Const(ssa.I64, n) }

// before returns a fixed value as it is before the loop.
func (e vectorEntrance) before(v *ssa.Value) *ssa.Value {
	switch v = e.onPath(v); {
	case v.Op == ssa.OpPhi && v.Block == e.Header:
		return v.Args[e.edge]
	case !slices.Contains(e.path, v.Block) && v.Op != ssa.OpFloatResize: // which may be in no block yet
		return v
	}
	args := make([]*ssa.Value, len(v.Args))
	for i, a := range v.Args {
		args[i] = e.before(a)
	}
	return e.EmitAux(v.Op, v.Rep, v.Aux, v.AuxInt, args...)
}

func (e vectorEntrance) wide(v *ssa.Value, unsigned bool) *ssa.Value {
	switch v = e.before(v); {
	case v.Rep.Bits() == 64:
		return v
	case unsigned:
		return e.Emit(ssa.OpZeroExtend, ssa.I64, v)
	}
	return e.EmitAux(ssa.OpSignExtend, ssa.I64, nil, 32, v)
}

func (e vectorEntrance) plus(v *ssa.Value, terms []*ssa.Value) *ssa.Value {
	for _, term := range terms {
		v = e.Emit(ssa.OpAdd, ssa.I64, v, e.wide(term, false))
	}
	return v
}

// iterations returns how many stay on the hot path for certain. It goes to scalar unless they fill a vector.
func (e vectorEntrance) iterations(first *ssa.Value, lanes int64, scalar *ssa.Block) (count *ssa.Value) {
	limit := func(limit, from *ssa.Value) {
		room := e.Emit(ssa.OpSub, ssa.I64, limit, from)
		if count != nil {
			room = e.Emit(ssa.OpSelect, ssa.I64, e.Emit(ssa.OpLt, ssa.Bool, room, count), room, count)
		} else { // so that a short loop soon starts
			e.Guard(e.Emit(ssa.OpLe, ssa.Bool, e.word(lanes), room), scalar)
		}
		count = room
	}
	for _, b := range e.bounds {
		most := e.wide(b.limit, b.unsigned)
		if b.limit.Rep.Bits() == 64 && b.limit.Op != ssa.OpConst { // so that nothing below wraps
			e.Guard(e.Emit(ssa.OpLeU, ssa.Bool, most, e.word(1<<62)), scalar)
		}
		if b.inclusive {
			most = e.Emit(ssa.OpAdd, ssa.I64, most, e.word(1))
		}
		limit(most, e.plus(first, b.terms))
	}
	for _, terms := range append(e.sums, nil) {
		e.Guard(e.Emit(ssa.OpLeU, ssa.Bool, e.plus(first, terms), e.word(math.MaxInt32)), scalar)
		limit(e.word(math.MaxInt32), e.plus(first, terms))
	}
	for _, c := range e.conditions {
		test := e.before(c.test)
		if !c.holds {
			test = e.Not(test)
		}
		e.Guard(test, scalar)
	}
	e.Guard(e.Emit(ssa.OpLe, ssa.Bool, e.word(lanes), count), scalar)
	return count
}

// argument returns an input as an integer, or the address of its element for a value of the counter.
func (e vectorEntrance) argument(in input, counter *ssa.Value) *ssa.Value {
	if in.scalar != nil {
		v := e.before(in.scalar)
		if v.Rep.IsFloat() {
			return e.Emit(ssa.OpBitcast, map[ssa.Rep]ssa.Rep{ssa.F32: ssa.I32, ssa.F64: ssa.I64}[v.Rep], v)
		}
		return v
	}
	base := e.before(in.base)
	if base.Rep.IsRoot() {
		base = e.Emit(ssa.OpAddress, ssa.I64, base)
	}
	distance := e.Emit(ssa.OpMul, ssa.I64, e.plus(counter, in.terms), e.word(int64(e.kernel.Size)))
	return e.Emit(ssa.OpAdd, ssa.I64, e.Emit(ssa.OpAdd, ssa.I64, base, distance), e.word(in.offset))
}

// keepApart goes to scalar if a lane may write what another lane of the same vector touches. Cells are the same or
// disjoint, so the same place in two of them needs no test.
func (e vectorEntrance) keepApart(addresses []*ssa.Value, bytes int64, scalar *ssa.Block) {
	for i, x := range e.inputs {
		for j, y := range e.inputs[:i] {
			if x.base == nil || y.base == nil || !x.written && !y.written ||
				x.base.Rep == ssa.Ptr && y.base.Rep == ssa.Ptr && x.offset == y.offset && slices.Equal(x.terms, y.terms) {
				continue
			}
			gap := e.Emit(ssa.OpSub, ssa.I64, addresses[i], addresses[j])
			far := e.Emit(ssa.OpLtU, ssa.Bool, e.word(2*(bytes-1)), e.Emit(ssa.OpAdd, ssa.I64, gap, e.word(bytes-1)))
			e.Guard(e.Emit(ssa.OpOr, ssa.Bool, far, e.Emit(ssa.OpEq, ssa.Bool, gap, e.word(0))), scalar)
		}
	}
}
