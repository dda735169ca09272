package jslower

import (
	"slices"

	"quince/front/scope"
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// maxListedArguments is the most that a call passes one by one; more go in an array.
const maxListedArguments = 255

// callee evaluates what is called, and its receiver.
func (l *lowerer) callee(e syntax.Expr) (function, this *ssa.Value) {
	if l.inLibrary {
		if function, this = l.libraryCallee(e); function != nil {
			return function, this
		}
	}
	if origin, ok := l.namespaceMember(e); ok && l.ignoresThis(origin) {
		return l.expr(e), l.undefined()
	}
	switch e := e.(type) {
	case *syntax.Ident, *syntax.Member, *syntax.Index, *syntax.PrivateMember, *syntax.SuperMember:
		r := l.reference(e)
		function = l.get(r, forCall)
		switch {
		case r.this != nil:
			return function, r.this
		case r.object != nil:
			return function, r.object
		}
	case *syntax.OptionalChain:
		receiver := l.Func.NewLocal(ssa.Boxed)
		l.Set(receiver, l.undefined())
		function = l.optionalChain(layout.Undefined, func() *ssa.Value {
			function, this := l.callee(e.Chain)
			l.Set(receiver, this)
			return function
		})
		return function, l.Get(receiver)
	default:
		function = l.expr(e)
	}
	return function, l.undefined()
}

func (l *lowerer) call(e *syntax.Call) *ssa.Value {
	if l.inLibrary {
		if result := l.primitiveCall(e); result != nil {
			return result
		}
	}
	if result := l.requireCall(e); result != nil {
		return result
	}
	if result := l.runTimeCode(ssa.OpCallJS, e.Callee, e.Args); result != nil {
		return result
	}
	text := sourceText(e.Callee)
	if l.iterated == e {
		text = iterableText(e)
	}
	function, this := l.callee(e.Callee)
	l.chainLink(function, e.Optional)
	if result := l.indirectCall(e, function, this); result != nil {
		return result
	}
	return l.withArguments(ssa.OpCallJS, function, this, e.Args, text, e.At)
}

// indirectCall lowers f.call(x, ...) and f.apply(x, arguments) as calls of f, which the analysis can follow, for
// when those methods are the built-in ones. It returns nil for other calls.
func (l *lowerer) indirectCall(e *syntax.Call, method, target *ssa.Value) *ssa.Value {
	member, ok := e.Callee.(*syntax.Member)
	if !ok || len(e.Args) == 0 || len(e.Args) > maxListedArguments || slices.ContainsFunc(e.Args, isSpread) {
		return nil
	}
	applies := scope.AppliesArguments(e) && l.isArgumentsArray(e.Args[1])
	if member.Name != "call" && !applies {
		return nil
	}
	var args []*ssa.Value
	for _, arg := range e.Args {
		args = append(args, l.expr(arg))
	}
	l.at(e.At)
	text, direct, other := sourceText(e.Callee), l.NewBlock(), l.NewBlock()
	l.Guard(l.same(method, l.builtin("Function.prototype."+member.Name)), other)
	l.If(l.hasType(target, "function"), direct, other)
	return l.merge(direct, func() *ssa.Value {
		if applies {
			return l.withList(ssa.OpCallJS, target, args[0], args[1], text)
		}
		return l.EmitAux(ssa.OpCallJS, ssa.Boxed, text, 0, append([]*ssa.Value{target}, args...)...)
	}, other, func() *ssa.Value {
		if applies {
			l.Block().Cold = true
			args[1] = l.newArguments(args[1], l.argumentsCallee)
		}
		return l.EmitAux(ssa.OpCallJS, ssa.Boxed, text, 0, append([]*ssa.Value{method, target}, args...)...)
	})
}

func (l *lowerer) construction(e *syntax.New) *ssa.Value {
	if result := l.runTimeCode(ssa.OpConstruct, e.Callee, e.Args); result != nil {
		return result
	}
	function := l.expr(e.Callee)
	return l.withArguments(ssa.OpConstruct, function, function, e.Args, sourceText(e.Callee), e.Start)
}

// withArguments evaluates arguments and then calls or constructs. Second is this or new.target.
func (l *lowerer) withArguments(op ssa.Op, function, second *ssa.Value, args []syntax.Expr, text string, pos syntax.Pos) *ssa.Value {
	if len(args) <= maxListedArguments && !slices.ContainsFunc(args, isSpread) {
		operands := append(make([]*ssa.Value, 0, 8), function, second)
		for _, arg := range args {
			operands = append(operands, l.expr(arg))
		}
		l.at(pos)
		return l.EmitAux(op, ssa.Boxed, text, 0, operands...)
	}
	var list *ssa.Value
	if spread, ok := args[0].(*syntax.Spread); ok && len(args) == 1 {
		iterable := l.expr(spread.Value)
		l.at(pos)
		list = l.runtime("lang.SpreadArguments", iterable, l.Text(sourceText(spread.Value)))
	} else {
		list = l.elements(args, false)
	}
	l.at(pos)
	return l.withList(op, function, second, list, text)
}

// withList calls or constructs with the elements of an array that has no holes.
func (l *lowerer) withList(op ssa.Op, function, second, list *ssa.Value, text string) *ssa.Value {
	if op == ssa.OpConstruct {
		return l.runtime("lang.ConstructList", function, second, list, l.Text(text))
	}
	return l.runtime("lang.CallList", function, second, list, l.Text(text))
}

func isSpread(e syntax.Expr) bool {
	_, ok := e.(*syntax.Spread)
	return ok
}

// superCall is ECMA-262 13.3.7.1.
func (l *lowerer) superCall(e *syntax.SuperCall) *ssa.Value {
	newTarget := l.hidden(e.NewTarget)
	parent := l.Emit(ssa.OpGetPrototype, ssa.Boxed, l.hidden(e.Class))
	this := l.info.Use(e.This).Binding
	name := this.Scope.Function.Node.Name
	if name == "" {
		name = "anonymous class"
	}
	text := "Super constructor null of " + name

	var instance *ssa.Value
	if e.Implicit {
		list := l.expr(e.Args[0].(*syntax.Spread).Value)
		instance = l.withList(ssa.OpConstruct, parent, newTarget, list, text)
	} else {
		instance = l.withArguments(ssa.OpConstruct, parent, newTarget, e.Args, text, e.Start)
	}
	l.unless(l.same(l.load(this), l.Boxed(layout.Hole)), func() {
		l.referenceError("Super constructor may only be called once")
	})
	l.store(this, instance)
	if e.Init != 0 {
		l.invoke(l.hidden(e.Init), instance)
	}
	return instance
}
