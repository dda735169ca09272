package facts

import (
	"slices"
	"strings"

	"quince/ssa"
)

// A built-in property keeps its first value unless the program stores to it. That can happen in the
// open, as in `Math.imul = f`, or through an unknown value, which takes two things: a way for the
// holder to become an unknown value, and a store that may have the property's name.
//
// Namespaces such as Math are reached only by name. Constructors and prototypes are all reached from
// any object, so they are exposed together.
type patches struct {
	signal   // for everything but names
	direct   map[[2]string]bool
	exposed  map[string]bool // by group
	written  map[string]bool // names stored to unknown objects
	names    map[string]*signal
	anyName  bool
	causes   []*ssa.Value // what set each flag, or exposed each group
	ownNames bool         // Object.prototype is given a property
	// With both of these, __defineGetter__ could be applied to a built-in.
	definers, rebinds bool
	indices           bool // a number is stored to as a key
}

const (
	prototypeGroup = ""
	globalGroup    = "global"
)

var namespaces = []string{"global", "Math", "JSON", "Reflect", "console", "process"}

func groupOf(path string) string {
	if root, _, _ := strings.Cut(path, "."); slices.Contains(namespaces, root) {
		return root
	}
	return prototypeGroup
}

// The names whose reading may give a prototype or constructor, and those whose reading may give a
// function that stores under any name.
var (
	ExposingNames = []string{
		"__proto__", "prototype", "constructor", "getPrototypeOf", "getOwnPropertyDescriptor", "getOwnPropertyDescriptors",
		"__lookupGetter__", "__lookupSetter__", "Reflect",
	}
	patchingNames = []string{
		"assign", "defineProperty", "defineProperties", "setPrototypeOf", "__defineGetter__", "__defineSetter__",
		"freeze", "seal", "preventExtensions", "Reflect", "inherits",
	}
)

func (a *analysis) initPatches() {
	a.patches = patches{
		direct: map[[2]string]bool{}, written: map[string]bool{}, names: map[string]*signal{},
		exposed: map[string]bool{globalGroup: a.Open}, anyName: a.Open,
	}
}

func (a *analysis) builtinObject(path string) *Object {
	o := a.builtins[path]
	if o == nil {
		o = a.addObject(Builtin, nil)
		if _, constructs := a.Runtime.Property(path, "prototype"); constructs {
			o.typeName = "function"
		} else if slices.Contains(namespaces, path) {
			o.typeName = "object"
		}
		o.Path = path
		a.builtins[path] = o
	}
	return o
}

func (a *analysis) builtin(path string) Type {
	if ssa.IsWellKnownSymbol(path) {
		return Of(Symbol)
	}
	return a.builtinObject(path).self
}

func (a *analysis) raise(flag *bool) {
	if !*flag {
		*flag, a.patches.causes = true, append(a.patches.causes, a.value)
		a.wake(&a.patches.signal)
	}
}

func (a *analysis) exposeGroup(group string) {
	if !a.patches.exposed[group] {
		a.patches.exposed[group], a.patches.causes = true, append(a.patches.causes, a.value)
		a.wake(&a.patches.signal)
	}
}

// expose records that unknown code holds a built-in. A method gives nothing more away than any
// function does, and nothing is assumed about its own properties.
func (a *analysis) expose(path string) {
	if path == inherited {
		a.noteOwnRead()
	}
	if isHolder(path) {
		a.exposeGroup(groupOf(path))
	}
	if strings.HasSuffix(path, ".prototype") {
		a.raise(&a.patches.indices) // Array.prototype.push(x)
	}
}

func isHolder(path string) bool {
	return !strings.Contains(path, ".") || strings.HasSuffix(path, ".prototype")
}

// isStaticMethod reports whether f is a method of a built-in constructor or namespace, which neither
// keeps nor changes the holder that it is called on.
func isStaticMethod(holder, f *Object) bool {
	return holder.Class == Builtin && f.Class == Builtin && !strings.Contains(holder.Path, ".") &&
		strings.HasPrefix(f.Path, holder.Path+".") && !strings.Contains(f.Path, ".prototype")
}

func (a *analysis) nameSignal(name string) *signal {
	s := a.patches.names[name]
	if s == nil {
		s = &signal{}
		a.patches.names[name] = s
	}
	return s
}

func (a *analysis) patch(holder, name string) {
	if key := [2]string{holder, name}; !a.patches.direct[key] {
		if a.patches.direct[key] = true; holder == "Object.prototype" {
			a.raise(&a.patches.ownNames)
		}
		a.wake(a.nameSignal(name))
	}
	if !isHolder(holder) || holder != "global" && a.patchable(holder) {
		a.lose(a.builtin(holder))
	}
}

func (a *analysis) patchUnknown(name string) {
	if !a.patches.written[name] {
		a.patches.written[name] = true
		a.wake(a.nameSignal(name))
	}
}

// patchKeys records a store to an unknown object under some keys.
func (a *analysis) patchKeys(key Type) {
	if name, ok := key.OnlyText(); ok && name != "__proto__" {
		a.patchUnknown(name)
		a.raise(&a.patches.indices)
	} else if key.Is(indexKinds) {
		a.raise(&a.patches.indices)
	} else {
		a.raise(&a.patches.anyName)
	}
}

