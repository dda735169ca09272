// Package sys is the runtime's only door to the operating system: memory, files, clocks, the command
// line, and buffered standard output. It never allocates or throws, and imports only intrinsic.
//
// A function that can fail returns a negated errno.
package sys

import "quince/runtime/intrinsic"

// The errors that this package handles itself.
const (
	interrupted = -4  // EINTR
	wouldBlock  = -11 // EAGAIN
)

//quince:inline always
func call(number, a, b, c uintptr) int { return intrinsic.Syscall(number, a, b, c, 0, 0, 0) }

//quince:inline always
func addressOf(bytes []byte) uintptr { return intrinsic.Address(&bytes[0]) }

// Exit flushes the output and ends the process.
func Exit(code int) {
	Flush()
	for {
		call(callExit, uintptr(code), 0, 0)
	}
}

// Fatal ends the process with a message and the status of an abort.
//
//quince:cold
func Fatal(message string) {
	PrintText(Stderr, "quince: ")
	PrintText(Stderr, message)
	PrintText(Stderr, "\n")
	Exit(134)
}

// await blocks until a descriptor that is set not to block has one of poll's events.
func await(fd int, events int16) {
	request := struct {
		fd               int32
		events, happened int16
	}{fd: int32(fd), events: events}
	call(callPoll, intrinsic.Address(&request), 1, 0)
}

// transfer reads or writes once, waiting if it must.
func transfer(number uintptr, events int16, fd int, bytes []byte) int {
	for {
		n := call(number, uintptr(fd), addressOf(bytes), uintptr(len(bytes)))
		if n == wouldBlock {
			await(fd, events)
		} else if n != interrupted {
			return n
		}
	}
}

// Read flushes the output, since it may block, and returns how many bytes it read.
func Read(fd int, into []byte) int {
	const readable = 1
	Flush()
	return transfer(callRead, readable, fd, into)
}

// Write flushes the output, since fd may be the same file, and writes all the bytes.
func Write(fd int, bytes []byte) int {
	Flush()
	return writeAll(fd, bytes)
}

func writeAll(fd int, bytes []byte) int {
	const writable = 4
	for done := 0; done < len(bytes); {
		n := transfer(callWrite, writable, fd, bytes[done:])
		if n < 0 {
			return n
		}
		done += n
	}
	return len(bytes)
}

// IsTerminal reports whether fd is a terminal.
func IsTerminal(fd int) bool {
	var termios [8]uint64
	return call(callIoctl, uintptr(fd), getModes, intrinsic.Address(&termios)) == 0
}

func clock(which uintptr) int64 {
	var time struct{ seconds, nanoseconds int64 }
	call(callClock, which, intrinsic.Address(&time), 0)
	return time.seconds*1e9 + time.nanoseconds
}

// WallClock returns the nanoseconds since 1970.
func WallClock() int64 { return clock(0) }

// Monotonic returns the nanoseconds since some fixed time.
func Monotonic() int64 { return clock(1) }

// Random fills bytes from the kernel's generator.
func Random(bytes []byte) {
	for len(bytes) > 0 {
		n := call(callRandom, addressOf(bytes), uintptr(len(bytes)), 0)
		if n < 0 && n != interrupted {
			Fatal("the system gives no random numbers")
		}
		bytes = bytes[max(n, 0):]
	}
}

// ProcessID returns the id of this process.
func ProcessID() int { return call(callProcessID, 0, 0, 0) }
