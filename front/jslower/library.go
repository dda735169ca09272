package jslower

// The runtime's own TypeScript has no main. Its roots are the functions that directives declare as
// built-ins, and a function for each lazy property. See docs/builtins.md.

import (
	"slices"
	"strings"

	"quince/front/modules"
	"quince/front/scope"
	"quince/front/syntax"
	"quince/parallel"
	"quince/runtime/layout"
	"quince/ssa"
)

// LazyPrefix, followed by a path, names the function that gives the value of a lazy property.
const LazyPrefix = "lazy:"

// A Library is a graph of the runtime's modules, on its way to SSA. It can be lowered once.
type Library struct {
	Directives []Directive
	// Exports lists what programs may import by name from each node: module that a file stands for.
	Exports map[string][]string

	*program
	roots  []*function
	lazies []lazyProperty
}

// A Directive is a line for package library/builtins.
type Directive struct {
	Line   string
	Symbol string // the boxed entry that it declares, if any
	Module *modules.Module
	Pos    syntax.Pos
}

type lazyProperty struct {
	unit  *unit
	path  string
	value func(l *lowerer) *ssa.Value
}

// libraryUnit is what a unit has besides when it is part of the runtime.
type libraryUnit struct {
	static    bool
	constants map[*scope.Binding]syntax.Expr // every top-level const; isConstant picks among them
	declared  map[*syntax.Function]string    // the path of the built-in that a function is
}

// OpenLibrary names the functions of the runtime's modules, each with a prefix, and reads their directives.
func OpenLibrary(graph *modules.Graph, prefix string) (lib *Library, err error) {
	defer catch(&err)
	p := &program{graph: graph, main: ssa.NewFunc(prefix + rootName), inLibrary: true}
	p.state = &ssa.Scope{Owner: p.main, Static: true, Early: true}
	lib = &Library{program: p, Exports: map[string][]string{}}
	names := newSymbols(prefix)
	names.unique(p.main.Name)
	for _, m := range graph.Modules {
		u := p.moduleUnit(m)
		p.units = append(p.units, u)
		if u.tree == nil {
			continue
		}
		if m.HasAwait {
			return nil, u.file.Errorf(0, "A module of the runtime may not await at its top level")
		}
		u.url = "node:internal/" + strings.TrimSuffix(strings.TrimPrefix(m.Path, "runtime/"), ".ts")
		u.describe(names)
		u.noteConstants()
		lib.readDirectives(u)
	}
	return lib, nil
}

// readDirectives finds the directives of a file, and the declaration that each stands above.
func (lib *Library) readDirectives(u *unit) {
	u.declared = map[*syntax.Function]string{}
	var pending []Directive
	statements, end := u.tree.Body.Body, syntax.Pos(0)
	flush := func(below syntax.Stmt) {
		for _, d := range pending {
			lib.direct(u, d, u.declaredBy(below))
		}
		pending = nil
	}
	for line := range strings.Lines(u.file.Text) {
		start := end
		end += syntax.Pos(len(line))
		line = strings.TrimSpace(line)
		if text, ok := strings.CutPrefix(line, "//quince:"); ok {
			pending = append(pending, Directive{Line: text, Module: u.module, Pos: start})
		}
		if len(pending) == 0 || strings.HasPrefix(line, "/") || strings.HasPrefix(line, "*") {
			continue
		}
		for len(statements) > 0 && statements[0].Pos() < start {
			statements = statements[1:]
		}
		if len(statements) > 0 && statements[0].Pos() < end {
			flush(statements[0])
		}
		flush(nil)
	}
	flush(nil)
}

// declaredBy returns the one binding that a statement declares, or nil.
func (u *unit) declaredBy(s syntax.Stmt) *scope.Binding {
	var name *syntax.Ident
	switch s := s.(type) {
	case *syntax.FunctionDecl:
		name = s.Name
	case *syntax.ClassDecl:
		name = s.Name
	case *syntax.VarDecl:
		if len(s.Decls) == 1 {
			name, _ = s.Decls[0].Target.(*syntax.Ident)
		}
	}
	if name == nil {
		return nil
	}
	return u.info.Use(name.Ref).Binding
}

// direct acts on a directive, which stands above the declaration of b unless that is nil.
func (lib *Library) direct(u *unit, d Directive, b *scope.Binding) {
	words := strings.Fields(d.Line)
	if len(words) < 2 {
		panic(u.file.Errorf(d.Pos, "A word is missing"))
	}
	verb, path := words[0], words[1]
	lazy := func(options []string, value func(l *lowerer) *ssa.Value) {
		d.Line, d.Symbol = strings.Join(append([]string{"lazy", path}, options...), " "), LazyPrefix+path
		lib.lazies = append(lib.lazies, lazyProperty{u, path, value})
	}
	isFunction := b != nil && b.Kind == scope.FunctionName
	switch {
	case verb == "module":
		lib.Exports[path], path = u.importableNames(words[2:]), builtinModules+"."+path
		lazy(nil, (*lowerer).moduleValue)
	case verb == "export" && b == nil:
		panic(u.file.Errorf(d.Pos, "This must stand above a top-level declaration"))
	case verb == "export" || verb == "lazy" && isFunction:
		u.share(b)
		lazy(words[2:], func(l *lowerer) *ssa.Value {
			if verb == "lazy" {
				return l.invoke(l.readLibrary(u, b, forCall), l.undefined())
			}
			return l.readLibrary(u, b, forValue)
		})
	case isFunction && slices.Contains([]string{"method", "constructor", "getter", "setter"}, verb):
		f := u.function(b.Func)
		d.Symbol = f.code.Name
		if _, known := u.declared[b.Func]; !known {
			lib.roots = append(lib.roots, f)
			u.declared[b.Func] = map[string]string{"getter": "get:", "setter": "set:"}[verb] + path
			f.describeBuiltin(verb, path)
		}
	}
	lib.Directives = append(lib.Directives, d)
}

