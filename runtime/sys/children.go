package sys

import "quince/runtime/intrinsic"

// A Command says how to start a child process.
type Command struct {
	// Files, Arguments and Environment are lists of strings, each ended by a zero. Files are the paths
	// to try in turn.
	Files, Arguments, Environment []byte
	// Scratch has room for an address for each argument and variable, and three more.
	Scratch   []uintptr
	Directory []byte // or empty
	// Descriptors gives the child's descriptors in terms of ours. At -1 it has none, or the null
	// device for the first three.
	Descriptors []int32
	User, Group int // or -1
	Detached    bool
}

// SocketPair connects two new descriptors. The first does not block.
func SocketPair(ends *[2]int32) int {
	const local, stream, setOwnFlags, closesOnExec, setFlags = 1, 1, 2, 1, 4
	result := callOpening(callSocketPair, local, stream, 0, intrinsic.Address(ends))
	if result == 0 {
		call(callControl, uintptr(ends[0]), setOwnFlags, closesOnExec)
		call(callControl, uintptr(ends[1]), setOwnFlags, closesOnExec)
		call(callControl, uintptr(ends[0]), setFlags, nonBlocking)
	}
	return result
}

// EndWriting tells the other end of a socket that nothing more will come.
func EndWriting(fd int) int { return call(callShutdown, uintptr(fd), 1, 0) }

// Spawn starts a child and returns its id, or why its program could not be run.
func Spawn(c *Command) int {
	var report [2]int32
	if result := SocketPair(&report); result < 0 {
		return result
	}
	Flush()
	mask := swapSignalMask(^uint64(0))
	pid := fork()
	if pid == 0 {
		fd := moveAbove(int(report[1]), len(c.Descriptors))
		failure := [1]byte{byte(-c.become())}
		writeAll(fd, failure[:])
		call(callExit, 127, 0, 0)
	}
	swapSignalMask(mask)
	Close(int(report[1]))
	var failure [1]byte
	if pid > 0 && Read(int(report[0]), failure[:]) == 1 {
		Reap(pid, true)
		pid = -int(failure[0])
	}
	Close(int(report[0]))
	return pid
}

func moveAbove(fd, floor int) int {
	return callOpening(callControl, uintptr(fd), duplicateClosingOnExec, uintptr(floor), 0)
}

// become runs in the child, and returns only if it fails.
func (c *Command) become() int {
	for signal := uintptr(1); signal < 32; signal++ {
		dispose(signal, defaultHandler)
	}
	if c.Detached {
		call(callNewSession, 0, 0, 0)
	}
	result := c.placeDescriptors()
	if result >= 0 && len(c.Directory) > 0 {
		result = ChangeDirectory(c.Directory)
	}
	if c.User != -1 || c.Group != -1 {
		call(callSetGroups, 0, 0, 0)
	}
	if result >= 0 && c.Group != -1 {
		result = call(callSetGroup, uintptr(c.Group), 0, 0)
	}
	if result >= 0 && c.User != -1 {
		result = call(callSetUser, uintptr(c.User), 0, 0)
	}
	if result < 0 {
		return result
	}
	swapSignalMask(0)
	return c.execute()
}

// placeDescriptors first moves every source out of the way of the targets.
func (c *Command) placeDescriptors() int {
	for i, fd := range c.Descriptors {
		source := int(fd)
		if source < 0 && i > Stderr {
			continue
		}
		if source < 0 {
			source = Open(intrinsic.Bytes("/dev/null\x00"), OpenBoth, 0)
		}
		if c.Descriptors[i] = int32(moveAbove(source, len(c.Descriptors))); c.Descriptors[i] < 0 {
			return int(c.Descriptors[i])
		}
	}
	for i, fd := range c.Descriptors {
		if fd >= 0 {
			call(callDuplicate, uintptr(fd), uintptr(i), 0)
		}
		if i <= Stderr {
			const getFlags, setFlags = 3, 4
			call(callControl, uintptr(i), setFlags, uintptr(call(callControl, uintptr(i), getFlags, 0)&^nonBlocking))
		}
	}
	return 0
}

// pointTo lists the addresses of some strings and a zero, and returns the room after them.
func pointTo(strings []byte, list []uintptr) []uintptr {
	for len(strings) > 0 {
		list[0] = addressOf(strings)
		strings, list = strings[len(Terminated(list[0]))+1:], list[1:]
	}
	list[0] = 0
	return list[1:]
}

// execute tries the files as execvp does, down to giving a script with no #! line to the shell.
func (c *Command) execute() int {
	const notExecutable = -8
	arguments := c.Scratch[1:]
	environment := pointTo(c.Arguments, arguments)
	pointTo(c.Environment, environment)
	failure := NotFound
	for files := c.Files; len(files) > 0; files = files[len(Terminated(addressOf(files)))+1:] {
		result := call(callExecute, addressOf(files), intrinsic.Address(&arguments[0]), intrinsic.Address(&environment[0]))
		if result == notExecutable {
			c.Scratch[0], arguments[0] = addressOf(intrinsic.Bytes("/bin/sh\x00")), addressOf(files)
			return call(callExecute, c.Scratch[0], intrinsic.Address(&c.Scratch[0]), intrinsic.Address(&environment[0]))
		}
		if result != NotFound && result != NotDirectory && result != NoAccess {
			return result
		}
		if failure != NoAccess {
			failure = result
		}
	}
	return failure
}

// Reap reports whether a child has ended, and gives its exit code, or its signal negated.
func Reap(pid int, waits bool) (status int, ended bool) {
	var raw int32
	noHang := uintptr(1)
	if waits {
		noHang = 0
	}
	result := interrupted
	for result == interrupted {
		result = call6(callWait, uintptr(pid), intrinsic.Address(&raw), noHang, 0, 0, 0)
	}
	if raw&0x7F != 0 {
		return -int(raw & 0x7F), true
	}
	return int(raw >> 8 & 0xFF), result != 0
}
