// Package start stands in for the runtime's own in the tests.
package start

import (
	"quince/runtime/cells"
	"quince/runtime/intrinsic"
	"quince/runtime/subset"
	"quince/runtime/sys"
)

// Start is where the process begins.
func Start() { intrinsic.SwitchStack(sys.NewStack(), intrinsic.Code(run)) }

func run() {
	subset.Report = report
	subset.Run()
	cells.Run(report)
	if sys.ArgumentCount() > 1 {
		panic("asked to")
	}
	sys.Exit(0)
}

func report(name string, value uint64) {
	sys.PrintText(sys.Stdout, name)
	sys.PrintText(sys.Stdout, " ")
	sys.PrintNumber(sys.Stdout, value)
	sys.PrintText(sys.Stdout, "\n")
}
