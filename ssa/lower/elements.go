package lower

import (
	"math"
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
)

// Reading and writing the elements of arrays and typed arrays.

func (l *lowerer) getElement(v *ssa.Value) operand {
	x, key := l.arg(v, 0), l.arg(v, 1)
	generic := func(object *ssa.Value, effects ssa.Effects) operand {
		name, k := l.byKey("Get", key)
		return l.adopt(l.callFor(v, name, effects, object, k), l.in.Type(v))
	}
	if l.in.Quiet(v) && l.in.Type(v).IsConstant() && !x.t.Has(facts.Nullish) {
		return operand{t: l.in.Type(v)}
	}
	if x.t.Is(facts.String) && key.t.Is(facts.Number) {
		return l.unitAt(v, l.joinFor(v), x, key, "core.CharAt", facts.AnyString, func() operand {
			if l.in.Quiet(v) {
				return undefined
			}
			return generic(l.box(x), ssa.AnyEffects)
		})
	}
	if isSomeArray(x.t) && key.t.Is(facts.Number) && !l.in.Quiet(v) {
		return l.getFromEscaped(v, x, key, generic)
	}
	if _, ok := listOf(x.t); !ok && !allOfClass(x.t, facts.Typed) || !l.in.Quiet(v) {
		return generic(l.box(x), readsObjects.Union(mayFail))
	}
	x = l.present(x, func(missing *ssa.Value) { l.call("typed.FailToRead", missing, l.box(key)) })
	j := l.joinFor(v)
	l.byKind(x, func(s list, x operand) { l.readItem(v, j, s, x, generic) }, func() {
		miss := l.NewColdBlock()
		j.arrive(l, l.adopt(l.callWith("core.TypedGet", readsObjects, l.as(x, ssa.Ptr), l.wideIndex(key, miss)), l.in.Type(v)))
		l.Enter(miss)
		j.arrive(l, generic(l.box(x), readsObjects))
	})
	return j.result(l)
}

// byKind runs an arm, which ends its block, for each kind of list in x; or if they are many, one for them all.
func (l *lowerer) byKind(x operand, arm func(list, operand), many func()) {
	var kinds []layout.Kind
	for _, o := range x.t.Objects() {
		if !slices.Contains(kinds, o.Kind) {
			kinds = append(kinds, o.Kind)
		}
	}
	if len(kinds) > maxKinds {
		many()
		return
	}
	for i, kind := range kinds {
		var otherwise *ssa.Block
		if i < len(kinds)-1 {
			otherwise = l.NewBlock()
			l.Guard(l.hasSort(l.as(x, ssa.Ptr), layout.SortOfKind(kind)), otherwise)
		}
		one := l.narrowed(x, x.t.Filter(func(o *facts.Object) bool { return o.Kind == kind }))
		s, _ := listOf(one.t)
		arm(s, one)
		l.Enter(otherwise)
	}
}

// wideIndex is index in 64 bits.
func (l *lowerer) wideIndex(key operand, miss *ssa.Block) *ssa.Value {
	index := l.index(key, miss)
	if index.Rep.Bits() == 32 {
		return l.Emit(ssa.OpZeroExtend, ssa.I64, index)
	}
	return index
}

