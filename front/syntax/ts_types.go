package syntax

// Types are read only to get past them, and to leave a Hint.

var (
	otherHint   = &Hint{Kind: HintOther}
	numberHint  = &Hint{Kind: HintNumber}
	stringHint  = &Hint{Kind: HintString}
	booleanHint = &Hint{Kind: HintBoolean}
	bigIntHint  = &Hint{Kind: HintBigInt}

	keywordHints = map[string]*Hint{
		"number": numberHint, "string": stringHint, "boolean": booleanHint, "bigint": bigIntHint,
		"any": otherHint, "unknown": otherHint, "never": otherHint, "object": otherHint,
		"symbol": otherHint, "undefined": otherHint,
	}
)

// annotation reads ": type" if it is there.
func (p *parser) annotation() *Hint {
	if p.ts && p.eat(tColon) {
		return p.typ()
	}
	return nil
}

// parameterType reads "?" and an annotation. An optional parameter may well be undefined.
func (p *parser) parameterType() *Hint {
	if p.ts && p.eat(tQuestion) {
		p.annotation()
		return otherHint
	}
	return p.annotation()
}

func (p *parser) typ() *Hint { return p.typeWith(true) }

func (p *parser) typeList() {
	for p.typ(); p.eat(tComma); {
		p.typ()
	}
}

// typeWith reads a type. In the "extends" clause of a conditional type it may not be conditional.
func (p *parser) typeWith(conditional bool) *Hint {
	p.descend()
	hint := p.unionType(conditional)
	if conditional && p.tok == tExtends && !p.newline {
		p.next()
		p.typeWith(false)
		if !p.eat(tQuestion) {
			p.expected("'?'")
		}
		p.typ()
		p.expect(tColon)
		p.typ()
		hint = otherHint
	}
	p.depth--
	return hint
}

// unionType reads unions and intersections, whose precedence makes no difference here.
func (p *parser) unionType(conditional bool) *Hint {
	p.eatOp(BitOr)
	p.eatOp(BitAnd)
	hint := p.operatorType(conditional)
	for p.eatOp(BitOr) || p.isOp(BitAnd) {
		if p.eatOp(BitAnd); p.operatorType(conditional) != hint {
			hint = otherHint
		}
	}
	return hint
}

func (p *parser) operatorType(conditional bool) *Hint {
	hint := (*Hint)(nil)
	for p.is("keyof") || p.is("readonly") || p.is("unique") && p.peek().is("symbol") {
		if !p.is("readonly") {
			hint = otherHint
		}
		p.next()
	}
	switch {
	case p.is("infer") && p.peek().tok == tIdent:
		p.inferType(conditional)
		return otherHint
	case p.atFunctionType():
		p.eatWord("abstract")
		p.eat(tNew)
		p.typeSignature()
		p.expect(tArrow)
		p.resultType()
		return otherHint
	}
	if operand := p.postfixType(); hint == nil {
		hint = operand
	}
	return hint
}

// inferType reads "infer T" and a constraint, unless that "extends" opens a conditional type.
func (p *parser) inferType(conditional bool) {
	p.next()
	if p.next(); p.tok == tExtends {
		p.try(func() bool {
			p.next()
			p.typeWith(false)
			return !conditional || p.tok != tQuestion
		})
	}
}

func (p *parser) atFunctionType() bool {
	switch {
	case p.tok == tNew || p.isOp(Less):
		return true
	case p.tok != tLParen:
		return p.is("abstract") && p.peek().tok == tNew
	}
	// A parenthesis opens parameters if what follows the first name or pattern could not go on a type.
	word := p.peek()
	switch word.tok {
	case tRParen, tEllipsis:
		return true
	case tLBrace, tLBracket:
		word = p.closingBracket(word)
	case tIdent, tThis:
	default:
		return false
	}
	after := p.peekAfter(word)
	return after.tok == tColon || after.tok == tComma || after.tok == tQuestion || after.tok == tAssign ||
		after.tok == tRParen && p.peekAfter(after).tok == tArrow
}

