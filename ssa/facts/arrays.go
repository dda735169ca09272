package facts

import (
	"math"

	"quince/runtime/layout"
	"quince/ssa"
)

// newArray returns the array that the present value makes.
func (a *analysis) newArray(length Type, elements ...Type) Type {
	o, _ := a.site(Array, "Array.prototype")
	o.roomy = a.Roomy[a.value]
	a.write(&o.lengths, length)
	for _, t := range elements {
		a.keep(o, &o.elements, t)
	}
	return a.made(o)
}

// maxTuple is the length of the longest literal whose elements are told apart.
const maxTuple = 6

// newTuple returns the array of a literal.
func (a *analysis) newTuple(elements []Type) Type {
	if len(elements) > maxTuple {
		return a.newArray(Constant(float64(len(elements))), elements...)
	}
	o, _ := a.site(Array, "Array.prototype")
	o.roomy = a.Roomy[a.value]
	a.fillTuple(o, elements)
	return a.made(o)
}

func (a *analysis) fillTuple(o *Object, elements []Type) {
	if o.tuple == nil {
		o.tuple = make([]cell, len(elements))
	}
	a.write(&o.lengths, Constant(float64(len(elements))))
	for i, t := range elements {
		a.write(&o.elements, t)
		a.keep(o, &o.tuple[i], t)
	}
}

// move records that an array's elements may change places.
func (a *analysis) move(o *Object) {
	a.set(o, &o.changes)
	a.write(&o.later, a.read(&o.elements))
}

// elementAt is element for some indices.
func (a *analysis) elementAt(o *Object, index Type, exists bool) Type {
	i, ok := index.Number()
	if !ok || !index.Within(0, float64(len(o.tuple)-1)) {
		return a.element(o, exists)
	}
	return a.join(a.join(a.read(&o.tuple[int(i)]), a.read(&o.later)), Of(when(!exists, Undefined)))
}

// grow records that elements are added at an array's end.
func (a *analysis) grow(o *Object, elements ...Type) {
	a.set(o, &o.changes)
	most := float64(maxDenseLength)
	if a.rely(&o.signal); o.Sparse {
		most = math.MaxUint32
	}
	a.write(&o.lengths, Constant(most))
	for _, t := range elements {
		a.keep(o, &o.elements, t)
	}
}

func (a *analysis) shrink(o *Object) {
	a.set(o, &o.changes)
	a.set(o, &o.shrinks)
	a.write(&o.lengths, Constant(0))
}

func (a *analysis) setLength(o *Object, length Type) {
	if a.shrink(o); !length.Within(0, 0) {
		a.set(o, &o.Sparse)
		a.write(&o.lengths, Integers(0, max(0, min(length.Hi, math.MaxUint32))))
	}
}

// TypedArrays describes each typed array that holds numbers of its own width, by its constructor's name.
var TypedArrays = map[string]layout.Kind{
	"Int8Array": layout.KindInt8Array, "Uint8Array": layout.KindUint8Array, "Uint8ClampedArray": layout.KindUint8ClampedArray,
	"Int16Array": layout.KindInt16Array, "Uint16Array": layout.KindUint16Array,
	"Int32Array": layout.KindInt32Array, "Uint32Array": layout.KindUint32Array,
	"Float32Array": layout.KindFloat32Array, "Float64Array": layout.KindFloat64Array,
}

// TypedElement returns what a typed array of a kind holds.
func TypedElement(kind layout.Kind) Type {
	switch kind {
	case layout.KindInt8Array:
		return Integers(math.MinInt8, math.MaxInt8)
	case layout.KindUint8Array, layout.KindUint8ClampedArray:
		return Integers(0, math.MaxUint8)
	case layout.KindInt16Array:
		return Integers(math.MinInt16, math.MaxInt16)
	case layout.KindUint16Array:
		return Integers(0, math.MaxUint16)
	case layout.KindInt32Array:
		return Int32
	case layout.KindUint32Array:
		return Uint32
	}
	return AnyNumber
}

// indexKinds are the keys under which a followed array has only elements, or nothing: it has no
// property named "undefined" or "NaN" unless it is Sparse.
const indexKinds = Number | Undefined

// exists reports whether an array always has an element.
func (a *analysis) exists(in *Instance, array, key *ssa.Value, o *Object) bool {
	if o.Class != Array && o.Class != Typed || a.escaped(o) || o.Sparse {
		return false
	}
	index := in.Type(key).Without(NegZero)
	return in.Func.JS.Copied && !o.shrinks && index.Is(Number) ||
		index.Within(0, MaxInteger) && (index.Hi < a.read(&o.lengths).Lo || !o.shrinks && a.belowLength(key, array))
}

