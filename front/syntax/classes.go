package syntax

import (
	"slices"
	"strconv"
)

// A classBuilder collects a class's members while they are read.
type classBuilder struct {
	*Class
	instance, static initializerBuilder
	paramProperties  []*Ident
	usesSuper        bool // a class has a scope whether or not it does
}

// An initializerBuilder collects the statements of InstanceInit or StaticInit.
type initializerBuilder struct{ methods, fields []Stmt }

func (c *classBuilder) initializer(static bool) *initializerBuilder {
	if static {
		return &c.static
	}
	return &c.instance
}

func (p *parser) classDeclaration(isDefault bool) {
	class := p.class(!isDefault)
	name := DefaultBinding
	namePos := class.Start
	if class.Self != nil {
		name, namePos = class.Self.Name, class.Self.Start
	}
	setName(class, "default")
	p.stmts.push(&ClassDecl{StmtBase: StmtBase{class.Start}, Name: p.newIdent(namePos, name), Class: class})
}

func (p *parser) class(needsName bool) *Class {
	p.descend()
	c := &classBuilder{Class: &Class{ExprBase: p.here()}}
	wasStrict := p.strict
	p.strict = true
	p.expect(tClass)
	if needsName || p.tok == tIdent && !(p.ts && p.is("implements")) {
		c.Self = p.bindingIdentifier()
		c.Name = c.Self.Name
	}
	if p.typeParameters(); p.eat(tExtends) {
		c.Extends = p.heritage()
	}
	if p.ts && p.eatWord("implements") {
		p.typeList()
	}
	for p.expect(tLBrace); p.tok != tRBrace; {
		if !p.eat(tSemicolon) {
			p.classElement(c)
		}
	}
	c.End, p.strict = Pos(p.end), wasStrict
	p.next()
	p.finishClass(c)
	p.depth--
	return c.Class
}

func (p *parser) heritage() Expr {
	outerCover := p.cover
	p.cover = coverError{}
	e := p.leftHandSide()
	p.failCover()
	if p.cover = outerCover; p.ts && p.atTypeArguments() {
		p.typeArguments()
	}
	return e
}

func (c *Class) constructorKind() FunctionKind {
	if c.Extends != nil {
		return DerivedConstructor
	}
	return BaseConstructor
}

func (p *parser) finishClass(c *classBuilder) {
	if c.Constructor == nil {
		c.Constructor = &Function{Kind: c.constructorKind(), Strict: true, SimpleParams: c.Extends == nil}
		if c.Extends != nil {
			const rest = "args"
			spread := &Spread{ExprBase: at(c.Start), Value: p.newIdent(c.Start, rest)}
			c.Constructor.Rest = p.newIdent(c.Start, rest)
			c.Constructor.Body = []Stmt{statementOf(&SuperCall{ExprBase: at(c.Start), Args: []Expr{spread}, Implicit: true})}
		}
	}
	if len(c.paramProperties) > 0 {
		p.addParameterProperties(c)
	}
	c.Constructor.Start, c.Constructor.End, c.Constructor.Name = c.Start, c.End, c.Name
	c.InstanceInit = c.instance.function(c.Class, "<instance_members_initializer>")
	c.StaticInit = c.static.function(c.Class, "<static_initializer>")
}

// function returns the finished initialiser, under the name that V8 shows in stack traces.
func (b *initializerBuilder) function(c *Class, name string) *Function {
	body := slices.Concat(b.methods, b.fields)
	if len(body) == 0 {
		return nil
	}
	return &Function{ExprBase: at(c.Start), End: c.End, Kind: Initializer, Strict: true, SimpleParams: true, Name: name, Body: body}
}

// classModifiers reads the words before a member. Erased members are abstract or only declared.
func (p *parser) classModifiers() (static, erased bool) {
	for p.tok == tIdent && !p.escaped {
		switch p.text {
		case "static":
			after := p.peek()
			if static || !(after.startsKey() || after.isOp(Mul) || after.tok == tLBrace) {
				return static, erased
			}
			static = true
		case "accessor":
			if !p.atModifier() {
				return static, erased
			}
			if !erased && !p.ambient {
				p.fail(p.pos(), messageDecorator)
			}
		case "abstract", "declare", "public", "private", "protected", "readonly", "override":
			if !p.ts || !p.atModifier() {
				return static, erased
			}
			erased = erased || p.text == "abstract" || p.text == "declare"
		default:
			return static, erased
		}
		p.next()
	}
	return static, erased
}

