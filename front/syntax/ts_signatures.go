package syntax

// atTypeArguments also accepts "<<", as in f<<T>(x: T) => T>().
func (p *parser) atTypeArguments() bool { return p.isOp(Less) || p.isOp(Shl) }

// typeArguments reads <A, B> and returns the hint of the first.
func (p *parser) typeArguments() *Hint {
	first := p.openTypeArguments()
	p.closeAngle()
	return first
}

func (p *parser) openTypeArguments() *Hint {
	p.end = p.start + 1
	p.next()
	first := p.typ()
	for p.eat(tComma) && !p.isOp(Greater) {
		p.typ()
	}
	return first
}

func (p *parser) closeAngle() {
	if !p.eatOp(Greater) {
		p.expected("'>'")
	}
}

// tryTypeArguments reads the <T> of f<T>(x), and leaves the operators of a < b > c alone. The rule
// is tsc's canFollowTypeArgumentsInExpression.
func (p *parser) tryTypeArguments() bool {
	ok, _ := p.try(func() bool {
		if p.openTypeArguments(); p.isOp(Greater) {
			p.rescanGreater()
		}
		switch {
		case !p.eatOp(Greater), p.isOp(Add), p.isOp(Sub), p.isOp(Less), p.isOp(Greater):
			return false
		}
		return p.tok == tLParen || p.tok == tTemplate || p.newline || p.tok == tBinary ||
			p.is("as") || p.is("satisfies") || !p.startsExpression()
	})
	return ok
}

// typeParameters reads <const T extends U = V, ...> if it is there.
func (p *parser) typeParameters() {
	if !p.ts || !p.eatOp(Less) {
		return
	}
	for more := true; more; more = p.eat(tComma) && !p.isOp(Greater) {
		for p.tok == tConst || p.tok == tIn || p.is("out") && p.peek().isName() && p.peek().tok != tExtends {
			p.next()
		}
		if !p.eat(tIdent) {
			p.expected("a type parameter")
		}
		if p.eat(tExtends) {
			p.typ()
		}
		if p.eat(tAssign) {
			p.typ()
		}
	}
	p.closeAngle()
}

// typeSignature reads the parameters of a function that exists only as a type.
func (p *parser) typeSignature() {
	outer := p.context
	p.ambient, p.banArguments = true, false
	p.parameters(&Function{}, nil)
	p.context = outer
}

func (p *parser) objectType() {
	for p.expect(tLBrace); !p.eat(tRBrace); {
		if p.typeMember(); !p.eat(tComma) {
			p.semicolon()
		}
	}
}

func (p *parser) eatSign() bool { return p.eatOp(Add) || p.eatOp(Sub) }

// typeMember reads a property, method, call, construct or index signature, or a mapped type's clause.
func (p *parser) typeMember() {
	p.eatSign()
	for (p.is("readonly") || p.is("get") || p.is("set")) && p.atModifier() {
		p.next()
	}
	switch {
	case p.atSignature():
	case p.atIndexSignature():
		p.next()
		p.next()
		p.annotation()
		p.eat(tComma)
		p.expect(tRBracket)
	case p.tok == tLBracket && p.peek().tok == tIdent && p.peekAfter(p.peek()).tok == tIn:
		p.next()
		p.next()
		p.next()
		if p.typ(); p.eatWord("as") {
			p.typ()
		}
		p.expect(tRBracket)
		p.eatSign()
	default:
		p.propertyKey()
	}
	if p.eat(tQuestion); p.atSignature() {
		p.typeSignature()
	}
	if p.eat(tColon) {
		p.resultType()
	}
}

func (p *parser) atIndexSignature() bool {
	if p.tok != tLBracket {
		return false
	}
	name := p.peek()
	return name.tok == tIdent && p.peekAfter(name).tok == tColon
}

// parameterModifiers reads the words that make a constructor's parameter a property.
func (p *parser) parameterModifiers() (found bool) {
	for p.is("public") || p.is("private") || p.is("protected") || p.is("readonly") || p.is("override") {
		if after := p.peek().tok; after != tIdent && after != tLBrace && after != tLBracket {
			break
		}
		found = p.eat(tIdent)
	}
	return found
}
