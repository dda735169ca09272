package typedarray

// What the methods in TypeScript are written on.

import (
	"quince/runtime/arraybuffer"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/text"
)

// TypedLength is ValidateTypedArray for a method, and returns the length.
//
//quince:primitive
func TypedLength(this, method Value) int {
	t := thisArray(this)
	if arraybuffer.IsOutOfBounds(t) {
		arraybuffer.ThrowOutOfBounds(holder, string(text.UTF8(method)))
	}
	return core.TypedLength(t)
}

// TypedSpeciesCreate is TypedArraySpeciesCreate for a length.
//
//quince:primitive
func TypedSpeciesCreate(this Value, length int, method Value) Value {
	t := core.TypedOf(this)
	return core.Box(derive(t, speciesOf(t), length, string(text.UTF8(method))))
}

// TypedCreate is TypedArrayCreateFromCtor for a length.
//
//quince:primitive
func TypedCreate(constructor Value, length int) Value {
	return core.Box(checkCreated(core.Construct(constructor, constructor, core.Integer(length)), length, "from"))
}

// TypedClone is a copy of a typed array, of the same kind.
//
//quince:primitive
func TypedClone(this Value) Value {
	t := core.TypedOf(this)
	return core.Box(cloneOf(t, 0, core.TypedLength(t)))
}

// TypedAssign is the storing of a list's first elements in a typed array.
//
//quince:primitive
func TypedAssign(array, list Value, length int) { assign(core.TypedOf(array), 0, list, length) }

// TypedListOf checks the arguments of from, and returns an array-like object with the source's values.
//
//quince:primitive
func TypedListOf(constructor, source, f Value) Value {
	if !core.IsConstructor(constructor) {
		core.ThrowTypeError("%s is not a constructor", constructor)
	}
	if f != undefined {
		core.RequireCallable(f)
	}
	return listOf(source, intrinsic.Text("%TypedArray%.from"), f == undefined && isOwnConstructor(constructor))
}

func isOwnConstructor(constructor Value) bool {
	for i := range classes {
		if classes[i].constructor == constructor {
			return true
		}
	}
	return false
}
