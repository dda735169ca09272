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
