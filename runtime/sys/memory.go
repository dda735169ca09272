package sys

// MaxPage is a multiple of every kernel's page size.
const MaxPage = 1 << 16

// OutOfMemory ends the process with a message that says so.
//
//quince:cold
func OutOfMemory() { Fatal("JavaScript heap out of memory") }

// Map returns zeroed memory that costs nothing until it is touched, or ends the program.
func Map(size uintptr) uintptr {
	at := mapNear(0, size)
	if at < 0 {
		OutOfMemory()
	}
	return uintptr(at)
}

// Unmap frees what Map returned.
func Unmap(at, size uintptr) { call(callUnmap, at, size, 0) }

// StackLimit is the lowest stack pointer at which a function may start.
var StackLimit uintptr

// NewStack maps the program's stack, sets StackLimit and returns the top. Under the limit there is
// room for large frames, the runtime's leaves, the collector and signal handlers, and then a guard.
func NewStack() uintptr {
	const usable, slack = 8 << 20, 1 << 20
	bottom := Map(MaxPage + slack + usable)
	call(callProtect, bottom, MaxPage, 0)
	StackLimit = bottom + MaxPage + slack
	return StackLimit + usable
}
