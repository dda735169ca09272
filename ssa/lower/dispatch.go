package lower

import (
	"slices"

	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// Code tells a few classes apart by comparing an object's header with each one's. For more, a table gives
// the number of the class that has a shape. The numbers are in preorder, so a class and its subclasses are
// a range, and a method that many of them override is found through a jump table.

const maxCompared = 4 // classes

// classTable has a byte for each id that a shape can have. Only the pages in use take memory.
func (l *lowerer) classTable() *ssa.Value {
	return l.Addr(ssa.I64, l.share(l.facts.Functions[0].Func.Name+":classes", func(symbol *obj.Symbol) {
		symbol.Section, symbol.Size = obj.Zero, 1<<(32-layout.ShapeShift)
	}))
}

func (l *lowerer) shapeID(cellType *ssa.Value) *ssa.Value {
	return l.Emit(ssa.OpShr, ssa.I32, cellType, l.int32(layout.ShapeShift))
}

// enrol enters a class whose shape has just been prepared.
func (l *lowerer) enrol(o *facts.Object) {
	if o.Number != 0 && l.facts.Classes > maxCompared {
		l.Store(l.int32(int(o.Number)), ssa.Access{Size: 1, Heap: ssa.HeapShape}, 0, l.classTable(), l.shapeID(l.typeWord(o)))
	}
}

func isNumbered(t facts.Type) bool {
	return len(t.Objects()) > maxCompared && t.Every(func(o *facts.Object) bool { return o.Number != 0 })
}

func (l *lowerer) classNumber(x operand) *ssa.Value {
	return l.Load(ssa.I32, ssa.Access{Size: 1}, 0, l.classTable(), l.shapeID(l.header(l.as(x, ssa.Ptr))))
}

// isOneOf tests whether x, which is exact objects, is among those of a class and its subclasses.
func (l *lowerer) isOneOf(x operand, family []*facts.Object) *ssa.Value {
	if isNumbered(x.t) && len(family) > 2 {
		first, last := slices.MinFunc(family, byNumber).Number, slices.MaxFunc(family, byNumber).Number
		return l.Emit(ssa.OpLeU, ssa.Bool, l.Emit(ssa.OpSub, ssa.I32, l.classNumber(x), l.int32(int(first))), l.int32(int(last-first)))
	}
	result := l.Bool(false)
	for _, o := range family {
		result = l.Emit(ssa.OpOr, ssa.Bool, result, l.hasShape(x, o))
	}
	return result
}

func byNumber(a, b *facts.Object) int { return int(a.Number) - int(b.Number) }

func (l *lowerer) hasShape(x operand, o *facts.Object) *ssa.Value {
	return l.Emit(ssa.OpEq, ssa.Bool, l.header(l.as(x, ssa.Ptr)), l.typeWord(o))
}

// byShape runs one arm for each group of the objects in x, which are exact unless there is one group.
func byShape[K comparable](l *lowerer, x operand, group func(*facts.Object) K, arm func(K, operand)) {
	var keys []K
	blocks := map[K]*ssa.Block{}
	for _, o := range x.t.Objects() {
		if key := group(o); blocks[key] == nil {
			keys, blocks[key] = append(keys, key), l.NewBlock()
		}
	}
	if len(keys) > 0 {
		l.branchByShape(x, func(o *facts.Object) *ssa.Block { return blocks[group(o)] }, blocks[keys[len(keys)-1]])
	}
	for _, key := range keys {
		l.Enter(blocks[key])
		arm(key, l.narrowed(x, x.t.Filter(func(o *facts.Object) bool { return group(o) == key })))
	}
	l.Enter(nil)
}

// branchByShape goes to the block for x. Those objects whose block is the last need no test.
func (l *lowerer) branchByShape(x operand, blockFor func(*facts.Object) *ssa.Block, last *ssa.Block) {
	tested := slices.DeleteFunc(slices.Clone(x.t.Objects()), func(o *facts.Object) bool { return blockFor(o) == last })
	if l.VerifyFacts && len(tested) > 0 {
		known := l.Bool(false)
		for _, o := range x.t.Objects() {
			known = l.Emit(ssa.OpOr, ssa.Bool, known, l.hasShape(x, o))
		}
		l.check("class", known, x.t.String())
	}
	if len(tested) >= maxCompared && isNumbered(x.t) {
		l.branchByNumber(x, blockFor, last)
		return
	}
	for _, o := range tested {
		next := l.NewBlock()
		l.If(l.hasShape(x, o), blockFor(o), next)
		l.Enter(next)
	}
	l.Jump(last)
}

func (l *lowerer) branchByNumber(x operand, blockFor func(*facts.Object) *ssa.Block, last *ssa.Block) {
	number, classes := l.classNumber(x), slices.SortedFunc(slices.Values(x.t.Objects()), byNumber)
	ranges := slices.CompactFunc(slices.Clone(classes), func(a, b *facts.Object) bool { return blockFor(a) == blockFor(b) })
	if len(ranges) <= maxCompared {
		for i, o := range ranges[1:] {
			l.Guard(l.Emit(ssa.OpLeU, ssa.Bool, l.int32(int(o.Number)), number), blockFor(ranges[i]))
		}
		l.Jump(blockFor(ranges[len(ranges)-1]))
		return
	}
	values, targets := make([]int64, len(classes)), make([]*ssa.Block, len(classes))
	for i, o := range classes {
		values[i], targets[i] = int64(o.Number), blockFor(o)
	}
	l.Switch(number, values, targets, last)
}
