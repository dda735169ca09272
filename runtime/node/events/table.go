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
func SetTableEntry(table, name, entry layout.Value) {
	core.Set(table, core.ToOwnKey(name), entry, true)
}

//quince:primitive
func DeleteTableEntry(table, name layout.Value) {
	core.Delete(core.ToObject(table), core.ToOwnKey(name), true)
}

//quince:primitive
func NewTable() layout.Value { return core.Create(layout.Null) }
