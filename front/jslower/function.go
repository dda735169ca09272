package jslower

import (
	"quince/front/scope"
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// inputs are what a function was called with. Each is nil unless the function needs it.
type inputs struct {
	callee, this, newTarget *ssa.Value
	arguments               []*ssa.Value
	rest                    *ssa.Value // all the arguments, if the function has an arguments object
}

func (f *function) lower() (err error) {
	defer catch(&err)
	node := f.info.Node
	l := &lowerer{Builder: ssa.NewBuilder(f.code), unit: f.unit, output: &f.output, fn: f.info, strict: node.Strict, outer: f.outer}
	if l.static && node.Kind == syntax.TopLevel {
		l.Return(l.undefined())
		return nil
	}
	l.at(node.Start)
	f.code.JS.At = l.Pos
	in := l.readInputs()
	if l.declared[node] != "" {
		l.initialize(f.unit)
	}
	l.openScope(l.fn.Scope)
	l.bindHidden(in)
	if node.Kind != syntax.TopLevel {
		l.stopAt(node.Start)
	}
	l.functionBody(func() { l.bindParameters(in) }, func() {
		if l.fn.Body != l.fn.Scope {
			l.openScope(l.fn.Body)
		}
		if node.Kind == syntax.TopLevel {
			l.beginTopLevel()
		} else {
			l.hoistFunctions(l.fn.Body)
		}
		l.disposing(l.fn.Body, func() { l.statements(node.Body) })
		l.at(max(node.Start, node.End-1))
		l.leave(l.undefined())
	})
	f.code.PromoteLocals()
	return nil
}

// MaxOperations bounds one function, without those inside it. A line of code takes about ten, and a constant table none.
const MaxOperations = 2_000_000

func (l *lowerer) checkSize() {
	if l.Func.NumValues() > MaxOperations {
		l.fail("The function is too large: it passes the limit of %d operations here", MaxOperations)
	}
}

func (l *lowerer) readInputs() inputs {
	var in inputs
	fn, node := l.fn, l.fn.Node
	if l.outer != nil || fn.Self != nil || fn.Arguments != nil && l.hasSloppyArguments() || l.coroutineNeedsCallee() {
		in.callee = l.Emit(ssa.OpCallee, ssa.Ptr)
	}
	if node.Kind != syntax.DerivedConstructor && (fn.This != nil || fn.Init != 0) {
		in.this = l.Emit(ssa.OpThis, ssa.Boxed)
	}
	if fn.NewTarget != nil || l.Func.JS.Flags&layout.FlagClass != 0 {
		in.newTarget = l.Emit(ssa.OpNewTarget, ssa.Boxed)
	}
	for i := range node.Params {
		in.arguments = append(in.arguments, l.argument(i))
	}
	if fn.Arguments != nil {
		in.rest = l.EmitAux(ssa.OpRestArguments, ssa.Boxed, nil, 0)
	} else if node.Rest != nil {
		in.rest = l.EmitAux(ssa.OpRestArguments, ssa.Boxed, nil, int64(len(node.Params)))
	}
	if l.outer != nil {
		l.closureScope = l.Emit(ssa.OpClosureScope, ssa.Ptr, in.callee)
	}
	l.noteCallee(in.callee)
	return in
}

func (l *lowerer) argument(i int) *ssa.Value {
	return l.EmitAux(ssa.OpArgument, ssa.Boxed, nil, int64(i))
}

// boxCallee gives the running function as a value.
func (l *lowerer) boxCallee(callee *ssa.Value) *ssa.Value {
	return l.EmitAux(ssa.OpTag, ssa.Boxed, nil, layout.TagObject, callee)
}

// bindHidden initialises the bindings that a function has without declaring them.
func (l *lowerer) bindHidden(in inputs) {
	fn := l.fn
	if l.Func.JS.Flags&layout.FlagClass != 0 {
		l.when(l.same(in.newTarget, l.undefined()), func() {
			if name := fn.Node.Name; name != "" {
				l.typeError("Class constructor " + name + " cannot be invoked without 'new'")
			} else {
				l.typeError("Class constructors cannot be invoked without 'new'")
			}
		})
	}
	if fn.Self != nil {
		l.store(fn.Self, l.boxCallee(in.callee))
	}
	if fn.NewTarget != nil {
		l.store(fn.NewTarget, in.newTarget)
	}
	switch {
	case fn.Node.Kind == syntax.DerivedConstructor:
		l.store(fn.This, l.Boxed(layout.Hole))
	case fn.This == nil:
	case l.strict || fn.Node.Kind == syntax.TopLevel:
		l.store(fn.This, in.this)
	default:
		l.store(fn.This, l.Emit(ssa.OpSloppyThis, ssa.Boxed, in.this))
	}
	if fn.Init != 0 {
		l.invoke(l.hidden(fn.Init), in.this)
	}
}

func (l *lowerer) bindParameters(in inputs) {
	node, rest := l.fn.Node, in.rest
	if l.fn.Arguments != nil {
		if node.Rest != nil {
			rest = l.runtime("lang.Tail", in.rest, l.int32(len(node.Params)))
		}
		l.bindArguments(in)
	}
	for i, param := range node.Params {
		l.bindElement(param, initialize, just(in.arguments[i]))
	}
	if node.Rest != nil {
		l.bindElement(syntax.Element{Target: node.Rest}, initialize, just(rest))
	}
}

// leave returns from the function, once every statement has been left.
func (l *lowerer) leave(value *ssa.Value) {
	if l.fn.Node.Kind == syntax.DerivedConstructor {
		value = l.derivedResult(value)
	}
	l.complete(value)
}

// derivedResult gives the result of a derived constructor that returns a value (ECMA-262 10.2.2).
func (l *lowerer) derivedResult(value *ssa.Value) *ssa.Value {
	this := func() *ssa.Value { return l.checkThis(l.load(l.fn.This)) }
	if value.Op == ssa.OpConst && layout.Value(value.AuxInt) == layout.Undefined {
		return this()
	}
	return l.choose(l.same(value, l.undefined()), this, func() *ssa.Value {
		l.runtime("lang.CheckDerivedResult", value)
		return value
	})
}

func (l *lowerer) checkThis(this *ssa.Value) *ssa.Value {
	return l.EmitAux(ssa.OpCheckInit, ssa.Boxed, "this", 0, this)
}

// closure makes a function object.
func (l *lowerer) closure(node *syntax.Function) *ssa.Value {
	f := l.function(node)
	return l.placed(node.Start, l.closureOf(f.code, f.outer))
}

func (l *lowerer) closureOf(code *ssa.Func, outer *record) *ssa.Value {
	l.closures++
	return l.EmitAux(ssa.OpNewClosure, ssa.Boxed, code, 0, l.recordAddress(outer))
}

func (l *lowerer) hoistFunctions(s *scope.Scope) {
	for _, decl := range s.Functions {
		l.store(l.info.Use(decl.Name.Ref).Binding, l.closure(decl.Func))
	}
}
