package facts

import (
	"math"
	"slices"
	"strings"

	"quince/runtime/layout"
	"quince/ssa"
)

// The built-ins that call back into a program, such as map and sort, are TypeScript. When one is called
// on an array that is followed, a copy of its source is analysed and compiled with the program, once
// for each callback. That source keeps two rules, which the analysis takes on trust: every index that it
// uses is below a length that the list has had, and it adds only indices.

// Library is the runtime's TypeScript, where the Runtime has any.
type Library interface {
	IsTypeScript(path string) bool
	// LowerBuiltin returns a fresh copy of a built-in, which is its first root, or nil.
	LowerBuiltin(path string) *ssa.Program
}

// maxIndexSum bounds what the runtime's TypeScript computes from the indices of an array.
const maxIndexSum = 1 << 35

// primitiveNames are the runtime's functions that the copies call and that the analysis follows.
var primitiveNames = []string{
	"$toObject", "$lengthOf", "$requireCallable", "$requireComparator", "$speciesCreate", "$defineElement",
	"$deleteElements", "$sortPrimitives", "$sortNumbers", "$iteratorMethod", "$hasPlainIterator",
}

// Primitive returns the name by which TypeScript calls a runtime function, if the analysis follows it.
func (r *Result) Primitive(call *ssa.Value) string { return r.analysis.primitives[call.Callee().Name] }

// HasBody reports whether the program has a copy of a built-in.
func (r *Result) HasBody(path string) bool { return r.analysis.Bodies[path] != nil }

// AddBuiltins copies into a program the built-ins that it names, and returns their functions by path.
func AddBuiltins(p *ssa.Program, library Library) map[string]*ssa.Func {
	var names []string
	seen := map[string]bool{}
	for _, f := range p.Funcs {
		for _, b := range f.Blocks {
			for _, v := range b.Values {
				if v.Op == ssa.OpGetProp && v.AuxInt != 0 && !seen[v.Name()] {
					seen[v.Name()], names = true, append(names, v.Name())
				}
			}
		}
	}
	bodies := map[string]*ssa.Func{}
	for _, name := range names {
		for _, path := range [...]string{"Array.prototype." + name, "Array." + name} {
			if !library.IsTypeScript(path) || name == "fromAsync" || name == "flat" {
				continue
			}
			if copied := library.LowerBuiltin(path); copied != nil {
				for _, f := range copied.Funcs {
					f.JS.Copied = true
				}
				bodies[path] = copied.Roots[0]
				p.Funcs, p.Data = append(p.Funcs, copied.Funcs...), append(p.Data, copied.Data...)
			}
		}
	}
	return bodies
}

func (a *analysis) findPrimitives() {
	a.primitives = map[string]string{}
	for _, name := range primitiveNames {
		if callee := a.Runtime.Callee(name); callee != nil && len(a.Bodies) > 0 {
			a.primitives[callee.Name] = name
		}
	}
}

func (a *analysis) isPlainArray(t Type) bool {
	return t.Kinds == 0 && t.Every(func(o *Object) bool { return o.Class == Array && !a.escaped(o) })
}

// IsVisitor reports whether a built-in is a short loop round its callback, and so is worth copying even
// for an array that is not followed.
func IsVisitor(path string) bool {
	name, ok := strings.CutPrefix(path, "Array.prototype.")
	return ok && slices.Contains([]string{"forEach", "map", "filter", "reduce", "some", "every", "find", "findIndex"}, name)
}

// bodyFor returns the copy of a built-in, if it is worth running on these inputs.
func (a *analysis) bodyFor(path string, this Type, args arguments) *Object {
	body := a.Bodies[path]
	if body != nil && IsVisitor(path) && this.Single() != nil && this.Single().stranger && this.Kinds == 0 && isCallable(args.at(0)) {
		return a.closureOf(body)
	}
	if body == nil || !a.plainElements() || !a.plainSpecies() {
		return nil
	}
	if path == "Array.from" {
		if source := args.at(0); this.Single() != a.builtinObject("Array") || source.Has(Unknown) || !source.Every(func(o *Object) bool { return !a.escaped(o) }) {
			return nil
		}
	} else if !a.isPlainArray(this) {
		return nil
	}
	return a.closureOf(body)
}

func isCallable(t Type) bool {
	return t.Kinds == 0 && t.Every(func(o *Object) bool { return o.Class == Closure })
}

func (a *analysis) primitive(name string, args []Type) (Type, bool) {
	x := args[0]
	switch name {
	case "$toObject":
		return x, x.Is(Unknown)
	case "$requireCallable":
		return Type{}, isCallable(x) || x.Kinds == 0 && x.Single() != nil && arityOf(x.Single().Path) > 0
	case "$requireComparator":
		return Type{}, isCallable(x.Without(Undefined))
	case "$lengthOf":
		if x.Kinds == 0 && x.Every(func(o *Object) bool { return o.Class == Array && o.stranger }) {
			return Uint32, true
		}
		if x.Kinds != 0 || !a.isPlainArray(x) && !x.Every(func(o *Object) bool { return a.fixedProperty(o, "length") != nil }) {
			return Type{}, false
		}
		length := a.getProperty(x, "length", nil)
		return length, length.Within(0, MaxInteger)
	case "$iteratorMethod", "$hasPlainIterator":
		if _, ok := a.items(x); ok && name == "$iteratorMethod" {
			return a.builtin("Array.prototype.values"), true // nothing is done with it but to test for undefined
		} else if ok {
			return Of(True), true
		}
		plain := x.Kinds == 0 && x.Every(func(o *Object) bool { return o.Class == Plain && a.lacks(o, SymbolPrefix+"iterator") })
		return Of(Undefined), name == "$iteratorMethod" && plain
	}
	if !a.isPlainArray(x) || name == "$speciesCreate" && !a.plainSpecies() {
		return Type{}, false
	}
	mayHaveHoles := slices.ContainsFunc(x.Objects(), func(o *Object) bool { return o.Sparse || o.shrinks })
	var result Type
	for _, o := range x.Objects() {
		switch name {
		case "$speciesCreate":
			result = a.newArray(clamp(args[1].Only(Ranged), 0, math.MaxUint32))
			if made := a.current.sites[a.value]; mayHaveHoles && args[1].Hi > 0 {
				a.set(made, &made.Sparse)
			}
		case "$defineElement":
			a.grow(o, args[2])
		case "$deleteElements":
			if mayHaveHoles {
				a.set(o, &o.Sparse)
			}
		case "$sortNumbers":
			subtracts := !isCallable(args[1]) || !args[1].Every(func(f *Object) bool { return !f.Function.Is(layout.OrderFlags) })
			if result = result.Union(Truth(subtracts, true)); subtracts {
				a.move(o)
			}
		case "$sortPrimitives":
			a.move(o)
			result = result.Union(Truth(true, a.read(&o.elements).Has(Symbol) || a.read(&o.elements).HasObject()))
		}
	}
	return result, true
}

// has follows `index in array`.
func (a *analysis) has(in *Instance, v *ssa.Value, key, t Type) Type {
	if key.Is(Primitive) && t.Kinds == 0 && t.Every(func(o *Object) bool { return o.Class == Plain && a.hasNoElements(o) }) {
		return AnyBoolean
	}
	if !key.Is(Number) || !a.isPlainArray(t) || !a.plainElements() {
		a.lose(key, t)
		return AnyBoolean
	}
	return Truth(true, !t.Every(func(o *Object) bool { return a.exists(in, v.Args[1], v.Args[0], o) }))
}
