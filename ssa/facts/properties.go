package facts

import (
	"math"
	"slices"

	"quince/runtime/layout"
	"quince/ssa"
)

// maxProperties is the most that a followed object has. The runtime keeps fewer in shapes.
const maxProperties = 64

// A lookup is what a search for a name along an object's prototypes may find.
type lookup struct {
	values, getters, setters Type
	absent                   bool // it may find nothing
	accessor                 bool
	unknown                  bool // it may meet something that is not followed
}

func (a *analysis) lookup(o *Object, name string) (found lookup) {
	for ; o.Class != Builtin; o = o.prototype {
		if a.escaped(o) || o.Class == Iterator {
			found.unknown = true
			return found
		}
		if o.Class == Closure && isFunctionProperty(name) {
			return a.functionProperty(o, name, found)
		}
		if o.Keyed {
			found.values = a.join(found.values, a.read(&o.elements))
		}
		p := o.properties[name]
		if p == nil {
			continue
		}
		found.values = a.join(found.values, a.read(&p.value))
		found.getters = a.join(found.getters, a.read(&p.getter))
		found.setters = a.join(found.setters, a.read(&p.setter))
		found.accessor = !found.getters.IsEmpty() || !found.setters.IsEmpty()
		if p.Always {
			return found
		}
	}
	t, present := a.builtinProperty(o.Path, name)
	found.absent = !present
	if found.unknown = t.Has(Unknown); !found.unknown {
		found.values = a.join(found.values, t)
	}
	return found
}

func isFunctionProperty(name string) bool {
	return name == "prototype" || name == "name" || name == "length" || name == "caller" || name == "arguments"
}

func (a *analysis) functionProperty(o *Object, name string, found lookup) lookup {
	if name == "prototype" && a.membersOf(o) != nil {
		found.values = a.join(found.values, o.members.self)
	} else {
		found.unknown = true
	}
	return found
}

// primitiveHolders gives the prototype of each sort of primitive.
var primitiveHolders = []struct {
	kinds Kinds
	path  string
}{
	{String, "String.prototype"}, {Number, "Number.prototype"}, {Boolean, "Boolean.prototype"},
	{Symbol, "Symbol.prototype"}, {BigInt, "BigInt.prototype"},
}

// receivers splits a type into parts whose properties are looked up in one place.
func (a *analysis) receivers(t Type, visit func(part Type, start *Object)) {
	for _, holder := range primitiveHolders {
		if t.Has(holder.kinds) {
			visit(t.Only(holder.kinds), a.builtinObject(holder.path))
		}
	}
	for _, o := range t.Objects() {
		visit(o.self, o)
	}
}

// getProperty reads a name from the values in t. A getter gets this, if that is given.
func (a *analysis) getProperty(t Type, name string, this *Type) Type {
	var result Type
	var getters []call
	unknown := t.Has(Unknown)
	data := false
	a.receivers(t, func(part Type, start *Object) {
		if name == "length" && (part.Has(String) || start.Class == Array || start.Class == Typed) {
			length := a.lengthOf(part, start)
			result, data = a.join(result, length), true
			unknown = unknown || length.Has(Unknown)
			return
		}
		if name == "size" && start.Class == Collection && !a.escaped(start) && a.pristine(start.prototype.Path, name) {
			result, data = a.join(result, Integers(0, maxDenseLength)), true
			return
		}
		found := a.lookup(start, name)
		result = a.join(result, found.values)
		if found.absent {
			result = a.join(result, Of(Undefined))
		}
		unknown = unknown || found.unknown
		data = data || !found.accessor || found.absent || !found.values.IsEmpty() || found.getters.IsEmpty()
		if this != nil {
			part = *this
		}
		for _, getter := range found.getters.Objects() {
			getters = addCall(getters, getter, part)
		}
		if found.accessor && found.getters.IsEmpty() {
			unknown = true
		}
	})
	if len(getters) > 0 && (unknown || data || !a.canDispatch(t, getters)) {
		unknown = true
	}
	if unknown {
		a.loseAccess(t, this)
		a.noteRead(t, name)
		return a.join(result, Any)
	}
	return a.join(result, a.invoke(getters, Of(Undefined), nil))
}

// loseAccess records an access that may run unknown code on its receiver. Reading from a built-in
// does not give it away: only its own accessors see it.
func (a *analysis) loseAccess(t Type, this *Type) {
	a.lose(t.Filter(func(o *Object) bool { return o.Class != Builtin || a.patchable(o.Path) }))
	if this != nil {
		a.lose(*this)
	}
	a.setTargets(nil)
}

