package opt

import (
	"math"
	"math/bits"
	"slices"

	"quince/ssa"
)

// An entrance makes the tests of a forecast before its loop. If one fails, the loop runs as it is.
type entrance struct {
	*ssa.Builder
	*forecast
	refusal *ssa.Block // where a failed test leads
	join    *ssa.Block // the way into the loop from there, and from whatever is put after the tests
	early   map[*ssa.Value]*ssa.Value

	// The tests hold while the counter goes from start towards end, which it does not reach. It is then between
	// low and high.
	start, end, low, high *ssa.Value
}

// open adds the tests. They hold for at least so many iterations.
func (z *forecast) open(least int64) *entrance {
	e := &entrance{Builder: ssa.NewBuilder(z.Header.Func), forecast: z, early: map[*ssa.Value]*ssa.Value{}}
	e.refusal, e.join = e.NewBlock(), e.NewBlock()
	z.preheader.MoveEnd(e.join)
	e.Enter(e.refusal)
	e.Jump(e.join)
	e.Enter(z.preheader)

	foreseen := slices.DeleteFunc(slices.Clone(z.live), func(b *ssa.Block) bool { return z.stays[b] == nil || z.retried[b] })
	if at := slices.Index(foreseen, z.exit); at >= 0 { // whose limit may rely on the fixed tests before it
		foreseen = slices.DeleteFunc(foreseen, func(b *ssa.Block) bool {
			if at--; at < 0 || !z.isFixed(b.Controls[0]) {
				return false
			}
			e.test(b)
			return true
		})
		e.findRange(least)
	}
	for _, b := range foreseen {
		e.test(b)
	}
	return e
}

func (e *entrance) require(op ssa.Op, x, y *ssa.Value) {
	e.Guard(e.Emit(op, ssa.Bool, x, y), e.refusal)
}

func (e *entrance) plus(v *ssa.Value, n int64) *ssa.Value {
	return e.Emit(ssa.OpAdd, v.Rep, v, e.Const(v.Rep, n))
}

// at returns a fixed or linear value as it is for a value of the counter.
func (e *entrance) at(v, counter *ssa.Value) *ssa.Value {
	switch v = e.resolve(v); {
	case v == e.counter && counter != nil:
		return counter
	case !e.has(v.Block):
		return v
	case v.Op == ssa.OpPhi:
		return v.Args[e.Header.PredIndex(e.join)]
	case e.early[v] != nil:
		return e.early[v]
	}
	args := make([]*ssa.Value, len(v.Args))
	for i, a := range v.Args {
		args[i] = e.at(a, counter)
	}
	made := e.EmitAux(v.Op, v.Rep, v.Aux, v.AuxInt, args...)
	if made.Access = v.Access; e.fixed[v] {
		e.early[v] = made
	}
	return made
}

// first returns a fixed or linear value as it is in the first iteration.
func (e *entrance) first(v *ssa.Value) *ssa.Value { return e.at(v, nil) }

// findRange works out where the exit's test stops the counter. That may be wrong, if something wraps: the test is
// made like any other, so a wrong end costs only speed.
func (e *entrance) findRange(least int64) {
	t, _ := e.boundOf(e.exit)
	rep, step := e.counter.Rep, e.first(e.step)
	e.Pos, e.start = e.exit.Controls[0].Pos, e.first(e.counter)
	resized := func(v *ssa.Value) *ssa.Value {
		switch {
		case v.Rep.Bits() > rep.Bits():
			return e.Emit(ssa.OpNarrow, rep, v)
		case v.Rep.Bits() < rep.Bits():
			return e.EmitAux(ssa.OpSignExtend, rep, nil, 32, v)
		}
		return v
	}
	if e.end = resized(e.first(t.limit)); e.lowHalf(t.subject) != e.counter {
		e.end = e.Emit(ssa.OpSub, rep, e.end, resized(e.at(t.subject, e.Const(rep, 0))))
	}
	direction := int64(1)
	if e.countsDown() {
		direction = -1
	}
	if t.inclusive {
		e.end = e.plus(e.end, direction)
	}
	last := e.plus(e.end, -direction)
	e.Guard(e.goesOn(e.Builder, e.start, e.end), e.refusal)
	if !step.IsConst(direction) { // so that the step past the end does not wrap
		size := e.Emit(ssa.OpMul, rep, step, e.Const(rep, direction))
		e.require(ssa.OpLeU, e.Emit(ssa.OpOr, rep, e.plus(e.end, boolInt(e.countsDown())), size), e.Const(rep, math.MaxInt32/2))
	}
	if size := step.AuxInt * direction; step.Op == ssa.OpConst && size > 1 { // it may stop short of the last
		way := e.Emit(ssa.OpMul, rep, e.Emit(ssa.OpSub, rep, last, e.start), e.Const(rep, direction))
		last = e.Emit(ssa.OpAdd, rep, e.start, e.Emit(ssa.OpMul, rep, e.Emit(ssa.OpDivU, rep, way, e.Const(rep, size)), step))
	}
	if e.low, e.high = e.start, last; e.countsDown() {
		e.low, e.high = last, e.start
	}
	if least > 1 {
		e.require(ssa.OpLeU, e.Const(rep, least), e.Emit(ssa.OpSub, rep, e.end, e.start))
	}
}

