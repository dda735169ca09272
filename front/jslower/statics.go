package jslower

// How the runtime's modules reach their top-level bindings. A constant is computed where it is used. A
// static module never runs: its functions hold no scope, so each call names its target. Any other
// module runs at the first use of one of its bindings from outside.

import (
	"slices"

	"quince/front/scope"
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

func (u *unit) noteConstants() {
	u.constants = map[*scope.Binding]syntax.Expr{}
	for _, s := range u.tree.Body.Body {
		if s, ok := s.(*syntax.VarDecl); ok && s.Kind == syntax.Const {
			for _, d := range s.Decls {
				if name, ok := d.Target.(*syntax.Ident); ok {
					u.constants[u.info.Use(name.Ref).Binding] = d.Init
				}
			}
		}
	}
}

// classify tells the static modules from the lazy ones.
func (p *program) classify(runtime ssa.Runtime) {
	p.library = runtime
	for _, u := range p.units {
		if u.tree == nil {
			continue
		}
		u.static = !slices.ContainsFunc(u.tree.Body.Body, u.mustRun)
		if r := u.records[u.info.Top.Body]; r != nil {
			r.Early = true
		}
		for _, b := range u.info.Top.Body.Bindings {
			if v := u.variables[b.ID]; v != nil && (u.static || !b.NeedsDeadZone) {
				v.Initial = layout.Undefined
			}
		}
		for i := range u.functions {
			if f := &u.functions[i]; u.static && f.info != u.info.Top {
				f.makeStatic()
			}
		}
	}
}

func (f *function) makeStatic() {
	js := f.code.JS
	if f.code.Origin.File = "<anonymous>"; f.unit.declared[f.info.Node] != "" {
		return
	}
	if f.code.Origin.File = ""; f.info.Parent == f.unit.info.Top {
		js.Parent, js.Flags = nil, js.Flags&^layout.FlagConstructor|layout.FlagMethod
	}
}

// mustRun reports whether a top-level statement does anything.
func (u *unit) mustRun(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.FunctionDecl:
		return u.declaredBy(s).Reassigned
	case *syntax.VarDecl:
		return slices.ContainsFunc(s.Decls, func(d syntax.Declarator) bool {
			_, isName := d.Target.(*syntax.Ident)
			return d.Init != nil && (s.Kind != syntax.Const || !isName || !u.isConstant(d.Init, 0))
		})
	case *syntax.Block:
		return len(s.Body) > 0
	}
	return true
}

// maxConstantDepth ends the search through constants that are defined by each other.
const maxConstantDepth = 64

// isConstant reports whether an expression always gives the same value, and needs no state to do so.
func (u *unit) isConstant(e syntax.Expr, depth int) bool {
	if depth++; depth > maxConstantDepth {
		return false
	}
	switch e := e.(type) {
	case *syntax.Number, *syntax.String, *syntax.Boolean, *syntax.Null, *syntax.BigInt:
		return true
	case *syntax.Unary:
		return e.Op != syntax.Delete && u.isConstant(e.Operand, depth)
	case *syntax.Binary:
		return u.isConstant(e.Left, depth) && u.isConstant(e.Right, depth)
	case *syntax.Ident:
		if home, b := u.topLevel(e); b != nil {
			return home.isConstant(home.constants[b], depth)
		}
		if u.info.Use(e.Ref).Binding == nil && (e.Name == "undefined" || e.Name == "NaN" || e.Name == "Infinity") {
			return true
		}
	}
	_, isOriginal := u.originalProperty(e)
	return isOriginal
}

// topLevel returns the top-level binding, of this module or another, that an expression reads, if any.
func (u *unit) topLevel(e syntax.Expr) (*unit, *scope.Binding) {
	if origin, ok := u.namespaceMember(e); ok {
		return u.units[origin.Module.ID], origin.Binding
	}
	if name, ok := e.(*syntax.Ident); ok {
		if b := u.info.Use(name.Ref).Binding; b != nil && b.Scope == u.info.Top.Body {
			return u, b
		}
	}
	return nil, nil
}

// libraryValue gives the value of a name that the runtime reaches in a way of its own, or else nil.
func (l *lowerer) libraryValue(e syntax.Expr, why purpose) *ssa.Value {
	home, b := l.topLevel(e)
	switch {
	case b == nil:
		return l.original(e)
	case home != l.unit || l.static || l.declared[b.Func] != "" || l.isConstant(l.constants[b], 0):
		return l.readLibrary(home, b, why)
	}
	return nil
}

// readLibrary gives the value of a top-level binding of any module.
func (l *lowerer) readLibrary(home *unit, b *scope.Binding, why purpose) *ssa.Value {
	if value := home.constants[b]; home.isConstant(value, 0) {
		defer func(u *unit, where syntax.Pos, pos ssa.Pos) { l.unit, l.where, l.Pos = u, where, pos }(l.unit, l.where, l.Pos)
		l.unit = home
		return l.expr(value)
	}
	if path := home.declared[b.Func]; b.Kind == scope.FunctionName && (path != "" || home.static) {
		create := func() *ssa.Value { return l.closureOf(home.function(b.Func).code, nil) }
		switch {
		case why == forCall && !b.Func.Generator:
			return create()
		case path != "":
			return l.builtin(path)
		case l.copying:
			return create()
		}
		return l.rememberedIn(home.slot("function:"+b.Name), create)
	}
	l.initialize(home)
	if b.NeedsDeadZone && !home.static {
		return l.EmitAux(ssa.OpCheckInit, ssa.Boxed, b.Name, 0, l.loadStatic(home.variables[b.ID]))
	}
	return l.loadStatic(home.variables[b.ID])
}

// initialize makes sure that a lazy module has started to run.
func (l *lowerer) initialize(u *unit) {
	if !u.static {
		l.unless(l.same(l.loadStatic(u.slot("started")), l.Boxed(layout.True)), func() {
			l.Block().Cold = true
			l.callGlue(u, glueInitialize)
		})
	}
}

func (l *lowerer) initializeBareImports() {
	for _, request := range l.tree.Requests {
		if request.Bare {
			l.initialize(l.units[l.module.Target(request).ID])
		}
	}
}

// lowerInitialize runs the body at most once. If it throws, so does every later use of the module.
func (l *lowerer) lowerInitialize() {
	started, failure := l.slot("started"), l.slot("failure")
	l.unless(l.nullish(l.loadStatic(started)), func() { l.throw(l.loadStatic(failure)) })
	l.storeStatic(started, l.Boxed(layout.True))
	l.catching(func() { l.invoke(l.closureOf(l.body(), nil), l.undefined()) }, func(exception *ssa.Value) {
		l.storeStatic(started, l.Boxed(layout.False))
		l.storeStatic(failure, exception)
		l.throw(exception)
	})
	l.Return(l.undefined())
}
