package lower

import (
	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// Of an array that has escaped, only its being an array is known. Its store may have any kind.

func isSomeArray(t facts.Type) bool { return t.Kinds == 0 && allOfClass(t, facts.Array) }

// byStore goes to miss unless a key is the index of a packed element, and otherwise runs the arm for the
// kind of the store: KindI32s, KindU32s, or KindValues for every kind with 8-byte items.
func (l *lowerer) byStore(x, key operand, miss *ssa.Block, arm func(kind layout.Kind, actual, store, index *ssa.Value)) {
	array, index := l.as(x, ssa.Ptr), l.index(key, miss)
	l.guardIndex(key, index, l.lengthWord(array, packedOffset), miss)
	store := l.Load(ssa.Ptr, field(ssa.Ptr, ssa.HeapLength), elementsOffset, array)
	kind := l.storeKind(store)
	narrow, unsigned := l.NewBlock(), l.NewBlock()
	l.Guard(l.Emit(ssa.OpLtU, ssa.Bool, l.int32(int(layout.KindU32s)), kind), narrow)
	arm(layout.KindValues, kind, store, index)
	l.Enter(narrow)
	l.Guard(l.Emit(ssa.OpEq, ssa.Bool, kind, l.int32(int(layout.KindI32s))), unsigned)
	arm(layout.KindI32s, kind, store, index)
	l.Enter(unsigned)
	arm(layout.KindU32s, kind, store, index)
}

func (l *lowerer) getFromEscaped(v *ssa.Value, x, key operand, generic func(*ssa.Value, ssa.Effects) operand) operand {
	j, miss := l.joinFor(v), l.NewColdBlock()
	l.byStore(x, key, miss, func(kind layout.Kind, _, store, index *ssa.Value) {
		if kind == layout.KindU32s && (l.expecting == nil || l.expecting.Sort == facts.IsInt32) {
			l.Jump(miss)
			return
		}
		t := map[layout.Kind]facts.Type{layout.KindI32s: facts.Int32, layout.KindU32s: facts.Uint32, layout.KindValues: facts.Any}[kind]
		j.arrive(l, operand{v: l.Load(itemRep(kind), itemAccess(kind), layout.ItemsOffset, store, index), t: t})
	})
	l.Enter(miss)
	j.arrive(l, generic(l.box(x), ssa.AnyEffects))
	return j.result(l)
}

func (l *lowerer) setInEscaped(x, key, value operand, generic func(ssa.Effects)) {
	miss, after := l.NewColdBlock(), l.NewBlock()
	l.byStore(x, key, miss, func(kind layout.Kind, actual, store, index *ssa.Value) {
		put := func(kind layout.Kind, value operand) {
			l.storeItem(l.as(value, itemRep(kind)), value, itemAccess(kind), store, index)
			l.Jump(after)
		}
		is := func(kind layout.Kind) *ssa.Value { return l.Emit(ssa.OpEq, ssa.Bool, actual, l.int32(int(kind))) }
		switch integers := (&facts.Guess{Sort: facts.IsInt32}); {
		case kind == layout.KindValues:
			other := l.NewBlock()
			l.Guard(is(layout.KindValues), other)
			put(kind, value)
			l.Enter(other)
			if !value.t.Has(facts.Ranged) {
				l.Jump(miss)
				return
			}
			numbers := &facts.Guess{Sort: facts.IsNumber}
			l.Guard(is(layout.KindF64s), miss)
			l.Guard(l.expect(value, numbers), miss)
			put(layout.KindF64s, l.confirmed(value, numbers, numbers.NumbersIn(value.t)))
		case kind == layout.KindI32s && value.t.Has(facts.Ranged):
			l.Guard(l.expect(value, integers), miss)
			put(kind, l.confirmed(value, integers, integers.NumbersIn(value.t)))
		case kind == layout.KindU32s && facts.StoreKind(value.t.Union(facts.Uint32)) == kind:
			put(kind, value)
		default:
			l.Jump(miss)
		}
	})
	l.Enter(miss)
	generic(ssa.AnyEffects)
	l.Jump(after)
	l.Enter(after)
}

// lengthOfView reads the length of a typed array that has escaped, and so may have been given another.
func (l *lowerer) lengthOfView(v *ssa.Value, x operand) operand {
	j, other := l.joinFor(v), l.NewColdBlock()
	l.Guard(l.callWith("core.HasTypedLength", readsObjects, l.box(x), l.cache()), other)
	_, limit := l.viewLimit(l.as(x, ssa.Ptr))
	l.Guard(l.Emit(ssa.OpNe, ssa.Bool, limit, l.int32(0)), other)
	j.arrive(l, operand{v: limit, t: facts.Int32})
	l.Enter(other)
	j.arrive(l, operand{v: l.call("core.GetLength", l.box(x), l.cache()), t: facts.Any})
	return j.result(l)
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
	return store, l.Emit(ssa.OpAdd, ssa.I32, l.Load(ssa.I32, fixed(ssa.I32), viewStart, cell), index)
}
