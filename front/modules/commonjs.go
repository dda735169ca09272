package modules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"quince/front/syntax"
	"quince/runtime/unicode"
)

// Node decides which names an ES module may import from CommonJS before running it, from a few
// patterns in its text, whatever scope or branch they stand in. These are the same patterns, as the
// README of cjs-module-lexer gives them, matched on the tree.

type detectedExports struct {
	names     []string
	reexports []string   // specifiers
	resetAt   syntax.Pos // the last assignment to module.exports, which voids the reexports before it
}

func isName(e syntax.Expr, name string) bool {
	id, ok := e.(*syntax.Ident)
	return ok && id.Name == name
}

// property splits object.name or object["name"]. For anything else the object is nil.
func property(e syntax.Expr) (object syntax.Expr, name string) {
	switch e := e.(type) {
	case *syntax.Member:
		return e.Object, e.Name
	case *syntax.Index:
		if key, ok := e.Key.(*syntax.String); ok {
			return e.Object, key.Value
		}
	}
	return nil, ""
}

func isMember(e syntax.Expr, object, name string) bool {
	member, ok := e.(*syntax.Member)
	return ok && member.Name == name && isName(member.Object, object)
}

func isExports(e syntax.Expr) bool { return isName(e, "exports") || isMember(e, "module", "exports") }

// leadingRequire returns the specifier of the require("...") that e starts with.
func leadingRequire(e syntax.Expr) (specifier string, ok bool) {
	switch e := e.(type) {
	case *syntax.Member:
		return leadingRequire(e.Object)
	case *syntax.Call:
		if !isName(e.Callee, "require") || len(e.Args) != 1 {
			return leadingRequire(e.Callee)
		}
		if literal, ok := e.Args[0].(*syntax.String); ok {
			return literal.Value, true
		}
	}
	return "", false
}

func (d *detectedExports) reexport(e syntax.Expr) bool {
	specifier, ok := leadingRequire(e)
	if ok {
		d.reexports = append(d.reexports, specifier)
	}
	return ok
}

// observeExports is shown each call and assignment of a CommonJS module.
func (m *Module) observeExports(e syntax.Expr) {
	d := &m.detected
	switch e := e.(type) {
	case *syntax.Assign:
		switch object, name := property(e.Target); {
		case e.Op != syntax.Plain:
		case isExports(object):
			d.names = append(d.names, name)
		case isMember(e.Target, "module", "exports"):
			d.reexports, d.resetAt = nil, e.Start
			if literal, ok := e.Value.(*syntax.Object); ok && !literal.Parenthesized {
				m.detectLiteral(literal)
			} else {
				d.reexport(e.Value)
			}
		}
	case *syntax.Call:
		if isMember(e.Callee, "Object", "defineProperty") && len(e.Args) == 3 && isExports(e.Args[0]) {
			if name, ok := e.Args[1].(*syntax.String); ok && isPlainDescriptor(e.Args[2]) {
				d.names = append(d.names, name.Value)
			}
		}
	}
}

// detectLiteral reads module.exports = {...} up to the first value that is more than one word.
func (m *Module) detectLiteral(literal *syntax.Object) {
	d := &m.detected
	for _, p := range literal.Properties {
		if p.Kind == syntax.PropertySpread {
			if !d.reexport(p.Value) && !isWord(p.Value) {
				return
			}
			continue
		}
		if p.Computed || p.Kind == syntax.PropertyGetter || p.Kind == syntax.PropertySetter ||
			!m.startsWord(p.Value.Pos()) || !m.startsWord(p.Key.Pos()) && !strings.ContainsRune(`"'`, rune(m.File.Text[p.Key.Pos()])) {
			return
		}
		name := p.Key.(*syntax.String).Value
		if p.Kind == syntax.PropertyMethod && p.Value.(*syntax.Function).Async {
			name = "async" // Node takes the first word for the key
		}
		if d.names = append(d.names, name); !isWord(p.Value) {
			d.reexport(p.Value)
			return
		}
	}
}

func (m *Module) startsWord(at syntax.Pos) bool {
	first, _ := utf8.DecodeRuneInString(m.File.Text[at:])
	return m.File.Text[at-1] != '(' && (unicode.IsIDStart(first) || first == '_' || first == '$')
}

