package scope

import (
	"maps"
	"slices"

	"quince/front/syntax"
)

// rewriteAsMember turns a mention of x into one of the parameter of namespace, followed by ".x".
func (a *analyzer) rewriteAsMember(m *mention, namespace *Function) *Binding {
	id := (*m.slot).(*syntax.Ident)
	param := namespace.Node.Params[0].Target.(*syntax.Ident)
	object := &syntax.Ident{ExprBase: id.ExprBase, Ref: id.Ref, Name: param.Name[1 : len(param.Name)-1]}
	*m.slot = &syntax.Member{ExprBase: id.ExprBase, Object: object, Name: id.Name, At: id.Start}
	a.program.RequireCalls = slices.DeleteFunc(a.program.RequireCalls, func(c *syntax.Call) bool { return &c.Callee == m.slot })
	*m = mention{role: reads}
	return a.uses[param.Ref].Binding
}

// inlineConstant replaces E.name or E["name"] by its value, if E is a const enum that knows it.
func inlineConstant(access *syntax.Expr, enum *syntax.Namespace) bool {
	if !enum.Const {
		return false
	}
	var value syntax.Expr
	switch e := (*access).(type) {
	case *syntax.Member:
		value = enum.Constants[e.Name]
	case *syntax.Index:
		if key, ok := e.Key.(*syntax.String); ok {
			value = enum.Constants[key.Value]
		}
	}
	if value != nil {
		*access = value
	}
	return value != nil
}

// An alias is "import x = value". Its value may name a type, so it is evaluated only if x is used.
type alias struct {
	decl       *syntax.VarDecl
	binding    *Binding
	first, end syntax.Ref // the mentions in its value
}

func (a *analyzer) deferAlias(decl *syntax.VarDecl, b *Binding, first syntax.Ref) {
	end := a.nextRef() - 1
	a.aliases = append(a.aliases, alias{decl, b, first, end})
	for ref := first; ref < end; ref++ {
		a.mentions[ref].role = erased
	}
}

// resolveAliases goes backwards, since an alias can be the only use of one before it.
func (a *analyzer) resolveAliases() {
	for _, alias := range slices.Backward(a.aliases) {
		used := alias.binding.Uses > 0 || alias.binding.Exported
		if !used {
			alias.decl.Decls = nil
		}
		for ref := alias.first; ref < alias.end; ref++ {
			if used {
				a.mentions[ref].role = reads
				a.resolve(ref)
			} else {
				a.uses[ref] = Use{}
			}
		}
	}
}

// exportsOnlyAType reports whether an exported name, bound to b if to anything, has no value. For
// "export default T" it also removes the declaration that would read T.
func (a *analyzer) exportsOnlyAType(name string, b *Binding) bool {
	if _, erased := a.program.TypeNames[name]; b == nil || name != syntax.DefaultBinding {
		return b == nil && erased
	}
	for _, s := range a.program.Body.Body {
		decl, ok := s.(*syntax.VarDecl)
		if !ok || decl.Start != b.Pos {
			continue
		}
		if id, ok := decl.Decls[0].Init.(*syntax.Ident); ok && a.uses[id.Ref].Binding == nil && a.program.TypeNames[id.Name] {
			decl.Decls = nil
			return true
		}
	}
	return false
}

// dropUnusedImports removes what may be types, and the modules that only those came from.
func (a *analyzer) dropUnusedImports() {
	needed := map[*syntax.Request]bool{}
	a.program.Imports = slices.DeleteFunc(a.program.Imports, func(entry *syntax.Import) bool {
		b := a.uses[entry.Local.Ref].Binding
		used := b != nil && (b.Uses > 0 || b.Exported)
		needed[entry.From] = needed[entry.From] || used
		return !used
	})
	a.Top.Body.remove(func(b *Binding) bool { return b.Kind == Import && b.Uses == 0 && !b.Exported })
	for _, e := range a.program.Exports {
		needed[e.From] = true
	}
	a.program.Requests = slices.DeleteFunc(a.program.Requests, func(r *syntax.Request) bool { return !r.Bare && !needed[r] })
}

func (s *Scope) remove(unwanted func(*Binding) bool) {
	s.Bindings = slices.DeleteFunc(s.Bindings, unwanted)
	maps.DeleteFunc(s.names, func(_ string, b *Binding) bool { return unwanted(b) })
}
