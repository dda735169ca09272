package jslower

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"quince/front/modules"
	"quince/front/scope"
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// lowerMain runs the entry. Unless an ES module can run on demand or awaits, the order is fixed.
func (l *lowerer) lowerMain() {
	if l.inLibrary {
		l.Return(l.undefined())
		return
	}
	for _, u := range l.units {
		if u.early {
			l.hoistShared(u)
		}
	}
	onDemand := l.needsRecords()
	if onDemand {
		l.makeRecords()
	}
	switch entry := l.module; {
	case entry.Format == modules.Script:
		l.invoke(l.closureOf(l.body(), nil), l.builtin("global"))
	case len(l.units) == 1 && l.ignoresWrapper():
		l.invoke(l.closureOf(l.body(), nil), l.undefined())
	case entry.Format != modules.ESM:
		l.callGlue(l.unit, glueLoad, l.Boxed(layout.Null))
	case onDemand:
		l.runtime("lang.RunMain", l.loadStatic(l.slot("record")))
	default:
		for _, m := range entry.EvaluationOrder() {
			l.invoke(l.evaluator(l.units[m.ID]), l.undefined())
		}
	}
	if l.module.Format == modules.ESM {
		l.runtime("jobs.RunMicrotasks")
	}
	l.Return(l.undefined())
}

// evaluator gives the function that runs a module for those that import it.
func (l *lowerer) evaluator(u *unit) *ssa.Value {
	if u.module.Format == modules.ESM {
		return l.closureOf(u.body(), nil)
	}
	return l.glueClosure(u, glueExpose)
}

func (p *program) needsRecords() bool {
	return slices.ContainsFunc(p.graph.Modules, func(m *modules.Module) bool {
		return m.Async ||
			slices.ContainsFunc(m.ImportCalls, func(d modules.Dependency) bool { return d.Module != nil }) ||
			slices.ContainsFunc(m.Requires, func(d modules.Dependency) bool { return d.Module != nil && d.Module.Format == modules.ESM })
	})
}

// makeRecords gives the runtime the graph of what can be imported.
func (l *lowerer) makeRecords() {
	imported, dynamic := make([]bool, len(l.units)), make([]bool, len(l.units))
	for _, m := range l.graph.Modules {
		imported[m.ID] = imported[m.ID] || m.Format == modules.ESM
		for _, next := range m.Requested {
			imported[next.ID] = true
		}
		for _, d := range m.ImportCalls {
			if d.Module != nil {
				imported[d.Module.ID], dynamic[d.Module.ID] = true, true
			}
		}
	}
	for i, u := range l.units {
		if !imported[i] {
			continue
		}
		namespace := l.undefined()
		if dynamic[i] {
			namespace = l.glueClosure(u, glueNamespace)
		}
		l.storeStatic(u.slot("record"), l.runtime("lang.NewModule", l.evaluator(u), namespace, l.Bool(u.module.HasAwait)))
	}
	for _, u := range l.units {
		for _, next := range u.module.Requested {
			l.runtime("lang.AddRequest", l.loadStatic(u.slot("record")), l.loadStatic(l.units[next.ID].slot("record")))
		}
	}
}

// hoistShared makes the functions that other modules may call before u has started.
func (l *lowerer) hoistShared(u *unit) {
	for _, decl := range u.info.Top.Body.Functions {
		if v := u.variables[u.info.Use(decl.Name.Ref).Binding.ID]; v != nil {
			l.storeStatic(v, l.closureOf(u.function(decl.Func).code, nil))
		}
	}
}

// beginTopLevel makes a file's functions.
func (l *lowerer) beginTopLevel() {
	s := l.fn.Body
	if l.tree.Goal == syntax.Script {
		l.declareGlobals(s)
		return
	}
	for _, decl := range s.Functions {
		if b := l.info.Use(decl.Name.Ref).Binding; !l.early || l.variables[b.ID] == nil {
			l.store(b, l.closure(decl.Func))
		}
	}
	if l.inLibrary {
		l.initializeBareImports()
	}
}

// readOrigin gives the present value of an export.
func (l *lowerer) readOrigin(origin modules.Origin, name string) *ssa.Value {
	u := l.units[origin.Module.ID]
	switch b := origin.Binding; {
	case origin.Namespace:
		return l.callGlue(u, glueNamespace)
	case l.inLibrary:
		return l.readLibrary(u, b, forValue)
	case b == nil:
		return l.loadStatic(u.expose(origin.Name))
	case b.NeedsDeadZone && u.early:
		return l.EmitAux(ssa.OpCheckInit, ssa.Boxed, name, 0, l.loadStatic(u.variables[b.ID]))
	default:
		return l.loadStatic(u.variables[b.ID])
	}
}

func (l *lowerer) readImport(b *scope.Binding) *ssa.Value {
	return l.readOrigin(l.module.Imports[b], b.Name)
}

// expose returns the variable that holds an export of what is not an ES module.
func (u *unit) expose(name string) *ssa.Variable {
	u.lock.Lock()
	if at, found := slices.BinarySearch(u.exposed, name); !found {
		u.exposed = slices.Insert(u.exposed, at, name)
	}
	u.lock.Unlock()
	return u.slot("export:" + name)
}

