package jslower

import (
	"cmp"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"

	"quince/front/modules"
	"quince/front/scope"
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// builtinModules is the built-in object whose properties are the values of the node: modules.
const builtinModules = "%modules%"

// The parameters of a CommonJS module's body that are looked at here.
const (
	requireParameter = 1
	moduleParameter  = 2
)

func (u *unit) parameter(i int) *scope.Binding {
	return u.info.Use(u.tree.Body.Params[i].Target.(*syntax.Ident).Ref).Binding
}

// ignoresWrapper reports whether a CommonJS module uses nothing that its body is called with, and so
// needs no module object.
func (u *unit) ignoresWrapper() bool {
	if u.module.Format != modules.CommonJS || u.info.Top.This != nil || u.info.Top.Arguments != nil || len(u.module.ImportCalls) > 0 {
		return false
	}
	for i := range u.tree.Body.Params {
		if u.parameter(i).Uses > 0 {
			return false
		}
	}
	return true
}

// staticRequire returns what a call loads, if it is the module's own require with a constant.
func (u *unit) staticRequire(e *syntax.Call) *modules.Dependency {
	name, ok := e.Callee.(*syntax.Ident)
	if !ok || name.Name != "require" || len(e.Args) != 1 || u.tree.Goal != syntax.CommonJS {
		return nil
	}
	use := u.info.Use(name.Ref)
	specifier, ok := e.Args[0].(*syntax.String)
	if !ok || use.Binding != u.parameter(requireParameter) || use.Binding.Reassigned || use.ThroughWith {
		return nil
	}
	return u.module.Requires.Find(specifier.Value)
}

// requireCall lowers require("x") and createRequire(import.meta.url), and returns nil for other calls.
func (l *lowerer) requireCall(e *syntax.Call) *ssa.Value {
	if d := l.staticRequire(e); d != nil {
		l.at(e.At)
		if d.Failure != nil {
			l.throwFailure(d.Failure)
			return l.undefined()
		}
		return l.require(d)
	}
	if l.isCreateRequire(e) {
		return l.requireFunction()
	}
	return nil
}

func (l *lowerer) isCreateRequire(e *syntax.Call) bool {
	if len(e.Args) != 1 {
		return false
	}
	argument, ok := e.Args[0].(*syntax.Member)
	if !ok || argument.Name != "url" && argument.Name != "filename" {
		return false
	}
	if _, ok := argument.Object.(*syntax.ImportMeta); !ok {
		return false
	}
	origin, ok := l.namespaceMember(e.Callee)
	if member, isMember := e.Callee.(*syntax.Member); !ok && isMember {
		origin, ok = l.namespaceMember(member.Object)
		origin.Name = member.Name
	}
	return ok && origin.Module.Format == modules.Builtin && origin.Module.Path == "module" && origin.Name == "createRequire"
}

func (l *lowerer) require(d *modules.Dependency) *ssa.Value {
	target := l.units[d.Module.ID]
	if !mentions(d.Module, "module.parent") {
		return l.callGlue(target, glueLoad)
	}
	return l.callGlue(target, glueLoad, l.loadStatic(l.slot("module")))
}

// mentions reports whether a module's text has some words. The rarer properties of a CommonJS
// module object would make every export escape, and so are there only if it does.
func mentions(m *modules.Module, words string) bool {
	return m.File != nil && strings.Contains(m.File.Text, words)
}

func (l *lowerer) requireFunction() *ssa.Value {
	require := l.glueClosure(l.unit, glueRequire)
	l.defineNamed(require, "resolve", l.glueClosure(l.unit, glueResolve))
	l.defineNamed(require, "main", l.loadStatic(l.units[l.graph.Entry.ID].slot("module")))
	l.defineNamed(require, "extensions", l.newObject())
	l.defineNamed(require, "cache", l.requireCache())
	return require
}

// requireCache gives the table of loaded modules by path, which is kept only if the program reloads.
func (l *lowerer) requireCache() *ssa.Value {
	if !l.reloads {
		return l.newObject()
	}
	return l.rememberedIn(l.units[l.graph.Entry.ID].slot("cache"), func() *ssa.Value { return l.runtime("core.Create", l.Boxed(layout.Null)) })
}

// findRetries notes the modules that may run again after they have thrown: those that a require under a try or in a
// function may reach. The failure of any other ends the program.
func (p *program) findRetries() {
	p.retried = map[*modules.Module]bool{}
	var mark func(modules.Dependency)
	mark = func(d modules.Dependency) {
		if d.Module != nil && !p.retried[d.Module] && d.Module != p.graph.Entry {
			p.retried[d.Module] = true
			for _, next := range d.Module.Requires {
				mark(next)
			}
		}
	}
	for _, m := range p.graph.Modules {
		if m.Program == nil {
			continue
		}
		for _, call := range m.Program.RequireCalls {
			if !mayBeCaught(m, call) {
				continue
			}
			name, isConstant := call.Args[0].(*syntax.String)
			for _, d := range m.Requires {
				if !isConstant || d.Specifier == name.Value {
					mark(d)
				}
			}
		}
	}
}

func mayBeCaught(m *modules.Module, call *syntax.Call) bool {
	if m.Info.Use(syntax.Head(call).Ref).Scope.Function != m.Info.Top {
		return true
	}
	body := m.Program.Body.Body
	after := sort.Search(len(body), func(i int) bool { return body[i].Pos() > call.Pos() })
	return after > 0 && strings.Contains(m.Program.File.Text[body[after-1].Pos():call.Pos()], "try")
}

// returnIfLoaded returns the exports of the module if it has started to load.
func (l *lowerer) returnIfLoaded() {
	var known *ssa.Value
	if l.reloads {
		known = l.Emit(ssa.OpGetElem, ssa.Boxed, l.requireCache(), l.located(l.module.Path))
	} else {
		l.when(l.truthy(l.loadStatic(l.slot("failed"))), func() { l.throw(l.loadStatic(l.slot("failure"))) })
		known = l.loadStatic(l.slot("module"))
	}
	l.unless(l.nullish(known), func() { l.Return(l.getProperty(known, "exports")) })
}

// newModule makes a module object, and notes that it has started to load.
func (l *lowerer) newModule(exports *ssa.Value, loaded bool) *ssa.Value {
	id := l.module.Path
	if l.module == l.graph.Entry {
		id = "."
	}
	module := l.EmitAux(ssa.OpNewObject, ssa.Boxed, []string{"id", "path", "exports", "filename", "loaded", "children", "paths"}, 0,
		l.located(id), l.located(filepath.Dir(l.module.Path)), exports, l.located(l.module.Path),
		l.Boxed(layout.Bool(loaded)), l.newArray(), l.newArray(l.searchPaths()...))
	l.storeStatic(l.slot("module"), module)
	if l.reloads {
		l.Emit(ssa.OpSetElem, ssa.None, l.requireCache(), l.located(l.module.Path), module)
	}
	return module
}

func (l *lowerer) lowerRequire() {
	specifier := l.argument(0)
	l.dispatch(specifier, l.module.Requires, l.require)
	l.raise("lang.ThrowNotRequired", specifier, l.located(l.module.Path))
}

func (l *lowerer) lowerResolve() {
	specifier := l.argument(0)
	for _, r := range l.module.RequirePaths {
		l.when(l.same(specifier, l.Text(r.Specifier)), func() { l.Return(l.located(cmp.Or(r.Path, r.Specifier))) })
	}
	l.dispatch(specifier, l.module.Requires, func(d *modules.Dependency) *ssa.Value {
		if d.Module.Format == modules.Builtin {
			return specifier
		}
		return l.located(d.Module.Path)
	})
	l.raise("lang.ThrowNotRequired", specifier, l.located(l.module.Path))
}

func (l *lowerer) lowerLoad() {
	switch l.module.Format {
	case modules.Builtin:
		l.Return(l.builtinModule(l.module.Path))
	case modules.JSON:
		l.returnIfLoaded()
		value := l.parseJSON(strings.TrimPrefix(l.file.Text, "\ufeff"))
		l.newModule(value, true)
		l.Return(value)
	case modules.ESM:
		l.requireESM()
	default:
		l.loadCommonJS(l.argument(0))
	}
}

// builtinModule gives the value of a node: module, without linking the others.
func (l *lowerer) builtinModule(name string) *ssa.Value {
	if property, _ := l.library.Property(builtinModules, name); property.Builtin != "" {
		return l.builtin(property.Builtin)
	}
	return l.runtime(LazyPrefix + builtinModules + "." + name)
}

// requireESM gives an ES module's namespace, marked with __esModule if it has a default export, or
// else its export named "module.exports".
func (l *lowerer) requireESM() {
	l.runtime("lang.RequireModule", l.loadStatic(l.slot("record")), l.Bool(l.module.Async), l.located(l.module.Path))
	exports := l.listExports()
	find := func(name string) int {
		return slices.IndexFunc(exports, func(e modules.Export) bool { return e.Name == name })
	}
	switch whole := find("module.exports"); {
	case whole >= 0:
		l.Return(l.readOrigin(exports[whole].Origin, "module.exports"))
	case find("default") < 0 || find("__esModule") >= 0:
		l.Return(l.callGlue(l.unit, glueNamespace))
	default:
		exports = append(slices.Clone(exports), modules.Export{Name: "__esModule"})
		slices.SortFunc(exports, func(a, b modules.Export) int {
			return slices.Compare(utf16.Encode([]rune(a.Name)), utf16.Encode([]rune(b.Name)))
		})
		l.Return(l.remembered("required", func() *ssa.Value { return l.newNamespace(exports) }))
	}
}

func (l *lowerer) loadCommonJS(parent *ssa.Value) {
	l.returnIfLoaded()
	exports := l.newObject()
	module := l.newModule(exports, false)
	require := l.undefined()
	if l.needsRequireFunction() {
		require = l.requireFunction()
	}
	if mentions(l.module, "module.require") {
		l.runtime("lang.DefineMethod", module, l.glueClosure(l.unit, glueRequire), l.Text("require"), l.int32(ssa.Method))
	}
	if mentions(l.module, "module.parent") {
		l.runtime("lang.DefineMethod", module, parent, l.Text("parent"), l.int32(ssa.Method))
	}
	l.catching(func() {
		l.invoke(l.closureOf(l.body(), nil), exports, exports, require, module, l.located(l.module.Path), l.located(filepath.Dir(l.module.Path)))
	}, func(exception *ssa.Value) {
		if l.reloads {
			l.runtime("lang.Delete", l.requireCache(), l.located(l.module.Path), l.Bool(false))
		} else if l.retried[l.module] {
			l.storeStatic(l.slot("module"), l.undefined())
		} else {
			l.storeStatic(l.slot("failed"), l.Boxed(layout.True))
			l.storeStatic(l.slot("failure"), exception)
		}
		l.throw(exception)
	})
	l.setProperty(module, "loaded", l.Boxed(layout.True))
	l.Return(l.getProperty(module, "exports"))
}

func (l *lowerer) searchPaths() (paths []*ssa.Value) {
	if l.tree == nil || l.parameter(moduleParameter).Uses == 0 || !mentions(l.module, ".paths") {
		return nil
	}
	for folder := l.module.Path; folder != filepath.Dir(folder) && folder != l.root; {
		if folder = filepath.Dir(folder); filepath.Base(folder) != "node_modules" {
			paths = append(paths, l.located(filepath.Join(folder, "node_modules")))
		}
	}
	return paths
}

// needsRequireFunction reports whether require is used for anything but calls with constants.
func (u *unit) needsRequireFunction() bool {
	direct := 0
	for _, call := range u.tree.RequireCalls {
		if u.staticRequire(call) != nil {
			direct++
		}
	}
	return direct != u.parameter(requireParameter).Uses || u.info.Top.Arguments != nil
}

func (l *lowerer) lowerExpose() {
	value := l.callGlue(l.unit, glueLoad)
	for _, name := range l.exposed {
		if name == "default" || name == "module.exports" {
			l.storeStatic(l.expose(name), value)
			continue
		}
		l.unless(l.nullish(value), func() {
			r := reference{object: value}
			r.key, r.name = l.elementKey(&syntax.String{Value: name})
			l.storeStatic(l.expose(name), l.getMember(r, forValue))
		})
	}
	l.Return(l.undefined())
}
