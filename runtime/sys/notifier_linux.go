package sys

import "quince/runtime/intrinsic"

// NewNotifier returns a descriptor that becomes readable when what Notify names changes.
func NewNotifier() int { return callOpening(callNewNotifier, nonBlocking|closeOnExec, 0, 0, 0) }

// Notify adds a file or directory to a notifier, and returns its id there.
func Notify(notifier int, path []byte) int {
	const changesMovesCreationsAndDeletions = 0xFC6
	return call(callNotify, uintptr(notifier), addressOf(path), changesMovesCreationsAndDeletions)
}

// EachChange visits what a notifier has seen. The name is empty if the watched file itself changed.
func EachChange(notifier int, visit func(id int, name []byte, renamed bool)) {
	const header, modified, directory, ignored = 16, 0x6, 0x40000000, 0x8000
	n := TransferOnce(notifier, entries[:], -1, false)
	for at := 0; at < n; {
		event := intrinsic.Memory[uint32](intrinsic.Address(&entries[at]), header/4) // struct inotify_event
		var name []byte
		if event[3] > 0 {
			name = Terminated(intrinsic.Address(&entries[at+header]))
		}
		if event[1]&ignored == 0 {
			visit(int(int32(event[0])), name, event[1]&^(modified|directory) != 0)
		}
		at += header + int(event[3])
	}
}

// closing does nothing: the kernel frees what a notifier holds.
func closing(int) {}