func (p *parser) classElement(c *classBuilder) {
	start := p.pos()
	static, erased := p.classModifiers()
	switch {
	case static && p.tok == tLBrace:
		p.staticBlock(c, start)
		return
	case p.ts && p.atIndexSignature():
		p.typeMember()
		p.semicolon()
		return
	}
	head := p.memberHead(true)
	if p.ts && !p.eat(tQuestion) && !p.newline {
		p.eat(tNot)
	}
	member := &ClassMember{At: head.start, Kind: head.kind, Static: static, Computed: head.computed, Key: head.key}
	if p.atSignature() {
		member.Kind = max(head.kind, PropertyMethod)
	}
	_, private := head.key.(*PrivateName)
	isConstructor := head.named("constructor") && !static && member.Kind != PropertyValue
	switch {
	case private && head.named("#constructor"), member.Kind == PropertyValue && head.named("constructor"):
		p.fail(head.key.Pos(), "Classes may not have a field named '%s'", keyName(head.key))
	case static && head.named("prototype") && !p.ambient:
		p.fail(head.key.Pos(), "Classes may not have a static property named 'prototype'")
	case isConstructor && head.kind != PropertyValue:
		p.fail(head.key.Pos(), "Class constructor may not be an accessor, a generator or async")
	case isConstructor:
		p.constructor(c, &head)
	case member.Kind == PropertyValue:
		p.field(c, member, erased)
	default:
		p.classMethod(c, member, &head)
	}
}

func (p *parser) constructor(c *classBuilder, head *memberHead) {
	var properties []*Ident
	f := p.method(head, c.constructorKind(), &c.usesSuper, &properties)
	switch {
	case f == nil:
		p.semicolon()
	case c.Constructor != nil:
		p.fail(head.start, "A class may only have one constructor")
	default:
		c.Constructor, c.paramProperties = f, properties
	}
}

func (p *parser) classMethod(c *classBuilder, member *ClassMember, head *memberHead) {
	if member.Func = p.method(head, Method, &c.usesSuper, nil); member.Func == nil {
		p.semicolon()
		return
	}
	if name, private := member.Key.(*PrivateName); private {
		key := *name
		b := c.initializer(member.Static)
		b.methods = append(b.methods, &FieldInit{StmtBase: StmtBase{member.At}, Member: member, Key: &key, Value: p.temp(member)})
	}
	c.Members = append(c.Members, member)
}

// temp gives a member its Temp, and returns a mention of it.
func (p *parser) temp(member *ClassMember) *Ident {
	member.Temp = p.newIdent(member.At, "*member"+strconv.Itoa(int(member.At))+"*")
	return p.newIdent(member.At, member.Temp.Name)
}

// enterInitializer is enter for a field's value or a static block.
func (p *parser) enterInitializer(c *classBuilder) context {
	outer := p.enter(&Function{Kind: Initializer})
	p.usesSuper, p.canReturn = &c.usesSuper, false
	return outer
}

func (p *parser) field(c *classBuilder, member *ClassMember, erased bool) {
	member.Hint = p.annotation()
	init := &FieldInit{StmtBase: StmtBase{member.At}, Member: member, Key: member.Key}
	if p.eat(tAssign) {
		outer := p.enterInitializer(c)
		init.Value = p.assignment(anywhere)
		p.context = outer
	}
	if p.semicolon(); erased {
		return
	}
	name, private := member.Key.(*PrivateName)
	if private {
		key := *name
		init.Key = &key
	}
	b := c.initializer(member.Static)
	if p.options.AssignFields && !private && !member.Computed {
		if init.Value != nil {
			b.fields = append(b.fields, p.assignProperty(&This{ExprBase: at(member.At)}, keyName(member.Key), init.Value))
		}
		return
	}
	if member.Computed {
		init.Key = p.temp(member)
	} else {
		setName(init.Value, keyName(member.Key))
	}
	b.fields = append(b.fields, init)
	c.Members = append(c.Members, member)
}

func (p *parser) staticBlock(c *classBuilder, start Pos) {
	outer := p.enterInitializer(c)
	p.await = awaitIsReserved
	f := &Function{ExprBase: at(start), Kind: Arrow, SimpleParams: true}
	p.functionBody(f, nil)
	p.context = outer
	c.static.fields = append(c.static.fields, statementOf(&Call{ExprBase: at(start), Callee: f, At: start}))
}