func (a *analysis) lengthOf(part Type, o *Object) Type {
	switch {
	case part.Text() != nil && !part.Has(Computed):
		return Constant(float64(ssa.TextLength(*part.Text())))
	case part.Has(String):
		return Integers(0, layout.MaxStringLength)
	case o.Class == Array && a.escaped(o):
		return Integers(0, math.MaxUint32)
	case a.escaped(o) || o.Class == Typed && !a.pristine("%TypedArray%.prototype", "length"):
		return Any
	}
	return a.read(&o.lengths)
}

// canDispatch reports whether code can tell which of some accessors an access to t runs.
func (a *analysis) canDispatch(t Type, calls []call) bool {
	return t.IsTracked() && !slices.ContainsFunc(calls, func(c call) bool { return c.callee.Class != Closure }) &&
		(len(calls) == 1 || t.Every(func(o *Object) bool { return !a.escaped(o) && o.IsExact() && o.Function != nil }))
}

// IsExact reports whether all of these objects have one shape, which no other class has.
func (o *Object) IsExact() bool {
	return o.Class == Plain && !o.Escaped && !o.Grows && !o.isPrototype && (o.Function == nil || o.Unique)
}

func (a *analysis) setProperty(t Type, name string, value Type, define bool) {
	if name == "__proto__" && !define {
		a.patchAnything(t)
		a.lose(t, value)
		return
	}
	unknown := t.Has(Unknown | Primitive&^Nullish)
	var setters []call
	data := false
	for _, o := range t.Objects() {
		if !slices.Contains(o.initial, a.value) && !(define && isLiteral(a.value.Args[0])) {
			a.set(o, &o.changes)
		}
		switch {
		case o.Class == Builtin:
			a.patch(o.Path, name)
			a.lose(value)
		case o.Class == Array && name == "length" && value.Is(Number) && !define && !a.escaped(o):
			a.setLength(o, value)
			data = true
		case o.Class > Closure || a.escaped(o) || o.Class == Closure && isFunctionProperty(name):
			unknown = true
		default:
			if p := o.Field(name); p != nil && !p.assigned {
				if !o.Overwrites(a.value) {
					a.keep(o, &p.value, value)
				}
				data = true
				continue
			}
			found := a.lookup(o, name)
			if found.accessor && !define && !found.unknown && !found.absent && found.values.IsEmpty() && found.setters.Single() != nil {
				setters = addCall(setters, found.setters.Single(), o.self)
				continue
			}
			// A field comes before the constructor's first store to it, so look behind it too.
			behind := a.lookup(o.prototype, name)
			if found.accessor || !define && (behind.accessor || behind.unknown) || len(o.order) >= maxProperties {
				unknown = true
			}
			p := a.property(o, name)
			if p.Slot < 0 {
				a.set(o, &o.Grows)
				a.set(o, &p.Rewritten)
				p.shared = p.shared || t.Single() == nil
			}
			a.keep(o, &p.value, value)
			data = true
		}
	}
	if unknown || len(setters) > 0 && (data || !a.canDispatch(t, setters)) {
		if mayBeBuiltin(t) {
			a.patchUnknown(name)
		}
		a.loseAccess(t, &value)
		return
	}
	a.invoke(setters, Of(Undefined), []Type{value})
}

// Method returns the closure that a name always finds on the prototypes of o, or nil.
func (o *Object) Method(name string) *Object {
	for ; o != nil && !o.Escaped; o = o.prototype {
		if p := o.properties[name]; p != nil {
			if p.Always && !p.Rewritten && p.Slot < 0 && p.value.Kinds == 0 {
				return p.value.Single()
			}
			return nil
		}
	}
	return nil
}

// Holder returns the only prototype on which a name can be found from o, if that is a single object and only plain
// assignments to it give it the property. A variable can then stand in for that:
//
//	Vector.prototype.plus = function (v) { ... }
func (o *Object) Holder(name string) *Object {
	for ; o.Class == Plain && !o.Escaped && !o.Keyed; o = o.prototype {
		if p := o.properties[name]; p != nil {
			if o.isPrototype && o.Unique && o.prototype.Class == Builtin && !p.Always && !p.shared && p.value.Kinds == 0 && isCallable(p.value.Type) {
				return o
			}
			break
		}
	}
	return nil
}

// InheritsNoBuiltinButObject reports whether Object.prototype is sure to be the only built-in among o's prototypes.
func (o *Object) InheritsNoBuiltinButObject() bool {
	for o != nil && o.Class == Plain && !o.Escaped {
		o = o.prototype
	}
	return o == nil || o.Path == "Object.prototype"
}
