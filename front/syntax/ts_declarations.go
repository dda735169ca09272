package syntax

import "slices"

// typeScriptDeclaration reads a declaration that only TypeScript has, if one is here.
func (p *parser) typeScriptDeclaration(exportedFrom *namespaceBuilder) bool {
	if p.tok == tEnum || p.tok == tConst && p.peek().tok == tEnum {
		p.enum(exportedFrom)
		return true
	}
	if p.tok != tIdent || p.escaped {
		return false
	}
	switch p.text {
	case "type", "interface", "namespace", "module", "abstract", "declare", "global":
	default:
		return false
	}
	switch word, after := p.text, p.peek(); {
	case word == "global" && p.ambient && after.tok == tLBrace:
		p.namespace(nil)
	case after.newline:
		return false
	case word == "type" && after.tok == tIdent && (!after.is("as") || p.peekAfter(after).tok == tAssign):
		p.typeName()
		p.expect(tAssign)
		p.typ()
		p.semicolon()
	case word == "interface" && after.tok == tIdent:
		if p.typeName(); p.eat(tExtends) {
			p.typeList()
		}
		p.objectType()
	case (word == "namespace" || word == "module") && after.tok == tIdent && !after.is("as"),
		word == "module" && p.ambient && after.tok == tString:
		p.next()
		p.namespace(exportedFrom)
	case word == "abstract" && after.tok == tClass:
		p.next()
		p.classDeclaration(false)
	case word == "declare" && after.isName() && after.tok != tIn && after.tok != tInstanceof && !after.is("as"):
		p.ambientDeclaration(exportedFrom)
	default:
		return false
	}
	return true
}

// typeName reads the keyword, name and parameters of a type alias or an interface.
func (p *parser) typeName() {
	p.next()
	p.declareType(p.identifierName())
	p.typeParameters()
}

func (p *parser) declareType(name string) { p.declareErased(name, true) }

func (p *parser) declareErased(name string, isType bool) {
	if p.function.Kind != TopLevel {
		return
	}
	if p.program.TypeNames == nil {
		p.program.TypeNames = map[string]bool{}
	}
	if wasType, known := p.program.TypeNames[name]; wasType || !known {
		p.program.TypeNames[name] = isType
	}
}

// ambientDeclaration reads "declare" and a declaration, of which only the names are kept.
func (p *parser) ambientDeclaration(exportedFrom *namespaceBuilder) {
	wasAmbient, mark := p.ambient, p.stmts.mark()
	p.ambient = true
	p.next()
	isConstEnum := p.tok == tConst && p.peek().tok == tEnum
	if !p.declaration(exportedFrom) {
		p.unexpected()
	}
	p.ambient = wasAmbient
	if isConstEnum {
		return // nothing else will supply its values
	}
	for _, s := range p.stmts.popFrom(mark) {
		declaredNames(s, func(id *Ident) {
			if p.declareErased(id.Name, false); exportedFrom != nil {
				exportedFrom.Members[id.Name] = true
			}
		})
	}
}

// importAlias reads what follows "import" in: import x = require("m"), or import x = a.b.c.
func (p *parser) importAlias(start Pos, typeOnly, exported bool) {
	name := p.bindingIdentifier()
	p.expect(tAssign)
	erased := typeOnly || p.ambient
	if erased {
		p.declareType(name.Name)
	}
	isRequire := p.is("require") && p.peek().tok == tLParen
	if isRequire && p.options.Goal == Module && !erased {
		p.next()
		p.next()
		from := &Request{At: p.pos(), Specifier: p.stringLiteral().Value, Require: true}
		p.expect(tRParen)
		p.semicolon()
		p.program.Requests = append(p.program.Requests, from)
		p.program.Imports = append(p.program.Imports, &Import{At: start, From: from, Name: "default", Local: name})
		if exported {
			p.exportLocal(name.Name, name)
		}
		return
	}
	var value Expr = p.identifier()
	if isRequire {
		value = p.call(value.Pos(), value, false)
	}
	for !isRequire && p.eat(tDot) {
		value = p.newMember(value, p.identifierName())
	}
	decl := p.declareOne(Const, name, value)
	decl.Alias = !exported
	if p.semicolon(); !erased {
		p.stmts.push(decl)
	}
}

// exportAssignment reads the value of "export = value". In a module that is its default export.
func (p *parser) exportAssignment(start Pos) {
	if p.options.Goal == Module {
		p.defaultValue(start)
		p.exportLocal("default", p.newIdent(start, DefaultBinding))
		return
	}
	p.stmts.push(p.assignProperty(p.newIdent(start, "module"), "exports", p.assignment(anywhere)))
	p.semicolon()
}

func (p *parser) newMember(object Expr, name string) *Member {
	return &Member{ExprBase: at(object.Pos()), Object: object, Name: name, At: object.Pos()}
}

func newAssign(target Target, value Expr) *Assign {
	return &Assign{ExprBase: at(target.Pos()), At: target.Pos(), Target: target, Value: value}
}

// assignProperty returns the statement object.name = value.
func (p *parser) assignProperty(object Expr, name string, value Expr) Stmt {
	return statementOf(newAssign(p.newMember(object, name), value))
}

// addParameterProperties rewrites constructor(public x) as tsc does: x becomes the first field, and
// the constructor assigns it as soon as it has its "this".
func (p *parser) addParameterProperties(c *classBuilder) {
	var members []*ClassMember
	var fields, assignments []Stmt
	for _, param := range c.Constructor.Params {
		id, _ := param.Target.(*Ident)
		if !slices.Contains(c.paramProperties, id) {
			continue
		}
		member := &ClassMember{At: id.Start, Key: p.newString(id.Start, id.Name), Hint: param.Hint}
		members = append(members, member)
		fields = append(fields, &FieldInit{StmtBase: StmtBase{id.Start}, Member: member, Key: member.Key})
		assignments = append(assignments, p.assignProperty(&This{ExprBase: at(id.Start)}, id.Name, p.newIdent(id.Start, id.Name)))
	}
	if p.options.AssignFields {
		assignments, c.instance.fields = append(assignments, c.instance.fields...), nil
	} else {
		c.Members, c.instance.fields = append(members, c.Members...), append(fields, c.instance.fields...)
	}
	superAt := slices.IndexFunc(c.Constructor.Body, IsSuperCall)
	if superAt < 0 && c.Extends != nil {
		p.fail(c.Constructor.Start, "A constructor with parameter properties must call super() as a statement of its body")
	}
	c.Constructor.Body = slices.Insert(c.Constructor.Body, superAt+1, assignments...)
}
