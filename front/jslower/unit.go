package jslower

import (
	"cmp"
	"slices"
	"strings"

	"quince/front/modules"
	"quince/front/scope"
	"quince/front/source"
	"quince/front/syntax"
	"quince/obj"
	"quince/runtime/layout"
	"quince/ssa"
)

// A unit is one analysed file, with a place chosen for each binding. Once it is laid out, its
// functions can be lowered in any order and at the same time.
type unit struct {
	*program
	module *modules.Module // for text that was given to Function, the module that gave it
	file   *source.File
	tree   *syntax.Program // nil for JSON and for a built-in module, as is info
	info   *scope.Info
	url    string // how stack traces name it

	functions []function               // by scope.Function.ID
	records   map[*scope.Scope]*record // of the scopes that have shared bindings
	variables []*ssa.Variable          // by scope.Binding.ID; nil for a binding that is a local
	locals    []ssa.Local              // by scope.Binding.ID; each belongs to the function that declares it

	link
	libraryUnit
}

// A function is one JavaScript function and what lowering it gave.
type function struct {
	unit  *unit
	info  *scope.Function
	code  *ssa.Func
	outer *record // the innermost record that it needs: what its closures hold
	output
}

// A record is the run-time form of a scope's shared bindings.
type record struct {
	*ssa.Scope
	source *scope.Scope
	depth  int
	parent *record   // nil unless some closure reaches further out through this record
	local  ssa.Local // holds it in its own function
}

func (p *program) moduleUnit(m *modules.Module) *unit {
	if m.Program == nil {
		return &unit{program: p, module: m, file: cmp.Or(m.File, p.graph.Entry.File)}
	}
	u := newUnit(p, m, m.Program, m.Info)
	if m.Format == modules.ESM {
		u.url = fileURL(m.Path)
	}
	return u
}

func newUnit(p *program, m *modules.Module, tree *syntax.Program, info *scope.Info) *unit {
	u := &unit{
		program: p, module: m, file: tree.File, tree: tree, info: info, url: tree.File.Path,
		functions: make([]function, len(info.Functions)),
		records:   map[*scope.Scope]*record{},
		variables: make([]*ssa.Variable, len(info.Bindings)),
		locals:    make([]ssa.Local, len(info.Bindings)),
	}
	for i, f := range info.Functions {
		u.functions[i] = function{unit: u, info: f, code: ssa.NewFunc("")}
	}
	u.placeBindings()
	u.chainRecords()
	return u
}

func (u *unit) function(node *syntax.Function) *function {
	return &u.functions[u.info.Function(node).ID]
}

func (u *unit) body() *ssa.Func { return u.functions[u.info.Top.ID].code }

func (u *unit) runsOnce(f *scope.Function) bool {
	return f == u.info.Top && !((u.reloads || u.retried[u.module]) && u.tree.Goal == syntax.CommonJS)
}

// maxLocals is how many bindings of one scope are locals. Each that is live costs time at every call and every block.
const maxLocals = 500

// placeBindings gives a variable to each binding that another function or module can reach, and to those past maxLocals.
func (u *unit) placeBindings() {
	locals := map[*scope.Scope]int{}
	for _, b := range u.info.Bindings {
		if b.Global || b.Kind == scope.Import {
			continue
		}
		if !b.Captured && !b.Exported {
			if len(b.Scope.Bindings) <= maxLocals {
				continue
			}
			if locals[b.Scope]++; locals[b.Scope] <= maxLocals {
				continue
			}
		}
		r := u.records[b.Scope]
		if r == nil {
			owner := b.Scope.Function
			r = &record{source: b.Scope, Scope: &ssa.Scope{
				Owner:  u.functions[owner.ID].code,
				Static: u.runsOnce(owner) && !b.Scope.InLoop,
			}}
			for s := b.Scope; s != nil; s = s.Parent {
				r.depth++
			}
			u.records[b.Scope] = r
		}
		// Only a "var" can be read before it is written, except by a check of the dead zone.
		initial := layout.Hole
		if b.Kind == scope.Var {
			initial = layout.Undefined
		}
		u.variables[b.ID] = r.NewVar(b.Name, initial)
		u.variables[b.ID].Surplus = !b.Captured && !b.Exported
	}
}