func (u *unit) listExports() []modules.Export {
	u.lock.Lock()
	defer u.lock.Unlock()
	if u.exports == nil {
		u.exports = u.module.Exports()
	}
	return u.exports
}

// namespaceMember finds the export that e reads, if it is a property of an imported namespace.
func (u *unit) namespaceMember(e syntax.Expr) (origin modules.Origin, ok bool) {
	if len(u.tree.Imports) == 0 {
		return origin, false
	}
	switch e := e.(type) {
	case *syntax.Ident:
		if b := u.info.Use(e.Ref).Binding; b != nil && b.Kind == scope.Import {
			return u.module.Imports[b], true
		}
	case *syntax.Member:
		if holder, ok := u.namespaceMember(e.Object); ok && holder.Namespace {
			for _, export := range u.units[holder.Module.ID].listExports() {
				if export.Name == e.Name {
					return export.Origin, true
				}
			}
		}
	}
	return origin, false
}

// ignoresThis reports whether an export is a function that cannot tell what its receiver is.
func (l *lowerer) ignoresThis(origin modules.Origin) bool {
	if b := origin.Binding; b != nil {
		return b.Func != nil && !b.Reassigned && origin.Module.Info.Function(b.Func).This == nil
	}
	return origin.Module.Format == modules.Builtin && !origin.Namespace
}

func (l *lowerer) lowerNamespace() {
	l.Return(l.remembered("namespace", func() *ssa.Value { return l.newNamespace(l.listExports()) }))
}

// newNamespace makes a namespace object, with a function to read each export. One with no origin is true.
func (l *lowerer) newNamespace(exports []modules.Export) *ssa.Value {
	var list []*ssa.Value
	for i, export := range exports {
		reader := l.synthesize(l.Func.Name+":"+strconv.Itoa(i), nil, func(l *lowerer) {
			if export.Origin.Module == nil {
				l.Return(l.Boxed(layout.True))
			} else {
				l.Return(l.readOrigin(export.Origin, export.Name))
			}
		})
		list = append(list, l.Text(export.Name), l.closureOf(reader, nil))
	}
	return l.runtime("core.NewNamespace", l.newArray(list...))
}

func (l *lowerer) importMeta() *ssa.Value { return l.callGlue(l.unit, glueMeta) }

func (l *lowerer) lowerMeta() {
	l.Return(l.remembered("meta", func() *ssa.Value {
		path := l.module.Path
		meta := l.EmitAux(ssa.OpNewObject, ssa.Boxed, []string{"dirname", "filename", "main", "resolve", "url"}, 0,
			l.located(filepath.Dir(path)), l.located(path), l.Boxed(layout.Bool(l.module == l.graph.Entry)), l.metaResolve(), l.located(fileURL(path)))
		l.runtime("lang.SetLiteralPrototype", meta, l.Boxed(layout.Null))
		return meta
	}))
}

// metaResolve makes import.meta.resolve. Packages are found at compile time; a URL need name nothing that exists.
func (l *lowerer) metaResolve() *ssa.Value {
	code := l.synthesize(l.Func.Name+":resolve", nil, func(l *lowerer) {
		specifier := l.Emit(ssa.OpToString, ssa.Boxed, l.argument(0))
		for _, r := range l.module.ImportPaths {
			url := "node:" + strings.TrimPrefix(r.Specifier, "node:")
			if r.Path != "" {
				url = fileURL(r.Path) + r.Suffix
			}
			l.when(l.same(specifier, l.Text(r.Specifier)), func() { l.Return(l.located(url)) })
		}
		if mentions(l.module, "meta.resolve") {
			l.when(l.runtime("lang.IsURLSpecifier", specifier), func() {
				class := l.EmitAux(ssa.OpGetGlobal, ssa.Boxed, "URL", 0)
				url := l.EmitAux(ssa.OpConstruct, ssa.Boxed, "URL", 0, class, class, specifier, l.located(fileURL(l.module.Path)))
				l.Return(l.getProperty(url, "href"))
			})
		}
		l.raise("lang.ThrowNotImported", specifier, l.located(l.module.Path))
	})
	code.JS.Name, code.JS.Length = "resolve", 1
	return l.closureOf(code, nil)
}

func (l *lowerer) importCall(e *syntax.ImportCall) *ssa.Value {
	specifier, options := l.expr(e.Specifier), l.undefined()
	if e.Options != nil {
		options = l.expr(e.Options)
	}
	l.at(e.Start)
	return l.runtime("lang.Import", specifier, options, l.glueClosure(l.host(), glueImport))
}

// host returns the unit on whose behalf this one loads modules.
func (u *unit) host() *unit { return u.units[u.module.ID] }

// lowerImport gives the record of the module that a specifier names.
func (l *lowerer) lowerImport() {
	specifier := l.argument(0)
	l.dispatch(specifier, l.module.ImportCalls, func(d *modules.Dependency) *ssa.Value {
		return l.loadStatic(l.units[d.Module.ID].slot("record"))
	})
	l.raise("lang.ThrowNotImported", specifier, l.located(l.module.Path))
}
