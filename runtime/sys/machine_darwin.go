package sys

// What macOS tells of the machine through sysctl and Mach.

import "quince/runtime/intrinsic"

// ResidentMemory returns the bytes of this process that are in memory.
func ResidentMemory() int {
	const firstVersion, residentSize = 0, 8
	var usage [12]int // struct rusage_info_v0
	call(intrinsic.Linked("import:proc_pid_rusage"), uintptr(ProcessID()), firstVersion, intrinsic.Address(&usage))
	return usage[residentSize]
}

// PeakMemory returns the most that ResidentMemory has been.
func PeakMemory() int {
	var usage [16]int64
	Usage(&usage)
	return int(usage[2]) << 10
}

// InstalledMemory returns the bytes that the machine has.
func InstalledMemory() int { return int(TotalMemory()) }

// FreeMemory returns the bytes that nothing uses.
func FreeMemory() int {
	const page = 16 << 10
	var free, readAhead uint32
	readSetting("vm.page_free_count\x00", intrinsic.Address(&free), 4)
	readSetting("vm.page_speculative_count\x00", intrinsic.Address(&readAhead), 4)
	return page * int(free+readAhead)
}

// Uptime returns the seconds since the machine started.
func Uptime() float64 {
	var started [2]int64 // struct timeval
	readSetting("kern.boottime\x00", intrinsic.Address(&started), 16)
	return float64(WallClock()/1e9 - started[0])
}

// Load returns, by index, the average load over 1, 5 or 15 minutes.
func Load(i int) float64 {
	var averages [3]float64
	call(intrinsic.Linked("import:getloadavg"), intrinsic.Address(&averages), uintptr(len(averages)), 0)
	return averages[i]
}

// ProcessorSpeed returns the megahertz that Node reports: Apple silicon does not tell its own.
func ProcessorSpeed() int { return 2400 }

var model [128]byte

// ProcessorModel returns the name of the processors.
func ProcessorModel() []byte {
	readSetting("machdep.cpu.brand_string\x00", intrinsic.Address(&model), uintptr(len(model)-1))
	return Terminated(intrinsic.Address(&model))
}

// EachProcessor visits the milliseconds that each has spent on users' code, on nice code, in the
// system, idle and on interrupts.
func EachProcessor(visit func(user, nice, system, idle, interrupts int)) {
	const loadInfo, tick = 2, 10 // PROCESSOR_CPU_LOAD_INFO
	type ticks struct{ user, system, idle, nice uint32 }
	var list uintptr
	var count, words uint32
	host := call(intrinsic.Linked("import:mach_host_self"), 0, 0, 0)
	if call6(intrinsic.Linked("import:host_processor_info"), uintptr(host), loadInfo, intrinsic.Address(&count), intrinsic.Address(&list), intrinsic.Address(&words), 0) != 0 {
		return
	}
	for _, t := range intrinsic.Memory[ticks](list, int(count)) {
		visit(tick*int(t.user), tick*int(t.nice), tick*int(t.system), tick*int(t.idle), 0)
	}
	Unmap(list, 4*uintptr(words))
}

// FindAccount asks the directory service.
func FindAccount(user int, into *Account) (found bool) {
	const name, ids, home, shell = 0, 2, 6, 7 // the words of struct passwd
	entry := foreign(intrinsic.Linked("import:getpwuid"), uintptr(user), 0, 0, 0, 0, 0)
	if entry != 0 {
		*into = Account{Group: int(word(entry, ids) >> 32), Name: Terminated(word(entry, name)),
			Home: Terminated(word(entry, home)), Shell: Terminated(word(entry, shell))}
	}
	return entry != 0
}
