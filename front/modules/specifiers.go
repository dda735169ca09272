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

// followCalls loads what require() and import() may ask for. Any function named like "require" counts,
// since UMD wrappers pass the real one around and ES modules make their own with createRequire.
func (l *loader) followCalls(m *Module) {
	follow := func(list *Dependencies, argument syntax.Expr, require bool) {
		for _, specifier := range m.possibleStrings(argument, maxConstantDepth) {
			if list.Find(specifier) == nil {
				target, failure := l.resolve(m, specifier, require)
				*list = append(*list, Dependency{specifier, target, failure, argument.Pos()})
			}
		}
	}
	for _, call := range m.Program.RequireCalls {
		if m.Info.Use(syntax.Head(call).Ref).Binding != nil {
			follow(&m.Requires, call.Args[0], true)
		}
	}
	for _, call := range m.Program.ImportCalls {
		follow(&m.ImportCalls, call.Specifier, false)
	}
	for _, call := range m.Program.ResolveCalls {
		if _, isMeta := call.Callee.(*syntax.Member).Object.(*syntax.ImportMeta); isMeta {
			m.ImportPaths = l.locate(m.ImportPaths, m, call.Args[0], false)
		} else {
			m.RequirePaths = l.locate(m.RequirePaths, m, call.Args[0], true)
		}
	}
}

// locate adds what exists of the things that an argument may name.
func (l *loader) locate(list []Resolution, from *Module, argument syntax.Expr, require bool) []Resolution {
	for _, specifier := range from.possibleStrings(argument, maxConstantDepth) {
		if isNodeBuiltin(specifier) {
			list = append(list, Resolution{Specifier: specifier})
		} else if at, failure := l.files.resolve(query{specifier, from.Path, require, from.typeScript}); failure == nil {
			list = append(list, Resolution{specifier, at.path, at.suffix})
		}
	}
	return list
}
