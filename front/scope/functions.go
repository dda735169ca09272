package scope

import (
	"slices"

	"quince/front/syntax"
)

// function walks a function. For a method, home is the scope of its class or object literal.
func (a *analyzer) function(node *syntax.Function, home *Scope, static bool) *Function {
	outer, wasInLoop := a.scope, a.inLoop
	f := &Function{ID: len(a.Functions), Node: node, home: home, static: static}
	if outer != nil {
		f.Parent = outer.Function
	}
	a.Functions, a.functions[node] = append(a.Functions, f), f
	f.Scope = &Scope{Node: node, Parent: outer, Function: f}
	f.Body = f.Scope
	if !node.SimpleParams && (slices.ContainsFunc(node.Params, hasExpressions) || hasExpressions(syntax.Element{Target: node.Rest})) {
		f.Body = &Scope{Node: node, Parent: f.Scope, Function: f}
	}
	a.scope, a.inLoop = f.Scope, false
	switch node.Kind {
	case syntax.BaseConstructor:
		f.Init = a.mentionInit(home)
	case syntax.DerivedConstructor:
		this := a.this(f)
		this.aliveFrom, this.NeedsDeadZone = never, true
	}
	for i := range node.Params {
		a.element(&node.Params[i], binder{kind: Param})
	}
	a.bind(&node.Rest, binder{kind: Param})
	a.scope = f.Body
	for _, s := range node.Body {
		if a.stmt(s); node.Kind == syntax.DerivedConstructor && syntax.IsSuperCall(s) {
			f.This.aliveFrom = min(f.This.aliveFrom, a.nextRef())
		}
	}
	a.scope, a.inLoop = outer, wasInLoop
	return f
}

// hasExpressions is ContainsExpression (ECMA-262 15.1.2).
func hasExpressions(e syntax.Element) bool {
	if e.Default != nil {
		return true
	}
	switch target := e.Target.(type) {
	case *syntax.ArrayPattern:
		return slices.ContainsFunc(target.Elements, hasExpressions) || hasExpressions(syntax.Element{Target: target.Rest})
	case *syntax.ObjectPattern:
		return slices.ContainsFunc(target.Properties, func(p syntax.PatternProperty) bool {
			return p.Computed || hasExpressions(p.Element)
		})
	}
	return false
}

// receiver returns the nearest function that is not an arrow.
func (a *analyzer) receiver() *Function {
	f := a.scope.Function
	for f.Node.Kind == syntax.Arrow {
		f = f.Parent
	}
	return f
}

func (a *analyzer) this(f *Function) *Binding { return a.hidden(&f.This, f.Scope, "this", This) }

func (a *analyzer) mentionThis() syntax.Ref { return a.mentionBinding(a.this(a.receiver()), reads) }

func (a *analyzer) mentionNewTarget() syntax.Ref {
	f := a.receiver()
	return a.mentionBinding(a.hidden(&f.NewTarget, f.Scope, "new.target", NewTarget), reads)
}

func (a *analyzer) mentionClass(class *Scope) syntax.Ref {
	return a.mentionBinding(a.hidden(&class.Class, class, "*class*", Hidden), reads)
}

// mentionInit returns zero if the class has no instance initialiser.
func (a *analyzer) mentionInit(class *Scope) syntax.Ref {
	if class.Node.(*syntax.Class).InstanceInit == nil {
		return 0
	}
	return a.mentionBinding(a.hidden(&class.Init, class, "*init*", Hidden), reads)
}

func (a *analyzer) superMember(e *syntax.SuperMember) {
	e.This = a.mentionThis()
	if f := a.receiver(); f.static {
		e.Home = a.mentionClass(f.home)
	} else {
		e.Home = a.mentionBinding(a.hidden(&f.home.Home, f.home, "*home*", Hidden), reads)
	}
	a.expr(&e.Key)
}

func (a *analyzer) superCall(e *syntax.SuperCall) {
	f := a.receiver()
	e.NewTarget, e.Class = a.mentionNewTarget(), a.mentionClass(f.home)
	a.exprs(e.Args)
	e.This, e.Init = a.mentionBinding(f.This, declares), a.mentionInit(f.home)
}

func (a *analyzer) object(e *syntax.Object) {
	if e.UsesSuper {
		a.open(e)
		defer a.close()
	}
	for i := range e.Properties {
		property := &e.Properties[i]
		a.expr(&property.Key)
		switch property.Kind {
		case syntax.PropertyMethod, syntax.PropertyGetter, syntax.PropertySetter:
			a.function(property.Value.(*syntax.Function), a.scope, false)
		default:
			a.expr(&property.Value)
		}
	}
}

func (a *analyzer) class(e *syntax.Class) {
	s := a.open(e)
	a.expr(&e.Extends) // which cannot see the private names
	for _, member := range e.Members {
		if name, ok := member.Key.(*syntax.PrivateName); ok {
			a.declarePrivate(name, member)
		}
	}
	for _, member := range e.Members {
		if member.Computed {
			a.expr(&member.Key)
		}
		if member.Temp != nil {
			a.declare(member.Temp, Hidden).aliveFrom = 0
		}
	}
	// No method or initialiser can run before the class's own name is initialised.
	if e.Self != nil {
		a.declare(e.Self, Const)
	}
	a.function(e.Constructor, s, false)
	for _, member := range e.Members {
		if member.Func != nil {
			a.function(member.Func, s, member.Static)
		}
	}
	if e.InstanceInit != nil {
		a.function(e.InstanceInit, s, false)
	}
	if e.StaticInit != nil {
		a.function(e.StaticInit, s, true)
	}
	a.close()
}

func (a *analyzer) declarePrivate(name *syntax.PrivateName, member *syntax.ClassMember) {
	b := a.scope.Lookup(name.Name)
	if b == nil {
		b = a.add(a.scope, name.Name, Private, name.Start)
	} else if len(b.Members) > 1 || !isAccessorPair(b.Members[0], member) && !isAccessorPair(member, b.Members[0]) {
		a.redeclared(name.Name, b.Pos, name.Start)
	}
	b.Members = append(b.Members, member)
	name.Ref = a.mentionBinding(b, declares)
}

func isAccessorPair(getter, setter *syntax.ClassMember) bool {
	return getter.Kind == syntax.PropertyGetter && setter.Kind == syntax.PropertySetter && getter.Static == setter.Static
}

func (a *analyzer) privateName(name *syntax.PrivateName) {
	for s := a.scope; s != nil; s = s.Parent {
		if b := s.Lookup(name.Name); b != nil {
			name.Ref = a.mentionBinding(b, reads)
			return
		}
	}
	a.errorf(name.Start, "Private field '%s' must be declared in an enclosing class", name.Name)
}
