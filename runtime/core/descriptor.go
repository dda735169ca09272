package core

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// A Descriptor is a Property Descriptor.
type Descriptor struct {
	Value, Getter, Setter Value
	Attributes            layout.Details // which of Writable, Enumerable and Configurable are true
	Has                   layout.Details // which of those, HasValue, HasGetter and HasSetter are present
}

// The fields of a Descriptor that are not attributes.
const (
	HasValue layout.Details = 8 << iota
	HasGetter
	HasSetter
)

// DataDescriptor describes a data property in full.
func DataDescriptor(value Value, attributes layout.Details) Descriptor {
	return Descriptor{value, undefined, undefined, attributes, layout.Plain | HasValue}
}

// AccessorDescriptor describes an accessor property in full.
func AccessorDescriptor(getter, setter Value, attributes layout.Details) Descriptor {
	return Descriptor{undefined, getter, setter, attributes &^ layout.Writable, layout.Enumerable | layout.Configurable | HasGetter | HasSetter}
}

// IsAccessor is IsAccessorDescriptor.
func (d Descriptor) IsAccessor() bool { return d.Has&(HasGetter|HasSetter) != 0 }

// IsData is IsDataDescriptor.
func (d Descriptor) IsData() bool { return d.Has&(HasValue|layout.Writable) != 0 }

// Is reports whether an attribute is present and true.
func (d Descriptor) Is(attribute layout.Details) bool { return d.Attributes&d.Has&attribute != 0 }

// Complete is CompletePropertyDescriptor.
func (d Descriptor) Complete() Descriptor { return d.over(DataDescriptor(undefined, 0)) }

// over returns the full descriptor of a property after d is applied to it.
func (d Descriptor) over(current Descriptor) Descriptor {
	attributes := (current.Attributes&^d.Has | d.Attributes&d.Has) & layout.Plain
	if d.Has&HasValue != 0 {
		current.Value = d.Value
	}
	if d.Has&HasGetter != 0 {
		current.Getter = d.Getter
	}
	if d.Has&HasSetter != 0 {
		current.Setter = d.Setter
	}
	if d.IsAccessor() || current.IsAccessor() && !d.IsData() {
		return AccessorDescriptor(current.Getter, current.Setter, attributes)
	}
	return DataDescriptor(current.Value, attributes)
}

// IsCompatible reports whether d may be applied to an existing property (ECMA-262 10.1.6.3).
func IsCompatible(d, current Descriptor) bool {
	switch {
	case current.Is(layout.Configurable):
		return true
	case (d.Attributes^current.Attributes)&d.Has&(layout.Configurable|layout.Enumerable) != 0:
		return false
	case current.IsAccessor():
		return !d.IsData() && (d.Has&HasGetter == 0 || d.Getter == current.Getter) && (d.Has&HasSetter == 0 || d.Setter == current.Setter)
	case d.IsAccessor():
		return false
	}
	return current.Is(layout.Writable) || !d.Is(layout.Writable) && (d.Has&HasValue == 0 || SameValue(d.Value, current.Value))
}

// ToDescriptor is ToPropertyDescriptor.
func ToDescriptor(v Value) Descriptor {
	if !v.IsObject() {
		ThrowTypeError("Property description must be an object: %s", v)
	}
	var d Descriptor
	d.read(v, intrinsic.Text("enumerable"), layout.Enumerable)
	d.read(v, intrinsic.Text("configurable"), layout.Configurable)
	d.Value = d.read(v, intrinsic.Text("value"), HasValue)
	d.read(v, intrinsic.Text("writable"), layout.Writable)
	if d.Getter = d.read(v, intrinsic.Text("get"), HasGetter); d.Getter != undefined && !IsCallable(d.Getter) {
		ThrowTypeError("Getter must be a function: %s", d.Getter)
	}
	if d.Setter = d.read(v, intrinsic.Text("set"), HasSetter); d.Setter != undefined && !IsCallable(d.Setter) {
		ThrowTypeError("Setter must be a function: %s", d.Setter)
	}
	if d.IsAccessor() && d.IsData() {
		ThrowTypeError("Invalid property descriptor. Cannot both specify accessors and a value or writable attribute, %s", v)
	}
	return d
}

func (d *Descriptor) read(object, name Value, field layout.Details) Value {
	if !HasProperty(object, Key(name)) {
		return undefined
	}
	v := Get(object, Key(name))
	d.Has |= field
	if Truthy(v) {
		d.Attributes |= field & layout.Plain
	}
	return v
}

// FromDescriptor is FromPropertyDescriptor.
func FromDescriptor(d Descriptor) Value {
	object := NewObject()
	write := func(name Value, field layout.Details, v Value) {
		if d.Has&field != 0 {
			Define(object, Key(name), v)
		}
	}
	write(intrinsic.Text("value"), HasValue, d.Value)
	write(intrinsic.Text("writable"), layout.Writable, layout.Bool(d.Is(layout.Writable)))
	write(intrinsic.Text("get"), HasGetter, d.Getter)
	write(intrinsic.Text("set"), HasSetter, d.Setter)
	write(intrinsic.Text("enumerable"), layout.Enumerable, layout.Bool(d.Is(layout.Enumerable)))
	write(intrinsic.Text("configurable"), layout.Configurable, layout.Bool(d.Is(layout.Configurable)))
	return object
}
