package jslower

import (
	"quince/front/syntax"
	"quince/ssa"
)

// coroutine is the state of lowering a generator or an async function.
type coroutine struct{}

// coroutineNeedsCallee reports whether noteCallee must be given the running function.
func (l *lowerer) coroutineNeedsCallee() bool { return false }

// noteCallee is given the running function, or nil if nothing needs it.
func (l *lowerer) noteCallee(*ssa.Value) {}

// functionBody lowers the binding of the parameters and then the body, which ends in complete.
func (l *lowerer) functionBody(parameters, body func()) {
	if l.fn.Node.Async || l.fn.Node.Generator {
		l.typeError("Generators and async functions are not supported yet")
		return
	}
	parameters()
	body()
}

// outermostLanding returns the landing that is in force outside every statement of the function.
func (l *lowerer) outermostLanding() *ssa.Block { return nil }

// complete ends the function with its result.
func (l *lowerer) complete(value *ssa.Value) { l.Return(value) }

func (l *lowerer) yield(*syntax.Yield) *ssa.Value {
	l.fail("yield is not supported yet")
	return nil
}

func (l *lowerer) await(*ssa.Value) *ssa.Value {
	l.fail("await is not supported yet")
	return nil
}

// forAwait lowers a for-await loop whose subject has been evaluated; see iterate.
func (l *lowerer) forAwait(*syntax.ForEach, []string, *ssa.Value) {
	l.fail("for await is not supported yet")
}
