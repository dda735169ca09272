// Package events has the primitives of node:events. It imports core.
//
// An emitter's table of listeners has no prototype, so looking a name up in it cannot reach a
// built-in. Unlike table[name], these functions therefore do not reflect.
package events

import (
	"quince/runtime/core"
	"quince/runtime/layout"
)

//quince:primitive
func TableEntry(table, name layout.Value) layout.Value { return core.Get(table, core.ToOwnKey(name)) }

//quince:primitive
func SetTableEntry(table, name, entry layout.Value) {
	core.Set(table, core.ToOwnKey(name), entry, true)
}

//quince:primitive
func DeleteTableEntry(table, name layout.Value) {
	core.Delete(core.ToObject(table), core.ToOwnKey(name), true)
}

//quince:primitive
func NewTable() layout.Value { return core.Create(layout.Null) }

// PutOwn defines a plain property, whatever setters the object inherits.
//
//quince:primitive
func PutOwn(object, name, v layout.Value) { core.Define(core.ToObject(object), core.ToOwnKey(name), v) }

// PutFixed gives one of the runtime's own objects a property that cannot be listed or changed.
//
//quince:primitive
func PutFixed(object, name, v layout.Value) {
	core.DefineOwnProperty(object, core.ToOwnKey(name), core.DataDescriptor(v, 0), true)
}
