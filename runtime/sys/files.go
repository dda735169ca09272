package sys

// Every path here ends with a zero byte.

import "quince/runtime/intrinsic"

// The flags of Open that are the same on every system.
const (
	OpenRead  = 0
	OpenWrite = 1
	OpenBoth  = 2
)

// The errors that callers tell apart.
const (
	NotFound     = -2
	NoAccess     = -13
	NotDirectory = -20
	Invalid      = -22
)

// MaxPath is the room that any path needs.
const MaxPath = 4096

// Open returns a descriptor, which children do not inherit.
func Open(path []byte, flags, mode int) int {
	Flush() // opening a FIFO blocks
	return callOpening(callOpenAt, here, addressOf(path), uintptr(flags|closeOnExec), uintptr(mode))
}

// maxDescriptors is as far as the limit on them is raised, here and by Node.
const maxDescriptors = 1 << 20

// callOpening makes a call that takes new descriptors. If there are none left it raises the soft limit,
// as Node does when it starts.
func callOpening(function, a, b, c, d uintptr) int {
	const tooManyFiles = -24
	for {
		result := call6(function, a, b, c, d, 0, 0)
		if result != interrupted && (result != tooManyFiles || !allowMoreFiles()) {
			return result
		}
	}
}

func allowMoreFiles() bool {
	var limit struct{ current, maximum uint64 }
	call(callLimit, openFilesLimit, intrinsic.Address(&limit), 0)
	before := limit.current
	limit.current = min(2*before, limit.maximum, maxDescriptors)
	return limit.current > before && call(callSetLimit, openFilesLimit, intrinsic.Address(&limit), 0) == 0
}

// Close closes a descriptor.
func Close(fd int) int {
	Flush()
	closing(fd)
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
		if n := call6(number, uintptr(fd), addressOf(bytes), uintptr(min(len(bytes), maxTransfer)), uintptr(position), 0, 0); n != interrupted {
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

// flags are for the calls that take a directory and a path.
func (t Target) flags() uintptr {
	if t.Follows {
		return 0
	}
	return noFollow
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
	if len(t.Path) == 0 {
		return changeOpenOwner(uintptr(t.FD), uintptr(user), uintptr(group))
	}
	return call6(callChangeOwner, here, addressOf(t.Path), uintptr(user), uintptr(group), t.flags(), 0)
}

// SetTimes sets when a file was last read and written.
func SetTimes(t Target, accessed, modified Time) int {
	times := [2]Time{accessed, modified}
	if len(t.Path) == 0 {
		return setOpenTimes(uintptr(t.FD), intrinsic.Address(&times))
	}
	return call6(callSetTimes, here, addressOf(t.Path), intrinsic.Address(&times), t.flags(), 0, 0)
}

// Access tests permissions.
func Access(path []byte, mode int) int { return call(callAccess, here, addressOf(path), uintptr(mode)) }

// Truncate sets a file's size.
func Truncate(fd, size int) int { return call(callTruncate, uintptr(fd), uintptr(size), 0) }

// MakeDirectory makes one directory.
func MakeDirectory(path []byte, mode int) int {
	return call(callMakeDirectory, here, addressOf(path), uintptr(mode))
}

// Remove removes an empty directory, or else any other file.
func Remove(path []byte, directory bool) int {
	if directory {
		return call(callUnlink, here, addressOf(path), removeDirectory)
	}
	return call(callUnlink, here, addressOf(path), 0)
}

// Rename moves a file.
func Rename(from, to []byte) int {
	return call6(callRename, here, addressOf(from), here, addressOf(to), 0, 0)
}

// Link gives a file a second name.
func Link(from, to []byte) int {
	return call6(callLink, here, addressOf(from), here, addressOf(to), 0, 0)
}

// Symlink makes a symbolic link at a path.
func Symlink(target, path []byte) int {
	return call(callSymlink, addressOf(target), here, addressOf(path))
}

// ReadLink copies the target of a symbolic link, with no zero, and returns its length.
func ReadLink(path, into []byte) int {
	return call6(callReadLink, here, addressOf(path), addressOf(into), uintptr(len(into)), 0, 0)
}

// The types of a directory's entries are the top bits of a mode. Zero is unknown.
const entryTypeShift = 12

// EachEntry visits the names in a directory, but for "." and "..", with the type bits of their modes.
func EachEntry(path []byte, visit func(name []byte, mode int)) int {
	fd := Open(path, OpenRead|openDirectory|nonBlocking, 0)
	if fd < 0 {
		return fd
	}
	return consumeEntries(fd, visit)
}

func visitEntry(name []byte, kind byte, visit func(name []byte, mode int)) {
	if name[0] != '.' || len(name) > 2 || name[len(name)-1] != '.' {
		visit(name, int(kind)<<entryTypeShift)
	}
}

// ChangeDirectory sets the current directory.
func ChangeDirectory(path []byte) int { return call(callSetDirectory, addressOf(path), 0, 0) }

// SwapMask sets the permissions that new files lack, and returns the previous ones.
func SwapMask(mask int) int { return call(callMask, uintptr(mask), 0, 0) }
