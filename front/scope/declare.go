package scope

import (
	"slices"

	"quince/front/syntax"
)

func (a *analyzer) redeclared(name string, first, second syntax.Pos) {
	a.errorf(max(first, second), "Identifier '%s' has already been declared", name)
}

// declare binds a name in the current scope, where nothing else may have it. It is alive from here on.
func (a *analyzer) declare(id *syntax.Ident, kind Kind) *Binding {
	s := a.scope
	b := s.Lookup(id.Name)
	switch {
	case b == nil:
		b = a.add(s, id.Name, kind, id.Start)
		if kind != Param || s != s.Function.Body {
			b.aliveFrom = a.nextRef()
		}
	case kind == Param && allowsDuplicateParams(s.Function.Node):
		b.Reassigned = true
	case kind == Param:
		a.errorf(id.Start, "Duplicate parameter name not allowed in this context")
	default:
		a.redeclared(id.Name, b.Pos, id.Start)
	}
	a.checkAgainstParams(id)
	id.Ref = a.mentionBinding(b, declares)
	return b
}

func allowsDuplicateParams(f *syntax.Function) bool {
	return f.Kind == syntax.Ordinary && f.SimpleParams && !f.Strict
}

// checkAgainstParams refuses a lexical name in the body of a function or a catch that is also one
// of its parameters, although they are in different scopes.
func (a *analyzer) checkAgainstParams(id *syntax.Ident) {
	s := a.scope
	if s.Parent == nil {
		return
	}
	catch, _ := s.Parent.Node.(*syntax.Catch)
	if s.Parent.Node == s.Node || catch != nil && s.Node == syntax.Node(catch.Body) {
		if b := s.Parent.Lookup(id.Name); b != nil && (b.Kind == Param || b.Kind == CatchParam) {
			a.redeclared(id.Name, b.Pos, id.Start)
		}
	}
}

// isLexical reports whether b forbids a "var" of its name in its scope or one inside it.
func (a *analyzer) isLexical(b *Binding) bool {
	switch b.Kind {
	case Let, Const, Class, Import:
		return true
	case FunctionName:
		return !a.functionsAreVars(b.Scope)
	case CatchParam:
		_, isName := b.Scope.Node.(*syntax.Catch).Param.(*syntax.Ident)
		return !isName // Annex B.3.4
	}
	return false
}

func (a *analyzer) functionsAreVars(s *Scope) bool {
	return s == s.Function.Body && (s.Parent != nil || a.program.Goal != syntax.Module)
}

// hoist returns the variable of f that a "var" or a function declaration names, making it if need be.
func (a *analyzer) hoist(f *Function, id *syntax.Ident) *Binding {
	if b := f.Body.Lookup(id.Name); b != nil {
		if a.isLexical(b) {
			a.redeclared(id.Name, b.Pos, id.Start)
		}
		return b
	}
	outer := f.Scope.Lookup(id.Name)
	if outer == nil && id.Name == "arguments" && a.hasArguments(f) {
		if outer = a.arguments(f); f.Scope == f.Body {
			return outer
		}
	}
	b := a.add(f.Body, id.Name, Var, id.Start)
	b.Global = f.Parent == nil && a.program.Goal == syntax.Script
	b.Shadows, b.initialized = outer, outer != nil
	return b
}

// declareVar declares the *Ident in slot. The mention is resolved like any other, since a "with" or
// a catch parameter may stand between it and the variable.
func (a *analyzer) declareVar(slot *syntax.Expr, r role) *Binding {
	f := a.scope.Function
	b := a.hoist(f, (*slot).(*syntax.Ident))
	if ref := a.mentionName(slot, r); a.scope != f.Body {
		a.nestedVars = append(a.nestedVars, ref)
	}
	return b
}

// checkVars refuses each "var" that was hoisted past a lexical binding of its name.
func (a *analyzer) checkVars() {
	for _, ref := range a.nestedVars {
		id := (*a.mentions[ref].slot).(*syntax.Ident)
		if b := a.lexicalOnTheWayOut(a.uses[ref].Scope, id.Name); b != nil {
			a.redeclared(id.Name, b.Pos, id.Start)
		}
	}
}

func (a *analyzer) lexicalOnTheWayOut(from *Scope, name string) *Binding {
	for s := from; s != from.Function.Body.Parent; s = s.Parent {
		if b := s.Lookup(name); b != nil && a.isLexical(b) {
			return b
		}
	}
	return nil
}

// A blockFunction is a sloppy function declaration in a block.
type blockFunction struct {
	decl  *syntax.FunctionDecl
	scope *Scope
	ref   syntax.Ref // reserved for its VarRef
}

func isPlain(f *syntax.Function) bool { return !f.Async && !f.Generator }

