package jslower

// Generators and async functions keep their control flow, and stop at ssa.OpSuspend. Whoever resumes one
// with a throw or a return sends Hole, and the function then asks the runtime for the completion.

import (
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// coroutine is the state of lowering a generator or an async function.
type coroutine struct {
	running *ssa.Value // the function, if it is a generator
	self    *ssa.Value // the generator object, or the promise of an async function
	failure *ssa.Block // the landing for what the body does not catch
}

// coroutineNeedsCallee reports whether noteCallee must be given the running function.
func (l *lowerer) coroutineNeedsCallee() bool { return l.fn.Node.Generator }

// noteCallee is given the running function, or nil if nothing needs it.
func (l *lowerer) noteCallee(callee *ssa.Value) { l.running = callee }

// functionBody lowers the binding of the parameters and then the body, which ends in complete.
func (l *lowerer) functionBody(parameters, body func()) {
	node := l.fn.Node
	guarded := func(body func(), handler func(exception *ssa.Value)) {
		l.catching(func() {
			l.failure = l.Landing
			body()
		}, handler)
	}
	switch {
	case node.Generator && node.Async:
		parameters()
		l.self = l.runtime("coroutines.NewAsyncGenerator", l.boxCallee(l.running))
		l.suspend(l.self)
		guarded(body, func(exception *ssa.Value) {
			l.runtime("coroutines.FinishAsync", l.self, exception, l.Bool(true))
			l.Return(l.undefined())
		})
	case node.Generator:
		parameters()
		l.self = l.runtime("coroutines.NewGenerator", l.boxCallee(l.running), l.cacheSite())
		l.suspend(l.self)
		guarded(body, func(exception *ssa.Value) {
			l.runtime("coroutines.Finish", l.self)
			l.throw(exception)
		})
	case node.Async:
		l.self = l.runtime("promises.New")
		guarded(func() {
			parameters()
			body()
		}, func(exception *ssa.Value) {
			l.runtime("promises.Reject", l.self, exception)
			l.Return(l.self)
		})
	default:
		parameters()
		body()
	}
}

// outermostLanding returns the landing that is in force outside every statement of the function.
func (l *lowerer) outermostLanding() *ssa.Block { return l.failure }

// complete ends the function with its result.
func (l *lowerer) complete(value *ssa.Value) {
	defer func(landing *ssa.Block) { l.Landing = landing }(l.Landing)
	l.Landing = nil
	switch node := l.fn.Node; {
	case node.Generator && node.Async:
		l.runtime("coroutines.FinishAsync", l.self, value, l.Bool(false))
	case node.Generator:
		l.runtime("coroutines.Finish", l.self)
	case node.Async:
		l.runtime("promises.ResolveAt", l.self, value, l.cacheSite())
		value = l.self
	}
	l.Return(value)
}

func (l *lowerer) suspend(result *ssa.Value) *ssa.Value {
	return l.Emit(ssa.OpSuspend, ssa.Boxed, l.self, result)
}

// whenAbrupt lowers code that runs if what was sent is not a normal completion.
func (l *lowerer) whenAbrupt(sent *ssa.Value, then func()) {
	l.when(l.Emit(ssa.OpEq, ssa.Bool, sent, l.Boxed(layout.Hole)), func() {
		l.Block().Cold = true
		then()
	})
}

func (l *lowerer) await(value *ssa.Value) *ssa.Value {
	l.runtime("promises.Await", l.self, value)
	sent := l.suspend(l.self)
	l.whenAbrupt(sent, func() { l.throw(l.runtime("core.TakeAbrupt")) })
	return sent
}

func (l *lowerer) yield(e *syntax.Yield) *ssa.Value {
	value := l.undefined()
	if e.Value != nil {
		value = l.expr(e.Value)
	}
	l.at(e.Start)
	switch {
	case e.Delegate && l.fn.Node.Async:
		return l.delegateAsync(value, iterableText(e.Value))
	case e.Delegate:
		return l.delegate(value)
	case l.fn.Node.Async:
		received, mode := l.yieldAsync(l.await(value))
		l.when(l.isMode(mode, layout.ResumeThrow), func() { l.throw(received) })
		l.when(l.isMode(mode, layout.ResumeReturn), func() {
			l.Block().Cold = true
			l.returnWith(l.await(received))
		})
		return received
	}
	sent := l.suspend(value)
	l.whenAbrupt(sent, func() { l.returnWith(l.runtime("coroutines.TakeReturn")) })
	return sent
}

func (l *lowerer) isMode(mode *ssa.Value, wanted layout.ResumeMode) *ssa.Value {
	return l.Emit(ssa.OpEq, ssa.Bool, mode, l.int32(int(wanted)))
}

// delegate is yield* in a generator (ECMA-262 15.5.5).
func (l *lowerer) delegate(iterable *ssa.Value) *ssa.Value {
	iterator, next := l.runtimePair("lang.OpenIterator", iterable, l.Text(""))
	sent, again := l.Func.NewLocal(ssa.Boxed), l.NewBlock()
	l.Set(sent, l.undefined())
	l.join(again)
	results := l.Results(l.runtime("coroutines.Delegate", l.self, iterator, next, l.Get(sent)))
	value, done, returns := results[0], results[1], results[2]
	l.unless(done, func() {
		l.Set(sent, l.suspend(value))
		l.Jump(again)
	})
	l.when(returns, func() { l.returnWith(value) })
	return value
}

// yieldAsync answers an async generator's present request, and gives the next one.
func (l *lowerer) yieldAsync(value *ssa.Value) (received, mode *ssa.Value) {
	l.when(l.runtime("coroutines.YieldAsync", l.self, value), func() { l.suspend(l.self) })
	return l.runtimePair("coroutines.Request", l.self)
}

// delegateAsync is yield* in an async generator.
func (l *lowerer) delegateAsync(iterable *ssa.Value, text string) *ssa.Value {
	iterator := l.runtime("coroutines.OpenAsync", iterable, l.Text(text))
	sent, mode, again := l.Func.NewLocal(ssa.Boxed), l.Func.NewLocal(ssa.I32), l.NewBlock()
	l.Set(sent, l.undefined())
	l.Set(mode, l.int32(int(layout.ResumeNext)))
	l.join(again)
	returning := l.isMode(l.Get(mode), layout.ResumeReturn)
	result, found := l.runtimePair("coroutines.Forward", iterator, l.Get(mode), l.Get(sent))
	l.unless(found, func() {
		l.Block().Cold = true
		l.when(returning, func() { l.returnWith(l.await(l.Get(sent))) })
		l.closeAsync(iterator, false)
		l.raise("coroutines.ThrowNoThrowMethod")
	})
	result = l.await(result)
	done := l.resultIsDone(result)
	value := l.getProperty(result, "value")
	l.unless(done, func() {
		received, next := l.yieldAsync(value)
		l.Set(sent, received)
		l.Set(mode, next)
		l.when(l.isMode(next, layout.ResumeReturn), func() {
			l.catching(func() { l.Set(sent, l.await(received)) }, func(exception *ssa.Value) {
				l.Set(sent, exception)
				l.Set(mode, l.int32(int(layout.ResumeThrow)))
			})
		})
		l.Jump(again)
	})
	l.when(returning, func() { l.returnWith(value) })
	return value
}

func (l *lowerer) resultIsDone(result *ssa.Value) *ssa.Value {
	l.runtime("core.RequireResult", result)
	return l.truthy(l.getProperty(result, "done"))
}

// closeAsync is AsyncIteratorClose. On the way out of an exception it is quiet: its own errors are dropped.
func (l *lowerer) closeAsync(iterator *ssa.Value, quietly bool) {
	if quietly {
		l.catching(func() { l.closeAsync(iterator, false) }, func(*ssa.Value) {})
		return
	}
	result, found := l.runtimePair("coroutines.Forward", iterator, l.int32(int(layout.ResumeReturn)), l.Boxed(layout.Hole))
	l.when(found, func() { l.runtime("core.RequireResult", l.await(result)) })
}

// forAwait lowers a for-await loop whose subject has been evaluated; see iterate.
func (l *lowerer) forAwait(s *syntax.ForEach, labels []string, subject *ssa.Value) {
	iterator := l.runtime("coroutines.OpenAsync", subject, l.Text(iterableText(s.Subject)))
	l.iterate(s, labels, func(exhausted *ssa.Block) func() {
		l.at(s.Subject.Pos())
		result, _ := l.runtimePair("coroutines.Forward", iterator, l.int32(int(layout.ResumeNext)), l.Boxed(layout.Hole))
		result = l.await(result)
		l.Guard(l.Not(l.resultIsDone(result)), exhausted)
		return l.binder(s, l.getProperty(result, "value"))
	}, func(quietly bool) { l.closeAsync(iterator, quietly) })
}
