package jslower

import (
	"quince/front/syntax"
	"quince/ssa"
)

// bindMode says what binding a name in a pattern does.
type bindMode uint8

const (
	assignment bindMode = iota // also for "var"
	initialize
)

func declarationMode(kind syntax.DeclKind) bindMode {
	if kind == syntax.Var {
		return assignment
	}
	return initialize
}

func isPattern(target syntax.Target) bool {
	switch target.(type) {
	case *syntax.ArrayPattern, *syntax.ObjectPattern:
		return true
	}
	return false
}

// bindElement evaluates a target's operands, then fetches its value, and then binds it.
func (l *lowerer) bindElement(e syntax.Element, mode bindMode, fetch func() *ssa.Value) {
	var r reference
	if mode == assignment && !isPattern(e.Target) {
		r = l.reference(e.Target)
	}
	value := fetch()
	if e.Default != nil {
		value = l.choose(l.same(value, l.undefined()), func() *ssa.Value { return l.expr(e.Default) }, just(value))
	}
	switch l.annotate(e.Hint, value, ""); {
	case isPattern(e.Target):
		l.bindPattern(e.Target, mode, value, nil)
	case mode == assignment:
		l.put(r, value, r.pos)
	default:
		l.store(l.info.Use(e.Target.(*syntax.Ident).Ref).Binding, value)
	}
}

// bindPattern takes a value apart. Errors refer to source, the expression that gave it, unless that is nil.
func (l *lowerer) bindPattern(target syntax.Target, mode bindMode, value *ssa.Value, source syntax.Expr) {
	l.at(target.Pos())
	l.patternDepth++
	defer func() { l.patternDepth-- }()
	switch p := target.(type) {
	case *syntax.ObjectPattern:
		l.bindObject(p, mode, value, source)
	case *syntax.ArrayPattern:
		text := ""
		switch source.(type) {
		case *syntax.Ident, *syntax.Object:
			if mode == initialize {
				text = sourceText(source)
				l.at(source.Pos())
			}
		}
		c := &cursor{array: value}
		if p.Rest != nil {
			c = l.loopCursor(value)
		} else if _, literal := source.(*syntax.Array); literal && value.Op == ssa.OpNewArray && len(value.Args) >= len(p.Elements) {
			c.known = value.Args
		}
		if l.isUnobservable(p, mode) {
			l.bindLeading(p, mode, c, text)
		} else {
			l.bindIterated(p, mode, c, text)
		}
	}
}

func (l *lowerer) bindObject(p *syntax.ObjectPattern, mode bindMode, object *ssa.Value, source syntax.Expr) {
	l.requireCoercible(p, mode, object, source)
	var taken []*ssa.Value
	for _, property := range p.Properties {
		r := reference{object: object, pos: property.Key.Pos()}
		r.key, r.name = l.elementKey(property.Key)
		if r.key != nil && r.key.Op != ssa.OpConst {
			l.at(r.pos)
			r.key = l.runtime("lang.PrimitiveKey", r.key)
		}
		if p.Rest != nil && r.key != nil {
			taken = append(taken, r.key)
		} else if p.Rest != nil {
			taken = append(taken, l.Text(r.name))
		}
		l.bindElement(property.Element, mode, func() *ssa.Value { return l.get(r, forValue) })
	}
	if p.Rest != nil {
		l.bindElement(syntax.Element{Target: p.Rest}, mode, func() *ssa.Value {
			rest := l.newObject()
			l.at(p.Rest.Pos())
			l.runtime("lang.CopyProperties", rest, object, l.newArray(taken...))
			return rest
		})
	}
}

// requireCoercible throws if what an object pattern takes apart is null or undefined.
func (l *lowerer) requireCoercible(p *syntax.ObjectPattern, mode bindMode, object *ssa.Value, source syntax.Expr) {
	text := "''"
	if source != nil {
		text = "'" + sourceText(source) + "'"
	}
	if len(p.Properties) > 0 && !p.Properties[0].Computed {
		first := p.Properties[0]
		if isPattern(first.Target) || mode == initialize && (first.Default != nil || l.patternDepth > 1) {
			return // reading the property comes next, and throws
		}
		text = "property '" + first.Key.(*syntax.String).Value + "' of " + text
		l.at(first.Key.Pos())
	}
	l.EmitAux(ssa.OpRequireObject, ssa.None, text, 0, object)
}