// goesOn reports whether a value of the counter is short of the end.
func (z *forecast) goesOn(b *ssa.Builder, counter, end *ssa.Value) *ssa.Value {
	if z.countsDown() {
		counter, end = end, counter
	}
	return b.Emit(ssa.OpLt, ssa.Bool, counter, end)
}

// test makes sure that a block's test stays on the hot path.
func (e *entrance) test(b *ssa.Block) {
	e.Pos = b.Controls[0].Pos
	if e.isFixed(b.Controls[0]) {
		holds := e.first(b.Controls[0])
		if e.stays[b] != b.Succs[0] {
			holds = e.Not(holds)
		}
		e.Guard(holds, e.refusal)
		return
	}
	if most, masked := e.maskOf(b); masked {
		length := e.first(e.resolve(b.Controls[0]).Args[1])
		e.require(ssa.OpLtU, e.Const(length.Rep, most), length)
		return
	}
	t, _ := e.boundOf(b)
	least, most := e.extremes(t.subject, t.unsigned)
	switch op := comparison(t.unsigned, t.inclusive); {
	case t.limit == nil:
		e.require(ssa.OpLe, e.Const(least.Rep, math.MinInt32), least)
		e.require(ssa.OpLe, most, e.Const(most.Rep, math.MaxInt32))
	case b == e.exit && t.subject == e.counter && !t.unsigned && !t.inclusive: // the limit is the end
	case t.below:
		e.require(op, most, e.first(t.limit))
	default:
		e.require(op, e.first(t.limit), least)
	}
}

func comparison(unsigned, inclusive bool) ssa.Op {
	return [2][2]ssa.Op{{ssa.OpLt, ssa.OpLe}, {ssa.OpLtU, ssa.OpLeU}}[boolInt(unsigned)][boolInt(inclusive)]
}

// extremes returns the least and the most that a linear value gets, and makes sure that it does not wrap on the way.
// If the way is shorter than its ring, it has wrapped just when the two are out of order.
func (e *entrance) extremes(v *ssa.Value, unsigned bool) (least, most *ssa.Value) {
	v = e.resolve(v)
	slope := e.slope(v)
	if least, most = e.at(v, e.low), e.at(v, e.high); slope < 0 {
		least, most = most, least
	}
	if v != e.counter || unsigned {
		e.require(comparison(unsigned, true), least, most)
	}
	if steepness := uint64(max(slope, -slope)); steepness > 1 || v.Rep.Bits() < e.counter.Rep.Bits() {
		e.require(ssa.OpLeU, e.Emit(ssa.OpSub, e.counter.Rep, e.high, e.low), e.Const(e.counter.Rep, math.MaxInt32>>bits.Len64(steepness-1)))
	}
	for ; v != e.counter; v = e.operand(v) {
		if v.Op == ssa.OpZeroExtend || v.Op == ssa.OpSignExtend {
			e.extremes(v.Args[0], v.Op == ssa.OpZeroExtend)
			break
		}
	}
	return least, most
}
