// Package tty has the primitives of node:tty. It imports sys.
package tty

import "quince/runtime/sys"

//quince:primitive
func IsTerminal(fd int) bool { return sys.IsTerminal(fd) }

// WindowSize returns a terminal's rows, or else its columns.
//
//quince:primitive
func WindowSize(fd int, wantsRows bool) int {
	columns, rows := sys.WindowSize(fd)
	if wantsRows {
		return rows
	}
	return columns
}

// SetRawMode returns 0 or an error's number.
//
//quince:primitive
func SetRawMode(fd int, raw bool) int {
	if raw {
		return sys.MakeRaw(fd)
	}
	sys.RestoreTerminal()
	return 0
}
