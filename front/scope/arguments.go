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

// classifyArguments finds the arguments objects that need not exist, and those whose mapping to the
// parameters can be observed.
func (a *analyzer) classifyArguments() {
	for _, f := range a.Functions {
		if b := f.Arguments; b != nil {
			f.ArgumentsAreRead = !b.Captured && (f.Scope == f.Body || f.Body.Lookup(b.Name) == nil)
		}
	}
	applied := map[*Function]bool{}
	for ref := range a.nextRef() {
		use := &a.uses[ref]
		switch {
		case use.Binding == nil || use.Binding.Kind != Arguments:
		case !use.ThroughWith && a.mentions[ref].applied && use.Binding.Uses == 1:
			applied[use.Binding.Scope.Function] = true
		case use.ThroughWith || !a.mentions[ref].readsItem():
			use.Binding.Scope.Function.ArgumentsAreRead = false
		}
	}
	for _, f := range a.Functions {
		if f.Arguments == nil || f.Node.Strict || !f.Node.SimpleParams {
			continue
		}
		reassigned := slices.ContainsFunc(f.Scope.Bindings, func(b *Binding) bool { return b.Kind == Param && b.Reassigned })
		used := slices.ContainsFunc(f.Scope.Bindings, func(b *Binding) bool { return b.Kind == Param && b.Uses > 0 })
		f.ArgumentsAreRead = f.ArgumentsAreRead && !reassigned
		f.MappedArguments = reassigned || used && (!f.ArgumentsAreRead || applied[f])
		for _, b := range f.Scope.Bindings {
			if b.Kind == Param && f.MappedArguments {
				b.Captured, b.Reassigned = true, true
			}
		}
	}
}
