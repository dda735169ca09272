package syntax

import "math/big"

func (p *parser) primary() Expr {
	start := p.here()
	var e Expr
	switch p.tok {
	case tIdent:
		if p.atAsyncFunction() {
			return p.functionExpression()
		}
		id := p.identifier()
		if id.Name == "await" && !p.newline && (p.tok == tIdent && !p.is("of") || p.tok == tNew) {
			p.fail(id.Start, "await is only valid in async functions and the top level bodies of modules")
		}
		return id
	case tLParen:
		p.next()
		e = p.expression(anywhere)
		e.base().Parenthesized = true
		p.expect(tRParen)
		return e
	case tString:
		return p.stringLiteral()
	case tLBracket:
		return p.array()
	case tLBrace:
		return p.object()
	case tTemplate:
		return p.template(start.Start, nil)
	case tFunction:
		return p.functionExpression()
	case tClass:
		return p.class(false)
	case tNew:
		return p.newExpression()
	case tSuper:
		return p.super()
	case tImport:
		return p.importExpression()
	case tNumber:
		p.checkLegacy()
		e = p.numbers.add(Number{ExprBase: start, Value: p.number})
	case tBigInt:
		e = &BigInt{ExprBase: start, Value: p.bigInt()}
	case tThis:
		e = &This{ExprBase: start}
	case tNull:
		e = &Null{ExprBase: start}
	case tTrue, tFalse:
		e = &Boolean{ExprBase: start, Value: p.tok == tTrue}
	default:
		if p.tok != tBinary && p.tok != tOpAssign || p.op != Div {
			p.unexpected()
		}
		pattern, flags := p.rescanRegExp()
		e = &RegExp{ExprBase: start, Pattern: pattern, Flags: flags}
	}
	p.next()
	return e
}

func (p *parser) bigInt() *big.Int {
	value, _ := new(big.Int).SetString(p.text, 0) // the lexer has checked the digits
	return value
}

const messageLegacyOctal = "Octal literals, octal escapes and leading zeros are not allowed in strict mode"

func (p *parser) checkLegacy() {
	if p.legacy && p.strict {
		p.fail(p.pos(), messageLegacyOctal)
	}
}

func (p *parser) stringLiteral() *String {
	if p.tok != tString {
		p.expected("a string")
	}
	p.checkLegacy()
	e := p.newString(p.pos(), p.text)
	p.next()
	return e
}

func (p *parser) template(start Pos, tag Expr) Expr {
	e := &Template{ExprBase: at(start), At: p.pos(), Tag: tag}
	p.templateParts(func(part TemplatePart) {
		if part.Invalid && tag == nil {
			p.fail(p.pos(), "Invalid escape sequence in template string")
		}
		e.Parts = append(e.Parts, part)
	}, func() { e.Exprs = append(e.Exprs, p.expression(anywhere)) })
	return e
}

// templateParts reads a template, of values or of types.
func (p *parser) templateParts(text func(TemplatePart), substitution func()) {
	for {
		part, last := p.templatePart()
		text(part)
		if p.next(); last {
			return
		}
		if substitution(); p.tok != tRBrace {
			p.expected("'}'")
		}
		p.scanTemplate()
	}
}

func (p *parser) array() Expr {
	e := &Array{ExprBase: p.here()}
	p.next()
	mark := p.exprs.mark()
	for more := !p.eat(tRBracket); more; more = p.more(tRBracket) {
		var element Expr
		if p.tok != tComma {
			spread := p.tok == tEllipsis
			element = p.maybeSpread(maybePattern)
			e.commaAfterSpread = e.commaAfterSpread || spread && p.tok == tComma
		}
		p.exprs.push(element)
	}
	e.Elements = p.exprs.popFrom(mark)
	return e
}

