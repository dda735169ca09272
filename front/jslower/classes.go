package jslower

import (
	"quince/front/scope"
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// class is ClassDefinitionEvaluation (ECMA-262 15.7.14). A computed key that names the class is
// given as key.
func (l *lowerer) class(e *syntax.Class, key *ssa.Value) *ssa.Value {
	s, strict := l.info.Scope(e), l.strict
	l.strict = true
	l.openScope(s)

	heritage := l.Boxed(layout.Hole)
	if e.Extends != nil {
		heritage = l.expr(e.Extends)
		l.at(e.Extends.Pos())
	}
	constructor := l.closure(e.Constructor)
	prototype := l.Emit(ssa.OpMakeClass, ssa.Boxed, constructor, heritage)
	if key != nil {
		l.runtime("lang.NameFunction", constructor, key, l.int32(ssa.Method))
	}
	l.storeIfUsed(s.Home, prototype)
	l.storeIfUsed(s.Class, constructor)
	if s.Init != nil {
		l.store(s.Init, l.closure(e.InstanceInit))
	}

	for _, m := range e.Members {
		l.at(m.At)
		switch {
		case m.Temp != nil && m.Func != nil:
			l.store(l.temporary(m), l.closure(m.Func))
		case m.Temp != nil:
			l.store(l.temporary(m), l.propertyKey(m.Key, true))
			if m.Static {
				l.runtime("lang.CheckStaticKey", l.load(l.temporary(m)))
			}
		case m.Func != nil && m.Static:
			l.defineMethod(constructor, m)
		case m.Func != nil:
			l.defineMethod(prototype, m)
		}
	}
	if e.Self != nil {
		l.store(l.info.Use(e.Self.Ref).Binding, constructor)
	}
	if e.StaticInit != nil {
		l.at(e.Start)
		l.invoke(l.closure(e.StaticInit), constructor)
	}
	l.strict = strict
	return constructor
}

func (l *lowerer) defineMethod(home *ssa.Value, m *syntax.ClassMember) {
	if !m.Computed {
		name := m.Key.(*syntax.String).Value
		if _, index := arrayIndex(name); !index {
			l.EmitAux(ssa.OpDefineMethod, ssa.None, name, methodKinds[m.Kind], home, l.closure(m.Func))
			return
		}
	}
	l.defineKeyedMethod("lang.DefineMethod", home, m.Kind, m.Key, m.Computed, m.Func)
}

func (l *lowerer) temporary(m *syntax.ClassMember) *scope.Binding {
	return l.info.Use(m.Temp.Ref).Binding
}

// fieldInit is DefineField (ECMA-262 7.3.32), or PrivateMethodOrAccessorAdd.
func (l *lowerer) fieldInit(s *syntax.FieldInit) {
	this, m := l.hidden(s.This), s.Member
	value := func(key *ssa.Value) *ssa.Value {
		var v *ssa.Value
		switch {
		case s.Value == nil:
			v = l.undefined()
		case key != nil:
			v = l.namedValue(s.Value, key)
		default:
			v = l.expr(s.Value)
		}
		l.at(m.At)
		return v
	}
	switch key := s.Key.(type) {
	case *syntax.String:
		l.annotate(m.Hint, nil, key.Value)
		l.defineNamed(this, key.Value, value(nil))
	case *syntax.PrivateName:
		b := l.info.Use(key.Ref).Binding
		if m.Func == nil {
			v := value(nil)
			l.runtime("lang.DefinePrivate", this, v, l.load(b))
		} else if brandMember(b) == m {
			l.at(m.At)
			l.runtime("lang.AddBrand", this, l.load(b), l.Text(className(b)))
		}
	default:
		computed := l.load(l.temporary(m))
		l.runtime("core.Define", this, computed, value(computed))
	}
}

// Private methods and accessors stay in the class's scope, where their callers find them. An object
// has just a brand to show that it has them: the name of the class's first such member, counting
// static ones apart.
func brandMember(name *scope.Binding) *syntax.ClassMember {
	for _, m := range name.Scope.Node.(*syntax.Class).Members {
		if m.Temp != nil && m.Func != nil && m.Static == name.Members[0].Static {
			return m
		}
	}
	return nil
}

func className(name *scope.Binding) string {
	if class := name.Scope.Node.(*syntax.Class); class.Name != "" {
		return class.Name
	}
	return "anonymous"
}

// privateKey gives the key that an object has if it has a private member.
func (l *lowerer) privateKey(name *scope.Binding) *ssa.Value {
	if name.Members[0].Func == nil {
		return l.load(name)
	}
	return l.hidden(brandMember(name).Key.(*syntax.PrivateName).Ref)
}

// privateMethod checks an object's brand and returns the member of one of the kinds, if there is one.
func (l *lowerer) privateMethod(object *ssa.Value, name *scope.Binding, accessor syntax.PropertyKind) *syntax.ClassMember {
	message := "Receiver must be an instance of class "
	if name.Members[0].Static {
		message = "Receiver must be class "
	}
	l.runtime("lang.CheckBrand", object, l.privateKey(name), l.Text(message+className(name)), l.cacheSite())
	for _, m := range name.Members {
		if m.Kind == accessor || m.Kind == syntax.PropertyMethod {
			return m
		}
	}
	return nil
}

func (l *lowerer) getPrivate(object *ssa.Value, name *syntax.PrivateName) *ssa.Value {
	b := l.info.Use(name.Ref).Binding
	if b.Members[0].Func == nil {
		return l.runtime("core.GetPrivate", object, l.load(b), l.cacheSite())
	}
	switch m := l.privateMethod(object, b, syntax.PropertyGetter); {
	case m == nil:
		l.typeError("'" + name.Name + "' was defined without a getter")
		return l.undefined()
	case m.Kind == syntax.PropertyMethod:
		return l.load(l.temporary(m))
	default:
		return l.invoke(l.load(l.temporary(m)), object)
	}
}

func (l *lowerer) setPrivate(object *ssa.Value, name *syntax.PrivateName, value *ssa.Value) {
	b := l.info.Use(name.Ref).Binding
	if b.Members[0].Func == nil {
		l.runtime("core.SetPrivate", object, value, l.load(b), l.cacheSite())
		return
	}
	switch m := l.privateMethod(object, b, syntax.PropertySetter); {
	case m == nil:
		l.typeError("'" + name.Name + "' was defined without a setter")
	case m.Kind == syntax.PropertyMethod:
		l.typeError("Private method '" + name.Name + "' is not writable")
	default:
		l.invoke(l.load(l.temporary(m)), object, value)
	}
}

func (l *lowerer) hasPrivate(object *ssa.Value, name *syntax.PrivateName) *ssa.Value {
	return l.runtime("lang.HasPrivate", object, l.privateKey(l.info.Use(name.Ref).Binding), l.Text(name.Name))
}
