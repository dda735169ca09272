package sys

// A notifier is a kqueue, which watches open files and names none of them. So for a directory it also
// opens each entry, to see it change or go, and lists the directory again when that is written to.

import "quince/runtime/intrinsic"

const (
	noteDelete, noteWrite, noteExtend, noteAttributes, noteRename = 0x1, 0x2, 0x4, 0x8, 0x20
	noteGone                                                      = noteDelete | noteRename

	eventsOnly, openLink = 0x8000, 0x200000 // O_EVTONLY, O_SYMLINK
)

// event is struct kevent.
type event struct {
	fd       uintptr
	filter   int16
	flags    uint16
	notes    uint32
	_, owner uintptr // the index of a watch
}

// A watch is what Notify named, whose id is its own index, or an entry of that.
type watch struct {
	used         bool
	notifier, id int
	fd           int // negative for an entry that cannot be opened
	hash         uint32
	length       int
	name         [1024]byte
}

var watches struct {
	at              uintptr
	count, capacity int
}

func allWatches() []watch { return intrinsic.Memory[watch](watches.at, watches.count) }

// addWatch returns the index of a new watch. It may move the others.
func addWatch(notifier, fd int) int {
	const room, vnodeFilter, addAndClear = 2048, -4, 0x21
	i := 0
	for i < watches.count && allWatches()[i].used {
		i++
	}
	if watches.count = max(watches.count, i+1); watches.count > watches.capacity {
		capacity := max(2*watches.capacity, MaxPage/room)
		watches.at, watches.capacity = Remap(watches.at, uintptr(watches.capacity*room), uintptr(capacity*room)), capacity
	}
	allWatches()[i] = watch{used: true, notifier: notifier, id: i, fd: fd}
	if fd >= 0 {
		e := event{fd: uintptr(fd), filter: vnodeFilter, flags: addAndClear, notes: noteGone | noteWrite | noteExtend | noteAttributes, owner: uintptr(i)}
		call(intrinsic.Linked("import:kevent"), uintptr(notifier), intrinsic.Address(&e), 1)
	}
	return i
}

func (w *watch) drop() {
	if w.used = false; w.fd >= 0 {
		call(callClose, uintptr(w.fd), 0, 0)
	}
}

// closing closes the files that a notifier has opened.
func closing(fd int) {
	for i := range watches.count {
		if w := &allWatches()[i]; w.used && w.notifier == fd {
			w.drop()
		}
	}
}

// NewNotifier returns a descriptor that becomes readable when what Notify names changes.
func NewNotifier() int { return callOpening(intrinsic.Linked("import:kqueue"), 0, 0, 0, 0) }

// Notify adds a file or directory to a notifier, and returns its id there.
func Notify(notifier int, path []byte) int {
	fd := Open(path, eventsOnly|nonBlocking, 0)
	if fd < 0 {
		return fd
	}
	id := addWatch(notifier, fd)
	watchEntries(notifier, id, func(int, []byte, bool) {})
	return id
}

func isWatched(id int, name []byte, hash uint32) bool {
	for i := range watches.count {
		w := &allWatches()[i]
		same := w.used && w.id == id && w.hash == hash && w.length == len(name)
		for k := 0; same && k < len(name); k++ {
			same = w.name[k] == name[k]
		}
		if same {
			return true
		}
	}
	return false
}

// watchEntries visits and starts to watch the new entries of a directory, and reports whether it is one.
func watchEntries(notifier, id int, visit func(id int, name []byte, renamed bool)) bool {
	directory := uintptr(allWatches()[id].fd)
	listing := callOpening(callOpenAt, directory, addressOf(intrinsic.Bytes(".\x00")), openDirectory|closeOnExec, 0)
	if listing < 0 {
		return false
	}
	consumeEntries(listing, func(name []byte, mode int) {
		hash := uint32(0)
		for _, c := range name {
			hash = 31*hash + uint32(c)
		}
		if isWatched(id, name, hash) {
			return
		}
		const regular, folder, link = 0o100000, 0o040000, 0o120000
		fd := -1
		if mode == regular || mode == folder || mode == link { // opening a FIFO or a device has effects
			fd = callOpening(callOpenAt, directory, addressOf(name), eventsOnly|openLink|closeOnExec, 0)
		}
		i := addWatch(notifier, fd)
		w := &allWatches()[i]
		w.id, w.hash, w.length = id, hash, copy(w.name[:], name)
		visit(id, name, true)
	})
	return true
}

// EachChange visits what a notifier has seen. The name is empty if the watched file itself changed.
func EachChange(notifier int, visit func(id int, name []byte, renamed bool)) {
	var e event
	var immediately Time
	for call6(intrinsic.Linked("import:kevent"), uintptr(notifier), 0, 0, intrinsic.Address(&e), 1, intrinsic.Address(&immediately)) == 1 {
		w := &allWatches()[e.owner]
		id, gone := w.id, e.notes&noteGone != 0
		switch {
		case id != int(e.owner):
			if visit(id, w.name[:w.length], gone); gone {
				w.drop()
				watchEntries(notifier, id, visit) // another file may have taken its name
			}
		case gone || !watchEntries(notifier, id, visit):
			visit(id, nil, gone)
		}
	}
}
