package modules

import (
	"quince/front/scope"
	"quince/front/syntax"
)

// Limits on the search for the values of a specifier.
const (
	maxConstantDepth = 8
	maxSpecifiers    = 64
)

// possibleStrings returns the strings that e is seen to produce from literals, top-level constants,
// concatenation and choice. It may produce others too.
func (m *Module) possibleStrings(e syntax.Expr, depth int) []string {
	if depth--; depth < 0 {
		return nil
	}
	switch e := e.(type) {
	case *syntax.String:
		return []string{e.Value}
	case *syntax.Template:
		if e.Tag != nil {
			return nil
		}
		values := []string{e.Parts[0].Cooked}
		for i, inner := range e.Exprs {
			values = concatenations(concatenations(values, m.possibleStrings(inner, depth)), []string{e.Parts[i+1].Cooked})
		}
		return values
	case *syntax.Binary:
		if e.Op == syntax.Add {
			return concatenations(m.possibleStrings(e.Left, depth), m.possibleStrings(e.Right, depth))
		}
	case *syntax.Conditional:
		return append(m.possibleStrings(e.Then, depth), m.possibleStrings(e.Else, depth)...)
	case *syntax.Logical:
		return append(m.possibleStrings(e.Left, depth), m.possibleStrings(e.Right, depth)...)
	case *syntax.Ident:
		return m.possibleStrings(m.topLevelValue(m.Info.Use(e.Ref).Binding), depth)
	}
	return nil
}

func concatenations(lefts, rights []string) (joined []string) {
	for _, left := range lefts {
		for _, right := range rights {
			if len(joined) < maxSpecifiers {
				joined = append(joined, left+right)
			}
		}
	}
	return joined
}

// topLevelValue returns the initialiser of a variable that a top-level statement declares, or nil.
func (m *Module) topLevelValue(b *scope.Binding) syntax.Expr {
	if b == nil || b.Scope != m.Info.Top.Body {
		return nil
	}
	for _, s := range m.Program.Body.Body {
		if variables, ok := s.(*syntax.VarDecl); ok {
			for _, decl := range variables.Decls {
				if isName(decl.Target, b.Name) {
					return decl.Init
				}
			}
		}
	}
	return nil
}
