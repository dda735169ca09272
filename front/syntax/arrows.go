package syntax

// tryArrow reads an arrow function that starts with "async", "(" or "<". If what is here is something
// else it returns nil, having read nothing.
func (p *parser) tryArrow(where place) Expr {
	start, first := p.pos(), p.lexeme
	async := first.tok == tIdent
	if async {
		if first = p.peek(); first.newline {
			return nil
		}
		if first.tok == tIdent && p.peekAfter(first).tok == tArrow {
			p.next()
			outer := p.await
			p.await = awaitIsReserved
			param := p.identifier()
			p.await = outer
			return p.arrowOfOneName(start, param, true, where)
		}
	}
	if !(first.tok == tLParen && p.mayOpenParameters(first) || p.ts && first.isOp(Less)) {
		return nil
	}
	f := Function{ExprBase: at(start), Kind: Arrow, Async: async}
	var arrow Expr
	ok, err := p.try(func() bool {
		outer := p.await
		if p.eatWord("async") {
			p.await = awaitIsOperator
		}
		p.signature(&f, nil)
		if p.await = outer; p.tok != tArrow {
			return false
		}
		if f.Result == nil || where&beforeColon == 0 {
			return true
		}
		// In "a ? (b) : c => d" the colon starts a result type only if the conditional has another.
		arrow = p.arrowBody(p.functions.add(f), where)
		return p.tok == tColon
	})
	switch {
	case err != nil && (p.furthest == nil || err.Pos > p.furthest.Pos):
		p.furthest = err
	case ok && arrow == nil:
		return p.arrowBody(p.functions.add(f), where)
	case ok:
		return arrow
	}
	return nil
}

// mayOpenParameters rules out most parenthesised expressions by the two tokens after the parenthesis.
func (p *parser) mayOpenParameters(paren lexeme) bool {
	switch first := p.peekAfter(paren); first.tok {
	case tRParen, tEllipsis, tLBracket, tLBrace:
		return true
	case tIdent, tThis:
		switch p.peekAfter(first).tok {
		case tComma, tRParen, tAssign:
			return true
		case tColon, tQuestion:
			return p.ts
		}
	}
	return false
}

func (p *parser) arrowOfOneName(start Pos, param *Ident, async bool, where place) Expr {
	p.checkAssignable(param)
	params := p.elements.slab.take(1)
	params[0].Target = param
	f := Function{ExprBase: at(start), Kind: Arrow, Async: async, SimpleParams: true, Params: params}
	return p.arrowBody(p.functions.add(f), where)
}

// arrowBody reads "=>" and what follows.
func (p *parser) arrowBody(f *Function, where place) Expr {
	if p.newline {
		p.fail(p.pos(), "A line break is not allowed before '=>'")
	}
	p.next()
	outer := p.enter(f)
	if p.tok == tLBrace {
		p.functionBody(f, nil)
	} else {
		start := StmtBase{p.pos()}
		f.Body = p.stmts.slab.take(1)
		f.Body[0] = p.returns.add(Return{StmtBase: start, Value: p.assignment(where)})
		f.Strict, f.End = p.strict, Pos(p.prevEnd)
	}
	p.context = outer
	return f
}
