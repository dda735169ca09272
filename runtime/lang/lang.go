// Package lang is the run-time half of the language: what lowered code calls for the constructs that
// have no operation of their own. It is written in the runtime's subset of Go, on package core.
//
// A parameter named written is how the program wrote an expression, for use in an error.
package lang

import (
	"quince/runtime/core"
	"quince/runtime/layout"
)

// The types that every signature uses.
type (
	Value = layout.Value
	Key   = layout.Key
)

const undefined = layout.Undefined

// ThrowTypeError throws a TypeError.
//
//quince:cold
func ThrowTypeError(message Value) { core.ThrowTypeError("%s", message) }

// ThrowReferenceError throws a ReferenceError.
//
//quince:cold
func ThrowReferenceError(message Value) { core.ThrowReferenceError("%s", message) }

// ThrowSyntaxError throws a SyntaxError.
//
//quince:cold
func ThrowSyntaxError(message Value) { core.ThrowSyntaxError("%s", message) }
