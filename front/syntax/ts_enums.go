package syntax

import (
	"math"

	"quince/runtime/numeric"
)

func (p *parser) enum(parent *namespaceBuilder) {
	isConst := p.eat(tConst)
	p.next()
	n := p.openNamespace(p.bindingIdentifier(), parent)
	n.Const = isConst
	p.expect(tLBrace)
	var previous *String
	for more := !p.eat(tRBrace); more; more = p.more(tRBrace) {
		key, _ := p.propertyKey()
		name, ok := key.(*String)
		if !ok {
			p.fail(key.Pos(), "Computed property names are not allowed in enums")
		}
		var value Expr = &Number{ExprBase: name.ExprBase}
		if p.eat(tAssign) {
			value = p.assignment(anywhere)
		} else if previous != nil {
			value = &Binary{
				ExprBase: name.ExprBase, Op: Add, At: name.Start,
				Left: p.enumMember(n, previous), Right: &Number{ExprBase: name.ExprBase, Value: 1},
			}
		}
		p.defineEnumMember(n, name, value)
		previous = name
	}
	p.closeNamespace(n, true)
}

func (p *parser) enumMember(n *namespaceBuilder, name *String) Expr {
	return p.newMember(p.namespaceObject(n, name.Start), name.Value)
}

// defineEnumMember pushes E.name = value and, unless the value is a string, E[value] = "name".
func (p *parser) defineEnumMember(n *namespaceBuilder, name *String, value Expr) {
	n.Members[name.Value] = true
	constant, here := n.fold(value), name.ExprBase
	key := p.enumMember(n, name)
	if constant != nil {
		n.Constants[name.Value] = constant
		value, key = constant, constant
	}
	p.pushExpression(newAssign(p.enumMember(n, name), value))
	reverse := statementOf(newAssign(&Index{ExprBase: here, Object: p.namespaceObject(n, name.Start), Key: key, At: name.Start}, name))
	switch constant.(type) {
	case *Number:
		p.stmts.push(reverse)
	case nil:
		kind := &Unary{ExprBase: here, Op: TypeOf, Operand: p.enumMember(n, name)}
		test := &Binary{ExprBase: here, Op: StrictNotEq, At: name.Start, Left: kind, Right: p.newString(name.Start, "string")}
		p.stmts.push(&If{StmtBase: StmtBase{name.Start}, Test: test, Then: reverse})
	}
}

// fold returns the *Number or *String that e comes to, if it is made of literals and this enum's
// constant members. Anything else is left to run time, and gives nil.
func (n *namespaceBuilder) fold(e Expr) Expr {
	switch e := e.(type) {
	case *Number, *String:
		return e
	case *Template:
		if e.Tag == nil && len(e.Exprs) == 0 {
			return &String{ExprBase: e.ExprBase, Value: e.Parts[0].Cooked}
		}
	case *Ident:
		return n.Constants[e.Name]
	case *Member:
		if id, ok := e.Object.(*Ident); ok && (id.Name == n.name.Name && !n.Members[id.Name] || id.Name == "*"+n.name.Name+"*") {
			return n.Constants[e.Name]
		}
	case *Unary:
		if operand, ok := n.fold(e.Operand).(*Number); ok {
			return foldNumbers(e, e.Op, operand.Value, 0)
		}
	case *Binary:
		left, leftOK := n.fold(e.Left).(*Number)
		if right, ok := n.fold(e.Right).(*Number); ok && leftOK {
			return foldNumbers(e, e.Op, left.Value, right.Value)
		}
	}
	return nil
}

func foldNumbers(e Expr, op Op, x, y float64) Expr {
	a, b := numeric.ToInt32(x), numeric.ToInt32(y)
	switch op {
	case Plus:
	case Neg:
		x = -x
	case Add:
		x += y
	case Sub:
		x -= y
	case Mul:
		x *= y
	case Div:
		x /= y
	case Mod:
		x = math.Mod(x, y)
	case BitNot:
		x = float64(^a)
	case BitAnd:
		x = float64(a & b)
	case BitOr:
		x = float64(a | b)
	case BitXor:
		x = float64(a ^ b)
	case Shl:
		x = float64(a << (b & 31))
	case Shr:
		x = float64(a >> (b & 31))
	case UShr:
		x = float64(uint32(a) >> (b & 31))
	default:
		return nil
	}
	if math.IsNaN(x) {
		return nil // its bits would depend on the host
	}
	return &Number{ExprBase: at(e.Pos()), Value: x}
}
