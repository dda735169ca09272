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
	iterable := c.array
	it := &iterator{
		byIndex: l.Emit(ssa.OpIteratesByIndex, ssa.Bool, iterable),
		cursor:  c,
		object:  l.Func.NewLocal(ssa.Boxed), method: l.Func.NewLocal(ssa.Boxed),
	}
	l.Set(it.object, l.undefined())
	l.Set(it.method, l.undefined())
	l.unless(it.byIndex, func() {
		object, method := l.runtimePair("lang.OpenIterator", iterable, l.Text(text))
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
	subject := l.expr(s.Subject)
	pos := s.Subject.Pos()
	l.at(pos)
	switch {
	case s.Await:
		l.forAwait(s, labels, subject)
	case s.Of:
		it := l.openIterator(l.loopCursor(subject), iterableText(s.Subject))
		l.iterate(s, labels,
			func(exhausted *ssa.Block) *ssa.Value { return it.next(l, exhausted, true) },
			func(quietly bool) { it.close(l, quietly) })
	default:
		keys := l.runtime("lang.Enumerate", subject)
		l.iterate(s, labels, func(exhausted *ssa.Block) *ssa.Value {
			key, more := l.runtimePair("lang.NextKey", keys)
			l.Guard(more, exhausted)
			return key
		}, nil)
	}
}

// iterableText returns what precedes "is not iterable" in an error.
func iterableText(e syntax.Expr) string {
	if call, ok := e.(*syntax.Call); ok {
		return sourceText(call.Callee) + " is not a function or its return value"
	}
	return sourceText(e)
}

// iterate is ForIn/OfBodyEvaluation (ECMA-262 14.7.5.7). Close, unless nil, runs when the loop is left early.
func (l *lowerer) iterate(s *syntax.ForEach, labels []string, next func(exhausted *ssa.Block) *ssa.Value, close func(quietly bool)) {
	again, done := l.NewBlock(), l.NewBlock()
	l.join(again)
	value := next(done)
	body := func() {
		l.within(&region{labels: labels, continueTo: again}, func() {
			l.inScope(s, func() {
				if s.Decl == nil {
					l.bindElement(syntax.Element{Target: s.Target}, assignment, just(value))
				} else {
					l.declare(s.Decl.Kind, s.Decl.Decls[0].Target, just(value))
				}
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
