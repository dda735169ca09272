package scope

import (
	"slices"

	"quince/front/syntax"
)

func (a *analyzer) exprs(list []syntax.Expr) {
	for i := range list {
		a.expr(&list[i])
	}
}

// expr walks the expression in slot, which may be nil.
func (a *analyzer) expr(slot *syntax.Expr) {
	switch e := (*slot).(type) {
	case *syntax.Ident:
		a.mentionName(slot, reads)
	case *syntax.PrivateName:
		a.privateName(e)
	case *syntax.This:
		e.Ref = a.mentionThis()
	case *syntax.NewTarget:
		e.Ref = a.mentionNewTarget()
	case *syntax.Function:
		a.function(e, nil, false)
	case *syntax.Class:
		a.class(e)
	case *syntax.Object:
		a.object(e)
	case *syntax.Array:
		a.exprs(e.Elements)
	case *syntax.Template:
		a.operand(&e.Tag)
		a.exprs(e.Exprs)
	case *syntax.Spread:
		a.expr(&e.Value)
	case *syntax.Member:
		a.accessed(&e.Object, slot)
	case *syntax.Index:
		a.accessed(&e.Object, slot)
		a.expr(&e.Key)
	case *syntax.PrivateMember:
		a.expr(&e.Object)
		a.privateName(e.Name)
	case *syntax.SuperMember:
		a.superMember(e)
	case *syntax.Call:
		a.operand(&e.Callee)
		if a.exprs(e.Args); AppliesArguments(e) && !a.inLoop {
			a.mentions[a.nextRef()-1].applied = true
		}
	case *syntax.OptionalChain:
		a.expr(&e.Chain)
	case *syntax.SuperCall:
		a.superCall(e)
	case *syntax.New:
		a.expr(&e.Callee)
		a.exprs(e.Args)
	case *syntax.ImportCall:
		a.expr(&e.Specifier)
		a.expr(&e.Options)
	case *syntax.Unary:
		if e.Op == syntax.Delete {
			a.operand(&e.Operand)
		} else {
			a.expr(&e.Operand)
		}
	case *syntax.Update:
		a.assign(&e.Target)
	case *syntax.Binary:
		a.expr(&e.Left)
		a.expr(&e.Right)
	case *syntax.Logical:
		a.expr(&e.Left)
		a.expr(&e.Right)
	case *syntax.Assign:
		a.assign(&e.Target)
		a.expr(&e.Value)
	case *syntax.Conditional:
		a.expr(&e.Test)
		a.expr(&e.Then)
		a.expr(&e.Else)
	case *syntax.Sequence:
		a.exprs(e.Exprs)
	case *syntax.Yield:
		a.expr(&e.Value)
	case *syntax.Await:
		a.expr(&e.Value)
	}
}

// accessed walks the object of the property read in access.
func (a *analyzer) accessed(object, access *syntax.Expr) {
	a.expr(object)
	if id, ok := (*object).(*syntax.Ident); ok {
		a.mentions[id.Ref].access = access
	}
}

func (a *analyzer) stmts(list []syntax.Stmt) {
	for _, s := range list {
		a.stmt(s)
	}
}

// stmt walks a statement, which may be nil.
func (a *analyzer) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		a.expr(&s.Expr)
	case *syntax.VarDecl:
		a.variables(s, false)
	case *syntax.FunctionDecl:
		a.functionDeclaration(s)
	case *syntax.ClassDecl:
		a.class(s.Class)
		a.declare(s.Name, Class)
	case *syntax.FieldInit:
		s.This = a.mentionThis()
		a.expr(&s.Key)
		a.expr(&s.Value)
	case *syntax.Block:
		if slices.ContainsFunc(s.Body, isLexicalDeclaration) {
			a.open(s)
			defer a.close()
		}
		a.stmts(s.Body)
	case *syntax.If:
		a.expr(&s.Test)
		a.stmt(s.Then)
		a.stmt(s.Else)
	case *syntax.For, *syntax.ForEach, *syntax.While, *syntax.DoWhile:
		outer, wasInLoop := a.scope, a.inLoop
		a.loop(s)
		a.scope, a.inLoop = outer, wasInLoop
	case *syntax.Return:
		a.expr(&s.Value)
	case *syntax.Throw:
		a.expr(&s.Value)
	case *syntax.Try:
		a.try(s)
	case *syntax.Switch:
		a.switchStatement(s)
	case *syntax.Labeled:
		a.stmt(s.Body)
	case *syntax.With:
		a.expr(&s.Object)
		with := a.open(s)
		a.hidden(&with.WithObject, with, "*with*", Hidden)
		a.stmt(s.Body)
		a.close()
	}
}

func isLexicalDeclaration(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.VarDecl:
		return s.Kind != syntax.Var
	case *syntax.FunctionDecl, *syntax.ClassDecl:
		return true
	}
	return false
}

// loop leaves it to its caller to restore the scope and inLoop.
func (a *analyzer) loop(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.For:
		if isLexicalDeclaration(s.Init) {
			a.open(s).InLoop = true
		}
		a.stmt(s.Init)
		a.inLoop = true
		a.expr(&s.Test)
		a.stmt(s.Body)
		a.expr(&s.Update)
	case *syntax.ForEach:
		if s.Decl != nil && s.Decl.Kind != syntax.Var {
			a.open(s).InLoop = true
		}
		a.expr(&s.Subject)
		if a.inLoop = true; s.Decl != nil {
			a.variables(s.Decl, true)
		}
		a.assign(&s.Target)
		a.stmt(s.Body)
	case *syntax.While:
		a.inLoop = true
		a.expr(&s.Test)
		a.stmt(s.Body)
	case *syntax.DoWhile:
		a.inLoop = true
		a.stmt(s.Body)
		a.expr(&s.Test)
	}
}

func (a *analyzer) try(s *syntax.Try) {
	a.stmt(s.Body)
	if outer := a.scope; s.Catch != nil {
		if s.Catch.Param != nil {
			a.open(s.Catch)
			a.bind(&s.Catch.Param, binder{kind: CatchParam})
		}
		a.stmt(s.Catch.Body)
		a.scope = outer
	}
	if s.Finally != nil {
		a.stmt(s.Finally)
	}
}

func (a *analyzer) switchStatement(s *syntax.Switch) {
	a.expr(&s.Subject)
	hasScope := slices.ContainsFunc(s.Cases, func(c syntax.Case) bool { return slices.ContainsFunc(c.Body, isLexicalDeclaration) })
	if hasScope {
		a.open(s)
		defer a.close()
	}
	for i := range s.Cases {
		declared := len(a.scope.Bindings)
		a.expr(&s.Cases[i].Test)
		if a.stmts(s.Cases[i].Body); !hasScope {
			continue
		}
		// A jump to a later case passes over this one's declarations.
		for _, b := range a.scope.Bindings[declared:] {
			if b.Kind != FunctionName {
				b.aliveUntil = a.nextRef()
			}
		}
	}
}
