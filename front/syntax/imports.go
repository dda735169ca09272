package syntax

import (
	"slices"
	"unicode/utf8"
)

// moduleItem reads a statement at the top level of the file, or of the namespace owner.
func (p *parser) moduleItem(owner *namespaceBuilder) {
	switch {
	case p.tok == tExport:
		p.exportDeclaration(owner)
	case p.tok == tImport && p.peek().tok != tLParen && p.peek().tok != tDot:
		p.importDeclaration(owner, false)
	default:
		if p.options.Goal == Script && owner == nil {
			p.refuseUsing("at the top level of a script")
		}
		p.statementListItem()
	}
}

// requireModule refuses an import or export of values outside the top level of a module.
func (p *parser) requireModule(owner *namespaceBuilder, pos Pos, message string) {
	switch {
	case p.ambient:
	case owner != nil:
		p.fail(pos, "This form of import or export is not allowed in a namespace")
	case p.options.Goal != Module:
		p.fail(pos, "%s", message)
	}
}

func (p *parser) importDeclaration(owner *namespaceBuilder, exported bool) {
	start := p.pos()
	p.next()
	typeOnly := p.ts && p.is("type") && p.atTypeOnlyImport() && p.eat(tIdent)
	if exported || p.ts && p.tok == tIdent && p.peek().tok == tAssign {
		p.importAlias(start, typeOnly, exported)
		return
	}
	if !typeOnly {
		p.requireModule(owner, start, messageImport)
	}
	if p.tok == tString {
		p.request(!typeOnly).Bare = true
		return
	}
	if p.is("defer") && p.peek().isOp(Mul) || p.is("source") && p.peek().tok == tIdent && !p.peek().is("from") {
		p.fail(p.pos(), "'import %s' is not supported", p.text)
	}
	imports := p.importClause()
	p.expectWord("from")
	from := p.request(!typeOnly)
	for _, entry := range imports {
		if entry.From = from; typeOnly {
			p.declareType(entry.Local.Name)
		} else if !p.ambient {
			p.program.Imports = append(p.program.Imports, entry)
		}
	}
}

// atTypeOnlyImport tells "import type X" from an import that is named "type".
func (p *parser) atTypeOnlyImport() bool {
	after := p.peek()
	if after.is("from") {
		return p.peekAfter(after).tok != tString
	}
	return after.tok == tIdent || after.tok == tLBrace || after.isOp(Mul)
}

func (p *parser) importClause() (imports []*Import) {
	if p.tok == tIdent {
		imports = append(imports, &Import{At: p.pos(), Name: "default", Local: p.bindingIdentifier()})
		if !p.eat(tComma) {
			return imports
		}
	}
	if start := p.pos(); p.eatOp(Mul) {
		p.expectWord("as")
		return append(imports, &Import{At: start, Namespace: true, Local: p.bindingIdentifier()})
	}
	for _, s := range p.specifiers() {
		if s.typeOnly {
			p.declareType(s.alias.text)
			continue
		}
		local := p.specifierVariable(&s.alias)
		p.checkAssignable(local)
		imports = append(imports, &Import{At: Pos(s.name.start), Name: s.name.text, Local: local})
	}
	return imports
}

// A specifier is "name as alias" in braces. Without "as" the two are the same token.
type specifier struct {
	name, alias lexeme
	typeOnly    bool
}

func (p *parser) specifiers() (list []specifier) {
	p.expect(tLBrace)
	for more := !p.eat(tRBrace); more; more = p.more(tRBrace) {
		words := []lexeme{p.exportName()}
		for len(words) < 4 && (p.isName() || p.tok == tString) {
			words = append(words, p.exportName())
		}
		// "type" and "as" are also names, so only the number of words tells what they are.
		typeOnly := p.ts && len(words)%2 == 0 && words[0].is("type")
		if typeOnly {
			words = words[1:]
		}
		if len(words) > 1 && (len(words) != 3 || !words[1].is("as")) {
			p.fail(Pos(words[1].start), "Expected ',', '}', or 'as' and one name")
		}
		list = append(list, specifier{words[0], words[len(words)-1], typeOnly})
	}
	return list
}

func (p *parser) specifierVariable(word *lexeme) *Ident {
	if word.tok == tString {
		p.fail(Pos(word.start), "A string cannot name a variable")
	}
	return p.shorthand(word)
}

// exportName reads a ModuleExportName: any word, or a string without lone surrogates.
func (p *parser) exportName() lexeme {
	word := p.lexeme
	if p.tok != tString {
		p.identifierName()
	} else if !utf8.ValidString(p.stringLiteral().Value) {
		p.fail(Pos(word.start), "Invalid module export name: contains unpaired surrogate")
	}
	return word
}

// request reads a specifier, its attributes and the end of the statement.
func (p *parser) request(load bool) *Request {
	r := &Request{At: p.pos(), Specifier: p.stringLiteral().Value, Bare: p.options.KeepImports}
	if p.eat(tWith) {
		p.expect(tLBrace)
		for more := !p.eat(tRBrace); more; more = p.more(tRBrace) {
			attribute := Attribute{At: p.pos(), Key: p.exportName().text}
			if slices.ContainsFunc(r.Attributes, func(a Attribute) bool { return a.Key == attribute.Key }) {
				p.fail(attribute.At, "Import attributes has duplicate key '%s'", attribute.Key)
			}
			p.expect(tColon)
			attribute.Value = p.stringLiteral().Value
			r.Attributes = append(r.Attributes, attribute)
		}
	}
	if p.semicolon(); load && !p.ambient {
		p.program.Requests = append(p.program.Requests, r)
	}
	return r
}
