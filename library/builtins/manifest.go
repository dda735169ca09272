// Package builtins reads the directives by which the runtime declares its built-in objects. Comment
// lines go in. Out come a manifest, from which the linker lays out the static heap, and the boxed
// entries of the built-ins that are written in Go. It imports only ssa and runtime/layout.
//
// A directive is one comment line, described in docs/builtins.md:
//
//	//quince:method Array.prototype.push 1
package builtins

import (
	"errors"
	"fmt"
	"strings"

	"quince/runtime/layout"
	"quince/ssa"
)

// Global is the path of the global object.
const Global = "global"

// A Manifest lists the built-ins. Declare fills it and Finish completes it.
type Manifest struct {
	Objects []*Object
	Aliases map[string]string // other paths of an object, to its own
	// Conditions maps a function marked `//quince:when SYMBOL` to that symbol. Unless something else
	// keeps the symbol, the linker replaces the function, which has no result, by one that does nothing.
	Conditions map[string]string

	byPath       map[string]*Object
	declarations []*declaration
	entries      []entry
}

// An Object is a built-in object, function or symbol.
type Object struct {
	Path       string
	Kind       layout.Kind
	Proto      string       // a path, or empty for null
	Primitive  layout.Value // what a KindBoxed or KindStringObject wraps
	Frozen     bool
	Properties []Property

	Name   string // of a function, or a symbol's description
	Code   string // the symbol of a function's boxed entry
	Length uint32
	Flags  layout.FunctionFlags
}

// Form says what a property holds.
type Form uint8

// The forms of property.
const (
	Holds    Form = iota // the built-in at the path Target
	Constant             // Bits
	Text                 // the string Target
	Accessor             // the functions at the paths Target and Setter, either of which may be empty
	Lazy                 // the result of the function whose symbol is Target
)

// A Property is an own property of a built-in.
type Property struct {
	Key            string // a name, or @ and a symbol; see SymbolPath
	Form           Form
	Attributes     layout.Details
	Keep           bool // it stays in the executable whenever its holder does
	Named          bool // reflection alone does not keep it
	Target, Setter string
	Bits           layout.Value
}

// SymbolPath returns the path of the symbol that a key stands for, if it is not a name.
func SymbolPath(key string) (path string, isSymbol bool) {
	path, isSymbol = strings.CutPrefix(key, "@")
	if isSymbol && !isHidden(path) {
		path = "Symbol." + path
	}
	return path, isSymbol
}

func isHidden(path string) bool {
	return strings.HasPrefix(path, "%") && strings.Index(path[1:], "%") == len(path)-2
}

// split returns the holder and key of a path. The holder of a hidden one is empty.
func split(path string) (holder, key string) {
	switch dot := strings.LastIndexByte(path, '.'); {
	case isHidden(path) || path == Global:
		return "", path
	case dot < 0:
		return Global, path
	default:
		return path[:dot], path[dot+1:]
	}
}

var wellKnownSymbols = []string{"asyncIterator", "hasInstance", "isConcatSpreadable", "iterator", "match", "matchAll",
	"replace", "search", "species", "split", "toPrimitive", "toStringTag", "unscopables", "dispose", "asyncDispose"}

// Finish makes the objects, and gives each its properties. A member of an undeclared holder is an
// object that no property holds.
func (m *Manifest) Finish() error {
	m.byPath, m.Aliases = map[string]*Object{}, map[string]string{}
	m.add(&Object{Path: Global, Kind: layout.KindObject, Proto: objectPrototype})
	for _, name := range wellKnownSymbols {
		m.add(&Object{Path: "Symbol." + name, Kind: layout.KindSymbol, Name: "Symbol." + name})
	}
	var errs []error
	for _, d := range m.declarations {
		errs = append(errs, m.create(d))
	}
	for _, d := range m.declarations {
		if d.verb == "constructor" && !d.has("noprototype") {
			m.linkPrototype(d)
		}
	}
	for _, d := range m.declarations {
		errs = append(errs, m.install(d))
	}
	if symbol := m.byPath["Symbol"]; symbol != nil {
		for _, name := range wellKnownSymbols {
			symbol.Properties = append(symbol.Properties, Property{Key: name, Target: "Symbol." + name})
		}
	}
	return errors.Join(errs...)
}

func (m *Manifest) add(o *Object) {
	m.Objects = append(m.Objects, o)
	m.byPath[o.Path] = o
}

// Resolve returns the own path of the object that a path names.
func (m *Manifest) Resolve(path string) string {
	for range len(m.Aliases) {
		own, isAlias := m.Aliases[path]
		if !isAlias {
			break
		}
		path = own
	}
	return path
}

// Lookup returns the object at a path, or nil.
func (m *Manifest) Lookup(path string) *Object { return m.byPath[m.Resolve(path)] }

// create makes the object or the second path that a declaration brings, if any.
func (m *Manifest) create(d *declaration) error {
	path := d.objectPath()
	if d.object == nil && d.verb != "alias" {
		return nil
	}
	if m.byPath[path] != nil || m.Aliases[path] != "" {
		return fmt.Errorf("the built-in %s is declared twice", path)
	}
	if d.object != nil {
		m.add(d.object)
	} else {
		m.Aliases[path] = d.property.Target
	}
	return nil
}

func (m *Manifest) linkPrototype(d *declaration) {
	path := d.path + ".prototype"
	if m.Lookup(path) == nil {
		m.add(d.prototype)
	}
	prototype := m.Lookup(path)
	d.object.Properties = append(d.object.Properties, Property{Key: "prototype", Target: path, Keep: true})
	prototype.Properties = append(prototype.Properties,
		Property{Key: "constructor", Target: d.path, Attributes: layout.Hidden})
}

// install gives a declaration's holder its property.
func (m *Manifest) install(d *declaration) error {
	holderPath, key := split(d.path)
	holder := m.Lookup(holderPath)
	if holder == nil {
		return nil
	}
	if own := holder.Path + "." + key; d.object != nil && own != d.path && holder.Path != Global && d.property.Form == Holds {
		m.Aliases[own] = d.path
	}
	p := d.property
	p.Key = key
	switch old := holder.property(key); {
	case old == nil:
		holder.Properties = append(holder.Properties, p)
	case old.Form == Accessor && p.Form == Accessor:
		old.Target, old.Setter = old.Target+p.Target, old.Setter+p.Setter
	case key == "prototype" && old.Target == d.path:
	case key == "constructor" && old.Form == Holds:
		*old = p
	default:
		return fmt.Errorf("the built-in property %s is declared twice", d.path)
	}
	return nil
}

func (o *Object) property(key string) *Property {
	for i := range o.Properties {
		if o.Properties[i].Key == key {
			return &o.Properties[i]
		}
	}
	return nil
}

// Property answers ssa.Runtime's method of that name.
func (m *Manifest) Property(holder, key string) (ssa.Property, bool) {
	o := m.Lookup(holder)
	if o == nil || o.property(key) == nil {
		return ssa.Property{}, false
	}
	p := o.property(key)
	path := ""
	if target := m.Lookup(p.Target); target != nil {
		path = target.Path
	}
	return Initial(p.Form, path, p.Bits), true
}

// Initial returns what the passes may know of a property, given the path of its target.
func Initial(form Form, path string, bits layout.Value) ssa.Property {
	switch {
	case form == Holds:
		return ssa.Property{Builtin: path}
	case form == Constant && bits.IsNumber():
		return ssa.Property{IsNumber: true, Number: ssa.UnboxNumber(bits)}
	}
	return ssa.Property{}
}
