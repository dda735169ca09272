// Package process is the global process, and the way a program ends. What nearly every program uses
// is in Go and links little; what needs events or streams is in TypeScript. It imports core, text, gc,
// sys, bigint, jobs and node.
package process

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// Value is a JavaScript value.
type Value = layout.Value

//quince:object process proto=%Process%.prototype
//quince:alias %modules%.process process
//quince:constant process.@toStringTag "process" attrs=w

// Argv lists the command line. The executable stands for Node, and the script is the entry's
// __filename, with which programs compare it.
//
//quince:lazy process.argv attrs=wec
func Argv() Value {
	list := core.NewEmptyArray(1 + sys.ArgumentCount())
	core.Push(list, ExecPath())
	core.Push(list, core.Located(text.FromUTF8(sys.Terminated(intrinsic.Linked("entry:path")))))
	for i := 1; i < sys.ArgumentCount(); i++ {
		core.Push(list, text.FromUTF8(sys.Argument(i)))
	}
	return list
}

//quince:lazy process.argv0 attrs=e
//quince:lazy process.title attrs=wec
func Argv0() Value { return text.FromUTF8(sys.Argument(0)) }

var pathRoom [sys.MaxPath]byte

//quince:lazy process.execPath attrs=wec
func ExecPath() Value {
	if n := sys.ExecutablePath(pathRoom[:]); n > 0 {
		return text.FromUTF8(pathRoom[:n])
	}
	return Argv0()
}

//quince:lazy process.execArgv attrs=wec
func ExecArgv() Value { return core.NewEmptyArray(0) }

var (
	// Status is what the process exits with.
	Status    int32
	statusSet bool
)

// ExitCode returns Status, or undefined if the program has not set it.
//
//quince:getter process.exitCode attrs=e
func ExitCode() Value {
	if statusSet || Status != 0 {
		return layout.Int(Status)
	}
	return layout.Undefined
}

// SetExitCode takes an integer or its text, or undefined or null for none.
//
//quince:setter process.exitCode attrs=e
func SetExitCode(code Value) {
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
		node.ThrowInvalidType(`The "code" argument must be of type number`, code)
	}
	if x := core.Float(code); !(x > -1<<53 && x < 1<<53) || x != float64(int64(x)) {
		node.ThrowOutOfRange("code", "an integer", code)
	}
	Status, statusSet = core.ToInt32(code), true
}

// Exit ends the process now. What a listener for "exit" throws goes to the caller.
//
//quince:method process.exit 1 attrs=wec
func Exit(code Value) {
	if code != layout.Undefined {
		SetExitCode(code)
	}
	if exitHook != 0 {
		core.Call1(exitHook, layout.Undefined, layout.True)
	}
	End()
}

//quince:method process.reallyExit 0 attrs=wec
func ReallyExit(code Value) {
	Status, beforeEnd = core.ToInt32(code), nil
	End()
}

var (
	exitHook  Value
	beforeEnd func()
)

// SetExitHook names the function that emits "exit". It is told whether process.exit was called.
//
//quince:primitive
func SetExitHook(hook Value) {
	exitHook = hook
	beforeEnd = func() {
		if intrinsic.Try(func() { core.Call1(exitHook, layout.Undefined, layout.False) }) {
			core.ReportUncaught(core.TakeException())
			if !statusSet && Status == 0 {
				Status = 1
			}
		}
	}
}

// End ends the process with Status.
func End() {
	if beforeEnd != nil {
		beforeEnd()
	}
	restoreTerminal()
	gc.PrintStats()
	saveCounts()
	sys.Exit(int(Status))
}

//quince:when sys.rawTerminal
func restoreTerminal() { sys.RestoreTerminal() }
