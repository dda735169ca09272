// Package start runs a program from the process's entry to its exit. It may import all of the runtime,
// and nothing imports it.
package start

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/process"
	"quince/runtime/sys"
)

// boxedEntry is the type of layout.Function's Code.
type boxedEntry = func(callee *layout.Function, this, newTarget layout.Value, count int32, a0, a1, a2, a3 layout.Value) layout.Value

// Start is called by the linker's entry stub, on the kernel's stack.
func Start() {
	sys.CheckCPU()
	sys.IgnoreBrokenPipes()
	intrinsic.SwitchStack(sys.NewStack(), intrinsic.Code(run))
}

func run() {
	if intrinsic.Try(runProgram) {
		reportUncaught()
	}
	process.End()
}

// runProgram runs the modules and then whatever they have left to do. The job queue and the event
// loop belong after main, each behind a function marked //quince:when with the symbol that gives it
// work, so that a program without promises or timers links neither.
func runProgram() {
	const none = layout.Undefined
	intrinsic.FunctionAt[boxedEntry](intrinsic.Linked("main"))(nil, none, none, 0, none, none, none, none)
}

//quince:when frames.Unwind
func reportUncaught() {
	process.Status = 1
	core.ReportUncaught(core.TakeException())
}
