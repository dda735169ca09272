package modules

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf16"

	"quince/front/scope"
	"quince/front/syntax"
)

func (m *Module) indexExports() {
	if m.Program == nil || m.problem != nil {
		return
	}
	if m.Format == CommonJS {
		m.detectStarExports()
	}
	m.named = make(map[string]*syntax.Export, len(m.Program.Exports))
	for _, e := range m.Program.Exports {
		if e.Kind == syntax.ExportStar {
			m.stars = append(m.stars, m.requests[e.From])
		} else {
			m.named[e.Name] = e
		}
	}
}

// link resolves imports and checks re-exports (ECMA-262 16.2.1.7.3.1). In TypeScript a re-exported
// name that has no value is taken to be a type.
func (m *Module) link() {
	if m.Format != ESM || m.Program == nil || m.problem != nil {
		return
	}
	m.Imports = make(map[*scope.Binding]Origin, len(m.Program.Imports))
	for _, entry := range m.Program.Imports {
		b := m.Info.Use(entry.Local.Ref).Binding
		switch origin, outcome := m.resolveImport(entry, visited{}); {
		case outcome == found:
			m.Imports[b] = origin
		case outcome == ambiguous || !m.typeScript || b.Uses > 0:
			m.failToLink(entry.At, entry.From, entry.Name, outcome)
		}
	}
	for _, e := range m.Program.Exports {
		if e.Kind != syntax.ExportFrom {
			continue
		}
		if _, outcome := m.resolveExport(e.Name, visited{}); outcome == ambiguous || outcome == missing && !m.typeScript {
			m.failToLink(e.At, e.From, e.Imported, outcome)
		}
	}
}

func (m *Module) failToLink(at syntax.Pos, from *syntax.Request, name string, why outcome) {
	format := "The requested module '%s' does not provide an export named '%s'"
	switch target := m.requests[from]; {
	case why == ambiguous:
		format = "The requested module '%s' contains conflicting star exports for name '%s'"
	case target.Format == CommonJS:
		format += ". It is a CommonJS module, whose default export has all of module.exports"
	case target.Format == Builtin:
		format = "The built-in module '%s' has no export named '%s' that is supported"
	}
	m.fail(at, Failure{Class: "SyntaxError", Message: fmt.Sprintf(format, from.Specifier, name)})
}

type outcome uint8

const (
	missing outcome = iota
	found
	ambiguous
)

type exportOf struct {
	module *Module
	name   string
}

type visited map[exportOf]bool

func (m *Module) resolveImport(entry *syntax.Import, seen visited) (Origin, outcome) {
	target := m.requests[entry.From]
	if entry.Namespace || entry.From.Require && target.Format == ESM {
		return Origin{Module: target, Namespace: true}, found
	}
	return target.resolveExport(entry.Name, seen)
}

// resolveExport is ResolveExport (ECMA-262 16.2.1.7.2.2).
func (m *Module) resolveExport(name string, seen visited) (Origin, outcome) {
	if m.Format != ESM {
		if m.Format == Builtin && m.builtin == nil || slices.Contains(m.ownNames(), name) {
			return Origin{Module: m, Name: name}, found
		}
		return Origin{}, missing
	}
	e := m.named[name]
	if e == nil && (len(m.stars) == 0 || name == "default") || seen[exportOf{m, name}] {
		return Origin{}, missing
	}
	seen[exportOf{m, name}] = true
	switch {
	case e == nil:
		return m.resolveThroughStars(name, seen)
	case e.Kind == syntax.ExportNamespace:
		return Origin{Module: m.requests[e.From], Namespace: true}, found
	case e.Kind == syntax.ExportFrom:
		return m.requests[e.From].resolveExport(e.Imported, seen)
	}
	b := m.Info.Use(e.Local.Ref).Binding
	if b.Kind == scope.Import {
		return m.resolveImport(b.Import, seen)
	}
	return Origin{Module: m, Binding: b}, found
}

func (m *Module) resolveThroughStars(name string, seen visited) (result Origin, status outcome) {
	for _, star := range m.stars {
		switch origin, outcome := star.resolveExport(name, seen); {
		case outcome == ambiguous, outcome == found && status == found && origin != result:
			return Origin{}, ambiguous
		case outcome == found:
			result, status = origin, found
		}
	}
	return result, status
}

// ownNames lists what a module exports other than by "export *".
func (m *Module) ownNames() []string {
	m.namesOnce.Do(func() {
		switch m.Format {
		case ESM:
			m.names = slices.Collect(maps.Keys(m.named))
		case CommonJS:
			m.names = m.addDetectedNames([]string{"default", "module.exports"}, map[*Module]bool{})
		case JSON, Builtin:
			m.names = append([]string{"default"}, m.builtin...)
		}
	})
	return m.names
}

// Exports returns the properties of the module's namespace object, in its order.
func (m *Module) Exports() (exports []Export) {
	keys, seen := map[string][]uint16{}, map[*Module]bool{}
	var collect func(*Module)
	collect = func(from *Module) {
		if seen[from] {
			return
		}
		seen[from] = true
		for _, name := range from.ownNames() {
			keys[name] = utf16.Encode([]rune(name))
		}
		for _, star := range from.stars {
			collect(star)
		}
	}
	collect(m)
	for name := range keys {
		if origin, outcome := m.resolveExport(name, visited{}); outcome == found {
			exports = append(exports, Export{name, origin})
		}
	}
	slices.SortFunc(exports, func(a, b Export) int { return slices.Compare(keys[a.Name], keys[b.Name]) })
	return exports
}
