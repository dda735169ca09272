// Package arrays is the Array constructor, its prototype and its iterators. The methods that call
// back into a program are TypeScript, over the primitives here. It imports core, text, gc and arraybuffer.
//
// A method converts its arguments first, since that may run a program's code, and only then looks at
// the array's store. Its fast path runs no such code; the rest is the specification's algorithm.
package arrays

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Value is a JavaScript value.
type Value = layout.Value

const (
	undefined = layout.Undefined
	hole      = layout.Hole

	// maxLength is the greatest length of an array.
	maxLength = 1<<32 - 1
)

// Construct is the Array constructor.
//
//quince:constructor Array 1
func Construct(newTarget Value, args []Value) Value {
	prototype := intrinsic.Builtin("Array.prototype")
	if newTarget != intrinsic.Builtin("Array") {
		prototype = core.PrototypeFrom(newTarget, prototype)
	}
	var array Value
	if len(args) == 1 && args[0].IsNumber() {
		length := core.ToInteger(args[0])
		if float64(length) != core.Float(args[0]) {
			length = -1
		}
		array = core.ArrayCreate(length, layout.KindValues)
	} else {
		array = core.NewArrayOf(args)
	}
	if prototype != intrinsic.Builtin("Array.prototype") {
		shape := core.RootShape(prototype, layout.KindArray, layout.ArrayWords, 0)
		core.ArrayOf(array).Type = shape.Type
	}
	return array
}

// IsArray is Array.isArray.
//
//quince:method Array.isArray 1
func IsArray(v Value) bool { return core.IsArray(v) }

// Of is Array.of.
//
//quince:method Array.of 0
func Of(this Value, args []Value) Value {
	if this == intrinsic.Builtin("Array") || !core.IsConstructor(this) {
		return core.NewArrayOf(args)
	}
	array := core.Construct(this, this, core.Integer(len(args)))
	for i, v := range args {
		define(array, i, v)
	}
	setLength(array, len(args))
	return array
}

// Species is the getter of Array[Symbol.species].
//
//quince:getter Array.@species
func Species(this Value) Value { return this }

var constructorCache, speciesCache layout.Cache

// makesPlainArrays reports whether an array's species is Array, and finding that runs no program's code.
//
//quince:inline
func makesPlainArrays(array Value) bool {
	return core.IsOriginal(array, layout.Key(intrinsic.Text("constructor")), intrinsic.Builtin("Array"), &constructorCache) &&
		core.IsOriginal(intrinsic.Builtin("Array"), speciesKey(), intrinsic.Builtin("get:Array.@species"), &speciesCache)
}

func speciesKey() layout.Key { return layout.Key(intrinsic.Builtin("Symbol.species")) }

// SpeciesCreate is ArraySpeciesCreate (ECMA-262 10.4.2.3).
//
//quince:primitive
func SpeciesCreate(o Value, length int) Value {
	if !core.IsArray(o) || core.KindOf(o) == layout.KindArray && makesPlainArrays(o) {
		return core.ArrayCreate(length, layout.KindValues)
	}
	constructor := core.Get(o, layout.Key(intrinsic.Text("constructor")))
	if constructor.IsObject() {
		if constructor = core.Get(constructor, speciesKey()); constructor == layout.Null {
			constructor = undefined
		}
	}
	if constructor == undefined {
		return core.ArrayCreate(length, layout.KindValues)
	}
	if !core.IsConstructor(constructor) {
		core.ThrowTypeError("object.constructor[Symbol.species] is not a constructor")
	}
	return core.Construct(constructor, constructor, core.Integer(length))
}

//quince:object Array.prototype.@unscopables proto=null attrs=c
//quince:constant Array.prototype.@unscopables.at true attrs=wec
//quince:constant Array.prototype.@unscopables.copyWithin true attrs=wec
//quince:constant Array.prototype.@unscopables.entries true attrs=wec
//quince:constant Array.prototype.@unscopables.fill true attrs=wec
//quince:constant Array.prototype.@unscopables.find true attrs=wec
//quince:constant Array.prototype.@unscopables.findIndex true attrs=wec
//quince:constant Array.prototype.@unscopables.findLast true attrs=wec
//quince:constant Array.prototype.@unscopables.findLastIndex true attrs=wec
//quince:constant Array.prototype.@unscopables.flat true attrs=wec
//quince:constant Array.prototype.@unscopables.flatMap true attrs=wec
//quince:constant Array.prototype.@unscopables.includes true attrs=wec
//quince:constant Array.prototype.@unscopables.keys true attrs=wec
//quince:constant Array.prototype.@unscopables.toReversed true attrs=wec
//quince:constant Array.prototype.@unscopables.toSorted true attrs=wec
//quince:constant Array.prototype.@unscopables.toSpliced true attrs=wec
//quince:constant Array.prototype.@unscopables.values true attrs=wec
