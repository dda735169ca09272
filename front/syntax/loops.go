package syntax

func (p *parser) loopBody() Stmt {
	couldBreak, couldContinue := p.canBreak, p.canContinue
	p.canBreak, p.canContinue = true, true
	body := p.statement(false)
	p.canBreak, p.canContinue = couldBreak, couldContinue
	return body
}

func (p *parser) doWhile(start StmtBase) Stmt {
	p.next()
	s := &DoWhile{StmtBase: start, Body: p.loopBody()}
	p.expect(tWhile)
	s.Test = p.parenthesized()
	p.eat(tSemicolon)
	return s
}

func (p *parser) atInOrOf() bool { return p.tok == tIn || p.is("of") }

func (p *parser) forStatement(start StmtBase) Stmt {
	p.next()
	await := p.await == awaitIsOperator && p.is("await")
	if await {
		p.awaitKeyword()
	}
	p.expect(tLParen)
	var init Stmt
	if kind, ok := p.atVariables(true); ok {
		decl := p.variables(kind, noIn)
		if p.atInOrOf() {
			p.checkLoopVariable(decl)
			return p.forEach(&ForEach{StmtBase: start, Await: await, Decl: decl})
		}
		p.checkInitialized(decl)
		init = decl
	} else if p.tok != tSemicolon {
		head, isTarget := p.loopHead(await)
		if isTarget {
			return p.forEach(&ForEach{StmtBase: start, Await: await, Target: head})
		}
		init = statementOf(head)
	}
	if await {
		p.expected("'of'")
	}
	s := &For{StmtBase: start, Init: init}
	if p.expect(tSemicolon); p.tok != tSemicolon {
		s.Test = p.expression(anywhere)
	}
	if p.expect(tSemicolon); p.tok != tRParen {
		s.Update = p.expression(anywhere)
	}
	p.expect(tRParen)
	s.Body = p.loopBody()
	return s
}

// loopHead reads the expression that opens a "for", which is a target if "in" or "of" follows.
func (p *parser) loopHead(await bool) (e Expr, isTarget bool) {
	first, outerCover := p.lexeme, p.cover
	p.cover = coverError{}
	e = p.expression(noIn | maybePattern)
	if isTarget = p.atInOrOf(); isTarget {
		if p.tok != tIn && (first.is("let") || first.is("async") && p.prevEnd == first.end && !await) {
			p.fail(Pos(first.start), "The left-hand side of a for-of loop may not start with '%s'", first.text)
		}
		e = p.toTarget(e)
	} else {
		p.failCover()
	}
	p.cover = outerCover
	return e, isTarget
}

func (p *parser) checkLoopVariable(s *VarDecl) {
	decl := s.Decls[0]
	_, isName := decl.Target.(*Ident)
	switch {
	case len(s.Decls) > 1:
		p.fail(s.Start, "A for-in or for-of loop must have a single binding")
	case decl.Init != nil && (p.tok != tIn || s.Kind != Var || p.strict || !isName):
		p.fail(decl.Target.Pos(), "The variable of a for-in or for-of loop may not have an initializer")
	case s.Kind >= Using && p.tok == tIn:
		p.fail(s.Start, "A using declaration is not allowed in a for-in loop")
	}
}

// forEach reads from "in" or "of" on.
func (p *parser) forEach(s *ForEach) Stmt {
	if s.Of = s.Await || p.tok != tIn; s.Of {
		p.expectWord("of")
		s.Subject = p.assignment(anywhere)
	} else {
		p.next()
		s.Subject = p.expression(anywhere)
	}
	p.expect(tRParen)
	s.Body = p.loopBody()
	return s
}
