package syntax

import "quince/runtime/numtext"

func (p *parser) newIdent(pos Pos, name string) *Ident {
	return p.idents.add(Ident{ExprBase: at(pos), Name: name})
}

func (p *parser) newString(pos Pos, value string) *String {
	return p.strings.add(String{ExprBase: at(pos), Value: value})
}

// identifier reads an IdentifierReference or a label.
func (p *parser) identifier() *Ident {
	if p.tok != tIdent {
		p.unexpected()
	}
	p.checkReference(&p.lexeme)
	id := p.newIdent(p.pos(), p.text)
	p.next()
	return id
}

func (p *parser) bindingIdentifier() *Ident {
	id := p.identifier()
	p.checkAssignable(id)
	return id
}

// identifierName reads any word, reserved or not.
func (p *parser) identifierName() string {
	if !p.isName() {
		p.expected("a name")
	}
	name := p.text
	p.next()
	return name
}

// checkReference applies the early errors of ECMA-262 13.1.1 to a word that names a variable.
func (p *parser) checkReference(word *lexeme) {
	pos := Pos(word.start)
	if word.tok != tIdent || word.escaped && keyword(word.text) != tIdent {
		p.fail(pos, "Unexpected reserved word '%s'", word.text)
	}
	p.checkUnreserved(pos, word.text)
}

func (p *parser) checkUnreserved(pos Pos, name string) {
	reserved := false
	switch name {
	case "await":
		reserved = p.await != awaitIsName || p.options.Goal == Module
	case "yield":
		reserved = p.strict || p.generator
	case "implements", "interface", "let", "package", "private", "protected", "public", "static":
		reserved = p.strict
	case "arguments":
		if p.banArguments {
			p.fail(pos, "'arguments' is not allowed in class field initializer or static initialization block")
		}
	}
	if reserved && !p.ambient {
		p.fail(pos, "Unexpected reserved word '%s'", name)
	}
}

// checkAssignable refuses the names that strict code may neither bind nor assign.
func (p *parser) checkAssignable(id *Ident) {
	if p.strict && (id.Name == "eval" || id.Name == "arguments") && !p.ambient {
		p.fail(id.Start, "Unexpected eval or arguments in strict mode")
	}
}

// nameAfter gives an anonymous function or class the name of the variable that receives it.
func nameAfter(target Target, value Expr) {
	if id, ok := target.(*Ident); ok && !id.Parenthesized {
		setName(value, id.Name)
	}
}

// setName is NamedEvaluation (ECMA-262 8.4.5). It does nothing to other expressions.
func setName(value Expr, name string) {
	if !IsAnonymousFunction(value) {
		return
	}
	switch value := value.(type) {
	case *Function:
		value.Name = name
	case *Class:
		value.Name, value.Constructor.Name = name, name
	}
}

// keyName returns the name of a key that is not computed.
func keyName(key Expr) string {
	if private, ok := key.(*PrivateName); ok {
		return private.Name
	}
	return key.(*String).Value
}

func numberText(value float64) string { return string(numtext.AppendNumber(nil, value)) }

// BoundNames calls visit for each variable that a binding target declares. The target may be nil.
func BoundNames(target Target, visit func(*Ident)) {
	switch target := target.(type) {
	case *Ident:
		visit(target)
	case *ArrayPattern:
		for _, element := range target.Elements {
			BoundNames(element.Target, visit)
		}
		BoundNames(target.Rest, visit)
	case *ObjectPattern:
		for _, property := range target.Properties {
			BoundNames(property.Target, visit)
		}
		BoundNames(target.Rest, visit)
	}
}

// declaredNames calls visit for each variable that a declaration binds.
func declaredNames(s Stmt, visit func(*Ident)) {
	switch s := s.(type) {
	case *VarDecl:
		for _, decl := range s.Decls {
			BoundNames(decl.Target, visit)
		}
	case *FunctionDecl:
		visit(s.Name)
	case *ClassDecl:
		visit(s.Name)
	}
}
