package opt

import (
	"slices"

	"quince/ssa"
)

// A forecast says which tests of an innermost loop can be made before it, for all its iterations at once: those that
// do not change, and those that compare a linear function of the counter with something that does not.
//
// It starts by supposing that every test stays on the hot path, and gives up on one after another until what is left
// holds. So a miss arm that would change an array's length does not keep its own test from being foreseen.
type forecast struct {
	*loopBody
	loops ssa.Loops

	stays   map[*ssa.Block]*ssa.Block // the only way on from each test that is foreseen or retried
	retried map[*ssa.Block]bool       // if it fails, nothing has happened yet, and the iteration can start again

	live  []*ssa.Block              // what is left of the loop
	same  map[*ssa.Value]*ssa.Value // the one value of a phi; for the header's, on the way round
	fixed map[*ssa.Value]bool       // it does not change, and can be computed once the tests before it have been made

	exit          *ssa.Block // its test ends the counting. Without one, there is no counter
	counter, step *ssa.Value
}

const maxSlope = 64

// foresee returns nil for a loop that has another cycle in it.
func foresee(loop *loopBody, loops ssa.Loops) *forecast {
	z := &forecast{loopBody: loop, loops: loops, stays: map[*ssa.Block]*ssa.Block{}}
	for _, b := range loop.blocks {
		if b.Kind == ssa.If && !b.Cold && z.isHot(b.Succs[0]) != z.isHot(b.Succs[1]) {
			z.stays[b] = successorFor(b, boolInt(z.isHot(b.Succs[0])))
		}
	}
	for z.trace() {
		if z.judge() {
			return z
		}
	}
	return nil
}

func (z *forecast) has(b *ssa.Block) bool   { return z.loops.Contains(z.Loop, b) }
func (z *forecast) isHot(b *ssa.Block) bool { return !b.Cold && z.has(b) }

// arm returns the successor of a test that it is not supposed to take.
func (z *forecast) arm(b *ssa.Block) *ssa.Block { return b.Succs[1-slices.Index(b.Succs, z.stays[b])] }

func (z *forecast) isLiveEdge(from, to *ssa.Block) bool {
	return z.has(to) && (z.stays[from] == nil || z.stays[from] == to) && slices.Contains(z.live, from)
}

// trace finds the live blocks, and the phis that they leave no choice.
func (z *forecast) trace() bool {
	z.live, z.same = []*ssa.Block{z.Header}, map[*ssa.Value]*ssa.Value{}
	for _, b := range append(slices.Clone(z.blocks[1:]), z.Header) {
		if !slices.ContainsFunc(b.Preds, func(p *ssa.Block) bool { return z.isLiveEdge(p, b) }) {
			continue
		}
		if b != z.Header {
			if slices.ContainsFunc(b.Succs, func(s *ssa.Block) bool { return s != z.Header && s.ID <= b.ID && z.has(s) }) {
				return false
			}
			z.live = append(z.live, b)
		}
		for _, phi := range b.Phis {
			var values []*ssa.Value
			for i, p := range b.Preds {
				if z.isLiveEdge(p, b) {
					values = append(values, z.resolve(phi.Args[i]))
				}
			}
			if len(slices.Compact(values)) == 1 {
				z.same[phi] = values[0]
			}
		}
	}
	return true
}

// resolve looks through the phis inside the loop that have one value.
func (z *forecast) resolve(v *ssa.Value) *ssa.Value {
	if same := z.same[v]; same != nil && v.Block != z.Header {
		return same
	}
	return v
}

func (z *forecast) isFixed(v *ssa.Value) bool {
	v = z.resolve(v)
	return !z.has(v.Block) || z.fixed[v] || z.same[v] == v
}

