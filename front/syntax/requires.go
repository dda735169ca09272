package syntax

// Finds the calls that may load or locate a module: those of a function named like "require", and those of one
// that createRequire has made, whatever its name.

import (
	"slices"
	"strings"
)

const createRequire = "createRequire"

// Head returns the name that a chain of calls, members and fallbacks starts with, or nil.
func Head(e Expr) *Ident {
	for {
		switch inner := e.(type) {
		case *Ident:
			return inner
		case *Call:
			e = inner.Callee
		case *Member:
			e = inner.Object
		case *Conditional:
			e = inner.Else
		default:
			return nil
		}
	}
}

func makesRequire(e Expr) bool {
	call, ok := e.(*Call)
	if !ok {
		return false
	}
	name, isName := call.Callee.(*Ident)
	member, isMember := call.Callee.(*Member)
	return isName && name.Name == createRequire || isMember && member.Name == createRequire && Head(member) != nil
}

// isRequire takes any name for a require function while its declaration may be still to come.
func (p *parser) isRequire(e Expr, declarationsMayFollow bool) bool {
	switch e := e.(type) {
	case *Ident: // bundlers write __require, and packages keep a nodeRequire from them
		return strings.HasSuffix(e.Name, "require") || strings.HasSuffix(e.Name, "Require") && e.Name != createRequire ||
			declarationsMayFollow || slices.Contains(p.requireNames, e.Name)
	case *Member:
		return e.Name == "require" && Head(e) != nil
	case *Conditional:
		return Head(e) != nil && (p.isRequire(e.Then, declarationsMayFollow) || p.isRequire(e.Else, declarationsMayFollow))
	}
	return makesRequire(e)
}

// noteRequest looks at a call with one argument.
func (p *parser) noteRequest(call *Call) {
	if p.isRequire(call.Callee, p.mentionsCreateRequire) {
		p.program.RequireCalls = append(p.program.RequireCalls, call)
	} else if member, ok := call.Callee.(*Member); ok && member.Name == "resolve" && p.resolves(member.Object, p.mentionsCreateRequire) {
		p.program.ResolveCalls = append(p.program.ResolveCalls, call)
	}
}

func (p *parser) resolves(e Expr, declarationsMayFollow bool) bool {
	_, isMeta := e.(*ImportMeta)
	return isMeta || p.isRequire(e, declarationsMayFollow)
}

func (p *parser) noteDeclarator(d Declarator) {
	if name, ok := d.Target.(*Ident); ok && makesRequire(d.Init) {
		p.requireNames = append(p.requireNames, name.Name)
	}
}

// settleRequests drops the calls of names that turned out to be no require functions.
func (p *parser) settleRequests() {
	p.program.RequireCalls = slices.DeleteFunc(p.program.RequireCalls, func(c *Call) bool { return !p.isRequire(c.Callee, false) })
	p.program.ResolveCalls = slices.DeleteFunc(p.program.ResolveCalls, func(c *Call) bool { return !p.resolves(c.Callee.(*Member).Object, false) })
}
