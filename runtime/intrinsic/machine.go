package intrinsic

import "quince/runtime/layout"

const compiledOnly = "this intrinsic exists only in code that quince compiles"

// Untag returns the cell that v points to.
func Untag[C any](v layout.Value) *C { panic(compiledOnly) }

// KindOf returns the kind of an object. That never changes, so it is read once however much else happens.
func KindOf(object layout.Value) layout.Kind { panic(compiledOnly) }

// Tag boxes a pointer to a cell.
func Tag[C any](cell *C, tag uint64) layout.Value { panic(compiledOnly) }

// Cast views a cell as another struct.
func Cast[To, From any](cell *From) *To { panic(compiledOnly) }

// At points to the T at a byte offset in a cell.
func At[T, C any](cell *C, offset uintptr) *T { panic(compiledOnly) }

// InBuffer is At for the contents of an ArrayBuffer. The optimiser knows that a store there changes no global, and no
// field of a cell that Untag gave.
func InBuffer[T, C any](cell *C, offset uintptr) *T { panic(compiledOnly) }

// Items views n items at a byte offset in a cell as a slice.
func Items[T, C any](cell *C, offset uintptr, n int) []T { panic(compiledOnly) }

// Init stores without the write barrier: into a cell allocated since the last safepoint, or of a
// value that is known to hold no pointer.
func Init[T any](p *T, v T) { panic(compiledOnly) }

// Bytes views a string's bytes, which must not be written, as a slice.
func Bytes(s string) []byte { panic(compiledOnly) }

// Address returns where p points. If that is in the heap, the result is void at the next safepoint.
func Address[T any](p *T) uintptr { panic(compiledOnly) }

// Pointer turns an address into a pointer. For a cell type it must be a cell's start, and for any
// other type it must not move.
func Pointer[T any](address uintptr) *T { panic(compiledOnly) }

// Memory views n items at an address that does not move as a slice.
func Memory[T any](address uintptr, n int) []T { panic(compiledOnly) }

// Text returns a constant as a JavaScript string, which is interned and so also a valid key.
func Text(constant string) layout.Value { panic(compiledOnly) }

// Builtin returns the original built-in object or symbol at a constant path, such as
// "Array.prototype" or "Symbol.iterator".
func Builtin(path string) layout.Value { panic(compiledOnly) }

// Linked returns the address of the linker symbol with a constant name.
func Linked(name string) uintptr { panic(compiledOnly) }

// Code returns the address of a package-level function.
func Code[F any](function F) uintptr { panic(compiledOnly) }

// FunctionAt views an address as a function without captures.
func FunctionAt[F any](code uintptr) F { panic(compiledOnly) }

// Unlikely returns its argument, and marks the code that runs when it is true as cold.
func Unlikely(condition bool) bool { return condition }

// Try runs body and reports whether it threw. The exception stays pending until it is taken.
func Try(body func()) (threw bool) { panic(compiledOnly) }

// Syscall makes a Linux system call. An error comes back negated.
func Syscall(number, a, b, c, d, e, f uintptr) int { panic(compiledOnly) }

// FramePointer returns the address of the calling function's frame record: the caller's frame
// pointer, then the return address.
func FramePointer() uintptr { panic(compiledOnly) }

// StackPointer returns the stack pointer.
func StackPointer() uintptr { panic(compiledOnly) }

// Resume abandons every frame below the one at fp, and continues it at a landing.
func Resume(fp, landing uintptr) { panic(compiledOnly) }

// SwitchStack calls code, which never returns, with the stack pointer at top and a frame pointer of 0.
func SwitchStack(top, code uintptr) { panic(compiledOnly) }

// CPUID returns EBX and ECX for a leaf of amd64's instruction, with subleaf 0.
func CPUID(leaf uint32) (b, c uint32) { panic(compiledOnly) }
