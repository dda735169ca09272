package sys

import "quince/runtime/intrinsic"

// The numbers of Linux's system calls, from syscall_64.tbl.
const (
	callRead         = 0
	callWrite        = 1
	callClose        = 3
	callMap          = 9
	callProtect      = 10
	callUnmap        = 11
	callSignalAction = 13
	callIoctl        = 16
	callRemap        = 25
	callAdvise       = 28
	callSetTimer     = 38
	callProcessID    = 39
	callKill         = 62
	callSystemInfo   = 99
	callClock        = 228
	callExit         = 231 // exit_group
	callOpenAt       = 257
	callPoll         = 271 // ppoll
	callRandom       = 318
)

// The calls that only Node's modules make.
const (
	callSignalMask     = 14  // rt_sigprocmask
	callReadAt         = 17  // pread64
	callWriteAt        = 18  // pwrite64
	callShutdown       = 48  // shutdown
	callSocketPair     = 53  // socketpair
	callClone          = 56  // clone
	callExecute        = 59  // execve
	callWait           = 61  // wait4
	callSystemName     = 63  // uname
	callControl        = 72  // fcntl
	callSync           = 74  // fsync
	callSyncData       = 75  // fdatasync
	callTruncate       = 77  // ftruncate
	callGetDirectory   = 79  // getcwd
	callSetDirectory   = 80  // chdir
	callChangeOpenMode = 91  // fchmod
	callMask           = 95  // umask
	callLimit          = 97  // getrlimit
	callSetLimit       = 160 // setrlimit
	callUsage          = 98  // getrusage
	callUser           = 102 // getuid
	callGroup          = 104 // getgid
	callSetUser        = 105 // setuid
	callSetGroup       = 106 // setgid
	callEffectiveUser  = 107 // geteuid
	callEffectiveGroup = 108 // getegid
	callParentID       = 110 // getppid
	callNewSession     = 112 // setsid
	callGroups         = 115 // getgroups
	callSetGroups      = 116 // setgroups
	callVolumeStatus   = 137 // statfs
	callPriority       = 140 // getpriority
	callSetPriority    = 141 // setpriority
	callAffinity       = 204 // sched_getaffinity
	callEntries        = 217 // getdents64
	callNotify         = 254 // inotify_add_watch
	callMakeDirectory  = 258 // mkdirat
	callChangeOwner    = 260 // fchownat
	callUnlink         = 263 // unlinkat
	callRename         = 264 // renameat
	callLink           = 265 // linkat
	callSymlink        = 266 // symlinkat
	callReadLink       = 267 // readlinkat
	callChangeMode     = 268 // fchmodat
	callAccess         = 269 // faccessat
	callSetTimes       = 280 // utimensat
	callDuplicate      = 292 // dup3
	callNewNotifier    = 294 // inotify_init1
	callStatus         = 332 // statx
)

// The flags of Open that differ between machines.
const (
	openDirectory    = 65536
	machineOpenFlags = "65536 O_DIRECTORY\n131072 O_NOFOLLOW\n16384 O_DIRECT"
)

// Architecture is the machine as Node names it.
const Architecture = "x64"

// CheckCPU ends the program with a message unless the CPU is x86-64-v3. Its own code is plain x86-64.
func CheckCPU() {
	const (
		basic    = 1<<12 | 1<<19 | 1<<20 | 1<<22 | 1<<23 | 1<<27 | 1<<28 // FMA, SSE4, MOVBE, POPCNT, OSXSAVE, AVX
		extended = 1<<3 | 1<<5 | 1<<8                                    // BMI1, AVX2, BMI2
		message  = "quince: this program needs an x86-64-v3 CPU (with AVX2, BMI2 and FMA)\n"
	)
	if _, c := intrinsic.CPUID(1); c&basic == basic {
		if b, _ := intrinsic.CPUID(7); b&extended == extended {
			return
		}
	}
	call(callWrite, Stderr, addressOf(intrinsic.Bytes(message)), uintptr(len(message)))
	call(callExit, 1, 0, 0)
}

// HasSHA reports whether the processor has instructions for SHA-1 and SHA-256.
func HasSHA() bool {
	b, _ := intrinsic.CPUID(7)
	return b&(1<<29) != 0
}
