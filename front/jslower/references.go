package jslower

import (
	"math"
	"strconv"

	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// A reference is a name or a property whose operands have been evaluated (ECMA-262 6.2.5).
type reference struct {
	node   syntax.Expr
	pos    syntax.Pos
	object *ssa.Value // for a name: the object of the "with" that has it or undefined, or nil outside any
	key    *ssa.Value // nil if the property has a constant name
	name   string
	this   *ssa.Value // of a super property
}

// reference evaluates the operands of a name or property.
func (l *lowerer) reference(e syntax.Expr) reference {
	r := reference{node: e, pos: e.Pos()}
	switch e := e.(type) {
	case *syntax.Ident:
		if l.info.Use(e.Ref).ThroughWith {
			r.object = l.withObject(e)
		}
	case *syntax.Member:
		r.object, r.name, r.pos = l.chainLink(l.expr(e.Object), e.Optional), e.Name, e.At
	case *syntax.Index:
		r.object, r.pos = l.chainLink(l.expr(e.Object), e.Optional), e.At
		r.key, r.name = l.elementKey(e.Key)
	case *syntax.PrivateMember:
		r.object, r.pos = l.chainLink(l.expr(e.Object), e.Optional), e.Name.Start
	case *syntax.SuperMember:
		r.this, r.pos = l.this(e.This, e.Start), e.At
		r.key, r.name = l.elementKey(e.Key)
		r.object = l.Emit(ssa.OpGetPrototype, ssa.Boxed, l.hidden(e.Home))
	default:
		l.expr(e)
		l.at(e.Pos())
		l.referenceError("Invalid left-hand side in assignment")
	}
	return r
}

// elementKey evaluates what stands in brackets, unless it is a constant name.
func (l *lowerer) elementKey(e syntax.Expr) (key *ssa.Value, name string) {
	text, ok := e.(*syntax.String)
	if !ok {
		return l.expr(e), ""
	}
	if index, ok := arrayIndex(text.Value); ok {
		return l.Number(float64(index)), ""
	}
	return nil, text.Value
}

// arrayIndex reports whether a property name is an array index.
func arrayIndex(name string) (uint32, bool) {
	if name == "" || name[0] < '0' || name[0] > '9' || name[0] == '0' && len(name) > 1 {
		return 0, false
	}
	index, err := strconv.ParseUint(name, 10, 32)
	return uint32(index), err == nil && index != math.MaxUint32
}

// constantKey gives the layout.Key of a name.
func (l *lowerer) constantKey(name string) *ssa.Value {
	if index, ok := arrayIndex(name); ok {
		return l.Boxed(layout.Int(int32(index)))
	}
	return l.Text(name)
}

// canonicalKey gives the layout.Key of a reference to a property.
func (l *lowerer) canonicalKey(r reference) *ssa.Value {
	if r.key == nil {
		return l.Text(r.name)
	}
	return l.runtime("core.ToPropertyKey", r.key)
}

// chainLink leaves the present optional chain if the link is optional and its operand is nullish.
func (l *lowerer) chainLink(operand *ssa.Value, optional bool) *ssa.Value {
	if optional {
		next := l.NewBlock()
		l.If(l.nullish(operand), l.shortCircuit, next)
		l.Enter(next)
	}
	return operand
}

// optionalChain gives the value of a chain, or a constant if it is cut short.
func (l *lowerer) optionalChain(short layout.Value, chain func() *ssa.Value) *ssa.Value {
	enclosing, start := l.shortCircuit, l.NewBlock()
	l.shortCircuit = l.NewBlock()
	l.Jump(start)
	result := l.merge(start, chain, l.shortCircuit, func() *ssa.Value { return l.Boxed(short) })
	l.shortCircuit = enclosing
	return result
}

// purpose says what is done with the value of a reference.
type purpose uint8

const (
	forValue purpose = iota
	forCall
	forTypeof
)

// get is GetValue.
func (l *lowerer) get(r reference, why purpose) *ssa.Value {
	if name, ok := r.node.(*syntax.Ident); ok {
		if r.object == nil {
			return l.read(name, why == forTypeof)
		}
		return l.choose(l.nullish(r.object),
			func() *ssa.Value { return l.read(name, why == forTypeof) },
			func() *ssa.Value { return l.runtime("lang.WithGet", r.object, l.Text(name.Name), l.Bool(l.strict)) })
	}
	l.at(r.pos)
	switch e := r.node.(type) {
	case *syntax.PrivateMember:
		return l.getPrivate(r.object, e.Name)
	case *syntax.SuperMember:
		if r.key == nil {
			return l.EmitAux(ssa.OpGetSuper, ssa.Boxed, r.name, 0, r.object, r.this)
		}
		return l.runtime("lang.GetSuperElement", r.object, r.this, l.canonicalKey(r))
	case *syntax.Index:
		if l.isArgumentsArray(e.Object) {
			return l.argumentAt(r)
		}
	case *syntax.Call:
		return l.undefined()
	}
	return l.getMember(r, why)
}

func (l *lowerer) getMember(r reference, why purpose) *ssa.Value {
	if r.key == nil {
		return l.EmitAux(ssa.OpGetProp, ssa.Boxed, r.name, flag(why == forCall), r.object)
	}
	return l.Emit(ssa.OpGetElem, ssa.Boxed, r.object, r.key)
}

// put is PutValue, reported at a position.
func (l *lowerer) put(r reference, value *ssa.Value, pos syntax.Pos) {
	l.at(pos)
	switch e := r.node.(type) {
	case *syntax.Ident:
		if r.object == nil {
			l.write(l.info.Use(e.Ref), e.Name, value)
			return
		}
		l.choose(l.nullish(r.object), func() *ssa.Value {
			l.write(l.info.Use(e.Ref), e.Name, value)
			return value
		}, func() *ssa.Value {
			l.runtime("lang.WithSet", r.object, l.Text(e.Name), value, l.Bool(l.strict))
			return value
		})
	case *syntax.PrivateMember:
		l.setPrivate(r.object, e.Name, value)
	case *syntax.SuperMember:
		l.runtime("lang.SetSuper", r.object, r.this, l.canonicalKey(r), value, l.Bool(l.strict))
	case *syntax.Member, *syntax.Index:
		if r.key == nil {
			l.setProperty(r.object, r.name, value)
		} else {
			l.EmitAux(ssa.OpSetElem, ssa.None, nil, flag(l.strict), r.object, r.key, value)
		}
	}
}

func (l *lowerer) assign(e *syntax.Assign) *ssa.Value {
	if isPattern(e.Target) {
		value := l.expr(e.Value)
		l.bindPattern(e.Target, assignment, value, e.Value)
		return value
	}
	r := l.reference(e.Target)
	r.pos = e.At
	store := func(value *ssa.Value) *ssa.Value {
		l.put(r, value, e.At)
		return value
	}
	switch e.Op {
	case syntax.Plain:
		return store(l.expr(e.Value))
	case syntax.And, syntax.Or, syntax.Coalesce:
		return l.shortCircuiting(e.Op, l.get(r, forValue), func() *ssa.Value { return store(l.expr(e.Value)) })
	}
	old := l.get(r, forValue)
	operand := l.expr(e.Value)
	l.at(e.Value.Pos())
	return store(l.Emit(arithmetic[e.Op], ssa.Boxed, old, operand))
}

func (l *lowerer) update(e *syntax.Update) *ssa.Value {
	r := l.reference(e.Target)
	if member, ok := e.Target.(*syntax.Member); ok && !e.Prefix {
		r.pos = member.At + syntax.Pos(len(member.Name))
	}
	value := l.get(r, forValue)
	l.at(e.Start)
	old, op := l.Emit(ssa.OpToNumeric, ssa.Boxed, value), ssa.OpJSInc
	if e.Op == syntax.Sub {
		op = ssa.OpJSDec
	}
	updated := l.Emit(op, ssa.Boxed, old)
	l.put(r, updated, e.Start)
	if e.Prefix {
		return updated
	}
	return old
}

// deletion gives the boxed result of the delete operator.
func (l *lowerer) deletion(operand syntax.Expr) *ssa.Value {
	remove := func(object, key *ssa.Value) *ssa.Value {
		return l.box(l.runtime("lang.Delete", object, key, l.Bool(l.strict)))
	}
	switch e := operand.(type) {
	case *syntax.OptionalChain:
		return l.optionalChain(layout.True, func() *ssa.Value { return l.deletion(e.Chain) })
	case *syntax.Member, *syntax.Index:
		r := l.reference(e)
		l.at(e.Pos())
		if r.key == nil {
			return remove(r.object, l.Text(r.name))
		}
		return l.box(l.runtime("lang.DeleteElement", r.object, r.key, l.Bool(l.strict)))
	case *syntax.SuperMember:
		l.this(e.This, e.Start)
		l.expr(e.Key)
		l.at(e.Start)
		l.referenceError("Unsupported reference to 'super'")
	case *syntax.Ident:
		declared := func() *ssa.Value {
			if b := l.info.Use(e.Ref).Binding; b != nil && !b.Global {
				return l.Boxed(layout.False)
			}
			return remove(l.builtin("global"), l.Text(e.Name))
		}
		r := l.reference(e)
		if r.object == nil {
			return declared()
		}
		return l.choose(l.nullish(r.object), declared, func() *ssa.Value { return remove(r.object, l.Text(e.Name)) })
	default:
		l.expr(e)
	}
	return l.Boxed(layout.True)
}
