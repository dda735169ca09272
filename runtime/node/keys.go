package node

// Properties by computed keys. Unlike object[key] and Object.defineProperty these do not reflect, so they
// are for objects and keys that cannot lead to a built-in which the program does not otherwise use.

import (
	"quince/runtime/core"
	"quince/runtime/layout"
)

//quince:primitive
func ReadKey(object, key Value) Value { return core.Get(object, core.ToOwnKey(key)) }

// DefineKey gives an object a plain property, whatever its prototypes have.
//
//quince:primitive
func DefineKey(object, key, value Value) {
	core.Define(core.ToObject(object), core.ToOwnKey(key), value)
}

// DefineWith defines a data property with some attributes. With none it cannot be listed or changed.
//
//quince:primitive
func DefineWith(object, key, value Value, attributes int32) {
	core.DefineOwnProperty(object, core.ToOwnKey(key), core.DataDescriptor(value, layout.Details(attributes)), true)
}