// element returns what reading an element of a followed array gives, hole or not.
func (a *analysis) element(o *Object, exists bool) Type {
	t := a.read(&o.elements)
	if exists {
		return t
	}
	return a.join(t, Of(Undefined))
}

// indexable reports whether the elements of o are followed. A missing one is looked for on its prototypes.
func (a *analysis) indexable(o *Object, key Type, exists bool) bool {
	return o.Class == Typed && (key.Is(Number) || key.Is(indexKinds) && !a.escaped(o) && a.plainElements()) ||
		o.Class == Array && key.Is(indexKinds) && !a.escaped(o) && (exists || a.plainElements())
}

// hasNoElements reports whether no index finds anything on a plain object that is not Keyed.
func (a *analysis) hasNoElements(o *Object) bool {
	for ; o.Class != Builtin; o = o.prototype {
		if a.escaped(o) {
			return false
		}
	}
	return a.plainElements()
}

func (a *analysis) getElement(in *Instance, v *ssa.Value) Type {
	t, key := in.Type(v.Args[0]), in.Type(v.Args[1])
	var result Type
	unknown := t.Has(Unknown|Primitive&^(Nullish|String)) || t.Has(String) && (!key.Is(Number) || !a.plainElements())
	if t.Has(String) {
		result = Of(String | when(!key.Without(NegZero).Within(0, MaxInteger) || !a.belowLength(v.Args[1], v.Args[0]), Undefined))
	}
	all := !t.Has(String)
	for _, o := range t.Objects() {
		exists := a.exists(in, v.Args[0], v.Args[1], o)
		if all = all && exists; a.indexable(o, key, exists) {
			result = a.join(result, a.elementAt(o, key, exists))
		} else if o.Class == Plain && !o.Keyed && key.Within(0, math.MaxUint32-1) && a.hasNoElements(o) {
			result = a.join(result, Of(Undefined))
		} else if a.isTable(o, key) {
			result = a.join(result, a.readTable(o, key))
		} else {
			unknown = true
		}
	}
	if unknown {
		if name, ok := key.OnlyText(); ok {
			a.noteRead(t, name)
		} else if named := key.Has(String) || key.HasObject(); named && mayBeBuiltin(t) {
			a.noteAnyRead()
		} else if named {
			a.noteOwnRead()
		}
		a.lose(t, key)
		return a.join(result, Any)
	}
	if all {
		in.flags[v.ID] |= inBounds
	}
	return result
}

func (a *analysis) setElement(in *Instance, v *ssa.Value) {
	t, key, value := in.Type(v.Args[0]), in.Type(v.Args[1]), in.Type(v.Args[2])
	unknown := t.Has(Unknown | Primitive&^Nullish)
	all := true
	for _, o := range t.Objects() {
		exists := a.exists(in, v.Args[0], v.Args[1], o)
		all = all && exists
		a.set(o, &o.changes)
		switch {
		case a.isTable(o, key) && a.writeTable(o, key, value):
		case !a.indexable(o, key, exists) || o.Class == Typed && !key.Is(Number):
			unknown = true
		case o.Class == Typed:
			a.convert(value)
		default:
			a.keep(o, &o.elements, value)
			if exists {
				break
			}
			if !key.Within(0, a.read(&o.lengths).Lo) {
				a.set(o, &o.Sparse)
			}
			if key.Has(Ranged) && key.Hi >= o.lengths.Hi {
				a.write(&o.lengths, Constant(math.Floor(min(key.Hi+1, math.MaxUint32))))
			}
		}
	}
	if unknown {
		if mayBeBuiltin(t) {
			a.patchKeys(key)
		}
		a.lose(t, key, value)
	} else if all {
		in.flags[v.ID] |= inBounds
	}
}

// iteratedByIndex keeps the values of t for which OpIteratesByIndex has an outcome.
func (a *analysis) iteratedByIndex(t Type, outcome bool) Type {
	// The runtime's test fails for a typed array, so this holds only where that is not asked.
	if t.IsTracked() && t.Every(func(o *Object) bool { return o.Class == Typed && !a.escaped(o) }) &&
		a.plainIteration() && a.plainIterators() && a.pristine("%TypedArray%.prototype", "length") {
		return t.Only(map[bool]Kinds{true: Unknown, false: Nullish}[outcome])
	}
	if outcome && t.Has(Unknown) {
		return a.anyOf(layout.KindArray).self
	}
	if outcome {
		return t.Only(Unknown).Filter(func(o *Object) bool { return o.Class == Array || o.Class == Builtin })
	}
	return t.Filter(func(o *Object) bool { return o.Class != Array || a.escaped(o) || !a.plainIteration() })
}
