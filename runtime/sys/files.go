package sys

// Every path here ends with a zero byte.

import "quince/runtime/intrinsic"

// The flags of Open that have letters in Node.
const (
	OpenRead      = 0
	OpenWrite     = 1
	OpenBoth      = 2
	OpenCreate    = 0x40
	OpenExclusive = 0x80
	OpenTruncate  = 0x200
	OpenAppend    = 0x400
	OpenSync      = 0x101000
)

// The errors that callers tell apart.
const (
	NotFound     = -2
	NoAccess     = -13
	NotDirectory = -20
	Invalid      = -22
	NameTooLong  = -36
	TooManyLinks = -40
)

// MaxPath is the room that any path needs.
const MaxPath = 4096

const (
	here        = ^uintptr(99) // AT_FDCWD
	closeOnExec = 0x80000
	nonBlocking = 0x800
	noFollow    = 0x100  // AT_SYMLINK_NOFOLLOW
	emptyPath   = 0x1000 // AT_EMPTY_PATH
)

// Open returns a descriptor, which children do not inherit.
func Open(path []byte, flags, mode int) int {
	Flush() // opening a FIFO blocks
	for {
		if fd := intrinsic.Syscall(callOpenAt, here, addressOf(path), uintptr(flags|closeOnExec), uintptr(mode), 0, 0); fd != interrupted {
			return fd
		}
	}
}

// Close closes a descriptor.
func Close(fd int) int {
	Flush()
	return call(callClose, uintptr(fd), 0, 0)
}

// TransferOnce reads or writes at a position, or at the file's own if that is negative. Unlike Read and
// Write it does not wait for a descriptor that is set not to block.
func TransferOnce(fd int, bytes []byte, position int, writes bool) int {
	number := uintptr(callRead)
	switch {
	case writes && position < 0:
		number = callWrite
	case writes:
		number = callWriteAt
	case position >= 0:
		number = callReadAt
	}
	Flush()
	for {
		if n := intrinsic.Syscall(number, uintptr(fd), addressOf(bytes), uintptr(len(bytes)), uintptr(position), 0, 0); n != interrupted {
			return n
		}
	}
}

// A Time counts from 1970.
type Time struct{ Seconds, Nanoseconds int64 }

// FileStatus is what Status finds.
type FileStatus struct {
	Device, Mode, Links, User, Group, Special, BlockSize, Inode, Size, Blocks uint64
	Accessed, Modified, Changed, Born                                         Time
}

// IsRegular reports whether the file is an ordinary one.
func (s *FileStatus) IsRegular() bool { return s.Mode&0o170000 == 0o100000 }

// A Target is a file given by its path, or else by a descriptor.
type Target struct {
	Path    []byte
	FD      int
	Follows bool // a symbolic link at the path's end
}

func (t Target) at() (directory uintptr, path []byte, flags uintptr) {
	switch {
	case len(t.Path) == 0:
		return uintptr(t.FD), intrinsic.Bytes("\x00"), emptyPath
	case t.Follows:
		return here, t.Path, 0
	}
	return here, t.Path, noFollow
}

func deviceNumber(pair uint64) uint64 {
	major, minor := pair&0xFFFFFFFF, pair>>32
	return major&0xFFF<<8 | major>>12<<44 | minor&0xFF | minor>>8<<20
}

// Status describes a file.
func Status(t Target, into *FileStatus) int {
	const basicsAndBirth, low = 0xFFF, 0xFFFFFFFF
	var x [32]uint64 // struct statx
	directory, path, flags := t.at()
	result := intrinsic.Syscall(callStatus, directory, addressOf(path), flags, basicsAndBirth, intrinsic.Address(&x), 0)
	*into = FileStatus{
		BlockSize: x[0] >> 32, Links: x[2] & low, User: x[2] >> 32, Group: x[3] & low, Mode: x[3] >> 32 & 0xFFFF,
		Inode: x[4], Size: x[5], Blocks: x[6], Special: deviceNumber(x[16]), Device: deviceNumber(x[17]),
		Accessed: Time{int64(x[8]), int64(x[9] & low)}, Born: Time{int64(x[10]), int64(x[11] & low)},
		Changed: Time{int64(x[12]), int64(x[13] & low)}, Modified: Time{int64(x[14]), int64(x[15] & low)},
	}
	return result
}

// VolumeStatus gives a file system's type, block size, fragment size, and counts of blocks, free blocks,
// available blocks, files and free files.
func VolumeStatus(path []byte, into *[8]uint64) int {
	var x [15]uint64 // struct statfs
	result := call(callVolumeStatus, addressOf(path), intrinsic.Address(&x), 0)
	*into = [8]uint64{x[0], x[1], x[9], x[2], x[3], x[4], x[5], x[6]}
	return result
}

