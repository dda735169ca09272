package sys

import "quince/runtime/intrinsic"

const (
	readWrite               = 3
	privateAnonymous, fixed = 0x2 | 0x1000, 0x10
)

// mapWith returns -1 if it fails.
func mapWith(at, size, protection, flags uintptr) int {
	return int(foreign(intrinsic.Linked("import:mmap"), at, size, protection, privateAnonymous|flags, ^uintptr(0), 0))
}

func mapNear(at, size uintptr) int { return mapWith(at, size, readWrite, 0) }

// VacantRange returns the start of 64 GiB of addresses that only MapAt will use. They are reserved,
// since libSystem maps memory too.
func VacantRange() uintptr {
	at := mapWith(0, 64<<30, 0, 0)
	if at < 0 {
		OutOfMemory()
	}
	return uintptr(at)
}

// MapAt maps zeroed memory at a vacant address, and reports whether it could.
func MapAt(at, size uintptr) bool { return mapWith(at, size, readWrite, fixed) >= 0 }

// Remap resizes what Map returned, or maps anew if the old size is 0. The memory may move.
func Remap(at, oldSize, size uintptr) uintptr {
	moved := Map(size)
	if oldSize != 0 {
		foreign(intrinsic.Linked("import:memcpy"), moved, at, min(oldSize, size), 0, 0, 0)
		Unmap(at, oldSize)
	}
	return moved
}

// Release gives back the pages of a range that is aligned to MaxPage. They read as zeros afterwards,
// which no advice of macOS's promises, so they are mapped again.
func Release(at, size uintptr) {
	if !MapAt(at, size) {
		OutOfMemory()
	}
}

// PreferHugePages does nothing: Apple silicon has one size of page.
func PreferHugePages(at, size uintptr) {}

// TotalMemory returns the bytes of memory that the machine has.
func TotalMemory() uintptr {
	total := ^uintptr(0)
	readSetting("hw.memsize\x00", intrinsic.Address(&total), 8)
	return total
}

// readSetting copies at most size bytes of one of the kernel's values.
func readSetting(name string, into, size uintptr) int {
	return call(intrinsic.Linked("import:sysctlbyname"), addressOf(intrinsic.Bytes(name)), into, intrinsic.Address(&size))
}
