// Package intrinsic is how runtime code reaches the machine. quince never compiles these bodies: it
// replaces each call with an operation of its IR. The arithmetic ones also work as ordinary Go, so
// that pure algorithms can be tested on the host and called by the compiler.
//
// # The runtime's subset of Go
//
// Everything under runtime/ and gc/ is written in it. It has booleans, numbers, structs, arrays,
// pointers, slices, strings as immutable bytes, methods, generics, several results, function values,
// closures that do not outlive the call that made them, and the built-in functions len, cap, copy,
// append, make, new, min, max and clear. It has no goroutines, channels, maps, interfaces, defer,
// recover, string concatenation, range over a string, init functions or standard library.
//
//   - Package-level variables are laid out in the executable, so their initialisers are constants,
//     composite literals, and addresses of functions or other such variables.
//   - Indices, slice bounds, nil pointers and zero divisors are not checked. panic("text") prints the
//     text as an internal error and ends the program.
//   - A product is never fused with a sum. Code that also runs on the host wraps products in float64().
//   - A struct that starts with a layout.Header is a cell, and a pointer to it is one word that the
//     collector updates. Any other pointer is a base cell (or nil) and an offset, and a slice or string
//     adds its lengths, so they too stay valid when the cell moves. A *layout.Cache is a plain address.
//   - make, append, new and variables whose address outlives the call allocate in the collected heap.
//     Other variables whose address is taken live in the frame.
//   - Stores of values and pointers take the write barrier by themselves.
package intrinsic
