package jslower

import (
	"math"
	"slices"

	"quince/front/scope"
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// openScope makes a fresh instance of a scope's bindings.
func (l *lowerer) openScope(s *scope.Scope) {
	if r := l.records[s]; r != nil && !r.Static {
		r.local = l.Func.NewLocal(ssa.Ptr)
		l.Set(r.local, l.newRecord(r))
	}
	for _, b := range s.Bindings {
		if b.Global || b.Kind == scope.Import {
			continue
		}
		if l.variable(b) == nil {
			l.locals[b.ID] = l.Func.NewLocal(ssa.Boxed)
			if b.NeedsDeadZone {
				l.store(b, l.Boxed(layout.Hole))
			}
		}
		if b.Shadows != nil {
			l.store(b, l.load(b.Shadows))
		} else if b.Kind == scope.Private {
			l.store(b, l.runtime("lang.NewPrivateName", l.Text(b.Name)))
		}
	}
}

// inScope lowers code in the scope that a node opens, if it opens one.
func (l *lowerer) inScope(n syntax.Node, body func()) {
	s := l.info.Scope(n)
	if s == nil {
		body()
		return
	}
	l.openScope(s)
	l.hoistFunctions(s)
	l.disposing(s, body)
}

func (l *lowerer) newRecord(r *record) *ssa.Value {
	return l.EmitAux(ssa.OpNewScope, ssa.Ptr, r.Scope, 0, l.recordAddress(r.parent))
}

// renewScope gives the next iteration of a loop its own copy of the shared bindings
// (CreatePerIterationEnvironment, ECMA-262 14.7.4.4).
func (l *lowerer) renewScope(s *scope.Scope) {
	r := l.records[s]
	if r == nil {
		return
	}
	old := l.Get(r.local)
	values := make([]*ssa.Value, len(r.Vars))
	for i, v := range r.Vars {
		values[i] = l.EmitAux(ssa.OpLoadVar, ssa.Boxed, v, 0, old)
	}
	fresh := l.newRecord(r)
	for i, v := range r.Vars {
		l.EmitAux(ssa.OpStoreVar, ssa.None, v, 0, values[i], fresh)
	}
	l.Set(r.local, fresh)
}

// isCopied reports whether a scope is that of a loop whose closures can have a copy of its bindings, so
// that the loop itself keeps them in locals:
//
//	for (let i = 0; i < n; i++) list.forEach((x) => add(x, i));
func isCopied(s *scope.Scope) bool {
	_, isLoop := s.Node.(*syntax.For)
	return isLoop && !s.Entangled && !s.Using && !s.AwaitUsing
}

// copyScope makes the record that the closures of one iteration see.
func (l *lowerer) copyScope(s *scope.Scope) {
	r := l.records[s]
	if r == nil {
		return
	}
	l.Set(r.local, l.newRecord(r))
	for _, b := range s.Bindings {
		if v := l.variables[b.ID]; v != nil {
			l.EmitAux(ssa.OpStoreVar, ssa.None, v, 0, l.load(b), l.Get(r.local))
		}
	}
}

// variable returns where this function finds a binding, or nil if that is a local.
func (l *lowerer) variable(b *scope.Binding) *ssa.Variable {
	if v := l.variables[b.ID]; v != nil && (b.Scope.Function != l.fn || !isCopied(b.Scope)) {
		return v
	}
	return nil
}

// recordAddress gives the present instance of a record, or nil for no record.
func (l *lowerer) recordAddress(r *record) *ssa.Value {
	switch {
	case r == nil:
		return l.Const(ssa.Ptr, 0)
	case r.Owner == l.Func:
		return l.Get(r.local)
	}
	address := l.closureScope
	for at := l.outer; at != r; at = at.parent {
		address = l.EmitAux(ssa.OpParentScope, ssa.Ptr, at.Scope, 0, address)
	}
	return address
}

func (l *lowerer) loadStatic(v *ssa.Variable) *ssa.Value {
	return l.EmitAux(ssa.OpLoadVar, ssa.Boxed, v, 0)
}

func (l *lowerer) storeStatic(v *ssa.Variable, value *ssa.Value) {
	l.EmitAux(ssa.OpStoreVar, ssa.None, v, 0, value)
}

// load reads a binding with no check.
func (l *lowerer) load(b *scope.Binding) *ssa.Value {
	switch v := l.variable(b); {
	case v == nil:
		return l.Get(l.locals[b.ID])
	case v.Scope.Static:
		return l.loadStatic(v)
	default:
		return l.EmitAux(ssa.OpLoadVar, ssa.Boxed, v, 0, l.recordAddress(l.records[b.Scope]))
	}
}

// store writes a binding with no check.
func (l *lowerer) store(b *scope.Binding, value *ssa.Value) {
	switch v := l.variable(b); {
	case v == nil:
		l.Set(l.locals[b.ID], value)
	case v.Scope.Static:
		l.storeStatic(v, value)
	default:
		l.EmitAux(ssa.OpStoreVar, ssa.None, v, 0, value, l.recordAddress(l.records[b.Scope]))
	}
}

// storeIfUsed writes a hidden binding that exists only when something mentions it.
func (l *lowerer) storeIfUsed(b *scope.Binding, value *ssa.Value) {
	if b != nil {
		l.store(b, value)
	}
}

// hidden reads a binding that is never dead.
func (l *lowerer) hidden(ref syntax.Ref) *ssa.Value { return l.load(l.info.Use(ref).Binding) }

// this reads a mention of this.
func (l *lowerer) this(ref syntax.Ref, pos syntax.Pos) *ssa.Value {
	if !l.info.Use(ref).MaybeDead {
		return l.hidden(ref)
	}
	l.at(pos)
	return l.checkThis(l.hidden(ref))
}

// isGlobal reports whether e is a name that means nothing but a property of the global object.
func (u *unit) isGlobal(e syntax.Expr, name string) bool {
	ident, ok := e.(*syntax.Ident)
	if !ok || ident.Name != name {
		return false
	}
	use := u.info.Use(ident.Ref)
	return use.Binding == nil && !use.ThroughWith
}

// read gives the value of a name, once no "with" has claimed it.
func (l *lowerer) read(name *syntax.Ident, underTypeof bool) *ssa.Value {
	use := l.info.Use(name.Ref)
	if l.inLibrary {
		if value := l.libraryValue(name, forValue); value != nil {
			return value
		}
	}
	switch b := use.Binding; {
	case b == nil || b.Global:
		switch name.Name {
		case "undefined":
			return l.undefined()
		case "NaN":
			return l.Boxed(layout.NaN)
		case "Infinity":
			return l.Number(math.Inf(1))
		}
		l.at(name.Start)
		return l.EmitAux(ssa.OpGetGlobal, ssa.Boxed, name.Name, flag(underTypeof))
	case b.Kind == scope.Import:
		l.at(name.Start)
		return l.readImport(b)
	case use.MaybeDead:
		l.at(name.Start)
		return l.EmitAux(ssa.OpCheckInit, ssa.Boxed, name.Name, 0, l.load(b))
	default:
		return l.load(b)
	}
}

// write assigns to a name, once no "with" has claimed it. The position has been set.
func (l *lowerer) write(use scope.Use, name string, value *ssa.Value) {
	b := use.Binding
	if b == nil || b.Global {
		l.EmitAux(ssa.OpSetGlobal, ssa.None, name, flag(l.strict), value)
		return
	}
	if use.MaybeDead && b.Kind != scope.Import {
		l.EmitAux(ssa.OpCheckInit, ssa.Boxed, name, 0, l.load(b))
	}
	switch {
	case b.Kind == scope.Const || b.Kind == scope.Import || b.Kind == scope.SelfName && l.strict:
		l.typeError("Assignment to constant variable.")
	case b.Kind != scope.SelfName:
		l.store(b, value)
	}
}

// withObject gives the object of the innermost "with" that has a name, or undefined.
func (l *lowerer) withObject(name *syntax.Ident) *ssa.Value {
	l.at(name.Start)
	found, done := l.Func.NewLocal(ssa.Boxed), l.NewBlock()
	for _, b := range l.info.Use(name.Ref).Withs() {
		object, next := l.load(b), l.NewBlock()
		l.Set(found, object)
		l.If(l.runtime("lang.WithHas", object, l.Text(name.Name)), done, next)
		l.Enter(next)
	}
	l.Set(found, l.undefined())
	l.join(done)
	return l.Get(found)
}

// declareGlobals is GlobalDeclarationInstantiation (ECMA-262 16.1.7) for a program's only script.
func (l *lowerer) declareGlobals(s *scope.Scope) {
	for _, b := range s.Bindings {
		if b.Kind == scope.Let || b.Kind == scope.Const || b.Kind == scope.Class {
			if b.Name == "undefined" || b.Name == "NaN" || b.Name == "Infinity" {
				l.at(b.Pos)
				l.raise("lang.ThrowSyntaxError", l.Text("Identifier '"+b.Name+"' has already been declared"))
			}
		}
	}
	for _, decl := range s.Functions {
		l.at(decl.Name.Start)
		l.runtime("lang.DeclareFunction", l.Text(decl.Name.Name), l.closure(decl.Func))
	}
	for _, b := range s.Bindings {
		if b.Global && b.Kind == scope.Var {
			l.runtime("lang.DeclareVar", l.Text(b.Name))
		}
	}
}

func isAssignable(kind scope.Kind) bool {
	return kind != scope.Const && kind != scope.Import && kind != scope.SelfName
}

// openDeadScope makes the instance of a loop's scope in which its subject is evaluated, if anything can tell.
func (l *lowerer) openDeadScope(s *scope.Scope) {
	if slices.ContainsFunc(s.Bindings, func(b *scope.Binding) bool { return b.NeedsDeadZone }) {
		l.openScope(s)
	}
}