// readItem gives a join an element of one kind of list.
func (l *lowerer) readItem(v *ssa.Value, j *join, s list, x operand, generic func(*ssa.Value, ssa.Effects) operand) {
	miss := l.NewColdBlock()
	store, index := l.locate(v, s, l.as(x, ssa.Ptr), miss)
	rep, access := s.item()
	item := l.Load(rep, access, layout.ItemsOffset, store, index)
	if rep == ssa.F32 {
		item = l.Emit(ssa.OpFloatResize, ssa.F64, item)
	}
	if s.shared && rep.IsFloat() {
		l.Guard(l.Emit(ssa.OpEq, ssa.Bool, item, item), miss) // a NaN from a buffer must be made canonical
	}
	found := operand{v: item, t: s.elements}
	if t := l.in.Type(v); !t.Covers(s.elements) { // more is known of this position than of the others
		found = l.narrowed(found, t.Only(s.elements.Kinds|facts.Unknown))
	}
	j.arrive(l, found)
	if l.Enter(miss); s.sparse && l.in.InLoop(l.original) {
		other := l.NewBlock()
		store, index, kind := l.locateAmongHoles(v, s, l.as(x, ssa.Ptr), other)
		stored := l.Load(ssa.Boxed, itemAccess(valuesKind), layout.ItemsOffset, store, index)
		if l.Guard(l.Emit(ssa.OpNe, ssa.Bool, stored, l.Boxed(layout.Hole)), other); kind != valuesKind {
			j.arrive(l, operand{v: l.Load(ssa.F64, itemAccess(kind), layout.ItemsOffset, store, index), t: found.t})
		} else {
			j.arrive(l, l.adopt(stored, found.t))
		}
		l.Enter(other)
	}
	if s.sparse || s.shared {
		j.arrive(l, generic(l.box(x), readsObjects))
	} else if !l.in.InBounds(v) {
		j.arrive(l, undefined)
	}
}

// locateAmongHoles finds the place of an element in an array that has been given holes, as by filling it from its end,
// and the kind of packed store whose items are held alike.
func (l *lowerer) locateAmongHoles(v *ssa.Value, s list, array *ssa.Value, miss *ssa.Block) (store, index *ssa.Value, like layout.Kind) {
	like, holey := valuesKind, layout.KindHoleyValues
	if s.kind == layout.KindF64s {
		like, holey = s.kind, layout.KindHoleyF64s
	}
	store, index = l.Load(ssa.Ptr, field(ssa.Ptr, ssa.HeapLength), elementsOffset, array), l.index(l.arg(v, 1), miss)
	l.Guard(l.hasKind(store, holey), miss)
	l.Guard(l.below(index, l.lengthWord(store, countOffset)), miss)
	return store, index, like
}

func (l *lowerer) setElement(v *ssa.Value) {
	x, key, value := l.arg(v, 0), l.arg(v, 1), l.arg(v, 2)
	generic := func(effects ssa.Effects) {
		name, k := l.byKey("Set", key)
		l.callFor(v, name, effects, l.box(x), k, l.box(value), l.Bool(v.AuxInt != 0))
	}
	if isSomeArray(x.t) && key.t.Is(facts.Number) && !l.in.Quiet(v) {
		l.setInEscaped(x, key, value, generic)
		return
	}
	_, ok := listOf(x.t)
	if views := allOfClass(x.t, facts.Typed); views && !key.t.Is(facts.Number) || !views && (!ok || !l.in.Quiet(v)) {
		generic(changesArrays.Union(changesBuffers).Union(changesObjects))
		return
	}
	x = l.present(x, func(missing *ssa.Value) { l.call("typed.FailToWrite", missing, l.box(key)) })
	after := l.NewBlock()
	l.byKind(x, func(s list, x operand) { l.writeItem(v, s, x, generic, after) }, func() {
		miss := l.NewColdBlock()
		l.callFor(v, "core.TypedSet", changesBuffers, l.as(x, ssa.Ptr), l.wideIndex(key, miss), l.box(value))
		l.Jump(after)
		l.Enter(miss)
		generic(changesBuffers)
		l.Jump(after)
	})
	l.Enter(after)
}

