package core

// An object that serves as a prototype is a dictionary with a shape of its own. Caches take what they
// find on prototypes for constant, and every change to one passes through this file to clear them.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// IndexedPrototypes is set once any prototype may have an element. Until then a hole reads as
// undefined, and a store to one meets no setter.
var IndexedPrototypes bool

// IterationPatched is set once a program has changed Symbol.iterator, next or return on any built-in
// object, or a built-in's prototype. Until then arrays, strings and collections iterate as they did at first.
var IterationPatched bool

// MakePrototype readies an object to be a prototype. Calling it early saves making shapes for its methods.
func MakePrototype(object Value) {
	o := objectOf(object)
	if shapeOf(o).Flags&layout.ShapePrototype != 0 {
		return
	}
	materialize(o)
	switch kind := o.Kind(); {
	case kind == layout.KindArray:
		moveElementsOut(intrinsic.Cast[layout.Array](o))
	case kind >= layout.FirstExoticKind && kind != layout.KindFunction:
		IndexedPrototypes = true
	}
	if elementsOf(o) != nil {
		IndexedPrototypes = true
	}
	if shapeOf(o).Flags&layout.ShapeDictionary == 0 {
		makeDictionary(o)
	}
	own := copyShape(shapeOf(o))
	own.Flags |= layout.ShapePrototype
	own.Learner = nil
	o.Type = own.Type
}

// prototypeChanged follows any change to a property of the prototype whose shape is s.
func prototypeChanged(s *layout.Shape, key Key) {
	refuseIfSealed(s)
	invalidate(key)
	s.Names = nil
	if isSpelt(key, "Symbol.hasInstance") {
		invalidate(prototypeKey())
	}
	if s.Flags&layout.ShapeBuiltin != 0 && (isSpelt(key, "Symbol.iterator") || isSpelt(key, "next") || isSpelt(key, "return")) {
		IterationPatched = true
	}
}

func refuseIfSealed(s *layout.Shape) {
	if s.Flags&layout.ShapeSealed != 0 {
		sys.Fatal("the program changed a built-in, but was compiled with --strict-native")
	}
}

// isSpelt compares a string key, or a symbol's description, with text. Unlike comparing keys, that
// keeps no built-in property in the executable.
func isSpelt(key Key, spelling string) bool {
	name := Value(key)
	if name.IsSymbol() {
		name = SymbolOf(name).Description
	}
	return name.IsString() && text.Is(name, spelling)
}

// GetPrototypeOf is [[GetPrototypeOf]].
//
//quince:inline
func GetPrototypeOf(object Value) Value {
	if intrinsic.Unlikely(IsProxy(object)) {
		return Proxies.GetPrototypeOf(object)
	}
	return ShapeOf(object).Prototype
}

// SetPrototypeOf is [[SetPrototypeOf]]. The prototype is an object or null.
func SetPrototypeOf(object, prototype Value, throws bool) bool {
	if IsProxy(object) {
		return Proxies.SetPrototypeOf(object, prototype, throws)
	}
	o := objectOf(object)
	switch s := shapeOf(o); {
	case s.Prototype == prototype:
		return true
	case s.Flags&layout.ShapeNotExtensible != 0:
		return Refuse(throws, "%s is not extensible", object)
	case object == intrinsic.Builtin("Object.prototype"):
		return Refuse(throws, "Immutable prototype object 'Object.prototype' cannot have their prototype set")
	}
	for p := prototype; p != null && !IsProxy(p); p = ShapeOf(p).Prototype {
		if p == object {
			return Refuse(throws, "Cyclic __proto__ value")
		}
	}
	if prototype != null {
		MakePrototype(prototype)
	}
	s := shapeOf(o)
	if s.Flags&layout.ShapePrototype == 0 {
		o.Type = child(s, prototype, stepPrototype).Type
		return true
	}
	refuseIfSealed(s)
	s.Prototype = prototype
	IterationPatched = IterationPatched || s.Flags&layout.ShapeBuiltin != 0
	invalidateAll()
	return true
}

// SpeciesConstructor is ECMA-262 7.3.22.
//
//quince:primitive
func SpeciesConstructor(object, fallback Value) Value {
	constructor := Get(object, constructorKey())
	if constructor == undefined {
		return fallback
	}
	if !constructor.IsObject() {
		ThrowTypeError("The .constructor property is not an object")
	}
	species := Get(constructor, Key(intrinsic.Builtin("Symbol.species")))
	if species.IsNullish() {
		return fallback
	}
	if !IsConstructor(species) {
		ThrowTypeError("object.constructor[Symbol.species] is not a constructor")
	}
	return species
}
