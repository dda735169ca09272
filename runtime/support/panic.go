package support

import "quince/runtime/sys"

// Panic reports a broken invariant of the runtime, and ends the program as sys.Fatal does.
func Panic(text string) {
	sys.PrintText(sys.Stderr, "quince: internal error: ")
	sys.PrintText(sys.Stderr, text)
	sys.PrintText(sys.Stderr, "\n")
	sys.Exit(134)
}
