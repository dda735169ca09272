package process

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// EnvironmentEntry returns one NAME=value of the environment that the program started with, or undefined.
//
//quince:primitive
func EnvironmentEntry(i int) Value {
	if entry, present := sys.Environment(i); present {
		return text.FromUTF8(entry)
	}
	return layout.Undefined
}

var environment Value

// NewEnvironment makes process.env: a proxy with three traps, whose names it does not mention.
//
//quince:primitive
func NewEnvironment(variables, set, define, remove Value) Value {
	handler := core.Create(layout.Null)
	node.Put(handler, "set", set)
	node.Put(handler, "defineProperty", define)
	node.Put(handler, "deleteProperty", remove)
	environment = core.Construct(intrinsic.Builtin("Proxy"), intrinsic.Builtin("Proxy"), variables, handler)
	return environment
}

// IsEnvironment reports whether v is process.env, which is a proxy that must not be seen to be one.
//
//quince:primitive
func IsEnvironment(v Value) bool { return v.IsObject() && v == environment }
