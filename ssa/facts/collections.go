package facts

import (
	"math"

	"quince/ssa"
)

// maxDenseLength bounds the length of an array without holes, and the size of a collection.
const maxDenseLength = math.MaxInt32

// runtimeArray returns an array that a built-in makes. Lowering gives it the kind of store that is chosen for it.
func (a *analysis) runtimeArray(length Type, elements ...Type) Type {
	for i, t := range elements {
		elements[i] = t.untagged()
	}
	return a.newArray(length, elements...)
}

// untagged returns t as the runtime gives it back, with its integers boxed in either form.
func (t Type) untagged() Type {
	t.Kinds |= when(t.Has(Ranged), Untagged)
	return t
}

// newCollection follows `new Map()` and `new Set()`, and a Set's first items.
func (a *analysis) newCollection(name string, args arguments) (Type, bool) {
	source := args.at(0)
	var items Type
	if !source.Is(Nullish) {
		var ok bool
		if items, ok = a.items(source); !ok || name != "Set" || !a.pristine("Set.prototype", "add") {
			return Type{}, false
		}
	}
	o, _ := a.site(Collection, name+".prototype")
	a.keep(o, &o.keys, asKey(items))
	return a.made(o), true
}

// asKey returns what a collection keeps for some keys: it makes -0 into 0.
func asKey(t Type) Type { return t.Without(NegZero) }

func (a *analysis) collectionMethod(holder, name string, this Type, args arguments) (Type, bool) {
	if this.Kinds != 0 || !this.Every(func(o *Object) bool { return o.Class == Collection && o.prototype.Path == holder && !a.escaped(o) }) {
		return Type{}, false
	}
	var result Type
	for _, o := range this.Objects() {
		var t Type
		values := &o.elements
		if holder == "Set.prototype" {
			values = &o.keys
		}
		switch name {
		case "set":
			a.keep(o, values, args.at(1))
			fallthrough
		case "add":
			a.keep(o, &o.keys, asKey(args.at(0)))
			t = o.self
		case "get":
			t = a.join(a.read(values), Of(Undefined))
		case "has", "delete":
			t = AnyBoolean
		case "clear":
			t = Of(Undefined)
		case "keys":
			t = a.newIterator(a.read(&o.keys))
		case "values":
			t = a.newIterator(a.read(values))
		case "entries":
			t = a.newIterator(a.pairOf(o, a.read(&o.keys), a.read(values)))
		default:
			return Type{}, false
		}
		result = a.join(result, t)
	}
	return result, true
}

// pairOf returns the entries that iterating a collection or an array gives. The runtime makes them with
// a store of values.
func (a *analysis) pairOf(o *Object, key, value Type) Type {
	if key.IsEmpty() || value.IsEmpty() {
		return Type{}
	}
	if o.pair == nil {
		o.pair = a.addObject(Array, a.builtinObject("Array.prototype"))
		o.pair.boxedStore = true
	}
	a.fillTuple(o.pair, []Type{key.untagged(), value.untagged()})
	return a.made(o.pair)
}

// newIterator returns a built-in iterator that the present value makes.
func (a *analysis) newIterator(items Type) Type {
	o, _ := a.site(Iterator, "Iterator.prototype")
	a.keep(o, &o.elements, items)
	return a.made(o)
}

// items returns what iterating the values in t gives, if that runs only built-ins.
func (a *analysis) items(t Type) (Type, bool) {
	if t.Has(^(String | Nullish)) || !a.plainIteration() || !a.plainIterators() {
		return Type{}, false
	}
	items := Of(when(t.Has(String), String))
	for _, o := range t.Objects() {
		switch {
		case a.escaped(o):
			return Type{}, false
		case o.Class == Array || o.Class == Typed:
			items = a.join(items, a.element(o, !o.Sparse))
		case o.Class == Iterator:
			items = a.join(items, a.read(&o.elements))
		case o.Class != Collection:
			return Type{}, false
		case o.prototype.Path == "Set.prototype":
			items = a.join(items, a.read(&o.keys))
		default:
			items = a.join(items, a.pairOf(o, a.read(&o.keys), a.read(&o.elements)))
		}
	}
	return items, true
}

// plainIterators reports whether the built-in iterables other than arrays are iterated as at the start.
func (a *analysis) plainIterators() bool {
	for _, holder := range [...]string{"Map.prototype", "Set.prototype", "String.prototype", "%TypedArray%.prototype", "Iterator.prototype"} {
		if !a.pristine(holder, "@iterator") {
			return false
		}
	}
	// Their iterators' prototypes have no name, so they are only ever patched as unknown objects.
	return a.pristine("%MapIteratorPrototype%", "next") && a.pristine("%MapIteratorPrototype%", "return")
}

// step follows a step or the closing of a built-in iterator.
func (a *analysis) step(v *ssa.Value, iterator Type) (Type, bool) {
	iterator = iterator.Without(Undefined) // on the path that goes by index
	if v.Rep == ssa.None && iterator.Kinds == 0 && iterator.Every(func(o *Object) bool { return o.Class == Plain && a.lacks(o, "return") }) {
		return Type{}, true
	}
	if iterator.Kinds != 0 || !iterator.Every(func(o *Object) bool { return o.Class == Iterator && !a.escaped(o) }) {
		return Type{}, false
	}
	if iterator.IsEmpty() {
		return Type{}, true
	}
	if v.Callee().Name == "lang.Skip" {
		return AnyBoolean, true
	}
	items := Of(Opaque)
	for _, o := range iterator.Objects() {
		items = a.join(items, a.read(&o.elements))
	}
	return items, true
}
