package sys

import "quince/runtime/intrinsic"

const (
	nameSize            = 65 // in struct utsname
	residentPerKilobyte = 1
)

// ExecutablePath copies the path of this program, and returns its length.
func ExecutablePath(into []byte) int { return ReadLink(intrinsic.Bytes("/proc/self/exe\x00"), into) }

// Parallelism counts the processors that this process may use.
func Parallelism() int {
	var mask [16]uint64
	call(callAffinity, 0, 8*uintptr(len(mask)), intrinsic.Address(&mask))
	n := 0
	for i := range len(mask) {
		n += intrinsic.OnesCount64(mask[i])
	}
	return max(n, 1)
}

// Priority gives a process's niceness.
func Priority(pid int) (niceness, result int) {
	result = call(callPriority, 0, uintptr(pid), 0)
	return 20 - result, result
}

// terminalModes is the kernel's struct termios.
type terminalModes struct {
	input, output, control, local uint32
	_                             uint8
	characters                    [19]uint8
}

const (
	getModes, setModes, getSize = 0x5401, 0x5403, 0x5413

	inputProcessing            = 0x532  // BRKINT, INPCK, ISTRIP, ICRNL, IXON
	lineEditing                = 0x800B // ISIG, ICANON, ECHO, IEXTEN
	outputNewlines, wholeBytes = 0x4, 0x30
	readTime, readLeast        = 5, 6
)
