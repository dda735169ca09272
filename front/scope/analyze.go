package scope

import (
	"slices"

	"quince/front/source"
	"quince/front/syntax"
)

// One walk, in order of evaluation, opens scopes, declares names and numbers each mention. Since
// declarations are hoisted, mentions are resolved only afterwards, and dead zones after that.

// Analyze binds the names of a program, once. Its error is a *source.Error.
func Analyze(program *syntax.Program) (*Info, error) {
	expected := len(program.File.Text)/24 + 8
	a := &analyzer{
		program:  program,
		mentions: make([]mention, 1, expected),
		free:     map[[2]int32]bool{},
		Info: &Info{
			uses:      make([]Use, 1, expected),
			scopes:    map[syntax.Node]*Scope{},
			functions: map[*syntax.Function]*Function{},
		},
	}
	a.Top = a.function(program.Body, nil, false)
	a.scope = a.Top.Body
	a.declareImports()
	a.checkVars()
	a.hoistBlockFunctions()
	a.resolveAll()
	a.classifyArguments()
	a.bindExports()
	if a.err != nil {
		return nil, a.err
	}
	if program.TypeScript {
		a.dropUnusedImports()
	}
	program.RequireCalls = slices.DeleteFunc(program.RequireCalls, func(call *syntax.Call) bool {
		return a.uses[syntax.Head(call).Ref].Scope == nil // it was in code that TypeScript erases
	})
	a.markDeadZones()
	return a.Info, nil
}

type analyzer struct {
	*Info
	program *syntax.Program
	err     *source.Error // the first in the file

	scope  *Scope
	inLoop bool

	mentions       []mention // parallel to uses
	nestedVars     []syntax.Ref
	blockFunctions []blockFunction
	aliases        []alias
	free           map[[2]int32]bool // function and binding IDs already in Free
	spareBindings  []Binding
}

// A role is what a mention does with its binding.
type role uint8

const (
	reads role = iota
	writes
	declares
	initializesVar // a declarator with a value, outside any loop
	writesVar      // one inside a loop
	erased         // part of a TypeScript alias that nothing is known to use
)

type mention struct {
	// slot holds the *Ident that is mentioned. It is nil when the binding was known at once.
	slot *syntax.Expr

	// access holds the expression that reads a property of it, if it might be a const enum or
	// an arguments object.
	access *syntax.Expr

	role    role
	applied bool // it is the list in f.apply(x, arguments), outside any loop
}

func (a *analyzer) errorf(pos syntax.Pos, format string, args ...any) {
	if a.err == nil || pos < a.err.Pos {
		a.err = a.program.File.Errorf(pos, format, args...)
	}
}

func (a *analyzer) nextRef() syntax.Ref { return syntax.Ref(len(a.uses)) }

// mentionName records a mention of the *Ident in slot, to be resolved later.
func (a *analyzer) mentionName(slot *syntax.Expr, r role) syntax.Ref {
	ref := a.mentionBinding(nil, r)
	a.mentions[ref].slot, (*slot).(*syntax.Ident).Ref = slot, ref
	return ref
}

func (a *analyzer) mentionBinding(b *Binding, r role) syntax.Ref {
	a.uses = append(a.uses, Use{Binding: b, Scope: a.scope})
	a.mentions = append(a.mentions, mention{role: r})
	return a.nextRef() - 1
}

// open enters a new scope for node. The caller leaves it with close.
func (a *analyzer) open(node syntax.Node) *Scope {
	a.scope = &Scope{Node: node, Parent: a.scope, Function: a.scope.Function, InLoop: a.inLoop}
	a.scopes[node] = a.scope
	return a.scope
}

func (a *analyzer) close() { a.scope = a.scope.Parent }

// maxSearched is the most bindings that a scope searches one by one.
const maxSearched = 8

// Lookup returns the binding of a name in this scope alone, or nil.
func (s *Scope) Lookup(name string) *Binding {
	if s.names != nil {
		return s.names[name]
	}
	for _, b := range s.Bindings {
		if b.Name == name {
			return b
		}
	}
	return nil
}

// add makes a binding that is initialised from the start of its scope.
func (a *analyzer) add(s *Scope, name string, kind Kind, pos syntax.Pos) *Binding {
	if len(a.spareBindings) == 0 {
		a.spareBindings = make([]Binding, min(len(a.Bindings)+8, 256))
	}
	b := &a.spareBindings[0]
	a.spareBindings = a.spareBindings[1:]
	*b = Binding{ID: len(a.Bindings), Name: name, Kind: kind, Pos: pos, Scope: s, aliveUntil: never}
	a.Bindings, s.Bindings = append(a.Bindings, b), append(s.Bindings, b)
	if s.names != nil {
		s.names[name] = b
	} else if len(s.Bindings) > maxSearched {
		s.names = make(map[string]*Binding, 2*maxSearched)
		for _, b := range s.Bindings {
			s.names[b.Name] = b
		}
	}
	return b
}

// hidden returns the binding in *slot, which it makes on first use.
func (a *analyzer) hidden(slot **Binding, s *Scope, name string, kind Kind) *Binding {
	if *slot == nil {
		*slot = a.add(s, name, kind, s.Node.Pos())
	}
	return *slot
}
