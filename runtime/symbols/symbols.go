// Package symbols is the Symbol constructor, its registry and its prototype. It imports core.
package symbols

import (
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

// Construct is the Symbol constructor.
//
//quince:constructor Symbol 0
func Construct(newTarget, description Value) Value {
	if newTarget != layout.Undefined {
		core.ThrowTypeError("Symbol is not a constructor")
	}
	if description != layout.Undefined {
		description = core.ToString(description)
	}
	return core.NewSymbol(description, 0)
}

// registry is an object that has each registered symbol under its description.
var registry Value

// For returns the registered symbol with a description.
//
//quince:method Symbol.for 1
func For(description Value) Value {
	description = core.ToString(description)
	if registry == 0 {
		registry = core.Create(layout.Null)
	}
	key := core.StringKey(description)
	symbol := core.Get(registry, key)
	if symbol == layout.Undefined {
		symbol = core.NewSymbol(description, layout.SymbolRegistered)
		core.Define(registry, key, symbol)
	}
	return symbol
}

// KeyFor is Symbol.keyFor.
//
//quince:method Symbol.keyFor 1
func KeyFor(v Value) Value {
	if !v.IsSymbol() {
		core.ThrowTypeError("%s is not a symbol", v)
	}
	if core.SymbolOf(v).Flags&layout.SymbolRegistered == 0 {
		return layout.Undefined
	}
	return core.SymbolOf(v).Description
}

func thisSymbol(this Value, method string) Value {
	symbol := core.Unwrap(this)
	if !symbol.IsSymbol() {
		core.ThrowTypeError("Symbol.prototype%s requires that 'this' be a Symbol", text.FromASCII(method))
	}
	return symbol
}

// ToString is Symbol.prototype.toString.
//
//quince:method Symbol.prototype.toString 0
func ToString(this Value) Value { return core.SymbolText(thisSymbol(this, ".toString")) }

// ValueOf is Symbol.prototype.valueOf.
//
//quince:method Symbol.prototype.valueOf 0
func ValueOf(this Value) Value { return thisSymbol(this, ".valueOf") }

// Description is the getter of Symbol.prototype.description.
//
//quince:getter Symbol.prototype.description
func Description(this Value) Value {
	return core.SymbolOf(thisSymbol(this, ".description")).Description
}

//quince:constant Symbol.prototype.@toStringTag "Symbol"

// ToPrimitive is Symbol.prototype[Symbol.toPrimitive].
//
//quince:method Symbol.prototype.@toPrimitive 1 attrs=c
func ToPrimitive(this Value) Value { return thisSymbol(this, " [ @@toPrimitive ]") }
