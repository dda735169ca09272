package scope

import (
	"slices"

	"quince/front/syntax"
)

func (a *analyzer) hasArguments(f *Function) bool {
	return f.Node.Kind != syntax.Arrow && (f.Parent != nil || a.program.Goal == syntax.CommonJS)
}

// arguments gives f its arguments object.
func (a *analyzer) arguments(f *Function) *Binding {
	return a.hidden(&f.Arguments, f.Scope, "arguments", Arguments)
}

// operand walks what is called or deleted, which does more than read a property of its object.
func (a *analyzer) operand(slot *syntax.Expr) {
	first := a.nextRef()
	a.expr(slot)
	if _, isFunction := (*slot).(*syntax.Function); !isFunction && first < a.nextRef() {
		if m := &a.mentions[first]; m.access != nil && (*m.slot).(*syntax.Ident).Name == "arguments" {
			m.access = nil
		}
	}
}

// readsItem reports whether a mention only reads the length or an element of its object.
func (m *mention) readsItem() bool {
	if m.access == nil {
		return false
	}
	member, ok := (*m.access).(*syntax.Member)
	return !ok || member.Name == "length"
}

// AppliesArguments recognises f.apply(x, arguments).
func AppliesArguments(call *syntax.Call) bool {
	if member, ok := call.Callee.(*syntax.Member); !ok || member.Name != "apply" || len(call.Args) != 2 {
		return false
	}
	_, spreads := call.Args[0].(*syntax.Spread)
	name, ok := call.Args[1].(*syntax.Ident)
	return ok && name.Name == "arguments" && !spreads
}

// isOnlyApplied reports whether nothing can tell when an arguments object that is passed to apply is made.
func isOnlyApplied(m *mention, b *Binding) bool {
	f := b.Scope.Function
	return m.applied && b.Uses == 1 && (f.Node.Strict || !f.Node.SimpleParams ||
		!slices.ContainsFunc(f.Scope.Bindings, func(p *Binding) bool { return p.Kind == Param && (p.Uses > 0 || p.Reassigned) }))
}

// classifyArguments finds the arguments objects that need not exist, and those whose mapping to the
// parameters can be observed.
func (a *analyzer) classifyArguments() {
	for _, f := range a.Functions {
		if b := f.Arguments; b != nil {
			f.ArgumentsAreRead = !b.Captured && (f.Scope == f.Body || f.Body.Lookup(b.Name) == nil)
		}
	}
	for ref := range a.nextRef() {
		if use := &a.uses[ref]; use.Binding != nil && use.Binding.Kind == Arguments &&
			(use.ThroughWith || !a.mentions[ref].readsItem() && !isOnlyApplied(&a.mentions[ref], use.Binding)) {
			use.Binding.Scope.Function.ArgumentsAreRead = false
		}
	}
	for _, f := range a.Functions {
		if f.Arguments == nil || f.Node.Strict || !f.Node.SimpleParams {
			continue
		}
		f.MappedArguments = slices.ContainsFunc(f.Scope.Bindings, func(b *Binding) bool {
			return b.Kind == Param && (b.Reassigned || b.Uses > 0 && !f.ArgumentsAreRead)
		})
		f.ArgumentsAreRead = f.ArgumentsAreRead && !f.MappedArguments
		for _, b := range f.Scope.Bindings {
			if b.Kind == Param && f.MappedArguments {
				b.Captured, b.Reassigned = true, true
			}
		}
	}
}
