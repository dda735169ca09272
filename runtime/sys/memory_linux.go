package sys

import "quince/runtime/intrinsic"

func mapNear(at, size uintptr) int {
	const readWrite, privateAnonymousUnreserved = 3, 0x2 | 0x20 | 0x4000
	return intrinsic.Syscall(callMap, at, size, readWrite, privateAnonymousUnreserved, ^uintptr(0), 0)
}

// VacantRange returns the start of 64 GiB of addresses that only MapAt will use. The kernel places
// other mappings from the stack's outwards, and the executable lies far below.
func VacantRange() uintptr { return max(StackLimit, 256<<30) - 128<<30 }

// MapAt maps zeroed memory at a vacant address, and reports whether it could.
func MapAt(at, size uintptr) bool {
	got := mapNear(at, size)
	if got >= 0 && uintptr(got) != at {
		Unmap(uintptr(got), size)
	}
	return uintptr(got) == at
}

// Remap resizes what Map returned, or maps anew if the old size is 0. The memory may move.
func Remap(at, oldSize, size uintptr) uintptr {
	const mayMove = 1
	if oldSize == 0 {
		return Map(size)
	}
	moved := intrinsic.Syscall(callRemap, at, oldSize, size, mayMove, 0, 0)
	if moved < 0 {
		OutOfMemory()
	}
	return uintptr(moved)
}

// Release gives back the pages of a range that is aligned to MaxPage. They read as zeros afterwards.
func Release(at, size uintptr) {
	const dontNeed = 4
	call(callAdvise, at, size, dontNeed)
}

// PreferHugePages asks for few page faults and TLB misses in a range, at the price of coarser use.
func PreferHugePages(at, size uintptr) {
	const hugePage = 14
	call(callAdvise, at, size, hugePage)
}

// TotalMemory returns the bytes of memory that the machine, or the container, has.
func TotalMemory() uintptr {
	var info [14]uintptr // struct sysinfo
	const totalRAM, unit = 4, 13
	total := ^uintptr(0)
	if call(callSystemInfo, intrinsic.Address(&info), 0, 0) == 0 {
		total = info[totalRAM] * uintptr(uint32(info[unit]))
	}
	if limit := readNumber("/sys/fs/cgroup/memory.max\x00"); limit != 0 {
		return min(total, limit)
	}
	return total
}

// readNumber returns the decimal number that starts a file, or 0.
func readNumber(path string) (n uintptr) {
	fd := call(callOpenAt, 0, addressOf(intrinsic.Bytes(path)), 0)
	if fd < 0 {
		return 0
	}
	var digits [24]byte
	length := call(callRead, uintptr(fd), intrinsic.Address(&digits), uintptr(len(digits)))
	call(callClose, uintptr(fd), 0, 0)
	for i := 0; i < length && digits[i]-'0' <= 9; i++ {
		n = 10*n + uintptr(digits[i]-'0')
	}
	return n
}