// isUnobservable reports whether nothing can tell if an iterator runs to its close before the
// pattern's targets are bound.
func (l *lowerer) isUnobservable(p *syntax.ArrayPattern, mode bindMode) bool {
	if p.Rest != nil {
		return false
	}
	for _, e := range p.Elements {
		name, ok := e.Target.(*syntax.Ident)
		if !ok || e.Default != nil {
			return false
		}
		use := l.info.Use(name.Ref)
		b := use.Binding
		if mode == initialize && b.NeedsDeadZone {
			return false
		}
		if mode == assignment && (b == nil || b.Global || b.Captured || b.Exported || !isAssignable(b.Kind) ||
			use.MaybeDead || use.ThroughWith || l.tryDepth > 0) {
			return false
		}
	}
	return true
}

// bindLeading binds plain names to the first values of an iterable, with no handler to close it.
func (l *lowerer) bindLeading(p *syntax.ArrayPattern, mode bindMode, c *cursor, text string) {
	iterable := c.array
	bind := func(fetch func(i int) *ssa.Value) {
		for i, e := range p.Elements {
			l.bindElement(e, mode, func() *ssa.Value { return fetch(i) })
		}
	}
	indexed, iterated, done := l.NewBlock(), l.NewBlock(), l.NewBlock()
	l.If(l.Emit(ssa.OpIteratesByIndex, ssa.Bool, iterable), indexed, iterated)

	l.Enter(indexed)
	bind(func(int) *ssa.Value { return c.elementOrUndefined(l) })
	l.Jump(done)

	l.Enter(iterated)
	list := l.runtime("lang.Take", iterable, l.int32(len(p.Elements)), l.Text(text))
	bind(func(i int) *ssa.Value { return l.runtime("lang.Item", list, l.int32(i)) })
	l.join(done)
}

// bindIterated is IteratorBindingInitialization (ECMA-262 8.6.3) and its twin for assignment.
func (l *lowerer) bindIterated(p *syntax.ArrayPattern, mode bindMode, c *cursor, text string) {
	it := l.openIterator(c, text)
	finished := l.Func.NewLocal(ssa.Bool)
	l.Set(finished, l.Bool(false))
	outside := l.Landing

	// step runs use on the next value, if there is one. A failure of the iterator does not close it.
	step := func(wanted bool, use func(value *ssa.Value)) {
		inside, exhausted, done := l.Landing, l.NewBlock(), l.NewBlock()
		l.Landing = outside
		l.at(p.Start)
		l.when(l.Get(finished), func() { l.Jump(done) })
		use(it.next(l, exhausted, wanted))
		l.Jump(done)
		l.Enter(exhausted)
		l.Set(finished, l.Bool(true))
		l.join(done)
		l.Landing = inside
	}
	closeUnfinished := func(quietly bool) { l.unless(l.Get(finished), func() { it.close(l, quietly) }) }

	l.closing(closeUnfinished, func() {
		for _, e := range p.Elements {
			if e.Target == nil {
				step(false, func(*ssa.Value) {})
				continue
			}
			l.bindElement(e, mode, func() *ssa.Value {
				result := l.Func.NewLocal(ssa.Boxed)
				l.Set(result, l.undefined())
				step(true, func(value *ssa.Value) { l.Set(result, value) })
				return l.Get(result)
			})
		}
		if p.Rest != nil {
			l.bindElement(syntax.Element{Target: p.Rest}, mode, func() *ssa.Value {
				rest, again := l.newArray(), l.NewBlock()
				l.join(again)
				step(true, func(value *ssa.Value) {
					l.runtime("core.Push", rest, value)
					l.Jump(again)
				})
				return rest
			})
		}
	})
	if p.Rest == nil {
		l.at(p.Start)
		closeUnfinished(false)
	}
}
