// Package process is the global process, and the way a program ends. It imports core, text, gc and sys.
package process

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/sys"
	"quince/runtime/text"
)

//quince:object process
//quince:constant process.@toStringTag "process" attrs=w

// Argv lists the command line. The executable stands both for Node and for the script, so that the
// first argument is argv[2].
//
//quince:lazy process.argv attrs=wec
func Argv() layout.Value {
	list := core.NewEmptyArray(1 + sys.ArgumentCount())
	for i := -1; i < sys.ArgumentCount(); i++ {
		core.Push(list, text.FromUTF8(sys.Argument(max(i, 0))))
	}
	return list
}

var (
	// Status is what the process exits with.
	Status    int32
	statusSet bool
)

// ExitCode returns Status, or undefined if the program has not set it.
//
//quince:getter process.exitCode attrs=e
func ExitCode() layout.Value {
	if statusSet {
		return layout.Int(Status)
	}
	return layout.Undefined
}

// SetExitCode takes an integer or its text, or undefined or null for none.
//
//quince:setter process.exitCode attrs=e
func SetExitCode(code layout.Value) {
	if code.IsNullish() {
		Status, statusSet = 0, false
		return
	}
	if code.IsString() && code != layout.EmptyString {
		if number := text.ToNumber(code); number == number {
			code = core.Number(number)
		}
	}
	if !code.IsNumber() {
		core.ThrowTypeError(`The "code" argument must be of type number.`)
	}
	if x := core.Float(code); !(x > -1<<53 && x < 1<<53) || x != float64(int64(x)) {
		core.ThrowRangeError(`The value of "code" is out of range. It must be an integer.`)
	}
	Status, statusSet = core.ToInt32(code), true
}

// Exit ends the process now.
//
//quince:method process.exit 1 attrs=wec
func Exit(code layout.Value) {
	if code != layout.Undefined {
		SetExitCode(code)
	}
	End()
}

// End ends the process with Status.
func End() {
	gc.PrintStats()
	sys.Exit(int(Status))
}
