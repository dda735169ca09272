package sys

import "quince/runtime/intrinsic"

// The other flags of Open that have letters in Node.
const (
	OpenCreate    = 0x40
	OpenExclusive = 0x80
	OpenTruncate  = 0x200
	OpenAppend    = 0x400
	OpenSync      = 0x101000
)

// More errors that callers tell apart.
const (
	NameTooLong  = -36
	TooManyLinks = -40
)

const (
	here            = ^uintptr(99) // AT_FDCWD
	noFollow        = 0x100        // AT_SYMLINK_NOFOLLOW
	removeDirectory = 0x200        // AT_REMOVEDIR
	emptyPath       = 0x1000       // AT_EMPTY_PATH

	closeOnExec            = 0x80000
	nonBlocking            = 0x800
	duplicateClosingOnExec = 1030
	openFilesLimit         = 7 // RLIMIT_NOFILE
)

func deviceNumber(pair uint64) uint64 {
	major, minor := pair&0xFFFFFFFF, pair>>32
	return major&0xFFF<<8 | major>>12<<44 | minor&0xFF | minor>>8<<20
}

// Status describes a file.
func Status(t Target, into *FileStatus) int {
	const basicsAndBirth, low = 0xFFF, 0xFFFFFFFF
	var x [32]uint64 // struct statx
	directory, path, flags := here, t.Path, t.flags()
	if len(path) == 0 {
		directory, path, flags = uintptr(t.FD), intrinsic.Bytes("\x00"), emptyPath
	}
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

// Sync waits until a file, or only its data, is on its device.
func Sync(fd int, onlyData bool) int {
	if Flush(); onlyData {
		return call(callSyncData, uintptr(fd), 0, 0)
	}
	return call(callSync, uintptr(fd), 0, 0)
}

// WorkingDirectory copies the current directory's path, and returns its length.
func WorkingDirectory(into []byte) int {
	n := call(callGetDirectory, addressOf(into), uintptr(len(into)), 0)
	if n < 0 {
		return n
	}
	return n - 1
}

func changeOpenOwner(fd, user, group uintptr) int {
	return call6(callChangeOwner, fd, addressOf(intrinsic.Bytes("\x00")), user, group, emptyPath, 0)
}

func setOpenTimes(fd, times uintptr) int { return call(callSetTimes, fd, 0, times) }

var entries [1 << 15]byte

// consumeEntries reads a directory and closes it.
func consumeEntries(fd int, visit func(name []byte, mode int)) int {
	for {
		n := call(callEntries, uintptr(fd), intrinsic.Address(&entries), uintptr(len(entries)))
		if n <= 0 {
			Close(fd)
			return n
		}
		const lengthAt, typeAt, nameAt = 16, 18, 19 // in struct linux_dirent64
		for at := 0; at < n; at += int(entries[at+lengthAt]) | int(entries[at+lengthAt+1])<<8 {
			visitEntry(Terminated(intrinsic.Address(&entries[at+nameAt])), entries[at+typeAt], visit)
		}
	}
}
