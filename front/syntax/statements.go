package syntax

// Functions that read a declaration push its statements on p.stmts, since a TypeScript declaration
// can become none or several. Those that read a plain statement return it.

type label struct {
	name   string
	body   int // where the labelled statement starts, past any further labels
	isLoop bool
}

func statementOf(e Expr) Stmt { return &ExprStmt{StmtBase: StmtBase{e.Pos()}, Expr: e} }

func (p *parser) pushExpression(e Expr) { p.stmts.push(statementOf(e)) }

func (p *parser) statementListItem() {
	if !p.eat(tSemicolon) && !p.declaration(nil) {
		p.stmts.push(p.statement(true))
	}
}

// declaration reads a declaration if one is here. When it is being exported from a namespace, that
// is exportedFrom.
func (p *parser) declaration(exportedFrom *namespaceBuilder) bool {
	p.descend()
	found := true
	switch {
	case p.tok == tFunction || p.atAsyncFunction():
		p.functionDeclaration(false)
	case p.tok == tClass:
		p.classDeclaration(false)
	case p.ts && p.typeScriptDeclaration(exportedFrom):
	default:
		var kind DeclKind
		if kind, found = p.atVariables(false); found {
			p.stmts.push(p.variableStatement(kind))
		}
	}
	p.depth--
	return found
}

// statement reads a Statement. A labelled function is one only inList, and not as a body.
func (p *parser) statement(inList bool) Stmt {
	p.descend()
	var s Stmt
	switch start := (StmtBase{p.pos()}); p.tok {
	case tLBrace:
		s = p.block()
	case tSemicolon:
		p.next()
		s = &Block{StmtBase: start}
	case tVar:
		s = p.variableStatement(Var)
	case tIf:
		s = p.ifStatement(start)
	case tFor:
		s = p.forStatement(start)
	case tWhile:
		p.next()
		s = &While{StmtBase: start, Test: p.parenthesized(), Body: p.loopBody()}
	case tDo:
		s = p.doWhile(start)
	case tReturn:
		s = p.returnStatement(start)
	case tBreak:
		s = &Break{StmtBase: start, Label: p.jumpTarget(p.canBreak)}
	case tContinue:
		s = &Continue{StmtBase: start, Label: p.jumpTarget(p.canContinue)}
	case tThrow:
		if p.next(); p.newline {
			p.fail(start.Start, "Illegal newline after throw")
		}
		s = &Throw{StmtBase: start, Value: p.expression(anywhere)}
		p.semicolon()
	case tTry:
		s = p.tryStatement(start)
	case tSwitch:
		s = p.switchStatement(start)
	case tWith:
		if p.strict {
			p.fail(start.Start, "Strict mode code may not include a with statement")
		}
		p.next()
		s = &With{StmtBase: start, Object: p.parenthesized(), Body: p.statement(false)}
	case tDebugger:
		p.next()
		p.semicolon()
		s = &Debugger{StmtBase: start}
	default:
		s = p.expressionOrLabeled(start, inList)
	}
	p.depth--
	return s
}

func (p *parser) expressionOrLabeled(start StmtBase, inList bool) Stmt {
	if !inList && (p.tok == tFunction || p.tok == tClass || p.tok == tConst || p.atAsyncFunction() ||
		p.is("let") && p.peek().tok == tLBracket) {
		p.fail(start.Start, "A declaration cannot appear in a single-statement context")
	}
	e := p.expression(anywhere)
	if id, ok := e.(*Ident); ok && !id.Parenthesized && p.eat(tColon) {
		return p.labeled(id, inList)
	}
	p.semicolon()
	return p.exprStmts.add(ExprStmt{StmtBase: start, Expr: e})
}

func (p *parser) labeled(name *Ident, inList bool) Stmt {
	isLoop := p.tok == tFor || p.tok == tWhile || p.tok == tDo
	for i := range p.labels {
		outer := &p.labels[i]
		if outer.name == name.Name {
			p.fail(name.Start, "Label '%s' has already been declared", name.Name)
		}
		if outer.body == int(name.Start) {
			outer.body, outer.isLoop = p.start, isLoop
		}
	}
	if p.tok == tFunction && inList {
		return p.legacyFunction() // nothing can jump to its label
	}
	p.labels = append(p.labels, label{name.Name, p.start, isLoop})
	body := p.statement(inList && p.tok == tIdent && p.peek().tok == tColon)
	p.labels = p.labels[:len(p.labels)-1]
	if _, ok := body.(*FunctionDecl); ok {
		return body
	}
	return &Labeled{StmtBase: StmtBase{name.Start}, Label: name.Name, Body: body}
}

