package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Arguments is an arguments object. Its elements are ordinary, but those that are still mapped take
// their values from the parameters.
//
//quince:kind KindArguments
type Arguments struct {
	layout.Object
	// Access is a function that reads the parameter at an index, or writes it if also given true and a
	// value. Compiled code is free to keep variables in any form, so nothing else may touch them.
	Access Value
	// Mapped says of each of the first elements whether it still is. It is nil in an unmapped object.
	Mapped *layout.Counted
}

const argumentsWords = 4

// argumentsShapes are those of new unmapped and mapped objects, and throwingCallee the callee of the first.
var (
	argumentsShapes [2]*layout.Shape
	throwingCallee  Value
)

// ThrowRestricted is %ThrowTypeError%.
//
//quince:method %ThrowTypeError% 0 name="" frozen
func ThrowRestricted() {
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

// NewMappedArguments is CreateMappedArgumentsObject, and likewise takes the store of values. parameters
// is an array that says of each whether it is mapped. If access is undefined, none is.
func NewMappedArguments(values, callee, access, parameters Value) Value {
	if throwingCallee == 0 {
		makeArgumentsShapes()
	}
	object := newArguments(values, 1, callee)
	if access == undefined {
		return object
	}
	mapped := NewList(int(min(ArrayOf(values).Length, ArrayOf(parameters).Length)))
	for i := range mapped.Count {
		Items(mapped)[i] = ArrayItem(ArrayOf(parameters), i)
	}
	a := intrinsic.Untag[Arguments](object)
	a.Access, a.Mapped = access, mapped
	return object
}

// PlainArguments views the elements of an arguments object that is still as it was made, with none
// mapped. It is for immediate use.
func PlainArguments(object Value) (values []Value, ok bool) {
	a := intrinsic.Untag[Arguments](object)
	if a.Kind() != layout.KindArguments || a.Mapped != nil || a.Type != argumentsShapes[0].Type && a.Type != argumentsShapes[1].Type {
		return nil, false
	}
	length, store := *intrinsic.At[Value](a, 8*argumentsWords), elementsOf(objectOf(object))
	if store == nil {
		return nil, length == layout.Int(0)
	}
	if !length.IsInt() || !isDense(store) || uint32(length) > store.Count {
		return nil, false
	}
	values = Items(store)[:uint32(length)]
	for _, v := range values {
		if v == hole {
			return nil, false
		}
	}
	return values, true
}

func isMapped(o *layout.Object, index uint32) bool {
	if o.Kind() != layout.KindArguments {
		return false
	}
	mapped := intrinsic.Cast[Arguments](o).Mapped
	return mapped != nil && index < mapped.Count && Items(mapped)[index] == layout.True
}

func getMapped(o *layout.Object, index uint32) Value {
	return Call1(intrinsic.Cast[Arguments](o).Access, undefined, layout.Int(int32(index)))
}

func setMapped(o *layout.Object, index uint32, v Value) {
	Call3(intrinsic.Cast[Arguments](o).Access, undefined, layout.Int(int32(index)), layout.True, v)
}

func unmap(o *layout.Object, index uint32) {
	Items(intrinsic.Cast[Arguments](o).Mapped)[index] = layout.False
}
