package jslower

import (
	"quince/front/syntax"
	"quince/ssa"
)

func (l *lowerer) statements(list []syntax.Stmt) {
	for _, s := range list {
		l.statement(s)
	}
}

func (l *lowerer) statement(s syntax.Stmt) {
	switch s.(type) {
	case *syntax.Block, *syntax.FunctionDecl, *syntax.Try: // nothing happens at their start
	default:
		l.stopAt(s.Pos())
	}
	l.labelled(s, nil)
}

// stopAt gives a debugger a place to stop, which no optimisation removes.
func (l *lowerer) stopAt(pos syntax.Pos) {
	if l.debug && !l.inLibrary {
		l.at(pos)
		l.Emit(ssa.OpStatement, ssa.None)
	}
}

func (l *lowerer) labelled(s syntax.Stmt, labels []string) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		l.discard(s.Expr)
	case *syntax.VarDecl:
		l.declaration(s)
	case *syntax.FunctionDecl:
		if s.VarRef != 0 {
			l.write(l.info.Use(s.VarRef), s.Name.Name, l.hidden(s.Name.Ref))
		}
	case *syntax.ClassDecl:
		l.store(l.info.Use(s.Name.Ref).Binding, l.class(s.Class, nil))
	case *syntax.FieldInit:
		l.fieldInit(s)
	case *syntax.Block:
		l.inScope(s, func() { l.statements(s.Body) })
	case *syntax.If:
		l.ifStatement(s)
	case *syntax.For:
		l.inScope(s, func() { l.forLoop(s, labels) })
	case *syntax.ForEach:
		l.forEach(s, labels)
	case *syntax.While:
		l.loop(labels, s.Test, func() { l.statement(s.Body) }, func(*ssa.Block) {})
	case *syntax.DoWhile:
		l.loop(labels, nil, func() { l.statement(s.Body) }, func(done *ssa.Block) { l.exitUnless(s.Test, done) })
	case *syntax.Switch:
		subject := l.expr(s.Subject)
		l.inScope(s, func() { l.cases(s, subject) })
	case *syntax.Labeled:
		done := l.NewBlock()
		l.within(&region{labels: []string{s.Label}, breakTo: done}, func() { l.labelled(s.Body, append(labels, s.Label)) })
		l.join(done)
	case *syntax.Break:
		l.breakTo(s.Label)
	case *syntax.Continue:
		l.continueTo(s.Label)
	case *syntax.Return:
		l.returnStatement(s)
	case *syntax.Throw:
		value := l.expr(s.Value)
		l.at(s.Start)
		l.throw(value)
	case *syntax.Try:
		l.tryStatement(s)
	case *syntax.With:
		value := l.expr(s.Object)
		l.at(s.Start)
		object := l.runtime("core.ToObject", value)
		l.inScope(s, func() {
			l.store(l.info.Scope(s).WithObject, object)
			l.statement(s.Body)
		})
	}
}

func (l *lowerer) returnStatement(s *syntax.Return) {
	if s.Value == nil {
		l.at(s.Start)
		l.returnWith(l.undefined())
		return
	}
	value := l.expr(s.Value)
	l.annotate(l.fn.Node.Result, value, "")
	l.at(s.Start)
	if l.fn.Node.Async && l.fn.Node.Generator {
		value = l.await(value)
	}
	l.returnWith(value)
}

func (l *lowerer) declaration(s *syntax.VarDecl) {
	for _, d := range s.Decls {
		switch {
		case d.Init == nil && s.Kind == syntax.Var:
		case d.Init == nil:
			l.declare(s.Kind, d.Target, l.undefined)
		case isPattern(d.Target):
			if _, ok := d.Target.(*syntax.ArrayPattern); ok {
				l.iterated = d.Init
			}
			l.bindPattern(d.Target, declarationMode(s.Kind), l.expr(d.Init), d.Init)
		default:
			l.declare(s.Kind, d.Target, func() *ssa.Value {
				value := l.expr(d.Init)
				l.annotate(d.Hint, value, "")
				return value
			})
		}
	}
}

func (l *lowerer) declare(kind syntax.DeclKind, target syntax.Target, fetch func() *ssa.Value) {
	l.bindElement(syntax.Element{Target: target}, declarationMode(kind), func() *ssa.Value {
		value := fetch()
		if kind == syntax.Using || kind == syntax.AwaitUsing {
			l.at(target.Pos())
			l.runtime("lang.AddResource", l.resources, value, l.Bool(kind == syntax.AwaitUsing))
		}
		return value
	})
}

func (l *lowerer) ifStatement(s *syntax.If) {
	then, done := l.NewBlock(), l.NewBlock()
	otherwise := done
	if s.Else != nil {
		otherwise = l.NewBlock()
	}
	l.branch(s.Test, then, otherwise)
	l.Enter(then)
	l.statement(s.Then)
	if s.Else != nil {
		l.Jump(done)
		l.Enter(otherwise)
		l.statement(s.Else)
	}
	l.join(done)
}

func (l *lowerer) exitUnless(test syntax.Expr, done *ssa.Block) {
	next := l.NewBlock()
	l.branch(test, next, done)
	l.Enter(next)
}

// loop repeats an optional test, a body, and what follows the body or a "continue".
func (l *lowerer) loop(labels []string, test syntax.Expr, body func(), after func(done *ssa.Block)) {
	again, next, done := l.NewBlock(), l.NewBlock(), l.NewBlock()
	l.join(again)
	if test != nil {
		l.exitUnless(test, done)
	}
	l.within(&region{labels: labels, breakTo: done, plainBreak: true, continueTo: next}, body)
	l.join(next)
	if test != nil {
		l.stopAt(test.Pos())
	}
	after(done)
	l.Jump(again)
	l.Enter(done)
}

func (l *lowerer) forLoop(s *syntax.For, labels []string) {
	bound := l.info.Scope(s)
	decl, ok := s.Init.(*syntax.VarDecl)
	copied := bound != nil && isCopied(bound)
	perIteration := ok && decl.Kind == syntax.Let && bound != nil && !copied
	if closures := l.closures; s.Init != nil {
		l.statement(s.Init)
		if perIteration && l.closures != closures {
			l.renewScope(bound)
		}
	}
	body := func() {
		if copied {
			l.copyScope(bound)
		}
		l.statement(s.Body)
	}
	l.loop(labels, s.Test, body, func(*ssa.Block) {
		if perIteration {
			l.renewScope(bound)
		}
		if s.Update != nil {
			l.discard(s.Update)
		}
	})
}

func (l *lowerer) cases(s *syntax.Switch, subject *ssa.Value) {
	done := l.NewBlock()
	bodies, otherwise := make([]*ssa.Block, len(s.Cases)), done
	for i := len(s.Cases) - 1; i >= 0; i-- {
		if len(s.Cases[i].Body) == 0 && i+1 < len(s.Cases) {
			bodies[i] = bodies[i+1]
		} else {
			bodies[i] = l.NewBlock()
		}
	}
	for i, c := range s.Cases {
		if c.Test == nil {
			otherwise = bodies[i]
			continue
		}
		next := l.NewBlock()
		l.If(l.same(subject, l.expr(c.Test)), bodies[i], next)
		l.Enter(next)
	}
	l.Jump(otherwise)
	l.within(&region{breakTo: done, plainBreak: true}, func() {
		for i, c := range s.Cases {
			if i == 0 || bodies[i] != bodies[i-1] {
				l.join(bodies[i])
			}
			l.statements(c.Body)
		}
	})
	l.join(done)
}
