// Package start runs a program from the process's entry to its exit. It may import all of the runtime,
// and nothing imports it.
package start

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/jobs"
	"quince/runtime/layout"
	"quince/runtime/loop"
	"quince/runtime/process"
	"quince/runtime/sys"
)

// boxedEntry is the type of layout.Function's Code.
type boxedEntry = func(callee *layout.Function, this, newTarget layout.Value, count int32, a0, a1, a2, a3 layout.Value) layout.Value

// Start is called by the linker's entry stub, on the kernel's stack.
func Start() {
	sys.CheckCPU()
	sys.IgnoreBrokenPipes()
	process.MarkStart()
	intrinsic.SwitchStack(sys.NewStack(), intrinsic.Code(run))
}

func run() {
	for threw := intrinsic.Try(runMain); ; threw = true {
		if threw {
			handleUncaught()
		}
		if !intrinsic.Try(finish) {
			break
		}
	}
	process.End()
}

func runMain() {
	const none = layout.Undefined
	intrinsic.FunctionAt[boxedEntry](intrinsic.Linked("main"))(nil, none, none, 0, none, none, none, none)
}

// finish runs whatever the modules have left to do. Each step is marked //quince:when with the symbol
// that gives it work, so that a program without promises or timers links neither.
func finish() {
	jobs.Drain()
	turned := false
	for loop.Run(&turned); ; {
		jobs.BeforeExit()
		turned = false
		if loop.Run(&turned); !turned {
			break
		}
	}
	checkMain()
}

//quince:when lang.RunMain
func checkMain() {
	if jobs.AwaitsMain && process.Status == 0 {
		sys.PrintText(sys.Stderr, "Warning: Detected unsettled top-level await\n")
		process.Status = 13
	}
}

// handleUncaught ends the process unless it has a listener for the exception.
//
//quince:when frames.Unwind
func handleUncaught() {
	exception, fatal, status := core.TakeException(), true, int32(1)
	if intrinsic.Try(func() { jobs.OfferUncaught(exception, &fatal) }) {
		exception, status = core.TakeException(), 7
	}
	if fatal {
		process.Status = status
		core.ReportUncaught(exception)
		process.End()
	}
}
