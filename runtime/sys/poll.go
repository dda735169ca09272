package sys

import "quince/runtime/intrinsic"

// The events of a PollRequest.
const (
	Readable = 1
	Writable = 4
)

// A PollRequest is a struct pollfd.
type PollRequest struct {
	Descriptor       int32
	Events, Happened int16
}

// Poll waits until something has happened to a descriptor, a signal comes, or some nanoseconds have
// passed, which if negative they never do. It flushes the output unless it cannot block.
func Poll(requests []PollRequest, nanoseconds int64) {
	timeout := struct{ seconds, nanoseconds int64 }{nanoseconds / 1e9, nanoseconds % 1e9}
	limit := intrinsic.Address(&timeout)
	if nanoseconds < 0 {
		limit = 0
	}
	if nanoseconds != 0 {
		Flush()
	}
	call(callPoll, intrinsic.Address(&requests[0]), uintptr(len(requests)), limit)
}
