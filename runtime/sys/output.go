package sys

// Standard output and error share one buffer, which holds bytes for one of them at a time, so their
// order is kept. Most programs print little: their messages, like those to a terminal, are written at
// once. Only a program that goes on printing gets buffering, and with it signal handlers that write
// what is pending after a few milliseconds of computing, or before a signal ends the process.

import "quince/runtime/intrinsic"

// The descriptors that can be printed to.
const (
	Stdout = 1
	Stderr = 2
)

// unbufferedMessages is how many messages are written one by one before buffering starts.
const unbufferedMessages = 32

var buffer [1 << 16]byte

var output struct {
	fd int
	// buffer[written:used] is pending. A signal handler only ever advances written, and stays out
	// while flushing is set.
	written, used int
	flushing      bool

	messages int
	buffered [Stderr + 1]bool
}

// OutputErrors has, for standard output and error, what the last Flush to them returned.
var OutputErrors [Stderr + 1]int

// Room returns space for at least 32 bytes of a message to fd. Advance says how much was filled.
func Room(fd int) []byte {
	if fd != output.fd || output.used > len(buffer)-32 {
		Flush()
		output.fd = fd
	}
	return buffer[output.used:]
}

// Advance adds the first n bytes of the last Room to the output.
func Advance(n int) { output.used += n }

// EndMessage follows the last Advance of something that should appear as a whole.
func EndMessage() {
	if output.buffered[output.fd] {
		return
	}
	Flush()
	if output.messages++; output.messages == unbufferedMessages {
		output.buffered[Stdout], output.buffered[Stderr] = !IsTerminal(Stdout), !IsTerminal(Stderr)
		guardOutput()
	}
}

// Flush writes what is pending. As with Node's console, an error such as a closed pipe drops it.
func Flush() {
	output.flushing = true
	if output.used > output.written {
		OutputErrors[output.fd] = writeAll(output.fd, buffer[output.written:output.used])
	}
	output.written, output.used, output.flushing = 0, 0, false
}

// StopBuffering makes every later message appear at once, for when another process shares the output.
func StopBuffering() {
	Flush()
	output.messages, output.buffered[Stdout], output.buffered[Stderr] = unbufferedMessages, false, false
}

// flushInHandler is Flush for a signal handler, which may have interrupted the filling of a Room.
func flushInHandler() {
	if !output.flushing {
		from := output.written
		output.written = output.used
		writeAll(output.fd, buffer[from:output.used])
	}
}

// Print adds a message to standard output or error.
func Print(fd int, bytes []byte) {
	for len(bytes) > 0 {
		n := copy(Room(fd), bytes)
		Advance(n)
		bytes = bytes[n:]
	}
	EndMessage()
}

// PrintText is Print for a string.
func PrintText(fd int, text string) { Print(fd, intrinsic.Bytes(text)) }

// PrintNumber prints n in decimal.
func PrintNumber(fd int, n uint64) {
	var digits [20]byte
	i := len(digits)
	for ; n > 0 || i == len(digits); n /= 10 {
		i--
		digits[i] = '0' + byte(n%10)
	}
	Print(fd, digits[i:])
}
