package jslower

import (
	"slices"

	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// maxLiveElements is the most computed values that wait for an array to be made.
const maxLiveElements = 128

func (l *lowerer) arrayLiteral(e *syntax.Array) *ssa.Value {
	if table := l.dataTable(e); table != nil {
		return table
	}
	return l.placed(e.Start, l.elements(e.Elements, true))
}

// elements makes an array of expressions, spreads and holes.
func (l *lowerer) elements(elements []syntax.Expr, isLiteral bool) *ssa.Value {
	array, elements := l.leadingElements(elements)
	for len(elements) > 0 {
		switch e := elements[0].(type) {
		case nil:
			l.runtime("lang.AppendHole", array)
		case *syntax.Spread:
			if isLiteral {
				l.iterated = e.Value
			}
			iterable := l.expr(e.Value)
			l.at(e.Value.Pos())
			l.runtime("lang.AppendIterable", array, iterable, l.Text(iterableText(e.Value)))
		default:
			if len(elements) > maxLiveElements && isPlainElement(elements[1]) {
				var run *ssa.Value
				run, elements = l.leadingElements(elements)
				l.runtime("lang.AppendList", array, run)
				continue
			}
			l.runtime("core.Push", array, l.expr(e))
		}
		elements = elements[1:]
	}
	return array
}

func isPlainElement(e syntax.Expr) bool { return e != nil && !isSpread(e) }

// leadingElements makes an array of as many elements as one operation can take, and returns the others.
func (l *lowerer) leadingElements(elements []syntax.Expr) (*ssa.Value, []syntax.Expr) {
	var values []*ssa.Value
	live := 0
	for _, e := range elements {
		if !isPlainElement(e) || live == maxLiveElements {
			break
		}
		v := l.expr(e)
		if v.Op != ssa.OpConst && v.Op != ssa.OpString {
			live++
		}
		values = append(values, v)
	}
	return l.newArray(values...), elements[len(values):]
}

// plainName returns the key of a data property if it is a constant.
func plainName(p syntax.Property) (string, bool) {
	if p.Computed || p.Kind != syntax.PropertyValue && p.Kind != syntax.PropertyMethod {
		return "", false
	}
	return p.Key.(*syntax.String).Value, true
}

func (l *lowerer) objectLiteral(e *syntax.Object) *ssa.Value {
	if table := l.dataTable(e); table != nil {
		return table
	}
	s := l.info.Scope(e)
	if s != nil {
		l.openScope(s)
	}
	var names []string
	var values []*ssa.Value
	for _, p := range e.Properties {
		name, ok := plainName(p)
		if _, index := arrayIndex(name); !ok || index || len(names) == layout.MaxLiteralProperties || slices.Contains(names, name) {
			break
		}
		names, values = append(names, name), append(values, l.expr(p.Value))
	}
	var object *ssa.Value
	rest := e.Properties[len(names):]
	if len(names) == 0 && len(rest) > 0 && rest[0].Kind == syntax.PropertySpread {
		source := l.expr(rest[0].Value)
		l.at(rest[0].Value.Pos())
		object, rest = l.runtime("core.NewSpread", source, l.Const(ssa.I32, int64(len(rest)-1))), rest[1:]
	} else {
		object = l.placed(e.Start, l.EmitAux(ssa.OpNewObject, ssa.Boxed, names, 0, values...))
	}
	if s != nil {
		l.storeIfUsed(s.Home, object)
	}
	for len(rest) > 0 {
		if n := l.defineConstants(object, rest); n > 0 {
			rest = rest[n:]
			continue
		}
		l.defineProperty(object, rest[0])
		rest = rest[1:]
	}
	return object
}

func (l *lowerer) defineProperty(object *ssa.Value, p syntax.Property) {
	switch p.Kind {
	case syntax.PropertySpread:
		source := l.expr(p.Value)
		l.at(p.Value.Pos())
		l.runtime("lang.CopyProperties", object, source, l.undefined())
	case syntax.PropertyProto:
		l.runtime("lang.SetLiteralPrototype", object, l.expr(p.Value))
	case syntax.PropertyGetter, syntax.PropertySetter:
		l.defineKeyedMethod("lang.DefineAccessor", object, p.Kind, p.Key, p.Computed, p.Value.(*syntax.Function))
	default:
		if name, ok := plainName(p); ok {
			l.defineNamed(object, name, l.expr(p.Value))
			return
		}
		key := l.propertyKey(p.Key, true)
		l.runtime("core.Define", object, key, l.namedValue(p.Value, key))
	}
}

// defineNamed is CreateDataPropertyOrThrow with a constant key.
func (l *lowerer) defineNamed(object *ssa.Value, name string, value *ssa.Value) {
	if _, index := arrayIndex(name); index {
		l.runtime("core.Define", object, l.constantKey(name), value)
		return
	}
	l.EmitAux(ssa.OpDefineProp, ssa.None, name, 0, object, value)
}

var methodKinds = [...]int64{syntax.PropertyMethod: ssa.Method, syntax.PropertyGetter: ssa.Getter, syntax.PropertySetter: ssa.Setter}

// defineKeyedMethod defines a method or an accessor through a function of the runtime.
func (l *lowerer) defineKeyedMethod(define string, home *ssa.Value, kind syntax.PropertyKind, name syntax.Expr, computed bool, f *syntax.Function) {
	key := l.propertyKey(name, computed)
	closure := l.closure(f)
	if computed {
		l.runtime("lang.NameFunction", closure, key, l.Const(ssa.I32, methodKinds[kind]))
	}
	l.runtime(define, home, closure, key, l.Const(ssa.I32, methodKinds[kind]))
}

// propertyKey gives the layout.Key of a property in a literal or a class.
func (l *lowerer) propertyKey(e syntax.Expr, computed bool) *ssa.Value {
	if !computed {
		return l.constantKey(e.(*syntax.String).Value)
	}
	value := l.expr(e)
	l.at(e.Pos())
	return l.runtime("core.ToOwnKey", value)
}

// namedValue evaluates an expression that, if it is an anonymous function, is named after a computed key.
func (l *lowerer) namedValue(e syntax.Expr, key *ssa.Value) *ssa.Value {
	if !syntax.IsAnonymousFunction(e) {
		return l.expr(e)
	}
	if class, ok := e.(*syntax.Class); ok {
		return l.class(class, key)
	}
	closure := l.expr(e)
	l.runtime("lang.NameFunction", closure, key, l.int32(ssa.Method))
	return closure
}

func (l *lowerer) template(e *syntax.Template) *ssa.Value {
	if e.Tag != nil {
		return l.taggedTemplate(e)
	}
	var pieces []*ssa.Value
	for i, part := range e.Parts {
		if part.Cooked != "" || len(e.Exprs) == 0 {
			pieces = append(pieces, l.Text(part.Cooked))
		}
		if i < len(e.Exprs) {
			value := l.expr(e.Exprs[i])
			l.at(e.Exprs[i].Pos())
			pieces = append(pieces, l.Emit(ssa.OpToString, ssa.Boxed, value))
		}
	}
	if len(pieces) == 1 {
		return pieces[0]
	}
	return l.Emit(ssa.OpConcat, ssa.Boxed, pieces...)
}

// taggedTemplate passes the tag an object that is made once for each place (ECMA-262 13.2.8.4).
func (l *lowerer) taggedTemplate(e *syntax.Template) *ssa.Value {
	function, this := l.callee(e.Tag)
	base, site := l.Const(ssa.Ptr, 0), l.valueSite()
	known, found := l.runtimePair("lang.KnownTemplate", base, site)
	operands := []*ssa.Value{function, this, l.choose(found, just(known), func() *ssa.Value {
		var cooked, raw []*ssa.Value
		for _, part := range e.Parts {
			if part.Invalid {
				cooked = append(cooked, l.undefined())
			} else {
				cooked = append(cooked, l.Text(part.Cooked))
			}
			raw = append(raw, l.Text(part.Raw))
		}
		return l.runtime("lang.NewTemplate", l.newArray(cooked...), l.newArray(raw...), base, site)
	})}
	for _, operand := range e.Exprs {
		operands = append(operands, l.expr(operand))
	}
	l.at(e.At)
	if len(e.Exprs) >= maxListedArguments {
		return l.withList(ssa.OpCallJS, function, this, l.newArray(operands[2:]...), sourceText(e.Tag))
	}
	return l.EmitAux(ssa.OpCallJS, ssa.Boxed, sourceText(e.Tag), 0, operands...)
}
