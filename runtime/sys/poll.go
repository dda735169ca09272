package sys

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
	if nanoseconds != 0 {
		Flush()
	}
	poll(requests, nanoseconds)
}
