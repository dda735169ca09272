package opt

import (
	"slices"

	"quince/ssa"
)

// Vectorize puts a vector loop before each innermost loop that does the same to consecutive elements:
//
//	for (let i = 0; i < n; i++) row[i] += factor * other[i];
//
// It follows the one hot path round the loop. Every test on that path must compare the counter with something that
// does not change, so the iterations that stay on it are known beforehand. The vector loop does as many of those as
// fill whole vectors of so many bytes, and the loop itself does the rest, with any miss or exit. Each lane does just
// what an iteration would, in the same order, so the results have the same bits.
func Vectorize(f *ssa.Func, bytes int64) bool {
	bodies, loops := findLoops(f)
	var found []*vectorizer
	for _, loop := range bodies {
		v := &vectorizer{loopBody: loop, loops: loops, chosen: map[*ssa.Value]*ssa.Value{}, steps: map[*ssa.Value]int{}}
		if !loop.Header.Cold && v.followHotPath() && v.findCounter() && v.readTests() && v.readAccesses() {
			found = append(found, v)
		}
	}
	for _, v := range found {
		v.emit(bytes)
	}
	if len(found) > 0 {
		f.Sort()
	}
	return len(found) > 0
}

type vectorizer struct {
	*loopBody
	loops   ssa.Loops
	path    []*ssa.Block
	chosen  map[*ssa.Value]*ssa.Value // what each phi takes on the hot path; for the header's, on the way round
	counter *ssa.Value

	bounds     []bound
	sums       [][]*ssa.Value // what is added to the counter, in each sum that must stay from 0 to 2^31-1
	conditions []condition

	kernel ssa.Kernel
	steps  map[*ssa.Value]int
	inputs []input // the arguments of the vector loop after its first
}

// A bound says that the counter plus some terms stays below a limit, or reaches it at most.
type bound struct {
	terms               []*ssa.Value
	limit               *ssa.Value
	unsigned, inclusive bool
}

// A condition is a test that does not change, with the outcome that stays on the hot path.
type condition struct {
	test  *ssa.Value
	holds bool
}

// An input is a value for every lane, or else the elements that a load or store goes through.
type input struct {
	scalar, base *ssa.Value
	terms        []*ssa.Value
	offset       int64
	written      bool
}

func (z *vectorizer) followHotPath() bool {
	for b := z.Header; len(z.path) == 0 || b != z.Header; {
		hot := slices.DeleteFunc(slices.Clone(b.Succs), func(s *ssa.Block) bool { return s.Cold || !z.loops.Contains(z.Loop, s) })
		if len(hot) != 1 || b.Kind != ssa.Jump && b.Kind != ssa.If || z.loops[b.ID] != z.Loop || len(z.path) > len(z.blocks) {
			return false
		}
		for _, phi := range hot[0].Phis {
			z.chosen[phi] = phi.Args[hot[0].PredIndex(b)]
		}
		z.path, b = append(z.path, b), hot[0]
	}
	return true
}

// onPath looks through the phis inside the loop.
func (z *vectorizer) onPath(v *ssa.Value) *ssa.Value {
	for v.Op == ssa.OpPhi && v.Block != z.Header && z.chosen[v] != nil {
		v = z.chosen[v]
	}
	return v
}

// findCounter requires that one phi goes up by one, and that the hot path leaves the others alone.
func (z *vectorizer) findCounter() bool {
	for _, phi := range z.Header.Phis {
		switch next := z.onPath(z.chosen[phi]); {
		case next == phi:
		case z.counter == nil && !phi.Rep.IsFloat() && next.Op == ssa.OpAdd && z.onPath(next.Args[0]) == phi && next.Args[1].IsConst(1):
			z.counter = phi
		default:
			return false
		}
	}
	return z.counter != nil
}

func (z *vectorizer) isFixed(v *ssa.Value) bool {
	switch v = z.onPath(v); {
	case !z.loops.Contains(z.Loop, v.Block):
		return true
	case v.Op == ssa.OpPhi:
		return v != z.counter
	}
	return v.Op != ssa.OpLoad && canSpeculate(v) && !slices.ContainsFunc(v.Args, func(a *ssa.Value) bool { return !z.isFixed(a) })
}

func changesWidth(v *ssa.Value) bool {
	return v.Op == ssa.OpZeroExtend || v.Op == ssa.OpNarrow || v.Op == ssa.OpSignExtend && v.AuxInt == 32
}

// asSum returns the fixed terms that v adds to the counter, if that is all it does.
func (z *vectorizer) asSum(v *ssa.Value) (terms []*ssa.Value, ok bool) {
	switch v = z.onPath(v); {
	case v == z.counter:
		return nil, true
	case changesWidth(v):
		return z.asSum(v.Args[0])
	case v.Op != ssa.OpAdd || v.Rep.IsFloat():
		return nil, false
	}
	for i, term := range v.Args {
		if !z.isFixed(term) {
			continue
		}
		if terms, ok = z.asSum(v.Args[1-i]); ok {
			terms = append(slices.Clip(terms), z.onPath(term))
			z.sums = append(z.sums, terms)
		}
		break
	}
	return terms, ok
}