func isWord(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Ident, *syntax.Boolean, *syntax.Null, *syntax.This:
		return true
	}
	return false
}

// isPlainDescriptor accepts a value, or a getter that only returns a name or one of its properties,
// each after an optional "enumerable: true".
func isPlainDescriptor(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Object)
	if !ok {
		return false
	}
	key := func(p syntax.Property) string {
		if name, ok := p.Key.(*syntax.String); ok && !p.Computed {
			return name.Value
		}
		return ""
	}
	fields := literal.Properties
	if len(fields) > 0 && key(fields[0]) == "enumerable" {
		if value, ok := fields[0].Value.(*syntax.Boolean); ok && value.Value {
			fields = fields[1:]
		}
	}
	if len(fields) != 1 || key(fields[0]) != "get" {
		return len(fields) > 0 && key(fields[0]) == "value" && !fields[0].Shorthand
	}
	getter, ok := fields[0].Value.(*syntax.Function)
	if !ok || getter.Kind == syntax.Arrow || len(getter.Body) != 1 {
		return false
	}
	result, ok := getter.Body[0].(*syntax.Return)
	if !ok {
		return false
	}
	object, _ := property(result.Value)
	return isWord(result.Value) || isWord(object)
}

// detectStarExports finds what tsc and Babel make of "export *", which counts only at the top level.
func (m *Module) detectStarExports() {
	for _, s := range m.Program.Body.Body {
		if statement, ok := s.(*syntax.ExprStmt); ok && s.Pos() >= m.detected.resetAt {
			m.detectStarExport(statement.Expr)
		}
	}
}

func (m *Module) detectStarExport(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Logical:
		m.detectStarExport(e.Left)
		m.detectStarExport(e.Right)
	case *syntax.Sequence:
		for _, part := range e.Exprs {
			m.detectStarExport(part)
		}
	case *syntax.Call:
		object, name := property(e.Callee)
		if id, ok := e.Callee.(*syntax.Ident); ok {
			name = id.Name
		}
		switch keys, _ := object.(*syntax.Call); {
		case len(e.Args) == 0:
		case name == "__exportStar" || name == "__export":
			m.detected.reexport(e.Args[0])
		case name == "forEach" && keys != nil && isMember(keys.Callee, "Object", "keys") && len(keys.Args) == 1 && copiesToExports(e.Args[0]):
			m.detectCopied(keys.Args[0])
		}
	}
}

// copiesToExports accepts a function whose last statement sets or defines a property of exports.
func copiesToExports(e syntax.Expr) bool {
	f, ok := e.(*syntax.Function)
	if !ok || f.Kind != syntax.Ordinary || len(f.Body) == 0 {
		return false
	}
	if _, guarded := f.Body[0].(*syntax.If); !guarded {
		return false
	}
	last := f.Body[len(f.Body)-1]
	if guard, ok := last.(*syntax.If); ok {
		last = guard.Then
	}
	if statement, ok := last.(*syntax.ExprStmt); ok {
		switch e := statement.Expr.(type) {
		case *syntax.Assign:
			index, ok := e.Target.(*syntax.Index)
			return ok && isExports(index.Object)
		case *syntax.Call:
			return isMember(e.Callee, "Object", "defineProperty") && len(e.Args) > 0 && isExports(e.Args[0])
		}
	}
	return false
}

// detectCopied follows the x of Object.keys(x) to its require().
func (m *Module) detectCopied(e syntax.Expr) {
	id, ok := e.(*syntax.Ident)
	if !ok {
		return
	}
	value := m.topLevelValue(m.Info.Use(id.Ref).Binding)
	if call, ok := value.(*syntax.Call); ok && isName(call.Callee, "_interopRequireWildcard") && len(call.Args) > 0 {
		value = call.Args[0]
	}
	m.detected.reexport(value)
}

// addDetectedNames adds the names of a CommonJS module and of those that it re-exports.
func (m *Module) addDetectedNames(names []string, seen map[*Module]bool) []string {
	if seen[m] || m.Format != CommonJS {
		return names
	}
	seen[m] = true
	names = slices.Concat(names, m.detected.names)
	for _, specifier := range m.detected.reexports {
		if d := m.Requires.Find(specifier); d != nil && d.Module != nil {
			names = d.Module.addDetectedNames(names, seen)
		}
	}
	return names
}