func (a *analyzer) functionDeclaration(decl *syntax.FunctionDecl) {
	s := a.scope
	b := s.Lookup(decl.Name.Name)
	sloppyBlock := s != s.Function.Body && !s.Function.Node.Strict && isPlain(decl.Func)
	switch {
	case a.functionsAreVars(s):
		if b = a.hoist(s.Function, decl.Name); b.Kind == Var {
			b.Kind, b.Shadows = FunctionName, nil
		}
		b.Reassigned = b.Reassigned || b.Kind != FunctionName
		decl.Name.Ref = a.mentionBinding(b, declares)
	case sloppyBlock && b != nil && b.Kind == FunctionName && isPlain(b.Func): // Annex B.3.2.4
		decl.Name.Ref = a.mentionBinding(b, declares)
	default:
		b = a.declare(decl.Name, FunctionName)
		b.aliveFrom = 0
	}
	if earlier := b.Func; earlier != nil {
		s.Functions = slices.DeleteFunc(s.Functions, func(d *syntax.FunctionDecl) bool { return d.Func == earlier })
	}
	b.Func, s.Functions = decl.Func, append(s.Functions, decl)
	if sloppyBlock {
		a.blockFunctions = append(a.blockFunctions, blockFunction{decl, s, a.mentionBinding(nil, erased)})
	}
	a.function(decl.Func, nil, false).declaredAs = b
}

// hoistBlockFunctions gives a variable to each function in a block that could have one without an
// error (Annex B.3.2).
func (a *analyzer) hoistBlockFunctions() {
	for _, candidate := range a.blockFunctions {
		name, f := candidate.decl.Name, candidate.scope.Function
		if param := f.Scope.Lookup(name.Name); param != nil && param.Kind == Param ||
			name.Name == "arguments" && a.hasArguments(f) ||
			a.lexicalOnTheWayOut(candidate.scope.Parent, name.Name) != nil {
			continue
		}
		candidate.decl.VarRef = candidate.ref
		a.uses[candidate.ref].Binding, a.mentions[candidate.ref].role = a.hoist(f, name), writesVar
		a.mentions[name.Ref].role = reads
	}
}

var declKinds = [...]Kind{syntax.Var: Var, syntax.Let: Let, syntax.Const: Const, syntax.Using: Const, syntax.AwaitUsing: Const}

// variables walks a declaration. That of a for-in or for-of loop is assigned by the loop.
func (a *analyzer) variables(s *syntax.VarDecl, assignedByLoop bool) {
	if s.Namespace != nil && a.scope.Lookup(s.Decls[0].Target.(*syntax.Ident).Name) != nil {
		s.Decls = nil
	}
	a.scope.Using = a.scope.Using || s.Kind == syntax.Using
	a.scope.AwaitUsing = a.scope.AwaitUsing || s.Kind == syntax.AwaitUsing
	for i := range s.Decls {
		decl, first := &s.Decls[i], a.nextRef()
		a.expr(&decl.Init)
		how := binder{kind: declKinds[s.Kind], role: initializesVar}
		if decl.Init == nil && !assignedByLoop {
			how.role = declares
		} else if a.inLoop {
			how.role = writesVar
		}
		b := a.bind(&decl.Target, how)
		if b == nil {
			continue
		}
		if b.namespace = s.Namespace; b.Hint == nil {
			b.Hint = decl.Hint
		}
		if f, ok := decl.Init.(*syntax.Function); ok && s.Kind != syntax.Var {
			b.Func, b.aliveFrom = f, first // it cannot run before it is stored
		}
		if s.Alias {
			a.deferAlias(s, b, first)
		}
	}
}

// A binder says what to do with the names in a pattern: declare them with a kind, or assign them.
type binder struct {
	kind    Kind
	role    role // for a Var
	assigns bool
}

// bind walks a target, which may be nil. If that declares one plain name it returns the binding.
func (a *analyzer) bind(slot *syntax.Target, how binder) *Binding {
	switch target := (*slot).(type) {
	case *syntax.Ident:
		switch {
		case how.assigns:
			a.mentionName(slot, writes)
		case how.kind == Var:
			return a.declareVar(slot, how.role)
		default:
			return a.declare(target, how.kind)
		}
	case *syntax.ArrayPattern:
		for i := range target.Elements {
			a.element(&target.Elements[i], how)
		}
		a.bind(&target.Rest, how)
	case *syntax.ObjectPattern:
		for i := range target.Properties {
			a.expr(&target.Properties[i].Key)
			a.element(&target.Properties[i].Element, how)
		}
		a.bind(&target.Rest, how)
	case *syntax.Member:
		a.expr(&target.Object)
	case *syntax.Index:
		a.expr(&target.Object)
		a.expr(&target.Key)
	default:
		a.expr(slot)
	}
	return nil
}

func (a *analyzer) element(e *syntax.Element, how binder) {
	a.expr(&e.Default)
	if b := a.bind(&e.Target, how); b != nil && e.Hint != nil {
		b.Hint = e.Hint
	}
}

func (a *analyzer) assign(slot *syntax.Target) { a.bind(slot, binder{assigns: true}) }
