package syntax

func (p *parser) leftHandSide() Expr {
	start := p.pos()
	return p.suffixes(start, p.primary(), true)
}

// suffixes reads the accesses, templates and, unless it is reading the callee of "new", calls that
// follow e.
func (p *parser) suffixes(start Pos, e Expr, calls bool) Expr {
	inChain := false
	for length := 1; ; length++ {
		optional := p.tok == tQuestionDot
		if optional {
			if !calls {
				p.fail(p.pos(), "Invalid optional chain from new expression")
			}
			inChain = true
			if p.next(); p.ts && p.atTypeArguments() {
				if p.typeArguments(); p.tok != tLParen {
					p.expected("'('")
				}
			}
		}
		switch {
		case p.tok == tLParen && calls:
			e = p.call(start, e, optional)
		case p.tok == tLBracket:
			index := &Index{ExprBase: at(start), Object: e, At: p.pos(), Optional: optional}
			index.Key = p.bracketed()
			e = index
		case p.tok == tTemplate:
			if inChain {
				p.fail(p.pos(), "Invalid tagged template on optional chain")
			}
			e = p.template(start, e)
		case optional || p.eat(tDot):
			e = p.member(start, e, optional)
		case p.ts && (!p.newline && p.eat(tNot) || p.atTypeArguments() && p.tryTypeArguments()):
		case inChain:
			return &OptionalChain{ExprBase: at(start), Chain: e}
		default:
			return e
		}
		p.checkChain(length)
	}
}

func (p *parser) bracketed() Expr {
	p.next()
	e := p.expression(anywhere)
	p.expect(tRBracket)
	return e
}

func (p *parser) member(start Pos, object Expr, optional bool) Expr {
	if p.tok == tPrivate {
		return &PrivateMember{ExprBase: at(start), Object: object, Name: p.privateName(), Optional: optional}
	}
	nameAt := p.pos()
	return p.members.add(Member{ExprBase: at(start), Object: object, Name: p.identifierName(), At: nameAt, Optional: optional})
}

func (p *parser) privateName() *PrivateName {
	name := &PrivateName{ExprBase: p.here(), Name: p.text}
	p.next()
	return name
}

func (p *parser) call(start Pos, callee Expr, optional bool) Expr {
	callAt := p.pos()
	switch callee := callee.(type) {
	case *Ident:
		if !callee.Parenthesized && !optional {
			callAt = callee.Start
		}
	case *Member:
		if !callee.Parenthesized && !optional && keyword(callee.Name) == tIdent {
			callAt = callee.At
		}
	}
	call := p.calls.add(Call{ExprBase: at(start), Callee: callee, Args: p.arguments(), At: callAt, Optional: optional})
	if len(call.Args) == 1 {
		p.noteRequest(call)
	}
	return p.observed(call)
}

func (p *parser) observed(e Expr) Expr {
	if p.options.Observe != nil {
		p.options.Observe(e)
	}
	return e
}

func (p *parser) arguments() []Expr {
	p.expect(tLParen)
	mark := p.exprs.mark()
	for more := !p.eat(tRParen); more; more = p.more(tRParen) {
		p.exprs.push(p.maybeSpread(anywhere))
	}
	return p.exprs.popFrom(mark)
}

func (p *parser) maybeSpread(where place) Expr {
	if start := p.here(); p.eat(tEllipsis) {
		return &Spread{ExprBase: start, Value: p.assignment(where)}
	}
	return p.assignment(where)
}

// metaProperty moves past the name that follows "new." or "import.".
func (p *parser) metaProperty(name string) bool {
	if !p.eat(tDot) {
		return false
	}
	p.expectWord(name)
	return true
}

func (p *parser) newExpression() Expr {
	start := p.here()
	if p.next(); p.metaProperty("target") {
		if !p.canNewTarget {
			p.fail(start.Start, "new.target expression is not allowed here")
		}
		return &NewTarget{ExprBase: start}
	}
	p.descend()
	calleeStart := p.pos()
	callee := p.primary()
	p.depth--
	switch callee.(type) {
	case *ImportCall, *SuperCall:
		if !callee.base().Parenthesized {
			p.fail(calleeStart, "Cannot use new with import() or super()")
		}
	}
	e := &New{ExprBase: start, Callee: p.suffixes(calleeStart, callee, false)}
	if p.tok == tLParen {
		e.Args = p.arguments()
	} else if p.tok == tQuestionDot {
		p.unexpected()
	}
	return e
}

func (p *parser) super() Expr {
	start := p.here()
	p.next()
	if p.tok == tLParen && p.canSuperCall {
		return &SuperCall{ExprBase: start, Args: p.arguments()}
	}
	if p.usesSuper == nil || p.tok != tDot && p.tok != tLBracket {
		p.fail(start.Start, "'super' keyword unexpected here")
	}
	*p.usesSuper = true
	dot := p.eat(tDot)
	e := &SuperMember{ExprBase: start, At: p.pos()}
	if dot {
		e.Key = p.newString(e.At, p.identifierName())
	} else {
		e.Key = p.bracketed()
	}
	return e
}

func (p *parser) importExpression() Expr {
	start := p.here()
	if p.next(); p.metaProperty("meta") {
		if p.options.Goal != Module {
			p.fail(start.Start, messageImportMeta)
		}
		return &ImportMeta{ExprBase: start}
	}
	p.expect(tLParen)
	call := &ImportCall{ExprBase: start, Specifier: p.assignment(anywhere)}
	if p.more(tRParen) {
		call.Options = p.assignment(anywhere)
		p.eat(tComma)
		p.expect(tRParen)
	}
	p.program.ImportCalls = append(p.program.ImportCalls, call)
	return call
}
