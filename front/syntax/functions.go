package syntax

func (p *parser) atAsyncFunction() bool {
	if !p.is("async") {
		return false
	}
	after := p.peek()
	return after.tok == tFunction && !after.newline
}

// atSignature reports whether parameters, or the type parameters before them, start here.
func (p *parser) atSignature() bool { return p.tok == tLParen || p.ts && p.isOp(Less) }

// enter makes the context that of a function's parameters and body, and returns the one to restore.
func (p *parser) enter(f *Function) context {
	outer := p.context
	if f.Kind != Arrow {
		p.usesSuper, p.canSuperCall = nil, f.Kind == DerivedConstructor
		p.canNewTarget, p.banArguments = true, f.Kind == Initializer
	}
	p.function, p.labels, p.namespaces = f, nil, nil
	p.generator, p.inParams, p.await = f.Generator, false, awaitIsName
	if f.Async {
		p.await = awaitIsOperator
	}
	p.canReturn, p.canBreak, p.canContinue = true, false, false
	return outer
}

// functionKeywords reads "async function *", of which only the middle is needed.
func (p *parser) functionKeywords() *Function {
	f := p.functions.add(Function{ExprBase: p.here()})
	f.Async = p.eatWord("async")
	p.expect(tFunction)
	f.Generator = p.eatOp(Mul)
	return f
}

func (p *parser) functionExpression() Expr {
	f := p.functionKeywords()
	outer := p.enter(f)
	if !p.atSignature() {
		f.Self = p.bindingIdentifier()
		f.Name = f.Self.Name
	}
	p.signature(f, nil)
	p.functionBody(f, f.Self)
	p.context = outer
	return f
}

// functionDeclaration pushes nothing for a TypeScript signature that has no body.
func (p *parser) functionDeclaration(isDefault bool) {
	f := p.functionKeywords()
	decl := &FunctionDecl{StmtBase: StmtBase{f.Start}, Func: f}
	if isDefault && p.atSignature() {
		decl.Name, f.Name = p.newIdent(f.Start, DefaultBinding), "default"
	} else {
		decl.Name = p.bindingIdentifier()
		f.Name = decl.Name.Name
	}
	outer := p.enter(f)
	p.signature(f, nil)
	hasBody := !p.ts || p.tok == tLBrace
	if hasBody {
		p.functionBody(f, decl.Name)
	} else {
		p.semicolon()
	}
	if p.context = outer; hasBody || p.ambient {
		p.stmts.push(decl)
	}
}

// method reads what follows a method's key. It returns nil for a TypeScript signature without a body.
func (p *parser) method(head *memberHead, kind FunctionKind, usesSuper *bool, paramProperties *[]*Ident) *Function {
	f := p.functions.add(Function{ExprBase: at(head.start), Kind: kind, Async: head.async, Generator: head.generator})
	prefix := ""
	switch head.kind {
	case PropertyGetter:
		f.Kind, prefix = Getter, "get "
	case PropertySetter:
		f.Kind, prefix = Setter, "set "
	}
	if !head.computed {
		f.Name = prefix + keyName(head.key)
	}
	outer := p.enter(f)
	p.usesSuper = usesSuper
	paramsAt := p.pos()
	p.signature(f, paramProperties)
	switch {
	case f.Kind == Getter && (len(f.Params) != 0 || f.Rest != nil):
		p.fail(paramsAt, "Getter must not have any formal parameters")
	case f.Kind == Setter && (len(f.Params) != 1 || f.Rest != nil):
		p.fail(paramsAt, "Setter must have exactly one formal parameter")
	case p.ts && p.tok != tLBrace:
		f = nil
	default:
		p.functionBody(f, nil)
	}
	p.context = outer
	return f
}

// signature reads type parameters, parameters and a result type. A constructor's parameter
// properties are added to properties, which is nil for other functions.
func (p *parser) signature(f *Function, properties *[]*Ident) {
	p.parameters(f, properties)
	if p.ts && p.eat(tColon) {
		f.Result = p.resultType()
	}
}

func (p *parser) parameters(f *Function, properties *[]*Ident) {
	p.typeParameters()
	p.expect(tLParen)
	wasInParams, mark := p.inParams, p.elements.mark()
	p.inParams, f.SimpleParams = true, true
	for more := !p.eat(tRParen); more; more = p.more(tRParen) {
		if p.eat(tEllipsis) {
			f.Rest, f.SimpleParams = p.bindingTarget(), false
			p.parameterType()
			p.closeAfterRest(tRParen)
			break
		}
		if p.ts && p.elements.mark() == mark && p.eat(tThis) {
			p.annotation()
			continue
		}
		isProperty := p.ts && properties != nil && p.parameterModifiers()
		param := Element{Target: p.bindingTarget(), Hint: p.parameterType()}
		param.Default = p.initializer(param.Target, anywhere)
		id, isName := param.Target.(*Ident)
		if isProperty {
			if !isName {
				p.fail(param.Target.Pos(), "A parameter property may not be declared using a binding pattern")
			}
			*properties = append(*properties, id)
		}
		f.SimpleParams = f.SimpleParams && isName && param.Default == nil
		p.elements.push(param)
	}
	f.Params, p.inParams = p.elements.popFrom(mark), wasInParams
}

// functionBody reads a body in braces. If it turns out to be strict, so must name and the parameters be.
func (p *parser) functionBody(f *Function, name *Ident) {
	p.expect(tLBrace)
	wasStrict, mark := p.strict, p.stmts.mark()
	if p.directives(f); p.strict && !wasStrict {
		check := func(id *Ident) {
			p.checkUnreserved(id.Start, id.Name)
			p.checkAssignable(id)
		}
		if name != nil && name.Name != "await" {
			check(name)
		}
		for _, param := range f.Params {
			BoundNames(param.Target, check)
		}
	}
	for p.tok != tRBrace {
		p.statementListItem()
	}
	f.Body, f.Strict, f.End = p.stmts.popFrom(mark), p.strict, Pos(p.end)
	p.next()
}

// directives reads the prologue of a body (ECMA-262 11.2.1). Directives leave no statement.
func (p *parser) directives(f *Function) {
	legacyAt := Pos(-1)
	for p.tok == tString {
		first := p.lexeme
		e := p.expression(anywhere)
		bare := p.prevEnd == first.end
		if p.semicolon(); !bare {
			p.pushExpression(e)
			return
		}
		if first.legacy {
			legacyAt = e.Pos()
		}
		if p.src[first.start+1:first.end-1] != "use strict" {
			continue
		}
		if !f.SimpleParams {
			p.fail(e.Pos(), "Illegal 'use strict' directive in function with non-simple parameter list")
		}
		if p.strict = true; legacyAt >= 0 {
			p.fail(legacyAt, messageLegacyOctal)
		}
	}
}
