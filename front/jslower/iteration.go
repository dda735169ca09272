package jslower

import (
	"quince/front/syntax"
	"quince/ssa"
)

// A cursor reads an array by index, as its unpatched iterator would.
type cursor struct {
	array *ssa.Value
	index ssa.Local // if steps is negative

	// A cursor that is stepped by straight code counts its steps at compile time. If its array is a
	// literal that nothing else has seen, it knows the elements too: so [a, b] = [b, a] needs no array.
	steps int
	known []*ssa.Value
}

// loopCursor returns a cursor that a loop steps.
func (l *lowerer) loopCursor(array *ssa.Value) *cursor {
	c := &cursor{array: array, index: l.Func.NewLocal(ssa.Boxed), steps: -1}
	l.Set(c.index, l.Number(0))
	return c
}

// next gives the next element, or jumps to exhausted.
func (c *cursor) next(l *lowerer, exhausted *ssa.Block) *ssa.Value {
	var index *ssa.Value
	if c.steps < 0 {
		index = l.Get(c.index)
	} else if c.steps++; c.known != nil {
		return c.known[c.steps-1]
	} else {
		index = l.Number(float64(c.steps - 1))
	}
	l.Guard(l.Emit(ssa.OpJSLt, ssa.Bool, index, l.getProperty(c.array, "length")), exhausted)
	element := l.Emit(ssa.OpGetElem, ssa.Boxed, c.array, index)
	if c.steps < 0 {
		l.Set(c.index, l.Emit(ssa.OpJSInc, ssa.Boxed, index))
	}
	return element
}

func (c *cursor) elementOrUndefined(l *lowerer) *ssa.Value {
	present, exhausted := l.NewBlock(), l.NewColdBlock()
	l.Jump(present)
	return l.merge(present, func() *ssa.Value { return c.next(l, exhausted) }, exhausted, l.undefined)
}

// An iterator has two paths that share the code between their steps: a cursor, and the protocol.
// Every use of the protocol depends on byIndex, so that it vanishes once that is known.
type iterator struct {
	byIndex        *ssa.Value
	cursor         *cursor
	object, method ssa.Local // the protocol's iterator and its "next"
}

// openIterator is GetIterator. Text describes the iterable in an error, or is empty.
func (l *lowerer) openIterator(c *cursor, text string) *iterator {
	return l.openEither(c, just(c.array), text)
}

// openEither takes the cursor if its array allows, and else the protocol of an iterable.
func (l *lowerer) openEither(c *cursor, iterable func() *ssa.Value, text string) *iterator {
	it := &iterator{
		byIndex: l.Emit(ssa.OpIteratesByIndex, ssa.Bool, c.array),
		cursor:  c,
		object:  l.Func.NewLocal(ssa.Boxed), method: l.Func.NewLocal(ssa.Boxed),
	}
	l.Set(it.object, l.undefined())
	l.Set(it.method, l.undefined())
	l.unless(it.byIndex, func() {
		object, method := l.runtimePair("lang.OpenIterator", iterable(), l.Text(text))
		l.Set(it.object, object)
		l.Set(it.method, method)
	})
	return it
}

// next gives the next value, or jumps to exhausted. A value that is not wanted is not read.
func (it *iterator) next(l *lowerer, exhausted *ssa.Block, wanted bool) *ssa.Value {
	return l.choose(it.byIndex, func() *ssa.Value { return it.cursor.next(l, exhausted) }, func() *ssa.Value {
		if !wanted {
			l.Guard(l.runtime("lang.Skip", l.Get(it.object), l.Get(it.method)), exhausted)
			return l.undefined()
		}
		value, more := l.runtimePair("lang.Step", l.Get(it.object), l.Get(it.method))
		l.Guard(more, exhausted)
		return value
	})
}

// close is IteratorClose. On the way out of an exception it is quiet: its own errors are dropped.
func (it *iterator) close(l *lowerer, quietly bool) {
	l.unless(it.byIndex, func() {
		if quietly {
			l.runtime("lang.AbandonIterator", l.Get(it.object))
		} else {
			l.runtime("lang.CloseIterator", l.Get(it.object))
		}
	})
}