// closingBracket looks ahead for the end of what may be a pattern. A template is no part of one, and
// cannot be passed without parsing, so it stops there too.
func (p *parser) closingBracket(word lexeme) lexeme {
	for depth := 1; depth > 0 && word.tok != tEOF; {
		switch word = p.peekAfter(word); word.tok {
		case tLBrace, tLBracket:
			depth++
		case tRBrace, tRBracket:
			depth--
		case tTemplate:
			return lexeme{end: len(p.src)}
		}
	}
	return word
}

func (p *parser) postfixType() *Hint {
	hint := p.primaryType()
	for !p.newline && p.eat(tLBracket) {
		if p.tok == tRBracket {
			hint = &Hint{Kind: HintArray, Elem: hint}
		} else {
			p.typ()
			hint = otherHint
		}
		p.expect(tRBracket)
	}
	return hint
}

var literalHints = [tokenCount]*Hint{
	tNumber: numberHint, tString: stringHint, tBigInt: bigIntHint, tTrue: booleanHint, tFalse: booleanHint,
	tNull: otherHint, tVoid: otherHint, tThis: otherHint, tConst: otherHint,
}

func (p *parser) primaryType() *Hint {
	if p.eatOp(Sub) && p.tok != tNumber && p.tok != tBigInt {
		p.expected("a number")
	}
	if hint := literalHints[p.tok]; hint != nil {
		p.next()
		return hint
	}
	switch p.tok {
	case tIdent:
		return p.typeReference()
	case tLParen:
		p.next()
		hint := p.typ()
		p.expect(tRParen)
		return hint
	case tTemplate:
		p.templateParts(func(TemplatePart) {}, func() { p.typ() })
		return stringHint
	case tLBrace:
		p.objectType()
	case tLBracket:
		p.tupleType()
	case tTypeof, tImport:
		p.typeQuery()
	default:
		p.expected("a type")
	}
	return otherHint
}

func (p *parser) typeReference() *Hint {
	name := p.identifierName()
	if hint := keywordHints[name]; hint != nil && p.tok != tDot {
		return hint
	}
	for p.eat(tDot) {
		name = p.identifierName()
	}
	if p.atTypeArguments() && !p.newline {
		if first := p.typeArguments(); name == "Array" || name == "ReadonlyArray" {
			return &Hint{Kind: HintArray, Elem: first}
		}
	}
	return &Hint{Kind: HintNamed, Name: name}
}

// typeQuery reads typeof x.y, import("m").T or typeof import("m").
func (p *parser) typeQuery() {
	if p.eat(tTypeof); p.eat(tImport) {
		p.expect(tLParen)
		for more := true; more; more = p.more(tRParen) {
			p.typ()
		}
	} else {
		p.identifierName()
	}
	for p.eat(tDot) {
		if !p.eat(tPrivate) {
			p.identifierName()
		}
	}
	if p.atTypeArguments() && !p.newline {
		p.typeArguments()
	}
}

func (p *parser) tupleType() {
	p.next()
	for more := !p.eat(tRBracket); more; more = p.more(tRBracket) {
		if p.eat(tEllipsis); p.isName() {
			after := p.peek()
			if after.tok == tQuestion {
				after = p.peekAfter(after)
			}
			if after.tok == tColon {
				p.lexeme = p.peekAfter(after)
				p.eat(tEllipsis)
			}
		}
		p.typ()
		p.eat(tQuestion)
	}
}

// resultType reads a result, which may be "x is T", "asserts x" or "asserts x is T".
func (p *parser) resultType() *Hint {
	if p.tok != tIdent && p.tok != tThis {
		return p.typ()
	}
	switch after := p.peek(); {
	case after.newline:
	case after.is("is") && !(p.is("asserts") && p.peekAfter(after).is("is")):
		p.lexeme = p.peekAfter(after)
		p.typ()
		return booleanHint
	case p.is("asserts") && (after.tok == tIdent || after.tok == tThis):
		if p.lexeme = p.peekAfter(after); !p.newline && p.eatWord("is") {
			p.typ()
		}
		return otherHint
	}
	return p.typ()
}
