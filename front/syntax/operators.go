package syntax

// A place describes where an expression stands.
type place uint8

const (
	anywhere place = 0

	noIn         place = 1 << iota // in the head of a "for", where "in" ends the expression
	beforeColon                    // the middle of a conditional, where a colon may not start a result type
	maybePattern                   // inside a literal that may yet turn out to be a pattern
)

func (p *parser) expression(where place) Expr {
	first := p.assignment(where)
	if p.tok != tComma {
		return first
	}
	mark := p.exprs.mark()
	p.exprs.push(first)
	for p.eat(tComma) {
		p.exprs.push(p.assignment(where))
	}
	return &Sequence{ExprBase: at(first.Pos()), Exprs: p.exprs.popFrom(mark)}
}

func (p *parser) assignment(where place) Expr {
	p.descend()
	var e Expr
	switch {
	case p.generator && p.is("yield"):
		e = p.yield(where &^ maybePattern)
	case p.tok == tLParen || p.is("async") || p.ts && p.isOp(Less):
		e = p.tryArrow(where &^ maybePattern)
	}
	if e == nil {
		e = p.conditionalOrAssignment(where)
	}
	p.depth--
	return e
}

func (p *parser) conditionalOrAssignment(where place) Expr {
	start, outerCover := p.pos(), p.cover
	p.cover = coverError{}
	left := p.binary(0, where)
	if p.cover.kind != coverNone {
		switch {
		case !isBareLiteral(left) || p.tok != tAssign && where&maybePattern == 0:
			p.failCover()
		case p.tok != tAssign && outerCover.kind == coverNone:
			outerCover = p.cover
		}
	}
	p.cover = outerCover
	where &^= maybePattern

	switch p.tok {
	case tQuestion:
		p.next()
		then := p.assignment(beforeColon)
		p.expect(tColon)
		return &Conditional{ExprBase: at(start), Test: left, Then: then, Else: p.assignment(where)}
	case tArrow:
		param, ok := left.(*Ident)
		if !ok || param.Parenthesized {
			p.fail(start, "Malformed arrow function parameter list")
		}
		return p.arrowOfOneName(start, param, false, where)
	case tAssign, tOpAssign:
		op, opAt := p.op, p.pos()
		if op == Plain {
			left = p.toTarget(left)
		} else {
			p.checkSimpleTarget(left, op < And)
		}
		p.next()
		value := p.assignment(where)
		if op == Plain || op >= And {
			nameAfter(left, value)
		}
		return p.observed(p.assigns.add(Assign{ExprBase: at(start), Op: op, At: opAt, Target: left, Value: value}))
	}
	return left
}

func (p *parser) yield(where place) Expr {
	e := &Yield{ExprBase: p.here()}
	if p.inParams {
		p.fail(e.Start, "Yield expression not allowed in formal parameter")
	}
	if p.next(); p.newline {
		return e
	}
	if e.Delegate = p.eatOp(Mul); e.Delegate || p.startsExpression() {
		e.Value = p.assignment(where)
	}
	return e
}

func (p *parser) startsExpression() bool {
	switch p.tok {
	case tEOF, tRParen, tRBrace, tRBracket, tSemicolon, tComma, tColon, tDot, tEllipsis, tQuestion,
		tQuestionDot, tArrow, tAssign, tIn, tInstanceof, tExtends:
		return false
	case tOpAssign:
		return p.op == Div
	case tBinary:
		return p.op == Add || p.op == Sub || p.op == Div || p.op == Less
	}
	return true
}

