// Package typedarray is the typed arrays. The methods that call back into a program are TypeScript,
// over the primitives here. It imports core, text, bigint, arraybuffer and arrays.
package typedarray

import (
	"quince/runtime/bigint"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Value is a JavaScript value.
type Value = layout.Value

// Array is the struct of a typed array.
type Array = layout.TypedArray

const undefined = layout.Undefined

// A class is what the arrays of one kind share. It is filled when the first of them is made, so that
// a program links only the constructors that it names.
type class struct {
	constructor Value
	shape       *layout.Shape
}

var (
	classes [layout.LastTypedKind - layout.FirstTypedKind + 1]class
	// toBigInt is set once there may be an array of BigInts.
	toBigInt func(v Value) Value
)

const arrayWords = 6

//quince:inline always
func classOf(kind layout.Kind) *class { return &classes[kind-layout.FirstTypedKind] }

// enrol fills the class of a kind.
//
//quince:inline
func enrol(kind layout.Kind, constructor Value) layout.Kind {
	if classOf(kind).shape == nil {
		fillClass(kind, constructor)
	}
	return kind
}

//quince:cold
func fillClass(kind layout.Kind, constructor Value) {
	shape := core.RootShape(core.PrototypeFrom(constructor, undefined), kind, arrayWords, 0)
	*classOf(kind) = class{constructor, shape}
}

func enrolBig(kind layout.Kind, constructor Value) layout.Kind {
	bigint.Keep()
	toBigInt = bigint.ToBigInt
	return enrol(kind, constructor)
}

func holdsBigInts(kind layout.Kind) bool { return kind >= layout.KindBigInt64Array }

func nameOf(kind layout.Kind) Value { return core.FunctionOf(classOf(kind).constructor).About.Name }

// ConstructAbstract is the %TypedArray% constructor.
//
//quince:constructor %TypedArray% 0 name="TypedArray"
func ConstructAbstract() { core.ThrowTypeError("Abstract class TypedArray not directly constructable") }

// Species is the getter of %TypedArray%[Symbol.species].
//
//quince:getter %TypedArray%.@species
func Species(this Value) Value { return this }

// NewInt8Array is the Int8Array constructor.
//
//quince:constructor Int8Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewInt8Array(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindInt8Array, intrinsic.Builtin("Int8Array")), newTarget, source, offset, length)
}

//quince:constant Int8Array.BYTES_PER_ELEMENT 1
//quince:constant Int8Array.prototype.BYTES_PER_ELEMENT 1

// NewUint8Array is the Uint8Array constructor.
//
//quince:constructor Uint8Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewUint8Array(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindUint8Array, intrinsic.Builtin("Uint8Array")), newTarget, source, offset, length)
}

//quince:constant Uint8Array.BYTES_PER_ELEMENT 1
//quince:constant Uint8Array.prototype.BYTES_PER_ELEMENT 1

// NewUint8ClampedArray is the Uint8ClampedArray constructor.
//
//quince:constructor Uint8ClampedArray 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewUint8ClampedArray(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindUint8ClampedArray, intrinsic.Builtin("Uint8ClampedArray")), newTarget, source, offset, length)
}

//quince:constant Uint8ClampedArray.BYTES_PER_ELEMENT 1
//quince:constant Uint8ClampedArray.prototype.BYTES_PER_ELEMENT 1

// NewInt16Array is the Int16Array constructor.
//
//quince:constructor Int16Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewInt16Array(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindInt16Array, intrinsic.Builtin("Int16Array")), newTarget, source, offset, length)
}

//quince:constant Int16Array.BYTES_PER_ELEMENT 2
//quince:constant Int16Array.prototype.BYTES_PER_ELEMENT 2

// NewUint16Array is the Uint16Array constructor.
//
//quince:constructor Uint16Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewUint16Array(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindUint16Array, intrinsic.Builtin("Uint16Array")), newTarget, source, offset, length)
}

//quince:constant Uint16Array.BYTES_PER_ELEMENT 2
//quince:constant Uint16Array.prototype.BYTES_PER_ELEMENT 2

// NewInt32Array is the Int32Array constructor.
//
//quince:constructor Int32Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewInt32Array(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindInt32Array, intrinsic.Builtin("Int32Array")), newTarget, source, offset, length)
}

//quince:constant Int32Array.BYTES_PER_ELEMENT 4
//quince:constant Int32Array.prototype.BYTES_PER_ELEMENT 4

// NewUint32Array is the Uint32Array constructor.
//
//quince:constructor Uint32Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewUint32Array(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindUint32Array, intrinsic.Builtin("Uint32Array")), newTarget, source, offset, length)
}

//quince:constant Uint32Array.BYTES_PER_ELEMENT 4
//quince:constant Uint32Array.prototype.BYTES_PER_ELEMENT 4

// NewFloat16Array is the Float16Array constructor.
//
//quince:constructor Float16Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewFloat16Array(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindFloat16Array, intrinsic.Builtin("Float16Array")), newTarget, source, offset, length)
}

//quince:constant Float16Array.BYTES_PER_ELEMENT 2
//quince:constant Float16Array.prototype.BYTES_PER_ELEMENT 2

// NewFloat32Array is the Float32Array constructor.
//
//quince:constructor Float32Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewFloat32Array(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindFloat32Array, intrinsic.Builtin("Float32Array")), newTarget, source, offset, length)
}

//quince:constant Float32Array.BYTES_PER_ELEMENT 4
//quince:constant Float32Array.prototype.BYTES_PER_ELEMENT 4

// NewFloat64Array is the Float64Array constructor.
//
//quince:constructor Float64Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewFloat64Array(newTarget, source, offset, length Value) Value {
	return construct(enrol(layout.KindFloat64Array, intrinsic.Builtin("Float64Array")), newTarget, source, offset, length)
}

//quince:constant Float64Array.BYTES_PER_ELEMENT 8
//quince:constant Float64Array.prototype.BYTES_PER_ELEMENT 8

// NewBigInt64Array is the BigInt64Array constructor.
//
//quince:constructor BigInt64Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewBigInt64Array(newTarget, source, offset, length Value) Value {
	return construct(enrolBig(layout.KindBigInt64Array, intrinsic.Builtin("BigInt64Array")), newTarget, source, offset, length)
}

//quince:constant BigInt64Array.BYTES_PER_ELEMENT 8
//quince:constant BigInt64Array.prototype.BYTES_PER_ELEMENT 8

// NewBigUint64Array is the BigUint64Array constructor.
//
//quince:constructor BigUint64Array 3 parent=%TypedArray% proto=%TypedArray%.prototype
func NewBigUint64Array(newTarget, source, offset, length Value) Value {
	return construct(enrolBig(layout.KindBigUint64Array, intrinsic.Builtin("BigUint64Array")), newTarget, source, offset, length)
}

//quince:constant BigUint64Array.BYTES_PER_ELEMENT 8
//quince:constant BigUint64Array.prototype.BYTES_PER_ELEMENT 8
