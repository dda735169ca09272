package lower

import (
	"quince/ssa"
	"quince/ssa/facts"
)

// followedCall lowers a call of the runtime that the analysis has followed.
func (l *lowerer) followedCall(v *ssa.Value) operand {
	switch name, access := l.facts.Accessed(v); {
	case access == facts.Get && v.Rep == ssa.None:
		return operand{}
	case access == facts.Get:
		return l.getProperty(v, name)
	case access != facts.NoAccess:
		l.setProperty(v, name)
		return operand{}
	}
	if name := l.facts.Primitive(v); name != "" {
		return l.primitive(v, name)
	}
	effects := changesRuntime
	if !v.Effects().Has(ssa.Throws) { // so it has no edge to a handler
		effects.Traits &^= ssa.Throws
	}
	switch v.Callee().Name {
	case "core.RequireIterator", "core.RequireResult":
		return operand{}
	case "lang.DefineMethod", "core.Define":
		effects = changesObjects
	case "lang.PrimitiveKey":
		return l.arg(v, 0)
	case "core.Push":
		s, _ := listOf(l.arg(v, 0).t)
		l.push(s, l.arg(v, 0), l.args(v, 1))
		return operand{}
	case "lang.CopyProperties":
		l.copyFields(l.arg(v, 0), l.arg(v, 1))
		return operand{}
	case "core.NewSpread":
		o := l.in.Site(v)
		literal := operand{v: l.newPlain(o, placeholders(len(o.Fields))), t: l.in.Type(v)}
		l.copyFields(literal, l.arg(v, 0))
		return literal
	case "lang.SpreadArguments":
		l.present(l.arg(v, 0), func(missing *ssa.Value) { l.call("lang.SpreadArguments", missing, l.box(l.arg(v, 1))) })
		// It may give its argument back, so copy that into an array of the chosen kind.
		array := l.box(operand{v: l.newArray(l.in.Site(v), nil), t: l.in.Type(v)})
		l.callWith("lang.AppendIterable", changesArrays.Union(effects), array, l.box(l.arg(v, 0)), l.box(l.arg(v, 1)))
		return operand{v: array, t: l.in.Type(v)}
	case "lang.Delete", "lang.DeleteElement":
		effects = changesObjects
	case "lang.AppendList", "lang.AppendIterable", "lang.CallList":
		effects = effects.Union(changesArrays)
	}
	callee := *v.Callee()
	callee.Effects = effects
	return l.verbatim(v, &callee)
}

func (l *lowerer) copyFields(to, from operand) {
	for _, p := range from.t.Objects()[0].Fields {
		l.storeField(to, p.Name, l.loadField(from, p.Name))
	}
}

// primitive lowers a call that a copy of a built-in makes on followed arrays.
func (l *lowerer) primitive(v *ssa.Value, name string) operand {
	x, t := l.arg(v, 0), l.in.Type(v)
	switch name {
	case "$toObject":
		return x
	case "$lengthOf":
		return l.getProperty(v, "length")
	case "$iteratorMethod":
		if !t.IsConstant() {
			return operand{v: l.StaticBuiltin(t.Single().Path), t: t}
		}
	case "$speciesCreate":
		if length := l.arg(v, 1); !length.t.Within(0, 0) {
			return operand{v: l.callWith("typed.NewArray", mayFail, l.int32(int(l.in.Site(v).Kind)), l.toFloat(length)), t: t}
		}
		return operand{v: l.newArray(l.in.Site(v), nil), t: t}
	case "$defineElement":
		l.defineElement(x, l.arg(v, 1), l.arg(v, 2))
	case "$deleteElements", "$sortPrimitives", "$sortNumbers":
		if name == "$sortNumbers" && t.IsConstant() {
			break
		}
		callee := *v.Callee()
		callee.Effects = changesArrays.Union(readsObjects)
		return l.verbatim(v, &callee)
	}
	return operand{t: t}
}

// defineElement writes an element of an array that no program has seen yet, or adds one after the last.
func (l *lowerer) defineElement(x, key, value operand) {
	s, _ := listOf(x.t)
	rep, access := s.item()
	array, index, item := l.as(x, ssa.Ptr), l.toInt32(key, "typed.MixedInt32"), l.as(value, rep)
	other, after := l.NewColdBlock(), l.NewBlock()
	store := l.Load(ssa.Ptr, field(ssa.Ptr, ssa.HeapLength), elementsOffset, array)
	packed := l.lengthWord(array, packedOffset)
	l.Guard(l.Emit(ssa.OpLeU, ssa.Bool, index, packed), other)
	l.Guard(l.below(index, l.lengthWord(store, countOffset)), other)
	if s.sparse {
		l.Guard(l.hasKind(store, s.kind), other)
	}
	l.storeItem(item, value, access, store, index)
	l.Guard(l.Emit(ssa.OpEq, ssa.Bool, index, packed), after)
	next, length := l.Emit(ssa.OpAdd, ssa.I32, index, l.int32(1)), l.lengthWord(array, lengthOffset)
	l.Store(next, ssa.Word(ssa.I32, ssa.HeapLength), packedOffset, array)
	l.Store(l.Emit(ssa.OpSelect, ssa.I32, l.below(length, next), next, length), ssa.Word(ssa.I32, ssa.HeapLength), lengthOffset, array)
	l.Jump(after)
	l.Enter(other)
	l.callWith("core.StoreItem", changesArrays, l.box(x), index, l.box(value))
	l.Jump(after)
	l.Enter(after)
}

// conform gives an array that a built-in has made the kind of store that typed code expects.
func (l *lowerer) conform(v, array *ssa.Value) {
	if o := l.in.Site(v); o != nil && o.Class == facts.Array && !o.Escaped {
		l.callWith("typed.Conform", changesArrays, array, l.int32(int(o.Kind)))
	}
}