func (l *lowerer) forEach(s *syntax.ForEach, labels []string) {
	if s.Decl != nil && s.Decl.Decls[0].Init != nil {
		l.declaration(s.Decl)
	}
	if scope := l.info.Scope(s); scope != nil {
		l.openDeadScope(scope)
	}
	if call, pair := l.entriesLoop(s); call != nil {
		l.forEntries(s, labels, call, pair)
		return
	}
	if s.Of && !s.Await {
		l.iterated = s.Subject
	}
	subject := l.expr(s.Subject)
	pos := s.Subject.Pos()
	l.at(pos)
	switch {
	case s.Await:
		l.forAwait(s, labels, subject)
	case s.Of:
		it := l.openIterator(l.loopCursor(subject), iterableText(s.Subject))
		l.iterate(s, labels,
			func(exhausted *ssa.Block) func() { return l.binder(s, it.next(l, exhausted, true)) },
			func(quietly bool) { it.close(l, quietly) })
	default:
		keys := l.runtime("lang.Enumerate", subject)
		l.iterate(s, labels, func(exhausted *ssa.Block) func() {
			key, more := l.runtimePair("lang.NextKey", keys)
			l.Guard(more, exhausted)
			return l.binder(s, key)
		}, nil)
	}
}

// entriesLoop returns the parts of `for (const [i, x] of a.entries())`, or nil for any other loop.
func (l *lowerer) entriesLoop(s *syntax.ForEach) (*syntax.Call, *syntax.ArrayPattern) {
	call, isCall := s.Subject.(*syntax.Call)
	if !isCall || !s.Of || s.Await || s.Decl == nil || len(call.Args) > 0 || l.inLibrary {
		return nil, nil
	}
	member, isMember := call.Callee.(*syntax.Member)
	pair, isArray := s.Decl.Decls[0].Target.(*syntax.ArrayPattern)
	if !isMember || member.Name != "entries" || !isArray || len(pair.Elements) != 2 || !l.isUnobservable(pair, declarationMode(s.Decl.Kind)) {
		return nil, nil
	}
	return call, pair
}

// forEntries makes no iterator and no pairs if the method is that of an array which can be read by index.
func (l *lowerer) forEntries(s *syntax.ForEach, labels []string, call *syntax.Call, pair *syntax.ArrayPattern) {
	method, receiver := l.callee(call.Callee)
	array := l.choose(l.same(method, l.builtin("Array.prototype.entries")), just(receiver), l.undefined)
	it := l.openEither(l.loopCursor(array), func() *ssa.Value {
		iterable := l.withArguments(ssa.OpCallJS, method, receiver, nil, iterableText(call), call.At)
		l.at(call.Pos())
		return iterable
	}, iterableText(call))
	l.iterate(s, labels, func(exhausted *ssa.Block) func() {
		index := l.Get(it.cursor.index)
		value := it.next(l, exhausted, true)
		return func() {
			stepped, done := l.NewBlock(), l.NewBlock()
			l.Guard(it.byIndex, stepped)
			l.declare(s.Decl.Kind, pair.Elements[0].Target, just(index))
			l.declare(s.Decl.Kind, pair.Elements[1].Target, just(value))
			l.Jump(done)
			l.Enter(stepped)
			l.binder(s, value)()
			l.join(done)
		}
	}, func(quietly bool) { it.close(l, quietly) })
}

// binder returns a function that gives a loop's variables a value.
func (l *lowerer) binder(s *syntax.ForEach, value *ssa.Value) func() {
	if s.Decl == nil {
		return func() { l.bindElement(syntax.Element{Target: s.Target}, assignment, just(value)) }
	}
	target := s.Decl.Decls[0].Target
	if isPattern(target) {
		written := &syntax.Ident{Name: ".for"} // as V8's errors name the value
		written.Start = target.Pos()
		return func() { l.bindPattern(target, declarationMode(s.Decl.Kind), value, written) }
	}
	return func() { l.declare(s.Decl.Kind, target, just(value)) }
}

// iterableText returns what precedes "is not iterable" in an error.
func iterableText(e syntax.Expr) string {
	const result = " is not a function or its return value"
	switch e := e.(type) {
	case *syntax.Call:
		return sourceText(e.Callee) + result
	case *syntax.New:
		return sourceText(e.Callee) + result
	}
	return sourceText(e)
}

// iterate is ForIn/OfBodyEvaluation (ECMA-262 14.7.5.7). Close, unless nil, runs when the loop is left early.
func (l *lowerer) iterate(s *syntax.ForEach, labels []string, next func(exhausted *ssa.Block) (bind func()), close func(quietly bool)) {
	again, done := l.NewBlock(), l.NewBlock()
	l.join(again)
	bind := next(done)
	body := func() {
		l.within(&region{labels: labels, continueTo: again}, func() {
			l.inScope(s, func() {
				bind()
				l.statement(s.Body)
			})
		})
	}
	l.within(&region{labels: labels, breakTo: done, plainBreak: true}, func() {
		if close == nil {
			body()
			return
		}
		l.closing(func(quietly bool) {
			l.at(s.Subject.Pos())
			close(quietly)
		}, body)
	})
	l.Jump(again)
	l.Enter(done)
}
