package sys

import "quince/runtime/intrinsic"

// The other flags of Open that have letters in Node.
const (
	OpenAppend    = 0x8
	OpenSync      = 0x80
	OpenCreate    = 0x200
	OpenTruncate  = 0x400
	OpenExclusive = 0x800
)

// More errors that callers tell apart.
const (
	TooManyLinks = -62
	NameTooLong  = -63
)

const (
	here            = ^uintptr(1) // AT_FDCWD
	noFollow        = 0x20        // AT_SYMLINK_NOFOLLOW
	removeDirectory = 0x80        // AT_REMOVEDIR

	nonBlocking            = 0x4
	openDirectory          = 0x100000
	closeOnExec            = 0x1000000
	duplicateClosingOnExec = 67
	openFilesLimit         = 8 // RLIMIT_NOFILE
)

// status is struct stat.
type status struct {
	device                            int32
	mode, links                       uint16
	inode                             uint64
	user, group                       uint32
	special                           int32
	accessed, modified, changed, born Time
	size, blocks                      uint64
	blockSize                         uint32
	_                                 [7]uint32
}

// Status describes a file.
func Status(t Target, into *FileStatus) (result int) {
	var x status
	if len(t.Path) == 0 {
		result = call(intrinsic.Linked("import:fstat"), uintptr(t.FD), intrinsic.Address(&x), 0)
	} else {
		result = call6(intrinsic.Linked("import:fstatat"), here, addressOf(t.Path), intrinsic.Address(&x), t.flags(), 0, 0)
	}
	*into = FileStatus{
		Device: uint64(x.device), Mode: uint64(x.mode), Links: uint64(x.links), User: uint64(x.user), Group: uint64(x.group),
		Special: uint64(x.special), BlockSize: uint64(x.blockSize), Inode: x.inode, Size: x.size, Blocks: x.blocks,
		Accessed: x.accessed, Modified: x.modified, Changed: x.changed, Born: x.born,
	}
	return result
}

// VolumeStatus gives a file system's type, block size, fragment size, and counts of blocks, free blocks,
// available blocks, files and free files.
func VolumeStatus(path []byte, into *[8]uint64) int {
	var x [271]uint64 // struct statfs
	result := call(intrinsic.Linked("import:statfs"), addressOf(path), intrinsic.Address(&x), 0)
	blockSize := uint64(uint32(x[0]))
	*into = [8]uint64{x[7] >> 32, blockSize, blockSize, x[1], x[2], x[3], x[4], x[5]}
	return result
}

// Sync waits until a file, or only its data, is on its device. fsync alone leaves it in the drive's
// cache, but some file systems have nothing better.
func Sync(fd int, onlyData bool) int {
	const fullSync = 51
	if Flush(); call(callControl, uintptr(fd), fullSync, 0) == 0 {
		return 0
	}
	return call(intrinsic.Linked("import:fsync"), uintptr(fd), 0, 0)
}

// WorkingDirectory copies the current directory's path, and returns its length.
func WorkingDirectory(into []byte) int {
	return pathLength(foreign(intrinsic.Linked("import:getcwd"), addressOf(into), uintptr(len(into)), 0, 0, 0, 0))
}

// pathLength takes the result of a function that returns a path, or 0 if it sets errno.
func pathLength(path uintptr) int {
	if path == 0 {
		return lastError()
	}
	return len(Terminated(path))
}

func changeOpenOwner(fd, user, group uintptr) int {
	return call(intrinsic.Linked("import:fchown"), fd, user, group)
}

func setOpenTimes(fd, times uintptr) int {
	return call(intrinsic.Linked("import:futimens"), fd, times, 0)
}

// consumeEntries reads a directory and closes it.
func consumeEntries(fd int, visit func(name []byte, mode int)) (result int) {
	directory := foreign(intrinsic.Linked("import:fdopendir"), uintptr(fd), 0, 0, 0, 0, 0)
	if directory == 0 {
		result = lastError()
		Close(fd)
		return result
	}
	for {
		const typeAt, nameAt = 20, 21 // in struct dirent
		*errno() = 0
		entry := foreign(intrinsic.Linked("import:readdir"), directory, 0, 0, 0, 0, 0)
		if entry == 0 {
			result = lastError()
			call(intrinsic.Linked("import:closedir"), directory, 0, 0)
			return result
		}
		visitEntry(Terminated(entry+nameAt), *intrinsic.Pointer[byte](entry + typeAt), visit)
	}
}
