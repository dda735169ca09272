package facts

import (
	"slices"
	"strings"
)

// An object that is used as a table stays followed while its values are primitives:
//
//	counts[word] = (counts[word] ?? 0) + 1
//
// A key that the program computes may be "constructor" or "__proto__", so a read may also give one of the
// things that Object.prototype has. One abstract built-in stands for them all. Nothing is lost as long
// as that is only tested and converted.

const inherited = "Object.prototype.*"

// isTable reports whether computed keys on o are followed, and marks it as having them.
func (a *analysis) isTable(o *Object, key Type) bool {
	if o.Class != Plain || o.Function != nil || o.isPrototype || !key.Is(Primitive&^Symbol) {
		return false
	}
	a.set(o, &o.Grows)
	a.set(o, &o.Keyed)
	return !a.escaped(o) && !a.isExposed("Object.prototype") && !a.patches.ownNames && a.plainElements()
}

// anyValue returns all that the own properties of o may hold.
func (a *analysis) anyValue(o *Object) Type {
	t := a.read(&o.elements)
	for _, p := range o.order {
		t = a.join(t, a.read(&p.value))
	}
	return t
}

func (a *analysis) readTable(o *Object, key Type) Type {
	t := a.join(a.anyValue(o), Of(Undefined))
	if a.mayBeInherited(key) {
		t = a.join(t, a.builtin(inherited))
	}
	return t
}

// mayBeInherited reports whether a key may name a property of Object.prototype.
func (a *analysis) mayBeInherited(key Type) bool {
	if key.Text() != nil && !key.Has(Computed) {
		return a.isInheritedName(*key.Text())
	}
	return key.Has(Computed) || key.Has(Literal) && a.spellsInherited
}

func (a *analysis) isInheritedName(text string) bool {
	_, found := a.Runtime.Property("Object.prototype", text)
	return found
}

// writeTable reports whether it could follow the store. An object stored under "__proto__" would become the prototype.
func (a *analysis) writeTable(o *Object, key, value Type) bool {
	if a.mayBeInherited(key) && (value.HasObject() || value.Has(Null)) {
		return false
	}
	a.keep(o, &o.elements, value)
	return true
}

// mayBeBuiltin reports whether a store to one of the values in t may change a built-in.
func mayBeBuiltin(t Type) bool {
	return t.Has(Unknown) || !t.Every(func(o *Object) bool { return o.Class != Builtin && !o.stranger })
}

// convertsQuietly reports whether turning an object into a primitive runs no program's code and does not give it away.
func (a *analysis) convertsQuietly(o *Object) bool {
	if o.Path != inherited {
		return false
	}
	for _, holder := range [...]string{"Object.prototype", "Function.prototype", "Object"} {
		if !a.pristine(holder, "valueOf") || !a.pristine(holder, "toString") || !a.pristine(holder, "@toPrimitive") {
			return false
		}
	}
	return true
}

// listsQuietly reports whether t is only plain objects whose own properties can be listed and read with no effect.
func (a *analysis) listsQuietly(t Type) bool {
	return t.Kinds == 0 && t.Every(func(o *Object) bool {
		return o.Class == Plain && !o.isPrototype && !a.escaped(o) && !slices.ContainsFunc(o.Fields, func(p *Property) bool { return isPrivate(p.Name) })
	})
}

func isPrivate(name string) bool { return strings.HasPrefix(name, privatePrefix) }

// list follows Object.keys, values and entries.
func (a *analysis) list(name string, t Type) (Type, bool) {
	if !a.listsQuietly(t) {
		return Type{}, false
	}
	var items Type
	for _, o := range t.Objects() {
		switch name {
		case "keys":
			items = AnyString
		case "values":
			items = a.join(items, a.anyValue(o))
		default:
			items = a.join(items, a.pairOf(o, AnyString, a.anyValue(o)))
		}
	}
	return a.runtimeArray(Integers(0, maxDenseLength), items), true
}

// onlyShown reports whether a built-in can look at everything in t, to any depth, without running a program's
// code, given that it calls any method with one of some names. It marks the functions that it may name.
func (a *analysis) onlyShown(t Type, hooks ...string) bool {
	seen := map[*Object]bool{}
	var show func(Type) bool
	show = func(t Type) bool {
		return !t.Has(Unknown) && t.Every(func(o *Object) bool {
			if seen[o] {
				return true
			}
			if seen[o] = true; o.Class == Builtin || o.Class == Iterator || a.escaped(o) {
				return o.Path == inherited
			}
			for _, name := range hooks {
				if found := a.lookup(o, name); found.unknown || found.accessor || !found.values.IsEmpty() && found.values.HasObject() {
					return false
				}
			}
			for named := o; named != nil && named.Class != Builtin; named = named.prototype {
				if named.properties[SymbolPrefix+"toStringTag"] != nil || named.properties[SymbolPrefix+"iterator"] != nil {
					return false
				}
				if named.Function != nil {
					named.Function.closure.Shown = true
				}
			}
			return show(a.read(&o.elements)) && show(a.read(&o.keys)) && !slices.ContainsFunc(o.order, func(p *Property) bool {
				return isPrivate(p.Name) || !a.read(&p.getter).IsEmpty() || !show(a.read(&p.value))
			})
		})
	}
	return !a.patchable("Object.prototype") && a.plainElements() && show(t)
}
