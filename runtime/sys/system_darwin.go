package sys

import "quince/runtime/intrinsic"

// Platform and Architecture are the system and the machine as Node names them.
const Platform, Architecture = "darwin", "arm64"

const (
	wouldBlock     = -35         // EAGAIN
	monotonicClock = 4           // CLOCK_MONOTONIC_RAW; CLOCK_MONOTONIC counts only microseconds
	noTimeout      = ^uintptr(0) // for callPoll
)

// CheckCPU does nothing: every Apple chip has what the target names.
func CheckCPU() {}

// foreign calls a function of libSystem. Of a narrower result, the upper bits mean nothing.
//
//quince:inline always
func foreign(function, a, b, c, d, e, f uintptr) uintptr {
	return intrinsic.FunctionAt[func(a, b, c, d, e, f uintptr) uintptr](function)(a, b, c, d, e, f)
}

func errno() *int32 {
	return intrinsic.Pointer[int32](foreign(intrinsic.Linked("import:__error"), 0, 0, 0, 0, 0, 0))
}

func lastError() int { return -int(*errno()) }

// call6 calls a function whose result fits an int, and is -1 if it sets errno.
func call6(function, a, b, c, d, e, f uintptr) int {
	if result := int32(foreign(function, a, b, c, d, e, f)); result != -1 {
		return int(result)
	}
	return lastError()
}

// The entry stub follows the count of arguments with the other arguments of C's main.
func argumentList() uintptr { return word(InitialStack, 1) }

func environmentList() uintptr { return word(InitialStack, 2) }

// Random fills bytes from the system's generator.
func Random(bytes []byte) {
	foreign(intrinsic.Linked("import:arc4random_buf"), addressOf(bytes), uintptr(len(bytes)), 0, 0, 0, 0)
}

// awaited has a bit for each descriptor that is to be readable, and for each that is to be writable.
var awaited [2][maxDescriptors / 64]uint64

// poll uses select, since macOS's own poll does not work on devices such as /dev/tty.
func poll(requests []PollRequest, nanoseconds int64) {
	const badDescriptor, getOwnFlags, longest = -9, 1, 1e8 * 1e9
	count := 0
	for _, r := range requests {
		if fd := int(r.Descriptor); fd >= 0 {
			count = max(count, fd+1)
			awaited[0][fd/64] |= uint64(r.Events/Readable&1) << (fd & 63)
			awaited[1][fd/64] |= uint64(r.Events/Writable&1) << (fd & 63)
		}
	}
	microseconds := (min(nanoseconds, longest) + 999) / 1000
	timeout := [2]int64{microseconds / 1e6, microseconds % 1e6}
	limit := intrinsic.Address(&timeout)
	if nanoseconds < 0 {
		limit = 0
	}
	result := call6(intrinsic.Linked("import:select$DARWIN_EXTSN"), uintptr(count), intrinsic.Address(&awaited[0]), intrinsic.Address(&awaited[1]), 0, limit, 0)
	for i := range requests {
		r := &requests[i]
		r.Happened = 0
		switch fd := int(r.Descriptor); {
		case fd < 0:
		case result > 0:
			r.Happened = r.Events & int16(awaited[0][fd/64]>>(fd&63)&1*Readable|awaited[1][fd/64]>>(fd&63)&1*Writable)
		case result == badDescriptor && call(callControl, uintptr(fd), getOwnFlags, 0) < 0:
			r.Happened = r.Events // so that its reader or writer meets the error
		}
	}
	clear(awaited[0][:(count+63)/64])
	clear(awaited[1][:(count+63)/64])
}

func readClock(which, into uintptr) { call(callClock, which, into, 0) }

// HasSHA reports whether the processor has instructions for SHA-1 and SHA-256, as all of Apple's do.
func HasSHA() bool { return true }