// ChangeMode sets a file's permissions. It always follows links.
func ChangeMode(t Target, mode int) int {
	if len(t.Path) == 0 {
		return call(callChangeOpenMode, uintptr(t.FD), uintptr(mode), 0)
	}
	return call(callChangeMode, here, addressOf(t.Path), uintptr(mode))
}

// ChangeOwner sets a file's user and group, each unless it is -1.
func ChangeOwner(t Target, user, group int) int {
	directory, path, flags := t.at()
	return intrinsic.Syscall(callChangeOwner, directory, addressOf(path), uintptr(user), uintptr(group), flags, 0)
}

// SetTimes sets when a file was last read and written.
func SetTimes(t Target, accessed, modified Time) int {
	times := [2]Time{accessed, modified}
	if len(t.Path) == 0 {
		return intrinsic.Syscall(callSetTimes, uintptr(t.FD), 0, intrinsic.Address(&times), 0, 0, 0)
	}
	directory, path, flags := t.at()
	return intrinsic.Syscall(callSetTimes, directory, addressOf(path), intrinsic.Address(&times), flags, 0, 0)
}

// Access tests permissions.
func Access(path []byte, mode int) int { return call(callAccess, here, addressOf(path), uintptr(mode)) }

// Truncate sets a file's size.
func Truncate(fd, size int) int { return call(callTruncate, uintptr(fd), uintptr(size), 0) }

// Sync waits until a file, or only its data, is on its device.
func Sync(fd int, onlyData bool) int {
	if Flush(); onlyData {
		return call(callSyncData, uintptr(fd), 0, 0)
	}
	return call(callSync, uintptr(fd), 0, 0)
}

// MakeDirectory makes one directory.
func MakeDirectory(path []byte, mode int) int {
	return call(callMakeDirectory, here, addressOf(path), uintptr(mode))
}

// Remove removes an empty directory, or else any other file.
func Remove(path []byte, directory bool) int {
	const removeDirectory = 0x200
	if directory {
		return call(callUnlink, here, addressOf(path), removeDirectory)
	}
	return call(callUnlink, here, addressOf(path), 0)
}

// Rename moves a file.
func Rename(from, to []byte) int {
	return intrinsic.Syscall(callRename, here, addressOf(from), here, addressOf(to), 0, 0)
}

// Link gives a file a second name.
func Link(from, to []byte) int {
	return intrinsic.Syscall(callLink, here, addressOf(from), here, addressOf(to), 0, 0)
}

// Symlink makes a symbolic link at a path.
func Symlink(target, path []byte) int {
	return call(callSymlink, addressOf(target), here, addressOf(path))
}

// ReadLink copies the target of a symbolic link, with no zero, and returns its length.
func ReadLink(path, into []byte) int {
	return intrinsic.Syscall(callReadLink, here, addressOf(path), addressOf(into), uintptr(len(into)), 0, 0)
}

// The types of a directory's entries are the top bits of a mode. Zero is unknown.
const entryTypeShift = 12

// EachEntry visits the names in a directory, but for "." and "..", with the type bits of their modes.
func EachEntry(path []byte, visit func(name []byte, mode int)) int {
	fd := Open(path, OpenRead|openDirectory|nonBlocking, 0)
	if fd < 0 {
		return fd
	}
	for {
		n := call(callEntries, uintptr(fd), intrinsic.Address(&entries), uintptr(len(entries)))
		if n <= 0 {
			Close(fd)
			return n
		}
		const lengthAt, typeAt, nameAt = 16, 18, 19 // in struct linux_dirent64
		for at := 0; at < n; at += int(entries[at+lengthAt]) | int(entries[at+lengthAt+1])<<8 {
			name := Terminated(intrinsic.Address(&entries[at+nameAt]))
			if name[0] != '.' || len(name) > 2 || name[len(name)-1] != '.' {
				visit(name, int(entries[at+typeAt])<<entryTypeShift)
			}
		}
	}
}

var entries [1 << 15]byte

// WorkingDirectory copies the current directory's path, and returns its length.
func WorkingDirectory(into []byte) int {
	n := call(callGetDirectory, addressOf(into), uintptr(len(into)), 0)
	if n < 0 {
		return n
	}
	return n - 1
}

// ChangeDirectory sets the current directory.
func ChangeDirectory(path []byte) int { return call(callSetDirectory, addressOf(path), 0, 0) }

// SwapMask sets the permissions that new files lack, and returns the previous ones.
func SwapMask(mask int) int { return call(callMask, uintptr(mask), 0, 0) }

// NewNotifier returns a descriptor that becomes readable when what Notify names changes.
func NewNotifier() int { return call(callNewNotifier, nonBlocking|closeOnExec, 0, 0) }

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
