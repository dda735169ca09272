package syntax

func (p *parser) exportDeclaration(owner *namespaceBuilder) {
	start := p.pos()
	p.next()
	typeOnly := p.ts && p.is("type") && (p.peek().tok == tLBrace || p.peek().isOp(Mul)) && p.eat(tIdent)
	switch {
	case p.tok == tLBrace || p.isOp(Mul):
		if !typeOnly {
			p.requireModule(owner, start, messageExport)
		}
		p.exportList(typeOnly)
	case p.eat(tDefault):
		p.exportDefault(owner, start)
	case p.ts && p.eat(tAssign):
		p.exportAssignment(start)
	case p.ts && p.eatWord("as"):
		p.expectWord("namespace")
		p.identifierName()
		p.semicolon()
	default:
		p.exportVariables(owner, start)
	}
}

func (p *parser) addExport(e *Export) {
	if !p.ambient {
		p.program.Exports = append(p.program.Exports, e)
	}
}

func (p *parser) exportLocal(name string, local *Ident) {
	p.addExport(&Export{At: local.Start, Name: name, Local: p.newIdent(local.Start, local.Name)})
}

// exportList reads "export {...}" or "export *".
func (p *parser) exportList(typeOnly bool) {
	if start := p.pos(); p.eatOp(Mul) {
		e := &Export{At: start, Kind: ExportStar}
		if p.eatWord("as") {
			e.Kind, e.Name = ExportNamespace, p.exportName().text
		}
		p.expectWord("from")
		if e.From = p.request(!typeOnly); !typeOnly {
			p.addExport(e)
		}
		return
	}
	list := p.specifiers()
	var from *Request
	if p.eatWord("from") {
		from = p.request(!typeOnly)
	} else {
		p.semicolon()
	}
	for _, s := range list {
		switch e := (&Export{At: Pos(s.name.start), Name: s.alias.text}); {
		case typeOnly || s.typeOnly:
		case from != nil:
			e.Kind, e.From, e.Imported = ExportFrom, from, s.name.text
			p.addExport(e)
		default:
			e.Local = p.specifierVariable(&s.name)
			p.addExport(e)
		}
	}
}

func (p *parser) exportDefault(owner *namespaceBuilder, start Pos) {
	if p.ts && p.is("interface") && p.typeScriptDeclaration(nil) {
		return
	}
	p.requireModule(owner, start, messageExport)
	if p.ts && p.is("abstract") && p.peek().tok == tClass && !p.peek().newline {
		p.next()
	}
	mark := p.stmts.mark()
	switch {
	case p.tok == tFunction || p.atAsyncFunction():
		p.functionDeclaration(true)
	case p.tok == tClass:
		p.classDeclaration(true)
	default:
		p.defaultValue(start)
	}
	for _, s := range p.stmts.items[mark:] {
		declaredNames(s, func(id *Ident) { p.exportLocal("default", id) })
	}
}

// defaultValue reads an expression and declares DefaultBinding to hold it.
func (p *parser) defaultValue(start Pos) {
	value := p.assignment(anywhere)
	setName(value, "default")
	p.semicolon()
	p.stmts.push(p.declareOne(Const, p.newIdent(start, DefaultBinding), value))
}

func (p *parser) declareOne(kind DeclKind, name *Ident, value Expr) *VarDecl {
	return &VarDecl{StmtBase: StmtBase{name.Start}, Kind: kind, Decls: []Declarator{{Target: name, Init: value}}}
}

// exportVariables reads a declaration after "export".
func (p *parser) exportVariables(owner *namespaceBuilder, start Pos) {
	mark := p.stmts.mark()
	p.refuseUsing("in an export")
	if !p.ts {
		p.requireModule(nil, start, messageExport)
	}
	if p.ts && p.tok == tImport {
		p.importDeclaration(owner, true)
	} else if !p.declaration(owner) {
		p.unexpected()
	}
	if owner != nil {
		p.exportFromNamespace(owner, p.stmts.popFrom(mark))
		return
	}
	for _, s := range p.stmts.items[mark:] {
		p.requireModule(nil, start, messageExport)
		decl, _ := s.(*VarDecl)
		declaredNames(s, func(id *Ident) {
			if decl == nil || decl.Namespace == nil || !p.isExported(id.Name) {
				p.exportLocal(id.Name, id)
			}
		})
	}
}

func (p *parser) isExported(name string) bool {
	for _, e := range p.program.Exports {
		if e.Name == name && e.Local != nil && e.Local.Name == name {
			return true
		}
	}
	return false
}
