// Package web is the globals that Node takes from the web's standards: events, abort signals,
// DOMException, the text codecs and structuredClone. It imports core.
package web

import (
	"quince/runtime/core"
	"quince/runtime/layout"
)

// DisplayValue describes a value as V8's messages do.
//
//quince:primitive
func DisplayValue(v layout.Value) layout.Value { return core.Display(v) }

// MakeEnumerable changes that attribute of a property. Unlike Object.defineProperty it does not reflect.
//
//quince:primitive
func MakeEnumerable(object, key layout.Value) {
	core.DefineOwnProperty(object, core.ToOwnKey(key), core.Descriptor{Attributes: layout.Enumerable, Has: layout.Enumerable}, true)
}
