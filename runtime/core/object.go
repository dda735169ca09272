package core

import (
	"quince/gc"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// NewWithShape allocates an object. The rest of its struct is zero and its inline slots are undefined.
func NewWithShape(s *layout.Shape) Value {
	base, slots := uintptr(s.Base), int(s.Inline)
	o := gc.NewCell(0, base+uintptr(slots))
	o.Type = s.Type // only now, since an id alone would not keep the shape alive through a collection
	for word := uintptr(1); word < base; word++ {
		*intrinsic.At[uint64](o, 8*word) = 0
	}
	for i := range slots {
		intrinsic.Init(intrinsic.At[Value](o, 8*(base+uintptr(i))), undefined)
	}
	return Box(o)
}

// NewObject makes what `{}` does.
//
//quince:primitive
func NewObject() Value {
	return NewWithShape(intrinsic.Pointer[layout.Shape](intrinsic.Linked("shape:")))
}

// Create is OrdinaryObjectCreate. The prototype is an object or null.
func Create(prototype Value) Value { return NewWithShape(learningShape(prototype)) }

// NewInstance makes an object of a kind whose struct has so many words, all zero after its Object.
func NewInstance(prototype Value, kind layout.Kind, words int) Value {
	return NewWithShape(RootShape(prototype, kind, words, 0))
}

// PrototypeFrom is GetPrototypeFromConstructor. With NewInstance it is OrdinaryCreateFromConstructor.
// newTarget may be undefined.
func PrototypeFrom(newTarget, fallback Value) Value {
	if newTarget != undefined {
		if prototype := Get(newTarget, prototypeKey()); prototype.IsObject() {
			return prototype
		}
		if KindOf(newTarget) == layout.KindCallableProxy {
			unwrapProxies(newTarget)
		}
	}
	return fallback
}

// A Wrapper is a Boolean, Number, String, Symbol or BigInt object.
//
//quince:kind KindBoxed KindStringObject
type Wrapper struct {
	layout.Object
	Primitive Value
}

// NewWrapper makes the object that holds a primitive.
func NewWrapper(prototype, primitive Value) Value {
	kind := layout.KindBoxed
	if primitive.IsString() {
		kind = layout.KindStringObject
	}
	object := NewInstance(prototype, kind, 3)
	intrinsic.Untag[Wrapper](object).Primitive = primitive
	return object
}

// Unwrap returns the primitive in a Wrapper, or any other value as it is.
//
//quince:inline
func Unwrap(v Value) Value {
	if Is(v, layout.KindBoxed) || Is(v, layout.KindStringObject) {
		return intrinsic.Untag[Wrapper](v).Primitive
	}
	return v
}

// primitivePrototype returns the prototype of a primitive other than undefined and null.
func primitivePrototype(v Value) Value {
	switch {
	case v.IsString():
		return intrinsic.Builtin("String.prototype")
	case v.IsNumber():
		return intrinsic.Builtin("Number.prototype")
	case v.IsSymbol():
		return intrinsic.Builtin("Symbol.prototype")
	case v.IsBigInt():
		return bigInts().Prototype
	}
	return intrinsic.Builtin("Boolean.prototype")
}

// ToObject converts a value to an object (ECMA-262 7.1.18).
//
//quince:inline
func ToObject(v Value) Value {
	if v.IsObject() {
		return v
	}
	return wrap(v)
}

//quince:cold
func wrap(v Value) Value {
	if v.IsNullish() {
		ThrowTypeError("Cannot convert undefined or null to object")
	}
	return NewWrapper(primitivePrototype(v), v)
}

// A Branded is an object with internal slots that has no kind of its own. Its slots follow it.
//
//quince:kind KindBranded
type Branded struct {
	layout.Object
	Brand Value // any value that names the class, such as its original prototype
}

// NewBranded makes an object with so many internal slots, all undefined.
func NewBranded(prototype, brand Value, slots int) Value {
	object := NewInstance(prototype, layout.KindBranded, 3+slots)
	intrinsic.Untag[Branded](object).Brand = brand
	fill(intrinsic.Items[Value](objectOf(object), 24, slots), undefined)
	return object
}

// HasBrand reports whether NewBranded made v with a brand.
//
//quince:inline
func HasBrand(v, brand Value) bool {
	return Is(v, layout.KindBranded) && intrinsic.Untag[Branded](v).Brand == brand
}

// Slot points to an internal slot of a branded object.
//
//quince:inline always
func Slot(object Value, i int) *Value { return intrinsic.At[Value](objectOf(object), 24+8*uintptr(i)) }