func (a *analysis) patchAnything(t Type) {
	a.escape(t)
	a.raise(&a.patches.anyName)
}

// noteRead records a read of a name whose result is unknown.
func (a *analysis) noteRead(from Type, name string) {
	a.noteName(name)
	if slices.Contains(ExposingNames, name) {
		a.exposeGroup(prototypeGroup)
	}
	// What the program has put in a built-in is unknown, but the original may still be there.
	for _, o := range from.Objects() {
		if o.Class == Builtin {
			if p, ok := a.Runtime.Property(o.Path, name); ok && p.Builtin != "" {
				a.expose(p.Builtin)
			}
		}
	}
}

func (a *analysis) noteName(name string) {
	if name == "call" || name == "apply" || name == "bind" {
		a.raise(&a.patches.rebinds)
	}
	if slices.Contains(patchingNames, name) || a.patches.rebinds && a.patches.definers {
		a.raise(&a.patches.anyName)
	}
}

// noteOwnRead is noteAnyRead on an object that is no built-in. That gives its constructor or its
// prototype at most, and not yet their methods.
func (a *analysis) noteOwnRead() {
	a.exposeGroup(prototypeGroup)
	a.raise(&a.patches.definers)
	a.noteName("")
}

// noteAnyRead records a read under a name that is not known.
func (a *analysis) noteAnyRead() {
	a.exposeGroup(prototypeGroup)
	a.raise(&a.patches.anyName)
}

func (a *analysis) isExposed(holder string) bool {
	if a.Sealed && ssa.IsSealed(holder) {
		return false
	}
	a.rely(&a.patches.signal)
	return a.patches.exposed[globalGroup] || a.patches.exposed[groupOf(holder)]
}

// patchable reports whether a built-in may have been given any property, accessors included.
func (a *analysis) patchable(holder string) bool { return a.isExposed(holder) && a.patches.anyName }

// pristine reports whether a built-in's own property, or its lack of one, stays as it starts.
func (a *analysis) pristine(holder, name string) bool {
	a.rely(a.nameSignal(name))
	return !a.patches.direct[[2]string{holder, name}] && !(a.isExposed(holder) && (a.patches.anyName || a.patches.written[name]))
}

// plainElements reports whether no built-in prototype has an element.
func (a *analysis) plainElements() bool {
	return !(a.isExposed("Array.prototype") && (a.patches.anyName || a.patches.indices)) &&
		a.pristine("Array.prototype", "undefined") && a.pristine("Object.prototype", "undefined") &&
		a.pristine("Array.prototype", "NaN") && a.pristine("Object.prototype", "NaN")
}

// plainIteration reports whether arrays are iterated as they are at the start.
func (a *analysis) plainIteration() bool {
	return a.pristine("Array.prototype", "@iterator") && a.pristine("%ArrayIteratorPrototype%", "next") &&
		a.pristine("Iterator.prototype", "@iterator") && a.pristine("Iterator.prototype", "return") && a.pristine("Object.prototype", "return") && a.plainElements()
}

// builtinParent returns the prototype of a built-in: "" for none, and false where the analysis does
// not follow the chain.
func builtinParent(path string) (string, bool) {
	name, isPrototype := strings.CutSuffix(path, ".prototype")
	switch _, typed := TypedArrays[name]; {
	case path == "Object.prototype":
		return "", true
	case isPrototype && typed:
		return "%TypedArray%.prototype", true
	case isPrototype && slices.Contains([]string{"Array", "String", "Number", "Boolean", "Function", "%TypedArray%", "Map", "Set"}, name):
		return "Object.prototype", true
	}
	return "", false
}

// builtinProperty reads a name from a built-in and its prototypes. It gives Any where it cannot tell.
func (a *analysis) builtinProperty(path, name string) (t Type, present bool) {
	if strings.HasPrefix(name, "@") { // which the runtime takes for a symbol
		return Any, true
	}
	name = strings.Replace(name, SymbolPrefix, "@", 1)
	for path != "" {
		p, ok := a.Runtime.Property(path, name)
		isFixed := name == "prototype" && p.Builtin != "" // it is neither writable nor configurable
		if !isHolder(path) || !isFixed && !a.pristine(path, name) {
			return Any, true
		}
		if ok {
			if p.Builtin != "" && slices.Contains(ExposingNames[3:], name) {
				a.exposeGroup(prototypeGroup)
			}
			a.noteName(name)
			switch {
			case p.IsNumber:
				return Constant(p.Number), true
			case p.Builtin != "":
				return a.builtin(p.Builtin), true
			}
			return Any, true
		}
		var known bool
		if path, known = builtinParent(path); !known {
			return Any, true
		}
	}
	return Type{}, false
}

func (a *analysis) getGlobal(name string) Type {
	t, _ := a.builtinProperty("global", name)
	if t.Has(Unknown) {
		a.lose()
		a.noteRead(a.builtin("global"), name)
	}
	return t
}
