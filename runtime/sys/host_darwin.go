package sys

import "quince/runtime/intrinsic"

const (
	nameSize            = 256 // in struct utsname
	residentPerKilobyte = 1024
)

// ExecutablePath copies the path of this program, and returns its length. There is room for MaxPath bytes.
func ExecutablePath(into []byte) int {
	var launched [2048]byte
	size := uint32(len(launched))
	if int32(foreign(intrinsic.Linked("import:_NSGetExecutablePath"), intrinsic.Address(&launched), intrinsic.Address(&size), 0, 0, 0, 0)) != 0 {
		return NameTooLong
	}
	return pathLength(foreign(intrinsic.Linked("import:realpath$DARWIN_EXTSN"), intrinsic.Address(&launched), addressOf(into), 0, 0, 0, 0))
}

// Parallelism counts the processors that this process may use.
func Parallelism() int {
	count := int32(1)
	readSetting("hw.activecpu\x00", intrinsic.Address(&count), 4)
	return int(count)
}

// Priority gives a process's niceness.
func Priority(pid int) (niceness, result int) {
	*errno() = 0 // -1 is a niceness too
	niceness = int(int32(foreign(intrinsic.Linked("import:getpriority"), 0, uintptr(pid), 0, 0, 0, 0)))
	return niceness, lastError()
}

// terminalModes is struct termios.
type terminalModes struct {
	input, output, control, local uint64
	characters                    [20]uint8
	_                             [2]uint64
}

const (
	getModes, setModes, getSize = 0x40487413, 0x80487415, 0x40087468 // TIOCGETA, TIOCSETAW, TIOCGWINSZ

	inputProcessing            = 0x332 // BRKINT, INPCK, ISTRIP, ICRNL, IXON
	lineEditing                = 0x588 // ISIG, ICANON, ECHO, IEXTEN
	outputNewlines, wholeBytes = 0x2, 0x300
	readLeast, readTime        = 16, 17
)