func (z *vectorizer) readTests() bool {
	for i, b := range z.path {
		if b.Kind != ssa.If {
			continue
		}
		test, holds := z.onPath(b.Controls[0]), b.Succs[0] == z.path[(i+1)%len(z.path)]
		if z.isFixed(test) {
			z.conditions = append(z.conditions, condition{test, holds})
			continue
		}
		if test.Op < ssa.OpLt || test.Op > ssa.OpLeU || test.Args[0].Rep.IsFloat() {
			return false
		}
		rising, limit, inclusive := test.Args[0], test.Args[1], test.Op == ssa.OpLe || test.Op == ssa.OpLeU
		if !holds {
			rising, limit, inclusive = limit, rising, !inclusive
		}
		terms, ok := z.asSum(rising)
		if !ok || !z.isFixed(limit) {
			return false
		}
		z.bounds = append(z.bounds, bound{terms, limit, test.Op >= ssa.OpLtU, inclusive})
	}
	return len(z.bounds) > 0
}

func (z *vectorizer) readAccesses() bool {
	for _, b := range z.path {
		for _, v := range b.Values {
			if v.Op == ssa.OpLoad || v.Op == ssa.OpStore {
				if !z.readAccess(v) {
					return false
				}
			} else if v.Effects() != (ssa.Effects{}) {
				return false
			}
		}
	}
	return slices.ContainsFunc(z.inputs, func(in input) bool { return in.written }) &&
		len(z.kernel.Steps) <= ssa.MaxKernelSteps && len(z.inputs) < ssa.MaxKernelArgs
}

func (z *vectorizer) readAccess(v *ssa.Value) bool {
	address, step, size := v.Args, ssa.Step{Op: v.Op}, v.Access.Size
	if v.Op == ssa.OpStore {
		address = address[1:]
	}
	if len(address) != 2 || size != 1<<v.Access.Scale || z.kernel.Size != 0 && z.kernel.Size != size || !z.isFixed(address[0]) {
		return false
	}
	z.kernel.Size = size
	terms, ok := z.asSum(address[1])
	if ok && v.Op == ssa.OpStore {
		step.A, ok = z.lanes(v.Args[0])
	}
	base := z.onPath(address[0])
	at := slices.IndexFunc(z.inputs, func(in input) bool { return in.base == base && in.offset == v.AuxInt && slices.Equal(in.terms, terms) })
	if at < 0 {
		at, z.inputs = len(z.inputs), append(z.inputs, input{base: base, terms: terms, offset: v.AuxInt})
	}
	z.inputs[at].written = z.inputs[at].written || v.Op == ssa.OpStore
	step.B = 1 + at
	for i, earlier := range slices.Backward(z.kernel.Steps) {
		if earlier.Op == ssa.OpStore {
			break
		} else if earlier == step {
			z.steps[v] = i
			return ok
		}
	}
	z.addStep(v, step)
	return ok
}

func (z *vectorizer) addStep(v *ssa.Value, step ssa.Step) int {
	z.steps[v], z.kernel.Steps = len(z.kernel.Steps), append(z.kernel.Steps, step)
	return z.steps[v]
}

// lanes returns the step whose lanes have the low bytes of v.
func (z *vectorizer) lanes(v *ssa.Value) (int, bool) {
	v = z.onPath(v)
	size := z.kernel.Size
	if step, done := z.steps[v]; done {
		return step, true
	}
	switch isWhole := v.Rep.Bits() == 8*int(size); {
	case v.Rep.IsFloat() && !isWhole:
		return 0, false
	case z.isFixed(v):
		z.inputs = append(z.inputs, input{scalar: v})
		return z.addStep(v, ssa.Step{Op: ssa.OpParam, A: len(z.inputs)}), true
	case v.Op == ssa.OpBitcast && isWhole, changesWidth(v) && size <= 4:
		return z.lanes(v.Args[0])
	case v.Op == ssa.OpFloatResize && size == 4:
		return z.rounded(z.onPath(v.Args[0]))
	case v.Rep.IsFloat() && isFloatStep(v.Op):
		return z.apply(v, z.lanes)
	case size == 8:
	case v.Op == ssa.OpAdd, v.Op == ssa.OpSub, v.Op >= ssa.OpAnd && v.Op <= ssa.OpXor, v.Op == ssa.OpMul && size > 1:
		return z.apply(v, z.lanes)
	case v.Op >= ssa.OpShl && v.Op <= ssa.OpSar && isWhole && v.Args[1].Op == ssa.OpConst && uint64(v.Args[1].AuxInt) < 32:
		return z.apply(v, z.lanes)
	}
	return 0, false
}

func isFloatStep(op ssa.Op) bool { return op >= ssa.OpAdd && op <= ssa.OpDiv || op == ssa.OpSqrt }

func (z *vectorizer) apply(v *ssa.Value, operand func(*ssa.Value) (int, bool)) (int, bool) {
	a, ok := operand(v.Args[0])
	if !ok {
		return 0, false
	}
	b, ok := operand(v.Args[len(v.Args)-1])
	return z.addStep(v, ssa.Step{Op: v.Op, IsFloat: v.Rep.IsFloat(), A: a, B: b}), ok
}

// rounded returns the step for a double that is rounded to single precision. One operation on singles gives the same
// whether or not it is first rounded to a double, which has over twice their digits.
func (z *vectorizer) rounded(v *ssa.Value) (int, bool) {
	single := func(v *ssa.Value) (int, bool) {
		switch v = z.onPath(v); {
		case v.Op == ssa.OpFloatResize:
			return z.lanes(v.Args[0])
		case v.Op == ssa.OpConst && float64(float32(v.Float())) == v.Float():
			return z.lanes(z.preheader.NewValue(ssa.OpFloatResize, ssa.F32, v.Pos, v))
		}
		return 0, false
	}
	if isFloatStep(v.Op) {
		return z.apply(v, single)
	}
	return single(v)
}
