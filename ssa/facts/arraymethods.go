package facts

import (
	"math"
	"slices"

	"quince/ssa"
)

// Summaries of the constructors and methods of arrays and typed arrays.

func (a *analysis) arrayConstructor(args arguments) (Type, bool) {
	if len(args) != 1 || !args[0].Has(Number) {
		return a.newArray(Constant(float64(len(args))), args...), true
	}
	if !args[0].Is(Number) {
		return Type{}, false
	}
	t := a.newArray(Integers(max(args[0].Lo, 0), min(args[0].Hi, math.MaxUint32)))
	if o := a.current.sites[a.value]; !a.filledAtBirth() {
		a.set(o, &o.Sparse)
	}
	return t, true
}

// filledAtBirth recognises `new Array(n).fill(x)`, whose holes nothing can see.
func (a *analysis) filledAtBirth() bool {
	in, array := a.current, a.value
	fills := slices.ContainsFunc(array.Block.Values[in.index[array.ID]:], func(v *ssa.Value) bool {
		return v.Op == ssa.OpCallJS && len(v.Args) == 3 && v.Args[1] == array && MethodLookup(v) != nil && MethodLookup(v).Name() == "fill"
	})
	return fills && in.uses[array.ID] == 2 && a.pristine("Array.prototype", "fill") && a.plainElements()
}

func (a *analysis) arrayMethod(name string, this Type, args arguments) (Type, bool) {
	if this.Kinds != 0 || !a.plainElements() || !this.Every(func(o *Object) bool { return o.Class == Array && !a.escaped(o) }) {
		if name == "push" && len(args) == 1 {
			a.lose(this, args[0])
			return Integers(1, MaxInteger), true
		}
		return Type{}, false
	}
	var result Type
	for _, o := range this.Objects() {
		var t Type
		switch name {
		case "keys":
			t = a.newIterator(Integers(0, math.MaxUint32-1))
		case "values":
			t = a.newIterator(a.element(o, !o.Sparse))
		case "entries":
			t = a.newIterator(a.pairOf(o, Integers(0, a.read(&o.lengths).Hi), a.element(o, !o.Sparse)))
		case "splice":
			if len(args) == 0 || !args[:min(2, len(args))].primitiveFrom(0) || !a.plainSpecies() {
				return Type{}, false
			}
			a.move(o)
			a.shrink(o)
			a.grow(o, args[min(2, len(args)):]...)
			t = a.copyOf(o, false)
		case "concat", "flat":
			parts := append([]Type{o.self}, args...)
			if name == "flat" {
				parts = []Type{a.read(&o.elements)}
			}
			if name == "flat" && len(args) > 0 || !a.plainSpecies() || !a.pristine("Array.prototype", "@isConcatSpreadable") || !a.pristine("Object.prototype", "@isConcatSpreadable") ||
				slices.ContainsFunc(parts, func(t Type) bool {
					return t.Has(Unknown) || !t.Every(func(o *Object) bool { return o.Class != Builtin && !a.escaped(o) })
				}) {
				return Type{}, false
			}
			t = a.concatenation(parts)
		case "unshift":
			a.move(o)
			fallthrough
		case "push":
			a.grow(o, args...)
			t = a.read(&o.lengths)
		case "shift":
			o.shifted = true
			a.move(o)
			fallthrough
		case "pop":
			a.shrink(o)
			t = a.element(o, false)
		case "at":
			t = a.element(o, false)
			a.convert(args...)
		case "fill":
			if !args.primitiveFrom(1) {
				return Type{}, false
			}
			a.set(o, &o.changes)
			a.keep(o, &o.elements, args.at(0))
			t = o.self
		case "reverse":
			a.move(o)
			t = o.self
		case "indexOf", "lastIndexOf":
			a.convert(args.at(1))
			t = Integers(-1, a.read(&o.lengths).Hi)
		case "includes":
			a.convert(args.at(1))
			t = AnyBoolean
		case "join":
			if a.read(&o.elements).HasObject() || !args.primitiveFrom(0) {
				return Type{}, false
			}
			t = AnyString
		case "slice":
			if !args.primitiveFrom(0) || !a.plainSpecies() {
				return Type{}, false
			}
			t = a.copyOf(o, len(args) == 0)
		default:
			return Type{}, false
		}
		result = a.join(result, t)
	}
	return result, true
}

// plainSpecies reports whether the methods that copy an array make a plain one.
func (a *analysis) plainSpecies() bool {
	return a.pristine("Array.prototype", "constructor") && a.pristine("Array", "@species")
}

func (a *analysis) concatenation(parts []Type) Type {
	var t Type
	for _, part := range parts {
		isArray := func(o *Object) bool { return o.Class == Array }
		t = a.runtimeArray(Integers(0, maxDenseLength), part.Filter(func(o *Object) bool { return !isArray(o) }))
		for _, o := range part.Filter(isArray).Objects() {
			if t = a.copyOf(o, false); o.Sparse {
				a.runtimeArray(Constant(math.MaxUint32), Type{})
			}
		}
	}
	return t
}

// copyOf returns an array that gets all or some of the elements of o.
func (a *analysis) copyOf(o *Object, whole bool) Type {
	length := a.read(&o.lengths)
	if !whole {
		length = length.Union(Constant(0))
	}
	t := a.runtimeArray(length, a.read(&o.elements))
	if duplicate := a.current.sites[a.value]; o.Sparse {
		a.set(duplicate, &duplicate.Sparse)
	}
	return t
}

// plainSource reports whether copying from a value only reads numbers from a followed array.
func (a *analysis) plainSource(source Type) bool {
	return source.Kinds == 0 && a.plainIteration() && source.Every(func(o *Object) bool {
		return (o.Class == Array || o.Class == Typed) && !a.escaped(o) && !a.read(&o.elements).HasObject()
	})
}

func (a *analysis) newTypedArray(o *Object, args arguments) Type {
	a.write(&o.elements, TypedElement(o.Kind))
	limit := func(length Type) Type { return Integers(max(length.Lo, 0), min(length.Hi, math.MaxInt32)) }
	switch source := args.at(0); {
	case !source.HasObject():
		a.write(&o.lengths, limit(round(ToNumber(source), math.Trunc, false).Union(Constant(0).Only(when(ToNumber(source).Has(NaN), Number)))))
	case a.plainSource(source):
		for _, from := range source.Objects() {
			a.write(&o.lengths, limit(a.read(&from.lengths)))
		}
	default:
		a.lose(o.self)
		a.lose(args...)
	}
	return o.self
}

func (a *analysis) typedMethod(name string, this Type, args arguments) (Type, bool) {
	if this.Kinds != 0 || !this.Every(func(o *Object) bool { return o.Class == Typed }) {
		return Type{}, false
	}
	switch name {
	case "fill", "copyWithin", "reverse":
		return this, args.primitiveFrom(0)
	case "sort":
		return this, len(args) == 0
	case "set":
		return Of(Undefined), a.plainSource(args.at(0)) && args.primitiveFrom(1)
	case "join":
		return AnyString, args.primitiveFrom(0)
	case "indexOf", "lastIndexOf":
		return Integers(-1, math.MaxInt32), args.primitiveFrom(0)
	case "includes":
		return AnyBoolean, args.primitiveFrom(0)
	}
	return Type{}, false
}