// legacyFunction reads a declaration where only sloppy code may have one (Annex B.3.1 and B.3.3).
func (p *parser) legacyFunction() Stmt {
	start, mark := p.pos(), p.stmts.mark()
	if p.strict || p.peek().isOp(Mul) {
		p.fail(start, "This function can only be declared at top level or inside a block")
	}
	if p.functionDeclaration(false); p.stmts.mark() == mark {
		p.fail(start, "Function implementation is missing")
	}
	return p.stmts.popFrom(mark)[0]
}

// jumpTarget reads "break" or "continue" and its label. Without one it must be allowed.
func (p *parser) jumpTarget(allowed bool) string {
	start, jump, name := p.pos(), p.tok, ""
	if p.next(); !p.atStatementEnd() {
		name, allowed = p.identifier().Name, false
		for _, l := range p.labels {
			allowed = allowed || l.name == name && (l.isLoop || jump == tBreak)
		}
	}
	switch {
	case !allowed && name == "":
		p.fail(start, "Illegal %s statement", tokenText[jump])
	case !allowed:
		p.fail(start, "Illegal %s statement: no enclosing statement that it can reach has the label '%s'", tokenText[jump], name)
	}
	p.semicolon()
	return name
}

func (p *parser) block() *Block {
	start, mark, outer := StmtBase{p.pos()}, p.stmts.mark(), p.namespaces
	p.namespaces = nil
	for p.expect(tLBrace); !p.eat(tRBrace); {
		p.statementListItem()
	}
	p.namespaces = outer
	return p.blocks.add(Block{StmtBase: start, Body: p.stmts.popFrom(mark)})
}

func (p *parser) parenthesized() Expr {
	p.expect(tLParen)
	e := p.expression(anywhere)
	p.expect(tRParen)
	return e
}

func (p *parser) ifStatement(start StmtBase) Stmt {
	p.next()
	s := p.ifs.add(If{StmtBase: start, Test: p.parenthesized(), Then: p.branch()})
	if p.eat(tElse) {
		s.Else = p.branch()
	}
	return s
}

func (p *parser) branch() Stmt {
	if p.tok == tFunction {
		return &Block{StmtBase: StmtBase{p.pos()}, Body: []Stmt{p.legacyFunction()}}
	}
	return p.statement(false)
}

func (p *parser) returnStatement(start StmtBase) Stmt {
	if !p.canReturn {
		p.fail(start.Start, "Illegal return statement")
	}
	s := p.returns.add(Return{StmtBase: start})
	if p.next(); !p.atStatementEnd() {
		s.Value = p.expression(anywhere)
	}
	p.semicolon()
	return s
}

func (p *parser) tryStatement(start StmtBase) Stmt {
	p.next()
	s := &Try{StmtBase: start, Body: p.block()}
	if catchAt := p.pos(); p.eat(tCatch) {
		s.Catch = &Catch{StmtBase: StmtBase{catchAt}}
		if p.eat(tLParen) {
			s.Catch.Param = p.bindingTarget()
			p.annotation()
			p.expect(tRParen)
		}
		s.Catch.Body = p.block()
	}
	if p.eat(tFinally) {
		s.Finally = p.block()
	} else if s.Catch == nil {
		p.expected("'catch' or 'finally'")
	}
	return s
}

func (p *parser) switchStatement(start StmtBase) Stmt {
	p.next()
	s := &Switch{StmtBase: start, Subject: p.parenthesized()}
	couldBreak, outer, mark, hasDefault := p.canBreak, p.namespaces, p.cases.mark(), false
	p.canBreak, p.namespaces = true, nil
	for p.expect(tLBrace); !p.eat(tRBrace); {
		var c Case
		if p.tok == tDefault {
			if hasDefault {
				p.fail(p.pos(), "More than one default clause in switch statement")
			}
			hasDefault = p.eat(tDefault)
		} else {
			p.expect(tCase)
			c.Test = p.expression(beforeColon)
		}
		p.expect(tColon)
		c.Body = p.caseBody()
		p.cases.push(c)
	}
	s.Cases, p.canBreak, p.namespaces = p.cases.popFrom(mark), couldBreak, outer
	return s
}

func (p *parser) caseBody() []Stmt {
	mark := p.stmts.mark()
	for p.tok != tCase && p.tok != tDefault && p.tok != tRBrace {
		p.refuseUsing("directly in a case clause")
		p.statementListItem()
	}
	return p.stmts.popFrom(mark)
}