// binary reads operators that bind more tightly than above.
func (p *parser) binary(above uint8, where place) Expr {
	start := p.pos()
	var left Expr
	if p.tok == tPrivate {
		if left = p.privateName(); p.tok != tIn || above >= precedenceRelational || where&noIn != 0 {
			p.fail(start, "A private name must follow '.' or come before 'in'")
		}
	} else {
		left = p.unary()
	}
	for length := 1; ; length++ {
		if p.isOp(Greater) {
			p.rescanGreater()
		}
		op := p.op
		switch {
		case p.tok == tBinary:
		case p.tok == tIn && where&noIn == 0:
			op = In
		case p.tok == tInstanceof:
			op = InstanceOf
		case p.ts && !p.newline && above < precedenceRelational && (p.is("as") || p.is("satisfies")):
			p.next()
			p.typ()
			continue
		default:
			return left
		}
		level, opAt := precedence[op], p.pos()
		if level <= above {
			return left
		}
		p.checkChain(length)
		p.next()
		if op == Pow {
			left = p.power(start, opAt, left, where)
			continue
		}
		right := p.binary(level, where)
		if op < And {
			left = p.binaries.add(Binary{ExprBase: at(start), Op: op, At: opAt, Left: left, Right: right})
			continue
		}
		if mixesCoalesce(op, left) || mixesCoalesce(op, right) {
			p.fail(opAt, "Cannot mix '??' with '&&' or '||' without parentheses")
		}
		left = p.logicals.add(Logical{ExprBase: at(start), Op: op, Left: left, Right: right})
	}
}

// power reads what follows "**", which groups to the right.
func (p *parser) power(start, opAt Pos, left Expr, where place) Expr {
	switch left.(type) {
	case *Unary, *Await:
		if !left.base().Parenthesized {
			p.fail(opAt, "A unary operator before '**' needs parentheses")
		}
	}
	p.descend()
	right := p.binary(precedencePower-1, where)
	p.depth--
	return &Binary{ExprBase: at(start), Op: Pow, At: opAt, Left: left, Right: right}
}

func mixesCoalesce(op Op, operand Expr) bool {
	inner, ok := operand.(*Logical)
	return ok && !inner.Parenthesized && (op == Coalesce) != (inner.Op == Coalesce)
}

var unaryOps = [tokenCount]Op{tNot: Not, tTilde: BitNot, tTypeof: TypeOf, tVoid: Void, tDelete: Delete}

func (p *parser) unary() Expr {
	p.descend()
	var e Expr
	switch start := p.pos(); {
	case unaryOps[p.tok] != Plain:
		e = p.prefixed(unaryOps[p.tok])
	case p.isOp(Sub):
		e = p.prefixed(Neg)
	case p.isOp(Add):
		e = p.prefixed(Plus)
	case p.tok == tIncrement || p.tok == tDecrement:
		op := p.updateOp()
		e = p.update(start, op, true, p.unary())
	case p.await == awaitIsOperator && p.is("await"):
		p.awaitKeyword()
		e = &Await{ExprBase: at(start), Value: p.unary()}
	case p.ts && p.isOp(Less):
		p.typeArguments() // the cast <T>x
		e = p.unary()
	default:
		if e = p.leftHandSide(); (p.tok == tIncrement || p.tok == tDecrement) && !p.newline {
			e = p.update(start, p.updateOp(), false, e)
		}
	}
	p.depth--
	return e
}

// awaitKeyword moves past the "await" of an expression, a loop or a declaration.
func (p *parser) awaitKeyword() {
	if p.inParams {
		p.fail(p.pos(), "Await expression not allowed in formal parameter")
	}
	p.function.Async = true // it is already, unless this is the top level of a module
	p.next()
}

func (p *parser) prefixed(op Op) Expr {
	start := p.here()
	p.next()
	operand := p.unary()
	if op == Delete {
		reference := operand
		if chain, ok := operand.(*OptionalChain); ok {
			reference = chain.Chain
		}
		switch reference.(type) {
		case *PrivateMember:
			p.fail(operand.Pos(), "Private fields can not be deleted")
		case *Ident:
			if p.strict {
				p.fail(operand.Pos(), "Delete of an unqualified identifier in strict mode")
			}
		}
	}
	return p.unaries.add(Unary{ExprBase: start, Op: op, Operand: operand})
}

func (p *parser) updateOp() Op {
	if p.eat(tIncrement) {
		return Add
	}
	p.next()
	return Sub
}

func (p *parser) update(start Pos, op Op, prefix bool, target Expr) Expr {
	p.checkSimpleTarget(target, true)
	return &Update{ExprBase: at(start), Op: op, Prefix: prefix, Target: target}
}
