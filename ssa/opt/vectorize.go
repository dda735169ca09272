package opt

import (
	"slices"

	"quince/ssa"
)

// A vectorizer has a loop that does the same to consecutive elements, and whose tests can all be foreseen:
//
//	for (let i = 0; i < n; i++) row[i] += factor * other[i];
//
// The vector loop does as many iterations as fill whole vectors. Each lane does just what an iteration would, in the
// same order, so the results have the same bits.
type vectorizer struct {
	*forecast
	kernel ssa.Kernel
	steps  map[*ssa.Value]int
	inputs []input // the arguments of the vector loop after its first
}

// An input is a value for every lane, or else the elements that a load or store goes through.
type input struct {
	scalar, base, index *ssa.Value
	offset              int64
	written             bool
}

// vectorize returns nil for any other loop.
func vectorize(f *forecast) *vectorizer {
	if f.exit == nil || !f.step.IsConst(1) || !f.isStraight() ||
		slices.ContainsFunc(f.Header.Phis, func(phi *ssa.Value) bool { return phi != f.counter && !f.isFixed(phi) }) {
		return nil
	}
	if z := (&vectorizer{forecast: f, steps: map[*ssa.Value]int{}}); z.readAccesses() {
		return z
	}
	return nil
}

func (z *vectorizer) readAccesses() bool {
	for _, b := range z.live {
		for _, v := range b.Values {
			if isAccess := v.Op == ssa.OpLoad || v.Op == ssa.OpStore; !z.fixed[v] && (isAccess && !z.readAccess(v) || !isAccess && v.Effects() != ssa.Effects{}) {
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
	index, ok := z.resolve(address[1]), z.slope(address[1]) == 1
	if ok && v.Op == ssa.OpStore {
		step.A, ok = z.lanes(v.Args[0])
	}
	base := z.resolve(address[0])
	at := slices.IndexFunc(z.inputs, func(in input) bool { return in.base == base && in.offset == v.AuxInt && in.index == index })
	if at < 0 {
		at, z.inputs = len(z.inputs), append(z.inputs, input{base: base, index: index, offset: v.AuxInt})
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
	v = z.resolve(v)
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
		return z.rounded(z.resolve(v.Args[0]))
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
		switch v = z.resolve(v); {
		case v.Op == ssa.OpFloatResize:
			return z.lanes(v.Args[0])
		case v.Op == ssa.OpConst && float64(float32(v.Float())) == v.Float():
			v = z.Header.NewValue(ssa.OpFloatResize, ssa.F32, v.Pos, v) // for the entrance to copy
			z.fixed[v] = true
			return z.lanes(v)
		}
		return 0, false
	}
	if isFloatStep(v.Op) {
		return z.apply(v, single)
	}
	return single(v)
}