// writeItem stores in one kind of list, and goes to after.
func (l *lowerer) writeItem(v *ssa.Value, s list, x operand, generic func(ssa.Effects), after *ssa.Block) {
	value := l.arg(v, 2)
	rep, access := s.item()
	var item *ssa.Value
	if s.isView() {
		value = l.toViewItem(s.kind, value)
		if item = value.v; rep == ssa.F32 {
			item = l.Emit(ssa.OpFloatResize, ssa.F32, item)
		}
	} else {
		l.checkFit(value, s.elements)
		item = l.as(value, rep)
	}
	miss := l.NewColdBlock()
	store, index := l.locate(v, s, l.as(x, ssa.Ptr), miss)
	l.storeItem(item, value, access, store, index)
	l.Jump(after)
	if l.Enter(miss); s.shared {
		l.callWith("core.SetElementOfView", changesBuffers, l.as(x, ssa.Ptr), l.toFloat(l.arg(v, 1)), l.box(value))
	} else if !s.isView() {
		if key := l.arg(v, 1); isInt32(key.t) && !l.in.InBounds(v) {
			other, array := l.NewBlock(), l.as(x, ssa.Ptr)
			l.Guard(l.Emit(ssa.OpEq, ssa.Bool, l.as(key, ssa.I32), l.lengthWord(array, lengthOffset)), other)
			l.appendItem(s, array, item, value, other)
			l.Jump(after)
			l.Enter(other)
		}
		if s.sparse && l.in.InLoop(l.original) {
			other, array := l.NewBlock(), l.as(x, ssa.Ptr)
			store, index, kind := l.locateAmongHoles(v, s, array, other)
			l.Guard(l.below(index, l.lengthWord(array, lengthOffset)), other)
			l.storeItem(l.as(value, itemRep(kind)), value, itemAccess(kind), store, index)
			l.Jump(after)
			l.Enter(other)
		}
		generic(changesArrays)
	}
	l.Jump(after)
}

// toViewItem converts a value as a store into a typed array does, but for its last narrowing.
func (l *lowerer) toViewItem(kind layout.Kind, x operand) operand {
	switch {
	case viewDemand(kind) == 0 || kind == layout.KindUint8ClampedArray && x.t.Within(0, math.MaxUint8):
		return operand{v: l.toInt32(x, "core.ToInt32"), t: facts.Int32}
	case kind == layout.KindUint8ClampedArray:
		return operand{v: l.callWith("numeric.ToUint8Clamp", ssa.Effects{}, l.toFloat(x)), t: facts.Int32}
	}
	return operand{v: l.toFloat(x), t: facts.AnyNumber}
}

func (l *lowerer) storeItem(item *ssa.Value, value operand, access ssa.Access, store, index *ssa.Value) {
	l.Store(item, access, layout.ItemsOffset, store, index)
	if item.Rep == ssa.Boxed {
		if index.Rep.Bits() == 32 {
			index = l.Emit(ssa.OpZeroExtend, ssa.I64, index)
		}
		offset := l.Emit(ssa.OpShl, ssa.I64, index, l.Const(ssa.I64, 3))
		l.barrier(value, store, l.Emit(ssa.OpAdd, ssa.I64, offset, l.Const(ssa.I64, layout.ItemsOffset)))
	}
}

// hasElement is `key in array` for an integer, or for any number if the arrays have not escaped.
func (l *lowerer) hasElement(v *ssa.Value, key, array operand) *ssa.Value {
	j, miss := l.joinFor(v), l.NewColdBlock()
	l.Guard(l.below(l.index(key, miss), l.lengthWord(l.as(array, ssa.Ptr), packedOffset)), miss)
	j.arrive(l, operand{t: facts.Of(facts.True)})
	l.Enter(miss)
	switch {
	case !l.in.Quiet(v):
		j.arrive(l, operand{v: l.call("core.HasByInteger", l.box(array), l.integer(key, ssa.I53)), t: facts.AnyBoolean})
	case array.t.Every(func(o *facts.Object) bool { return !o.Sparse }):
		j.arrive(l, operand{t: facts.Of(facts.False)})
	default:
		j.arrive(l, l.generic(v, readsObjects))
	}
	return l.as(j.result(l), ssa.Bool)
}

// maxKinds is how many kinds of typed array an access has code for.
const maxKinds = 3
