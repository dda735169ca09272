package jslower

import (
	"strconv"
	"strings"

	"quince/front/syntax"
	"quince/runtime/numtext"
)

const intermediate = "(intermediate value)"

// Limits on a text, without which each call in a long chain would repeat all before it, and a method
// of a large literal the whole literal.
const (
	maxTextDepth  = 24
	maxTextLength = 1000
)

// sourceText returns the words in which V8's error messages refer to an expression.
func sourceText(e syntax.Expr) string {
	if name, ok := e.(*syntax.Ident); ok {
		return name.Name
	}
	var p printer
	p.expr(e)
	return p.String()
}

type printer struct {
	strings.Builder
	depth int
}

// print writes strings and expressions.
func (p *printer) print(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			p.WriteString(part)
		case syntax.Expr:
			p.expr(part)
		}
	}
}

func (p *printer) list(open string, items []syntax.Expr, separator, end string) {
	p.WriteString(open)
	for i, item := range items {
		if i > 0 {
			p.WriteString(separator)
		}
		if p.Len() > maxTextLength {
			p.WriteString("...")
			break
		}
		p.expr(item)
	}
	p.WriteString(end)
}

func (p *printer) link(object syntax.Expr, optional bool, plain string) {
	p.expr(object)
	if optional {
		plain = "?."
	}
	p.WriteString(plain)
}

func (p *printer) property(object syntax.Expr, optional bool, key syntax.Expr) {
	if name, ok := key.(*syntax.String); ok {
		p.link(object, optional, ".")
		p.WriteString(name.Value)
		return
	}
	p.link(object, optional, "")
	p.print("[", key, "]")
}

func (p *printer) expr(e syntax.Expr) {
	if p.depth++; p.depth > maxTextDepth {
		e = nil
	}
	switch e := e.(type) {
	case *syntax.Ident:
		p.WriteString(e.Name)
	case *syntax.PrivateName:
		p.WriteString(e.Name)
	case *syntax.This:
		p.WriteString("this")
	case *syntax.NewTarget:
		p.WriteString(".new.target")
	case *syntax.Null:
		p.WriteString("null")
	case *syntax.Boolean:
		p.WriteString(strconv.FormatBool(e.Value))
	case *syntax.Number:
		p.Write(numtext.AppendNumber(nil, e.Value))
	case *syntax.String:
		p.print(`"`, e.Value, `"`)
	case *syntax.RegExp:
		p.print("/", e.Pattern, "/", e.Flags)
	case *syntax.Template:
		switch {
		case e.Tag != nil:
			p.print(e.Tag, "(...)")
		case len(e.Exprs) == 0:
			p.print(`"`, e.Parts[0].Cooked, `"`)
		default:
			p.list("", e.Exprs, "", "")
		}
	case *syntax.Array:
		p.list("[", e.Elements, ",", "]")
	case *syntax.Object:
		p.print("{", strings.Repeat(intermediate, min(len(e.Properties), maxTextLength/len(intermediate))), "}")
	case *syntax.Spread:
		p.print("(...", e.Value, ")")
	case *syntax.Member:
		p.link(e.Object, e.Optional, ".")
		p.WriteString(e.Name)
	case *syntax.Index:
		p.property(e.Object, e.Optional, e.Key)
	case *syntax.PrivateMember:
		p.property(e.Object, e.Optional, e.Name)
	case *syntax.SuperMember:
		p.property(nil, false, e.Key)
	case *syntax.Call:
		p.expr(e.Callee)
		p.WriteString("(...)")
	case *syntax.OptionalChain:
		p.expr(e.Chain)
	case *syntax.Unary:
		if e.Op >= syntax.TypeOf {
			p.print("(", e.Op.String(), " ", e.Operand, ")")
		} else {
			p.print("(", e.Op.String(), e.Operand, ")")
		}
	case *syntax.Update:
		if op := strings.Repeat(e.Op.String(), 2); e.Prefix {
			p.print("(", op, e.Target, ")")
		} else {
			p.print("(", e.Target, op, ")")
		}
	case *syntax.Binary:
		p.print("(", e.Left, " ", e.Op.String(), " ", e.Right, ")")
	case *syntax.Logical:
		p.print("(", e.Left, " ", e.Op.String(), " ", e.Right, ")")
	case *syntax.Sequence:
		p.list("(", e.Exprs, " , ", ")")
	case *syntax.Assign:
		p.expr(e.Target)
	case *syntax.Conditional:
		p.WriteString(strings.Repeat(intermediate, 3))
	default:
		p.WriteString(intermediate)
	}
	p.depth--
}
