package sys

import "quince/runtime/intrinsic"

// Platform is the operating system as Node names it.
const Platform = "linux"

// ExecutablePath copies the path of this program, and returns its length.
func ExecutablePath(into []byte) int { return ReadLink(intrinsic.Bytes("/proc/self/exe\x00"), into) }

// An Identity is one of the numbers that a process has.
type Identity int32

// The identities.
const (
	Parent Identity = iota
	User
	EffectiveUser
	Group
	EffectiveGroup
)

// Get returns this process's.
func (which Identity) Get() int {
	calls := [...]uintptr{callParentID, callUser, callEffectiveUser, callGroup, callEffectiveGroup}
	return call(calls[which], 0, 0, 0)
}

// Groups copies the ids of the supplementary groups and returns their count. With no room it only counts.
func Groups(into []uint32) int {
	return call(callGroups, uintptr(len(into)), intrinsic.Address(&into[0]), 0)
}

// Usage gives the microseconds of user and system time, then the 14 counters of struct rusage, the first
// in kilobytes.
func Usage(into *[16]int64) {
	var x [18]int64
	call(callUsage, 0, intrinsic.Address(&x), 0)
	into[0], into[1] = x[0]*1e6+x[1], x[2]*1e6+x[3]
	copy(into[2:], x[4:])
}

var names [6][65]byte // struct utsname

// SystemName returns, by index, the system's name, the host's, the release, the version or the machine.
func SystemName(i int) []byte {
	call(callSystemName, intrinsic.Address(&names), 0, 0)
	return Terminated(intrinsic.Address(&names[i]))
}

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

// SetPriority sets a process's niceness.
func SetPriority(pid, niceness int) int {
	return call(callSetPriority, 0, uintptr(pid), uintptr(niceness))
}

// WindowSize returns the columns and rows of a terminal.
func WindowSize(fd int) (columns, rows int) {
	const getSize = 0x5413
	var size [4]uint16
	call(callIoctl, uintptr(fd), getSize, intrinsic.Address(&size))
	return int(size[1]), int(size[0])
}

// terminalModes is the kernel's struct termios.
type terminalModes struct {
	input, output, control, local uint32
	discipline                    uint8
	characters                    [19]uint8
}

var (
	cookedModes terminalModes
	rawTerminal int // one more than its descriptor, or 0
)

const getModes, setModes = 0x5401, 0x5403

// MakeRaw has a terminal pass each key at once and without an echo, as libuv does.
func MakeRaw(fd int) int {
	const (
		inputProcessing = 0x532  // BRKINT, INPCK, ISTRIP, ICRNL, IXON
		lineEditing     = 0x800B // ISIG, ICANON, ECHO, IEXTEN
		newlines, bytes = 0x4, 0x30
		time, least     = 5, 6
	)
	RestoreTerminal()
	if result := call(callIoctl, uintptr(fd), getModes, intrinsic.Address(&cookedModes)); result < 0 {
		return result
	}
	raw := cookedModes
	raw.input &^= inputProcessing
	raw.local &^= lineEditing
	raw.output |= newlines
	raw.control |= bytes
	raw.characters[time], raw.characters[least] = 0, 1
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
