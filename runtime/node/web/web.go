// Package web is the globals that Node takes from the web's standards: events, abort signals,
// DOMException, the text codecs and structuredClone. It imports core.
package web

import (
	"quince/runtime/core"
	"quince/runtime/layout"
)

// displayValue describes a value as V8's messages do.
//
//quince:primitive
func displayValue(v layout.Value) layout.Value { return core.Display(v) }

// makeEnumerable and defineWith are the uses of Object.defineProperty that classes need, and do not reflect.
//
//quince:primitive
func makeEnumerable(object, key layout.Value) {
	core.DefineOwnProperty(object, core.ToOwnKey(key), core.Descriptor{Attributes: layout.Enumerable, Has: layout.Enumerable}, true)
}

//quince:primitive
func defineWith(object, key, value layout.Value, attributes int32) {
	core.DefineOwnProperty(object, core.ToOwnKey(key), core.DataDescriptor(value, layout.Details(attributes)), true)
}
