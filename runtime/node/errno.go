package node

import (
	"quince/runtime/ascii"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// An entry is a line of one of sys's tables of constants.
type entry struct {
	value int32
	name  string
}

// next reads the first line of a table.
func next(table string) (e entry, rest string) {
	line, rest := ascii.Cut(table, '\n')
	digits, name := ascii.Cut(line, ' ')
	for i := range len(digits) {
		e.value = 10*e.value + int32(digits[i]-'0')
	}
	e.name = name
	return e, rest
}

func withValue(table string, value int32) (e entry) {
	for len(table) > 0 {
		if e, table = next(table); e.value == value {
			return e
		}
	}
	return entry{}
}

func withName(table string, name Value) (e entry) {
	for name.IsString() && len(table) > 0 {
		if e, table = next(table); text.Is(name, e.name) {
			return e
		}
	}
	return entry{}
}

// explain returns the name of an error, and its message if libuv has one.
func explain(errno int32) (name, message string) {
	name = withValue(sys.Errors, -errno).name
	for table := errorMessages; len(table) > 0; {
		var line string
		line, table = ascii.Cut(table, '\n')
		if known, message := ascii.Cut(line, ' '); known == name {
			return name, message
		}
	}
	return name, ""
}

//quince:primitive
func ErrorName(errno int32) Value {
	if name, message := explain(errno); len(message) > 0 {
		return text.FromASCII(name)
	}
	return ErrorText(errno)
}

//quince:primitive
func ErrorText(errno int32) Value {
	if _, message := explain(errno); len(message) > 0 {
		return text.FromASCII(message)
	}
	return core.Format("Unknown system error %s", layout.Int(errno))
}

//quince:primitive
func ErrorNumber(name Value) int32 { return -withName(sys.Errors, name).value }

func newSystemError(errno int32, syscall, message Value) Value {
	failure := core.NewError(intrinsic.Builtin("Error.prototype"), message)
	Put(failure, "errno", layout.Int(errno))
	Put(failure, "code", ErrorName(errno))
	Put(failure, "syscall", syscall)
	return failure
}

// SystemError makes the error of a failed system call. Either path may be undefined.
//
//quince:primitive
func SystemError(errno int32, syscall, path, destination Value) Value {
	message := core.Format("%s: %s, %s", ErrorName(errno), ErrorText(errno), syscall)
	if path != layout.Undefined {
		message = core.Format("%s '%s'", message, path)
	}
	if destination != layout.Undefined {
		message = core.Format("%s -> '%s'", message, destination)
	}
	failure := newSystemError(errno, syscall, message)
	if path != layout.Undefined {
		Put(failure, "path", path)
	}
	if destination != layout.Undefined {
		Put(failure, "dest", destination)
	}
	return failure
}

// BriefSystemError makes the error of a failed system call on no path, such as "write EPIPE".
//
//quince:primitive
func BriefSystemError(errno int32, syscall Value) Value {
	return newSystemError(errno, syscall, core.Format("%s %s", syscall, ErrorName(errno)))
}

//quince:primitive
func SignalNumber(name Value) int32 { return withName(sys.Signals, name).value }

//quince:primitive
func SignalName(signal int32) Value {
	if e := withValue(sys.Signals, signal); len(e.name) > 0 {
		return text.FromASCII(e.name)
	}
	return layout.Undefined
}

//quince:primitive
func SystemConstants(family Value) Value {
	table := sys.LoaderFlags
	switch {
	case text.Is(family, "errno"):
		table = sys.Errors
	case text.Is(family, "signals"):
		table = sys.Signals
	case text.Is(family, "open"):
		table = sys.OpenFlags
	}
	constants := core.Create(layout.Null)
	for len(table) > 0 {
		var e entry
		e, table = next(table)
		core.Put(constants, Key(e.name), layout.Int(e.value), layout.Enumerable)
	}
	return constants
}
