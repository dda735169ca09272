package obj

// A Frame says how to find the caller, from an offset in a function's code on. Until its first Frame,
// a function is as the call left it.
type Frame struct {
	Offset int32
	// Top is how far the stack pointer before the call is above the frame pointer if FromFP, and
	// otherwise above the stack pointer.
	Top int32
	// Record is how far below that the frame record is, or 0 if there is none.
	Record int32
	FromFP bool
	_      [3]byte
}

// Source maps a function's code to the program's text.
type Source struct {
	// Scopes are the function and then the calls that were inlined in it, each after its caller.
	Scopes []Scope
	Lines  []Line // in order of offset
}

// A Scope is one activation of a JavaScript function.
type Scope struct {
	Function string
	File     string // a path, or empty if there is no file to show
	Caller   int32  // an index in Scopes
	// CallLine and CallColumn are in the caller's file.
	CallLine, CallColumn int32
}

// A Line is the origin of the code from an offset on.
type Line struct {
	Offset, Scope int32
	Line, Column  int32 // from 1
	Stop          bool  // a breakpoint on the line belongs here
}