// judge gives up on the tests that can be neither foreseen nor retried, and reports whether there were none.
func (z *forecast) judge() bool {
	unavoidable := z.findFixed()
	z.retried = map[*ssa.Block]bool{}
	before, untouched, needed := len(z.stays), true, map[bound]bool{}
	for _, b := range z.live {
		untouched = untouched && !slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return !v.Effects().Removable() })
		if z.stays[b] == nil {
			continue
		}
		// A test that only some iterations reach may well fail for the others.
		retriable := untouched && z.arm(b).Cold && z.mayWrite(z.arm(b), 8)
		_, masked := z.maskOf(b)
		if t, isBound := z.boundOf(b); z.isForeseeable(b) && (unavoidable[b] || needed[t] || masked || z.arm(b).Cold && !retriable) {
			needed[t] = isBound && (unavoidable[b] || needed[t])
			continue
		}
		if z.retried[b] = retriable; !retriable {
			delete(z.stays, b)
		}
	}
	return len(z.stays) == before
}

// mayWrite reports whether a cold arm may change memory before it joins the hot path again.
func (z *forecast) mayWrite(b *ssa.Block, depth int) bool {
	return b.Cold && z.has(b) && (depth == 0 || slices.ContainsFunc(b.Values, writes) ||
		slices.ContainsFunc(b.Succs, func(s *ssa.Block) bool { return z.mayWrite(s, depth-1) }))
}

// findFixed finds the fixed values and the counter. It returns the blocks that every whole iteration goes through.
func (z *forecast) findFixed() (unavoidable map[*ssa.Block]bool) {
	z.fixed, z.exit, z.counter, unavoidable = map[*ssa.Value]bool{}, nil, nil, map[*ssa.Block]bool{}
	writers := writersIn(z.live)
	certain, open := true, []*ssa.Block{}
	for _, b := range z.live {
		for _, v := range b.Values {
			certain = certain && keepsGoing(v)
			z.fixed[v] = canMove(v, certain) && !slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { return !z.isFixed(a) }) &&
				(v.Effects().Reads == 0 || !isClobbered(placeOf(v), writers))
		}
		open = slices.DeleteFunc(open, func(s *ssa.Block) bool { return s == b && b != z.Header })
		unavoidable[b] = len(open) == 0
		for _, s := range b.Succs {
			if z.isLiveEdge(b, s) {
				open = append(open, s)
			}
		}
		if z.exit == nil && unavoidable[b] && z.stays[b] != nil && !z.arm(b).Cold {
			z.findCounter(b)
		}
		certain = certain && (b.Kind == ssa.Jump || z.stays[b] != nil && z.isForeseeable(b))
	}
	return unavoidable
}

// findCounter looks for a phi that moves by fixed steps towards the limit in a block's test.
func (z *forecast) findCounter(b *ssa.Block) {
	for _, phi := range z.Header.Phis {
		next := z.same[phi]
		if next == nil || next.Op != ssa.OpAdd || phi.Rep.IsFloat() || phi.Rep.IsRoot() || !slices.ContainsFunc(next.Args, func(a *ssa.Value) bool { return z.resolve(a) == phi }) {
			continue
		}
		z.counter, z.step = phi, z.resolve(next.Args[boolInt(z.resolve(next.Args[0]) == phi)])
		if t, ok := z.boundOf(b); ok && z.isFixed(z.step) && t.slope == 1 && t.limit != nil && t.below != z.countsDown() {
			z.exit = b
			return
		}
	}
	z.counter = nil
}

func (z *forecast) countsDown() bool { return z.step.Op == ssa.OpConst && z.step.AuxInt < 0 }

func (z *forecast) isForeseeable(b *ssa.Block) bool {
	_, ok := z.boundOf(b)
	_, masked := z.maskOf(b)
	return z.isFixed(b.Controls[0]) || masked || ok && (b == z.exit || z.arm(b).Cold)
}

// maskOf returns the most that an index such as x & 255 can be, if a block checks one against a fixed length.
func (z *forecast) maskOf(b *ssa.Block) (most int64, ok bool) {
	test := z.resolve(b.Controls[0])
	if test.Op != ssa.OpLtU || z.stays[b] != b.Succs[0] || !z.arm(b).Cold || !z.isFixed(test.Args[1]) {
		return 0, false
	}
	index := z.lowHalf(test.Args[0])
	bits := possibleBits(z.resolve(test.Args[0]), 0)
	return int64(bits), bits < 1<<16 && (index.Op == ssa.OpAnd || index.Op == ssa.OpShr || index.Op == ssa.OpOr)
}

