package lower

import (
	"math"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// Of an array that has escaped, only its being an array is known. Its store may have any kind.

func isSomeArray(t facts.Type) bool { return t.Kinds == 0 && allOfClass(t, facts.Array) }

// packedIndex returns a key as the index of a packed element, and goes to miss if it is none.
func (l *lowerer) packedIndex(x, key operand, miss *ssa.Block) *ssa.Value {
	index := l.anyIndex(key, miss)
	l.guardIndex(key, index, l.lengthWord(l.as(x, ssa.Ptr), packedOffset), miss)
	return index
}

// anyIndex is index for a key of any type.
func (l *lowerer) anyIndex(key operand, miss *ssa.Block) *ssa.Value {
	if key.t.Is(facts.Number | facts.Undefined) {
		return l.index(key, miss)
	}
	l.Guard(l.tagIn(l.box(key), layout.TagInt, layout.TagInt), miss)
	return l.Emit(ssa.OpNarrow, ssa.I32, l.box(key))
}

// byStore runs the arm for the kind of an array's store: KindI32s, KindU32s, or KindValues for every kind with
// 8-byte items. The narrow ones are cold unless an integer is likely.
func (l *lowerer) byStore(x operand, integer bool, arm func(kind layout.Kind, actual, store *ssa.Value)) {
	store := l.Load(ssa.Ptr, field(ssa.Ptr, ssa.HeapLength), elementsOffset, l.as(x, ssa.Ptr))
	kind := l.storeKind(store)
	narrow, unsigned := l.NewBlock(), l.NewBlock()
	narrow.Cold, unsigned.Cold = narrow.Cold || !integer, unsigned.Cold || !integer
	l.Guard(l.Emit(ssa.OpLtU, ssa.Bool, l.int32(int(layout.KindU32s)), kind), narrow)
	arm(layout.KindValues, kind, store)
	l.Enter(narrow)
	l.Guard(l.Emit(ssa.OpEq, ssa.Bool, kind, l.int32(int(layout.KindI32s))), unsigned)
	arm(layout.KindI32s, kind, store)
	l.Enter(unsigned)
	arm(layout.KindU32s, kind, store)
}

// readPacked gives a join an element that exists.
func (l *lowerer) readPacked(j *join, x operand, index *ssa.Value) {
	l.byStore(x, l.expecting == nil || l.expecting.Sort < facts.IsNumber, func(kind layout.Kind, _, store *ssa.Value) {
		if kind == layout.KindU32s && (l.expecting == nil || l.expecting.Sort == facts.IsInt32) {
			l.Block().Cold = true
		}
		t := map[layout.Kind]facts.Type{layout.KindI32s: facts.Int32, layout.KindU32s: facts.Uint32, layout.KindValues: facts.Any}[kind]
		j.arrive(l, operand{v: l.Load(itemRep(kind), itemAccess(kind), layout.ItemsOffset, store, index), t: t})
	})
}

// writePacked replaces an element that exists and goes to after, or to miss if the store has to be widened.
func (l *lowerer) writePacked(x, value operand, index *ssa.Value, miss, after *ssa.Block) {
	numbers, integers := &facts.Guess{Sort: facts.IsNumber}, &facts.Guess{Sort: facts.IsInt32}
	isDouble := value.v != nil && value.v.Rep == ssa.F64 && value.t.Has(facts.Fraction)
	l.byStore(x, value.t.Has(facts.Ranged) && !isDouble, func(kind layout.Kind, actual, store *ssa.Value) {
		put := func(kind layout.Kind) func(operand) {
			return func(value operand) {
				l.storeItem(l.as(value, itemRep(kind)), value, itemAccess(kind), store, index)
				l.Jump(after)
			}
		}
		is := func(kind layout.Kind) *ssa.Value { return l.Emit(ssa.OpEq, ssa.Bool, actual, l.int32(int(kind))) }
		switch other := l.NewBlock(); {
		case kind == layout.KindValues && isDouble:
			l.Guard(is(layout.KindF64s), other)
			put(layout.KindF64s)(value)
			l.Enter(other)
			l.Guard(is(layout.KindValues), miss)
			put(kind)(value)
		case kind == layout.KindValues:
			l.Guard(is(layout.KindValues), other)
			put(kind)(value)
			l.Enter(other)
			l.Guard(is(layout.KindF64s), miss)
			l.eachForm(value, numbers, miss, put(layout.KindF64s))
		case kind == layout.KindI32s && !isDouble:
			l.eachForm(value, integers, miss, put(kind))
		case kind == layout.KindU32s && facts.StoreKind(value.t.Union(facts.Uint32)) == kind:
			put(kind)(value)
		default:
			l.Jump(miss)
		}
	})
}

func (l *lowerer) getFromEscaped(v *ssa.Value, x, key operand, generic func(*ssa.Value, ssa.Effects) operand) operand {
	j, miss := l.joinFor(v), l.NewColdBlock()
	l.readPacked(j, x, l.packedIndex(x, key, miss))
	l.Enter(miss)
	j.arrive(l, generic(l.box(x), ssa.AnyEffects))
	return j.result(l)
}

func (l *lowerer) setInEscaped(x, key, value operand, generic func(ssa.Effects)) {
	miss, after := l.NewColdBlock(), l.NewBlock()
	l.writePacked(x, value, l.packedIndex(x, key, miss), miss, after)
	l.Enter(miss)
	generic(ssa.AnyEffects)
	l.Jump(after)
	l.Enter(after)
}

// expectElement tests a guess about a length, or the element under a key. What it finds is kept for the read that follows. Given a
// value too, it makes the store itself, so that a store that must be widened fails the guess.
func (l *lowerer) expectElement(x operand, args []operand, g *facts.Guess) *ssa.Value {
	holds, fails, after := l.Func.NewLocal(ssa.Bool), l.NewColdBlock(), l.NewBlock()
	var value *ssa.Value
	switch g.Sort {
	case facts.HasLength:
		value = l.originalLength(x, fails)
	case facts.HasElement:
		if g.Reach > 0 {
			l.packedIndex(x, constant(float64(g.Reach)), fails)
		}
		if value = l.packedIndex(x, args[0], fails); len(args) > 1 {
			stored := l.NewBlock()
			l.writePacked(x, args[1], value, fails, stored)
			l.Enter(stored)
		}
	default:
		index := l.anyIndex(args[0], fails)
		if index.Rep.Bits() == 32 { // an unsigned one past 2^31 only fails the guard
			index = l.EmitAux(ssa.OpSignExtend, ssa.I64, nil, 32, index)
		}
		value = l.query("core.PeekElement", ssa.HeapLength|ssa.HeapElement|ssa.HeapShape, l.box(x), index)
		l.Guard(l.Emit(ssa.OpNe, ssa.Bool, value, l.Boxed(layout.Hole)), fails)
	}
	found := l.Func.NewLocal(value.Rep)
	l.Set(holds, l.Bool(true))
	l.Set(found, value)
	l.Jump(after)
	l.Enter(fails)
	l.Set(holds, l.Bool(false))
	l.Set(found, l.Const(value.Rep, 0))
	l.Jump(after)
	l.Enter(after)
	l.found[g] = l.Get(found)
	return l.Get(holds)
}

// guardedElement finishes an access to an element right after its guard has held.
func (l *lowerer) guardedElement(v *ssa.Value, g *facts.Guess) operand {
	x, found := l.arg(v, 0), l.found[g]
	switch {
	case found == nil: // the guard was made to fail
		l.Unreachable()
		return operand{}
	case g.Sort == facts.HasLength:
		return operand{v: found, t: facts.Integers(1, math.MaxInt32)}
	case g.Sort != facts.HasElement:
		return operand{v: found, t: l.in.Type(v)}
	case v.Op == ssa.OpGetElem:
		j := l.joinFor(v)
		l.readPacked(j, x, found)
		return j.result(l)
	}
	return operand{}
}

// lengthOfView reads the length of a typed array that has escaped, and so may have been given another.
func (l *lowerer) lengthOfView(v *ssa.Value, x operand) operand {
	j, other := l.joinFor(v), l.NewColdBlock()
	j.arrive(l, operand{v: l.originalLength(x, other), t: facts.Int32})
	l.Enter(other)
	j.arrive(l, operand{v: l.call("core.GetLength", l.box(x), l.cache()), t: facts.Any})
	return j.result(l)
}

// originalLength returns the length of a typed array, or goes to other if that is 0 or in any doubt.
func (l *lowerer) originalLength(x operand, other *ssa.Block) *ssa.Value {
	l.Guard(l.query("core.HasTypedLength", ssa.HeapShape, l.box(x), l.cache()), other)
	_, limit := l.viewLimit(l.as(x, ssa.Ptr))
	l.Guard(l.Emit(ssa.OpNe, ssa.Bool, limit, l.int32(0)), other)
	return limit
}

// viewLimit returns the contents of a typed array, and its length or, if that is in doubt, 0.
func (l *lowerer) viewLimit(cell *ssa.Value) (store, limit *ssa.Value) {
	store = l.Load(ssa.Ptr, field(ssa.Ptr, ssa.HeapLength), contentsOffset, cell)
	mask := l.Load(ssa.I32, field(ssa.I32, ssa.HeapLength), 0, l.Addr(ssa.I64, "core.ViewMask"))
	return store, l.Emit(ssa.OpAnd, ssa.I32, l.Load(ssa.I32, fixed(ssa.I32), viewLength, cell), mask)
}

func (l *lowerer) locateInView(key operand, cell, index *ssa.Value, miss *ssa.Block) (store, item *ssa.Value) {
	store, limit := l.viewLimit(cell)
	l.guardIndex(key, index, limit, miss)
	if index.Rep.Bits() == 64 {
		index = l.Emit(ssa.OpNarrow, ssa.I32, index)
	}
	start := l.Load(ssa.I32, fixed(ssa.I32), viewStart, cell)
	return store, l.Emit(ssa.OpAdd, ssa.I64, l.Emit(ssa.OpZeroExtend, ssa.I64, start), l.Emit(ssa.OpZeroExtend, ssa.I64, index))
}
