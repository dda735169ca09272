package syntax

// A binding pattern is known for one from its first token. An assignment pattern is not:
//
//	({ a = 1, b: [c] } = value)
//
// is read as a literal and converted when "=" turns up. What only a pattern may hold is recorded as a
// coverError, which is dropped by the conversion and thrown once the literal can no longer be one.

type coverKind uint8

const (
	coverNone coverKind = iota
	coverShorthandDefault
	coverDuplicateProto
)

type coverError struct {
	pos  Pos
	kind coverKind
}

func (p *parser) deferError(pos Pos, kind coverKind) {
	if p.cover.kind == coverNone {
		p.cover = coverError{pos, kind}
	}
}

// failCover throws the deferred error, if there is one.
func (p *parser) failCover() {
	switch p.cover.kind {
	case coverShorthandDefault:
		p.fail(p.cover.pos, "Invalid shorthand property initializer")
	case coverDuplicateProto:
		p.fail(p.cover.pos, "Duplicate __proto__ fields are not allowed in object literals")
	}
}

// isBareLiteral reports whether e could be converted to a pattern.
func isBareLiteral(e Expr) bool {
	switch e.(type) {
	case *Array, *Object:
		return !e.base().Parenthesized
	}
	return false
}

// checkSimpleTarget refuses what is not a variable or a property. Sloppy code may have a call in the
// oldest kinds of assignment (Annex B.3.9).
func (p *parser) checkSimpleTarget(e Expr, allowCall bool) {
	switch e := e.(type) {
	case *Ident:
		p.checkAssignable(e)
		return
	case *Member, *Index, *PrivateMember, *SuperMember:
		return
	case *Call:
		if allowCall && !p.strict {
			return
		}
	}
	p.fail(e.Pos(), "Invalid assignment target")
}

// toTarget converts what stands left of "=", "in" or "of".
func (p *parser) toTarget(e Expr) Target {
	if !isBareLiteral(e) {
		p.checkSimpleTarget(e, true)
		return e
	}
	if array, ok := e.(*Array); ok {
		return p.toArrayPattern(array)
	}
	return p.toObjectPattern(e.(*Object))
}

func (p *parser) toNestedTarget(e Expr) Target {
	if isBareLiteral(e) {
		return p.toTarget(e)
	}
	p.checkSimpleTarget(e, false)
	return e
}

func (p *parser) toElement(e Expr) Element {
	assign, ok := e.(*Assign)
	if !ok || assign.Op != Plain || assign.Parenthesized {
		return Element{Target: p.toNestedTarget(e)}
	}
	if call, ok := assign.Target.(*Call); ok {
		p.checkSimpleTarget(call, false)
	}
	return Element{Target: assign.Target, Default: assign.Value}
}

const messageRestNotLast = "Rest element must be last element"

func (p *parser) toArrayPattern(array *Array) Target {
	pattern := &ArrayPattern{ExprBase: array.ExprBase}
	for _, e := range array.Elements {
		switch e := e.(type) {
		case nil:
			pattern.Elements = append(pattern.Elements, Element{})
		case *Spread:
			if array.commaAfterSpread {
				p.fail(e.Start, messageRestNotLast)
			}
			pattern.Rest = p.toNestedTarget(e.Value)
		default:
			pattern.Elements = append(pattern.Elements, p.toElement(e))
		}
	}
	return pattern
}

func (p *parser) toObjectPattern(object *Object) Target {
	pattern := &ObjectPattern{ExprBase: object.ExprBase}
	for _, property := range object.Properties {
		if property.Kind != PropertySpread {
			pattern.Properties = append(pattern.Properties,
				PatternProperty{Key: property.Key, Computed: property.Computed, Element: p.toElement(property.Value)})
			continue
		}
		if object.commaAfterSpread {
			p.fail(property.Value.Pos(), messageRestNotLast)
		}
		p.checkSimpleTarget(property.Value, false)
		pattern.Rest = property.Value
	}
	return pattern
}

func (p *parser) bindingTarget() Target {
	if p.tok != tLBracket && p.tok != tLBrace {
		return p.bindingIdentifier()
	}
	p.descend()
	var pattern Target
	if p.tok == tLBracket {
		pattern = p.arrayBinding()
	} else {
		pattern = p.objectBinding()
	}
	p.depth--
	return pattern
}

// initializer reads "= value" if it is there.
func (p *parser) initializer(target Target, where place) Expr {
	if !p.eat(tAssign) {
		return nil
	}
	value := p.assignment(where)
	nameAfter(target, value)
	return value
}

// closeAfterRest moves past the bracket that must follow a rest element.
func (p *parser) closeAfterRest(closer token) {
	if p.tok == tComma && !(p.ambient && p.eat(tComma)) {
		p.fail(p.pos(), messageRestNotLast)
	}
	p.expect(closer)
}

func (p *parser) arrayBinding() Target {
	pattern := &ArrayPattern{ExprBase: p.here()}
	p.next()
	for more := !p.eat(tRBracket); more; more = p.more(tRBracket) {
		if p.eat(tEllipsis) {
			pattern.Rest = p.bindingTarget()
			p.closeAfterRest(tRBracket)
			break
		}
		var element Element
		if p.tok != tComma {
			element.Target = p.bindingTarget()
			element.Default = p.initializer(element.Target, anywhere)
		}
		pattern.Elements = append(pattern.Elements, element)
	}
	return pattern
}

func (p *parser) objectBinding() Target {
	pattern := &ObjectPattern{ExprBase: p.here()}
	p.next()
	for more := !p.eat(tRBrace); more; more = p.more(tRBrace) {
		if p.eat(tEllipsis) {
			pattern.Rest = p.bindingIdentifier()
			p.closeAfterRest(tRBrace)
			break
		}
		var property PatternProperty
		word := p.lexeme
		if property.Key, property.Computed = p.propertyKey(); p.eat(tColon) {
			property.Target = p.bindingTarget()
		} else {
			id := p.shorthand(&word)
			p.checkAssignable(id)
			property.Target = id
		}
		property.Default = p.initializer(property.Target, anywhere)
		pattern.Properties = append(pattern.Properties, property)
	}
	return pattern
}
