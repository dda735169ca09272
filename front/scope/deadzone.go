package scope

import (
	"math"

	"quince/front/syntax"
)

// Mentions are numbered in order of evaluation, and control only jumps back to a point where a
// scope's bindings are either all fresh or as they were. So a mention that comes after a binding's
// initialisation finds it alive, and so does one in a closure made there. A switch can jump forwards
// over a declaration, and so its bindings are known to be alive only to the end of their case.
//
// A function declaration is made when its scope is entered, but cannot run until something mentions it:
//
//	function area(r) { return pi * r * r }
//	const pi = 3.14
//	area(2) // the first mention comes after pi, so area needs no check
//
// So the mentions inside one are dated to the first mention of its name, where a mention inside
// another declaration has that one's date.

const never = syntax.Ref(math.MaxInt32)

func (a *analyzer) markDeadZones() {
	firstMention := a.firstMentions(false)
	inCycles := firstMention
	if len(a.program.Exports) > 0 {
		inCycles = a.firstMentions(true)
	}
	for ref := range a.nextRef() {
		use := &a.uses[ref]
		b := use.Binding
		if b == nil || a.mentions[ref].role > writes {
			continue
		}
		if b.Kind != Import && use.mayBeDead(ref, firstMention) {
			use.MaybeDead, b.NeedsDeadZone = true, true
		} else if b.Kind == Import || use.mayBeDead(ref, inCycles) {
			use.MaybeDead = true
			a.deadOnlyInCycles = append(a.deadOnlyInCycles, ref)
		}
	}
	a.markTopLevel()
}

// markTopLevel adds the bindings that need a dead zone only because of import cycles.
func (a *analyzer) markTopLevel() {
	mark := func(b *Binding) {
		if !b.NeedsDeadZone && b.aliveFrom > 0 && b.Kind != Import {
			b.NeedsDeadZone = true
			a.markedForCycles = append(a.markedForCycles, b)
		}
	}
	for _, ref := range a.deadOnlyInCycles {
		mark(a.uses[ref].Binding)
	}
	for _, b := range a.Top.Body.Bindings {
		if b.Exported {
			mark(b)
		}
	}
}

// AssumeRunsFirst removes the checks that matter only if another module can reach this one's exports
// before it has run to its end. That takes an import cycle that leads to it.
func (in *Info) AssumeRunsFirst() {
	for _, ref := range in.deadOnlyInCycles {
		in.uses[ref].MaybeDead = false
	}
	for _, b := range in.markedForCycles {
		b.NeedsDeadZone = false
	}
}

func (u *Use) mayBeDead(ref syntax.Ref, firstMention []syntax.Ref) bool {
	b := u.Binding
	if b.aliveFrom == 0 {
		return false
	}
	if declaration := u.enclosingDeclaration(); declaration != nil {
		return b.aliveUntil != never || firstMention[declaration.ID] < b.aliveFrom
	}
	return ref < b.aliveFrom || ref >= b.aliveUntil
}

// enclosingDeclaration returns the name of the outermost function between a use and its binding, if
// there is one and it is a declaration.
func (u *Use) enclosingDeclaration() (name *Binding) {
	for f := u.Scope.Function; f != u.Binding.Scope.Function; f = f.Parent {
		name = f.declaredAs
	}
	return name
}

// firstMentions dates each function declaration, by the ID of its binding.
func (a *analyzer) firstMentions(exportsEscapeAtOnce bool) []syntax.Ref {
	dates := make([]syntax.Ref, len(a.Bindings))
	mentionedIn := map[*Binding][]*Binding{}
	var direct []syntax.Ref
	for ref := range a.nextRef() {
		use := &a.uses[ref]
		if use.Binding == nil || use.Binding.Func == nil || a.mentions[ref].role > writes {
			continue
		}
		if declaration := use.enclosingDeclaration(); declaration != nil {
			mentionedIn[declaration] = append(mentionedIn[declaration], use.Binding)
		} else {
			direct = append(direct, ref)
		}
	}
	for i := range dates {
		dates[i] = never
	}
	var reach func(b *Binding, date syntax.Ref)
	reach = func(b *Binding, date syntax.Ref) {
		if dates[b.ID] == never {
			dates[b.ID] = date
			for _, other := range mentionedIn[b] {
				reach(other, date)
			}
		}
	}
	for _, b := range a.Bindings {
		// These can be reached without their names: a parameter through "arguments".
		if b.Func != nil && (b.Global || b.Kind == Param || b.Exported && exportsEscapeAtOnce) {
			reach(b, 0)
		}
	}
	for _, ref := range direct {
		reach(a.uses[ref].Binding, ref)
	}
	return dates
}
