package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Arguments is an arguments object. Its elements are ordinary, but those that are still mapped take
// their values from a scope.
//
//quince:kind KindArguments
type Arguments struct {
	layout.Object
	Scope *layout.Scope
	// Mapped has, for each of the first elements, the index of its variable in Scope or a negative
	// integer. It is nil in an unmapped object.
	Mapped *layout.Counted
}

const argumentsWords = 4

// argumentsShapes are those of new unmapped and mapped objects, and throwingCallee the callee of the first.
var (
	argumentsShapes [2]*layout.Shape
	throwingCallee  Value
)

//quince:method %ThrowTypeError% 0 name="" frozen
func throwRestricted() {
	ThrowTypeError("'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments objects for calls to them")
}

//quince:cold
func makeArgumentsShapes() {
	thrower := intrinsic.Builtin("%ThrowTypeError%")
	throwingCallee = NewAccessor(thrower, thrower)
	root := RootShape(intrinsic.Builtin("Object.prototype"), layout.KindArguments, argumentsWords, 3)
	withLength := child(root, Value(lengthKey()), stepAdd|uint32(layout.Hidden))
	for i, attributes := range [...]layout.Details{layout.IsAccessor, layout.Hidden} {
		s := child(withLength, intrinsic.Text("callee"), stepAdd|uint32(attributes))
		argumentsShapes[i] = child(s, intrinsic.Builtin("Symbol.iterator"), stepAdd|uint32(layout.Hidden))
	}
}

func newArguments(values Value, shape int, callee Value) Value {
	object, a := NewWithShape(argumentsShapes[shape]), ArrayOf(values)
	slots := intrinsic.Items[Value](objectOf(object), 8*argumentsWords, 3)
	slots[0], slots[1], slots[2] = layout.Int(int32(a.Length)), callee, intrinsic.Builtin("Array.prototype.@iterator")
	if a.Length != 0 {
		Reshape(a, layout.KindHoleyValues, int(a.Elements.Count))
		setElements(objectOf(object), a.Elements)
	}
	return object
}

// NewArguments is CreateUnmappedArgumentsObject. It takes the store of an array that is not used again.
func NewArguments(values Value) Value {
	if throwingCallee == 0 {
		makeArgumentsShapes()
	}
	return newArguments(values, 0, throwingCallee)
}

// NewMappedArguments is CreateMappedArgumentsObject, and likewise takes the store of values. variables
// is an array with, for each parameter, the index of its variable in scope, or -1. With a nil scope,
// nothing is mapped.
func NewMappedArguments(values, callee Value, scope *layout.Scope, variables Value) Value {
	if throwingCallee == 0 {
		makeArgumentsShapes()
	}
	object := newArguments(values, 1, callee)
	if scope == nil {
		return object
	}
	mapped := NewList(int(min(ArrayOf(values).Length, ArrayOf(variables).Length)))
	for i := range mapped.Count {
		Items(mapped)[i] = Number(Float(ArrayItem(ArrayOf(variables), i)))
	}
	a := intrinsic.Untag[Arguments](object)
	a.Scope, a.Mapped = scope, mapped
	return object
}

func isMapped(o *layout.Object, index uint32) bool {
	if o.Kind() != layout.KindArguments {
		return false
	}
	mapped := intrinsic.Cast[Arguments](o).Mapped
	return mapped != nil && index < mapped.Count && Items(mapped)[index].Int() >= 0
}

func mappedVariable(o *layout.Object, index uint32) *Value {
	a := intrinsic.Cast[Arguments](o)
	first := uintptr(16)
	if a.Scope.Kind() == layout.KindWideScope {
		first = 24
	}
	return intrinsic.At[Value](a.Scope, first+8*uintptr(Items(a.Mapped)[index].Int()))
}

func unmap(o *layout.Object, index uint32) {
	Items(intrinsic.Cast[Arguments](o).Mapped)[index] = layout.Int(-1)
}
