package syntax

import "slices"

// An enum or a namespace becomes a variable and a function that fills it:
//
//	namespace N { export let x = 1; export function f() { return x } }
//	var N = {}; (function (*N*) { x = 1; function f() { return x } *N*.f = f })(N)
//
// The parameter has a name that the program cannot write. front/scope then turns x into *N*.x, and
// drops the variable if the name is declared already, which is how declarations merge.

type namespaceBuilder struct {
	*Namespace
	name     *Ident
	function *Function
	parent   *namespaceBuilder // the namespace that exports this one, or nil
	outer    context
	mark     int
}

// namespaceObject returns a mention of the function's parameter.
func (p *parser) namespaceObject(n *namespaceBuilder, pos Pos) *Ident {
	return p.newIdent(pos, "*"+n.name.Name+"*")
}

func (p *parser) openNamespace(name *Ident, parent *namespaceBuilder) *namespaceBuilder {
	if p.namespaces == nil {
		p.namespaces = map[string]*Namespace{}
	}
	siblings := p.namespaces
	if parent != nil {
		siblings = parent.Nested
	}
	if siblings[name.Name] == nil {
		siblings[name.Name] = &Namespace{Members: map[string]bool{}, Nested: map[string]*Namespace{}, Constants: map[string]Expr{}}
	}
	n := &namespaceBuilder{Namespace: siblings[name.Name], name: name, parent: parent, mark: p.stmts.mark()}
	n.function = &Function{
		ExprBase: name.ExprBase, Strict: p.strict, SimpleParams: true, Namespace: n.Namespace,
		Params: []Element{{Target: p.namespaceObject(n, name.Start)}},
	}
	n.outer = p.enter(n.function)
	p.canReturn = false
	return n
}

// closeNamespace pushes the statements of a namespace, unless it held nothing but types.
func (p *parser) closeNamespace(n *namespaceBuilder, keepEmpty bool) {
	n.function.Body, n.function.End = p.stmts.popFrom(n.mark), Pos(p.prevEnd)
	p.context = n.outer
	pos, name := n.name.Start, n.name.Name
	hasValues := slices.ContainsFunc(n.function.Body, func(s Stmt) bool {
		decl, ok := s.(*VarDecl)
		return !ok || !decl.Alias
	})
	if !hasValues && len(n.Members) == 0 && !keepEmpty {
		p.declareType(name)
		return
	}
	var object Expr = &Object{ExprBase: at(pos)}
	if n.parent != nil {
		existing := func() Expr { return p.newMember(p.namespaceObject(n.parent, pos), name) }
		object = &Logical{ExprBase: at(pos), Op: Or, Left: existing(), Right: newAssign(existing(), object)}
	}
	decl := p.declareOne(Let, n.name, object)
	if decl.Namespace = n.Namespace; p.function.Kind == TopLevel && p.depth == 1 {
		decl.Kind = Var
	}
	p.stmts.push(decl)
	p.pushExpression(&Call{ExprBase: at(pos), Callee: n.function, Args: []Expr{p.newIdent(pos, name)}, At: pos})
}

// namespace reads from the name on. A.B is a namespace A that exports a namespace B.
func (p *parser) namespace(parent *namespaceBuilder) {
	var name *Ident
	if p.tok == tString {
		name = p.newIdent(p.pos(), `"`+p.stringLiteral().Value+`"`)
		if p.tok != tLBrace {
			p.semicolon()
			return
		}
	} else if parent != nil && p.ambient {
		name = p.newIdent(p.pos(), p.identifierName())
	} else {
		name = p.bindingIdentifier()
	}
	n := p.openNamespace(name, parent)
	if p.descend(); p.eat(tDot) {
		p.namespace(n)
		p.exportFromNamespace(n, p.stmts.popFrom(n.mark))
	} else {
		for p.expect(tLBrace); !p.eat(tRBrace); {
			p.moduleItem(n)
		}
	}
	p.depth--
	p.closeNamespace(n, false)
}

// exportFromNamespace pushes the statements of a declaration that n exports. Variables live only as
// properties; functions and classes are copied to one.
func (p *parser) exportFromNamespace(n *namespaceBuilder, statements []Stmt) {
	for _, s := range statements {
		declaredNames(s, func(id *Ident) { n.Members[id.Name] = true })
		switch decl, isVariables := s.(*VarDecl); {
		case !isVariables:
			p.stmts.push(s)
			declaredNames(s, func(id *Ident) {
				p.stmts.push(p.assignProperty(p.namespaceObject(n, id.Start), id.Name, p.newIdent(id.Start, id.Name)))
			})
		case decl.Namespace != nil:
			p.stmts.push(s)
		default:
			for _, d := range decl.Decls {
				if d.Init != nil {
					setName(d.Init, "")
					p.pushExpression(newAssign(d.Target, d.Init))
				}
			}
		}
	}
}