// chainRecords decides what each closure holds, and links only the records that some closure walks
// through, so that a closure keeps as little alive as it can.
func (u *unit) chainRecords() {
	for i := range u.functions {
		f := &u.functions[i]
		var outermost *record
		need := func(r *record) {
			if r == nil || r.Static {
				return
			}
			if f.outer == nil || r.depth > f.outer.depth {
				f.outer = r
			}
			if outermost == nil || r.depth < outermost.depth {
				outermost = r
			}
		}
		for _, b := range f.info.Free {
			need(u.records[b.Scope])
		}
		if f.info.UsesTopLevel {
			need(u.records[u.info.Top.Body])
		}
		for r := f.outer; r != outermost; r = r.parent {
			if r.parent == nil {
				r.parent = u.enclosingRecord(r.source)
			}
		}
	}
}

// enclosingRecord returns the nearest record outside s that the function of s has at hand.
func (u *unit) enclosingRecord(s *scope.Scope) *record {
	for t := s.Parent; t != nil && t.Function == s.Function; t = t.Parent {
		if r := u.records[t]; r != nil && !r.Static {
			return r
		}
	}
	return u.functions[s.Function.ID].outer
}

// describe names the unit's functions and static variables, and fills in what is known of each function.
func (u *unit) describe(names *symbols) {
	const kind = "module:"
	u.stem = strings.TrimPrefix(names.unique(kind+names.prefix+fileStem(u.module.Path)), kind)
	for i := range u.functions {
		f := &u.functions[i]
		node, shown := f.info.Node, shownName(f.info)
		f.code.Origin = ssa.Origin{Function: shown, File: u.marked(u.url)}
		f.code.JS = &ssa.JSFunc{
			Name: node.Name, Length: int32(node.Length()), Flags: functionFlags(node),
			Source: "source:" + u.stem, Start: int32(node.Start), End: int32(node.End), Once: u.runsOnce(f.info), Path: u.file.Path,
		}
		if u.inLibrary {
			f.code.JS.Source, f.code.JS.Path = "", u.url
		}
		if f.info == u.info.Top {
			if f.code.Name = kind + u.stem; u.tree.Goal == syntax.CommonJS {
				f.code.Origin.Function = "Object.<anonymous>"
			}
			continue
		}
		f.code.Name = names.function(shown)
		f.code.JS.Parent = u.functions[f.info.Parent.ID].code
	}
	for _, v := range u.variables {
		if v != nil && v.Scope.Static {
			v.Name = names.unique(names.prefix + "var:" + v.Name)
		}
	}
}

// collect gathers the unit's lowered functions and its text.
func (u *unit) collect(all *output) {
	for i := range u.functions {
		all.funcs = append(all.funcs, u.functions[i].code)
		all.add(&u.functions[i].output)
	}
	if u.tree != nil && !u.inLibrary {
		all.data = append(all.data, &obj.Symbol{Name: "source:" + u.stem, Section: obj.ReadOnly, Align: 1, Bytes: []byte(u.file.Text)})
	}
}

// shownName returns the name of a function in a stack trace.
func shownName(f *scope.Function) string {
	node := f.Node
	switch node.Kind {
	case syntax.BaseConstructor, syntax.DerivedConstructor:
		if node.Name == "" {
			return "new <anonymous>"
		}
		return "new " + node.Name
	case syntax.Method, syntax.Initializer:
		class, ok := f.Scope.Parent.Node.(*syntax.Class)
		switch {
		case !ok && node.Name != "":
			return "Object." + node.Name
		case !ok:
		case node == class.InstanceInit:
			return "<instance_members_initializer>"
		case node == class.StaticInit:
			return "<static_initializer>"
		case class.Name != "" && node.Name != "" &&
			slices.ContainsFunc(class.Members, func(m *syntax.ClassMember) bool { return m.Func == node }):
			return class.Name + "." + node.Name
		}
	case syntax.TopLevel:
		return ""
	}
	return node.Name
}

func functionFlags(f *syntax.Function) layout.FunctionFlags {
	var flags layout.FunctionFlags
	switch f.Kind {
	case syntax.Ordinary:
		if !f.Async && !f.Generator {
			flags = layout.FlagConstructor
		}
	case syntax.Arrow:
		flags = layout.FlagArrow
	case syntax.BaseConstructor:
		flags = layout.FlagConstructor | layout.FlagClass
	case syntax.DerivedConstructor:
		flags = layout.FlagConstructor | layout.FlagClass | layout.FlagMakesThis
	default:
		flags = layout.FlagMethod
	}
	if f.Strict {
		flags |= layout.FlagStrict
	}
	if f.Async {
		flags |= layout.FlagAsync
	}
	if f.Generator {
		flags |= layout.FlagGenerator
	}
	return flags
}
