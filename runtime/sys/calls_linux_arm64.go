package sys

// The numbers of Linux's system calls, from asm-generic/unistd.h.
const (
	callIoctl        = 29
	callOpenAt       = 56
	callClose        = 57
	callRead         = 63
	callWrite        = 64
	callPoll         = 73 // ppoll
	callExit         = 94 // exit_group
	callSetTimer     = 103
	callClock        = 113
	callKill         = 129
	callSignalAction = 134
	callProcessID    = 172
	callSystemInfo   = 179
	callUnmap        = 215
	callRemap        = 216
	callMap          = 222
	callProtect      = 226
	callAdvise       = 233
	callRandom       = 278
)

// The calls that only Node's modules make.
const (
	callGetDirectory   = 17  // getcwd
	callDuplicate      = 24  // dup3
	callControl        = 25  // fcntl
	callNewNotifier    = 26  // inotify_init1
	callNotify         = 27  // inotify_add_watch
	callMakeDirectory  = 34  // mkdirat
	callUnlink         = 35  // unlinkat
	callSymlink        = 36  // symlinkat
	callLink           = 37  // linkat
	callRename         = 38  // renameat
	callVolumeStatus   = 43  // statfs
	callTruncate       = 46  // ftruncate
	callAccess         = 48  // faccessat
	callSetDirectory   = 49  // chdir
	callChangeOpenMode = 52  // fchmod
	callChangeMode     = 53  // fchmodat
	callChangeOwner    = 54  // fchownat
	callEntries        = 61  // getdents64
	callReadAt         = 67  // pread64
	callWriteAt        = 68  // pwrite64
	callReadLink       = 78  // readlinkat
	callSync           = 82  // fsync
	callSyncData       = 83  // fdatasync
	callSetTimes       = 88  // utimensat
	callAffinity       = 123 // sched_getaffinity
	callSignalMask     = 135 // rt_sigprocmask
	callSetPriority    = 140 // setpriority
	callPriority       = 141 // getpriority
	callSetGroup       = 144 // setgid
	callSetUser        = 146 // setuid
	callNewSession     = 157 // setsid
	callGroups         = 158 // getgroups
	callSetGroups      = 159 // setgroups
	callSystemName     = 160 // uname
	callLimit          = 163 // getrlimit
	callSetLimit       = 164 // setrlimit
	callUsage          = 165 // getrusage
	callMask           = 166 // umask
	callParentID       = 173 // getppid
	callUser           = 174 // getuid
	callEffectiveUser  = 175 // geteuid
	callGroup          = 176 // getgid
	callEffectiveGroup = 177 // getegid
	callSocketPair     = 199 // socketpair
	callShutdown       = 210 // shutdown
	callClone          = 220 // clone
	callExecute        = 221 // execve
	callWait           = 260 // wait4
	callStatus         = 291 // statx
)

// The flags of Open that differ between machines.
const (
	openDirectory    = 16384
	machineOpenFlags = "16384 O_DIRECTORY\n32768 O_NOFOLLOW\n65536 O_DIRECT"
)

// Architecture is the machine as Node names it.
const Architecture = "arm64"

// CheckCPU does nothing: code for arm64 needs only what its target names.
func CheckCPU() {}

// HasSHA reports whether the processor has instructions for SHA-1 and SHA-256.
func HasSHA() bool {
	const capabilities, sha = 16, 1<<5 | 1<<6 // AT_HWCAP, HWCAP_SHA1 and HWCAP_SHA2
	return auxiliary(capabilities)&sha == sha
}