// share makes sure that a top-level binding has a variable.
func (u *unit) share(b *scope.Binding) {
	if u.variables[b.ID] != nil {
		return
	}
	if u.records[b.Scope] == nil {
		u.records[b.Scope] = &record{source: b.Scope, Scope: &ssa.Scope{Owner: u.body(), Static: true}}
	}
	u.variables[b.ID] = u.records[b.Scope].NewVar("var:"+u.stem+":"+b.Name, layout.Hole)
}

func (f *function) describeBuiltin(verb, path string) {
	shown := strings.NewReplacer(builtinModules+".", "", ".prototype", "", "%", "").Replace(path)
	if holder, symbol, ok := strings.Cut(shown, ".@"); ok {
		shown = holder + ".[Symbol." + symbol + "]"
	}
	f.code.JS.Parent, f.code.JS.Flags = nil, f.code.JS.Flags&^layout.FlagConstructor|layout.FlagMethod
	if verb == "constructor" {
		shown, f.code.JS.Flags = "new "+shown, layout.FlagStrict|layout.FlagConstructor|layout.FlagMakesThis
	}
	f.code.Origin.Function = shown
}

// importableNames lists the properties that a file's module is known to have, and some more.
func (u *unit) importableNames(more []string) []string {
	names := append([]string{}, more...)
	for _, export := range u.listExports() {
		if export.Name != "default" {
			names = append(names, export.Name)
		} else if object, ok := u.constants[export.Origin.Binding].(*syntax.Object); ok {
			for _, property := range object.Properties {
				if key, ok := property.Key.(*syntax.String); ok && !property.Computed && key.Value != "default" {
					names = append(names, key.Value)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// moduleValue gives what require gives for the node: module that this file stands for.
func (l *lowerer) moduleValue() *ssa.Value {
	exports := slices.Clone(l.listExports())
	if i := slices.IndexFunc(exports, func(e modules.Export) bool { return e.Name == "default" }); i >= 0 {
		return l.readOrigin(exports[i].Origin, "default")
	}
	position := func(e modules.Export) int {
		return slices.IndexFunc(l.tree.Exports, func(own *syntax.Export) bool { return own.Name == e.Name })
	}
	slices.SortStableFunc(exports, func(a, b modules.Export) int { return position(a) - position(b) })
	return l.remembered("exports", func() *ssa.Value {
		object := l.newObject()
		for _, export := range exports {
			l.defineNamed(object, export.Name, l.readOrigin(export.Origin, export.Name))
		}
		return object
	})
}

// Lower translates all of the library. The runtime must know the built-ins that its directives declare.
func (lib *Library) Lower(runtime ssa.Runtime) (program *ssa.Program, err error) {
	defer catch(&err)
	lib.classify(runtime)
	var functions []*function
	for _, u := range lib.units {
		for i := range u.functions {
			functions = append(functions, &u.functions[i])
		}
	}
	if err := parallel.Each(functions, (*function).lower); err != nil {
		return nil, err
	}
	all, roots := output{funcs: []*ssa.Func{lib.main}}, []*ssa.Func{}
	for _, u := range lib.units {
		u.collect(&all)
	}
	for _, f := range lib.roots {
		roots = append(roots, f.code)
	}
	for _, lazy := range lib.lazies {
		code := ssa.NewFunc(LazyPrefix + lazy.path)
		code.JS = &ssa.JSFunc{Flags: layout.FlagMethod | layout.FlagStrict}
		lazy.unit.fill(code, &all, func(l *lowerer) { l.Return(lazy.value(l)) })
		all.funcs, roots = append(all.funcs, code), append(roots, code)
	}
	if err := lib.lowerLinks(&all); err != nil {
		return nil, err
	}
	return &ssa.Program{Funcs: all.funcs, Roots: roots, Data: all.data}, nil
}

// LowerBuiltin translates only the function with a symbol, and those that it reaches, for a program to
// have as its own. It returns nil if any of them uses the state of a module, which must exist only once.
func (lib *Library) LowerBuiltin(runtime ssa.Runtime, symbol string) (*ssa.Program, error) {
	lib.classify(runtime)
	lib.copying = true
	pending := map[*ssa.Func]*function{}
	var all output
	for _, u := range lib.units {
		for i := range u.functions {
			f := &u.functions[i]
			if pending[f.code] = f; f.code.Name == symbol {
				all.funcs = append(all.funcs, f.code)
			}
		}
	}
	for i := 0; i < len(all.funcs); i++ {
		if f := pending[all.funcs[i]]; f != nil {
			if err := f.lower(); err != nil {
				return nil, err
			}
			all.add(&f.output)
		}
		for _, b := range all.funcs[i].Blocks {
			for _, v := range b.Values {
				if variable, ok := v.Aux.(*ssa.Variable); ok && variable.Scope.Static {
					return nil, nil
				}
				if code, ok := v.Aux.(*ssa.Func); ok && !slices.Contains(all.funcs, code) {
					all.funcs = append(all.funcs, code)
				}
			}
		}
	}
	return &ssa.Program{Funcs: all.funcs, Roots: all.funcs[:1:1], Data: all.data}, nil
}
