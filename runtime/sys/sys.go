// Package sys is the runtime's only door to the operating system: memory, files, clocks, the command
// line, and buffered standard output. It never allocates or throws, and imports only intrinsic and ascii.
//
// A function that can fail returns a negated errno. Numbers of errors, signals and flags are the
// system's own. On Linux a call goes to the kernel, and on macOS to libSystem; a file named for a
// system has what differs, and the rest is written once over call and call6.
package sys

import "quince/runtime/intrinsic"

const interrupted = -4 // EINTR

// maxTransfer is the most that one read or write moves.
const maxTransfer = 0x7FFFF000

//quince:inline always
func call(function, a, b, c uintptr) int { return call6(function, a, b, c, 0, 0, 0) }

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
	request := PollRequest{Descriptor: int32(fd), Events: events}
	call(callPoll, intrinsic.Address(&request), 1, noTimeout)
}

// transfer reads or writes once, waiting if it must.
func transfer(number uintptr, events int16, fd int, bytes []byte) int {
	for {
		n := call(number, uintptr(fd), addressOf(bytes), uintptr(min(len(bytes), maxTransfer)))
		if n == wouldBlock {
			await(fd, events)
		} else if n != interrupted {
			return n
		}
	}
}

// Read flushes the output, since it may block, and returns how many bytes it read.
func Read(fd int, into []byte) int {
	Flush()
	return transfer(callRead, Readable, fd, into)
}

// Write flushes the output, since fd may be the same file, and writes all the bytes.
func Write(fd int, bytes []byte) int {
	Flush()
	return writeAll(fd, bytes)
}

func writeAll(fd int, bytes []byte) int {
	for done := 0; done < len(bytes); {
		n := transfer(callWrite, Writable, fd, bytes[done:])
		if n < 0 {
			return n
		}
		done += n
	}
	return len(bytes)
}

func clock(which uintptr) int64 {
	var time struct{ seconds, nanoseconds int64 }
	readClock(which, intrinsic.Address(&time))
	return time.seconds*1e9 + time.nanoseconds
}

// WallClock returns the nanoseconds since 1970.
func WallClock() int64 { return clock(0) }

// Monotonic returns the nanoseconds since some fixed time.
func Monotonic() int64 { return clock(monotonicClock) }

// ProcessID returns the id of this process.
func ProcessID() int { return call(callProcessID, 0, 0, 0) }
