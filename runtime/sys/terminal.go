package sys

import "quince/runtime/intrinsic"

// WindowSize returns the columns and rows of a terminal.
func WindowSize(fd int) (columns, rows int) {
	var size [4]uint16
	call(callIoctl, uintptr(fd), getSize, intrinsic.Address(&size))
	return int(size[1]), int(size[0])
}

var (
	cookedModes terminalModes
	rawTerminal int // one more than its descriptor, or 0
)

// MakeRaw has a terminal pass each key at once and without an echo, as libuv does.
func MakeRaw(fd int) int {
	RestoreTerminal()
	if result := call(callIoctl, uintptr(fd), getModes, intrinsic.Address(&cookedModes)); result < 0 {
		return result
	}
	raw := cookedModes
	raw.input &^= inputProcessing
	raw.local &^= lineEditing
	raw.output |= outputNewlines
	raw.control |= wholeBytes
	raw.characters[readTime], raw.characters[readLeast] = 0, 1
	rawTerminal = fd + 1
	return call(callIoctl, uintptr(fd), setModes, intrinsic.Address(&raw))
}

// RestoreTerminal undoes MakeRaw.
func RestoreTerminal() {
	if rawTerminal != 0 {
		call(callIoctl, uintptr(rawTerminal-1), setModes, intrinsic.Address(&cookedModes))
		rawTerminal = 0
	}
}

// IsTerminal reports whether fd is a terminal.
func IsTerminal(fd int) bool {
	var modes terminalModes
	return call(callIoctl, uintptr(fd), getModes, intrinsic.Address(&modes)) == 0
}
