package facts

import (
	"slices"

	"quince/ssa"
)

// A refinement is the Aux of an OpRefine: what a branch has shown about its argument.
type refinement struct {
	test    *ssa.Value
	operand int    // which of the test's arguments it concerns
	through ssa.Op // if that argument is not the value itself: OpTypeOf, OpGetProp, or OpJSMul for its square
	outcome bool
}

// insertRefinements gives each value that a branch tests a new name on each of its arms, so that one
// type per value can still depend on the path:
//
//	if (i < n) a[i]    becomes    if (i < n) { i2 = refine i; a[i2] }
//
// A use takes the new name if the arm dominates it. No phi is added.
func insertRefinements(f *ssa.Func) {
	uses := f.UseCounts()
	for _, b := range f.Blocks {
		if b.Kind != ssa.If {
			continue
		}
		test, negated := b.Controls[0], false
		for test.Op == ssa.OpXor && test.Args[1].IsConst(1) {
			test, negated = test.Args[0], !negated
		}
		for i, operand := range test.Args[:testedOperands(test)] {
			refineOnArms(b, operand, uses, refinement{test: test, operand: i, outcome: !negated})
			if test.Op == ssa.OpStrictEq && (operand.Op == ssa.OpTypeOf || operand.Op == ssa.OpGetProp) ||
				test.Op >= ssa.OpJSLt && test.Op <= ssa.OpJSGe && operand.Op == ssa.OpJSMul && operand.Args[0] == operand.Args[1] {
				refineOnArms(b, operand.Args[0], uses, refinement{test, i, operand.Op, !negated})
			}
		}
	}
	f.Sort()
	renameRefined(f)
}

func testedOperands(test *ssa.Value) int {
	switch test.Op {
	case ssa.OpTruthy, ssa.OpIsNullish, ssa.OpInstanceOf, ssa.OpExpect, ssa.OpIteratesByIndex:
		return 1
	case ssa.OpStrictEq, ssa.OpJSLt, ssa.OpJSLe, ssa.OpJSGt, ssa.OpJSGe:
		return 2
	}
	return 0
}

func refineOnArms(b *ssa.Block, v *ssa.Value, uses []int32, r refinement) {
	if uses[v.ID] < 2 || len(v.Args) == 0 && v.Effects() == (ssa.Effects{}) {
		return
	}
	for i, arm := range b.Succs {
		if i == 1 && r.test.Op == ssa.OpExpect {
			break
		}
		if len(arm.Preds) > 1 {
			arm = b.SplitEdge(i)
		}
		refined := arm.NewValue(ssa.OpRefine, ssa.Boxed, ssa.Pos{}, v)
		refined.Aux = &refinement{r.test, r.operand, r.through, r.outcome == (i == 0)}
		arm.Values = slices.Insert(arm.Values, 0, refined)
	}
}

// maxRefinements is how many tests of one value build on each other. A long switch then starts afresh.
const maxRefinements = 200

// renameRefined walks the dominator tree, giving each use the innermost name of its value.
func renameRefined(f *ssa.Func) {
	children := make([][]*ssa.Block, len(f.Blocks))
	for i, parent := range f.Dominators().Parent[1:] {
		children[parent.ID] = append(children[parent.ID], f.Blocks[i+1])
	}
	names, depths := make([]*ssa.Value, f.NumValues()), make([]uint8, f.NumValues())
	rename := func(values []*ssa.Value) {
		for i, v := range values {
			if names[v.ID] != nil {
				values[i] = names[v.ID]
			}
		}
	}
	var walk func(*ssa.Block)
	walk = func(b *ssa.Block) {
		var undo [][2]*ssa.Value
		for _, v := range b.Values {
			if v.Op == ssa.OpRefine {
				original := v.Args[0]
				undo = append(undo, [2]*ssa.Value{original, names[original.ID]})
				if name := names[original.ID]; name != nil && depths[name.ID] < maxRefinements {
					v.Args[0], depths[v.ID] = name, depths[name.ID]+1
				}
				names[original.ID] = v
			} else {
				rename(v.Args)
			}
		}
		rename(b.Controls)
		for _, s := range b.Succs {
			if len(s.Phis) > 0 {
				i := s.PredIndex(b)
				for _, phi := range s.Phis {
					rename(phi.Args[i : i+1])
				}
			}
		}
		for _, child := range children[b.ID] {
			walk(child)
		}
		for _, u := range slices.Backward(undo) {
			names[u[0].ID] = u[1]
		}
	}
	walk(f.Entry())
}

// Refinement returns the test whose outcome an OpRefine names.
func Refinement(v *ssa.Value) *ssa.Value { return v.Aux.(*refinement).test }

// Origin returns the value that v is a narrower name for.
func Origin(v *ssa.Value) *ssa.Value {
	for v.Op == ssa.OpRefine || v.Op == ssa.OpCheckInit {
		v = v.Args[0]
	}
	return v
}

// sameValue reports whether two values are always the same JavaScript value.
func (a *analysis) sameValue(v, w *ssa.Value) bool {
	v, w = Origin(v), Origin(w)
	return v == w || v.Op == ssa.OpLoadVar && w.Op == ssa.OpLoadVar && v.Aux == w.Aux && len(v.Args) == 0 &&
		Initialized(v) && Initialized(w) && a.Variable(v).Immutable
}

// belowLength reports whether a branch has shown that index is less than a length that array had.
func (a *analysis) belowLength(index, array *ssa.Value) bool {
	for ; index.Op == ssa.OpRefine; index = index.Args[0] {
		r := index.Aux.(*refinement)
		if r.through != 0 || !r.outcome || !(r.test.Op == ssa.OpJSLt && r.operand == 0 || r.test.Op == ssa.OpJSGt && r.operand == 1) {
			continue
		}
		if bound := Origin(r.test.Args[1-r.operand]); bound.Op == ssa.OpGetProp && bound.Name() == "length" && a.sameValue(bound.Args[0], array) {
			return true
		}
	}
	return false
}
