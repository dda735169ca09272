package sys

import "quince/runtime/intrinsic"

// Platform is the operating system as Node names it.
const Platform = "linux"

const (
	wouldBlock     = -11 // EAGAIN
	monotonicClock = 1
	noTimeout      = 0 // for callPoll
)

//quince:inline always
func call6(number, a, b, c, d, e, f uintptr) int { return intrinsic.Syscall(number, a, b, c, d, e, f) }

// The kernel follows the count of arguments with their addresses, a zero, and those of the environment.
func argumentList() uintptr { return InitialStack + 8 }

func environmentList() uintptr { return argumentList() + 8*uintptr(ArgumentCount()+1) }

// auxiliary returns the value of a key among the pairs of words that follow the environment, or 0.
func auxiliary(key uintptr) uintptr {
	list, i := environmentList(), 0
	for word(list, i) != 0 {
		i++
	}
	for i++; word(list, i) != 0; i += 2 {
		if word(list, i) == key {
			return word(list, i+1)
		}
	}
	return 0
}

func poll(requests []PollRequest, nanoseconds int64) {
	timeout := Time{nanoseconds / 1e9, nanoseconds % 1e9}
	limit := intrinsic.Address(&timeout)
	if nanoseconds < 0 {
		limit = noTimeout
	}
	call(callPoll, intrinsic.Address(&requests[0]), uintptr(len(requests)), limit)
}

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
