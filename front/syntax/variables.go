package syntax

// atVariables reports whether a variable declaration starts here, and of which kind.
func (p *parser) atVariables(inFor bool) (DeclKind, bool) {
	switch {
	case p.tok == tVar:
		return Var, true
	case p.tok == tConst:
		return Const, true
	case p.is("let"):
		after := p.peek().tok
		return Let, after == tIdent || after == tLBracket || after == tLBrace
	case p.is("using"):
		name := p.peek()
		if inFor && name.is("of") {
			after := p.peekAfter(name).tok
			return Using, after == tAssign || after == tColon
		}
		return Using, name.tok == tIdent && !name.newline
	case p.await == awaitIsOperator && p.is("await"):
		if using := p.peek(); using.is("using") && !using.newline {
			name := p.peekAfter(using)
			return AwaitUsing, name.tok == tIdent && !name.newline
		}
	}
	return Var, false
}

func (p *parser) variableStatement(kind DeclKind) *VarDecl {
	decl := p.variables(kind, anywhere)
	p.checkInitialized(decl)
	p.semicolon()
	return decl
}

func (p *parser) variables(kind DeclKind, where place) *VarDecl {
	start := StmtBase{p.pos()}
	if kind == AwaitUsing {
		p.awaitKeyword()
	}
	p.next()
	mark := p.declarators.mark()
	for more := true; more; more = p.eat(tComma) {
		if kind >= Using && p.tok != tIdent {
			p.expected("a name")
		}
		decl := Declarator{Target: p.bindingTarget()}
		if kind != Var {
			BoundNames(decl.Target, func(id *Ident) {
				if id.Name == "let" {
					p.fail(id.Start, "let is disallowed as a lexically bound name")
				}
			})
		}
		if p.ts && !p.newline {
			p.eat(tNot)
		}
		decl.Hint = p.annotation()
		decl.Init = p.initializer(decl.Target, where)
		p.noteDeclarator(decl)
		p.declarators.push(decl)
	}
	return p.varDecls.add(VarDecl{StmtBase: start, Kind: kind, Decls: p.declarators.popFrom(mark)})
}

func (p *parser) checkInitialized(s *VarDecl) {
	for _, decl := range s.Decls {
		if _, isName := decl.Target.(*Ident); decl.Init == nil && (s.Kind >= Const || !isName) && !p.ambient {
			p.fail(decl.Target.Pos(), "Missing initializer in declaration")
		}
	}
}

func (p *parser) refuseUsing(where string) {
	if kind, ok := p.atVariables(false); ok && kind >= Using {
		p.fail(p.pos(), "A using declaration is not allowed %s", where)
	}
}