// A bound says that a linear function of the counter stays below or above a limit. With none, it stays an int32.
type bound struct {
	subject, limit             *ssa.Value
	slope                      int64
	below, unsigned, inclusive bool
}

// boundOf returns what a block's test says on the hot path.
func (z *forecast) boundOf(b *ssa.Block) (t bound, ok bool) {
	test, holds := z.resolve(b.Controls[0]), b.Succs[0] == z.stays[b]
	if z.counter == nil || test.Op < ssa.OpEq || test.Op > ssa.OpLeU || test.Args[0].Rep.IsFloat() {
		return t, false
	}
	x, y := z.resolve(test.Args[0]), z.resolve(test.Args[1])
	swapped := z.isFixed(x) || x.Op == ssa.OpSignExtend && z.lowHalf(x) == z.lowHalf(y)
	if swapped {
		x, y = y, x
	}
	t = bound{subject: x, limit: y, slope: z.slope(x), unsigned: test.Op >= ssa.OpLtU}
	switch {
	case test.Op != ssa.OpEq && test.Op != ssa.OpNe:
		t.below, t.inclusive = holds != swapped, holds == (test.Op == ssa.OpLe || test.Op == ssa.OpLeU)
	case holds != (test.Op == ssa.OpEq): // it has not reached the limit yet
		t.below = t.slope > 0 != z.countsDown()
	default:
		t.limit = nil
		return t, t.slope != 0 && y.Op == ssa.OpSignExtend && y.AuxInt == 32 && z.lowHalf(y) == z.lowHalf(x)
	}
	return t, t.slope != 0 && z.isFixed(y)
}

func changesWidth(v *ssa.Value) bool {
	return v.Op == ssa.OpZeroExtend || v.Op == ssa.OpNarrow || v.Op == ssa.OpSignExtend && v.AuxInt == 32
}

// lowHalf returns the value that gives v its low 32 bits.
func (z *forecast) lowHalf(v *ssa.Value) *ssa.Value {
	for v = z.resolve(v); changesWidth(v); {
		v = z.resolve(v.Args[0])
	}
	return v
}

// operand returns the one argument of v that is not fixed.
func (z *forecast) operand(v *ssa.Value) *ssa.Value {
	return z.resolve(v.Args[boolInt(len(v.Args) == 2 && z.isFixed(v.Args[0]))])
}

// slope returns how much v grows when the counter grows by one and nothing wraps, or 0 if v is no linear function of it.
func (z *forecast) slope(v *ssa.Value) (slope int64) {
	switch v = z.resolve(v); {
	case v == z.counter:
		return 1
	case v.Op == ssa.OpSignExtend && v.Args[0].Rep.Bits() == 64: // it drops bits as well
	case z.isFixed(v) || v.Rep.IsFloat() || len(v.Args) == 2 && !slices.ContainsFunc(v.Args, z.isFixed):
	case v.Op == ssa.OpSub && z.isFixed(v.Args[0]):
		slope = -1
	case changesWidth(v), v.Op == ssa.OpAdd, v.Op == ssa.OpSub:
		slope = 1
	case v.Op == ssa.OpShl && v.Args[1].Op == ssa.OpConst && uint64(v.Args[1].AuxInt) < 8:
		slope = 1 << v.Args[1].AuxInt
	case v.Op == ssa.OpMul && v.Args[1].Op == ssa.OpConst && uint64(v.Args[1].AuxInt) <= maxSlope:
		slope = v.Args[1].AuxInt
	}
	if slope != 0 {
		slope *= z.slope(z.operand(v))
	}
	if max(slope, -slope) > maxSlope {
		return 0
	}
	return slope
}

func boolInt(truth bool) int64 {
	if truth {
		return 1
	}
	return 0
}
