package scope

import "quince/front/syntax"

func (a *analyzer) resolveAll() {
	for ref := syntax.Ref(1); ref < a.nextRef(); ref++ {
		if a.mentions[ref].role != erased {
			a.resolve(ref)
		}
	}
}

// resolve finds the binding of a mention, and records in it what the mention does.
func (a *analyzer) resolve(ref syntax.Ref) {
	use, m := &a.uses[ref], &a.mentions[ref]
	if m.slot != nil {
		a.lookUp(use, m)
	}
	for _, object := range use.Withs() {
		object.Uses++
		a.capture(object, use.Scope.Function)
	}
	b := use.Binding
	if b == nil {
		return
	}
	if m.access != nil && b.namespace != nil && inlineConstant(m.access, b.namespace) {
		use.Binding = nil
		return
	}
	a.capture(b, use.Scope.Function)
	if loop, ok := b.Scope.Node.(*syntax.For); ok && m.slot != nil {
		inBody := (*m.slot).Pos() >= loop.Body.Pos()
		b.Scope.Entangled = b.Scope.Entangled || inBody && m.role == writes || !inBody && use.Scope.Function != b.Scope.Function
	}
	switch m.role {
	case reads:
		b.Uses++
	case writes:
		b.Uses++
		b.Reassigned = b.Reassigned || b.Kind != Const && b.Kind != Import && b.Kind != SelfName
	case writesVar:
		b.Reassigned = true
	case initializesVar:
		b.Reassigned = b.Reassigned || b.initialized || b.Kind != Var
		b.initialized = true
	}
}

func (a *analyzer) lookUp(use *Use, m *mention) {
	id := (*m.slot).(*syntax.Ident)
	for s := use.Scope; s != nil; s = s.Parent {
		if use.Binding = s.Lookup(id.Name); use.Binding != nil {
			return
		}
		use.ThroughWith = use.ThroughWith || s.WithObject != nil
		f := s.Function
		switch {
		case s != f.Scope:
			continue
		case id.Name == "arguments" && a.hasArguments(f):
			use.Binding = a.arguments(f)
		case f.Node.Self != nil && f.Node.Self.Name == id.Name:
			use.Binding = a.hidden(&f.Self, s, id.Name, SelfName)
			f.Self.Func, f.Self.Pos = f.Node, f.Node.Self.Start
		case f.Node.Namespace != nil && f.Node.Namespace.Members[id.Name]:
			use.Binding = a.rewriteAsMember(m, f)
		default:
			continue
		}
		return
	}
}

// capture records that f mentions b.
func (a *analyzer) capture(b *Binding, f *Function) {
	owner := b.Scope.Function
	if f == owner {
		return
	}
	b.Captured = true
	for ; f != owner; f = f.Parent {
		if b.Scope == a.Top.Body {
			if f.UsesTopLevel {
				return
			}
			f.UsesTopLevel = true
			continue
		}
		key := [2]int32{int32(f.ID), int32(b.ID)}
		if a.free[key] {
			return
		}
		a.free[key], f.Free = true, append(f.Free, b)
	}
}

func (a *analyzer) declareImports() {
	for _, entry := range a.program.Imports {
		if local := a.scope.Lookup(entry.Local.Name); a.program.TypeScript && local != nil && local.Kind != Import {
			continue // it can only have been a type
		}
		a.declare(entry.Local, Import).Import = entry
	}
}

// bindExports also resolves TypeScript's aliases, since an export may be the only use of one.
func (a *analyzer) bindExports() {
	seen := map[string]bool{}
	var kept []*syntax.Export
	for _, e := range a.program.Exports {
		if e.Kind == syntax.ExportLocal {
			b := a.scope.Lookup(e.Local.Name)
			if a.exportsOnlyAType(e.Local.Name, b) {
				continue
			}
			if b == nil {
				a.errorf(e.At, "Export '%s' is not defined in module", e.Local.Name)
				continue
			}
			b.Exported, e.Local.Ref = true, a.mentionBinding(b, declares)
		}
		if e.Kind != syntax.ExportStar {
			if seen[e.Name] {
				a.errorf(e.At, "Duplicate export of '%s'", e.Name)
			}
			seen[e.Name] = true
		}
		kept = append(kept, e)
	}
	a.program.Exports = kept
	a.resolveAliases()
}