func (p *parser) object() Expr {
	e := &Object{ExprBase: p.here()}
	p.next()
	mark, hasProto := p.properties.mark(), false
	for more := !p.eat(tRBrace); more; more = p.more(tRBrace) {
		property := p.property(e)
		switch property.Kind {
		case PropertySpread:
			e.commaAfterSpread = e.commaAfterSpread || p.tok == tComma
		case PropertyProto:
			if hasProto {
				p.deferError(property.Key.Pos(), coverDuplicateProto)
			}
			hasProto = true
		}
		p.properties.push(property)
	}
	e.Properties = p.properties.popFrom(mark)
	return e
}

func (p *parser) property(owner *Object) Property {
	if p.eat(tEllipsis) {
		return Property{Kind: PropertySpread, Value: p.assignment(maybePattern)}
	}
	head := p.memberHead(false)
	property := Property{Kind: head.kind, Computed: head.computed, Key: head.key}
	switch {
	case head.kind != PropertyValue || p.atSignature():
		property.Kind = max(head.kind, PropertyMethod)
		method := p.method(&head, Method, &owner.UsesSuper, nil)
		if method == nil {
			p.expected("'{'")
		}
		property.Value = method
	case p.eat(tColon):
		property.Value = p.assignment(maybePattern)
		if head.named("__proto__") {
			property.Kind = PropertyProto
		} else if !head.computed {
			setName(property.Value, keyName(head.key))
		}
	default:
		id := p.shorthand(&head.word)
		property.Shorthand, property.Value = true, id
		if opAt := p.pos(); p.tok == tAssign {
			p.deferError(opAt, coverShorthandDefault)
			p.checkAssignable(id)
			property.Value = &Assign{ExprBase: id.ExprBase, At: opAt, Target: id, Value: p.initializer(id, anywhere)}
		}
	}
	return property
}

// shorthand makes a variable of a key that no colon follows.
func (p *parser) shorthand(key *lexeme) *Ident {
	if !key.isName() {
		p.expected("':'")
	}
	p.checkReference(key)
	return p.newIdent(Pos(key.start), key.text)
}

// A memberHead is the key of a property or class member, and the words before it that say what kind
// of method it is.
type memberHead struct {
	start            Pos
	kind             PropertyKind // PropertyValue unless there was such a word
	async, generator bool
	computed         bool
	key              Expr
	word             lexeme // the key's first token
}

func (h *memberHead) named(name string) bool { return !h.computed && keyName(h.key) == name }

func (p *parser) memberHead(inClass bool) memberHead {
	head := memberHead{start: p.pos()}
	switch {
	case p.is("get") && p.peek().startsKey():
		head.kind = PropertyGetter
		p.next()
	case p.is("set") && p.peek().startsKey():
		head.kind = PropertySetter
		p.next()
	default:
		if head.async = p.is("async") && p.atModifier(); head.async {
			p.next()
		}
		if head.generator = p.eatOp(Mul); head.generator || head.async {
			head.kind = PropertyMethod
		}
	}
	head.word = p.lexeme
	if inClass && p.tok == tPrivate {
		head.key = p.privateName()
	} else {
		head.key, head.computed = p.propertyKey()
	}
	return head
}

func (l lexeme) startsKey() bool {
	return l.isName() || l.tok == tString || l.tok == tNumber || l.tok == tBigInt || l.tok == tLBracket || l.tok == tPrivate
}

// atModifier reports whether the current word modifies a member on the same line, and is not a key.
func (p *parser) atModifier() bool {
	after := p.peek()
	return !after.newline && (after.startsKey() || after.isOp(Mul))
}

func (p *parser) propertyKey() (key Expr, computed bool) {
	start, name := p.pos(), p.text
	switch {
	case p.isName():
	case p.tok == tString:
		p.checkLegacy()
	case p.tok == tNumber:
		p.checkLegacy()
		name = numberText(p.number)
	case p.tok == tBigInt:
		name = p.bigInt().String()
	case p.eat(tLBracket):
		key = p.assignment(anywhere)
		p.expect(tRBracket)
		return key, true
	default:
		p.unexpected()
	}
	p.next()
	return p.newString(start, name), false
}
