// Package children has the primitives of node:child_process. It imports core, sys and node.
package children

import (
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/sys"
)

// Value is a JavaScript value.
type Value = layout.Value

// joined lists the strings of an array, each with a zero after it.
func joined(array Value) (bytes []byte) {
	for i := range core.LengthOf(array) {
		bytes = append(append(bytes, node.Bytes(core.GetAt(array, i))...), 0)
	}
	return bytes
}

// Spawn takes the fields of a sys.Command, with arrays for its lists, and returns the child's id.
//
//quince:primitive
func Spawn(files, arguments, environment, directory, descriptors Value, user, group int32, detached bool) int {
	c := sys.Command{
		Files: joined(files), Arguments: joined(arguments), Environment: joined(environment),
		Scratch:     make([]uintptr, core.LengthOf(arguments)+core.LengthOf(environment)+3),
		Descriptors: make([]int32, core.LengthOf(descriptors)),
		User:        int(user), Group: int(group), Detached: detached,
	}
	if core.Truthy(directory) {
		c.Directory = node.Terminated(directory)
	}
	for i := range c.Descriptors {
		c.Descriptors[i] = core.ToInt32(core.GetAt(descriptors, i))
	}
	return sys.Spawn(&c)
}

// SocketPair returns our end and the child's in an array, or an error's number.
//
//quince:primitive
func SocketPair() Value {
	var ends [2]int32
	if result := sys.SocketPair(&ends); result < 0 {
		return core.Integer(result)
	}
	return core.NewArrayOf([]Value{layout.Int(ends[0]), layout.Int(ends[1])})
}

// Reap returns a child's exit code, its signal negated, or undefined if it has not ended.
//
//quince:primitive
func Reap(pid int, waits bool) Value {
	if status, ended := sys.Reap(pid, waits); ended {
		return core.Integer(status)
	}
	return layout.Undefined
}

// AwaitReady blocks until one of an array of descriptors can be read or another, unless it is -1, can be
// written, or for some milliseconds unless they are negative.
//
//quince:primitive
func AwaitReady(readers Value, writer int32, milliseconds float64) {
	requests := []sys.PollRequest{{Descriptor: writer, Events: sys.Writable}}
	for i := range core.LengthOf(readers) {
		requests = append(requests, sys.PollRequest{Descriptor: core.ToInt32(core.GetAt(readers, i)), Events: sys.Readable})
	}
	sys.Poll(requests, int64(milliseconds*1e6))
}

// ShareOutput is called when a child may write to our standard output or error while we run.
//
//quince:primitive
func ShareOutput() { sys.StopBuffering() }
